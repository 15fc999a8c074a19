/* Preparing a scene, and asking about its ground and its paths. */

#include "../fixed/root.h"
#include "car.h"
#include "ranges.h"

COMPACT void trundle_set_link(trundle_link *link, q16 run, q16 rise) {
    trundle_set_length(link, trundle_hypotenuse(local_length(run), local_length(rise)));
    link->level.x = run;
    link->level.y = rise;
}

COMPACT trundle_status trundle_prepare(trundle_scene *scene, const trundle_ground *ground,
                                       const trundle_vehicle *vehicle, trundle_piece *pieces,
                                       uint32_t capacity) {
    if (scene == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    /* The ground and the vehicle may be the scene's own, so they are left until they are copied. */
    trundle_copy(&scene->prepared, NULL, sizeof *scene - offsetof(trundle_scene, prepared));
    if (ground == NULL || vehicle == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    const q16 front_radius = trundle_front_radius(vehicle);
    RETURN_IF_FAILED(trundle_check_vehicle(vehicle));
    trundle_copy(&scene->ground, ground, sizeof *ground);
    trundle_copy(&scene->vehicle, vehicle, sizeof *vehicle);
    trundle_set_link(&scene->link, vehicle->wheelbase, front_radius - vehicle->radius);
    RETURN_IF_FAILED(trundle_path_prepare(&scene->rear, ground, vehicle->radius, pieces, capacity));
    if (front_radius != vehicle->radius) {
        const uint32_t used = scene->rear.prepared.piece_count;
        RETURN_IF_FAILED(trundle_path_prepare(&scene->front, ground, front_radius,
                                              used > 0 ? pieces + used : pieces, capacity - used));
    }
    scene->prepared = 1;
    return TRUNDLE_OK;
}

COMPACT uint32_t trundle_pieces_used(const trundle_scene *scene) {
    if (scene == NULL || !scene->prepared) {
        return 0;
    }
    return scene->rear.prepared.piece_count + scene->front.prepared.piece_count;
}

COMPACT trundle_status trundle_scene_paths(const trundle_scene *scene, trundle_path *rear,
                                           trundle_path *front) {
    RETURN_IF_FAILED(check_scene(scene, scene));
    if (rear != NULL) {
        trundle_copy(rear, &scene->rear, sizeof *rear);
    }
    if (front != NULL) {
        trundle_copy(front, front_path(scene), sizeof *front);
    }
    return TRUNDLE_OK;
}

HOT trundle_status trundle_ground_at(const trundle_scene *scene, q16 x, trundle_sample *sample) {
    RETURN_IF_FAILED(check_scene(scene, sample));
    return trundle_height_and_slope(&scene->rear.ground, x, sample);
}

HOT trundle_status trundle_ground_heights(const trundle_scene *scene, q16 x, q16 step,
                                          uint32_t count, q16 *heights) {
    RETURN_IF_FAILED(check_scene(scene, heights));
    return trundle_heights_along(&scene->rear.ground, x, step, count, heights);
}
