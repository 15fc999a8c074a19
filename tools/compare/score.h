/* What one method's findings add up to. Lengths are in LSB. */
#ifndef COMPARE_SCORE_H
#define COMPARE_SCORE_H

#include "lib/reference/judge.h"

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

struct score {
    const char *name;
    struct series errors;
    double tangency, wheelbase; /* the worst residuals */
    size_t sinks, other_roots, refusals;
    double total_error;     /* the worst against the unrounded inputs' pose */
    double rounds, seconds; /* summed; NaN if unknown */

    struct reference_pose worst_exact;
    struct judge_claim worst_claim;
    double mpfr_shift; /* how far MPFR moves worst_exact */
};

void score_add(struct score *score, size_t index, struct reference *model,
               const struct reference_pose *exact, const struct judge_claim *claim);

#endif
