/* Finding a mesh's triangles and heights, in the world's coordinates. */
#include "mesh.h"

trundle_status trundle_mesh_check(const trundle_mesh *mesh) {
    if (mesh == NULL || mesh->points == NULL || mesh->triangles == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    const int32_t *index = mesh->index;
    const int32_t fits = index != NULL && mesh->triangle_count - 1 < TRUNDLE_MAX_MESH_TRIANGLES &&
                         mesh->index_length >= length_of_index(mesh) &&
                         index[INDEX_VERSION] == TRUNDLE_MESH_INDEX_VERSION &&
                         (uint32_t)index[INDEX_TRIANGLES] == mesh->triangle_count &&
                         (uint32_t)index[INDEX_POINTS] == mesh->point_count;
    return fits ? TRUNDLE_OK : TRUNDLE_BAD_MESH;
}

/* ---- The walk ---- */

/* The first leaf from this one on whose box meets the walk's. */
static uint32_t find_leaf(const struct mesh_walk *walk, uint32_t leaf) {
    const trundle_mesh *mesh = walk->mesh;
    const uint32_t leaves = count_leaves(mesh);
    /* The largest block that starts at a leaf has the size of its lowest bit. */
    uint32_t size =
        leaf != 0 ? leaf & (0U - leaf) : UINT32_C(2) << (31 - count_leading_zeros(leaves));
    while (leaf < leaves) {
        if (leaf + size / 2 < leaves) {
            const q16 *box = &mesh->index[place_of_box(mesh, leaf, size)];
            if (box[BOX_WEST] > walk->box.east || box[BOX_EAST] < walk->box.west ||
                box[BOX_NORTH] > walk->box.south || box[BOX_SOUTH] < walk->box.north) {
                leaf += size;
                size = leaf & (0U - leaf);
                continue;
            }
        }
        if (size == 1) {
            break;
        }
        size /= 2;
    }
    return leaf;
}

ALWAYS_INLINE int32_t misses(q16 a, q16 b, q16 c, q16 low, q16 high) {
    return a < low ? b < low && c < low : a > high && b > high && c > high;
}

int32_t trundle_mesh_next(struct mesh_walk *walk) {
    const trundle_mesh *mesh = walk->mesh;
    for (;;) {
        if (walk->next % LEAF_SIZE == 0) {
            walk->next = LEAF_SIZE * find_leaf(walk, walk->next / LEAF_SIZE);
        }
        if (walk->next >= mesh->triangle_count) {
            return 0;
        }
        const int32_t entry = mesh->index[INDEX_HEADER + walk->next++];
        const trundle_point3 *a = corner_of(mesh, entry, 0);
        const trundle_point3 *b = corner_of(mesh, entry, 1);
        const trundle_point3 *c = corner_of(mesh, entry, 2);
        if (!misses(a->x, b->x, c->x, walk->box.west, walk->box.east) &&
            !misses(a->z, b->z, c->z, walk->box.north, walk->box.south)) {
            set_xyz(&walk->triangle.corners[0], a->x, a->y, a->z);
            set_xyz(&walk->triangle.corners[1], b->x, b->y, b->z);
            set_xyz(&walk->triangle.corners[2], c->x, c->y, c->z);
            walk->triangle.open_edges = (uint32_t)entry >> NUMBER_BITS;
            return 1;
        }
    }
}

void trundle_mesh_list(const trundle_mesh *mesh, const trundle_box *box,
                       trundle_triangle_visitor *visit, void *context) {
    struct mesh_walk walk;
    trundle_point3 corners[3];
    walk.mesh = mesh;
    walk.next = 0;
    trundle_copy(&walk.box, box, sizeof *box);
    while (trundle_mesh_next(&walk)) {
        for (int32_t i = 0; i < 3; i++) {
            corners[i].x = walk.triangle.corners[i].x;
            corners[i].y = walk.triangle.corners[i].y;
            corners[i].z = walk.triangle.corners[i].z;
        }
        if (!visit(context, corners)) {
            return;
        }
    }
}

/* ---- Heights ----
 *
 * Inside a triangle, the height is the mean of the corners', each weighted by the area that the
 * point makes with the other two. The areas are exact, and their shares are right to 2^-30. */

/* The height of the nearest point of an edge, if that is within the slack. */
static int32_t height_on_edge(const struct xyz *a, const struct xyz *b, int32_t x, int32_t z,
                              int32_t slack) {
    const int32_t run_x = b->x - a->x;
    const int32_t run_z = b->z - a->z;
    const int32_t is_along_x = magnitude(run_x) > magnitude(run_z);
    const int32_t run = is_along_x ? run_x : run_z;
    const int64_t side = trundle_side_of(a, b, x, z);
    if ((side < 0 ? -side : side) > trundle_product((int32_t)magnitude(run), slack) ||
        misses(a->x, b->x, b->x, x - slack, x + slack) ||
        misses(a->z, b->z, b->z, z - slack, z + slack)) {
        return TRUNDLE_NO_HEIGHT;
    }
    if (run == 0) {
        return greatest(a->y, b->y);
    }
    const int32_t part = is_along_x ? x - a->x : z - a->z;
    return a->y + trundle_mul_q30(b->y - a->y, trundle_share_q30(part, run));
}

int32_t trundle_height_on(const struct triangle *triangle, int32_t x, int32_t z, int32_t slack) {
    const struct xyz *a = &triangle->corners[0];
    const struct xyz *b = &triangle->corners[1];
    const struct xyz *c = &triangle->corners[2];
    if (misses(a->x, b->x, c->x, x - slack, x + slack) ||
        misses(a->z, b->z, c->z, z - slack, z + slack)) {
        return TRUNDLE_NO_HEIGHT;
    }
    const int64_t of_a = trundle_side_of(b, c, x, z);
    const int64_t of_b = trundle_side_of(c, a, x, z);
    const int64_t of_c = trundle_side_of(a, b, x, z);
    const int32_t is_outside =
        (of_a < 0 || of_b < 0 || of_c < 0) && (of_a > 0 || of_b > 0 || of_c > 0);
    const int64_t whole = is_outside ? 0 : of_a + of_b + of_c;
    if (whole != 0) {
        return a->y + trundle_dot_q30(b->y - a->y, trundle_share_q30(of_b, whole), c->y - a->y,
                                      trundle_share_q30(of_c, whole));
    }
    if (is_outside && slack == 0) {
        return TRUNDLE_NO_HEIGHT;
    }
    return greatest(greatest(height_on_edge(a, b, x, z, slack), height_on_edge(b, c, x, z, slack)),
                    height_on_edge(c, a, x, z, slack));
}

/* In Q16 metres. */
static q16 highest_near(const trundle_mesh *mesh, q16 x, q16 z, q16 slack) {
    struct mesh_walk walk;
    walk.mesh = mesh;
    walk.next = 0;
    walk.box.west = x - slack;
    walk.box.north = z - slack;
    walk.box.east = x + slack;
    walk.box.south = z + slack;
    q16 highest = TRUNDLE_NO_HEIGHT;
    while (trundle_mesh_next(&walk)) {
        highest = greatest(highest, trundle_height_on(&walk.triangle, x, z, slack));
    }
    return highest;
}

trundle_status trundle_mesh_height_at(const trundle_mesh *mesh, q16 x, q16 z, q16 *height) {
    const trundle_status status = height == NULL ? TRUNDLE_NULL_ARGUMENT : trundle_mesh_check(mesh);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (magnitude(x) > TRUNDLE_SURFACE_SPAN || magnitude(z) > TRUNDLE_SURFACE_SPAN) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    for (q16 slack = 0; slack <= rescale(MESH_SLACK, HEIGHT_Q, 16); slack++) {
        const q16 highest = highest_near(mesh, x, z, slack);
        if (highest != TRUNDLE_NO_HEIGHT) {
            *height = highest;
            return TRUNDLE_OK;
        }
    }
    return TRUNDLE_OFF_SURFACE;
}
