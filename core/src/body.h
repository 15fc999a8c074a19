/* The vehicle's frame, as a pose holds it in the world. */
#ifndef TRUNDLE_BODY_H
#define TRUNDLE_BODY_H

#include "path.h"

typedef struct body_frame {
    trundle_point axle; /* the rear one */
    direction forward;
    q16 radius;
} body_frame;

typedef struct fine_point {
    fine x, y;
} fine_point;

/* Checks the call too. TRUNDLE_BAD_POSE unless the axles are a wheelbase apart. */
trundle_status trundle_frame_of(const trundle_scene *scene, const trundle_pose *pose,
                                const void *result, body_frame *frame);

/* For a point within TRUNDLE_MAX_BODY_EXTENT. Returns 0 if it lands outside Q16.16's span. */
int32_t trundle_to_world(const body_frame *frame, const trundle_point *on_body,
                         fine_point *in_world);

#endif
