#include "compare/trailers.h"

#include "options/message.h"

bool trailers_open(struct trailer_scores *trailers, const trundle_train *train,
                   const struct reference *model, size_t positions) {
    static const char *const names[TRUNDLE_MAX_TRAILERS] = {"trailer1", "trailer2", "trailer3"};
    *trailers = (struct trailer_scores){
        .count = train->count, .model = model, .hitch = vector_of(train->scene->vehicle.hitch)};
    for (uint32_t i = 0; i < train->count; i++) {
        struct score *score = &trailers->scores[i];
        *score = (struct score){
            .name = names[i], .total_error = NAN, .rounds = NAN, .seconds = NAN, .mpfr_shift = NAN};
        if (!reference_trailer_open(&trailers->exact[i], model, &train->trailers[i])) {
            return fail("out of memory");
        }
        if (!series_open(&score->errors, positions)) {
            return false;
        }
    }
    return true;
}

void trailers_close(struct trailer_scores *trailers) {
    for (uint32_t i = 0; i < trailers->count; i++) {
        series_close(&trailers->scores[i].errors);
        reference_trailer_close(&trailers->exact[i]);
    }
}

struct trailer_claim trailers_tow(const trundle_train *train, const trundle_pose *car) {
    trundle_trailer_pose poses[TRUNDLE_MAX_TRAILERS];
    struct trailer_claim claim = {.placed = trundle_tow(train, car, poses) == TRUNDLE_OK};
    for (uint32_t i = 0; claim.placed && i < train->count; i++) {
        claim.axles[i] = vector_of(poses[i].wheel.centre);
    }
    return claim;
}

static struct vector hitch_of_car(const struct trailer_scores *trailers, struct vector rear,
                                  struct vector front) {
    const struct reference_pose pose = {.rear.centre = rear, .front.centre = front};
    const struct reference_body body = reference_car_body(trailers->model, &pose);
    return reference_to_world(&body, trailers->hitch);
}

/* Moves a hitch to that of the exact trailer which it holds. False if that one hangs. */
static bool pass_hitch_on(const struct reference_trailer *trailer, struct vector *hitch) {
    struct reference_body body;
    if (!reference_tow(trailer, *hitch, &body)) {
        return false;
    }
    *hitch = reference_to_world(&body, trailer->hitch);
    return true;
}

static bool all_reach_the_ground(const struct trailer_scores *trailers, struct vector hitch) {
    for (uint32_t i = 0; i < trailers->count; i++) {
        if (!judge_trailer(&trailers->exact[i], hitch, NULL).refused ||
            !pass_hitch_on(&trailers->exact[i], &hitch)) {
            return false;
        }
    }
    return true;
}

/* A trailer's error is against the exact train, so it holds that of the bodies ahead. Its residuals
 * and its root are judged from the hitch that those bodies really gave it. */
void trailers_add(struct trailer_scores *trailers, size_t index, const struct reference_pose *exact,
                  const struct judge_claim *car, const struct trailer_claim *claim) {
    if (!exact->reachable || !car->placed) {
        return;
    }
    struct vector exact_hitch = hitch_of_car(trailers, exact->rear.centre, exact->front.centre);
    struct vector hitch = hitch_of_car(trailers, car->rear, car->front);
    if (!claim->placed && trailers->count > 0 && all_reach_the_ground(trailers, hitch)) {
        score_count(&trailers->scores[0], index,
                    &(struct judge_finding){.error = INFINITY, .refused = true});
    }
    for (uint32_t i = 0; claim->placed && i < trailers->count; i++) {
        const struct reference_trailer *trailer = &trailers->exact[i];
        struct judge_finding finding = judge_trailer(trailer, hitch, &claim->axles[i]);
        finding.error = judge_trailer(trailer, exact_hitch, &claim->axles[i]).error;
        score_count(&trailers->scores[i], index, &finding);

        struct reference_body body = reference_trailer_body(trailer, hitch, claim->axles[i]);
        hitch = reference_to_world(&body, trailer->hitch);
        if (!pass_hitch_on(trailer, &exact_hitch)) {
            exact_hitch = hitch;
        }
    }
}
