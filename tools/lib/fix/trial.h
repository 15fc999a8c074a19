/* Driving the vehicles over a part of the draft. */
#ifndef FIX_TRIAL_H
#define FIX_TRIAL_H

#include "lib/fix/draft.h"

/* m beyond the margin that a design must keep. It is more than the sweep's own error, so that any
 * other sweep of the same ground passes too. */
#define TRIAL_SLACK 6e-5

#define EVERY_STATION ((struct station_range){-INFINITY, INFINITY})

/* A pose in which a vehicle comes close to the ground, or into it. */
struct near_miss {
    size_t check;
    struct sweep_pose pose;
};

/* Start from zero, and free the items. */
struct near_misses {
    struct near_miss *items;
    size_t count, capacity;
};

/* Each takes in every pose that the ground over `range` has a part in. */

/* Whether all vehicles keep their margin and the slack. */
bool trial_passes(const struct draft *draft, struct station_range range, bool *passes,
                  struct diagnostics *diagnostics);

/* Adds the worst pose of each stretch that has less than `spare` beyond the margin. */
bool trial_find_worst(const struct draft *draft, struct station_range range, double spare,
                      struct near_misses *misses, struct diagnostics *diagnostics);

/* Adds such poses at even steps. */
bool trial_sample(const struct draft *draft, struct station_range range, double spare,
                  struct near_misses *misses, struct diagnostics *diagnostics);

#endif
