/* How well a vehicle stands on each node of a surface, over several headings. */
#ifndef MAP_RATING_H
#define MAP_RATING_H

#include "lib/map/legend.h"
#include "lib/site/job.h"

enum { MAP_MAX_HEADINGS = 3600 };

enum map_value {
    MAP_WORST, /* the least clearance over the headings, in metres */
    MAP_BEST,  /* the greatest */
    MAP_SHARE  /* the share of them that pass */
};

struct map_rating {
    const struct job *job;
    struct grid grid; /* the nodes, from surface_grid */
    enum map_value value;
    uint32_t headings; /* evenly spread, from east */
    double margin;     /* m */

    /* Optional. It is called on the caller's thread, with the number of a node that is done. */
    void (*show_progress)(uint64_t node, uint64_t node_count);
};

/* The least clearance that passes: the margin. */
static inline double map_pass_mark(const struct map_rating *rating) {
    return rating->margin;
}

/* Fills whole rows of values, on every core. A node is NaN if some pose there is off the surface.
 * Each value depends on its node alone, so neither threads nor bands change it. */
void map_rate_rows(const struct map_rating *rating, uint32_t first_row, uint32_t row_count,
                   float *values);

#endif
