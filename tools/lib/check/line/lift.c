#include "lib/check/line/leg.h"

/* m. Samples are given this much more than the margin, so that all between them can be proved to
 * keep the margin itself. */
#define SPARE 3e-5
#define LIFT_TOLERANCE 5e-6

struct lift_search {
    const struct sweep_leg *leg;
    double lift;
    struct pose_budget budget;
    struct diagnostics *diagnostics;
};

static double gap_at_lift(const struct sweep_leg *leg, struct gap_sample *sample, double lift) {
    sample->lift = lift;
    gap_measure(leg, sample);
    return sample->gap;
}

/* The least lift above the sample's own that gives it the margin and the spare. */
static double lift_needed(const struct sweep_leg *leg, struct gap_sample sample) {
    double wanted = leg->request->margin + SPARE;
    double limit = lift_limit(leg->request);
    double low = sample.lift;
    double step = lesser(wanted - sample.gap, limit / 64);
    while (gap_at_lift(leg, &sample, low + step) < wanted) {
        low += step;
        step = lesser(2 * step, limit / 64);
        if (low > limit) {
            return INFINITY;
        }
    }
    while (step > LIFT_TOLERANCE) {
        step /= 2;
        low += gap_at_lift(leg, &sample, low + step) < wanted ? step : 0;
    }
    return low + step;
}

/* Brings a sample up to the lift, raising that if the sample needs more. */
static void update(struct lift_search *search, struct gap_sample *sample) {
    const struct sweep_leg *leg = search->leg;
    while (search->lift < INFINITY && sample->lift != search->lift) {
        if (gap_at_lift(leg, sample, search->lift) < leg->request->margin + SPARE / 4) {
            search->lift = lift_needed(leg, *sample);
        }
    }
}

static bool is_settled(const struct sweep_leg *leg, const struct gap_sample *a,
                       const struct gap_sample *b) {
    double margin = leg->request->margin;
    struct stray strays[MAX_BODIES];
    return stances_meet(leg, &a->stance, &b->stance) || gap_is_linear(leg, a, b) ||
           (strays_between(leg, &a->stance, &b->stance, lesser(a->gap, b->gap) - margin, strays) &&
            gap_stays_above(leg, a, b, strays, margin));
}

static bool settle(struct lift_search *search, struct gap_sample *a, struct gap_sample *b) {
    while (search->lift < INFINITY && (a->lift != search->lift || b->lift != search->lift)) {
        update(search, b);
        update(search, a);
    }
    if (search->lift == INFINITY || is_settled(search->leg, a, b)) {
        return true;
    }
    struct gap_sample middle = {.side = GAP_UNDER, .lift = NAN};
    stance_between(search->leg, &a->stance, &b->stance, &middle.stance);
    return budget_spend(&search->budget, search->leg, &a->stance, search->diagnostics) &&
           settle(search, a, &middle) && settle(search, &middle, b);
}

bool lift_over_leg(const struct sweep_leg *leg, double *lift, struct diagnostics *diagnostics) {
    struct lift_search search = {.leg = leg, .lift = *lift, .diagnostics = diagnostics};
    struct gap_sample first = {.side = GAP_UNDER, .lift = NAN};
    struct gap_sample last = first;
    stance_at_x(leg, leg->from, &first.stance);
    stance_at_x(leg, leg->to, &last.stance);
    bool settled = settle(&search, &first, &last);
    *lift = search.lift;
    return settled;
}

bool lift_can_harm(double steepest_slope, double steepest_pitch) {
    return steepest_slope * tan(fabs(steepest_pitch)) >= 1;
}
