/* A tyre's gap from its plane, and from the ground. tyre.h has the symbols. */
#include "tyre.h"

#include "shadow.h"

/* Below these facings, the gap in a tyre's own plane swings by 2 and by 4 units for each that the
 * tyre moves sideways. */
#define SIDELONG (ONE(30) / 2)
#define GRAZING (ONE(30) / 4)

/* Units: how far a tyre is moved along its axle to see whether it leans on something. */
#define ASIDE 24

/* The normal's y where the slope is 1, rounded up. */
#define FACE_Q30 (46341 * ONE(30 - 16))

/* ---- On a plane ---- */

/* Sets the facing, and returns the rim's way out of the plane, (n - c a) / facing, in Q29. The
 * facing is right to 2^-24. One under 1/256 is taken as that, since only a search can judge it. */
static void find_spoke(struct tyre *tyre, int32_t c_q30, int32_t length, struct xyz *result) {
    uint32_t square = (uint32_t)clamp(ONE(30) - square_q30(c_q30), ONE(30 - 16), ONE(30) - 1);
    int32_t doublings = 0;
    for (; square < ONE(28); square <<= 2) {
        doublings++;
    }
    /* Four times the square is in [1, 4). Its root in Q29 is the facing in Q30. */
    const int32_t inverse_q14 = rough_inverse_root(square << 2) / 2;
    const int32_t facing_q30 = near_root_q29(square << 2, inverse_q14);
    tyre->facing = facing_q30 >> doublings;

    /* length / facing, by one step of Newton's method from the rough inverse. */
    const int32_t miss_q28 = ONE(28) - mul_short(facing_q30, inverse_q14);
    int32_t reach = rescale(mul_short(length, inverse_q14), 14 - 16, 0);
    reach += mul_high_rough(reach, rescale(miss_q28, 28, 32));

    const trundle_direction *n = &tyre->normal;
    struct xyz in_plane; /* n - c a, in Q30 */
    set_xyz(&in_plane, n->x, n->y, n->z);
    trundle_advance(&in_plane, &in_plane, -c_q30, &tyre->axis);
    trundle_direction half;
    const int32_t growth = ONE(doublings);
    set_direction(&half, in_plane.x / 2 * growth, in_plane.y / 2 * growth, in_plane.z / 2 * growth);
    trundle_advance(result, &tyre->centre, 2 * reach, &half);
}

static void touch_plane(struct tyre *tyre) {
    const trundle_direction *n = &tyre->normal;
    const int32_t c_q30 = trundle_dot(n->x, n->y, n->z, &tyre->axis);
    find_spoke(tyre, c_q30, -tyre->radius, &tyre->contact);
    struct xyz above;
    subtract(&above, &tyre->centre, &tyre->anchor);
    tyre->gap =
        trundle_dot(above.x, above.y, above.z, n) - trundle_scale_q30(tyre->radius, tyre->facing);
    if (tyre->half_width != 0) {
        const int32_t dip = trundle_scale_q30(tyre->half_width, (int32_t)magnitude(c_q30));
        tyre->gap -= dip;
        if (dip > NOISE / 2) { /* or else the tread lies flat, and its middle is the contact */
            trundle_advance(&tyre->contact, &tyre->contact,
                            c_q30 < 0 ? tyre->half_width : -tyre->half_width, &tyre->axis);
        }
    }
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

int32_t trundle_tyre_start(struct tyre *tyre, struct patch *patch, int32_t x, int32_t z) {
    tyre->is_rough = patch->mesh != NULL;
    if (tyre->is_rough) {
        const int32_t ground = trundle_patch_ground(patch, x, z);
        take_level(tyre, x, ground, z);
        return ground == TRUNDLE_NO_HEIGHT ? ground : ground + tyre->radius;
    }
    if (!take_facet(tyre, patch, x, z)) {
        return TRUNDLE_NO_HEIGHT;
    }
    /* A centre is R / n.y above a plane, and that is about R (2 - n.y) unless it is a face. */
    const int32_t excess = scale_q14(tyre->radius, ONE(30) - greatest(tyre->normal.y, FACE_Q30));
    return units_of_height(patch, facet_height(patch, &tyre->facet, x, z)) + tyre->radius + excess;
}

static int32_t is_over_facet(const struct tyre *tyre, const struct patch *patch) {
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

void trundle_tyre_follow(struct tyre *tyre, struct patch *patch) {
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
    if (section->found == FOUND_LINE && section->square < ONE(24)) { /* too short to aim by */
        const struct direction *along = &section->along;
        const int32_t is_left =
            trundle_product(nearest->x, along->sine) > trundle_product(nearest->y, along->cosine);
        spoke.cosine = is_left ? -along->sine : along->sine;
        spoke.sine = is_left ? along->cosine : -along->cosine;
    } else {
        trundle_normalise(-nearest->x, -nearest->y, &spoke);
    }
    const int32_t rise = trundle_mix_q30(slant->x, spoke.cosine, slant->y, spoke.sine);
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
    trundle_section_unview(section, &section->centre, &section->nearest, &tyre->anchor);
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
    const int32_t distance = trundle_root(section->square);
    const int32_t radial = (is_buried ? -distance : distance) - tyre->radius;
    if (section->found == FOUND_AXLE) {
        touch_plane(tyre);
        return radial - 4 * TOLERANCE;
    }
    copy_xyz(&tyre->contact, &tyre->anchor);
    tyre->gap = trundle_scale_q30(radial, tyre->facing);
    /* Under another sheet of a mesh, even a knife edge that touches is not resting. */
    return depth > 4 * TOLERANCE ? radial - 4 * TOLERANCE : radial;
}

/* Searches the section of a tyre that is moved `aside`, over the given cells if it is on a height
 * map. Returns the gap in the tyre's own plane. */
static int32_t look(struct tyre *tyre, struct patch *patch, const struct shadow *shadow,
                    int32_t aside) {
    struct section section;
    trundle_section_open(&section, tyre, aside);
    const struct xyz *centre = &section.centre;
    const int32_t ground = trundle_patch_ground(patch, centre->x, centre->z);
    if (ground == TRUNDLE_NO_HEIGHT) { /* The pose will be refused, so any plane will do. */
        if (tyre->normal.y < FACE_Q30) {
            take_level(tyre, centre->x, tyre->anchor.y, centre->z);
        }
        touch_plane(tyre);
        tyre->is_pinned = 1;
        tyre->is_near_verge = 1;
        return tyre->gap;
    }
    /* A near bound spares most triangles, and nearly always holds. */
    const int32_t likely = tyre->radius + tyre->radius / 128 + 4 * TOLERANCE +
                           clamp(tyre->gap + tyre->gap / 4, 0, SECTION_REACH / 2);
    for (int32_t bound = likely;; bound = SECTION_REACH) {
        trundle_section_limit(&section, bound);
        const int32_t is_whole = patch->mesh != NULL ? trundle_section_add_mesh(&section, patch)
                                                     : trundle_shadow_scan(shadow, &section, patch);
        tyre->is_near_verge = !is_whole || section.is_too_steep;
        if (section.found != FOUND_NOTHING || bound == SECTION_REACH) {
            break;
        }
    }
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

/* The tyre leans on something if moving it a little one way frees it, and the other way does not.
 * Its plane is that of the free side, so a tyre that is flush with a wall stays beside it. */
void trundle_tyre_try_sides(struct tyre *tyre, struct patch *patch) {
    struct shadow shadow;
    trundle_shadow_cast(&shadow, tyre, patch);
    int32_t tightest = INT32_MAX;
    int32_t loosest = INT32_MIN;
    int32_t free_side = 0;
    struct xyz touched;
    copy_xyz(&touched, &tyre->contact);
    for (int32_t side = -1; side <= 1; side++) {
        const int32_t radial = look(tyre, patch, &shadow, side * ASIDE);
        if (radial < tightest) {
            tightest = radial;
            copy_xyz(&touched, &tyre->contact);
        }
        if (radial >= loosest) {
            loosest = radial;
            free_side = side;
        }
    }
    if (free_side != 1) {
        (void)look(tyre, patch, &shadow, free_side * ASIDE);
    }
    tyre->does_rest = tightest <= TOLERANCE && loosest >= -TOLERANCE;
    if (tyre->does_rest && loosest > TOLERANCE) {
        copy_xyz(&tyre->contact, &touched);
    }
    tyre->free_side = (int8_t)(loosest / 2 - tightest / 2 > 4 * ASIDE ? free_side : 0);
    tyre->may_touch_face = 1;
}

/* Returns ONE_TRIANGLE only if the tyre's plane is that triangle's. */
static int32_t narrow(struct tyre *tyre, struct patch *patch, struct shadow *shadow) {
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
    return is_over_facet(tyre, patch) ? narrowing : NARROWED;
}

void trundle_tyre_search(struct tyre *tyre, struct patch *patch) {
    tyre->is_searched = 1;
    tyre->is_near_verge = 0;
    tyre->may_touch_face = 1;
    tyre->free_side = 0;
    struct shadow shadow;
    trundle_shadow_cast(&shadow, tyre, patch);
    const int32_t narrowing = narrow(tyre, patch, &shadow);
    if (narrowing == ONE_TRIANGLE) {
        tyre->cuts_ground = tyre->gap < 0;
        return;
    }
    const int32_t radial = look(tyre, patch, &shadow, 0);
    tyre->cuts_ground = radial < 0;
    tyre->does_rest = magnitude(radial) <= TOLERANCE && tyre->facing >= GRAZING;
    const int32_t may_lean = tyre->facing < SIDELONG && magnitude(tyre->gap) <= TOLERANCE;
    const int32_t may_be_flush = patch->mesh != NULL && radial < -4 * TOLERANCE - tyre->radius / 64;
    if (!tyre->does_rest && (may_lean || may_be_flush)) {
        trundle_tyre_try_sides(tyre, patch);
    }
}
