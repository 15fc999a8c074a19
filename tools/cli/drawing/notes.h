/* What a drawing says of its inputs and its limits. */
#ifndef CLI_DRAWING_NOTES_H
#define CLI_DRAWING_NOTES_H

#include "cli/drawing/subject.h"

enum { MAX_NOTES = SWEEP_MAX_BODIES + DIAGNOSTICS_MAX_NOTES + 12 };

struct sheet_note {
    const char *heading;
    char text[1024];
    bool is_warning;
};

struct notes {
    struct sheet_note lines[MAX_NOTES];
    size_t count;
};

struct notes subject_notes(const struct subject *subject);

#endif
