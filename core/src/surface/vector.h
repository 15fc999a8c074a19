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

/* Assigning a struct may call memcpy, which the core must do without. */
static inline void copy_point(trundle_point3 *to, const trundle_point3 *from) {
    to->x = from->x;
    to->y = from->y;
    to->z = from->z;
}

static inline void copy_xyz(struct xyz *to, const struct xyz *from) {
    set_xyz(to, from->x, from->y, from->z);
}

static inline void set_direction(trundle_direction *to, int32_t x, int32_t y, int32_t z) {
    to->x = x;
    to->y = y;
    to->z = z;
}

static inline void copy_direction(trundle_direction *to, const trundle_direction *from) {
    set_direction(to, from->x, from->y, from->z);
}

static inline void subtract(struct xyz *result, const struct xyz *a, const struct xyz *b) {
    set_xyz(result, a->x - b->x, a->y - b->y, a->z - b->z);
}

/* A wide value, held within +-limit. */
static inline int32_t clamp_wide(int64_t value, int32_t limit) {
    if (value != (int32_t)value) {
        return value < 0 ? -limit : limit;
    }
    return clamp((int32_t)value, -limit, limit);
}

/* (x, y, z) . direction, in the format of x, y and z, and short by less than 9. */
int32_t trundle_dot(int32_t x, int32_t y, int32_t z, const trundle_direction *direction);

/* result = from + length direction. They may be the same vector. */
void trundle_advance(struct xyz *result, const struct xyz *from, int32_t length,
                     const trundle_direction *direction);

/* result = first cos + second sin: the first, turned towards the second. */
void trundle_blend(trundle_direction *result, const trundle_direction *first,
                   const trundle_direction *second, const struct direction *angle);

/* The direction of a vector other than 0, each part within 2^-26. */
void trundle_direction_along(int32_t x, int32_t y, int32_t z, trundle_direction *unit);

/* Q32 turns as Q16 radians. */
q16 trundle_radians_of(int32_t turns);

/* Q29 radians as Q32 turns. */
int32_t trundle_turns_of(int32_t radians_q29);

#endif
