/* How a pose's gap answers to small changes of the ground.
 *
 * A body is a lever: a point at a share t of the way from its anchor to its wheel rises by
 * (1 - t) times the anchor's rise and t times the wheel's. A wheel rises with the ground that it
 * touches, and a trailer's anchor is a point of the body ahead. So, to first order,
 *
 *     change of gap = sum of weight[k] * change of level at station[k]
 *
 * over the wheels, and the ground under the gap with a weight of -1. */
#include "lib/fix/draft.h"

#define HAIR 2e-4 /* m; enough to tell the top of a wall from its foot */

enum { CONTACT_TRIES = 8 }; /* each side of the centre */

/* Roughly where a wheel at this station touches: where the ground would hold it highest. */
static double contact(const struct draft *draft, double station, double radius) {
    radius = greater(radius, HAIR);
    double best = station;
    double highest = -INFINITY;
    for (int i = -CONTACT_TRIES; i <= CONTACT_TRIES; i++) {
        double aside = radius * i / (double)CONTACT_TRIES;
        double centre =
            draft_level(draft, station + aside) + sqrt(greater(radius * radius - aside * aside, 0));
        if (centre > highest) {
            highest = centre;
            best = station + aside;
        }
    }
    return best;
}

static void add_lever(struct levers *levers, const struct draft *draft, double x, double radius,
                      double weight) {
    double station = contact(draft, x + draft->brief->origin.x, radius);
    levers->stations[levers->count] = station;
    levers->weights[levers->count++] = weight;
    levers->span.from = lesser(levers->span.from, station);
    levers->span.to = greater(levers->span.to, station);
}

struct levers levers_of(const struct draft *draft, const struct near_miss *miss) {
    const struct sweep_train *train = &draft->brief->checks[miss->check].train;
    const struct sweep_pose *pose = &miss->pose;
    struct levers levers = {.span = {INFINITY, -INFINITY}};
    double x = pose->on_ground.x;
    double weight = 1;
    add_lever(&levers, draft, x, 0, -1);
    for (uint32_t index = pose->body + 1; index-- > 0;) {
        struct sweep_body body = sweep_body(train, index);
        double anchor = sweep_body_to_world(train, pose, index, body.anchor).x;
        double wheel = sweep_body_to_world(train, pose, index, body.wheel).x;
        double share = fabs(wheel - anchor) > HAIR ? (x - anchor) / (wheel - anchor) : 0;
        add_lever(&levers, draft, wheel, body.wheel.y, weight * share);
        weight *= 1 - share;
        x = anchor;
    }
    add_lever(&levers, draft, x, sweep_body(train, 0).axle_radius, weight);
    return levers;
}

double levers_sum(const struct levers *levers, const struct draft *draft) {
    double sum = 0;
    for (size_t i = 0; i < levers->count; i++) {
        sum += levers->weights[i] * draft_level(draft, levers->stations[i]);
    }
    return sum;
}

double levers_influence(const struct levers *levers, double station) {
    double sum = 0;
    for (size_t i = 0; i < levers->count; i++) {
        sum += levers->weights[i] * greater(levers->stations[i] - station, 0);
    }
    return sum;
}
