/* Trailers along a line. Each is a path, and a reach backward from the hitch ahead of it. */
#ifndef TRUNDLE_TRAIN_H
#define TRUNDLE_TRAIN_H

#include "car.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A car and its trailers. It points at the scene, and at the trailers' undersides and pieces. */
typedef struct trundle_train {
    const trundle_scene *scene;
    uint32_t count;
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    trundle_link links[TRUNDLE_MAX_TRAILERS];
    trundle_path paths[TRUNDLE_MAX_TRAILERS]; /* use these for a trailer's distance and spin */
} trundle_train;

/* Hangs `count` trailers in a row from the hitch of the scene's vehicle. On a profile, each takes
 * pieces as a path does. */
trundle_status trundle_train_prepare(trundle_train *train, const trundle_scene *scene,
                                     const trundle_trailer *trailers, uint32_t count,
                                     trundle_piece *pieces, uint32_t capacity);

typedef struct trundle_trailer_pose {
    trundle_point hitch; /* the one that holds it, in the world */
    trundle_wheel wheel;
    trundle_transform body;
} trundle_trailer_pose;

/* Fills a pose for each trailer. If one cannot reach the ground, the status is TRUNDLE_OUT_OF_REACH
 * and only those ahead of it are filled. */
trundle_status trundle_tow(const trundle_train *train, const trundle_pose *car,
                           trundle_trailer_pose *trailers);

/* Radians; nose up is positive. That of NULL is 0. */
q16 trundle_trailer_pitch(const trundle_trailer_pose *pose);

/* trundle_clearance for a trailer; the first is 0. */
trundle_status trundle_trailer_clearance(const trundle_train *train, uint32_t index,
                                         const trundle_trailer_pose *pose, trundle_gap *gap);

#ifdef __cplusplus
}
#endif

#endif
