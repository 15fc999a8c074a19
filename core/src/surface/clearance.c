/* The least vertical gap between an underside and the ground, one panel at a time. */
#include "panel.h"
#include "scene.h"

/* No corner is over 128 m from the axle, so with the axle this near the datum, all are in range. */
#define HIGHEST_AXLE (PATCH_RELIEF - Q16_INT(128))

/* Adds a length in metres, along a direction. */
static void add_length(const struct patch *patch, struct xyz *point, q16 length,
                       const trundle_direction *direction) {
    int32_t units = units_of(patch, length);
    point->x += trundle_scale_q30(units, direction->x);
    point->y += trundle_scale_q30(rescale(length, 16, HEIGHT_Q), direction->y);
    point->z += trundle_scale_q30(units, direction->z);
}

/* Tries the corners at a point of the outline, and the panel that ends there if one does. */
NEVER_INLINE HOT static void extend_outline(struct panel_search *search,
                                            const trundle_transform3 *body, q16 x, q16 y,
                                            int32_t is_first) {
    const struct patch *patch = &search->patch;
    struct underside_panel *panel = &search->panel;
    struct xyz *back = &panel->corner;
    const struct xyz *across = &panel->sides[CROSSWISE];
    struct xyz left;
    set_xyz(&left, patch->x - across->x / 2,
            rescale(body->axle.y - patch->datum, 16, HEIGHT_Q) - across->y / 2,
            patch->z - across->z / 2);
    add_length(patch, &left, x, &body->forward);
    add_length(patch, &left, y - body->radius, &body->up);
    trundle_try_point(search, left.x, left.y, left.z);
    trundle_try_point(search, left.x + across->x, left.y + across->y, left.z + across->z);
    if (!is_first && !search->is_off) {
        set_xyz(&panel->sides[LENGTHWISE], left.x - back->x, left.y - back->y, left.z - back->z);
        trundle_panel_prepare(panel);
        (patch->mesh != NULL ? patch->mesh_calls->try_panel : trundle_try_nodes)(search);
    }
    set_xyz(back, left.x, left.y, left.z);
}

/* A grown outline is lowest with each leg that falls shifted back, and each that rises shifted
 * ahead. A level leg stretches. */
static void try_underside(struct panel_search *search, const trundle_transform3 *body,
                          const struct underside *underside) {
    struct xyz *across = &search->panel.sides[CROSSWISE];
    set_xyz(across, 0, 0, 0);
    add_length(&search->patch, across, underside->width, &body->right);
    const trundle_point *last = &underside->points[underside->count - 1];
    q16 shift = -underside->back;
    for (const trundle_point *point = underside->points; point <= last && !search->is_off;
         point++) {
        const int32_t is_first = point == underside->points;
        const int32_t ends_level = !is_first && point[-1].y == point->y;
        const q16 next_shift = point == last || point[1].y > point->y ? underside->ahead
                               : point[1].y < point->y                ? -underside->back
                                                                      : shift;
        if (!ends_level || next_shift <= shift) {
            extend_outline(search, body, point->x + shift, point->y, is_first);
        }
        if (next_shift != shift) {
            extend_outline(search, body, point->x + next_shift, point->y, 0);
        }
        shift = next_shift;
    }
}

/* A Q22 offset's part along a direction, as a q16. */
HOT static q16 part_along(const struct xyz *offset, const trundle_direction *direction) {
    int32_t part = trundle_mix_q30(offset->x, direction->x, offset->z, direction->z) +
                   trundle_scale_q30(offset->y, direction->y);
    return round_to(part, HEIGHT_Q, 16);
}

static void report(const struct panel_search *search, const trundle_transform3 *body,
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

HOT trundle_status trundle_underside_clearance(const trundle_surface_scene *scene,
                                               const trundle_transform3 *body,
                                               const struct underside *underside,
                                               trundle_gap3 *gap) {
    if (underside->count == 0) {
        return TRUNDLE_NO_UNDERSIDE;
    }
    if (!trundle_is_transform3(body)) {
        return TRUNDLE_BAD_POSE;
    }
    struct panel_search search;
    trundle_status status = open_patch(&search.patch, scene, body->axle.x, body->axle.z);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (body->axle.y > search.patch.datum + HIGHEST_AXLE ||
        body->axle.y < search.patch.datum - HIGHEST_AXLE) {
        return TRUNDLE_STEEP;
    }
    search.is_off = 0;
    search.gap = INT32_MAX;
    try_underside(&search, body, underside);
    if (search.is_off) {
        return search.patch.lack;
    }
    report(&search, body, gap);
    return TRUNDLE_OK;
}

trundle_status trundle_body_clearance(const trundle_surface_scene *scene,
                                      const trundle_transform3 *body,
                                      const trundle_point *underside, uint32_t count, q16 width,
                                      trundle_gap3 *gap) {
    struct underside plain;
    plain.points = underside;
    plain.count = count;
    plain.width = width;
    plain.back = 0;
    plain.ahead = 0;
    return trundle_underside_clearance(scene, body, &plain, gap);
}

HOT trundle_status trundle_surface_clearance(const trundle_surface_scene *scene,
                                             const trundle_surface_pose *pose, trundle_gap3 *gap) {
    trundle_status status = check_surface_call(scene, pose, gap);
    if (status != TRUNDLE_OK) {
        return status;
    }
    const trundle_vehicle *vehicle = &scene->vehicle;
    return trundle_body_clearance(scene, &pose->body, vehicle->underside, vehicle->underside_count,
                                  vehicle->width != 0 ? vehicle->width : vehicle->track, gap);
}
