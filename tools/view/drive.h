/* Where the car is. It moves by distance rolled, so it keeps an even speed over hills and kerbs. */
#ifndef VIEW_DRIVE_H
#define VIEW_DRIVE_H

#include "lib/options/shared.h"
#include "render/render.h"

struct drive {
    const struct job *job;
    trundle_pose pose;
    trundle_q48 rolled[2];     /* rear, front */
    trundle_odometer odometer; /* stays by the rear wheel */
    double spare;              /* LSB still to roll: less than one */
    int64_t ends[2];           /* the rear centre's x where it turns back */
    double speed;              /* m/s; negative reverses */
};

/* At the job's first position. */
bool drive_start(struct drive *drive, const struct job *job);

/* Each of these leaves the car where it was if the core refuses. */
bool drive_jump(struct drive *drive, q16 x);
bool drive_roll(struct drive *drive, double metres);

/* Puts the car at the same x on the job's new scene. */
bool drive_settle(struct drive *drive);

/* Rolls at its own speed, and turns back at the ends. */
void drive_cruise(struct drive *drive, double seconds);

/* The distance from here to where the rear centre is at x; 0 if it cannot be there. */
double drive_distance_to(const struct drive *drive, int64_t x);

/* A pose as the renderer takes it, with this drive's spin. */
struct render_car drive_car(const struct drive *drive, const trundle_pose *pose);

#endif
