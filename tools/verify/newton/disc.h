/* A thin disc over a height map, in float: core/src/surface/disc.h has the method and the symbols.
 *
 * Lengths are in cells. x runs east and z south from the map's first node, and y up. */
#ifndef NEWTON_DISC_H
#define NEWTON_DISC_H

#include <stdbool.h>
#include <stdint.h>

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

#endif
