/* Where the car is. It moves by distance rolled, so it keeps an even speed over hills and kerbs. */
#ifndef VIEW_LINE_DRIVE_H
#define VIEW_LINE_DRIVE_H

#include "options/shared.h"
#include "view/model/model.h"

/* Of axles: the rear, the front, and then each trailer's. */
enum { REAR_AXLE, FRONT_AXLE, TRAILER_AXLE, MOST_AXLES = TRAILER_AXLE + TRUNDLE_MAX_TRAILERS };

/* Set the job and the train, and then start or settle it. It may be copied. */
struct line_drive {
    const struct job *job;
    const trundle_train *train; /* on the job's scene */
    trundle_pose pose;
    trundle_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    trundle_q48 rolled[MOST_AXLES];
    trundle_odometer odometers[MOST_AXLES];
    double spare;    /* LSB still to roll: less than one */
    int64_t ends[2]; /* the rear centre's x where it turns back */
};

/* At the job's first position. */
bool drive_start(struct line_drive *drive, struct diagnostics *diagnostics);

/* Each of these leaves the car where it was if the core refuses. */
bool drive_jump(struct line_drive *drive, q16 x);
bool drive_roll(struct line_drive *drive, double metres);

/* Puts the car at the same x, on a new scene. */
bool drive_settle(struct line_drive *drive, struct diagnostics *diagnostics);

/* The distance from here to where the rear centre is at x; 0 if it cannot be there. */
double drive_distance_to(const struct line_drive *drive, int64_t x);

/* The least gap under any body. False if none has an underside. */
bool drive_clearance(const struct line_drive *drive, trundle_gap *gap);

/* Each body as a model takes it. Returns how many there are. */
uint32_t drive_bodies(const struct line_drive *drive, struct body_pose bodies[MOST_BODIES]);

/* The vehicle in another pose, with this drive's spin. */
struct body_pose drive_vehicle_at(const struct line_drive *drive, const trundle_pose *pose);

#endif
