/* Ground as triangles, which are used as they are and never sampled.
 *
 * x runs east, y up and z south. A face may be upright, and its corners may run either way round.
 * Where triangles overlap in plan, the highest is the ground. Where there are none, there is no
 * ground. Start the struct from zero, as designated initialisers do. */
#ifndef TRUNDLE_MESH_H
#define TRUNDLE_MESH_H

#include "status.h"
#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_MAX_MESH_TRIANGLES (INT32_C(1) << 24)
#define TRUNDLE_MAX_TRIANGLE_SIDE Q16_INT(32000) /* in each of x, y and z */

/* An index's first word. A baked index of another version is TRUNDLE_BAD_MESH. */
#define TRUNDLE_MESH_INDEX_VERSION 1

typedef struct trundle_triangle {
    uint32_t corners[3]; /* among the points */
} trundle_triangle;

/* It borrows all three arrays, which may live in flash and must not change once it is indexed. */
typedef struct trundle_mesh {
    const trundle_point3 *points; /* within TRUNDLE_SURFACE_SPAN of 0 */
    const trundle_triangle *triangles;
    const int32_t *index; /* from trundle_mesh_index, or baked */
    uint32_t point_count, triangle_count, index_length;
} trundle_mesh;

/* The words of room that it takes to build the index of so many triangles. Only the first
 * `index_length` of them, about three for each triangle, need be kept or baked. */
#define TRUNDLE_MESH_INDEX_LENGTH(triangle_count) (5 * (uint32_t)(triangle_count) + 16)

/* Checks every point and corner, builds the index in `room`, and sets the mesh's `index` and
 * `index_length`. Its work grows as n log n. */
trundle_status trundle_mesh_index(trundle_mesh *mesh, int32_t *room, uint32_t length);

/* The height of the highest triangle at (x, z). TRUNDLE_OFF_SURFACE if there is none. */
trundle_status trundle_mesh_height_at(const trundle_mesh *mesh, q16 x, q16 z, q16 *height);

#ifdef __cplusplus
}
#endif

#endif
