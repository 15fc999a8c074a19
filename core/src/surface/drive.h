/* Stepping a car over a surface, for itself or at the head of a train.
 *
 * A step that fails must leave the drive as it was, and a copy of one would take too much stack. So
 * a step works on the little that changes along the way, and the drive is written at the end. */
#ifndef TRUNDLE_SURFACE_DRIVE_H
#define TRUNDLE_SURFACE_DRIVE_H

#include "place.h"

struct trip {
    const trundle_surface_scene *scene;
    /* For what is dragged behind, or NULL. It is called each time that the chassis holds a new pose
     * of the car, with 1 if that got there by rolling, and may then use the chassis itself. */
    trundle_status (*follow)(struct trip *trip, int32_t has_rolled);
    q16 shortest;        /* m: of the wheelbase and the trailers */
    int32_t tangent_q28; /* of the steer */

    trundle_plan plan; /* these four are as in a drive */
    int64_t rolled[4];
    int32_t owed, run;
    trundle_point3 centres[4];
    q16 axle_y;

    trundle_placement placement; /* the last that was tried */
    int32_t has_stood;           /* 1 once there is one */
    struct chassis chassis;
};

/* Starts from a drive, with nothing behind. */
void trundle_trip_open(struct trip *trip, const trundle_surface_scene *scene,
                       const trundle_surface_drive *drive);

/* The arguments and statuses are those of trundle_surface_drive_step. */
trundle_status trundle_trip_go(struct trip *trip, q16 distance, q16 steer);

/* Ends one that went so far. If the car has stood, the chassis must hold it. */
void trundle_trip_close(const struct trip *trip, q16 distance, trundle_surface_drive *drive);

/* Moves a centre to where a wheel of the chassis now is. Returns the Q22 m that it rolled to get
 * there, while its body turned in plan by some Q32 turns. */
int32_t trundle_roll_wheel(const struct chassis *chassis, int32_t index, int32_t turn,
                           trundle_point3 *centre);

/* Q16 rad, for Q22 m. */
int64_t trundle_spin_of(int64_t rolled, q16 radius);

#endif
