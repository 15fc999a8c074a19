/* Slots that a knife edge drops into, and that a real tyre would bridge. */
#ifndef TRUNDLE_SWEEP_SLOT_H
#define TRUNDLE_SWEEP_SLOT_H

#include "lib/base/vector.h"

/* m: the radius of a car's tyre. */
#define USUAL_TYRE_RADIUS 0.3

/* If a point of a profile is at least so deep in a slot, and such a tyre would sink less than half
 * as far, the slot's width half way up. Otherwise NAN. */
double slot_width(const trundle_ground *profile, struct vector point, double least_depth);

#endif
