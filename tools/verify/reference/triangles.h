/* A height map as exact triangles, and how far a disc or a flat shape is from them.
 *
 * Points are east, north and elevation, in metres. It reads the core's type, and calls none of the
 * core's code. */
#ifndef TRUNDLE_REFERENCE_TRIANGLES_H
#define TRUNDLE_REFERENCE_TRIANGLES_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <trundle/height_map.h>

/* NaN where there is no triangle. */
double triangles_height(const trundle_height_map *map, double east, double north);

struct exact_disc {
    struct vector3 centre;
    struct vector3 normal; /* a unit vector */
    double radius;
};

/* The distance from the centre to the polyline in which the disc's plane cuts the triangles, less
 * the radius. Negative is a depth. For a radius of 0 it is the height above the ground. NaN if the
 * centre is over no triangle. */
double triangles_disc_gap(const trundle_height_map *map, const struct exact_disc *disc);

enum { PLATE_MOST_CORNERS = 24 };

/* A flat, convex polygon. It may stand on edge. */
struct plate {
    size_t count;
    struct vector3 corners[PLATE_MOST_CORNERS];
};

/* What lies under plates. Start from footprint_empty(). */
struct footprint {
    double gap;              /* the least vertical one */
    struct vector3 on_plate; /* where that is */
    double slope;            /* the steepest */
    bool off;                /* some of it is beyond the edge, or over a missing height */
};

struct footprint footprint_empty(void);
void footprint_add(struct footprint *footprint, const trundle_height_map *map,
                   const struct plate *plate);

#endif
