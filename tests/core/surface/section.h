/* Ground that is one section from west to east, drawn out to the north. It is 24 m square. */
#ifndef TESTS_CORE_SURFACE_SECTION_H
#define TESTS_CORE_SURFACE_SECTION_H

#include "terrain.h"

struct section_point {
    double east, height;
};

/* A height map, or with a cell of 0, triangles. There, a point of NANs parts two sheets. The scene
 * lasts until the next is made. */
trundle_surface_scene extruded(const struct section_point *points, size_t count, double cell,
                               const trundle_vehicle *vehicle);

#endif
