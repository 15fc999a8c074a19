/* How a pose's gap answers to small changes of the ground.
 *
 * A body is a lever: a point at a share t of the way from its anchor to its wheel rises by
 * (1 - t) times the anchor's rise and t times the wheel's. A wheel rises with the ground that it
 * touches, and a trailer's anchor is a point of the body ahead. So, to first order,
 *
 *     change of gap = sum of weight[k] * change of level at station[k]
 *
 * over the wheels, and the ground under the gap with a weight of -1. */
#ifndef FIX_LEVERS_H
#define FIX_LEVERS_H

#include "lib/fix/trial.h"

struct levers {
    double stations[SWEEP_MAX_BODIES + 2], weights[SWEEP_MAX_BODIES + 2];
    size_t count;
    struct station_range span;
};

struct levers levers_of(const struct draft *draft, const struct near_miss *miss);

/* The sum of weight times level. */
double levers_sum(const struct levers *levers, const struct draft *draft);

/* What a sharp rise of 1 in the grade at a station would add to the gap. */
double levers_influence(const struct levers *levers, double station);

#endif
