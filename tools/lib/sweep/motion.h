/* Where the two wheels are, and how far they can stray between two such places. */
#ifndef TRUNDLE_SWEEP_MOTION_H
#define TRUNDLE_SWEEP_MOTION_H

#include "lib/sweep/leg.h"

struct stance {
    struct spot rear, front;
    struct vector heading; /* unit, from the rear centre to the front */
};

struct stance stance_at_x(const struct leg *leg, double x);

/* Whether two stances are so close that there is nothing to tell between them. */
bool stances_meet(const struct stance *a, const struct stance *b);

/* Half way, or where a wheel turns a corner if there are few: that leaves two straight motions. */
struct stance stance_between(const struct leg *leg, const struct stance *a, const struct stance *b);

/* Let both centres slide evenly along straight lines from one stance to another. Every real stance
 * between the two is this near to one moment of that slide. */
struct wander {
    double rear, front;
    double half_turn_cosine; /* of the angle between the two headings */
};

/* False if the stances are too far apart to say, or the rear wheel alone wanders more than `use`:
 * the caller has no use for such a bound. */
bool wander_between(const struct leg *leg, const struct stance *a, const struct stance *b,
                    double use, struct wander *wander);

#endif
