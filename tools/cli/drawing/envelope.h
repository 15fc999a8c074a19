/* The drive as a drawing traces it, and the space that it sweeps. */
#ifndef CLI_DRAWING_ENVELOPE_H
#define CLI_DRAWING_ENVELOPE_H

#include "cli/drawing/subject.h"

enum { TRACED_POSES = 6000 };

/* Poses at even steps of the rear axle over `x`, to be freed; NULL on failure. Even steps would
 * miss the sharpest dips, so the sweep's worst poses stand in for those nearest them. */
struct sweep_pose *trace_drive(const struct subject *subject, enum sweep_side side,
                               enum sweep_direction direction, struct plot_range x,
                               struct diagnostics *diagnostics);

struct envelope {
    struct polyline line;     /* the lowest that undersides come, or the highest that tops do */
    struct polyline breached; /* the ground or ceiling that is too near it, in broken pieces */
};

/* Over the stations `x`, in all the directions driven. A drive too long to trace finely has no
 * line. Finish both polylines either way. */
bool find_envelope(const struct subject *subject, enum sweep_side side, struct plot_range x,
                   struct envelope *envelope, struct diagnostics *diagnostics);

#endif
