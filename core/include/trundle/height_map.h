/* Ground that varies both ways: a height at each node of a square grid.
 *
 * x runs east, y up and z south. As in a picture, rows run from north to south and each row from
 * west to east, so value [row * columns + column] stands at (x + column * spacing,
 * z + row * spacing). Each cell is two flat triangles, split from its south-west corner to its
 * north-east one. Start the struct from zero, as designated initialisers do. */
#ifndef TRUNDLE_HEIGHT_MAP_H
#define TRUNDLE_HEIGHT_MAP_H

#include "heights.h"
#include "q16.h"
#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_MIN_MAP_SPACING ((trundle_q32)1 << 22)   /* 1/1024 m */
#define TRUNDLE_MAX_MAP_SPACING ((trundle_q32)100 << 32) /* 100 m */
#define TRUNDLE_MAX_MAP_SIDE (INT32_C(1) << 20)          /* columns, and rows */
#define TRUNDLE_MAX_MAP_NODES (INT32_C(1) << 28)

/* Places and heights beyond this, either way, are TRUNDLE_OUT_OF_SPAN. */
#define TRUNDLE_SURFACE_SPAN Q16_INT(32000)

/* Among Q16.16 heights, marks one that is missing. A triangle needs all three of its own. */
#define TRUNDLE_NO_HEIGHT Q16_MIN

typedef struct trundle_height_map {
    trundle_heights heights;
    uint32_t columns, rows; /* two or more of each */
    trundle_q32 spacing;    /* m */
    trundle_q32 x, z;       /* m, of the first node, the north-west one; within Q16.16's span */
    uint32_t has_holes;     /* 1 if the greatest 8- or 16-bit value marks a missing height */
    uint32_t repeats;       /* 1 for a tile: the first column follows the last, and so for rows */
} trundle_height_map;

/* Private: what a scene keeps of a map's spacing. */
typedef struct trundle_grid {
    int32_t cell_bits, to_units, to_metres;
} trundle_grid;

/* The height of a node. TRUNDLE_OFF_SURFACE if it is missing or beyond the edge. */
trundle_status trundle_height_map_node(const trundle_height_map *map, int32_t column, int32_t row,
                                       q16 *height);

/* The height of the triangle at (x, z). TRUNDLE_OFF_SURFACE if there is none, and
 * TRUNDLE_STEEP if its cell spans 256 m of height or more. */
trundle_status trundle_height_map_at(const trundle_height_map *map, q16 x, q16 z, q16 *height);

#ifdef __cplusplus
}
#endif

#endif
