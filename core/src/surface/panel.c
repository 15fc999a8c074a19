/* A panel's plane, and the exact tests of a vertex or an edge against it.
 *
 * With a x b = a.x b.z - a.z b.x, corner C and sides L and A, the point C + u L + v A is over P if
 *
 *     u = (P - C) x A / (L x A)        v = L x (P - C) / (L x A)
 *
 * These products are exact, so a panel may stand on its edge. */
#include "panel.h"

#include "../fixed/divide.h"

#define STEEPEST_BITS 3

NEVER_INLINE static int64_t cross(const struct xyz *a, int32_t b_x, int32_t b_z) {
    return trundle_product(a->x, b_z) - trundle_product(a->z, b_x);
}

/* Widens a range by a side of the panel. */
ALWAYS_INLINE void widen(int32_t *low, int32_t *high, int32_t side) {
    *(side < 0 ? low : high) += side;
}

HOT void trundle_panel_prepare(struct underside_panel *panel) {
    set_xyz(&panel->low, panel->corner.x, panel->corner.y, panel->corner.z);
    set_xyz(&panel->high, panel->corner.x, panel->corner.y, panel->corner.z);
    panel->is_gentle = 1;
    panel->gradient_x = 0;
    panel->gradient_z = 0;
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) {
        const struct xyz *side = &panel->sides[i];
        const struct xyz *other = &panel->sides[!i];
        widen(&panel->low.x, &panel->high.x, side->x);
        widen(&panel->low.y, &panel->high.y, side->y);
        widen(&panel->low.z, &panel->high.z, side->z);

        const uint32_t size = magnitude(other->x) | magnitude(other->z) | 1;
        const int32_t to_q30 = ONE(count_leading_zeros(size) - 2);
        struct panel_strip *strip = &panel->strips[i];
        strip->normal_x = other->z * to_q30;
        strip->normal_z = -other->x * to_q30;
        strip->width = trundle_mix_q30(side->x, strip->normal_x, side->z, strip->normal_z);
        if (strip->width < 0) {
            strip->normal_x = -strip->normal_x;
            strip->normal_z = -strip->normal_z;
            strip->width = -strip->width;
        }
        if ((int32_t)(magnitude(side->y) >> STEEPEST_BITS) + PATCH_SLACK / 2 >= strip->width) {
            panel->is_gentle = 0;
            continue;
        }
        const int32_t slope_q26 = with_sign(
            trundle_scaled_quotient(magnitude(side->y), (uint32_t)strip->width, GRADIENT_Q),
            side->y);
        panel->gradient_x += trundle_scale_q30(slope_q26, strip->normal_x);
        panel->gradient_z += trundle_scale_q30(slope_q26, strip->normal_z);
    }
}

NEVER_INLINE int64_t trundle_panel_rise(const struct underside_panel *panel, int32_t x, int32_t z) {
    return (trundle_product(x, panel->gradient_x) + trundle_product(z, panel->gradient_z)) >>
           GRADIENT_Q;
}

ALWAYS_INLINE int32_t is_between(int64_t part, int64_t whole) {
    return whole > 0 ? part >= 0 && part <= whole : whole < 0 && part <= 0 && part >= whole;
}

COMPACT int32_t trundle_panel_over(const struct underside_panel *panel, int32_t x, int32_t z,
                                   int32_t *y) {
    const struct xyz *length = &panel->sides[LENGTHWISE];
    const struct xyz *across = &panel->sides[CROSSWISE];
    const int64_t whole = cross(length, across->x, across->z);
    const int64_t along = cross(across, panel->corner.x - x, panel->corner.z - z);
    const int64_t aside = cross(length, x - panel->corner.x, z - panel->corner.z);
    if (!is_between(along, whole) || !is_between(aside, whole)) {
        return 0;
    }
    *y = panel->corner.y + trundle_mix_q30(length->y, trundle_share_q30(along, whole), across->y,
                                           trundle_share_q30(aside, whole));
    return 1;
}

static void add_share(struct xyz *point, const struct xyz *side, int32_t share_q30) {
    point->x += trundle_scale_q30(side->x, share_q30);
    point->y += trundle_scale_q30(side->y, share_q30);
    point->z += trundle_scale_q30(side->z, share_q30);
}

/* The edge's line has the panel's corners on either hand. Where the hand changes along a side, that
 * side crosses the line, and the crossing counts if it is between the edge's ends. */
COMPACT int32_t trundle_panel_cross(const struct underside_panel *panel, const struct xyz *from,
                                    const struct xyz *to, struct crossing crossings[2]) {
    struct xyz edge;
    set_xyz(&edge, to->x - from->x, to->y - from->y, to->z - from->z);
    const int32_t is_along_x = magnitude(edge.x) > magnitude(edge.z);
    const int32_t run = is_along_x ? edge.x : edge.z;
    const int64_t at_corner = cross(&edge, panel->corner.x - from->x, panel->corner.z - from->z);
    int64_t changes[2];
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) {
        changes[i] = cross(&edge, panel->sides[i].x, panel->sides[i].z);
    }
    int32_t count = 0;
    for (int32_t i = 0; i < 4 && count < 2; i++) {
        const int32_t side = i & 1;
        const int32_t is_far = i >> 1;
        const int64_t at_start = is_far ? at_corner + changes[!side] : at_corner;
        if ((at_start < 0) == (at_start + changes[side] < 0)) {
            continue;
        }
        struct xyz *point = &crossings[count].on_panel;
        set_xyz(point, panel->corner.x, panel->corner.y, panel->corner.z);
        add_share(point, &panel->sides[!side], is_far * ONE(30));
        add_share(point, &panel->sides[side], trundle_share_q30(-at_start, changes[side]));
        const int32_t part = is_along_x ? point->x - from->x : point->z - from->z;
        /* The slack keeps rounding from losing an end that is right on a side. */
        if (part >= least(run, 0) - PATCH_SLACK / 4 && part <= greatest(run, 0) + PATCH_SLACK / 4) {
            crossings[count++].ground =
                from->y + trundle_scale_q30(edge.y, trundle_share_q30(part, run));
        }
    }
    return count;
}

HOT void trundle_try_point(struct panel_search *search, int32_t x, int32_t y, int32_t z) {
    const int32_t ground = trundle_patch_height(&search->patch, x, z);
    if (ground == TRUNDLE_NO_HEIGHT) {
        search->is_off = 1;
    } else if (y - ground < search->gap - CLEARLY) {
        search->gap = y - ground;
        set_xyz(&search->spot, x, y, z);
    }
}

HOT void trundle_try_share(struct panel_search *search, int32_t along_q30, int32_t across_q30) {
    const struct underside_panel *panel = &search->panel;
    struct xyz point;
    set_xyz(&point, panel->corner.x, panel->corner.y, panel->corner.z);
    add_share(&point, &panel->sides[LENGTHWISE], along_q30);
    add_share(&point, &panel->sides[CROSSWISE], across_q30);
    trundle_try_point(search, point.x, point.y, point.z);
}

static void consider(struct panel_search *search, const struct xyz *on_panel, int32_t ground) {
    if (on_panel->y - ground < search->gap - CLEARLY) {
        search->gap = on_panel->y - ground;
        set_xyz(&search->spot, on_panel->x, on_panel->y, on_panel->z);
    }
}

COMPACT void trundle_try_vertex(struct panel_search *search, const struct xyz *vertex) {
    struct xyz above;
    set_xyz(&above, vertex->x, 0, vertex->z);
    if (trundle_panel_over(&search->panel, vertex->x, vertex->z, &above.y)) {
        consider(search, &above, vertex->y);
    }
}

COMPACT void trundle_try_edge(struct panel_search *search, const struct xyz *from,
                              const struct xyz *to) {
    struct crossing crossings[2];
    for (int32_t i = trundle_panel_cross(&search->panel, from, to, crossings); i-- > 0;) {
        consider(search, &crossings[i].on_panel, crossings[i].ground);
    }
}
