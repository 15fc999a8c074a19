/* Finding the few cells of a height map that can touch a tyre. tyre.h has the symbols. */
#include "shadow.h"

static inline uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* At least the length of (a, b), and at most 12 % more. */
static inline uint32_t length_at_most(uint32_t a, uint32_t b) {
    return a > b ? a + b / 2 : b + a / 2;
}

/* At least a length times a size in Q13, for a size of up to 4. */
static inline int32_t scale_at_least(int32_t length, uint32_t size_q13) {
    const int32_t rounding_q13 = 4;
    return mul_short(rescale(length, 13, 16), (int32_t)size_q13 + rounding_q13);
}

/* Along a direction d, the rim reaches R |d x a| from the centre, and the width w |d . a|. */
ALWAYS_INLINE void cover(struct shadow_range *range, const struct tyre *tyre, int32_t centre,
                         uint32_t cross_q13, int32_t dot_q13, int32_t cell_bits) {
    range->rim = scale_at_least(tyre->radius, cross_q13);
    range->tread = scale_at_least(tyre->half_width, magnitude(dot_q13));
    range->first = (centre - range->rim - range->tread - 2 * TOLERANCE) >> cell_bits;
    range->last = (centre + range->rim + range->tread + 2 * TOLERANCE) >> cell_bits;
}

HOT void trundle_shadow_cast(struct tyre_shadow *shadow, const struct tyre *tyre,
                             const struct patch *patch) {
    const struct xyz *centre = &tyre->centre;
    const int32_t x_q13 = rescale(tyre->axis.x, 30, 13);
    const int32_t z_q13 = rescale(tyre->axis.z, 30, 13);
    const uint32_t lean_q13 = magnitude(rescale(tyre->axis.y, 30, 13));
    cover(&shadow->columns, tyre, centre->x, length_at_most(lean_q13, magnitude(z_q13)), x_q13,
          patch->cell_bits);
    cover(&shadow->rows, tyre, centre->z, length_at_most(lean_q13, magnitude(x_q13)), z_q13,
          patch->cell_bits);
}

/* ---- Narrowing ----
 *
 * Let no slope under the tyre differ from its plane's by more than k. The true contact belongs to
 * some such slope, so it is within asin(k / facing) round the rim of the plane's contact, and on
 * the same side of the tyre if |c| > k. That leaves fewer cells, with a smaller k, and so on.
 *
 * At a chord s from the plane's contact, the rim is s^2 facing / 2 R further from the plane. If the
 * facet reaches as far as a chord d, the ground there is at most k (s - d) above the plane. So it
 * is nowhere nearer if d >= k R / 2 facing, which is half the chord to the furthest contact. */

#define SLOPE_Q 20

/* Within these, the chord to the true contact is at most 1.03 k R / facing, and so at most
 * k R (1.04 + 1.25 (1 - facing)). */
#define LEAST_FACING (7 * ONE(30 - 3))
#define MOST_SPREAD (3 * ONE(SLOPE_Q) / 8)
#define CHORD_Q8 266
#define CHORD_GROWTH_Q8 320

/* Over more cells than this, it is quicker to scan the band that the tyre covers. */
#define MOST_CELLS 200

/* More than the error of a contact, in radii. */
#define AIM_Q16 8

/* The most that a rise to the next node east, or south, differs from a given one. */
NEVER_INLINE HOT static uint32_t worst_miss(const struct block *block, int32_t is_south, q16 rise) {
    const int32_t next = is_south ? block->stride : 1;
    const int32_t count = block->columns - 1 + is_south;
    q16 lowest = rise;
    q16 highest = rise;
    for (int32_t row = block->rows - 1 - is_south; row >= 0; row--) {
        const q16 *first = block->nodes + row * block->stride;
        const q16 *node = first + count;
        do {
            node--;
            const q16 own = wrapping_sub(node[next], *node);
            if (own < lowest) {
                lowest = own;
            } else if (own > highest) {
                highest = own;
            }
        } while (node != first);
    }
    return larger((uint32_t)highest - (uint32_t)rise, (uint32_t)rise - (uint32_t)lowest);
}

/* k. More than MOST_SPREAD if it is too great to tell, as it is beside a missing height. */
HOT static int32_t spread_of_slopes(const struct tyre_shadow *shadow, const struct facet *facet,
                                    const struct patch *patch) {
    const uint32_t limit = (uint32_t)rescale(cell_size(patch), HEIGHT_Q, 16);
    uint32_t in_x = 0;
    uint32_t in_z = 0;
    struct block block;
    block.columns = shadow->columns.last + 2 - shadow->columns.first;
    for (int32_t row = shadow->rows.first; row <= shadow->rows.last; row += block.rows - 1) {
        block.rows = shadow->rows.last + 2 - row;
        trundle_patch_block(patch, shadow->columns.first, row, &block);
        in_x = larger(in_x, worst_miss(&block, 0, rescale(facet->rise_x, HEIGHT_Q, 16)));
        if (in_x > limit) {
            return MOST_SPREAD + 1;
        }
        in_z = larger(in_z, worst_miss(&block, 1, rescale(facet->rise_z, HEIGHT_Q, 16)));
        if (in_z > limit) {
            return MOST_SPREAD + 1;
        }
    }
    return rescale(units_of(patch, (q16)length_at_most(in_x, in_z)) + NOISE, patch->cell_bits,
                   SLOPE_Q);
}

ALWAYS_INLINE int32_t count_cells(const struct tyre_shadow *shadow) {
    return (shadow->columns.last - shadow->columns.first + 1) *
           (shadow->rows.last - shadow->rows.first + 1);
}

/* Where the true contact can be: within a chord of a point, or of anywhere across the tread. */
struct whereabouts {
    struct xyz middle;
    int32_t chord_q16; /* in radii */
    int32_t is_across; /* 1 or 0 */
};

/* For a tyre with width. */
COMPACT static void find_side(struct whereabouts *near, const struct tyre *tyre, int32_t spread) {
    const trundle_direction *n = &tyre->normal;
    const int32_t c_q20 = rescale(trundle_dot(n->x, n->y, n->z, &tyre->axis), 30, SLOPE_Q);
    near->is_across = magnitude(c_q20) <= (uint32_t)spread + 1;
    if (near->is_across) {
        struct xyz spoke;
        subtract(&spoke, &near->middle, &tyre->centre);
        trundle_advance(&near->middle, &near->middle,
                        -trundle_dot(spoke.x, spoke.y, spoke.z, &tyre->axis), &tyre->axis);
    }
}

/* How far that reaches across a range, with a chord. */
ALWAYS_INLINE int32_t reach_of(const struct whereabouts *near, const struct shadow_range *range,
                               int32_t chord_q16) {
    return mul_short(range->rim, chord_q16 + AIM_Q16) + near->is_across * range->tread + 2 * NOISE;
}

/* Whether the facet holds all that is within half the chord. Across its diagonal, that reaches no
 * further than across both its other edges together. */
static int32_t is_well_inside(const struct whereabouts *near, const struct tyre_shadow *shadow,
                              const struct facet *facet, const struct patch *patch) {
    const int32_t in_x = reach_of(near, &shadow->columns, near->chord_q16 / 2);
    const int32_t in_z = reach_of(near, &shadow->rows, near->chord_q16 / 2);
    const int32_t along_x = (near->middle.x - facet->x) * facet->side;
    const int32_t along_z = (near->middle.z - facet->z) * facet->side;
    return along_x > in_x && along_z > in_z && along_x + in_x < cell_size(patch) - along_z - in_z;
}

HOT static void keep_near(struct shadow_range *range, const struct whereabouts *near, int32_t place,
                          int32_t cell_bits) {
    const int32_t reach = reach_of(near, range, near->chord_q16);
    range->first = greatest(range->first, (place - reach) >> cell_bits);
    range->last = least(range->last, (place + reach) >> cell_bits);
}

/* Whether no triangle that is left rises above the facet's plane, as on a ridge or a hilltop. */
COMPACT static int32_t is_all_under(const struct whereabouts *near,
                                    const struct tyre_shadow *shadow, const struct facet *facet,
                                    struct patch *patch) {
    const int32_t bits = patch->cell_bits;
    const int32_t diagonal = near->middle.x + near->middle.z;
    const int32_t reach = reach_of(near, &shadow->columns, near->chord_q16) +
                          reach_of(near, &shadow->rows, near->chord_q16);
    for (int32_t row = shadow->rows.first; row <= shadow->rows.last + 1; row++) {
        const int32_t first = greatest(shadow->columns.first, ((diagonal - reach) >> bits) - row);
        const int32_t last = least(shadow->columns.last, ((diagonal + reach) >> bits) - row) + 1;
        for (int32_t column = first; column <= last; column++) {
            /* The plane is near every node, so any overflow is undone. */
            const uint32_t rise =
                (uint32_t)(column - (facet->x >> bits)) * (uint32_t)facet->rise_x +
                (uint32_t)(row - (facet->z >> bits)) * (uint32_t)facet->rise_z;
            const int32_t height = trundle_patch_node(patch, column, row);
            if (height == TRUNDLE_NO_HEIGHT ||
                wrapping_sub(height - facet->height, (int32_t)rise) > 0) {
                return 0;
            }
        }
    }
    return 1;
}

/* Each pass but the last drops a quarter of the cells, so all read under four times the first. */
HOT int32_t trundle_shadow_narrow(struct tyre_shadow *shadow, const struct tyre *tyre,
                                  struct patch *patch) {
    int32_t cells = count_cells(shadow);
    if (tyre->facing < LEAST_FACING || cells > MOST_CELLS ||
        shadow->columns.last - shadow->columns.first + 2 > BLOCK_COLUMNS) {
        return NOT_NARROWED;
    }
    const int32_t averted_q20 = rescale(greatest(ONE(30) - tyre->facing, 0), 30, SLOPE_Q);
    const int32_t chord_q8 = CHORD_Q8 + rescale(averted_q20 * CHORD_GROWTH_Q8, SLOPE_Q + 8, 8);
    for (;;) {
        shadow->spread = spread_of_slopes(shadow, &tyre->facet, patch);
        if (shadow->spread > MOST_SPREAD) { /* it never grows, so this is the first pass */
            return NOT_NARROWED;
        }
        struct whereabouts near;
        copy_xyz(&near.middle, &tyre->contact);
        near.chord_q16 = rescale(shadow->spread * chord_q8, SLOPE_Q + 8, 16);
        near.is_across = 0;
        if (tyre->half_width != 0) {
            find_side(&near, tyre, shadow->spread);
        }
        if (is_well_inside(&near, shadow, &tyre->facet, patch)) {
            return ONE_TRIANGLE;
        }
        keep_near(&shadow->columns, &near, near.middle.x, patch->cell_bits);
        keep_near(&shadow->rows, &near, near.middle.z, patch->cell_bits);
        const int32_t before = cells;
        cells = count_cells(shadow);
        if (4 * cells > 3 * before) {
            return facet_holds(patch, &tyre->facet, tyre->contact.x, tyre->contact.z) &&
                           is_all_under(&near, shadow, &tyre->facet, patch)
                       ? ONE_TRIANGLE
                       : NARROWED;
        }
    }
}

/* ---- Scanning ----
 *
 * The shadow is a band in plan. It is read in strips of cells that lie across it: columns if the
 * tyre runs more nearly east than south, or else rows. The diagonals look the same either way. In
 * each strip, a cell that is wholly below the tyre costs only the reading of its nodes. */

struct scan {
    struct section *section;
    const struct patch *patch;
    int32_t is_by_columns;
    int32_t is_inside;     /* 1 if every node is in the map's array */
    const q16 *plain;      /* that array, if so, and if it holds Q16.16; else NULL */
    int32_t across, along; /* in it, to the next strip and to the next step */
    int32_t is_whole;
    q16 lowest, highest; /* the heights that the section can take */

    /* A node's place in the view is a sum of three parts, so it is the same in every triangle. */
    struct xyz origin;                          /* of the patch */
    trundle_direction per_strip, per_step;      /* for each unit across the strips, and along one */
    int32_t y_per_height_q30, z_per_height_q30; /* for each Q22 metre above the datum */
};

/* For all but a plain scan. */
COMPACT static q16 read_node(const struct scan *scan, int32_t strip, int32_t step) {
    const struct patch *patch = scan->patch;
    const int32_t column = scan->is_by_columns ? strip : step;
    const int32_t row = scan->is_by_columns ? step : strip;
    return scan->is_inside ? trundle_narrow_value(patch->map, index_of_node(patch, column, row))
                           : trundle_map_node(patch->map, patch->column + column, patch->row + row);
}

ALWAYS_INLINE int32_t index_in_scan(const struct scan *scan, int32_t strip, int32_t step) {
    return (int32_t)scan->patch->origin_index + strip * scan->across + step * scan->along;
}

ALWAYS_INLINE q16 node_of(const struct scan *scan, int32_t strip, int32_t step) {
    return scan->plain != NULL ? scan->plain[index_in_scan(scan, strip, step)]
                               : read_node(scan, strip, step);
}

/* Moves `step` towards `last`, and past it, while both its nodes are there and below a floor. */
HOT static int32_t skip_low(const struct scan *scan, int32_t strip, int32_t step, int32_t last,
                            q16 floor) {
    const int32_t way = last < step ? -1 : 1;
    const q16 lowest = scan->lowest;
    const uint32_t room = (uint32_t)(floor - lowest);
    if (scan->plain != NULL) {
        const q16 *beside = scan->plain + scan->across;
        const int32_t along = way * scan->along;
        int32_t index = index_in_scan(scan, strip, step);
        while (step != last + way && (uint32_t)wrapping_sub(scan->plain[index], lowest) < room &&
               (uint32_t)wrapping_sub(beside[index], lowest) < room) {
            index += along;
            step += way;
        }
        return step;
    }
    while (step != last + way &&
           (uint32_t)wrapping_sub(read_node(scan, strip, step), lowest) < room &&
           (uint32_t)wrapping_sub(read_node(scan, strip + 1, step), lowest) < room) {
        step += way;
    }
    return step;
}

/* The two nodes across a strip at a step, in the view. Returns a bit for each that is missing. */
HOT static uint32_t view_rung(const struct scan *scan, const struct xyz sides[2], int32_t strip,
                              int32_t step, struct xyz rung[2]) {
    struct xyz along;
    trundle_advance(&along, &scan->origin, step * cell_size(scan->patch), &scan->per_step);
    uint32_t missing = 0;
    for (int32_t i = 0; i < 2; i++) {
        const q16 height = node_of(scan, strip + i, step);
        if (height < scan->lowest || height > scan->highest) {
            missing |= 1U << i;
            continue;
        }
        const int32_t above_q22 = rescale(height - scan->patch->datum, 16, HEIGHT_Q);
        rung[i].x = along.x + sides[i].x;
        rung[i].y = along.y + scale_q30(above_q22, scan->y_per_height_q30) + sides[i].y;
        rung[i].z = along.z + scale_q30(above_q22, scan->z_per_height_q30) + sides[i].z;
    }
    return missing;
}

/* The cells from `first` to `last`, but for those at either end that are wholly below a floor. */
static void scan_strip(struct scan *scan, int32_t strip, int32_t first, int32_t last, q16 floor) {
    const int32_t first_high = skip_low(scan, strip, first, last + 1, floor);
    if (first_high > last + 1) {
        return;
    }
    first = greatest(first, first_high - 1);
    last =
        first_high < last ? least(last, skip_low(scan, strip, last + 1, first_high, floor)) : last;

    /* Each cell lies between two rungs. The low two bits of `missing` are for the one behind. */
    struct xyz sides[2];
    struct xyz zero;
    set_xyz(&zero, 0, 0, 0);
    trundle_advance(&sides[0], &zero, strip * cell_size(scan->patch), &scan->per_strip);
    trundle_advance(&sides[1], &zero, (strip + 1) * cell_size(scan->patch), &scan->per_strip);
    struct xyz rungs[2][2];
    uint32_t missing = view_rung(scan, sides, strip, first, rungs[first & 1]);
    for (int32_t step = first; step <= last; step++) {
        const struct xyz *behind = rungs[step & 1];
        struct xyz *ahead = rungs[~step & 1];
        missing |= view_rung(scan, sides, strip, step + 1, ahead) << 2;
        if ((missing & 7) == 0) {
            trundle_section_add(scan->section, &behind[0], &behind[1], &ahead[0]);
        }
        if (missing >> 1 == 0) {
            trundle_section_add(scan->section, &behind[1], &ahead[0], &ahead[1]);
        }
        scan->is_whole &= missing == 0;
        missing >>= 2;
    }
}

static void open_scan(struct scan *scan, const struct tyre_shadow *shadow, struct section *section,
                      const struct patch *patch) {
    const struct shadow_range *columns = &shadow->columns;
    const struct shadow_range *rows = &shadow->rows;
    const struct axes *axes = &section->axes;
    const struct xyz *centre = &section->tyre->centre;
    scan->section = section;
    scan->patch = patch;
    scan->is_by_columns = magnitude(axes->forward.x) >= magnitude(axes->forward.z);
    scan->is_inside =
        patch_holds(patch, columns->first, rows->first, columns->last + 1, rows->last + 1);
    scan->plain = scan->is_inside ? patch->plain : NULL;
    scan->across = scan->is_by_columns ? 1 : (int32_t)patch->columns;
    scan->along = scan->is_by_columns ? (int32_t)patch->columns : 1;
    scan->is_whole = 1;
    const q16 middle = metres_of(patch, centre->y);
    const q16 reach = rescale(patch->to_metres, 22, 16) - 2; /* SECTION_REACH, 2^29 units */
    scan->lowest = patch->datum + greatest(middle - reach, 1 - PATCH_RELIEF);
    scan->highest = patch->datum + least(middle + reach, PATCH_RELIEF - 1);

    set_xyz(&scan->origin, -trundle_mix_q30(centre->x, axes->forward.x, centre->z, axes->forward.z),
            -trundle_dot(centre->x, centre->y, centre->z, &axes->up),
            -trundle_dot(centre->x, centre->y, centre->z, &axes->right));
    set_direction(scan->is_by_columns ? &scan->per_strip : &scan->per_step, axes->forward.x,
                  axes->up.x, axes->right.x);
    set_direction(scan->is_by_columns ? &scan->per_step : &scan->per_strip, axes->forward.z,
                  axes->up.z, axes->right.z);
    scan->y_per_height_q30 = units_of_height(patch, axes->up.y);
    scan->z_per_height_q30 = units_of_height(patch, axes->right.y);
}

/* value times a Q14 number of up to 2. */
static inline int32_t times_q14(int32_t value, int32_t factor_q14) {
    return rescale(mul_short(value, factor_q14), 14 - 16, 0);
}

/* A point of the tyre that is f ahead of the centre is less than D - f^2 / 2 D down the tyre's
 * plane, for a bound D on its distance. All this is rough, and the slack covers that. */
HOT int32_t trundle_shadow_scan(const struct tyre_shadow *shadow, struct section *section,
                                struct patch *patch) {
    const struct tyre *tyre = section->tyre;
    const struct xyz *centre = &section->tyre->centre;
    const trundle_direction *forward = &section->axes.forward;
    const struct shadow_range *columns = &shadow->columns;
    const struct shadow_range *rows = &shadow->rows;
    struct scan scan;
    open_scan(&scan, shadow, section, patch);
    const struct shadow_range *strips = scan.is_by_columns ? columns : rows;
    const struct shadow_range *steps = scan.is_by_columns ? rows : columns;
    const int32_t centre_strip = scan.is_by_columns ? centre->x : centre->z;
    const int32_t centre_step = scan.is_by_columns ? centre->z : centre->x;

    /* The band's middle moves `gradient` along a strip, and `secant` in all, for each 1 across. */
    struct rough_divisor by;
    trundle_rough_divisor(scan.is_by_columns ? forward->x : forward->z, &by);
    const int32_t gradient_q14 =
        trundle_rough_quotient(scan.is_by_columns ? forward->z : forward->x, &by, 14, ONE(15));
    const int32_t secant_q14 =
        (int32_t)magnitude(trundle_rough_quotient(ONE(30), &by, 14, ONE(15)));
    const int32_t slack = ((tyre->radius + tyre->half_width) >> 9) + 2 * TOLERANCE;
    const int32_t lean_q30 = (int32_t)magnitude(tyre->axis.y);
    const int32_t half_band = scale_q14(tyre->radius, lean_q30) + tyre->half_width + slack;
    const int32_t half_strip = times_q14(half_band, secant_q14);
    const int32_t askew = times_q14(half_band, (int32_t)magnitude(gradient_q14)) + slack;
    const int32_t reach = strips->rim + strips->tread;
    const int32_t upright_q30 = section->axes.up.y;
    const int32_t bottom = centre->y - trundle_scale_q30(section->distance, upright_q30) -
                           scale_q14(tyre->half_width, lean_q30) - slack;
    trundle_rough_divisor(section->distance, &by);

    for (int32_t strip = strips->first; strip <= strips->last; strip++) {
        const int32_t offset = strip * cell_size(patch) - centre_strip;
        const int32_t near = clamp(offset, -reach, reach);
        const int32_t far = clamp(offset + cell_size(patch), -reach, reach);
        const int32_t at_near = centre_step + times_q14(near, gradient_q14);
        const int32_t at_far = centre_step + times_q14(far, gradient_q14);
        const int32_t f =
            greatest(times_q14(greatest(greatest(near, -far), 0), secant_q14) - askew, 0);
        const int32_t sag = mul_short(f, trundle_rough_quotient(f, &by, 15, ONE(15)));
        const q16 floor = patch->datum + metres_of(patch, bottom + scale_q14(sag, upright_q30));
        const int32_t first =
            greatest((least(at_near, at_far) - half_strip) >> patch->cell_bits, steps->first);
        const int32_t last =
            least((greatest(at_near, at_far) + half_strip) >> patch->cell_bits, steps->last);
        if (first <= last) {
            scan_strip(&scan, strip, first, last, clamp(floor, scan.lowest, scan.highest));
        }
    }
    return scan.is_whole;
}
