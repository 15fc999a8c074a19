/* Points in order of x, under a tree of convex hulls, so that a question about a run of any length
 * takes logarithmic time. */
#ifndef TRUNDLE_SWEEP_CHAIN_H
#define TRUNDLE_SWEEP_CHAIN_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stddef.h>

enum { CHAIN_LEVELS = 28 };

/* Start from zero. Set `count` to 0 to use its memory again. */
struct chain {
    struct vector *points;
    size_t count, capacity;

    double points_per_metre;
    struct chain_node *nodes;
    size_t node_capacity;
    size_t level_start[CHAIN_LEVELS];
    struct vector *hulls;
    size_t hull_count, hull_capacity;
};

/* Add two or more points, then build the tree. Both are false if memory is short. */
bool chain_add(struct chain *chain, struct vector point);
bool chain_build(struct chain *chain);
void chain_free(struct chain *chain);

/* The first point whose x is at least this, or `count`. */
size_t chain_find(const struct chain *chain, double x);

/* Whichever lies farthest in a direction: `rival`, or one of the points in [first, end). */
struct vector chain_farthest(const struct chain *chain, size_t first, size_t end,
                             struct vector direction, struct vector rival);

/* The first point from `first` on that is not inside a circle, or the last point. */
size_t chain_first_outside(const struct chain *chain, size_t first, struct vector centre,
                           double radius);

#endif
