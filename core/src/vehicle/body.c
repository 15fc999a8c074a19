/* What follows from the axles: pitch, the four wheels, and any point of the body. */
#include "../fixed/angle.h"
#include "car.h"

/* How far a pose's link may be from its length. */
#define MOST_STRETCH (8 * LOCAL_LSB)

q16 trundle_pitch(const trundle_pose *pose) {
    if (pose == NULL) {
        return 0;
    }
    int32_t angle_q29 = trundle_angle_of(q16_sub(pose->front.centre.x, pose->rear.centre.x),
                                         q16_sub(pose->front.centre.y, pose->rear.centre.y));
    return round_angle(wrapping_sub(angle_q29, trundle_angle_of(pose->level.x, pose->level.y)));
}

COMPACT trundle_status trundle_wheel_centres(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point3 centres[4]) {
    struct car car;
    RETURN_IF_FAILED(open_car(&car, scene, pose == NULL ? NULL : centres));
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
trundle_status trundle_link_transform(const trundle_link *link, q16 radius,
                                      const trundle_point *axle, const trundle_point *joint,
                                      trundle_transform *transform) {
    const local dx = trundle_to_local(joint->x, axle->x);
    const local dy = trundle_to_local(joint->y, axle->y);
    if (magnitude(trundle_excess(link, dx, dy)) > MOST_STRETCH) {
        return TRUNDLE_BAD_POSE;
    }
    struct direction now;
    trundle_normalise(dx, dy, &now);
    transform->axle.x = axle->x;
    transform->axle.y = axle->y;
    transform->radius = radius;
    if (link->sine == 0) {
        transform->cosine = now.cosine;
        transform->sine = now.sine;
    } else {
        transform->cosine = trundle_dot_q30(now.cosine, link->cosine, now.sine, link->sine);
        transform->sine = trundle_dot_q30(now.sine, link->cosine, -now.cosine, link->sine);
    }
    return TRUNDLE_OK;
}

NEVER_INLINE trundle_status trundle_body_transform(const trundle_scene *scene,
                                                   const trundle_pose *pose,
                                                   trundle_transform *transform) {
    struct car car;
    RETURN_IF_FAILED(open_car(&car, scene, pose == NULL ? NULL : transform));
    return trundle_link_transform(car.link, car.rear->radius, &pose->rear.centre,
                                  &pose->front.centre, transform);
}

/* (a b + c d) / 2^30, within 3/4, for a and c up to 1,023 m. */
ALWAYS_INLINE q16 turned(q16 a, int32_t b, q16 c, int32_t d) {
    const int32_t rounding_lost = 2;
    int32_t sum_q19 = mul_high_rough(local_length(a), b) + mul_high_rough(local_length(c), d);
    return round_to(sum_q19 + rounding_lost, 19, 16);
}

NEVER_INLINE trundle_status trundle_transform_point(const trundle_transform *transform,
                                                    trundle_point on_body,
                                                    trundle_point *in_world) {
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
    const q16 up = on_body.y - transform->radius;
    const q16 x =
        q16_add(transform->axle.x, turned(on_body.x, transform->cosine, -up, transform->sine));
    const q16 y =
        q16_add(transform->axle.y, turned(on_body.x, transform->sine, up, transform->cosine));
    if (magnitude(x) >= Q16_MAX || magnitude(y) >= Q16_MAX) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    in_world->x = x;
    in_world->y = y;
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_body_to_world(const trundle_scene *scene, const trundle_pose *pose,
                                             trundle_point on_body, trundle_point *in_world) {
    trundle_transform transform;
    RETURN_IF_FAILED(trundle_body_transform(scene, pose, in_world == NULL ? NULL : &transform));
    return trundle_transform_point(&transform, on_body, in_world);
}
