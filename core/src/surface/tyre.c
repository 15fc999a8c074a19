/* A tyre's gap from its plane, and from the ground. tyre.h has the symbols. */
#include "tyre.h"

#include "../fixed/divide.h"
#include "shadow.h"

/* Below these facings, the gap in a tyre's own plane swings by 2 and by 4 units for each that the
 * tyre moves sideways. */
#define SIDELONG (ONE(30) / 2)
#define GRAZING (ONE(30) / 4)

/* Units. A tyre leans on a face if it is no further in than the first, nor out than the second.
 * Several wheels in line along one wall need that room, since the wall leaves them little choice.
 */
#define ASIDE 32
#define MOST_ASIDE 96

/* Units of a mesh, 2 LSB: what rounding the sizes and the place can do to a tyre that is flush. */
#define FLUSH 128

/* The normal's y where the slope is 1, rounded up. */
#define FACE_Q30 (46341 * ONE(30 - 16))

/* ---- On a plane ---- */

/* Sets the facing, to 2^-24, and returns R / facing. That is held to 8 R, which leaves the contact
 * of a tyre that all but lies on its side short of its rim. */
static int32_t find_facing(struct tyre *tyre, int32_t c_q30) {
    const int32_t squared_q30 = least(ONE(30) - square_q30(c_q30), ONE(30) - 1);
    if (squared_q30 < ONE(28)) {
        tyre->facing = trundle_root(trundle_product(squared_q30, ONE(30)));
        return (int32_t)trundle_scaled_quotient((uint32_t)tyre->radius,
                                                (uint32_t)greatest(tyre->facing, ONE(27)), 30);
    }
    /* Four times the square is in [1, 4), and its root in Q29 is the facing in Q30. */
    const uint32_t fourfold_q30 = (uint32_t)squared_q30 << 2;
    const int32_t inverse_q14 = rough_inverse_root(fourfold_q30) / 2;
    tyre->facing = near_root_q29(fourfold_q30, inverse_q14);
    /* One step of Newton's method mends the rough inverse. */
    const int32_t miss_q28 = ONE(28) - mul_short(tyre->facing, inverse_q14);
    const int32_t rough = rescale(mul_short(tyre->radius, inverse_q14), 14 - 16, 0);
    return rough + mul_high_rough(rough, rescale(miss_q28, 28, 32));
}

/* The contact is C - R (n - c a) / facing, on the side of the tyre that is nearer the plane. */
HOT static void touch_plane(struct tyre *tyre) {
    const trundle_direction *n = &tyre->normal;
    const int32_t c_q30 = trundle_dot(n->x, n->y, n->z, &tyre->axis);
    const int32_t reach = find_facing(tyre, c_q30);
    int32_t aside = trundle_scale_q30(reach, c_q30);
    struct xyz above;
    subtract(&above, &tyre->centre, &tyre->anchor);
    tyre->gap =
        trundle_dot(above.x, above.y, above.z, n) - trundle_scale_q30(tyre->radius, tyre->facing);
    if (tyre->half_width != 0) {
        const int32_t dip = trundle_scale_q30(tyre->half_width, (int32_t)magnitude(c_q30));
        tyre->gap -= dip;
        if (dip > NOISE / 2) { /* or else the tread lies flat, and its middle is the contact */
            aside += c_q30 < 0 ? tyre->half_width : -tyre->half_width;
        }
    }
    trundle_advance(&tyre->contact, &tyre->centre, -reach, n);
    trundle_advance(&tyre->contact, &tyre->contact, aside, &tyre->axis);
    const int32_t tolerance = (greatest(tyre->facing, SIDELONG) >> 10) * TOLERANCE >> 20;
    tyre->does_rest = magnitude(tyre->gap) <= (uint32_t)tolerance + 1;
}

/* Takes the plane of the facet under a point. Returns 0 if there is none. */
static int32_t take_facet(struct tyre *tyre, struct patch *patch, int32_t x, int32_t z) {
    struct facet *facet = &tyre->facet;
    if (!trundle_patch_facet(patch, x, z, facet)) {
        return 0;
    }
    const int32_t spacing_q22 = rescale(patch->to_metres, 29, patch->cell_bits);
    trundle_direction_along(-facet->rise_x, spacing_q22, -facet->rise_z, &tyre->normal);
    set_xyz(&tyre->anchor, facet->x, units_of_height(patch, facet->height), facet->z);
    tyre->is_pinned = 0;
    return 1;
}

static void take_level(struct tyre *tyre, int32_t x, int32_t y, int32_t z) {
    set_direction(&tyre->normal, 0, ONE(30), 0);
    set_xyz(&tyre->anchor, x, y, z);
    tyre->is_pinned = 1;
}

HOT int32_t trundle_tyre_start(struct tyre *tyre, struct patch *patch, int32_t x, int32_t z) {
    int32_t ground;
    tyre->is_rough = 0;
    if (patch->mesh != NULL) {
        ground = patch->mesh_calls->plane(patch, x, z, &tyre->normal);
        set_xyz(&tyre->anchor, x, ground, z);
        tyre->is_pinned = 1;
    } else {
        ground = take_facet(tyre, patch, x, z)
                     ? units_of_height(patch, facet_height(patch, &tyre->facet, x, z))
                     : TRUNDLE_NO_HEIGHT;
    }
    if (ground == TRUNDLE_NO_HEIGHT) {
        return ground;
    }
    /* A centre is R / n.y above a plane, and that is about R (2 - n.y) unless it is a face. */
    const int32_t excess = scale_q14(tyre->radius, ONE(30) - greatest(tyre->normal.y, FACE_Q30));
    return ground + tyre->radius + excess;
}

ALWAYS_INLINE int32_t is_over_facet(const struct tyre *tyre, const struct patch *patch) {
    return facet_holds(patch, &tyre->facet, tyre->contact.x, tyre->contact.z);
}

/* Moves to the facet under the contact. Returns 0 if there is none. */
static int32_t change_facet(struct tyre *tyre, struct patch *patch) {
    if (!take_facet(tyre, patch, tyre->contact.x, tyre->contact.z)) {
        return 0;
    }
    touch_plane(tyre);
    return 1;
}

HOT void trundle_tyre_follow(struct tyre *tyre, struct patch *patch) {
    tyre->is_searched = 0;
    touch_plane(tyre);
    if (tyre->is_pinned || is_over_facet(tyre, patch)) {
        return;
    }
    /* If the next facet's contact is not on it either, the tyre is on an edge, or worse. */
    if (!change_facet(tyre, patch) || !is_over_facet(tyre, patch)) {
        trundle_tyre_search(tyre, patch);
    }
}

/* ---- On the ground ---- */

/* Sets the normal from a vector in the view, in Q29, so that it points up unless it is level. */
static void take_normal(struct tyre *tyre, const struct section *section,
                        const struct xyz *in_view) {
    struct xyz normal;
    set_xyz(&normal, 0, 0, 0);
    trundle_section_unview(section, &normal, in_view, &normal);
    set_direction(&tyre->normal, rescale(normal.x, 29, 30), rescale(normal.y, 29, 30),
                  rescale(normal.z, 29, 30));
}

/* The normal at the nearest point, on the centre's side. In the view it points along the spoke, and
 * it leans along the axle until it is square to the slant. */
static void find_normal(struct tyre *tyre, const struct section *section) {
    const struct xyz *nearest = &section->nearest;
    const struct xyz *slant = &section->slant;
    struct xyz in_view;
    if (section->found == FOUND_AXLE) {
        trundle_direction normal;
        const int32_t way = (slant->z < 0) == (nearest->z < 0) ? -1 : 1;
        trundle_direction_along(way * slant->x, way * slant->y, way * slant->z, &normal);
        set_xyz(&in_view, normal.x / 2, normal.y / 2, normal.z / 2);
        take_normal(tyre, section, &in_view);
        return;
    }
    struct direction spoke;
    if (section->found == FOUND_LINE && section->distance < ONE(12)) { /* too short to aim by */
        const struct direction *along = &section->along;
        const int32_t is_left =
            trundle_product(nearest->x, along->sine) > trundle_product(nearest->y, along->cosine);
        spoke.cosine = is_left ? -along->sine : along->sine;
        spoke.sine = is_left ? along->cosine : -along->cosine;
    } else {
        trundle_normalise(-nearest->x, -nearest->y, &spoke);
    }
    int32_t rise = trundle_mix_q30(slant->x, spoke.cosine, slant->y, spoke.sine);
    /* On an edge that runs along the tyre, rounding alone can make an end of a line the nearest
     * point. The little rise that follows is no reason to lean. */
    if (section->found == FOUND_POINT && magnitude(rise) > magnitude(slant->z) &&
        magnitude(rise) < (magnitude(slant->x) | magnitude(slant->y)) / 64) {
        rise = 0;
    }
    struct direction lean;
    trundle_normalise((int32_t)magnitude(slant->z), slant->z < 0 ? rise : -rise, &lean);
    tyre->facing = lean.cosine;
    set_xyz(&in_view, trundle_scale_q30(lean.cosine / 2, spoke.cosine),
            trundle_scale_q30(lean.cosine / 2, spoke.sine), lean.sine / 2);
    take_normal(tyre, section, &in_view);
}

/* Makes the tangent at the section's nearest point the tyre's plane. `depth` is how far the centre
 * is under the ground. Returns the gap in the tyre's own plane. */
static int32_t take_nearest(struct tyre *tyre, const struct section *section, int32_t depth) {
    find_normal(tyre, section);
    trundle_section_unview(section, &section->tyre->centre, &section->nearest, &tyre->anchor);
    tyre->is_pinned = 1;

    /* Ground never overhangs, so a centre that sees it from below is in it. That settles a centre
     * which is within rounding of a wall, as the depth cannot. */
    trundle_direction *n = &tyre->normal;
    const int32_t upright_q30 = ONE(30) / 64;
    const int32_t is_below = n->y < -upright_q30;
    const int32_t is_buried = is_below || depth > 4 * TOLERANCE;
    if (is_below || (is_buried && n->y < upright_q30)) {
        set_direction(n, -n->x, -n->y, -n->z);
    }
    const int32_t radial = (is_buried ? -section->distance : section->distance) - tyre->radius;
    if (section->found == FOUND_AXLE) {
        touch_plane(tyre);
        return radial - 4 * TOLERANCE;
    }
    copy_xyz(&tyre->contact, &tyre->anchor);
    tyre->gap = trundle_scale_q30(radial, tyre->facing);
    /* A knife edge may be within its tolerance, and yet under another sheet of a mesh. With width,
     * its axle may run just under the foot of a face. */
    const int32_t is_hidden =
        tyre->half_width != 0 ? is_buried || section->distance < 3 : depth > 4 * TOLERANCE;
    return is_hidden ? radial - 4 * TOLERANCE : radial;
}

/* Where there is no ground, the pose will be refused, so any gentle plane will do. */
static void carry_on(struct tyre *tyre) {
    if (tyre->normal.y < FACE_Q30) {
        take_level(tyre, tyre->centre.x, tyre->anchor.y, tyre->centre.z);
    }
    touch_plane(tyre);
    tyre->is_pinned = 1;
    tyre->is_near_verge = 1;
}

/* Returns 0 if the ground may end under the tyre. */
static int32_t fill_section(struct section *section, struct patch *patch,
                            const struct tyre_shadow *shadow, int32_t bound) {
    trundle_section_limit(section, bound);
    const int32_t is_whole = patch->mesh != NULL ? patch->mesh_calls->fill_section(section, patch)
                                                 : trundle_shadow_scan(shadow, section, patch);
    return is_whole && !section->is_too_steep;
}

/* Searches the section, over the given cells if it is on a height map. Returns the gap in the
 * tyre's own plane. */
static int32_t look(struct tyre *tyre, struct patch *patch, const struct tyre_shadow *shadow) {
    struct section section;
    trundle_section_open(&section, tyre);
    const struct xyz *centre = &tyre->centre;
    const int32_t ground = trundle_patch_ground(patch, centre->x, centre->z);
    if (ground == TRUNDLE_NO_HEIGHT) {
        carry_on(tyre);
        return tyre->gap;
    }
    /* A near bound spares most triangles, and the plane's gap nearly always gives one that holds.
     */
    const int32_t gap = clamp(tyre->gap, 0, SECTION_REACH / 4);
    const int32_t likely = tyre->radius + gap + gap / 4 + 4 * TOLERANCE;
    const int32_t bounds[] = {likely + tyre->radius / 512, likely + tyre->radius / 8,
                              SECTION_REACH};
    for (int32_t i = 0; i < 3 && section.found == FOUND_NOTHING; i++) {
        tyre->is_near_verge = !fill_section(&section, patch, shadow, bounds[i]);
    }
    tyre->may_touch_twice = section.is_tied;
    const int32_t depth = ground / 2 - centre->y / 2;
    if (section.found != FOUND_NOTHING) {
        return take_nearest(tyre, &section, clamp(depth, -ONE(28), ONE(28)) * 2);
    }
    /* It is high in the air or deep in the ground. */
    take_level(tyre, centre->x, ground, centre->z);
    touch_plane(tyre);
    tyre->gap = depth > 0 ? least(tyre->gap, -4 * TOLERANCE) : greatest(tyre->gap, 4 * TOLERANCE);
    return tyre->gap;
}

/* Returns ONE_TRIANGLE only if the tyre's plane is that triangle's. */
static int32_t narrow(struct tyre *tyre, struct patch *patch, struct tyre_shadow *shadow) {
    tyre->is_rough |= patch->mesh != NULL;
    if (tyre->is_rough || (tyre->is_pinned && !change_facet(tyre, patch))) {
        return NOT_NARROWED;
    }
    const int32_t narrowing = trundle_shadow_narrow(shadow, tyre, patch);
    if (narrowing == NOT_NARROWED) {
        tyre->is_rough = 1;
        return narrowing;
    }
    /* A slope g has n.y = 1 / sqrt(1 + g^2). That is over FACE + k / 2 only if g + k < 1. */
    tyre->may_touch_face = tyre->normal.y < FACE_Q30 + rescale(shadow->spread, 20 + 1, 30);
    return narrowing;
}

/* Returns the gap in the tyre's own plane, unless its plane proves to be right. */
HOT static int32_t search_section(struct tyre *tyre, struct patch *patch) {
    tyre->is_searched = 1;
    tyre->is_near_verge = 0;
    tyre->may_touch_face = 1;
    tyre->may_touch_twice = 0;
    tyre->free_side = 0;
    struct tyre_shadow shadow;
    trundle_shadow_cast(&shadow, tyre, patch);
    const int32_t narrowing = narrow(tyre, patch, &shadow);
    if (narrowing == ONE_TRIANGLE) {
        return tyre->gap;
    }
    const int32_t radial = look(tyre, patch, &shadow);
    tyre->does_rest = magnitude(radial) <= TOLERANCE && tyre->facing >= GRAZING;
    return radial;
}

/* A lift opens each gap by n.y times as much, so the steepest contact is left the nearest. */
COMPACT int32_t trundle_tyre_take_steepest(struct tyre *tyre, struct patch *patch) {
    const int32_t lift = tyre->radius / 128 + 4 * TIE;
    tyre->centre.y += lift;
    tyre->gap = lift;
    tyre->is_rough = 1;
    (void)search_section(tyre, patch);
    return tyre->gap - trundle_scale_q30(lift, tyre->normal.y) <= TOLERANCE + TIE;
}

HOT int32_t trundle_tyre_cuts_ground(struct tyre *tyre, struct patch *patch, int32_t otherwise) {
    const int32_t ground = trundle_patch_ground(patch, tyre->centre.x, tyre->centre.z);
    if (ground == TRUNDLE_NO_HEIGHT) {
        return otherwise;
    }
    if (ground > tyre->centre.y) {
        return 1;
    }
    struct tyre_shadow shadow;
    struct section section;
    trundle_shadow_cast(&shadow, tyre, patch);
    trundle_section_open(&section, tyre);
    tyre->is_near_verge |= !fill_section(&section, patch, &shadow, tyre->radius);
    return section.found != FOUND_NOTHING;
}

/* ---- Sideways ----
 *
 * A section cannot see a face that lies beside the tyre, and sees one that it has barely entered as
 * a deep cut. So such faces are felt for, by moving the tyre along its axle. */

static void slide(struct tyre *tyre, const struct xyz *home, int32_t aside) {
    trundle_advance(&tyre->centre, home, aside, &tyre->axis);
}

/* Takes the plane of what the tyre first cuts as it slides, between two places that are close. */
static void lean_on(struct tyre *tyre, struct patch *patch, const struct xyz *home, int32_t free,
                    int32_t cutting) {
    const trundle_direction *a = &tyre->axis;
    trundle_direction *n = &tyre->normal;
    const int32_t way = free > cutting ? 1 : -1;
    /* Ground that comes and goes as it slides may only be going out of reach. */
    const uint8_t was_near_verge = tyre->is_near_verge;
    slide(tyre, home, cutting);
    if (search_section(tyre, patch) < -4 * TOLERANCE) { /* it is flat against the tyre's side */
        set_direction(n, way * a->x, way * a->y, way * a->z);
        tyre->facing = 0;
    }
    tyre->is_near_verge |= was_near_verge;
    const int32_t out = -way * free;
    const int32_t is_grazing = tyre->facing < GRAZING;
    tyre->does_rest = is_grazing ? out >= -ASIDE && out <= MOST_ASIDE : magnitude(out) <= ASIDE / 2;
    tyre->gap = tyre->does_rest ? 0 : trundle_scale_q30(-free, trundle_dot(n->x, n->y, n->z, a));
    tyre->free_side = (int8_t)(is_grazing && out < 2 * ASIDE ? way : 0);
}

/* Closes in on the place where the tyre starts or stops cutting the ground, if that is no further
 * than `unlike`, and leans on it. Returns 0 if there is none. */
static int32_t feel_towards(struct tyre *tyre, struct patch *patch, const struct xyz *home,
                            int32_t does_cut, int32_t unlike) {
    slide(tyre, home, unlike);
    if (trundle_tyre_cuts_ground(tyre, patch, does_cut) == does_cut) {
        return 0;
    }
    int32_t like = 0;
    while (magnitude(unlike - like) > ASIDE / 4) {
        const int32_t middle = (like + unlike) / 2;
        slide(tyre, home, middle);
        *(trundle_tyre_cuts_ground(tyre, patch, does_cut) == does_cut ? &like : &unlike) = middle;
    }
    lean_on(tyre, patch, home, does_cut ? unlike : like, does_cut ? like : unlike);
    return 1;
}

/* It feels near first, since a long slide could pass right through a post. */
COMPACT void trundle_tyre_feel(struct tyre *tyre, struct patch *patch) {
    const int32_t most = least((int32_t)magnitude(tyre->gap) / 2, tyre->radius / 2 + ONE(14));
    const int32_t does_cut = trundle_tyre_cuts_ground(tyre, patch, 0);
    struct xyz home;
    copy_xyz(&home, &tyre->centre);
    int32_t reach = MOST_ASIDE;
    while (!feel_towards(tyre, patch, &home, does_cut, -reach) &&
           !feel_towards(tyre, patch, &home, does_cut, reach) && reach < most) {
        reach = reach < most / 64 ? 64 * reach : most;
    }
    copy_xyz(&tyre->centre, &home);
}

/* A tyre that is flush with an upright face, but for rounding, stands beside it on whatever is
 * there. Returns 0 if it is in the ground on either side. */
COMPACT static int32_t step_aside(struct tyre *tyre, struct patch *patch, int32_t radial) {
    struct xyz home;
    copy_xyz(&home, &tyre->centre);
    int32_t is_out = 0;
    for (int32_t side = -1; side <= 1 && !is_out; side += 2) {
        slide(tyre, &home, side * FLUSH);
        is_out = search_section(tyre, patch) > radial / 8;
        tyre->free_side = (int8_t)(side * is_out);
    }
    copy_xyz(&tyre->centre, &home);
    return is_out;
}

HOT void trundle_tyre_search(struct tyre *tyre, struct patch *patch) {
    const int32_t radial = search_section(tyre, patch);
    const int32_t may_lean = tyre->facing < SIDELONG && magnitude(tyre->gap) <= TOLERANCE;
    const int32_t may_be_flush = patch->mesh != NULL && radial < -4 * FLUSH - tyre->radius / 64;
    if (!tyre->does_rest && !(may_be_flush && step_aside(tyre, patch, radial)) && may_lean) {
        trundle_tyre_feel(tyre, patch);
    }
}
