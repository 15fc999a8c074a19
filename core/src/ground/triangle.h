/* The triangles of a patch, whichever kind of ground it is a part of.
 *
 * This is all that the wheel, its step and the clearance need to know of the ground. On a height
 * map they may also read the nodes, which is quicker. All three coordinates count the patch's
 * units. */
#ifndef TRUNDLE_GROUND_TRIANGLE_H
#define TRUNDLE_GROUND_TRIANGLE_H

#include "../../include/trundle/surface.h"
#include "patch.h"

struct xyz {
    int32_t x, y, z;
};

ALWAYS_INLINE void set_xyz(struct xyz *to, int32_t x, int32_t y, int32_t z) {
    to->x = x;
    to->y = y;
    to->z = z;
}

/* Its corners may run either way round, and it may be upright or have no area at all. */
struct triangle {
    struct xyz corners[3];
    /* Bit i is set if the ground may end or jump at the edge from corner i to the next. A height
     * map sets none. */
    uint32_t open_edges;
};

ALWAYS_INLINE int32_t next_corner(int32_t corner) {
    return corner == 2 ? 0 : corner + 1;
}

/* A triangle of a mesh that reaches further than this beyond a query's box is cut down to the box,
 * and visited in pieces whose corners are right to 2 units. */
#define TRIANGLE_REACH (16 * ONE(HEIGHT_Q))

/* Make this the first member of a struct that holds what the visitor needs. */
struct triangle_query {
    int32_t west, north, east, south; /* the least x and z, then the greatest; within 200 m */
    int32_t floor; /* a triangle that is wholly lower is left out; the visitor may raise it */
    void (*visit)(struct triangle_query *query, const struct triangle *triangle);
};

/* Visits every triangle that meets the box in plan, and maybe others near it. Returns 0 if the
 * ground may end within the box. Otherwise it is under all of the box, or under none of it.
 *
 * Ground that is beyond PATCH_RELIEF counts as missing, and makes patch->lack TRUNDLE_STEEP. */
int32_t trundle_patch_triangles(struct patch *patch, struct triangle_query *query);

/* The ground's height at a point, or failing that within 1 LSB of it. TRUNDLE_NO_HEIGHT if
 * there is none. */
int32_t trundle_patch_ground(struct patch *patch, int32_t x, int32_t z);

/* The same in Q22 metres. */
int32_t trundle_patch_height(struct patch *patch, int32_t x, int32_t z);

/* Twice the area of a, b and (x, z) in plan. Its sign tells the point's side of the line. */
int64_t trundle_side_of(const struct xyz *a, const struct xyz *b, int32_t x, int32_t z);

/* part / whole in Q30, held from 0 to 1, and right to 2^-29. The whole is not 0. */
int32_t trundle_share_q30(int64_t part, int64_t whole);

struct panel_search;
struct section;

/* What a mesh does in its own way. A scene points to these, so that only a program that prepares
 * a mesh links them. */
struct trundle_mesh_calls {
    /* As trundle_patch_open, with the origin at the anchor, and units of 2^-22 m. */
    trundle_status (*open)(struct patch *patch, const trundle_surface_scene *scene, q16 x, q16 z);
    int32_t (*triangles)(struct patch *patch, struct triangle_query *query);
    int32_t (*ground)(struct patch *patch, int32_t x, int32_t z);
    /* For a tyre: */
    int32_t (*plane)(struct patch *patch, int32_t x, int32_t z, trundle_direction *normal);
    int32_t (*fill_section)(struct section *section, struct patch *patch);
    void (*try_panel)(struct panel_search *search); /* for the clearance */
    /* The public calls, in the world. */
    trundle_status (*height_at)(const trundle_mesh *mesh, q16 x, q16 z, q16 *height);
    void (*list)(const trundle_mesh *mesh, const trundle_box *box, trundle_triangle_visitor *visit,
                 void *context);
};

/* Anchors a patch at (x, z). TRUNDLE_OFF_SURFACE if there is no ground there. */
ALWAYS_INLINE trundle_status open_patch(struct patch *patch, const trundle_surface_scene *scene,
                                        q16 x, q16 z) {
    return scene->mesh != NULL ? scene->mesh_calls->open(patch, scene, x, z)
                               : trundle_patch_open(patch, &scene->map, &scene->grid, x, z);
}

#endif
