/* A tile of a mesh: its own triangles, cut to the tile's square, each lit by its own slope. */
#include "render/private.h"

#include <string.h>

/* Each side of the square can add one corner to a triangle. */
enum { MOST_CORNERS = 3 + 4 };

/* A face that is steeper than this has no top side, so it is drawn from both. */
#define UPRIGHT 0.01F

/* Metres from the tile's origin, in double precision since a triangle may be kilometres long. */
struct cut_facet {
    double corners[MOST_CORNERS][3];
    uint32_t count;
    vec3s normal; /* from which side the corners run anticlockwise */
};

struct facet_builder {
    struct mesh *shape;
    const struct terrain_plan *plan;
    double origin[3];
    double side;
    bool full;
};

/* What lies where coordinate `axis`, less `at`, has this sign or is 0. */
static struct cut_facet cut(const struct cut_facet *whole, uint32_t axis, double at, double sign) {
    struct cut_facet part = {.normal = whole->normal};
    for (uint32_t i = 0; i < whole->count; i++) {
        const double *from = whole->corners[i];
        const double *to = whole->corners[(i + 1) % whole->count];
        const double before = sign * (from[axis] - at);
        const double after = sign * (to[axis] - at);
        if (before >= 0 && part.count < MOST_CORNERS) {
            memcpy(part.corners[part.count++], from, sizeof part.corners[0]);
        }
        if (before * after < 0 && part.count < MOST_CORNERS) {
            double *crossing = part.corners[part.count++];
            for (uint32_t k = 0; k < 3; k++) {
                crossing[k] = from[k] + (to[k] - from[k]) * before / (before - after);
            }
        }
    }
    return part;
}

/* The side that faces the other way runs through the corners backwards. */
static void add_side(struct facet_builder *tile, const struct cut_facet *face, bool backwards) {
    struct mesh *shape = tile->shape;
    const uint32_t first = shape->vertex_count;
    const vec3s normal = backwards ? glms_vec3_negate(face->normal) : face->normal;
    tile->full |= first + face->count > FACET_VERTICES;
    for (uint32_t i = 0; i < face->count && !tile->full; i++) {
        const double *at = face->corners[backwards ? face->count - 1 - i : i];
        shape->vertices[shape->vertex_count++] = (struct vertex){
            .position = xyz((float)at[0], (float)at[1], (float)at[2]),
            .normal = normal,
            .colour = terrain_colour(tile->plan, tile->origin[0] + at[0], tile->origin[1] + at[1],
                                     tile->origin[2] + at[2], normal.y)};
        if (i >= 2) {
            mesh_triangle(shape, first, first + i - 1, first + i);
        }
    }
}

/* Adds what is within a square. A drape's colours are held by the corners, so under one the
 * square is cut into cells. */
static void add_within(struct facet_builder *tile, struct cut_facet face, double x, double z,
                       double side) {
    face = cut(&face, 0, x, 1);
    face = cut(&face, 0, x + side, -1);
    face = cut(&face, 2, z, 1);
    face = cut(&face, 2, z + side, -1);
    if (face.count < 3) {
        return;
    }
    if (tile->plan->colour != NULL && side > tile->side / (double)TILE_CELLS) {
        for (uint32_t i = 0; i < 4; i++) {
            add_within(tile, face, x + (i % 2 == 0 ? 0 : side / 2), z + (i < 2 ? 0 : side / 2),
                       side / 2);
        }
        return;
    }
    if (face.normal.y > -UPRIGHT) {
        add_side(tile, &face, false);
    }
    if (face.normal.y < UPRIGHT) {
        add_side(tile, &face, true);
    }
}

static vec3s edge(trundle_point3 from, trundle_point3 to) {
    return lens_local(&(struct lens){.anchor = from}, to);
}

static int32_t add_triangle(void *context, const trundle_point3 corners[3]) {
    struct facet_builder *tile = context;
    const vec3s across =
        glms_vec3_cross(edge(corners[0], corners[1]), edge(corners[0], corners[2]));
    const float area = glms_vec3_norm(across);
    if (area > 0) {
        struct cut_facet face = {.count = 3, .normal = glms_vec3_divs(across, area)};
        for (uint32_t i = 0; i < 3; i++) {
            face.corners[i][0] = (double)corners[i].x / Q16_ONE - tile->origin[0];
            face.corners[i][1] = (double)corners[i].y / Q16_ONE - tile->origin[1];
            face.corners[i][2] = (double)corners[i].z / Q16_ONE - tile->origin[2];
        }
        add_within(tile, face, 0, 0, tile->side);
    }
    return !tile->full;
}

bool facets_build(struct mesh *shape, const struct terrain_lattice *lattice, struct tile_key key,
                  q16 base) {
    const double x = lattice->x + key.column * lattice->spacing;
    const double z = lattice->z + key.row * lattice->spacing;
    const double side = ldexp((double)TILE_CELLS * lattice->spacing, (int)key.level);
    struct facet_builder tile = {
        shape, &lattice->plan, {x, (double)base / Q16_ONE, z}, side, false};
    const trundle_box box = {nearest_q16(x), nearest_q16(z), nearest_q16(x + side),
                             nearest_q16(z + side)};
    mesh_clear(shape);
    (void)trundle_surface_triangles(lattice->plan.scene, &box, add_triangle, &tile);
    return !tile.full;
}
