#include "triangle.h"

#include "../fixed/divide.h"

/* In units, or TRUNDLE_NO_HEIGHT. */
NEVER_INLINE static int32_t node_height(struct patch *patch, int32_t column, int32_t row) {
    const int32_t height = trundle_patch_node(patch, column, row);
    return height == TRUNDLE_NO_HEIGHT ? height : units_of_height(patch, height);
}

/* Returns 0 if a corner is missing. */
ALWAYS_INLINE int32_t offer(struct triangle_query *query, const struct triangle *triangle) {
    const struct xyz *corners = triangle->corners;
    if (least(least(corners[0].y, corners[1].y), corners[2].y) == TRUNDLE_NO_HEIGHT) {
        return 0;
    }
    if (greatest(greatest(corners[0].y, corners[1].y), corners[2].y) >= query->floor) {
        query->visit(query, triangle);
    }
    return 1;
}

/* Along a row of cells, each triangle keeps two corners of the last. */
static int32_t visit_row(struct patch *patch, struct triangle_query *query, int32_t row) {
    const int32_t cell = cell_size(patch);
    int32_t column = (query->west - 1) >> patch->cell_bits;
    struct triangle triangle;
    struct xyz *corners = triangle.corners;
    triangle.open_edges = 0;
    set_xyz(&corners[0], column * cell, node_height(patch, column, row), row * cell);
    set_xyz(&corners[1], column * cell, node_height(patch, column, row + 1), (row + 1) * cell);
    int32_t is_whole = 1;
    for (int32_t oldest = 2; column++ <= query->east >> patch->cell_bits;) {
        for (int32_t south = row; south <= row + 1; south++) {
            set_xyz(&corners[oldest], column * cell, node_height(patch, column, south),
                    south * cell);
            oldest = next_corner(oldest);
            is_whole &= offer(query, &triangle);
        }
    }
    return is_whole;
}

HOT int32_t trundle_patch_triangles(struct patch *patch, struct triangle_query *query) {
    if (patch->mesh != NULL) {
        return patch->mesh_calls->triangles(patch, query);
    }
    int32_t is_whole = 1;
    for (int32_t row = (query->north - 1) >> patch->cell_bits;
         row <= query->south >> patch->cell_bits; row++) {
        is_whole &= visit_row(patch, query, row);
    }
    return is_whole;
}

int32_t trundle_patch_height(struct patch *patch, int32_t x, int32_t z) {
    if (patch->mesh != NULL) {
        return patch->mesh_calls->ground(patch, x, z);
    }
    struct facet facet;
    return trundle_patch_facet(patch, x, z, &facet) ? facet_height(patch, &facet, x, z)
                                                    : TRUNDLE_NO_HEIGHT;
}

int32_t trundle_patch_ground(struct patch *patch, int32_t x, int32_t z) {
    const int32_t height = trundle_patch_height(patch, x, z);
    return height == TRUNDLE_NO_HEIGHT ? height : units_of_height(patch, height);
}

int64_t trundle_side_of(const struct xyz *a, const struct xyz *b, int32_t x, int32_t z) {
    return trundle_product(b->x - a->x, z - a->z) - trundle_product(b->z - a->z, x - a->x);
}

HOT int32_t trundle_share_q30(int64_t part, int64_t whole) {
    TRUNDLE_ASSERT(whole != 0);
    if (whole < 0) {
        part = -part;
        whole = -whole;
    }
    if (part <= 0 || part >= whole) {
        return part <= 0 ? 0 : ONE(30);
    }
    const uint32_t excess = (uint32_t)(whole >> 31);
    const uint32_t halvings = excess == 0 ? 0 : 32 - count_leading_zeros(excess);
    return (int32_t)trundle_scaled_quotient((uint32_t)(part >> halvings),
                                            (uint32_t)(whole >> halvings), 30);
}
