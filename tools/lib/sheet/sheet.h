/* The drawing of a report: on paper, or at full size for CAD or a GIS. */
#ifndef SHEET_SHEET_H
#define SHEET_SHEET_H

#include "lib/check/report.h"

struct subject {
    const struct report *report;
    const struct job *before; /* the ground that a fix started from, or NULL */
    const char *remark;       /* for the title block, or NULL */
};

/* Refuses a drawing that cannot be made, and settings that would have no effect. */
bool drawing_agrees(const struct request *request, struct diagnostics *diagnostics);

/* The ending of the settings' path picks the format. */
bool sheet_draw(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
                struct diagnostics *diagnostics);

#endif
