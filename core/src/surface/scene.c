#include "scene.h"

#include "../vehicle/ranges.h"
#include "linkage.h"

NEVER_INLINE static uint32_t further(uint32_t length, q16 other) {
    return magnitude(other) > length ? magnitude(other) : length;
}

static uint32_t greatest_length(const trundle_vehicle *vehicle, q16 rise) {
    uint32_t length = further(further(magnitude(rise), vehicle->wheelbase), vehicle->track);
    length = further(further(further(length, vehicle->width), vehicle->hitch.x), vehicle->hitch.y);
    length = further(further(length, vehicle->tandem), vehicle->middle_track);
    length = further(further(length, vehicle->centre_of_mass.x), vehicle->centre_of_mass.y);
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        length = further(further(length, vehicle->underside[i].x), vehicle->underside[i].y);
    }
    return length;
}

/* What counts only on a surface, but for the suspension, which checks itself. */
static trundle_status check_extras(const trundle_vehicle *vehicle) {
    if (vehicle->track < TRUNDLE_MIN_SURFACE_TRACK) {
        return TRUNDLE_TRACK_TOO_NARROW;
    }
    if (vehicle->tyre_width < 0 || vehicle->tyre_width > vehicle->track ||
        (vehicle->tyre_width > 0 && vehicle->tyre == NULL)) {
        return TRUNDLE_BAD_TYRE;
    }
    if (vehicle->steering < TRUNDLE_STEER_FRONT || vehicle->steering > TRUNDLE_STEER_SKID) {
        return TRUNDLE_BAD_SUSPENSION;
    }
    const q16 limits = vehicle->max_step | vehicle->max_tilt | vehicle->max_twist |
                       vehicle->max_rocker | vehicle->max_bogie;
    return limits < 0 ? TRUNDLE_BAD_LIMIT : TRUNDLE_OK;
}

COMPACT trundle_status trundle_fit_vehicle(const trundle_surface_scene *scene,
                                           const trundle_vehicle *vehicle,
                                           const trundle_point *coupling,
                                           trundle_linkage *linkage) {
    const trundle_status status = check_extras(vehicle);
    if (status != TRUNDLE_OK) {
        return status;
    }
    uint32_t length =
        greatest_length(vehicle, coupling != NULL ? coupling->y - vehicle->radius : 0);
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
    return trundle_linkage_build(linkage, vehicle, coupling, &scene->grid);
}

COMPACT trundle_status trundle_take_vehicle(trundle_surface_scene *scene,
                                            const trundle_vehicle *vehicle) {
    trundle_status status = trundle_check_vehicle(vehicle);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_copy(&scene->vehicle, vehicle, sizeof *vehicle);
    status = trundle_fit_vehicle(scene, vehicle, NULL, &scene->linkage);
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
