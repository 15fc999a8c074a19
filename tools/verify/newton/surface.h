/* A plain solver for a pose on a surface, in float, as a peer for the core's.
 *
 * It leaves out what gentle ground does not need: steering, unequal wheels, missing heights, the
 * checks for a steep pose, and the brackets behind Newton's method. */
#ifndef NEWTON_SURFACE_H
#define NEWTON_SURFACE_H

#include <stdbool.h>
#include <trundle/trundle.h>

/* A thin disc over a height map, whose method is in disc.c.
 *
 * Lengths are in cells. x runs east and z south from the map's first node, and y up. */

struct float_vector3 {
    float x, y, z;
};

static inline struct float_vector3 float_advance(struct float_vector3 from, float length,
                                                 struct float_vector3 way) {
    return (struct float_vector3){from.x + length * way.x, from.y + length * way.y,
                                  from.z + length * way.z};
}

struct newton_map {
    const float *heights;
    int32_t columns, rows;
};

struct newton_slope {
    float x, z;
};

struct newton_touch {
    float a, b;                 /* the spoke */
    struct float_vector3 point; /* P */
    float lift;
    struct newton_slope slope; /* of the plane that touches the rim at P */
    float facing;
    bool is_on_edge;
};

struct newton_disc {
    const struct newton_map *map;
    struct float_vector3 centre, forward, up;
    float radius;
    struct newton_touch touch; /* the best so far */
    int32_t facet;             /* a number for the last triangle under the rim, */
    float facet_height;        /* the height of its square corner, */
    struct newton_slope facet_slope;
    bool is_searched;
    bool is_off; /* it has looked beyond the map's edge */
};

/* Starts a disc on the triangle under (x, z), and returns the height there. */
float newton_disc_start(struct newton_disc *disc, float x, float z);

/* After the disc has moved, finds a touch near the last one. */
void newton_disc_follow(struct newton_disc *disc);

/* After that, finds the best touch of all. True if that is another. */
bool newton_disc_search(struct newton_disc *disc);

/* ---- The vehicle ---- */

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
