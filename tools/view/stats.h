/* What frames cost, for --stats. */
#ifndef VIEW_STATS_H
#define VIEW_STATS_H

#include "gfx/gpu.h"
#include "render/lens.h"

/* Start from zero. */
struct stats {
    uint64_t frames, triangles;
    double first, later, quickest, slowest; /* s; the first frame is kept apart from the rest */
    double recent;                          /* s: a running mean, for the panel */
    struct gpu_cost most;
    int32_t width, height;
};

/* Seconds on a clock that never jumps. */
double stats_clock(void);

void stats_add(struct stats *stats, const struct lens *view, struct gpu_cost cost, double seconds);

/* While the context is still open. */
void stats_print(const struct stats *stats, const char *backend);

#endif
