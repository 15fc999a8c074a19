/* A capsule is one line of a profile, grown by the wheel's radius. A wheel that knew of that line
 * alone would follow its upper outline: an arc about one end, a line, and an arc about the other.
 * A place on the outline is its length s from the start of the line, negative on the first arc. */
#ifndef TRUNDLE_REFERENCE_CAPSULE_H
#define TRUNDLE_REFERENCE_CAPSULE_H

#include "model.h"

typedef struct capsule {
    reference_point a, b; /* a.x < b.x, or they are one point */
    double radius, length;
    reference_point direction;
    double angle; /* of the direction */
} capsule;

capsule capsule_between(reference_point a, reference_point b, double radius);

/* These two take an x from a.x - radius to b.x + radius. */
double capsule_height(const capsule *shape, double x);
double capsule_place(const capsule *shape, double x);

/* Leaves `along` at 0. */
reference_wheel capsule_wheel(const capsule *shape, double s);

/* The place where an arc about this capsule's end `pivot` heads at an angle. */
double capsule_place_heading(const capsule *shape, const reference_point *pivot, double angle);

#endif
