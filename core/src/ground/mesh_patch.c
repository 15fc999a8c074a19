/* A mesh as a patch. Its units are Q22 metres from the anchor and the datum.
 *
 * A triangle may be far longer than 32 bits of those can hold. Such a one is clipped to the query's
 * box in 64 bits, a side at a time, and what is left is visited as a fan. Each cut moves a corner
 * by under 1 unit. */
#include "mesh.h"

#define UNITS_IN_LSB ONE(HEIGHT_Q - 16)

/* The cuts are made this far outside the box, so that what is in it never touches one. */
#define CUT_MARGIN (16 * UNITS_IN_LSB)

trundle_status trundle_mesh_open(struct patch *patch, const trundle_surface_scene *scene, q16 x,
                                 q16 z) {
    trundle_copy(patch, NULL, sizeof *patch);
    patch->cell_bits = scene->grid.cell_bits;
    patch->to_units = scene->grid.to_units;
    patch->to_metres = scene->grid.to_metres;
    patch->world_x = x;
    patch->world_z = z;
    patch->map = &scene->map;
    patch->mesh = scene->mesh;
    patch->mesh_calls = scene->mesh_calls;
    patch->lack = TRUNDLE_OFF_SURFACE;
    return trundle_mesh_height_at(scene->mesh, x, z, &patch->datum);
}

/* ---- Clipping ---- */

enum { X, Y, Z, AXES };

/* A convex polygon gains at most one corner from each side of the box. */
#define MOST_CORNERS 7

struct clipped_polygon {
    int64_t corners[MOST_CORNERS][AXES];
    int32_t count;
    uint32_t open_edges; /* as a triangle's */
};

/* change part / whole, for sizes under 2^38 and a share from 0 to 1, in two digits. */
static int64_t part_of(int64_t change, int64_t part, int64_t whole) {
    /* A corner that is kept, a level edge and the axis of the cut need no division. */
    if (part == 0 || change == 0) {
        return 0;
    }
    if (change == whole || change == -whole) {
        return change < 0 ? -part : part;
    }
    const int64_t digit = ONE(19);
    const int64_t high = change / digit * part;
    return high / whole * digit + (high % whole * digit + change % digit * part) / whole;
}

/* Adds the point that is part / whole of the way from one corner to another. */
static void add_corner(struct clipped_polygon *polygon, const int64_t *from, const int64_t *to,
                       int64_t part, int64_t whole, uint32_t is_open) {
    if (polygon->count == MOST_CORNERS) { /* rounding has dented a sliver */
        return;
    }
    for (int32_t axis = X; axis < AXES; axis++) {
        polygon->corners[polygon->count][axis] =
            from[axis] + part_of(to[axis] - from[axis], part, whole);
    }
    polygon->open_edges |= is_open << polygon->count++;
}

/* Keeps what has a coordinate of at least the bound, or with a sign of -1, at most. A cut is
 * measured from the end that is kept, so two triangles cut the edge that they share alike. */
static void clip(const struct clipped_polygon *whole, int32_t axis, int32_t sign, int32_t bound,
                 struct clipped_polygon *kept) {
    kept->count = 0;
    kept->open_edges = 0;
    for (int32_t i = 0; i < whole->count; i++) {
        const int64_t *from = whole->corners[i];
        const int64_t *to = whole->corners[i + 1 == whole->count ? 0 : i + 1];
        const int64_t from_depth = (from[axis] - bound) * sign;
        const int64_t to_depth = (to[axis] - bound) * sign;
        const uint32_t is_open = whole->open_edges >> i & 1;
        if (from_depth >= 0) {
            add_corner(kept, from, from, 0, 1, is_open);
        }
        if (from_depth >= 0 && to_depth < 0) {
            add_corner(kept, from, to, from_depth, from_depth - to_depth, 0);
        } else if (from_depth < 0 && to_depth >= 0) {
            add_corner(kept, to, from, to_depth, to_depth - from_depth, is_open);
        }
    }
}

/* Returns 0 if the ground may end at the triangle. */
static int32_t offer(struct triangle_query *query, const struct triangle *triangle) {
    const struct xyz *corners = triangle->corners;
    if (greatest(greatest(corners[0].y, corners[1].y), corners[2].y) >= query->floor) {
        query->visit(query, triangle);
    }
    return triangle->open_edges == 0;
}

NEVER_INLINE static int32_t offer_in_pieces(struct patch *patch, struct triangle_query *query,
                                            const struct triangle *in_world) {
    struct clipped_polygon polygon;
    struct clipped_polygon spare;
    for (int32_t i = 0; i < 3; i++) {
        const struct xyz *corner = &in_world->corners[i];
        polygon.corners[i][X] = ((int64_t)corner->x - patch->world_x) * UNITS_IN_LSB;
        polygon.corners[i][Y] = ((int64_t)corner->y - patch->datum) * UNITS_IN_LSB;
        polygon.corners[i][Z] = ((int64_t)corner->z - patch->world_z) * UNITS_IN_LSB;
    }
    polygon.count = 3;
    polygon.open_edges = in_world->open_edges;
    clip(&polygon, X, 1, query->west - CUT_MARGIN, &spare);
    clip(&spare, X, -1, query->east + CUT_MARGIN, &polygon);
    clip(&polygon, Z, 1, query->north - CUT_MARGIN, &spare);
    clip(&spare, Z, -1, query->south + CUT_MARGIN, &polygon);

    int32_t is_whole = 1;
    struct triangle piece;
    for (int32_t i = 0; i < polygon.count; i++) {
        const int64_t *corner = polygon.corners[i];
        if ((corner[Y] < 0 ? -corner[Y] : corner[Y]) >= PATCH_RELIEF * UNITS_IN_LSB) {
            patch->lack = TRUNDLE_STEEP;
            return 0;
        }
        /* The fan's last edge becomes its next piece's first. */
        set_xyz(&piece.corners[least(i, 2)], (int32_t)corner[X], (int32_t)corner[Y],
                (int32_t)corner[Z]);
        if (i >= 2) {
            piece.open_edges = (i == 2 ? polygon.open_edges & 1 : 0) |
                               (polygon.open_edges >> (i - 1) & 1) << 1 |
                               (i + 1 == polygon.count ? (polygon.open_edges >> i) << 2 : 0);
            is_whole &= offer(query, &piece);
            set_xyz(&piece.corners[1], piece.corners[2].x, piece.corners[2].y, piece.corners[2].z);
        }
    }
    return is_whole;
}

/* ---- Queries ---- */

/* Whether the whole triangle is near enough to be visited as it is. */
static int32_t is_in_reach(const struct patch *patch, const struct mesh_walk *walk) {
    const q16 reach = TRIANGLE_REACH / UNITS_IN_LSB;
    for (int32_t i = 0; i < 3; i++) {
        const struct xyz *corner = &walk->triangle.corners[i];
        if (corner->x < walk->box.west - reach || corner->x > walk->box.east + reach ||
            corner->z < walk->box.north - reach || corner->z > walk->box.south + reach ||
            !is_within_relief(wrapping_sub(corner->y, patch->datum))) {
            return 0;
        }
    }
    return 1;
}

int32_t trundle_mesh_triangles(struct patch *patch, struct triangle_query *query) {
    struct mesh_walk walk;
    walk.mesh = patch->mesh;
    walk.next = 0;
    walk.box.west = patch->world_x + rescale(query->west, HEIGHT_Q, 16);
    walk.box.north = patch->world_z + rescale(query->north, HEIGHT_Q, 16);
    walk.box.east = patch->world_x + rescale(query->east, HEIGHT_Q, 16) + 1;
    walk.box.south = patch->world_z + rescale(query->south, HEIGHT_Q, 16) + 1;
    int32_t is_whole = 1;
    while (trundle_mesh_next(&walk)) {
        if (!is_in_reach(patch, &walk)) {
            is_whole &= offer_in_pieces(patch, query, &walk.triangle);
            continue;
        }
        for (int32_t i = 0; i < 3; i++) {
            struct xyz *corner = &walk.triangle.corners[i];
            set_xyz(corner, rescale(corner->x - patch->world_x, 16, HEIGHT_Q),
                    rescale(corner->y - patch->datum, 16, HEIGHT_Q),
                    rescale(corner->z - patch->world_z, 16, HEIGHT_Q));
        }
        is_whole &= offer(query, &walk.triangle);
    }
    return is_whole;
}

struct height_query {
    struct triangle_query query;
    int32_t x, z, slack;
};

/* The floor is the highest so far. */
static void raise_floor(struct triangle_query *query, const struct triangle *triangle) {
    const struct height_query *at = (const struct height_query *)query;
    query->floor = greatest(query->floor, trundle_height_on(triangle, at->x, at->z, at->slack));
}

int32_t trundle_mesh_ground(struct patch *patch, int32_t x, int32_t z) {
    struct height_query at;
    at.query.floor = TRUNDLE_NO_HEIGHT;
    at.query.visit = raise_floor;
    at.x = x;
    at.z = z;
    for (at.slack = 0; at.slack <= MESH_SLACK && at.query.floor == TRUNDLE_NO_HEIGHT;
         at.slack += MESH_SLACK) {
        at.query.west = x - at.slack;
        at.query.north = z - at.slack;
        at.query.east = x + at.slack;
        at.query.south = z + at.slack;
        (void)trundle_mesh_triangles(patch, &at.query);
    }
    return at.query.floor;
}
