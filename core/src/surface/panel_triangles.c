/* A panel over a mesh: every triangle in its box that might lessen the gap takes the exact tests.
 *
 * The ground can end only at an open edge. So once the panel's corners are over ground, all of it
 * is if there is ground on both sides of each open edge, wherever that is under the panel. */
#include "panel.h"

#include "../ground/mesh.h"

/* How far to the side of an open edge the ground is sought: past any crack that rounding leaves. */
#define BESIDE (3 * MESH_SLACK)

/* ---- Where the ground ends ---- */

struct cover {
    struct triangle_query query;
    const struct xyz *ends[2]; /* of a line in plan */
    int32_t covered_q30;       /* the share of it, from the first end, that is known to be ground */
    int32_t crack_q30;         /* the share that may be skipped */
};

static void extend_cover(struct triangle_query *query, const struct triangle *triangle) {
    struct cover *cover = (struct cover *)query;
    const struct xyz *corners = triangle->corners;
    const int64_t area = trundle_side_of(&corners[0], &corners[1], corners[2].x, corners[2].z);
    int32_t enters_q30 = 0;
    int32_t leaves_q30 = area == 0 ? 0 : ONE(30);
    for (int32_t i = 0; i < 3 && leaves_q30 > cover->covered_q30; i++) {
        int64_t depths[2]; /* of each end, inside this edge */
        for (int32_t end = 0; end < 2; end++) {
            const int64_t side = trundle_side_of(&corners[i], &corners[next_corner(i)],
                                                 cover->ends[end]->x, cover->ends[end]->z);
            depths[end] = area < 0 ? -side : side;
        }
        if (depths[0] < 0 && depths[1] < 0) {
            return;
        }
        if (depths[0] < 0) {
            enters_q30 = greatest(enters_q30, trundle_share_q30(depths[0], depths[0] - depths[1]));
        } else if (depths[1] < 0) {
            leaves_q30 = least(leaves_q30, trundle_share_q30(depths[0], depths[0] - depths[1]));
        }
    }
    if (enters_q30 <= leaves_q30 && enters_q30 - cover->crack_q30 <= cover->covered_q30) {
        cover->covered_q30 = greatest(cover->covered_q30, leaves_q30);
    }
}

/* Whether there is ground under all of a line. */
NEVER_INLINE static int32_t is_covered(struct patch *patch, const struct xyz *from,
                                       const struct xyz *to) {
    struct cover cover;
    cover.query.west = least(from->x, to->x);
    cover.query.north = least(from->z, to->z);
    cover.query.east = greatest(from->x, to->x);
    cover.query.south = greatest(from->z, to->z);
    cover.query.floor = TRUNDLE_NO_HEIGHT;
    cover.query.visit = extend_cover;
    cover.ends[0] = from;
    cover.ends[1] = to;
    const int32_t length =
        greatest(cover.query.east - cover.query.west, cover.query.south - cover.query.north);
    cover.crack_q30 = trundle_share_q30(2 * BESIDE, length + 1);
    cover.covered_q30 = 0;
    for (int32_t before = -1; cover.covered_q30 < ONE(30) - cover.crack_q30;) {
        if (cover.covered_q30 == before) {
            return 0;
        }
        before = cover.covered_q30;
        (void)trundle_mesh_triangles(patch, &cover.query);
    }
    return 1;
}

/* Whether there is ground under the panel on one side of an edge: `way` is 1 or -1. */
NEVER_INLINE static int32_t is_ground_beside(struct panel_search *search, const struct xyz *from,
                                             const struct xyz *to, int32_t way) {
    const int32_t is_along_x = magnitude(to->x - from->x) > magnitude(to->z - from->z);
    const int32_t x = is_along_x ? 0 : way * BESIDE;
    const int32_t z = is_along_x ? way * BESIDE : 0;
    struct xyz ends[2];
    set_xyz(&ends[0], from->x + x, 0, from->z + z);
    set_xyz(&ends[1], to->x + x, 0, to->z + z);

    /* What is under the panel runs between the outermost of the crossings and the ends. */
    struct crossing crossings[2];
    const int32_t count = trundle_panel_cross(&search->panel, &ends[0], &ends[1], crossings);
    const struct xyz *first = count > 0 ? &crossings[0].on_panel : NULL;
    const struct xyz *last = count > 1 ? &crossings[1].on_panel : NULL;
    for (int32_t i = 0; i < 2 && last == NULL; i++) {
        if (trundle_panel_over(&search->panel, ends[i].x, ends[i].z, &ends[i].y)) {
            if (first != NULL && !is_covered(&search->patch, first, &ends[i])) {
                return 0;
            }
            first = &ends[i];
        }
    }
    return last == NULL || is_covered(&search->patch, first, last);
}

/* ---- The gap ---- */

struct triangle_search {
    struct triangle_query query;
    struct panel_search *search;
};

/* Whether a vertex comes nearer than the least gap to the panel's plane, or if that is steep, to
 * its lowest point. The gap can lessen only along an edge from one that does. */
static int32_t is_high(const struct panel_search *search, const struct xyz *vertex) {
    const struct underside_panel *panel = &search->panel;
    const int64_t above =
        panel->is_gentle ? panel->corner.y + trundle_panel_rise(panel, vertex->x - panel->corner.x,
                                                                vertex->z - panel->corner.z)
                         : panel->low.y;
    return above - vertex->y < search->gap - CLEARLY;
}

static void try_triangle(struct triangle_query *query, const struct triangle *triangle) {
    struct panel_search *search = ((struct triangle_search *)query)->search;
    const struct xyz *corners = triangle->corners;
    int32_t are_high[3];
    for (int32_t i = 0; i < 3; i++) {
        are_high[i] = is_high(search, &corners[i]);
    }
    for (int32_t i = 0; i < 3 && !search->is_off; i++) {
        const struct xyz *from = &corners[i];
        const struct xyz *to = &corners[next_corner(i)];
        if (are_high[i]) {
            trundle_try_vertex(search, from);
        }
        if (are_high[i] || are_high[next_corner(i)]) {
            trundle_try_edge(search, from, to);
        }
        if (triangle->open_edges >> i & 1) {
            search->is_off =
                !is_ground_beside(search, from, to, 1) || !is_ground_beside(search, from, to, -1);
        }
    }
}

void trundle_try_triangles(struct panel_search *search) {
    const struct underside_panel *panel = &search->panel;
    struct triangle_search all;
    all.query.west = panel->low.x;
    all.query.north = panel->low.z;
    all.query.east = panel->high.x;
    all.query.south = panel->high.z;
    all.query.floor = TRUNDLE_NO_HEIGHT;
    all.query.visit = try_triangle;
    all.search = search;
    (void)trundle_mesh_triangles(&search->patch, &all.query);
    search->is_off |= search->patch.lack == TRUNDLE_STEEP; /* a triangle was out of range */
}
