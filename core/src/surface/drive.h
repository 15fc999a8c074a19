/* Stepping a car over a surface, for itself or at the head of a train. */
#ifndef TRUNDLE_SURFACE_DRIVE_H
#define TRUNDLE_SURFACE_DRIVE_H

#include "../../include/trundle/surface.h"

/* What is dragged behind a car. */
struct tail {
    q16 shortest; /* m: the shortest of the wheelbase and the trailers */
    /* Called each time that the car has a new pose, with 1 if it got there by rolling. */
    trundle_status (*follow)(struct tail *follower, int32_t has_rolled);
};

/* trundle_surface_drive_step, but a failure may leave the drive part of the way. The follower may
 * be NULL. */
trundle_status trundle_drive_along(const trundle_surface_scene *scene, trundle_surface_drive *drive,
                                   q16 distance, q16 steer, struct tail *follower);

/* Adds to what a wheel has rolled since its centre was at `before`, while its body turned in plan
 * by some Q32 turns. Returns its whole spin. */
int64_t trundle_roll_wheel(const trundle_wheel3 *wheel, const trundle_point3 *before, q16 radius,
                           int32_t turn, int64_t *rolled);

#endif
