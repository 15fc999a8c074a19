/* The mesh of one square of terrain. A tile of level k has every 2^k-th node of the grid. */
#ifndef RENDER_TILE_H
#define RENDER_TILE_H

#include "gfx/mesh.h"
#include "render/lens.h"

/* A skirt one vertex wide hangs all round, to hide the cracks between levels. */
enum {
    TILE_CELLS = 32,
    TILE_SIDE = TILE_CELLS + 3,
    TILE_VERTICES = TILE_SIDE * TILE_SIDE + 4 * 4 * TILE_CELLS,
    TILE_INDICES = 6 * ((TILE_SIDE - 1) * (TILE_SIDE - 1) + 4 * TILE_CELLS)
};

struct terrain_plan {
    trundle_height_map map;
    /* A colour to drape over a node, as strongly as its alpha. May be NULL. */
    struct rgba (*colour)(const void *context, uint32_t column, uint32_t row);
    const void *context;
    q16 lowest, highest;
    double datum;    /* m: the elevation of height 0 */
    double interval; /* m between contours, which are at its multiples of elevation */
    float scale;     /* m: the size of what drives there */
};

static inline double terrain_spacing(const struct terrain_plan *plan) {
    return ldexp((double)plan->map.spacing, -32);
}

struct tile_key {
    uint32_t level;
    uint32_t column, row; /* of its north-west node, which is the first */
};

/* x and z count from that node. Returns the height that y counts from. */
q16 tile_build(struct mesh *shape, const struct terrain_plan *plan, struct tile_key key);

#endif
