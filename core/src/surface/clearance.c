/* The least vertical gap between an underside and a height map.
 *
 * Each leg of the outline, swept across the width, is a flat panel. Both it and the ground are
 * piecewise linear, so the gap is least at a corner of a panel, where a side of a panel crosses an
 * edge of a triangle in plan, or over a node. Every one of those is tried, so the work is in step
 * with the cells under the body.
 *
 * Points here have x and z in the patch's units, and y as one of its heights. Each candidate is
 * right to 1 LSB. */
#include "scene.h"

#include "../fixed/divide.h"
#include "../ground/patch.h"
#include "vector.h"

/* No corner is over 112 m from the axle, so with the axle this near the datum, all are in range. */
#define HIGHEST_AXLE (PATCH_RELIEF - Q16_INT(112))

/* Steps that are added up before a run is measured afresh. Each is right to 1/2 unit. */
#define MOST_STEPS 8

/* Q22 m. A crossing must be this much lower than the least so far, so that rounding does not move
 * the spot from a corner to somewhere along a level side. */
#define CLEARLY 16

struct underside_search {
    struct patch patch;
    int32_t is_inside; /* 1 if the panel in hand is well within the map's array */
    int32_t is_off;    /* 1 once a height has been found missing */
    int32_t gap;       /* the least so far */
    struct xyz spot;   /* of the underside, where that is */
};

/* Tries any point of the underside. */
NEVER_INLINE HOT static void try_point(struct underside_search *search, int32_t x, int32_t y,
                                       int32_t z) {
    struct facet facet;
    if (!trundle_patch_facet(&search->patch, x, z, &facet)) {
        search->is_off = 1;
        return;
    }
    int32_t gap = y - facet_height(&search->patch, &facet, x, z);
    if (gap < search->gap) {
        search->gap = gap;
        set_xyz(&search->spot, x, y, z);
    }
}

/* ---- Straight runs ----
 *
 * A run crosses a family of lines. Over a part of it, a coordinate changes by change part / length,
 * which is gain part / 2^bits, where the length is in [2^bits, 2^(bits + 1)) and
 * gain = change 2^bits / length. So one reciprocal serves a whole run, and any that is parallel,
 * and the step from line to line is the gain shifted. */

struct straight_run {
    int32_t length; /* across the lines; not negative */
    uint32_t shift; /* 30 - bits */
    int32_t along_gain, y_gain;
    int32_t along_step, y_step; /* if it is longer than a cell */
    int32_t is_reversed;        /* 1 if it was given the other way */
};

NEVER_INLINE HOT static void set_run(struct straight_run *run, int32_t cell_bits, int32_t length,
                                     int32_t along, int32_t y) {
    run->is_reversed = length < 0;
    run->length = (int32_t)magnitude(length);
    run->shift = count_leading_zeros((uint32_t)run->length | 1) - 1;
    /* Newton's step r (2 - r x) takes a reciprocal from 13 bits to 26. */
    int32_t x_q30 = greatest(run->length << run->shift, ONE(30) + 1);
    int32_t r_q15 = (int32_t)rough_reciprocal((uint32_t)x_q30) / 2;
    int32_t short_by_q29 = ONE(29) - mul_short(x_q30, r_q15);
    int32_t r_q30 = rescale(r_q15, 15, 30) + mul_short(short_by_q29 * 4, r_q15);
    r_q30 = length < 0 ? -r_q30 : r_q30;
    run->along_gain = scale_q30(along, r_q30);
    run->y_gain = scale_q30(y, r_q30);
    const int32_t halvings = greatest(30 - (int32_t)run->shift - cell_bits, 0);
    const int32_t half = ONE(halvings) >> 1;
    run->along_step = (run->along_gain + half) >> halvings;
    run->y_step = (run->y_gain + half) >> halvings;
}

ALWAYS_INLINE int32_t change_over(const struct straight_run *run, int32_t part, int32_t gain) {
    return 2 * scale_q30(gain, (int32_t)(((uint32_t)part << run->shift) >> 1));
}

/* ---- Points over a line ---- */

/* A point of the underside, over a line of one family. */
struct crossing {
    int32_t family;
    int32_t across;   /* the line's x, z or x + z */
    int32_t along, y; /* along is z for FAMILY_X, and otherwise x */
};

ALWAYS_INLINE void point_of(const struct crossing *at, struct xyz *point) {
    if (at->family == FAMILY_X) {
        set_xyz(point, at->across, at->y, at->along);
    } else {
        set_xyz(point, at->along, at->y, at->across - (at->family == FAMILY_Z ? 0 : at->along));
    }
}

NEVER_INLINE static void try_with_care(struct underside_search *search, const struct crossing *at) {
    struct xyz point;
    point_of(at, &point);
    try_point(search, point.x, point.y, point.z);
}

/* Between two heights as the map holds them, the ground is straight. */
NEVER_INLINE HOT static void try_between(struct underside_search *search, const struct crossing *at,
                                         q16 from, q16 to) {
    const q16 before = wrapping_sub(from, search->patch.datum);
    const q16 after = wrapping_sub(to, search->patch.datum);
    if (!is_within_relief(before) || !is_within_relief(after)) {
        try_with_care(search, at);
        return;
    }
    int32_t fraction_q30 = (int32_t)((uint32_t)at->along << (32 - search->patch.cell_bits) >> 2);
    int32_t gap = at->y - (rescale(before, 16, HEIGHT_Q) +
                           scale_q30(rescale(after - before, 16, HEIGHT_Q), fraction_q30));
    if (gap < search->gap - CLEARLY) {
        search->gap = gap;
        point_of(at, &search->spot);
    }
}

/* m: the highest ground under a point at height y that would not lessen the gap. */
ALWAYS_INLINE q16 ceiling_of(const struct underside_search *search, int32_t y) {
    return search->patch.datum + rescale(y - search->gap, HEIGHT_Q, 16);
}

/* Whether each of some depths that are or-ed together is from 0 to the relief. A missing height is
 * further than that from any ceiling, even when the difference wraps. */
ALWAYS_INLINE int32_t are_below(int32_t depths) {
    return (uint32_t)depths < PATCH_RELIEF;
}

/* For a point over the edge between these two places in the array. Mostly both are too low. */
ALWAYS_INLINE void try_edge(struct underside_search *search, const struct crossing *at,
                            uint32_t first, uint32_t second) {
    if (!search->is_inside) {
        try_with_care(search, at);
        return;
    }
    const q16 from = height_in_array(&search->patch, first);
    const q16 to = height_in_array(&search->patch, second);
    const q16 ceiling = ceiling_of(search, at->y);
    if (!are_below(wrapping_sub(ceiling, from) | wrapping_sub(ceiling, to))) {
        try_between(search, at, from, to);
    }
}

/* ---- Columns and diagonals ---- */

/* Where a side crosses them. */
NEVER_INLINE HOT static void cross_lines(struct underside_search *search, int32_t family,
                                         const struct straight_run *run, const struct xyz *start) {
    const struct patch *patch = &search->patch;
    const int32_t bits = patch->cell_bits;
    const int32_t start_across = family == FAMILY_X ? start->x : start->x + start->z;
    const int32_t last_line = (start_across + run->length) >> bits;
    /* Steps in the array, from line to line and from node to node along one. */
    const uint32_t line_step = family == FAMILY_X ? 1 : patch->columns;
    const uint32_t node_step = family == FAMILY_X ? patch->columns : 1 - patch->columns;
    struct crossing at;
    at.family = family;
    for (int32_t line = (start_across >> bits) + 1; line <= last_line;) {
        const int32_t part = line * ONE(bits) - start_across;
        at.along =
            (family == FAMILY_X ? start->z : start->x) + change_over(run, part, run->along_gain);
        at.y = start->y + change_over(run, part, run->y_gain);
        const int32_t stop = least(last_line, line + MOST_STEPS);
        for (;;) {
            at.across = line * ONE(bits);
            const uint32_t index = patch->origin_index + (uint32_t)line * line_step +
                                   (uint32_t)(at.along >> bits) * node_step;
            try_edge(search, &at, index, index + node_step);
            if (line++ == stop) {
                break;
            }
            at.along += run->along_step;
            at.y += run->y_step;
        }
    }
}

ALWAYS_INLINE void try_side(struct underside_search *search,
                            const struct straight_run runs[FAMILIES], const struct xyz *from,
                            const struct xyz *to) {
    cross_lines(search, FAMILY_X, &runs[FAMILY_X], runs[FAMILY_X].is_reversed ? to : from);
    cross_lines(search, FAMILY_DIAGONAL, &runs[FAMILY_DIAGONAL],
                runs[FAMILY_DIAGONAL].is_reversed ? to : from);
}

/* ---- Rows ----
 *
 * From its north corner, a panel's outline runs south two ways: along one side and then the other.
 * Each row of nodes crosses both. Between those crossings the panel is straight, with the same
 * gradient in every row, so one run serves all: that of the widest, which is through a corner. */

/* Two sides, end to end. */
struct side_pair {
    const struct xyz *north, *turn;
    const struct straight_run *first, *second;
};

/* Its x and y, so far south of the north corner. */
NEVER_INLINE HOT static void follow_outline(const struct side_pair *outline, int32_t south,
                                            struct crossing *at) {
    const struct xyz *start = outline->north;
    const struct straight_run *run = outline->first;
    if (south > run->length) {
        south -= run->length;
        start = outline->turn;
        run = outline->second;
    }
    at->along = start->x + change_over(run, south, run->along_gain);
    at->y = start->y + change_over(run, south, run->y_gain);
}

/* Tries both ends of a row, and the nodes between. */
NEVER_INLINE HOT static void try_row(struct underside_search *search,
                                     const struct straight_run *run, const struct crossing *west,
                                     const struct crossing *east) {
    const struct patch *patch = &search->patch;
    const int32_t bits = patch->cell_bits;
    const uint32_t row = index_of_node(patch, 0, west->across >> bits);
    for (const struct crossing *end = west;; end = east) {
        const uint32_t index = row + (uint32_t)(end->along >> bits);
        try_edge(search, end, index, index + 1);
        if (end == east) {
            break;
        }
    }
    const int32_t last = least(east->along, west->along + run->length) >> bits;
    for (int32_t column = (west->along >> bits) + 1; column <= last;) {
        struct crossing at;
        at.family = FAMILY_Z;
        at.across = west->across;
        at.y = west->y + change_over(run, column * ONE(bits) - west->along, run->y_gain);
        const int32_t stop = least(last, column + MOST_STEPS);
        for (; column <= stop; column++, at.y += run->y_step) {
            const q16 height = search->is_inside ? height_in_array(patch, row + (uint32_t)column)
                                                 : TRUNDLE_NO_HEIGHT;
            if (!are_below(wrapping_sub(ceiling_of(search, at.y), height))) {
                at.along = column * ONE(bits);
                try_between(search, &at, height, height);
            }
        }
    }
}

/* The corners are [back or front][left or right], and the runs are those across rows. */
NEVER_INLINE HOT static void try_rows(struct underside_search *search, struct xyz corners[2][2],
                                      const struct straight_run *lengthwise,
                                      const struct straight_run *crosswise) {
    const int32_t bits = search->patch.cell_bits;
    const int32_t end = lengthwise->is_reversed;
    const int32_t side = crosswise->is_reversed;
    const struct xyz *north = &corners[end][side];
    struct side_pair ways[2];
    ways[0].north = ways[1].north = north;
    ways[0].turn = &corners[!end][side];
    ways[1].turn = &corners[end][!side];
    ways[0].first = ways[1].second = lengthwise;
    ways[0].second = ways[1].first = crosswise;

    struct crossing ends[2];
    struct straight_run widest;
    follow_outline(&ways[1], lengthwise->length, &ends[1]);
    set_run(&widest, bits, ends[1].along - ways[0].turn->x, 0, ends[1].y - ways[0].turn->y);
    const struct crossing *west = &ends[widest.is_reversed];
    const struct crossing *east = &ends[!widest.is_reversed];

    ends[0].family = ends[1].family = FAMILY_Z;
    const int32_t last = (north->z + lengthwise->length + crosswise->length) >> bits;
    for (int32_t row = (north->z >> bits) + 1; row <= last; row++) {
        ends[0].across = ends[1].across = row * ONE(bits);
        follow_outline(&ways[0], ends[0].across - north->z, &ends[0]);
        follow_outline(&ways[1], ends[1].across - north->z, &ends[1]);
        try_row(search, &widest, west, east);
    }
}

/* ---- The whole underside ---- */

/* Adds a length in metres, along a direction. */
static void add_length(const struct patch *patch, struct xyz *point, q16 length,
                       const trundle_direction *direction) {
    int32_t units = units_of(patch, length);
    point->x += trundle_scale_q30(units, direction->x);
    point->y += trundle_scale_q30(rescale(length, 16, HEIGHT_Q), direction->y);
    point->z += trundle_scale_q30(units, direction->z);
}

HOT static int32_t is_well_inside(const struct patch *patch, const struct xyz *point) {
    const int32_t column = point->x >> patch->cell_bits;
    const int32_t row = point->z >> patch->cell_bits;
    return patch_holds(patch, column - 1, row - 1, column + 2, row + 2);
}

static void set_runs(struct straight_run runs[FAMILIES], int32_t cell_bits, int32_t x, int32_t y,
                     int32_t z) {
    set_run(&runs[FAMILY_X], cell_bits, x, z, y);
    set_run(&runs[FAMILY_Z], cell_bits, z, x, y);
    set_run(&runs[FAMILY_DIAGONAL], cell_bits, x + z, x, y);
}

static void try_underside(struct underside_search *search, const trundle_transform3 *body,
                          const trundle_point *underside, uint32_t count, q16 width) {
    const struct patch *patch = &search->patch;
    const int32_t axle_y = rescale(body->axle.y - patch->datum, 16, HEIGHT_Q);
    struct xyz across;
    set_xyz(&across, 0, 0, 0);
    add_length(patch, &across, width, &body->right);
    struct straight_run lengthwise[FAMILIES];
    struct straight_run crosswise[FAMILIES];
    set_runs(crosswise, patch->cell_bits, across.x, across.y, across.z);

    int32_t is_inside = 1;
    struct xyz corners[2][2];
    struct xyz *back = corners[0];
    struct xyz *front = corners[1];
    for (uint32_t i = 0; i < count; i++) {
        set_xyz(&front[LEFT], patch->x - across.x / 2, axle_y - across.y / 2,
                patch->z - across.z / 2);
        add_length(patch, &front[LEFT], underside[i].x, &body->forward);
        add_length(patch, &front[LEFT], underside[i].y - body->radius, &body->up);
        set_xyz(&front[RIGHT], front[LEFT].x + across.x, front[LEFT].y + across.y,
                front[LEFT].z + across.z);
        try_point(search, front[LEFT].x, front[LEFT].y, front[LEFT].z);
        try_point(search, front[RIGHT].x, front[RIGHT].y, front[RIGHT].z);
        if (search->is_off) {
            return;
        }
        const int32_t was_inside = is_inside;
        is_inside = is_well_inside(patch, &front[LEFT]) && is_well_inside(patch, &front[RIGHT]);
        search->is_inside = was_inside && is_inside;
        try_side(search, crosswise, &front[LEFT], &front[RIGHT]);
        if (i > 0) {
            set_runs(lengthwise, patch->cell_bits, front[LEFT].x - back[LEFT].x,
                     front[LEFT].y - back[LEFT].y, front[LEFT].z - back[LEFT].z);
            try_side(search, lengthwise, &back[LEFT], &front[LEFT]);
            try_side(search, lengthwise, &back[RIGHT], &front[RIGHT]);
            try_rows(search, corners, &lengthwise[FAMILY_Z], &crosswise[FAMILY_Z]);
        }
        for (int32_t side = LEFT; side <= RIGHT; side++) {
            set_xyz(&back[side], front[side].x, front[side].y, front[side].z);
        }
    }
}

/* A Q22 offset's part along a direction, as a q16. */
HOT static q16 part_along(const struct xyz *offset, const trundle_direction *direction) {
    int32_t part = trundle_mix_q30(offset->x, direction->x, offset->z, direction->z) +
                   trundle_scale_q30(offset->y, direction->y);
    return round_to(part, HEIGHT_Q, 16);
}

static void report(const struct underside_search *search, const trundle_transform3 *body,
                   trundle_gap3 *gap) {
    const struct patch *patch = &search->patch;
    struct xyz offset; /* from the axle, in Q22 m */
    offset.x = trundle_scale_q30(2 * (search->spot.x - patch->x), patch->to_metres);
    offset.y = search->spot.y - rescale(body->axle.y - patch->datum, 16, HEIGHT_Q);
    offset.z = trundle_scale_q30(2 * (search->spot.z - patch->z), patch->to_metres);
    gap->clearance = round_to(search->gap, HEIGHT_Q, 16);
    gap->on_body.x = part_along(&offset, &body->forward);
    gap->on_body.y = part_along(&offset, &body->up) + body->radius;
    gap->on_body.z = part_along(&offset, &body->right);
    gap->on_ground.x = patch->world_x + round_to(offset.x, HEIGHT_Q, 16);
    gap->on_ground.y = patch->datum + round_to(search->spot.y - search->gap, HEIGHT_Q, 16);
    gap->on_ground.z = patch->world_z + round_to(offset.z, HEIGHT_Q, 16);
}

HOT trundle_status trundle_body_clearance(const trundle_surface_scene *scene,
                                          const trundle_transform3 *body,
                                          const trundle_point *underside, uint32_t count, q16 width,
                                          trundle_gap3 *gap) {
    if (count == 0) {
        return TRUNDLE_NO_UNDERSIDE;
    }
    if (!trundle_is_transform3(body)) {
        return TRUNDLE_BAD_POSE;
    }
    struct underside_search search;
    trundle_status status =
        trundle_patch_open(&search.patch, &scene->map, &scene->grid, body->axle.x, body->axle.z);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (body->axle.y > search.patch.datum + HIGHEST_AXLE ||
        body->axle.y < search.patch.datum - HIGHEST_AXLE) {
        return TRUNDLE_STEEP;
    }
    search.is_off = 0;
    search.gap = INT32_MAX;
    try_underside(&search, body, underside, count, width);
    if (search.is_off) {
        return search.patch.lack;
    }
    report(&search, body, gap);
    return TRUNDLE_OK;
}

trundle_status trundle_surface_clearance(const trundle_surface_scene *scene,
                                         const trundle_surface_pose *pose, trundle_gap3 *gap) {
    trundle_status status = check_surface_call(scene, pose, gap);
    if (status != TRUNDLE_OK) {
        return status;
    }
    const trundle_vehicle *vehicle = &scene->vehicle;
    return trundle_body_clearance(scene, &pose->body, vehicle->underside, vehicle->underside_count,
                                  vehicle->width != 0 ? vehicle->width : vehicle->track, gap);
}
