/* The gradients of a height map's triangles. A vector in the plane here is the core's x and z. */
#ifndef ROUTE_GRADIENTS_H
#define ROUTE_GRADIENTS_H

#include "lib/base/vector.h"

#include <trundle/height_map.h>

/* Where a disc may be: a rectangle in plan, and how low. */
struct strip {
    struct vector centre, across; /* the second is a unit vector */
    double half_length, half_width;
    double radius;
    double lowest_centre; /* -INFINITY if it is not known */
};

struct gradient_range {
    double along;    /* the most of gradient . direction, less the least */
    double diameter; /* no two gradients differ by more */
    double steepest; /* infinite if a height is missing */
};

/* Of every cell that meets the strip, and is high enough to touch the disc. */
struct gradient_range gradients_under(const trundle_height_map *map, const struct strip *strip,
                                      struct vector direction);

/* Of one triangle; NaN if it is missing. */
double ground_slope_at(const trundle_height_map *map, q16 x, q16 z);

static inline double cell_size(const trundle_height_map *map) {
    return (double)map->spacing * 0x1p-32;
}

#endif
