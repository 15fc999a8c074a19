/* A car is two paths and a reach between them. */
#ifndef TRUNDLE_VEHICLE_CAR_H
#define TRUNDLE_VEHICLE_CAR_H

#include "../../include/trundle/train.h"
#include "../path/search.h"

ALWAYS_INLINE trundle_status check_scene(const trundle_scene *scene, const void *result) {
    if (scene == NULL || result == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return scene->prepared ? TRUNDLE_OK : TRUNDLE_NOT_PREPARED;
}

/* It is the rear wheels' path, unless the front ones have a radius of their own. */
ALWAYS_INLINE const trundle_path *front_path(const trundle_scene *scene) {
    return scene->link.level.y == 0 ? &scene->rear : &scene->front;
}

ALWAYS_INLINE trundle_status check_train(const trundle_train *train, const void *result) {
    if (train == NULL || result == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return train->scene == NULL ? TRUNDLE_NOT_PREPARED : TRUNDLE_OK;
}

/* With the rear wheel in s->start, has `reach` find the front one, and rounds the pose. */
trundle_status trundle_place_front(struct search *s, const trundle_scene *scene,
                                   void (*reach)(struct search *s), trundle_pose *pose);

/* ---- Any body: a car's or a trailer's ---- */

/* Sets up the link from an axle to a joint that is `run` ahead of it and `rise` above. */
void trundle_set_link(trundle_link *link, q16 run, q16 rise);

/* The transform of a body whose link goes from its axle to a joint, both in the world. */
void trundle_link_transform(const trundle_link *link, q16 radius, const trundle_point *axle,
                            const trundle_point *joint, trundle_transform *transform);

/* The same for a caller's pose, which is checked. */
trundle_status trundle_car_transform(const trundle_scene *scene, const trundle_pose *pose,
                                     trundle_transform *transform);

/* trundle_transform_point, for a radius and a point that are known to be in range. */
trundle_status trundle_to_world(const trundle_transform *body, const trundle_point *on_body,
                                trundle_point *in_world);

trundle_status trundle_least_gap(const trundle_prepared_ground *ground,
                                 const trundle_transform *body, const trundle_point *underside,
                                 uint32_t count, trundle_gap *gap);

#endif
