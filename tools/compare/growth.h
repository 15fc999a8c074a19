/* How each method's error grows with distance from the origin. */
#ifndef COMPARE_GROWTH_H
#define COMPARE_GROWTH_H

#include "compare/methods.h"

enum { GROWTH_STEPS = 8, GROWTH_IDEAL_FLOAT = METHOD_COUNT, GROWTH_ROWS };

extern const int32_t growth_distances[GROWTH_STEPS]; /* m */

/* The worst error in LSB, or NaN where the ground does not fit. After the methods comes the exact
 * pose rounded to float, which no method in float can beat. */
struct growth {
    double errors[GROWTH_ROWS][GROWTH_STEPS];
};

/* Waves are measured at each distance. A profile's few metres about `x` are moved there. */
bool growth_measure(struct growth *growth, const struct job *job, double x);

const char *growth_row_name(int row);

/* The step from which even ideal float is worse than `method`, or -1. */
int growth_float_falls_behind(const struct growth *growth, enum method method);

#endif
