/* How far the train can stray between two stances. */
#ifndef TRUNDLE_SWEEP_MOTION_H
#define TRUNDLE_SWEEP_MOTION_H

#include "lib/check/line/stance.h"

/* Let every anchor and wheel slide evenly along a straight line from one stance to another. Each
 * real stance between the two is this near to one moment of that slide, the same for all bodies. */
struct stray {
    double anchor, wheel;
    double half_turn_cosine; /* of the angle between the body's two headings */
};

/* Fills one for each body. False if the stances are too far apart to say, or the rear wheel alone
 * strays more than `use`: the caller has no use for such a bound. */
bool strays_between(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                    double use, struct stray strays[SWEEP_MAX_BODIES]);

/* Whether a ground or a ceiling is one straight line wherever the train can be meanwhile. */
bool is_straight_between(const struct sweep_leg *leg, const struct chain *line,
                         const struct stance *a, const struct stance *b);

#endif
