/* What follows from the two axles: pitch, the four wheels, and any point of the body. */
#include "body.h"
#include "place.h"

q16 trundle_pitch(const trundle_pose *pose) {
    if (pose == NULL) {
        return 0;
    }
    return q16_atan2(q16_sub(pose->front.centre.y, pose->rear.centre.y),
                     q16_sub(pose->front.centre.x, pose->rear.centre.x));
}

COMPACT trundle_status trundle_wheel_centres(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point3 centres[4]) {
    trundle_status status = check_call(scene, pose == NULL ? NULL : centres);
    for (int32_t i = 0; status == TRUNDLE_OK && i < 4; i++) {
        const trundle_wheel *wheel = i < TRUNDLE_FRONT_LEFT ? &pose->rear : &pose->front;
        q16 half_track = (scene->vehicle.track + 1) / 2;
        centres[i].x = wheel->centre.x;
        centres[i].y = wheel->centre.y;
        centres[i].z = i % 2 == TRUNDLE_REAR_LEFT ? -half_track : half_track;
    }
    return status;
}

COMPACT trundle_status trundle_frame_of(const trundle_scene *scene, const trundle_pose *pose,
                                        const void *result, body_frame *frame) {
    trundle_status status = check_call(scene, pose == NULL ? NULL : result);
    if (status != TRUNDLE_OK) {
        return status;
    }
    fine dx = to_fine(q16_sub(pose->front.centre.x, pose->rear.centre.x));
    fine dy = to_fine(q16_sub(pose->front.centre.y, pose->rear.centre.y));
    if (wide_magnitude((trundle_length(dx, dy) >> 16) - scene->vehicle.wheelbase) > 8) {
        return TRUNDLE_BAD_POSE;
    }
    frame->axle.x = pose->rear.centre.x;
    frame->axle.y = pose->rear.centre.y;
    frame->forward = trundle_direction(dx, dy);
    frame->radius = scene->vehicle.radius;
    return TRUNDLE_OK;
}

COMPACT int32_t trundle_to_world(const body_frame *frame, const trundle_point *on_body,
                                 fine_point *in_world) {
    q16 up = on_body->y - frame->radius;
    in_world->x =
        to_fine(frame->axle.x) +
        ((trundle_product(on_body->x, frame->forward.x) - trundle_product(up, frame->forward.y)) >>
         22);
    in_world->y =
        to_fine(frame->axle.y) +
        ((trundle_product(on_body->x, frame->forward.y) + trundle_product(up, frame->forward.x)) >>
         22);
    return fits_32_bits(in_world->x >> 8) && fits_32_bits(round_fine(in_world->x)) &&
           fits_32_bits(round_fine(in_world->y));
}

COMPACT trundle_status trundle_body_to_world(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point on_body, trundle_point *in_world) {
    body_frame frame;
    fine_point found;
    trundle_status status = trundle_frame_of(scene, pose, in_world, &frame);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (magnitude(on_body.x) > TRUNDLE_MAX_BODY_EXTENT ||
        magnitude(on_body.y) > TRUNDLE_MAX_BODY_EXTENT ||
        !trundle_to_world(&frame, &on_body, &found)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    in_world->x = (q16)round_fine(found.x);
    in_world->y = (q16)round_fine(found.y);
    return TRUNDLE_OK;
}
