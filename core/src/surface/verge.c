/* Whether a tyre reaches over a place where there is no ground.
 *
 * If it does, and its centre is over ground, it crosses an edge where the ground ends. So a wall is
 * stood just outside each edge that might be one, and where the tyre cuts that wall the ground is
 * looked for. */
#include "section.h"

/* Units: further from an edge than what counts as on it. */
#define OUTSIDE (3 * PATCH_SLACK)

/* Units along an edge: past the tip of the sharpest corner that a height map has. */
#define INSET (4 * OUTSIDE)

/* Units: a little less than any search of the tyre could reach, though it slid aside. */
#define SURE_REACH (SECTION_REACH - SECTION_REACH / 256)

struct verge_search {
    struct section section; /* first, so that a pointer to it points to the whole */
    struct patch *patch;
    int32_t half_band; /* the tyre's shadow is within this of its middle, along the axle */
    int32_t is_off;
};

COMPACT static void try_edge(struct verge_search *search, const struct xyz *a, const struct xyz *b,
                             const struct xyz *opposite) {
    struct section *section = &search->section;
    const struct tyre *tyre = section->tyre;
    struct direction along;
    trundle_normalise(b->x - a->x, b->z - a->z, &along);
    const int32_t out = trundle_side_of(a, b, opposite->x, opposite->z) > 0 ? OUTSIDE : -OUTSIDE;
    const int32_t out_x = trundle_mul_q30(out, along.sine);
    const int32_t out_z = trundle_mul_q30(out, -along.cosine);
    const int32_t top = section->tyre->centre.y + 2 * (tyre->radius + tyre->half_width) + OUTSIDE;
    /* At the corner of a hole, the wall's very end is not over it. So a shorter one is tried too.
     */
    for (int32_t inset = 0; inset <= INSET; inset += INSET) {
        const int32_t in_x = trundle_mul_q30(inset, along.cosine);
        const int32_t in_z = trundle_mul_q30(inset, along.sine);
        struct xyz ends[2];
        set_xyz(&ends[0], a->x + out_x + in_x, top, a->z + out_z + in_z);
        set_xyz(&ends[1], b->x + out_x - in_x, top, b->z + out_z - in_z);
        section->found = FOUND_NOTHING;
        trundle_section_limit(section, tyre->radius);
        trundle_section_add_wall(section, &ends[0], &ends[1]);
        if (section->found == FOUND_NOTHING) {
            return;
        }
        struct xyz point;
        trundle_section_unview(section, &section->tyre->centre, &section->nearest, &point);
        search->is_off |=
            trundle_patch_ground(search->patch, point.x, point.z) == TRUNDLE_NO_HEIGHT;
    }
}

/* A height map does not say which of its edges are open, so all that are under the tyre count. */
COMPACT static void try_triangle(struct triangle_query *query, const struct triangle *triangle) {
    struct verge_search *search = (struct verge_search *)query;
    const struct section *section = &search->section;
    const struct xyz *corners = triangle->corners;
    const uint32_t open_edges = search->patch->mesh != NULL ? triangle->open_edges : 7;
    int32_t aside[3];
    for (int32_t i = 0; i < 3 && open_edges != 0; i++) {
        aside[i] = trundle_mix_q30(corners[i].x - section->tyre->centre.x, section->axes.right.x,
                                   corners[i].z - section->tyre->centre.z, section->axes.right.z);
    }
    for (int32_t i = 0; i < 3; i++) {
        const int32_t next = next_corner(i);
        search->section.is_too_steep |=
            magnitude(wrapping_sub(corners[i].y, section->tyre->centre.y)) >= SURE_REACH;
        if (!search->is_off && (open_edges >> i & 1) &&
            least(aside[i], aside[next]) <= search->half_band &&
            greatest(aside[i], aside[next]) >= -search->half_band) {
            try_edge(search, &corners[i], &corners[next], &corners[next_corner(next)]);
        }
    }
}

COMPACT trundle_status trundle_tyre_status(const struct tyre *tyre, struct patch *patch) {
    if (trundle_patch_ground(patch, tyre->centre.x, tyre->centre.z) == TRUNDLE_NO_HEIGHT) {
        return patch->lack;
    }
    struct verge_search search;
    search.patch = patch;
    search.half_band = trundle_scale_q30(tyre->radius, (int32_t)magnitude(tyre->axis.y)) +
                       tyre->half_width + 2 * OUTSIDE;
    search.is_off = 0;
    trundle_section_open(&search.section, tyre);
    /* A large triangle of a mesh is cut down to the box, which decides whether it is too tall. So
     * this box holds any that a search had. */
    trundle_section_box(&search.section, patch->mesh != NULL ? 2 * mesh_margin(tyre) : OUTSIDE);
    search.section.query.floor = INT32_MIN;
    search.section.query.visit = try_triangle;
    patch->lack = TRUNDLE_OFF_SURFACE;
    (void)trundle_patch_triangles(patch, &search.section.query);
    if (search.is_off) {
        return patch->lack;
    }
    /* A mesh marks no edge round a triangle that it leaves out as too tall, so none was tried. */
    const int32_t is_left_out = patch->mesh != NULL && patch->lack == TRUNDLE_STEEP;
    return search.section.is_too_steep || is_left_out ? TRUNDLE_STEEP : TRUNDLE_OK;
}
