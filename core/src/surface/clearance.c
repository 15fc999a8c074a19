/* The least vertical gap between an underside and a height map.
 *
 * Each leg of the outline, swept across the width, is a flat panel. Both it and the ground are
 * piecewise linear, so the gap is least at a corner of a panel, where a side of a panel crosses an
 * edge of a triangle in plan, or over a node. Every one of those is tried, so the work is in step
 * with the cells under the body.
 *
 * Points here have x and z in the patch's units, and y as one of its heights. Each candidate is
 * right to 1/2 LSB. */
#include "scene.h"

#include "../fixed/divide.h"
#include "../ground/patch.h"
#include "vector.h"

/* No corner is over 112 m from the axle, so with the axle this near the datum, all are in range. */
#define HIGHEST_AXLE (PATCH_RELIEF - Q16_INT(112))

/* Q22 m. The quick tests pass over a point unless it is this much lower than the least so far, or
 * every point of a flat floor would be tried in full. */
#define CLEARLY 16

struct underside_search {
    struct patch patch;
    int32_t is_inside; /* 1 if the panel in hand is well within the map's array */
    int32_t is_off;    /* 1 once a height has been found missing */
    int32_t gap;       /* the least so far */
    struct xyz spot;   /* of the underside, where that is */
};

/* Tries any point of the underside. What follows only picks the points that are worth it. */
NEVER_INLINE static void try_point(struct underside_search *search, int32_t x, int32_t y,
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

/* ---- Quick tests ----
 *
 * They read the array with no check, so they need search->is_inside. */

/* m: the highest ground under a point at height y that is not worth trying. */
ALWAYS_INLINE q16 ceiling_of(const struct underside_search *search, int32_t y) {
    return search->patch.datum + rescale(y + CLEARLY - search->gap, HEIGHT_Q, 16);
}

/* Whether each of the depths that are or-ed together is from 0 to the relief. A missing height is
 * further than that from any ceiling, even when the difference wraps. */
ALWAYS_INLINE int32_t are_below(int32_t depths) {
    return (uint32_t)depths < PATCH_RELIEF;
}

/* For a point at height y, a Q30 fraction of the way between two nodes. */
NEVER_INLINE static int32_t clears_edge(const struct underside_search *search, int32_t y, q16 from,
                                        q16 to, int32_t fraction) {
    const q16 before = wrapping_sub(from, search->patch.datum);
    const q16 after = wrapping_sub(to, search->patch.datum);
    if (!is_within_relief(before) || !is_within_relief(after)) {
        return 0;
    }
    int32_t ground = rescale(before, 16, HEIGHT_Q) +
                     scale_q30(rescale(after - before, 16, HEIGHT_Q), fraction);
    return y - ground + CLEARLY >= search->gap;
}

/* ---- Straight runs ----
 *
 * A run crosses a family of lines. Over a part of it, a coordinate changes by change part / length,
 * which is gain part / 2^bits, where the length is in [2^bits, 2^(bits + 1)) and
 * gain = change 2^bits / length. So one reciprocal serves a whole run, and any that is parallel,
 * and the change from line to line is the gain shifted. */

struct straight_run {
    int32_t length; /* across the lines; not negative */
    uint32_t shift; /* 30 - bits */
    int32_t along_gain, y_gain;
    int32_t is_reversed; /* 1 if it was given the other way */
};

NEVER_INLINE static void set_run(struct straight_run *run, int32_t length, int32_t along,
                                 int32_t y) {
    run->is_reversed = length < 0;
    run->length = (int32_t)magnitude(length);
    const uint32_t size = (uint32_t)greatest(run->length, 1);
    run->shift = count_leading_zeros(size) - 1;
    /* Newton's step r (2 - r x) takes a reciprocal from 13 bits to 26. */
    int32_t x_q30 = (int32_t)(size << run->shift);
    int32_t r_q15 = (int32_t)rough_reciprocal((uint32_t)x_q30 | 1) / 2;
    int32_t short_by_q29 = ONE(29) - mul_short(x_q30, r_q15);
    int32_t r_q30 = rescale(r_q15, 15, 30) + mul_short(short_by_q29 * 4, r_q15);
    r_q30 = length < 0 ? -r_q30 : r_q30;
    run->along_gain = scale_q30(along, r_q30);
    run->y_gain = scale_q30(y, r_q30);
}

ALWAYS_INLINE int32_t change_over(const struct straight_run *run, int32_t part, int32_t gain) {
    return 2 * trundle_scale_q30(gain, (int32_t)(((uint32_t)part << run->shift) >> 1));
}

/* The change from line to line is gain / 2^this. A run that is shorter than a cell has no use for
 * it. */
ALWAYS_INLINE int32_t step_bits(const struct straight_run *run, const struct patch *patch) {
    return greatest(30 - (int32_t)run->shift - patch->cell_bits, 0);
}

/* ---- Sides ---- */

static void set_runs(struct straight_run runs[FAMILIES], int32_t x, int32_t y, int32_t z) {
    set_run(&runs[FAMILY_X], x, z, y);
    set_run(&runs[FAMILY_Z], z, x, y);
    set_run(&runs[FAMILY_DIAGONAL], x + z, x, y);
}

/* From line to line, `along` carries its fraction and stays exact. y is rounded down, which can only
 * make the quick tests pass less. */
NEVER_INLINE static void cross_lines(struct underside_search *search, int32_t family,
                                     const struct straight_run *run, const struct xyz *start) {
    const struct patch *patch = &search->patch;
    const int32_t bits = patch->cell_bits;
    const int32_t across = across_family(family, start->x, start->z);
    const int32_t first_line = (across >> bits) + 1;
    int32_t part = first_line * ONE(bits) - across;
    if (part >= run->length) {
        return;
    }
    /* Steps in the array, from line to line and from node to node along one. */
    const uint32_t line_step = family == FAMILY_X ? 1 : patch->columns;
    const uint32_t node_step =
        family == FAMILY_X ? patch->columns : 1 - (family == FAMILY_Z ? 0 : patch->columns);
    uint32_t line_index = patch->origin_index + (uint32_t)first_line * line_step;

    const int32_t fine_bits = step_bits(run, patch);
    const int32_t along_step = run->along_gain >> fine_bits;
    const uint32_t fine_step = (uint32_t)run->along_gain << 1 << (31 - fine_bits);
    const int32_t y_step = run->y_gain >> fine_bits;
    int32_t along = (family == FAMILY_X ? start->z : start->x) + change_over(run, part, run->along_gain);
    uint32_t fine = 0;
    int32_t y = start->y + change_over(run, part, run->y_gain);
    for (;;) {
        int32_t is_clear = 0;
        if (search->is_inside) {
            const uint32_t index = line_index + (uint32_t)(along >> bits) * node_step;
            const q16 from = height_in_array(patch, index);
            const q16 to = height_in_array(patch, index + node_step);
            const q16 ceiling = ceiling_of(search, y);
            is_clear = are_below(wrapping_sub(ceiling, from) | wrapping_sub(ceiling, to)) ||
                       clears_edge(search, y, from, to, (int32_t)((uint32_t)along << (32 - bits) >> 2));
        }
        if (!is_clear) {
            const int32_t other = across + part - (family == FAMILY_DIAGONAL ? along : 0);
            try_point(search, family == FAMILY_X ? other : along,
                      start->y + change_over(run, part, run->y_gain),
                      family == FAMILY_X ? along : other);
        }
        part += ONE(bits);
        if (part >= run->length) {
            return;
        }
        line_index += line_step;
        fine += fine_step;
        along += along_step + (fine < fine_step);
        y += y_step;
    }
}

NEVER_INLINE static void try_side(struct underside_search *search, const struct straight_run runs[FAMILIES],
                     const struct xyz *from, const struct xyz *to) {
    for (int32_t family = 0; family < FAMILIES; family++) {
        cross_lines(search, family, &runs[family], runs[family].is_reversed ? to : from);
    }
}

/* ---- Nodes under a panel ----
 *
 * From its north corner, a panel's outline runs south two ways: along one side and then the other.
 * Each row of nodes crosses both. Between those crossings the panel is straight, with the same
 * gradient in every row, so one run serves all: that of the widest, which is through a corner. */

/* Two sides, end to end. */
struct outline {
    const struct xyz *starts[2];
    const struct straight_run *runs[2];
};

/* Its x and y, so far south of the north corner. */
NEVER_INLINE static void follow_outline(const struct outline *outline, int32_t south, struct xyz *point) {
    const int32_t has_turned = south > outline->runs[0]->length;
    const struct xyz *start = outline->starts[has_turned];
    const struct straight_run *run = outline->runs[has_turned];
    const int32_t part = has_turned ? south - outline->runs[0]->length : south;
    point->x = start->x + change_over(run, part, run->along_gain);
    point->y = start->y + change_over(run, part, run->y_gain);
}

NEVER_INLINE static void try_row(struct underside_search *search, int32_t row,
                                 const struct straight_run *run, const struct xyz *west,
                                 int32_t east) {
    const struct patch *patch = &search->patch;
    const int32_t cell = cell_size(patch);
    const int32_t column = (west->x >> patch->cell_bits) + 1;
    const int32_t length = least(east - west->x, run->length);
    int32_t part = column * cell - west->x;
    if (part > length) {
        return;
    }
    const int32_t y_step = run->y_gain >> step_bits(run, patch);
    uint32_t index = index_of_node(patch, column, row);
    for (int32_t y = west->y + change_over(run, part, run->y_gain); part <= length;
         part += cell, index++, y += y_step) {
        if (!search->is_inside ||
            !are_below(wrapping_sub(ceiling_of(search, y), height_in_array(patch, index)))) {
            try_point(search, west->x + part, west->y + change_over(run, part, run->y_gain), row * cell);
        }
    }
}

/* The corners are [back or front][left or right], and the runs are those across rows. */
HOT static void try_nodes(struct underside_search *search, struct xyz corners[2][2],
                      const struct straight_run *lengthwise, const struct straight_run *crosswise) {
    const int32_t end = lengthwise->is_reversed;
    const int32_t side = crosswise->is_reversed;
    const struct xyz *north = &corners[end][side];
    struct outline ways[2];
    ways[0].starts[0] = ways[1].starts[0] = north;
    ways[0].starts[1] = &corners[!end][side];
    ways[1].starts[1] = &corners[end][!side];
    ways[0].runs[0] = ways[1].runs[1] = lengthwise;
    ways[0].runs[1] = ways[1].runs[0] = crosswise;

    struct xyz ends[2];
    struct straight_run widest;
    const struct xyz *turn = ways[0].starts[1];
    follow_outline(&ways[1], lengthwise->length, &ends[1]);
    set_run(&widest, ends[1].x - turn->x, 0, ends[1].y - turn->y);
    const int32_t west = widest.is_reversed;

    const int32_t cell = cell_size(&search->patch);
    int32_t row = (north->z >> search->patch.cell_bits) + 1;
    for (int32_t south = row * cell - north->z; south <= lengthwise->length + crosswise->length;
         south += cell, row++) {
        follow_outline(&ways[0], south, &ends[0]);
        follow_outline(&ways[1], south, &ends[1]);
        try_row(search, row, &widest, &ends[west], ends[!west].x);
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

static void try_underside(struct underside_search *search, const trundle_transform3 *body,
                          const trundle_point *underside, uint32_t count, q16 width) {
    const struct patch *patch = &search->patch;
    const int32_t axle_y = rescale(body->axle.y - patch->datum, 16, HEIGHT_Q);
    struct xyz across;
    set_xyz(&across, 0, 0, 0);
    add_length(patch, &across, width, &body->right);
    struct straight_run lengthwise[FAMILIES];
    struct straight_run crosswise[FAMILIES];
    set_runs(crosswise, across.x, across.y, across.z);

    int32_t is_inside = 1;
    struct xyz corners[2][2];
    struct xyz *back = corners[0];
    struct xyz *front = corners[1];
    for (uint32_t i = 0; i < count && !search->is_off; i++) {
        set_xyz(&front[LEFT], patch->x - across.x / 2, axle_y - across.y / 2,
                patch->z - across.z / 2);
        add_length(patch, &front[LEFT], underside[i].x, &body->forward);
        add_length(patch, &front[LEFT], underside[i].y - body->radius, &body->up);
        set_xyz(&front[RIGHT], front[LEFT].x + across.x, front[LEFT].y + across.y,
                front[LEFT].z + across.z);
        try_point(search, front[LEFT].x, front[LEFT].y, front[LEFT].z);
        try_point(search, front[RIGHT].x, front[RIGHT].y, front[RIGHT].z);
        const int32_t was_inside = is_inside;
        is_inside = is_well_inside(patch, &front[LEFT]) && is_well_inside(patch, &front[RIGHT]);
        search->is_inside = was_inside && is_inside;
        try_side(search, crosswise, &front[LEFT], &front[RIGHT]);
        if (i > 0) {
            set_runs(lengthwise, front[LEFT].x - back[LEFT].x, front[LEFT].y - back[LEFT].y,
                     front[LEFT].z - back[LEFT].z);
            try_side(search, lengthwise, &back[LEFT], &front[LEFT]);
            try_side(search, lengthwise, &back[RIGHT], &front[RIGHT]);
            try_nodes(search, corners, &lengthwise[FAMILY_Z], &crosswise[FAMILY_Z]);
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
