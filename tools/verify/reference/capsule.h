/* A capsule is one line of a profile, grown by the wheel's radius. A wheel that knew of that line
 * alone would follow its upper outline: an arc about one end, a line, and an arc about the other.
 * A place on the outline is its length s from the start of the line, negative on the first arc. */
#ifndef TRUNDLE_REFERENCE_CAPSULE_H
#define TRUNDLE_REFERENCE_CAPSULE_H

#include "model.h"

struct capsule {
    struct vector a, b; /* a.x < b.x, or they are one point */
    double radius, length;
    struct vector direction;
    double angle; /* of the direction */
};

struct capsule capsule_between(struct vector a, struct vector b, double radius);

/* These two take an x from a.x - radius to b.x + radius. */
double capsule_height(const struct capsule *shape, double x);
double capsule_place(const struct capsule *shape, double x);

/* Leaves `along` at 0. */
struct reference_wheel capsule_wheel(const struct capsule *shape, double s);

/* The place where an arc about this capsule's end `pivot` heads at an angle. */
double capsule_place_heading(const struct capsule *shape, const struct vector *pivot, double angle);

#endif
