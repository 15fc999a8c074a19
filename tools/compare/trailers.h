/* Judges the trailers behind a car's pose. Each has a score of its own. */
#ifndef COMPARE_TRAILERS_H
#define COMPARE_TRAILERS_H

#include "compare/score.h"

struct trailer_claim {
    bool placed; /* false says that one of them cannot reach the ground */
    struct vector axles[TRUNDLE_MAX_TRAILERS];
};

struct trailer_scores {
    uint32_t count;
    struct score scores[TRUNDLE_MAX_TRAILERS]; /* in which `wheelbase` is from axle to hitch */
    struct reference_trailer exact[TRUNDLE_MAX_TRAILERS];
    const struct reference *model;
    struct vector hitch; /* the car's */
};

/* Close it either way. */
bool trailers_open(struct trailer_scores *trailers, const trundle_train *train,
                   const struct reference *model, size_t positions);
void trailers_close(struct trailer_scores *trailers);

/* What the core tows behind a pose of its own. */
struct trailer_claim trailers_tow(const trundle_train *train, const trundle_pose *car);

void trailers_add(struct trailer_scores *trailers, size_t index, const struct reference_pose *exact,
                  const struct judge_claim *car, const struct trailer_claim *claim);

#endif
