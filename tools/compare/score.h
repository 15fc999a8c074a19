/* What one method's findings add up to. Lengths are in LSB. */
#ifndef COMPARE_SCORE_H
#define COMPARE_SCORE_H

#include "compare/results/series.h"
#include "verify/reference/reference.h"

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

/* Returns whether it is the worst so far. */
bool score_count(struct score *score, size_t index, const struct judge_finding *finding);

void score_add(struct score *score, size_t index, struct reference *model,
               const struct reference_pose *exact, const struct judge_claim *claim);

#endif
