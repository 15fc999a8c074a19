/* A height map from triangles, and how far it departs from them. */
#ifndef SITE_SAMPLING_H
#define SITE_SAMPLING_H

#include "lib/read/surface.h"
#include "lib/check/surface/swath.h"

/* Points are east, north and elevation in metres; less `origin`, they are the map's x, -z and y. */
struct sampling {
    const struct triangle *triangles;
    size_t triangle_count;
    struct vector3 origin;
    trundle_height_map map; /* its heights are those below */
    q16 *heights;
};

/* Sets each node within `reach` of a line, or every node if `count` is 0, to the height of the
 * highest triangle there. Other nodes may be left missing. */
void sampling_fill(const struct sampling *sampling, const struct vector *line, size_t count,
                   double reach);

/* The greatest vertical distance between the map and the triangles, in metres: within a swath,
 * or everywhere if that is NULL. */
double sampling_departure(const struct sampling *sampling, const struct swath *within);

#endif
