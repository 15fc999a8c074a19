/* The best touch of a disc, out of all the triangles under it. disc.h has the symbols.
 *
 * The edges of the triangles lie on three families of lines in plan: x, z or x + z is a whole
 * number of cells. The search tries every point where the rim crosses one, and the planes of the
 * triangles on both sides of each. That is every place where the greatest lift can be.
 *
 * Mostly there is no need. Let the touch so far belong to a plane with normal n, and let no slope
 * under the disc differ from that plane's by more than k. The best touch belongs to some such
 * normal, so its spoke is within asin(k / facing) of this one. That leaves a short arc, over fewer
 * cells with a smaller k, and so on. The arc often ends up inside one triangle. */
#include "disc.h"

#include "../fixed/divide.h"

enum { FAMILY_X, FAMILY_Z, FAMILY_DIAGONAL, FAMILIES };

/* Units: more than the rounding of a point of the rim. */
#define NOISE 8

/* With facing >= 7/8 and k <= 3/8, the chord to the best touch is at most 1.18 k R. */
#define LEAST_FACING (7 * ONE(SLOPE_Q) / 8)
#define MOST_SPREAD (3 * ONE(SLOPE_Q) / 8)
#define CHORD_FOR(spread) ((spread) + (spread) / 5)

/* Below this the disc all but lies on the ground, and a gap in its plane means nothing. */
#define GRAZING (ONE(SLOPE_Q) / 4)

/* The triangles beside a crossing are looked for 2^-this rad along the rim. One that is stepped
 * over is so thin that its own crossings stand for it, to within R 2^-23. */
#define ASIDE_BITS 10

struct search {
    struct disc *disc;
    struct patch *patch;
    /* For each family: */
    int32_t reach[FAMILIES];                 /* the rim is within this of the centre */
    int32_t first[FAMILIES], last[FAMILIES]; /* the best touch is over these cells, or between */
    struct slope first_plane;                /* of the touch that the search began with */
    int32_t is_narrowed;                     /* 1 if those hold only a short arc */
    int32_t is_off;                          /* 1 if some of the rim is over no ground */
};

ALWAYS_INLINE int32_t across(int32_t family, int32_t x, int32_t z) {
    if (family == FAMILY_DIAGONAL) {
        return x + z;
    }
    return family == FAMILY_X ? x : z;
}

/* ---- Narrowing ---- */

static void cover_disc(struct search *search) {
    const struct disc *disc = search->disc;
    const struct axes *axes = disc->axes;
    for (int32_t family = 0; family < FAMILIES; family++) {
        /* hypot(f, u) <= max + min / 2, in Q29 so that the diagonal's fits. */
        int32_t f = (int32_t)magnitude(across(family, axes->forward.x >> 1, axes->forward.z >> 1));
        int32_t u = (int32_t)magnitude(across(family, axes->up.x >> 1, axes->up.z >> 1));
        int32_t reach = mul_high(disc->radius * 8, greatest(f, u) + least(f, u) / 2) + NOISE;
        int32_t centre = across(family, disc->centre.x, disc->centre.z);
        search->reach[family] = reach;
        search->first[family] = (centre - reach) >> search->patch->cell_bits;
        search->last[family] = (centre + reach) >> search->patch->cell_bits;
    }
}

ALWAYS_INLINE void include(int32_t value, int32_t *low, int32_t *high) {
    *low = least(*low, value);
    *high = greatest(*high, value);
}

/* The most that a slope differs from `slope`, if its rise over a cell is within [low, high]. */
static int32_t furthest_slope(const struct patch *patch, int32_t slope, int32_t low, int32_t high) {
    int32_t lowest = units_of_height(patch, low);
    int32_t highest = units_of_height(patch, high);
    if ((magnitude(lowest) | magnitude(highest)) >> patch->cell_bits >= ONE(8)) {
        return MOST_SPREAD + 1;
    }
    return greatest(rescale(highest + NOISE, patch->cell_bits, SLOPE_Q) - slope,
                    slope - rescale(lowest - NOISE, patch->cell_bits, SLOPE_Q));
}

/* k, over the cells that are left. More than MOST_SPREAD if a height is missing. */
static int32_t spread_of_slopes(const struct search *search) {
    struct patch *patch = search->patch;
    int32_t low_x = INT32_MAX;
    int32_t high_x = INT32_MIN;
    int32_t low_z = INT32_MAX;
    int32_t high_z = INT32_MIN;
    for (int32_t row = search->first[FAMILY_Z]; row <= search->last[FAMILY_Z]; row++) {
        int32_t north_west = 0;
        int32_t south_west = 0;
        for (int32_t column = search->first[FAMILY_X]; column <= search->last[FAMILY_X] + 1;
             column++) {
            int32_t north = trundle_patch_node(patch, column, row);
            int32_t south = trundle_patch_node(patch, column, row + 1);
            if (north == TRUNDLE_NO_HEIGHT || south == TRUNDLE_NO_HEIGHT) {
                return MOST_SPREAD + 1;
            }
            include(south - north, &low_z, &high_z);
            if (column > search->first[FAMILY_X]) {
                include(north - north_west, &low_x, &high_x);
                include(south - south_west, &low_x, &high_x);
            }
            north_west = north;
            south_west = south;
        }
    }
    const struct slope *slope = &search->disc->touch.slope;
    int32_t in_x = furthest_slope(patch, slope->x, low_x, high_x);
    int32_t in_z = furthest_slope(patch, slope->z, low_z, high_z);
    return greatest(in_x, in_z) + least(in_x, in_z) / 2;
}

static int32_t cells_left(const struct search *search) {
    return (search->last[FAMILY_X] - search->first[FAMILY_X] + 1) *
           (search->last[FAMILY_Z] - search->first[FAMILY_Z] + 1);
}

/* Each pass but the last at least halves the cells, so all together read under twice the first. */
static void narrow(struct search *search) {
    const struct touch *touch = &search->disc->touch;
    if (touch->facing < LEAST_FACING) {
        return;
    }
    for (;;) {
        int32_t cells = cells_left(search);
        int32_t spread = spread_of_slopes(search);
        if (spread > MOST_SPREAD) {
            return;
        }
        search->is_narrowed = 1;
        int32_t chord_q16 = rescale(CHORD_FOR(spread), SLOPE_Q, 16) + 2;
        int32_t lines = 0;
        for (int32_t family = 0; family < FAMILIES; family++) {
            int32_t middle = across(family, touch->point.x, touch->point.z);
            int32_t reach = mul_short(search->reach[family], chord_q16) + NOISE;
            search->first[family] =
                greatest(search->first[family], (middle - reach) >> search->patch->cell_bits);
            search->last[family] =
                least(search->last[family], (middle + reach) >> search->patch->cell_bits);
            lines += search->last[family] - search->first[family];
        }
        if (lines == 0 || cells_left(search) > cells / 2) {
            return;
        }
    }
}

/* ---- Trying points of the rim ---- */

/* Keeps a trial with a spoke if it is the best so far, and then returns 1. */
static int32_t try_spoke(struct search *search, struct touch *trial) {
    struct disc *disc = search->disc;
    if (!trundle_disc_sample(disc, search->patch, trial)) {
        search->is_off = 1;
        return 0;
    }
    if (lift_of(trial) <= lift_of(&disc->touch)) {
        return 0;
    }
    trundle_copy(&disc->touch, trial, sizeof *trial);
    return 1;
}

static void try_plane(struct search *search, const struct slope *slope) {
    struct touch trial;
    if (!is_same_slope(slope, &search->first_plane)) {
        copy_slope(&trial.slope, slope);
        trundle_disc_aim(search->disc, &trial);
        try_spoke(search, &trial);
    }
}

/* The triangle on one side of a crossing: its slope, and how fast the lift grows on the way into
 * it, in Q20. `tangent` leads that way. */
static int32_t rate_beside(struct search *search, int32_t family, const struct vector *point,
                           const trundle_direction *tangent, struct slope *slope) {
    struct disc *disc = search->disc;
    int32_t clear_of_line = across(family, tangent->x >> 1, tangent->z >> 1) < 0 ? -NOISE : NOISE;
    int32_t x = point->x + mul_high(disc->radius >> (ASIDE_BITS - 2), tangent->x);
    int32_t z = point->z + mul_high(disc->radius >> (ASIDE_BITS - 2), tangent->z);
    x += family == FAMILY_Z ? 0 : clear_of_line;
    z += family == FAMILY_X ? 0 : clear_of_line;
    if (!trundle_disc_find_facet(disc, search->patch, x, z)) {
        search->is_off = 1;
        copy_slope(slope, &disc->touch.slope);
        return 0;
    }
    copy_slope(slope, &disc->facet_slope);
    return -trundle_along_normal(slope, tangent);
}

static void try_crossing(struct search *search, int32_t family, struct touch *trial) {
    struct disc *disc = search->disc;
    const struct axes *axes = disc->axes;
    int32_t is_best = try_spoke(search, trial);

    trundle_direction tangent;
    const int32_t a = trial->spoke.cosine;
    const int32_t b = trial->spoke.sine;
    tangent.x = trundle_dot_q30(axes->up.x, a, axes->forward.x, -b);
    tangent.y = trundle_dot_q30(axes->up.y, a, axes->forward.y, -b);
    tangent.z = trundle_dot_q30(axes->up.z, a, axes->forward.z, -b);
    struct slope sides[2];
    int32_t rates[2];
    for (int32_t side = 0; side < 2; side++) {
        rates[side] = rate_beside(search, family, &trial->point, &tangent, &sides[side]);
        tangent.x = -tangent.x;
        tangent.y = -tangent.y;
        tangent.z = -tangent.z;
    }

    if (is_best) {
        /* The plane that touches here is the blend of the two along which the lift is level. */
        int32_t fall = -least(rates[0], 0);
        int32_t both = fall - least(rates[1], 0);
        int32_t share =
            both == 0 ? 0 : (int32_t)trundle_scaled_quotient((uint32_t)fall, (uint32_t)both, 30);
        struct slope *slope = &disc->touch.slope;
        slope->x = sides[0].x + trundle_mul_q30(sides[1].x - sides[0].x, share);
        slope->z = sides[0].z + trundle_mul_q30(sides[1].z - sides[0].z, share);
        disc->touch.facing = -trundle_dot_q30(trundle_along_normal(slope, &axes->forward), a,
                                              trundle_along_normal(slope, &axes->up), b);
    }
    for (int32_t side = 0; side < 2; side++) {
        if (rates[side] > 0) {
            try_plane(search, &sides[side]);
        }
    }
}

/* Across a family, the rim is at w cos(t - t0) from the centre, where t is the spoke's angle. So it
 * crosses a line at distance d where t = t0 +- acos(d / w). */
static void cross_family(struct search *search, int32_t family, const struct direction *near) {
    const struct disc *disc = search->disc;
    const struct axes *axes = disc->axes;
    int32_t f_q29 = across(family, axes->forward.x >> 1, axes->forward.z >> 1);
    int32_t u_q29 = across(family, axes->up.x >> 1, axes->up.z >> 1);
    struct direction t0;
    trundle_normalise(f_q29, u_q29, &t0);
    int32_t w = mul_high(disc->radius * 8, trundle_dot_q30(f_q29, t0.cosine, u_q29, t0.sine));
    int32_t centre = across(family, disc->centre.x, disc->centre.z);

    for (int32_t line = search->first[family] + 1; line <= search->last[family]; line++) {
        int32_t d = line * cell_size(search->patch) - centre;
        if (magnitude(d) >= (uint32_t)w) {
            continue;
        }
        int32_t cosine = with_sign(trundle_scaled_quotient(magnitude(d), (uint32_t)w, 30), d);
        int32_t sine = trundle_other_leg(ONE(30), cosine);
        for (int32_t way = 0; way < 2; way++, sine = -sine) {
            struct touch trial;
            trial.spoke.cosine = trundle_dot_q30(t0.cosine, cosine, t0.sine, -sine);
            trial.spoke.sine = trundle_dot_q30(t0.sine, cosine, t0.cosine, sine);
            if (!search->is_narrowed || (trial.spoke.cosine >> 16) * (near->cosine >> 16) +
                                                (trial.spoke.sine >> 16) * (near->sine >> 16) >
                                            0) {
                try_crossing(search, family, &trial);
            }
        }
    }
}

/* ---- The side of the disc ----
 *
 * A leaning disc has an ellipse for a shadow, and a node inside that can strike its side while the
 * rim is clear. In plan, a node at v from the centre is under the point a f + b u of the disc with
 * a D = v x u, b D = f x v and D = f x u. */
static trundle_status check_side(const struct search *search) {
    const struct disc *disc = search->disc;
    struct patch *patch = search->patch;
    const trundle_direction *f = &disc->axes->forward;
    const trundle_direction *u = &disc->axes->up;
    int32_t lean = trundle_dot_q30(f->x, u->z, f->z, -u->x); /* D */
    int32_t limit = (int32_t)magnitude(trundle_mul_q30(disc->radius, lean)) - PATCH_SLACK;
    int32_t centre_y = disc->centre.y + lift_of(&disc->touch);

    for (int32_t row = search->first[FAMILY_Z] + 1; row <= search->last[FAMILY_Z]; row++) {
        for (int32_t column = search->first[FAMILY_X] + 1; column <= search->last[FAMILY_X];
             column++) {
            int32_t x = column * cell_size(patch) - disc->centre.x;
            int32_t z = row * cell_size(patch) - disc->centre.z;
            int32_t b = trundle_dot_q30(f->x, z, f->z, -x);
            if ((int32_t)magnitude(b) >= limit) {
                continue;
            }
            int32_t a = trundle_dot_q30(x, u->z, z, -u->x);
            if (trundle_product(a, a) + trundle_product(b, b) >= trundle_product(limit, limit)) {
                continue;
            }
            int32_t height = trundle_patch_node(patch, column, row);
            if (height == TRUNDLE_NO_HEIGHT) {
                return patch->lack;
            }
            int32_t y = wrapping_sub(units_of_height(patch, height), centre_y);
            int32_t above = trundle_mul_q30(y, lean) - trundle_dot_q30(a, f->y, b, u->y);
            if ((lean < 0 ? -above : above) > 2 * NOISE) {
                return TRUNDLE_STEEP;
            }
        }
    }
    return TRUNDLE_OK;
}

void trundle_disc_search(struct disc *disc, struct patch *patch) {
    if (disc->is_searched) {
        return;
    }
    struct search search;
    search.disc = disc;
    search.patch = patch;
    search.is_narrowed = 0;
    search.is_off = !has_facet(&disc->facet);
    copy_slope(&search.first_plane, &disc->touch.slope);
    cover_disc(&search);
    narrow(&search);

    struct direction near;
    near.cosine = disc->touch.spoke.cosine;
    near.sine = disc->touch.spoke.sine;
    try_plane(&search, &disc->facet_slope);
    for (int32_t family = 0; family < FAMILIES; family++) {
        if (search.first[family] < search.last[family]) {
            cross_family(&search, family, &near);
        }
    }

    disc->is_searched = 1;
    if (search.is_off) {
        disc->status = patch->lack;
    } else if (disc->touch.facing < GRAZING) {
        disc->status = TRUNDLE_STEEP;
    } else {
        disc->status = search.is_narrowed ? TRUNDLE_OK : check_side(&search);
    }
}
