/* The lines of the long section, for paper and for CAD alike. */
#ifndef CLI_DRAWING_SECTION_H
#define CLI_DRAWING_SECTION_H

#include "cli/drawing/envelope.h"

struct section_lines {
    struct plot_range stations; /* the scene's */
    struct plot_range x, y;     /* shown: what holds all the lines */
    struct polyline ground, before, ceiling;
    struct envelope under, over;
};

/* Finish them either way. */
bool section_find(const struct subject *subject, struct plot_range stations,
                  struct section_lines *lines, struct diagnostics *diagnostics);
bool section_finish(struct section_lines *lines, struct diagnostics *diagnostics);

/* Where one of the file's labels is, in the scene's metres. */
struct vector label_point(const struct subject *subject, const struct profile_label *label);

/* Those of the ground as given, since a fix may have put their stations within curves. */
const struct profile_label *subject_labels(const struct subject *subject, size_t *count);

#endif
