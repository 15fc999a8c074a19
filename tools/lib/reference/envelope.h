/* A profile's centre path, as the upper envelope of its capsules. */
#ifndef TRUNDLE_REFERENCE_ENVELOPE_H
#define TRUNDLE_REFERENCE_ENVELOPE_H

#include "capsule.h"

/* Where one capsule is the highest. */
typedef struct span {
    const capsule *capsule;
    double first_x;
    double enter;      /* the place on the capsule where the path joins it */
    double leave_last; /* the place on the previous span's capsule where the path left that */
    double along;      /* the length of the path up to `enter` */
} span;

/* One line or arc of a span, or the vertical piece after it. */
typedef struct piece {
    const capsule *capsule;
    reference_shape shape;
    double start; /* the place on the capsule */
    double along, length;
    double climb; /* on a wall, 1 going up and -1 going down */
} piece;

/* Fills the model's capsules, spans and pieces. */
bool envelope_build(reference *model);

#endif
