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

/* Units: more than the rounding of a point of the rim. */
#define NOISE 16

/* Within these, the chord to the best touch is at most 1.03 k R / facing, and so at most
 * k R (1.04 + 1.25 (1 - facing)) for a facing up to 1. */
#define LEAST_FACING (7 * ONE(SLOPE_Q) / 8)
#define MOST_SPREAD (3 * ONE(SLOPE_Q) / 8)
#define CHORD_Q8 266
#define CHORD_GROWTH_Q8 320

/* More than the error of a spoke. */
#define AIM_Q16 8

/* Below this the disc all but lies on the ground, and a gap in its plane means nothing. */
#define GRAZING (ONE(SLOPE_Q) / 4)

/* The triangles beside a crossing are looked for 2^-this rad along the rim. One that is stepped
 * over is so thin that its own crossings stand for it, to within R 2^-23. */
#define ASIDE_BITS 10

/* Across one family of lines. */
struct cell_range {
    int32_t reach;       /* the rim is within this of the centre */
    int32_t first, last; /* the best touch is over these cells, or between */
};

struct rim_search {
    struct disc *disc;
    struct patch *patch;
    struct cell_range ranges[FAMILIES];
    struct touch trial;       /* the point of the rim in hand */
    struct slope first_plane; /* of the touch that the search began with */
    int32_t is_narrowed;      /* 1 if the ranges hold only a short arc */
    int32_t is_off;           /* 1 if some of the rim is over no ground */
    int32_t has_improved;
    int32_t grazing_lift; /* at or below which a disc would all but lie along some triangle */
};

/* ---- Narrowing ---- */

ALWAYS_INLINE uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* At least the length of (a, b), and at most 12 % more. */
ALWAYS_INLINE uint32_t length_at_most(uint32_t a, uint32_t b) {
    return a > b ? a + b / 2 : b + a / 2;
}

/* Keeps, of one family's cells, those within a chord of a point. Returns the lines left. */
NEVER_INLINE HOT static int32_t keep_near(struct cell_range *range, int32_t middle,
                                          int32_t chord_q16, int32_t cell_bits) {
    int32_t distance = mul_short(range->reach, chord_q16) + NOISE;
    range->first = greatest(range->first, (middle - distance) >> cell_bits);
    range->last = least(range->last, (middle + distance) >> cell_bits);
    return range->last - range->first;
}

/* f and u are the disc's directions across the family, in Q13. */
ALWAYS_INLINE void cover(struct cell_range *range, int32_t centre, int32_t radius, int32_t f,
                         int32_t u, int32_t cell_bits) {
    const int32_t rounding_q13 = 4;
    int32_t width_q13 = (int32_t)length_at_most(magnitude(f), magnitude(u)) + rounding_q13;
    range->reach = mul_short(radius * ONE(16 - 13), width_q13);
    range->first = (centre - range->reach - NOISE) >> cell_bits;
    range->last = (centre + range->reach + NOISE) >> cell_bits;
}

NEVER_INLINE HOT static void cover_disc(struct rim_search *search) {
    const struct disc *disc = search->disc;
    const struct xyz *centre = &disc->centre;
    const int32_t bits = search->patch->cell_bits;
    const int32_t f_x = rescale(disc->axes->forward.x, 30, 13);
    const int32_t f_z = rescale(disc->axes->forward.z, 30, 13);
    const int32_t u_x = rescale(disc->axes->up.x, 30, 13);
    const int32_t u_z = rescale(disc->axes->up.z, 30, 13);
    cover(&search->ranges[FAMILY_X], centre->x, disc->radius, f_x, u_x, bits);
    cover(&search->ranges[FAMILY_Z], centre->z, disc->radius, f_z, u_z, bits);
    cover(&search->ranges[FAMILY_DIAGONAL], centre->x + centre->z, disc->radius, f_x + f_z,
          u_x + u_z, bits);
}

ALWAYS_INLINE uint32_t miss_of(q16 from, q16 to, q16 rise) {
    return magnitude(wrapping_sub(wrapping_sub(to, from), rise));
}

/* m: the most that the rise over a cell differs from that of disc->facet, over the cells that are
 * left. Beside a missing height, that is thousands of metres. */
NEVER_INLINE HOT static uint32_t spread_of_rises(const struct rim_search *search) {
    const struct cell_range *columns = &search->ranges[FAMILY_X];
    const struct cell_range *rows = &search->ranges[FAMILY_Z];
    const q16 rise_x = rescale(search->disc->facet.rise_x, HEIGHT_Q, 16);
    const q16 rise_z = rescale(search->disc->facet.rise_z, HEIGHT_Q, 16);
    uint32_t in_x = 0;
    uint32_t in_z = 0;
    struct block block;
    for (int32_t north = rows->first; north <= rows->last; north += BLOCK_SIDE - 1) {
        for (int32_t west = columns->first; west <= columns->last; west += BLOCK_SIDE - 1) {
            block.columns = least(columns->last + 2 - west, BLOCK_SIDE);
            block.rows = least(rows->last + 2 - north, BLOCK_SIDE);
            trundle_patch_block(search->patch, west, north, &block);
            for (int32_t row = 0; row < block.rows; row++) {
                const q16 *first = block.nodes + row * block.stride;
                const q16 *last = first + block.columns - 1;
                for (const q16 *node = first;; node++) {
                    if (row > 0) {
                        in_z = larger(in_z, miss_of(node[-block.stride], node[0], rise_z));
                    }
                    if (node == last) {
                        break;
                    }
                    in_x = larger(in_x, miss_of(node[0], node[1], rise_x));
                }
            }
        }
    }
    return length_at_most(in_x, in_z);
}

/* k. More than MOST_SPREAD if it is too great to tell. */
static int32_t spread_of_slopes(const struct rim_search *search) {
    const struct disc *disc = search->disc;
    const struct patch *patch = search->patch;
    uint32_t rises = spread_of_rises(search);
    if (rises >= (uint32_t)rescale(cell_size(patch), HEIGHT_Q, 16)) {
        return MOST_SPREAD + 1;
    }
    int32_t spread = rescale(units_of(patch, (q16)rises) + NOISE, patch->cell_bits, SLOPE_Q);
    if (is_same_slope(&disc->touch.slope, &disc->facet_slope)) {
        return spread;
    }
    uint32_t to_facet = length_at_most(magnitude(disc->touch.slope.x - disc->facet_slope.x),
                                       magnitude(disc->touch.slope.z - disc->facet_slope.z));
    return spread + (int32_t)to_facet;
}

static int32_t cells_left(const struct rim_search *search) {
    return (search->ranges[FAMILY_X].last - search->ranges[FAMILY_X].first + 1) *
           (search->ranges[FAMILY_Z].last - search->ranges[FAMILY_Z].first + 1);
}

/* Each pass but the last at least halves the cells, so all together read under twice the first.
 * Returns 1 if one triangle is left. */
NEVER_INLINE HOT static int32_t narrow(struct rim_search *search) {
    const struct touch *touch = &search->disc->touch;
    if (search->is_off || touch->facing < LEAST_FACING) {
        return 0;
    }
    const int32_t averted_q20 = greatest(ONE(SLOPE_Q) - touch->facing, 0);
    const int32_t chord_q8 = CHORD_Q8 + rescale(averted_q20 * CHORD_GROWTH_Q8, SLOPE_Q + 8, 8);
    for (int32_t cells = cells_left(search);; cells = cells_left(search)) {
        int32_t spread = spread_of_slopes(search);
        if (spread > MOST_SPREAD) {
            return 0;
        }
        search->is_narrowed = 1;
        int32_t chord_q16 = rescale(spread * chord_q8, SLOPE_Q + 8, 16) + AIM_Q16;
        const struct xyz *point = &touch->point;
        const int32_t bits = search->patch->cell_bits;
        int32_t lines = keep_near(&search->ranges[FAMILY_X], point->x, chord_q16, bits);
        lines += keep_near(&search->ranges[FAMILY_Z], point->z, chord_q16, bits);
        lines += keep_near(&search->ranges[FAMILY_DIAGONAL], point->x + point->z, chord_q16, bits);
        if (lines == 0 || cells_left(search) > cells / 2) {
            return lines == 0;
        }
    }
}

/* ---- Trying points of the rim ---- */

/* If the trial's spoke is the best so far, keeps it and returns 1. Its plane is then still to set.
 */
static int32_t try_spoke(struct rim_search *search) {
    struct touch *trial = &search->trial;
    struct disc *disc = search->disc;
    if (!trundle_disc_sample(disc, search->patch, trial)) {
        search->is_off = 1;
        return 0;
    }
    if (lift_of(trial) <= lift_of(&disc->touch)) {
        return 0;
    }
    struct touch *best = &disc->touch;
    best->spoke.cosine = trial->spoke.cosine;
    best->spoke.sine = trial->spoke.sine;
    set_xyz(&best->point, trial->point.x, trial->point.y, trial->point.z);
    best->ground = trial->ground;
    search->has_improved = 1;
    return 1;
}

static void try_plane(struct rim_search *search, const struct slope *slope) {
    if (!is_same_slope(slope, &search->first_plane)) {
        copy_slope(&search->trial.slope, slope);
        trundle_disc_aim(search->disc, &search->trial);
        if (try_spoke(search)) {
            copy_slope(&search->disc->touch.slope, &search->trial.slope);
            search->disc->touch.facing = search->trial.facing;
            search->disc->touch.is_on_edge = 0;
        }
    }
}

/* The triangle on one side of a crossing. */
struct flank {
    struct slope slope;
    int32_t rate; /* Q20: how fast the lift grows on the way into it */
};

/* `tangent` leads from the trial into the flank. */
ALWAYS_INLINE void find_flank(struct rim_search *search, int32_t family,
                              const trundle_direction *tangent, struct flank *flank) {
    struct disc *disc = search->disc;
    const struct xyz *point = &search->trial.point;
    int32_t clear_of_line =
        across_family(family, tangent->x >> 1, tangent->z >> 1) < 0 ? -NOISE : NOISE;
    int32_t x = point->x + trundle_scale_q30(disc->radius >> ASIDE_BITS, tangent->x);
    int32_t z = point->z + trundle_scale_q30(disc->radius >> ASIDE_BITS, tangent->z);
    x += family == FAMILY_Z ? 0 : clear_of_line;
    z += family == FAMILY_X ? 0 : clear_of_line;
    if (trundle_disc_move_facet(disc, search->patch, x, z)) {
        copy_slope(&flank->slope, &disc->facet_slope);
        flank->rate = -trundle_along_normal(&flank->slope, tangent);
    } else {
        search->is_off = 1;
        copy_slope(&flank->slope, &disc->touch.slope);
        flank->rate = 0;
    }
}

NEVER_INLINE HOT static void find_flanks(struct rim_search *search, int32_t family,
                                         struct flank flanks[2]) {
    const struct axes *axes = search->disc->axes;
    const int32_t a = search->trial.spoke.cosine;
    const int32_t b = search->trial.spoke.sine;
    trundle_direction tangent;
    tangent.x = trundle_mix_q30(axes->up.x, a, axes->forward.x, -b);
    tangent.y = trundle_mix_q30(axes->up.y, a, axes->forward.y, -b);
    tangent.z = trundle_mix_q30(axes->up.z, a, axes->forward.z, -b);
    for (int32_t side = 0; side < 2; side++) {
        find_flank(search, family, &tangent, &flanks[side]);
        tangent.x = -tangent.x;
        tangent.y = -tangent.y;
        tangent.z = -tangent.z;
    }
}

/* Units: more than a pose's tolerance and rounding can move a disc towards a plane, straight down.
 */
static int32_t rounding_on(const struct slope *slope) {
    uint32_t steepness_q20 = ONE(SLOPE_Q) + steepness_of(slope);
    return rescale((int32_t)steepness_q20, SLOPE_Q, 6);
}

/* How squarely a plane meets the rim at a spoke. */
HOT static int32_t facing_at(const struct axes *axes, const struct direction *spoke,
                             const struct slope *slope) {
    return -trundle_mix_q30(trundle_along_normal(slope, &axes->forward), spoke->cosine,
                            trundle_along_normal(slope, &axes->up), spoke->sine);
}

/* The plane that touches the rim on an edge is the blend of the flanks' along which the lift is
 * level. */
NEVER_INLINE HOT static void rest_on_edge(struct disc *disc, const struct flank flanks[2]) {
    int32_t fall = -least(flanks[0].rate, 0);
    int32_t both = fall - least(flanks[1].rate, 0);
    int32_t share =
        both == 0 ? 0 : (int32_t)trundle_scaled_quotient((uint32_t)fall, (uint32_t)both, 30);
    struct touch *touch = &disc->touch;
    const struct slope *first = &flanks[0].slope;
    touch->slope.x = first->x + trundle_scale_q30(flanks[1].slope.x - first->x, share);
    touch->slope.z = first->z + trundle_scale_q30(flanks[1].slope.z - first->z, share);
    touch->facing = facing_at(disc->axes, &touch->spoke, &touch->slope);
    touch->is_on_edge = 1;
}

NEVER_INLINE HOT static void note_grazing(struct rim_search *search, const struct slope *slope) {
    if (!search->is_off && facing_at(search->disc->axes, &search->trial.spoke, slope) < GRAZING) {
        search->grazing_lift =
            greatest(search->grazing_lift, lift_of(&search->trial) + rounding_on(slope));
    }
}

NEVER_INLINE HOT static void try_crossing(struct rim_search *search, int32_t family) {
    const int32_t is_best = try_spoke(search);
    struct flank flanks[2];
    find_flanks(search, family, flanks);
    if (is_best) {
        rest_on_edge(search->disc, flanks);
    }
    if (!search->is_narrowed) {
        note_grazing(search, &flanks[0].slope);
        note_grazing(search, &flanks[1].slope);
    }
    for (int32_t side = 0; side < 2; side++) {
        if (flanks[side].rate > 0) {
            try_plane(search, &flanks[side].slope);
        }
    }
}

ALWAYS_INLINE int32_t is_acute(const struct direction *a, const struct direction *b) {
    return (a->cosine >> 16) * (b->cosine >> 16) + (a->sine >> 16) * (b->sine >> 16) > 0;
}

/* Across a family, the rim is at w cos(t - t0) from the centre, where t is the spoke's angle. So it
 * crosses a line at distance d where t = t0 +- acos(d / w). */
NEVER_INLINE HOT static void cross_family(struct rim_search *search, int32_t family,
                                          const struct direction *near) {
    const struct disc *disc = search->disc;
    const struct axes *axes = disc->axes;
    int32_t f_q29 = across_family(family, axes->forward.x >> 1, axes->forward.z >> 1);
    int32_t u_q29 = across_family(family, axes->up.x >> 1, axes->up.z >> 1);
    struct direction t0;
    trundle_normalise(f_q29, u_q29, &t0);
    int32_t w = mul_high(disc->radius * 8, trundle_mix_q30(f_q29, t0.cosine, u_q29, t0.sine));
    int32_t centre = across_family(family, disc->centre.x, disc->centre.z);

    for (int32_t line = search->ranges[family].first + 1; line <= search->ranges[family].last;
         line++) {
        int32_t d = line * cell_size(search->patch) - centre;
        if (magnitude(d) >= (uint32_t)w) {
            continue;
        }
        int32_t cosine = with_sign(trundle_scaled_quotient(magnitude(d), (uint32_t)w, 30), d);
        int32_t sine = trundle_other_leg(ONE(30), cosine);
        for (int32_t way = 0; way < 2; way++, sine = -sine) {
            struct direction *spoke = &search->trial.spoke;
            spoke->cosine = trundle_mix_q30(t0.cosine, cosine, t0.sine, -sine);
            spoke->sine = trundle_mix_q30(t0.sine, cosine, t0.cosine, sine);
            if (!search->is_narrowed || is_acute(spoke, near)) {
                try_crossing(search, family);
            }
        }
    }
}

/* ---- The side of the disc ----
 *
 * A leaning disc has an ellipse for a shadow, and a node inside that can strike its side while the
 * rim is clear. In plan, a node at v from the centre is under the point a f + b u of the disc with
 * a D = v x u, b D = f x v and D = f x u. */
NEVER_INLINE HOT static trundle_status check_side(const struct rim_search *search) {
    const struct disc *disc = search->disc;
    struct patch *patch = search->patch;
    const trundle_direction *f = &disc->axes->forward;
    const trundle_direction *u = &disc->axes->up;
    int32_t lean = trundle_mix_q30(f->x, u->z, f->z, -u->x); /* D */
    int32_t limit = (int32_t)magnitude(trundle_scale_q30(disc->radius, lean)) - PATCH_SLACK;
    int32_t centre_y = disc->centre.y + lift_of(&disc->touch);

    for (int32_t row = search->ranges[FAMILY_Z].first + 1; row <= search->ranges[FAMILY_Z].last;
         row++) {
        for (int32_t column = search->ranges[FAMILY_X].first + 1;
             column <= search->ranges[FAMILY_X].last; column++) {
            int32_t x = column * cell_size(patch) - disc->centre.x;
            int32_t z = row * cell_size(patch) - disc->centre.z;
            int32_t b = trundle_mix_q30(z, f->x, -x, f->z);
            if ((int32_t)magnitude(b) >= limit) {
                continue;
            }
            int32_t a = trundle_mix_q30(x, u->z, z, -u->x);
            if (trundle_product(a, a) + trundle_product(b, b) >= trundle_product(limit, limit)) {
                continue;
            }
            int32_t height = trundle_patch_node(patch, column, row);
            if (height == TRUNDLE_NO_HEIGHT) {
                return patch->lack;
            }
            int32_t y = wrapping_sub(units_of_height(patch, height), centre_y);
            int32_t above = trundle_scale_q30(y, lean) - trundle_mix_q30(a, f->y, b, u->y);
            if ((lean < 0 ? -above : above) > NOISE) {
                return TRUNDLE_STEEP;
            }
        }
    }
    return TRUNDLE_OK;
}

int32_t trundle_disc_search(struct disc *disc, struct patch *patch) {
    if (disc->is_searched) {
        return 0;
    }
    struct rim_search search;
    search.disc = disc;
    search.patch = patch;
    search.is_narrowed = 0;
    search.is_off = !has_facet(&disc->facet);
    disc->is_searched = 1;
    cover_disc(&search);
    if (narrow(&search) && is_same_slope(&disc->touch.slope, &disc->facet_slope)) {
        disc->status = TRUNDLE_OK;
        return 0;
    }

    search.has_improved = 0;
    search.grazing_lift = INT32_MIN;
    copy_slope(&search.first_plane, &disc->touch.slope);
    struct direction near;
    near.cosine = disc->touch.spoke.cosine;
    near.sine = disc->touch.spoke.sine;
    try_plane(&search, &disc->facet_slope);
    for (int32_t family = 0; family < FAMILIES; family++) {
        if (search.ranges[family].first < search.ranges[family].last) {
            cross_family(&search, family, &near);
        }
    }

    if (search.is_off) {
        disc->status = patch->lack;
    } else if (disc->touch.facing < GRAZING || lift_of(&disc->touch) <= search.grazing_lift) {
        disc->status = TRUNDLE_STEEP;
    } else {
        disc->status = search.is_narrowed ? TRUNDLE_OK : check_side(&search);
    }
    return search.has_improved;
}
