/* Errors at many positions, and their statistics. */
#ifndef COMPARE_RESULTS_SERIES_H
#define COMPARE_RESULTS_SERIES_H

#include <stdbool.h>
#include <stddef.h>

/* A value for each position; NaN where there is no pose to judge. */
struct series {
    float *values;
    size_t count;                      /* of values that are numbers */
    size_t worst_index;                /* the first, if several are as bad */
    double worst, mean, percentile_99; /* the last two after series_finish; NaN if count is 0 */
};

bool series_open(struct series *series, size_t length);
void series_close(struct series *series);

/* Returns whether it is the worst so far. */
bool series_set(struct series *series, size_t index, double value);
bool series_finish(struct series *series, size_t length);

#endif
