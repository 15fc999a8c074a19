#include "scene.h"

#include "../fixed/angle.h"
#include "../vehicle/ranges.h"
#include "chassis.h"

static uint32_t further(uint32_t length, q16 other) {
    return magnitude(other) > length ? magnitude(other) : length;
}

static uint32_t greatest_length(const trundle_vehicle *vehicle, q16 rise) {
    uint32_t length = further(further(magnitude(rise), vehicle->wheelbase), vehicle->track);
    length = further(further(further(length, vehicle->width), vehicle->hitch.x), vehicle->hitch.y);
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        length = further(further(length, vehicle->underside[i].x), vehicle->underside[i].y);
    }
    return length;
}

/* Q32 turns, for a direction that is at most upright. Adding the sine of what is left cubes the
 * error each time, and needs no table of arctangents in flash. */
static int32_t angle_of(const struct direction *direction) {
    int32_t angle = 0;
    for (int32_t i = 0; i < 5; i++) {
        struct direction so_far;
        trundle_direction_of((uint32_t)angle, &so_far);
        int32_t left_q30 =
            trundle_mix_q30(direction->sine, so_far.cosine, -direction->cosine, so_far.sine);
        angle += trundle_turns_of(rescale(left_q30, 30, 29));
    }
    return angle;
}

COMPACT trundle_status trundle_fit_vehicle(const trundle_surface_scene *scene,
                                           const trundle_vehicle *vehicle, q16 rise,
                                           trundle_spine *spine) {
    if (vehicle->track < TRUNDLE_MIN_SURFACE_TRACK) {
        return TRUNDLE_TRACK_TOO_NARROW;
    }
    uint32_t length = greatest_length(vehicle, rise);
    if (length > TRUNDLE_MAX_SURFACE_LENGTH) {
        return TRUNDLE_TOO_BIG_FOR_SURFACE;
    }
    q16 radius = greatest(vehicle->radius, trundle_front_radius(vehicle));
    const trundle_q32 spacing = scene->map.spacing;
    if (scene->mesh == NULL &&
        ((trundle_q32)length * (Q16_ONE / TRUNDLE_MAX_CELLS_SPANNED) > spacing ||
         (trundle_q32)radius * (Q16_ONE / TRUNDLE_MAX_CELLS_IN_RADIUS) > spacing)) {
        return TRUNDLE_CELLS_TOO_SMALL;
    }

    int32_t run_q23 = rescale(vehicle->wheelbase, 16, HEIGHT_Q + 1);
    int32_t rise_q23 = rescale(rise, 16, HEIGHT_Q + 1);
    struct direction level;
    trundle_normalise(run_q23, rise_q23, &level);
    spine->length =
        trundle_mul_q30(trundle_hypotenuse(run_q23, rise_q23), scene->grid.to_units >> 1);
    spine->level_pitch = angle_of(&level);
    spine->cosine = level.cosine;
    spine->sine = level.sine;
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_take_vehicle(trundle_surface_scene *scene,
                                            const trundle_vehicle *vehicle) {
    trundle_status status = trundle_check_vehicle(vehicle);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_copy(&scene->vehicle, vehicle, sizeof *vehicle);
    status = trundle_fit_vehicle(scene, vehicle, trundle_front_radius(vehicle) - vehicle->radius,
                                 &scene->spine);
    scene->prepared = status == TRUNDLE_OK;
    return status;
}

COMPACT trundle_status trundle_surface_prepare(trundle_surface_scene *scene,
                                               const trundle_height_map *map,
                                               const trundle_vehicle *vehicle) {
    if (scene == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    scene->prepared = 0;
    if (map == NULL || vehicle == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    const trundle_status status = trundle_map_check(map);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_copy(&scene->map, map, sizeof *map);
    scene->mesh = NULL;
    scene->mesh_calls = NULL;
    trundle_grid_prepare(&scene->grid, map);
    return trundle_take_vehicle(scene, vehicle);
}
