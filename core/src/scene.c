/* What every scene has in common: the vehicle's ranges, and the ground's height and slope. */
#include "search.h"

static int32_t is_outline(const trundle_point *points, uint32_t count) {
    if (points == NULL || count < 2) {
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (magnitude(points[i].x) > TRUNDLE_MAX_BODY_EXTENT ||
            magnitude(points[i].y) > TRUNDLE_MAX_BODY_EXTENT ||
            (i > 0 && points[i].x < points[i - 1].x)) {
            return 0;
        }
    }
    return 1;
}

static trundle_status check_vehicle(const trundle_vehicle *vehicle) {
    if (vehicle->radius < 0 || vehicle->radius > TRUNDLE_MAX_RADIUS) {
        return TRUNDLE_BAD_RADIUS;
    }
    if (vehicle->wheelbase < TRUNDLE_MIN_WHEELBASE || vehicle->wheelbase > TRUNDLE_MAX_WHEELBASE) {
        return TRUNDLE_BAD_WHEELBASE;
    }
    if (vehicle->track < 0 || vehicle->track > TRUNDLE_MAX_TRACK) {
        return TRUNDLE_BAD_TRACK;
    }
    if (vehicle->underside_count > 0 && !is_outline(vehicle->underside, vehicle->underside_count)) {
        return TRUNDLE_BAD_UNDERSIDE;
    }
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_prepare(trundle_scene *scene, const trundle_ground *ground,
                                       const trundle_vehicle *vehicle, trundle_piece *pieces,
                                       uint32_t capacity) {
    if (scene == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_copy(&scene->prepared, NULL, sizeof scene->prepared);
    if (ground == NULL || vehicle == NULL || ground->kind == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = check_vehicle(vehicle);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_copy(&scene->ground, ground, sizeof *ground);
    trundle_copy(&scene->vehicle, vehicle, sizeof *vehicle);
    local wheelbase = vehicle->wheelbase * LOCAL_LSB;
    for (; wheelbase < Q30_ONE / 2; wheelbase *= 2) {
        scene->prepared.shift++;
    }
    scene->prepared.wheelbase_squared = mul_q30(wheelbase, wheelbase);
    status = ground->kind->prepare(scene, pieces, capacity);
    if (status == TRUNDLE_OK) {
        scene->prepared.format = TRUNDLE_BAKE_FORMAT;
    }
    return status;
}

COMPACT trundle_status trundle_ground_at(const trundle_scene *scene, q16 x,
                                         trundle_sample *sample) {
    ground_sample found;
    trundle_status status = check_call(scene, sample);
    if (status == TRUNDLE_OK) {
        found.base.slope = 0;
        take_sample(scene, x, 0, &found);
        sample->height = found.base.height + ((found.height + 64) >> 7);
        sample->slope = found.base.slope + ((found.slope + 256) >> 9);
    }
    return status;
}
