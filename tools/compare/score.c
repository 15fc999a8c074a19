#include "compare/score.h"

#include <math.h>

bool score_count(struct score *score, size_t index, const struct judge_finding *finding) {
    score->tangency = fmax(score->tangency, finding->tangency);
    score->wheelbase = fmax(score->wheelbase, finding->wheelbase);
    score->sinks += finding->sinks;
    score->other_roots += finding->other_root;
    score->refusals += finding->refused;
    return series_set(&score->errors, index, finding->error);
}

void score_add(struct score *score, size_t index, struct reference *model,
               const struct reference_pose *exact, const struct judge_claim *claim) {
    struct judge_finding finding = judge(model, exact, claim);
    if ((claim->placed || finding.refused) && score_count(score, index, &finding)) {
        score->worst_exact = *exact;
        score->worst_claim = *claim;
    }
}
