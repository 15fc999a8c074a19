/* A drive: a state that the caller owns, and steps a distance along the ground. It holds no
 * pointer, so a copy of it is a snapshot to roll back to.
 *
 * A step is taken in parts of at most a quarter of the rear radius or 1/32 of the wheelbase,
 * whichever is longer. Each part is a chord of the rear wheel's path. So it drifts from the true
 * distance by 1/2 LSB either way, and where the path turns by an angle within the part, it goes too
 * far by at most this share of it:
 *
 *     1 / cos(angle / 2) - 1
 *
 * Steps of under 1/4 mm wait until they add up to that.
 *
 * On a strip that loops, x is kept within one lap, so a drive never leaves the span. */
#ifndef TRUNDLE_DRIVE_H
#define TRUNDLE_DRIVE_H

#include "train.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How far a wheel has turned since the start. */
typedef struct trundle_turning {
    trundle_q48 spin;  /* radians, not wrapped; 0 for a knife edge */
    int32_t remainder; /* private */
} trundle_turning;

typedef struct trundle_drive {
    trundle_pose pose;
    trundle_q48 distance; /* m that the rear wheel has rolled */
    trundle_turning rear, front;
    int32_t laps; /* of a loop: each has taken its length off the pose's x */

    /* Private */
    q16 waiting;                  /* m of steps not yet taken */
    int32_t rounded_x, rounded_y; /* Q21 m: what rounding took off the rear centre */
} trundle_drive;

/* Starts with the rear centre at x. */
trundle_status trundle_drive_start(const trundle_scene *scene, q16 x, trundle_drive *drive);

/* Rolls forward, or backward if the distance is negative, onto the ground as it is now. If a part
 * fails, the drive is left where the part before it ended. */
trundle_status trundle_drive_step(const trundle_scene *scene, trundle_drive *drive, q16 distance);

/* The same with trailers. */
typedef struct trundle_train_drive {
    trundle_drive car;
    trundle_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    trundle_turning wheels[TRUNDLE_MAX_TRAILERS];
    trundle_drive before; /* private: for undoing a part */
} trundle_train_drive;

trundle_status trundle_train_start(const trundle_train *train, q16 x, trundle_train_drive *drive);
trundle_status trundle_train_step(const trundle_train *train, trundle_train_drive *drive,
                                  q16 distance);

#ifdef __cplusplus
}
#endif

#endif
