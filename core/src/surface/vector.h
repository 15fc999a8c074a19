/* Vectors in a patch's units. Directions are trundle_direction, in Q30. */
#ifndef TRUNDLE_SURFACE_VECTOR_H
#define TRUNDLE_SURFACE_VECTOR_H

#include "../../include/trundle/surface.h"
#include "../fixed/root.h"
#include "../fixed/rough.h"
#include "../ground/triangle.h"

enum { LEFT, RIGHT };

/* Three directions, square to each other. */
struct axes {
    trundle_direction forward, up, right;
};

ALWAYS_INLINE void copy_point(trundle_point3 *to, const trundle_point3 *from) {
    to->x = from->x;
    to->y = from->y;
    to->z = from->z;
}

ALWAYS_INLINE void copy_direction(trundle_direction *to, const trundle_direction *from) {
    to->x = from->x;
    to->y = from->y;
    to->z = from->z;
}

/* result = from + length direction. They may be the same vector. */
void trundle_advance(struct xyz *result, const struct xyz *from, int32_t length,
                     const trundle_direction *direction);

/* Turns two directions in their own plane, the first towards the second. */
void trundle_turn(trundle_direction *first, trundle_direction *second,
                  const struct direction *angle);

#endif
