#include "lib/sweep/lift.h"

/* m. Samples are given this much more than the margin, so that all between them can be proved to
 * keep the margin itself. */
#define SPARE 3e-5
#define LIFT_TOLERANCE 5e-6

/* The least lift above the sample's own that gives it the margin and the spare. */
static double lift_at(const struct leg *leg, const struct sample *sample) {
    double wanted = leg->request->margin + SPARE;
    double limit = lift_limit(leg->request);
    double low = sample->lift;
    double step = lesser(wanted - sample->gap, limit / 64);
    while (body_sample(leg, sample->stance, low + step).gap < wanted) {
        low += step;
        step = lesser(2 * step, limit / 64);
        if (low > limit) {
            return INFINITY;
        }
    }
    while (step > LIFT_TOLERANCE) {
        step /= 2;
        low += body_sample(leg, sample->stance, low + step).gap < wanted ? step : 0;
    }
    return low + step;
}

/* Brings a sample up to the lift, raising that if the sample needs more. */
static void update(const struct leg *leg, struct sample *sample, double *lift) {
    while (*lift < INFINITY && sample->lift != *lift) {
        *sample = body_sample(leg, sample->stance, *lift);
        if (sample->gap < leg->request->margin + SPARE / 4) {
            *lift = lift_at(leg, sample);
        }
    }
}

static void search(const struct leg *leg, struct sample *a, struct sample *b, double *lift) {
    while (*lift < INFINITY && (a->lift != *lift || b->lift != *lift)) {
        update(leg, b, lift);
        update(leg, a, lift);
    }
    double margin = leg->request->margin;
    struct wander wander;
    if (*lift == INFINITY || stances_meet(&a->stance, &b->stance) ||
        (wander_between(leg, &a->stance, &b->stance, lesser(a->gap, b->gap) - margin, &wander) &&
         body_stays_above(leg, a, b, &wander, margin))) {
        return;
    }
    struct sample middle = {.stance = stance_between(leg, &a->stance, &b->stance), .lift = NAN};
    search(leg, a, &middle, lift);
    search(leg, &middle, b, lift);
}

double lift_over_leg(const struct leg *leg, double lift) {
    struct sample first = {.stance = stance_at_x(leg, leg->from), .lift = NAN};
    struct sample last = {.stance = stance_at_x(leg, leg->to), .lift = NAN};
    search(leg, &first, &last, &lift);
    return lift;
}

bool lift_can_harm(double steepest_slope, double steepest_pitch) {
    return steepest_slope * tan(fabs(steepest_pitch)) >= 1;
}
