/* Slots that a knife edge drops into, and that a real tyre would bridge. */
#ifndef TRUNDLE_SWEEP_SLOT_H
#define TRUNDLE_SWEEP_SLOT_H

#include "lib/base/vector.h"

/* m: the radius of a car's tyre. */
#define USUAL_TYRE_RADIUS 0.3

/* If a point of a profile is down in a slot that such a tyre would sink less than half as far into,
 * the slot's width half way up. Otherwise NAN. */
double slot_width(const trundle_ground *profile, struct vector point);

#endif
