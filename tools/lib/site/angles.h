/* The angles that a brochure gives, worked out from a body's underside and tyres. */
#ifndef SITE_ANGLES_H
#define SITE_ANGLES_H

#include "lib/read/vehicle.h"

/* Radians. Each is NAN where no part of the underside limits it. */
struct ramp_angles {
    double approach;   /* the steepest ramp that the front tyre meets before the nose does */
    double break_over; /* the sharpest crest that passes between the tyres */
    double departure;
};

/* Of a body of a loaded rig. A trailer has a departure angle only. */
struct ramp_angles ramp_angles_of(const struct vehicle *body);

#endif
