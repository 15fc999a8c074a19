/* The least vertical gap between an underside and a height map.
 *
 * Each leg of the outline, swept across the width, is a flat panel. Both it and the ground are
 * piecewise linear, so the gap is least at a corner of a panel, where a side of a panel crosses an
 * edge of a triangle in plan, or over a node. Every one of those is tried, so the work is in step
 * with the cells under the body.
 *
 * Points here have x and z in the patch's units, and y as one of its heights. Each candidate is
 * right to a few units. */
#include "scene.h"

#include "../fixed/divide.h"
#include "../ground/patch.h"
#include "vector.h"

/* No corner is over 112 m from the axle, so with the axle this near the datum, all are in range. */
#define HIGHEST_AXLE (PATCH_RELIEF - Q16_INT(112))

struct survey {
    struct patch patch;
    int32_t is_off;     /* 1 once a height has been found missing */
    int32_t gap;        /* the least so far */
    struct vector spot; /* of the underside, where that is */
};

ALWAYS_INLINE void consider(struct survey *survey, int32_t x, int32_t y, int32_t z,
                            int32_t ground) {
    if (y - ground < survey->gap) {
        survey->gap = y - ground;
        set_vector(&survey->spot, x, y, z);
    }
}

static void consider_point(struct survey *survey, int32_t x, int32_t y, int32_t z) {
    struct facet facet;
    if (trundle_patch_facet(&survey->patch, x, z, &facet)) {
        consider(survey, x, y, z, trundle_facet_height(&survey->patch, &facet, x, z));
    } else {
        survey->is_off = 1;
    }
}

/* ---- Proportion without division ----
 *
 * For 0 <= part <= whole, value part / whole is (part 2^shift) gain / 2^30, where whole 2^shift is
 * in [2^29, 2^30) and gain is the value times that one's reciprocal. */

struct proportion {
    uint32_t shift;
    int32_t reciprocal; /* 2^59 / (whole 2^shift) */
};

static void set_whole(struct proportion *proportion, int32_t whole) {
    TRUNDLE_ASSERT(whole > 0 && whole < ONE(30));
    proportion->shift = count_leading_zeros((uint32_t)whole) - 2;
    proportion->reciprocal =
        (int32_t)trundle_scaled_quotient(ONE(29), (uint32_t)whole << proportion->shift, 30);
}

static int32_t gain_for(const struct proportion *proportion, int32_t value) {
    return trundle_mul_q30(value, proportion->reciprocal);
}

ALWAYS_INLINE int32_t share_of(const struct proportion *proportion, int32_t part, int32_t gain) {
    return trundle_mul_q30((int32_t)((uint32_t)part << (proportion->shift + 1)), gain);
}

/* ---- Sides of panels ----
 *
 * Edges lie on three families of lines, on each of which u is a whole number of cells. v runs along
 * a line: u = x and v = z, or u = z and v = x, or u = x + z and v = x. */

enum { FAMILY_X, FAMILY_Z, FAMILY_DIAGONAL, FAMILIES };

ALWAYS_INLINE int32_t u_of(int32_t family, int32_t x, int32_t z) {
    if (family == FAMILY_DIAGONAL) {
        return x + z;
    }
    return family == FAMILY_X ? x : z;
}

ALWAYS_INLINE int32_t v_of(int32_t family, int32_t x, int32_t z) {
    return family == FAMILY_X ? z : x;
}

ALWAYS_INLINE int32_t x_of(int32_t family, int32_t u, int32_t v) {
    return family == FAMILY_X ? u : v;
}

ALWAYS_INLINE int32_t z_of(int32_t family, int32_t u, int32_t v) {
    if (family == FAMILY_DIAGONAL) {
        return u - v;
    }
    return family == FAMILY_X ? v : u;
}

/* What all sides with one run have in common, for one family. */
struct course {
    int32_t family;
    int32_t length; /* in u, and not negative */
    int32_t is_backward;
    struct proportion proportion;
    int32_t v_gain, y_gain;
};

static void set_course(struct course *course, int32_t family, const struct vector *run) {
    int32_t u = u_of(family, run->x, run->z);
    course->family = family;
    course->length = (int32_t)magnitude(u);
    course->is_backward = u < 0;
    if (u != 0) {
        set_whole(&course->proportion, course->length);
        course->v_gain = gain_for(&course->proportion, v_of(family, run->x, run->z));
        course->y_gain = gain_for(&course->proportion, run->y);
    }
}

static void cross_lines(struct survey *survey, const struct course *course,
                        const struct vector *start) {
    struct patch *patch = &survey->patch;
    const int32_t family = course->family;
    const int32_t cell = cell_size(patch);
    const int32_t start_u = u_of(family, start->x, start->z);
    const int32_t start_v = v_of(family, start->x, start->z);
    const int32_t way = course->is_backward ? -1 : 1;
    int32_t line = (start_u >> patch->cell_bits) + !course->is_backward;
    for (int32_t part = (line * cell - start_u) * way; part < course->length;
         part += cell, line += way) {
        int32_t v = start_v + share_of(&course->proportion, part, course->v_gain);
        int32_t y = start->y + share_of(&course->proportion, part, course->y_gain);
        int32_t node = v >> patch->cell_bits;
        int32_t before =
            trundle_patch_node(patch, x_of(family, line, node), z_of(family, line, node));
        int32_t after =
            trundle_patch_node(patch, x_of(family, line, node + 1), z_of(family, line, node + 1));
        int32_t x = x_of(family, line * cell, v);
        int32_t z = z_of(family, line * cell, v);
        if (before == TRUNDLE_NO_HEIGHT || after == TRUNDLE_NO_HEIGHT) {
            consider_point(survey, x, y, z); /* it may only be flush with the end of the ground */
        } else {
            int32_t along_q30 = (v & (cell - 1)) << (30 - patch->cell_bits);
            consider(survey, x, y, z, before + trundle_mul_q30(after - before, along_q30));
        }
    }
}

/* ---- Nodes under a panel ----
 *
 * A panel is a corner plus parts of two runs. A node's part of one run is its distance, in plan,
 * from the line of the other. Those distances change by a constant from node to node. */

struct band {
    struct direction normal; /* to the other run, in plan */
    int32_t thickness;
    struct proportion proportion;
    int32_t y_gain;
};

/* Returns 0 if the panel is so thin in plan that its sides stand for all of it. */
static int32_t set_band(struct band *band, const struct vector *run, const struct vector *other) {
    trundle_normalise(other->z, -other->x, &band->normal);
    band->thickness = trundle_dot_q30(run->x, band->normal.cosine, run->z, band->normal.sine);
    if (band->thickness < 0) {
        band->thickness = -band->thickness;
        band->normal.cosine = -band->normal.cosine;
        band->normal.sine = -band->normal.sine;
    }
    if (band->thickness < PATCH_SLACK / 2) {
        return 0;
    }
    set_whole(&band->proportion, band->thickness);
    band->y_gain = gain_for(&band->proportion, run->y);
    return 1;
}

static int32_t depth_in(const struct band *band, int32_t x, int32_t z) {
    return trundle_dot_q30(x, band->normal.cosine, z, band->normal.sine);
}

static void cover_nodes(struct survey *survey, const struct vector *corner,
                        const struct vector *along, const struct vector *across) {
    struct patch *patch = &survey->patch;
    struct band lengthwise;
    struct band crosswise;
    if (!set_band(&lengthwise, along, across) || !set_band(&crosswise, across, along)) {
        return;
    }
    const int32_t bits = patch->cell_bits;
    const int32_t west = (corner->x + least(along->x, 0) + least(across->x, 0)) >> bits;
    const int32_t east = (corner->x + greatest(along->x, 0) + greatest(across->x, 0)) >> bits;
    const int32_t north = (corner->z + least(along->z, 0) + least(across->z, 0)) >> bits;
    const int32_t south = (corner->z + greatest(along->z, 0) + greatest(across->z, 0)) >> bits;
    for (int32_t row = north + 1; row <= south; row++) {
        for (int32_t column = west + 1; column <= east; column++) {
            int32_t x = column * cell_size(patch);
            int32_t z = row * cell_size(patch);
            int32_t p = depth_in(&lengthwise, x - corner->x, z - corner->z);
            int32_t q = depth_in(&crosswise, x - corner->x, z - corner->z);
            if (p < 0 || p > lengthwise.thickness || q < 0 || q > crosswise.thickness) {
                continue;
            }
            int32_t y = corner->y + share_of(&lengthwise.proportion, p, lengthwise.y_gain) +
                        share_of(&crosswise.proportion, q, crosswise.y_gain);
            int32_t ground = trundle_patch_node(patch, column, row);
            if (ground == TRUNDLE_NO_HEIGHT) {
                survey->is_off = 1;
                return;
            }
            consider(survey, x, y, z, ground);
        }
    }
}

/* ---- The whole underside ---- */

/* Adds a length in metres, along a direction. */
static void add_run(const struct patch *patch, struct vector *point, q16 length,
                    const trundle_direction *direction) {
    int32_t units = units_of(patch, length);
    point->x += trundle_mul_q30(units, direction->x);
    point->y += trundle_mul_q30(rescale(length, 16, HEIGHT_Q), direction->y);
    point->z += trundle_mul_q30(units, direction->z);
}

static void survey_panel(struct survey *survey, const struct vector *left,
                         const struct vector *next, const struct vector *across) {
    struct vector along;
    struct vector right;
    set_vector(&along, next->x - left->x, next->y - left->y, next->z - left->z);
    set_vector(&right, left->x + across->x, left->y + across->y, left->z + across->z);
    for (int32_t family = 0; family < FAMILIES; family++) {
        struct course course;
        set_course(&course, family, &along);
        cross_lines(survey, &course, left);
        cross_lines(survey, &course, &right);
    }
    cover_nodes(survey, left, &along, across);
}

static void survey_underside(struct survey *survey, const trundle_transform3 *body,
                             const trundle_point *underside, uint32_t count, q16 width) {
    const struct patch *patch = &survey->patch;
    struct vector across;
    struct course courses[FAMILIES];
    set_vector(&across, 0, 0, 0);
    add_run(patch, &across, width, &body->right);
    for (int32_t family = 0; family < FAMILIES; family++) {
        set_course(&courses[family], family, &across);
    }
    const int32_t axle_y = rescale(body->axle.y - patch->datum, 16, HEIGHT_Q);
    struct vector lefts[2];
    for (uint32_t i = 0; i < count && !survey->is_off; i++) {
        struct vector *left = &lefts[i % 2];
        set_vector(left, patch->x - across.x / 2, axle_y - across.y / 2, patch->z - across.z / 2);
        add_run(patch, left, underside[i].x, &body->forward);
        add_run(patch, left, underside[i].y - body->radius, &body->up);
        consider_point(survey, left->x, left->y, left->z);
        consider_point(survey, left->x + across.x, left->y + across.y, left->z + across.z);
        for (int32_t family = 0; family < FAMILIES; family++) {
            cross_lines(survey, &courses[family], left);
        }
        if (i > 0) {
            survey_panel(survey, &lefts[(i - 1) % 2], left, &across);
        }
    }
}

/* A Q22 offset's part along a direction, as a q16. */
static q16 part_along(const struct vector *offset, const trundle_direction *direction) {
    int32_t part = trundle_dot_q30(offset->x, direction->x, offset->z, direction->z) +
                   trundle_mul_q30(offset->y, direction->y);
    return round_to(part, HEIGHT_Q, 16);
}

static void report(const struct survey *survey, const trundle_transform3 *body, trundle_gap3 *gap) {
    const struct patch *patch = &survey->patch;
    struct vector offset; /* from the axle, in Q22 m */
    offset.x = trundle_mul_q30(2 * (survey->spot.x - patch->x), patch->to_metres);
    offset.y = survey->spot.y - rescale(body->axle.y - patch->datum, 16, HEIGHT_Q);
    offset.z = trundle_mul_q30(2 * (survey->spot.z - patch->z), patch->to_metres);
    gap->clearance = round_to(survey->gap, HEIGHT_Q, 16);
    gap->on_body.x = part_along(&offset, &body->forward);
    gap->on_body.y = part_along(&offset, &body->up) + body->radius;
    gap->on_body.z = part_along(&offset, &body->right);
    gap->on_ground.x = patch->world_x + round_to(offset.x, HEIGHT_Q, 16);
    gap->on_ground.y = patch->datum + round_to(survey->spot.y - survey->gap, HEIGHT_Q, 16);
    gap->on_ground.z = patch->world_z + round_to(offset.z, HEIGHT_Q, 16);
}

trundle_status trundle_body_clearance(const trundle_surface_scene *scene,
                                      const trundle_transform3 *body,
                                      const trundle_point *underside, uint32_t count, q16 width,
                                      trundle_gap3 *gap) {
    if (count == 0) {
        return TRUNDLE_NO_UNDERSIDE;
    }
    if (!trundle_is_transform3(body)) {
        return TRUNDLE_BAD_POSE;
    }
    struct survey survey;
    trundle_status status =
        trundle_patch_open(&survey.patch, &scene->map, &scene->grid, body->axle.x, body->axle.z);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (body->axle.y > survey.patch.datum + HIGHEST_AXLE ||
        body->axle.y < survey.patch.datum - HIGHEST_AXLE) {
        return TRUNDLE_STEEP;
    }
    survey.is_off = 0;
    survey.gap = INT32_MAX;
    survey_underside(&survey, body, underside, count, width);
    if (survey.is_off) {
        return survey.patch.lack;
    }
    report(&survey, body, gap);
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
