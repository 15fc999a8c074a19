/* The part of a height map around one point, in coordinates that make its cells cheap to find.
 *
 * Lengths in plan count "units". A unit is the spacing over a power of two, chosen to fall in
 * (2^-22, 2^-21] m, which is 1/64 to 1/32 LSB. So a shift finds a point's cell, and no rounding of
 * the spacing adds up from cell to cell. The origin is the north-west node of the anchor's cell.
 * Heights are Q22 metres above a datum, the height of a node of that cell. */
#ifndef TRUNDLE_GROUND_PATCH_H
#define TRUNDLE_GROUND_PATCH_H

#include "../../include/trundle/height_map.h"
#include "../../include/trundle/mesh.h"
#include "../fixed/rough.h"

#define HEIGHT_Q 22

/* Heights this far from the datum, or further, would differ by more than Q22 holds. */
#define PATCH_RELIEF Q16_INT(256)

/* Units, at most 1 LSB. A point this near to a triangle is on it, so that rounding never pushes
 * over the edge what is flush with it. */
#define PATCH_SLACK 32

struct patch {
    int32_t cell_bits;           /* a cell is 2^cell_bits units across */
    int32_t to_units, to_metres; /* Q30: from a height to units, and from units to Q21 metres */
    int32_t x, z;                /* of the anchor */
    q16 world_x, world_z;        /* m: the same */
    q16 datum;                   /* m */
    int32_t column, row;         /* of the origin, in the map */
    uint32_t columns, rows;      /* the map's */
    uint32_t origin_index;       /* in its array */
    const q16 *plain;            /* its heights, if they are Q16.16; else NULL */
    const trundle_height_map *map;
    const trundle_mesh *mesh; /* in place of the map, which then has no node; else NULL */
    const struct trundle_mesh_calls *mesh_calls;
    trundle_status lack; /* why heights that were asked for could not be had */
};

/* One triangle. Its square corner is to the north-west or to the south-east. */
struct facet {
    int32_t x, z, height;   /* of that corner */
    int32_t side;           /* 1 if the triangle lies east and south of it, or -1 */
    int32_t rise_x, rise_z; /* of its plane, over one cell east and one south */
};

/* Checks every range. What follows takes only a map that has passed. */
trundle_status trundle_map_check(const trundle_height_map *map);

/* Metres, or TRUNDLE_NO_HEIGHT. */
q16 trundle_map_node(const trundle_height_map *map, int32_t column, int32_t row);

/* Works out the map's unit. */
void trundle_grid_prepare(trundle_grid *grid, const trundle_height_map *map);

/* Anchors a patch at (x, z). TRUNDLE_OFF_SURFACE if no node of that cell has a height. */
trundle_status trundle_patch_open(struct patch *patch, const trundle_height_map *map,
                                  const trundle_grid *grid, q16 x, q16 z);

/* A height, or TRUNDLE_NO_HEIGHT. Columns and rows count from the origin. */
int32_t trundle_patch_node(struct patch *patch, int32_t column, int32_t row);

/* The triangle under a point. Returns 0, with the facet untouched, if there is none. */
int32_t trundle_patch_facet(struct patch *patch, int32_t x, int32_t z, struct facet *facet);

/* A few nodes, each metres or TRUNDLE_NO_HEIGHT. */
#define BLOCK_COLUMNS 24
struct block {
    int32_t columns, rows; /* at least 2 of each, and at most BLOCK_COLUMNS columns */
    const q16 *nodes;      /* where they lie in the map if they can be read there, else `copies` */
    int32_t stride;        /* from row to row */
    q16 copies[2 * BLOCK_COLUMNS];
};

/* Given its size, and its north-west node. Drops the rows that it has no room to copy. */
void trundle_patch_block(const struct patch *patch, int32_t column, int32_t row,
                         struct block *block);

/* ---- Reading many nodes, with one check for all ---- */

/* Whether these columns and rows are all in the map's array, with no need to wrap. */
ALWAYS_INLINE int32_t patch_holds(const struct patch *patch, int32_t west, int32_t north,
                                  int32_t east, int32_t south) {
    return (uint32_t)(patch->column + west) < patch->columns &&
           (uint32_t)(patch->row + north) < patch->rows &&
           (uint32_t)(patch->column + east) < patch->columns &&
           (uint32_t)(patch->row + south) < patch->rows;
}

ALWAYS_INLINE uint32_t index_of_node(const struct patch *patch, int32_t column, int32_t row) {
    return patch->origin_index + (uint32_t)row * patch->columns + (uint32_t)column;
}

/* How many nodes lie side by side in the map's array, from this one east, and where it is. 0 if it
 * is beyond the edge. */
int32_t trundle_patch_run(const struct patch *patch, int32_t column, int32_t row, uint32_t *index);

/* Metres, or TRUNDLE_NO_HEIGHT, for a map of 8 or 16 bits. */
q16 trundle_narrow_value(const trundle_height_map *map, uint32_t index);

/* The same for any. */
ALWAYS_INLINE q16 height_in_array(const struct patch *patch, uint32_t index) {
    return patch->plain != NULL ? patch->plain[index] : trundle_narrow_value(patch->map, index);
}

/* For a height less the datum, which is so far from the ends of Q16.16 that no difference wraps
 * into the relief, not even that of TRUNDLE_NO_HEIGHT. */
ALWAYS_INLINE int32_t is_within_relief(q16 above) {
    return (uint32_t)above + (PATCH_RELIEF - 1) < 2 * PATCH_RELIEF - 1;
}

/* ---- Units ---- */

ALWAYS_INLINE int32_t units_of_height(const struct patch *patch, int32_t height) {
    return trundle_scale_q30(height, patch->to_units);
}

/* For a length under PATCH_RELIEF. */
ALWAYS_INLINE int32_t units_of(const struct patch *patch, q16 metres) {
    return units_of_height(patch, rescale(metres, 16, HEIGHT_Q));
}

/* Rounded. */
ALWAYS_INLINE q16 metres_of(const struct patch *patch, int32_t units) {
    return round_to(scale_q30(units, patch->to_metres), 21, 16);
}

ALWAYS_INLINE int32_t cell_size(const struct patch *patch) {
    return ONE(patch->cell_bits);
}

/* ---- Facets ---- */

ALWAYS_INLINE int32_t facet_holds(const struct patch *patch, const struct facet *facet, int32_t x,
                                  int32_t z) {
    int32_t along_x = (x - facet->x) * facet->side;
    int32_t along_z = (z - facet->z) * facet->side;
    return along_x > 0 && along_z > 0 && along_x <= cell_size(patch) - along_z;
}

/* For a point on the facet, or within PATCH_SLACK of it. */
ALWAYS_INLINE int32_t facet_height(const struct patch *patch, const struct facet *facet, int32_t x,
                                   int32_t z) {
    /* Cells in Q29, since the slack may take the point past a whole one. */
    const int32_t to_q29 = ONE(29 - patch->cell_bits);
    int32_t half_rise = scale_q30(facet->rise_x, (x - facet->x) * to_q29) +
                        scale_q30(facet->rise_z, (z - facet->z) * to_q29);
    return facet->height + half_rise + half_rise;
}

#endif
