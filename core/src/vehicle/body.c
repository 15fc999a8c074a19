/* What follows from the axles: pitch, the four wheels, and any point of the body. */
#include "../fixed/angle.h"
#include "car.h"

/* How far a pose's link may be from its length. */
#define MOST_STRETCH (8 * LOCAL_LSB)

HOT q16 trundle_pitch(const trundle_pose *pose) {
    if (pose == NULL) {
        return 0;
    }
    int32_t angle_q29 = trundle_angle_of(saturating_sub(pose->front.centre.x, pose->rear.centre.x),
                                         saturating_sub(pose->front.centre.y, pose->rear.centre.y));
    return round_angle(wrapping_sub(angle_q29, trundle_angle_of(pose->level.x, pose->level.y)));
}

COMPACT trundle_status trundle_wheel_centres(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point3 centres[4]) {
    RETURN_IF_FAILED(check_scene(scene, pose == NULL ? NULL : centres));
    const q16 half_track = (scene->vehicle.track + 1) / 2;
    for (int32_t i = 0; i < 4; i++) {
        const trundle_wheel *wheel = i < TRUNDLE_FRONT_LEFT ? &pose->rear : &pose->front;
        centres[i].x = wheel->centre.x;
        centres[i].y = wheel->centre.y;
        centres[i].z = i % 2 == TRUNDLE_REAR_LEFT ? -half_track : half_track;
    }
    return TRUNDLE_OK;
}

/* The body is turned by the link's angle now, less its angle on level ground. Within 2^-26. */
HOT void trundle_link_transform(const trundle_link *link, q16 radius, const trundle_point *axle,
                                const trundle_point *joint, trundle_transform *transform) {
    const local dx = local_length(joint->x - axle->x);
    const local dy = local_length(joint->y - axle->y);
    struct direction pitch;
    if (link->level.y == 0) {
        trundle_normalise(dx, dy, &pitch);
    } else {
        const int32_t scale = ONE(link->shift);
        const int32_t level_x = local_length(link->level.x) * scale;
        const int32_t level_y = local_length(link->level.y) * scale;
        trundle_normalise(trundle_dot_q30(dx * scale, level_x, dy * scale, level_y),
                          trundle_dot_q30(dy * scale, level_x, -dx * scale, level_y), &pitch);
    }
    transform->axle.x = axle->x;
    transform->axle.y = axle->y;
    transform->radius = radius;
    transform->cosine = pitch.cosine;
    transform->sine = pitch.sine;
}

HOT trundle_status trundle_car_transform(const trundle_scene *scene, const trundle_pose *pose,
                                         trundle_transform *transform) {
    const trundle_point *rear = &pose->rear.centre;
    const trundle_point *front = &pose->front.centre;
    if (magnitude(trundle_excess(&scene->link, trundle_to_local(front->x, rear->x),
                                 trundle_to_local(front->y, rear->y))) > MOST_STRETCH) {
        return TRUNDLE_BAD_POSE;
    }
    trundle_link_transform(&scene->link, scene->rear.radius, rear, front, transform);
    return TRUNDLE_OK;
}

HOT trundle_status trundle_body_transform(const trundle_scene *scene, const trundle_pose *pose,
                                          trundle_transform *transform) {
    RETURN_IF_FAILED(check_scene(scene, pose == NULL ? NULL : transform));
    return trundle_car_transform(scene, pose, transform);
}

/* (a b + c d) / 2^30, within 3/4, for a and c up to 1,023 m. */
ALWAYS_INLINE q16 turned(local a, int32_t b, local c, int32_t d) {
    const int32_t rounding_lost = 2;
    const int32_t sum_q19 = wrapping_add(mul_high_rough(a, b), mul_high_rough(c, d));
    return round_to(sum_q19 + rounding_lost, 19, 16);
}

HOT trundle_status trundle_to_world(const trundle_transform *body, const trundle_point *on_body,
                                    trundle_point *in_world) {
    const local ahead = local_length(on_body->x);
    const local up = local_length(on_body->y - body->radius);
    const q16 x = saturating_add(body->axle.x, turned(ahead, body->cosine, -up, body->sine));
    const q16 y = saturating_add(body->axle.y, turned(ahead, body->sine, up, body->cosine));
    if (magnitude(x) >= Q16_MAX || magnitude(y) >= Q16_MAX) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    in_world->x = x;
    in_world->y = y;
    return TRUNDLE_OK;
}

HOT trundle_status trundle_transform_point(const trundle_transform *transform,
                                           trundle_point on_body, trundle_point *in_world) {
    if (transform == NULL || in_world == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if ((uint32_t)transform->radius > TRUNDLE_MAX_RADIUS) {
        return TRUNDLE_BAD_POSE;
    }
    if (magnitude(on_body.x) > TRUNDLE_MAX_BODY_EXTENT ||
        magnitude(on_body.y) > TRUNDLE_MAX_BODY_EXTENT) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    return trundle_to_world(transform, &on_body, in_world);
}

COMPACT trundle_status trundle_body_to_world(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point on_body, trundle_point *in_world) {
    trundle_transform transform;
    RETURN_IF_FAILED(trundle_body_transform(scene, pose, in_world == NULL ? NULL : &transform));
    return trundle_transform_point(&transform, on_body, in_world);
}
