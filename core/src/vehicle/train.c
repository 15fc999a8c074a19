/* Each trailer's wheel is a reach backward from the hitch that holds its coupling. */
#include "car.h"
#include "ranges.h"

/* With the longest wheelbase, this keeps a link within TRUNDLE_MAX_REACH. */
#define MAX_COUPLING_HEIGHT Q16_INT(80)

COMPACT trundle_status trundle_train_prepare(trundle_train *train, const trundle_scene *scene,
                                             const trundle_trailer *trailers, uint32_t count,
                                             trundle_piece *pieces, uint32_t capacity) {
    if (train == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    train->scene = NULL;
    RETURN_IF_FAILED(check_scene(scene, count > 0 ? (const void *)trailers : train));
    if (count > TRUNDLE_MAX_TRAILERS) {
        return TRUNDLE_BAD_TRAILER_COUNT;
    }

    for (uint32_t i = 0; i < count; i++) {
        const trundle_trailer *trailer = &trailers[i];
        trundle_vehicle as_vehicle;
        RETURN_IF_FAILED(trundle_check_trailer(trailer, &as_vehicle));
        if (magnitude(trailer->coupling.y) > MAX_COUPLING_HEIGHT) {
            return TRUNDLE_BAD_HITCH;
        }
        RETURN_IF_FAILED(trundle_path_prepare(&train->paths[i], &scene->ground, trailer->radius,
                                              pieces, capacity));
        trundle_copy(&train->trailers[i], trailer, sizeof *trailer);
        trundle_set_link(&train->links[i], trailer->coupling.x,
                         trailer->coupling.y - trailer->radius);
        const uint32_t used = train->paths[i].prepared.piece_count;
        pieces = used > 0 ? pieces + used : pieces;
        capacity -= used;
    }
    train->count = count;
    train->scene = scene;
    return TRUNDLE_OK;
}

HOT trundle_status trundle_tow(const trundle_train *train, const trundle_pose *car,
                               trundle_trailer_pose *trailers) {
    trundle_transform car_body;
    RETURN_IF_FAILED(check_train(train, trailers));
    RETURN_IF_FAILED(trundle_body_transform(train->scene, car, &car_body));
    const trundle_transform *ahead = &car_body;
    const trundle_point *on_body = &train->scene->vehicle.hitch;
    for (uint32_t i = 0; i < train->count; i++) {
        trundle_trailer_pose *pose = &trailers[i];
        const trundle_link *link = &train->links[i];
        trundle_point hitch;
        RETURN_IF_FAILED(trundle_to_world(ahead, on_body, &hitch));
        RETURN_IF_FAILED(trundle_reach_from(&train->paths[i], &hitch, link, -1, &pose->wheel));
        trundle_link_transform(link, train->paths[i].radius, &pose->wheel.centre, &hitch,
                               &pose->body);
        pose->hitch.x = hitch.x;
        pose->hitch.y = hitch.y;
        ahead = &pose->body;
        on_body = &train->trailers[i].hitch;
    }
    return TRUNDLE_OK;
}

HOT q16 trundle_trailer_pitch(const trundle_trailer_pose *pose) {
    return pose == NULL ? 0 : q16_atan2(pose->body.sine, pose->body.cosine);
}

HOT trundle_status trundle_trailer_clearance(const trundle_train *train, uint32_t index,
                                             const trundle_trailer_pose *pose, trundle_gap *gap) {
    RETURN_IF_FAILED(check_train(train, pose == NULL ? NULL : gap));
    if (index >= train->count) {
        return TRUNDLE_BAD_TRAILER_COUNT;
    }
    const trundle_trailer *trailer = &train->trailers[index];
    if (pose->body.radius != trailer->radius) {
        return TRUNDLE_BAD_POSE;
    }
    return trundle_least_gap(&train->paths[index].ground, &pose->body, trailer->underside,
                             trailer->underside_count, gap);
}
