/* A mesh's index, which is a tree of boxes in plan.
 *
 * It can be baked, so a change to this layout needs a new TRUNDLE_MESH_INDEX_VERSION. Its words:
 *
 *     a header     the version, the count of triangles and the count of points
 *     the entries  for each triangle, its number and above that its open edges, with neighbours
 *                  near each other
 *     the boxes    west, north, east and south, in Q16 metres
 *
 * A leaf is a run of LEAF_SIZE entries. A block of level k is 2^k leaves, and starts at a multiple
 * of that. The box of leaf j is number 2 j, and that of a larger block lies between those of its
 * two halves. The last block of a level may have no second half, and then has no box. So a walk
 * needs neither pointers nor a stack. */
#ifndef TRUNDLE_GROUND_MESH_H
#define TRUNDLE_GROUND_MESH_H

#include "triangle.h"

enum { INDEX_VERSION, INDEX_TRIANGLES, INDEX_POINTS, INDEX_HEADER };
enum { BOX_WEST, BOX_NORTH, BOX_EAST, BOX_SOUTH, BOX_WORDS };

#define LEAF_SIZE 4
#define NUMBER_BITS 24

/* Units. Rounding can open a crack of 1 LSB where one triangle's corner lies on another's edge. */
#define MESH_SLACK ONE(HEIGHT_Q - 16)

ALWAYS_INLINE uint32_t count_leaves(const trundle_mesh *mesh) {
    return (mesh->triangle_count + LEAF_SIZE - 1) / LEAF_SIZE;
}

/* Where in the index the box of a block is, given its first leaf and its size in leaves. */
ALWAYS_INLINE uint32_t place_of_box(const trundle_mesh *mesh, uint32_t leaf, uint32_t size) {
    return INDEX_HEADER + mesh->triangle_count + BOX_WORDS * (2 * leaf + size - 1);
}

ALWAYS_INLINE uint32_t length_of_index(const trundle_mesh *mesh) {
    return place_of_box(mesh, count_leaves(mesh), 0);
}

ALWAYS_INLINE const trundle_point3 *corner_of(const trundle_mesh *mesh, int32_t entry,
                                              int32_t corner) {
    return &mesh->points[mesh->triangles[entry & (ONE(NUMBER_BITS) - 1)].corners[corner]];
}

/* Checks that the mesh has an index of this version, made for so many points and triangles. */
trundle_status trundle_mesh_check(const trundle_mesh *mesh);

/* A walk through the triangles whose own boxes meet a box. */
struct mesh_walk {
    const trundle_mesh *mesh;
    trundle_box box;
    uint32_t next;            /* entry: start it at 0 */
    struct triangle triangle; /* the one in hand, in Q16 metres in the world */
};

/* Returns 0 at the end. */
int32_t trundle_mesh_next(struct mesh_walk *walk);

/* The highest point of a triangle at (x, z), in any units, or TRUNDLE_NO_HEIGHT. An edge that is
 * within `slack` of the point in plan counts too. */
int32_t trundle_height_on(const struct triangle *triangle, int32_t x, int32_t z, int32_t slack);

void trundle_mesh_list(const trundle_mesh *mesh, const trundle_box *box,
                       trundle_triangle_visitor *visit, void *context);

/* ---- As a patch: see struct trundle_mesh_calls ---- */

trundle_status trundle_mesh_open(struct patch *patch, const trundle_surface_scene *scene, q16 x,
                                 q16 z);
int32_t trundle_mesh_triangles(struct patch *patch, struct triangle_query *query);
int32_t trundle_mesh_ground(struct patch *patch, int32_t x, int32_t z);

#endif
