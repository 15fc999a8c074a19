/* The core's solver for a pose on a surface, in float, as a peer for tools/bench.
 *
 * It takes the same steps, and leaves out what gentle ground does not need: steering, unequal
 * wheels, missing heights, the checks for a steep pose, and the brackets behind Newton's method. */
#ifndef NEWTON_SURFACE_H
#define NEWTON_SURFACE_H

#include "verify/newton/disc.h"

#include <trundle/trundle.h>

struct newton_surface {
    struct newton_map map;
    float x, z, spacing, cells_a_metre;             /* m */
    float radius, wheelbase, half_track, tolerance; /* cells */
};

/* In metres, and in the core's axes and order. */
struct newton_stance {
    struct float_vector3 centres[4], contacts[4];
};

/* The map must hold Q16.16 heights. They are converted once, into `heights`. */
void newton_surface_load(struct newton_surface *surface, const trundle_height_map *map,
                         const trundle_vehicle *vehicle, float *heights);

/* False if a wheel is within a cell of the edge, or Newton's method does not settle. */
bool newton_surface_place(const struct newton_surface *surface, float x, float z, float heading,
                          struct newton_stance *stance);

#endif
