#include "compare/score.h"

#include <math.h>

void score_add(struct score *score, size_t index, struct reference *model,
               const struct reference_pose *exact, const struct judge_claim *claim) {
    struct judge_finding finding = judge(model, exact, claim);
    if (!claim->placed && !finding.refused) {
        return;
    }
    score->tangency = fmax(score->tangency, finding.tangency);
    score->wheelbase = fmax(score->wheelbase, finding.wheelbase);
    score->sinks += finding.sinks;
    score->other_roots += finding.other_root;
    score->refusals += finding.refused;
    if (series_set(&score->errors, index, finding.error)) {
        score->worst_exact = *exact;
        score->worst_claim = *claim;
    }
}
