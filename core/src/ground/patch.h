/* The part of a height map around one point, in coordinates that make its cells cheap to find.
 *
 * Lengths in plan count "units". A unit is the spacing over a power of two, chosen to
 * fall in (2^-22, 2^-21] m, which is 1/64 to 1/32 LSB. So a shift finds a point's cell, and no
 * rounding of the spacing adds up from cell to cell. The origin is the north-west node of the
 * anchor's cell. Heights are Q22 metres above a datum, the height of a node of that cell. */
#ifndef TRUNDLE_PATCH_H
#define TRUNDLE_PATCH_H

#include "../../include/trundle/height_map.h"
#include "../fixed/multiply.h"

#define HEIGHT_Q 22

/* Heights this far from the datum, or further, would differ by more than Q22 holds. */
#define PATCH_RELIEF Q16_INT(256)

/* Units, at most 1 LSB. A point this near to a triangle is on it, so that rounding never pushes
 * over the edge what is flush with it. */
#define PATCH_SLACK 32

struct patch {
    const trundle_height_map *map;
    int32_t cell_bits;           /* a cell is 2^cell_bits units across */
    int32_t to_units, to_metres; /* as in trundle_grid */
    int32_t column, row;         /* of the origin in the map */
    q16 datum;                   /* m */
    q16 world_x, world_z;        /* m, of the anchor */
    int32_t x, z;                /* the same, in units from the origin */
    trundle_status lack;         /* why heights that were asked for could not be had */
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

/* For a point on the facet, or within PATCH_SLACK of it. */
int32_t trundle_facet_height(const struct patch *patch, const struct facet *facet, int32_t x,
                             int32_t z);

ALWAYS_INLINE int32_t units_of_height(const struct patch *patch, int32_t height) {
    return mul_high(height, patch->to_units) * 2;
}

/* For a length under 128 m. */
ALWAYS_INLINE int32_t units_of(const struct patch *patch, q16 metres) {
    return mul_high(rescale(metres, 16, HEIGHT_Q + 1), patch->to_units);
}

/* Rounded. */
ALWAYS_INLINE q16 metres_of(const struct patch *patch, int32_t units) {
    return round_to(mul_high(units, patch->to_metres), HEIGHT_Q + 29 - 32, 16);
}

ALWAYS_INLINE int32_t cell_size(const struct patch *patch) {
    return INT32_C(1) << patch->cell_bits;
}

/* Leaves a facet that holds no point. */
ALWAYS_INLINE void forget_facet(struct facet *facet) {
    facet->x = 0;
    facet->z = 0;
    facet->side = 0;
}

ALWAYS_INLINE int32_t has_facet(const struct facet *facet) {
    return facet->side != 0;
}

ALWAYS_INLINE int32_t facet_holds(const struct patch *patch, const struct facet *facet, int32_t x,
                                  int32_t z) {
    int32_t along_x = (x - facet->x) * facet->side;
    int32_t along_z = (z - facet->z) * facet->side;
    return along_x > 0 && along_z > 0 && along_x <= cell_size(patch) - along_z;
}

#endif
