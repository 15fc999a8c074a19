/* What follows from the two axles: pitch, the four wheels, and any point of the body. */
#include "search.h"

COMPACT q16 trundle_pitch(const trundle_pose *pose) {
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
        q16 half_track = (scene->vehicle.track + 1) >> 1;
        centres[i].x = wheel->centre.x;
        centres[i].y = wheel->centre.y;
        centres[i].z = i % 2 == TRUNDLE_REAR_LEFT ? -half_track : half_track;
    }
    return status;
}

COMPACT trundle_status trundle_body_to_world(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point on_body, trundle_point *in_world) {
    trundle_status status = check_call(scene, pose == NULL ? NULL : in_world);
    if (status != TRUNDLE_OK) {
        return status;
    }
    local dx = trundle_to_local(pose->front.centre.x, pose->rear.centre.x);
    local dy = trundle_to_local(pose->front.centre.y, pose->rear.centre.y);
    local length = hypotenuse(dx, dy);
    if (magnitude(length - scene->vehicle.wheelbase * LOCAL_LSB) > 8 * LOCAL_LSB) {
        return TRUNDLE_BAD_POSE;
    }
    if (magnitude(on_body.x) > TRUNDLE_MAX_BODY_EXTENT ||
        magnitude(on_body.y) > TRUNDLE_MAX_BODY_EXTENT) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    dx *= 1 << scene->prepared.shift;
    dy *= 1 << scene->prepared.shift;
    length = hypotenuse(dx, dy);
    int32_t cosine = trundle_scale(dx, Q30_ONE, length);
    int32_t sine = trundle_scale(dy, Q30_ONE, length);
    q16 up = on_body.y - scene->vehicle.radius;
    q16 x = q16_add(pose->rear.centre.x, trundle_dot(on_body.x, cosine, -up, sine));
    q16 y = q16_add(pose->rear.centre.y, trundle_dot(on_body.x, sine, up, cosine));
    if (magnitude(x) >= Q16_MAX || magnitude(y) >= Q16_MAX) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    in_world->x = x;
    in_world->y = y;
    return TRUNDLE_OK;
}
