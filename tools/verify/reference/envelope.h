/* A profile's centre path, as the upper envelope of its capsules. */
#ifndef TRUNDLE_REFERENCE_ENVELOPE_H
#define TRUNDLE_REFERENCE_ENVELOPE_H

#include "capsule.h"

/* Where one capsule is the highest. */
struct reference_span {
    const struct capsule *capsule;
    double first_x;
    double enter;      /* the place on the capsule where the path joins it */
    double leave_last; /* the place on the previous span's capsule where the path left that */
    double along;      /* the length of the path up to `enter` */
};

/* One line or arc of a span, or the vertical piece after it. */
struct reference_piece {
    const struct capsule *capsule;
    enum reference_shape shape;
    double start; /* the place on the capsule */
    double along, length;
    double climb; /* on a wall, 1 going up and -1 going down */
};

/* Fills the model's capsules, spans and pieces. */
bool envelope_build(struct reference *model);

#endif
