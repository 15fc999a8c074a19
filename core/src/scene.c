/* What every scene has in common: the vehicle's ranges, and the ground's height and slope. */
#include "place.h"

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

/* Copies, or with no source zeroes. Volatile keeps a compiler from calling memcpy or memset. */
COMPACT static void fill(volatile void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)to)[i] = from == NULL ? 0 : ((const uint8_t *)from)[i];
    }
}

COMPACT trundle_status trundle_prepare(trundle_scene *scene, const trundle_ground *ground,
                                       const trundle_vehicle *vehicle, trundle_piece *pieces,
                                       uint32_t capacity) {
    if (scene == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    fill(&scene->prepared, NULL, sizeof scene->prepared);
    if (ground == NULL || vehicle == NULL || ground->kind == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = check_vehicle(vehicle);
    if (status != TRUNDLE_OK) {
        return status;
    }
    fill(&scene->ground, ground, sizeof *ground);
    fill(&scene->vehicle, vehicle, sizeof *vehicle);
    while (vehicle->wheelbase << scene->prepared.shift < 1 << 29) {
        scene->prepared.shift++;
    }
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
        scene->ground.kind->sample(scene, to_fine(x), &found);
        sample->height = (q16)round_fine(found.height);
        sample->slope = saturate(round_fine(found.slope));
    }
    return status;
}
