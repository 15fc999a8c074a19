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
    scene->prepared.format = TRUNDLE_BAKE_FORMAT;
    return TRUNDLE_OK;
}

/* Such a scene is const, so it is prepared again on the stack. Its pieces still serve. */
COMPACT trundle_status trundle_open_format_1(struct car_room *room, const trundle_scene *scene) {
    trundle_path *path = &room->path;
    if (scene->prepared.format != 1) {
        return TRUNDLE_NOT_PREPARED;
    }
    RETURN_IF_FAILED(trundle_path_open(path, &scene->ground, scene->vehicle.radius));
    path->prepared.pieces = scene->prepared.pieces;
    path->prepared.piece_count = scene->prepared.piece_count;
    trundle_set_link(&room->link, scene->vehicle.wheelbase, 0);
    room->car.link = &room->link;
    room->car.rear = path;
    room->car.front = path;
    return TRUNDLE_OK;
}

COMPACT uint32_t trundle_pieces_used(const trundle_scene *scene) {
    if (scene == NULL || scene->prepared.format == 0) {
        return 0;
    }
    return scene->prepared.piece_count + scene->rear.prepared.piece_count +
           scene->front.prepared.piece_count;
}

COMPACT trundle_status trundle_scene_paths(const trundle_scene *scene, trundle_path *rear,
                                           trundle_path *front) {
    struct car_room room;
    RETURN_IF_FAILED(open_car(&room, scene, scene));
    if (rear != NULL) {
        trundle_copy(rear, room.car.rear, sizeof *rear);
    }
    if (front != NULL) {
        trundle_copy(front, room.car.front, sizeof *front);
    }
    return TRUNDLE_OK;
}

HOT trundle_status trundle_ground_at(const trundle_scene *scene, q16 x, trundle_sample *sample) {
    struct car_room room;
    RETURN_IF_FAILED(open_car(&room, scene, sample));
    return trundle_height_and_slope(&room.car.rear->ground, x, sample);
}

HOT trundle_status trundle_ground_heights(const trundle_scene *scene, q16 x, q16 step,
                                          uint32_t count, q16 *heights) {
    struct car_room room;
    RETURN_IF_FAILED(open_car(&room, scene, heights));
    return trundle_heights_along(&room.car.rear->ground, x, step, count, heights);
}
