/* The search for how much higher the undersides must sit. That is not the depth of the scrape: on a
 * pitched vehicle the underside rises at a slant. */
#ifndef TRUNDLE_SWEEP_LIFT_H
#define TRUNDLE_SWEEP_LIFT_H

#include "lib/check/line/gap.h"

/* Raises `lift` wherever the leg needs it, and to INFINITY if that passes lift_limit. */
bool lift_over_leg(const struct sweep_leg *leg, double *lift, struct diagnostics *diagnostics);

/* Whether ground this steep, under a vehicle pitched this much, can come nearer to a point of the
 * underside as that is lifted. If so, a lift must be tried again on all that it has passed. */
bool lift_can_harm(double steepest_slope, double steepest_pitch);

#endif
