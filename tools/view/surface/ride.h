/* Driving on a surface, with nothing drawn. */
#ifndef VIEW_SURFACE_RIDE_H
#define VIEW_SURFACE_RIDE_H

#include "view/model/model.h"

#include <trundle/surface_train.h>

/* ---- ride.c ----
 * A vehicle and its trailers on a surface: where they are, and a step at a time to somewhere else.
 */

/* It may be copied, to look ahead or to go back. */
struct ride {
    const trundle_surface_train *train;
    trundle_surface_train_drive drive;
    double steer, lock; /* radians to the left: now, and at most */
    double spare;       /* LSB still to go: less than one */
};

/* Moves at most a wheelbase, with the front wheels as they are. After a failure it is where it
 * was. */
trundle_status ride_step(struct ride *ride, double metres);

/* Turns the front wheels towards a share of the lock, by at most another share of it. */
void ride_steer(struct ride *ride, double wanted, double most);

/* The least gap under any body. TRUNDLE_NO_UNDERSIDE if none has one. */
trundle_status ride_clearance(const struct ride *ride, trundle_gap3 *gap);

double ride_wheelbase(const struct ride *ride);

/* Radians between the vehicle's upright and the vertical. */
double ride_tilt(const struct ride *ride);

/* Each body as a model takes it. Returns how many there are. */
uint32_t ride_bodies(const struct ride *ride, struct body_pose bodies[MOST_BODIES]);

/* Why a step or a pose failed, for a driver. */
const char *ride_obstacle(trundle_status status);

/* ---- tour.c ----
 * The driver who takes over when nobody steers. It circles the middle of the map anticlockwise,
 * looks a few wheelbases ahead, and avoids edges, steep ground and scrapes where it can. */

/* It may be copied. Lengths are metres. */
struct tour {
    double middle_x, middle_z, radius;
    double wanted;  /* share of the lock */
    double to_plan; /* still to go before it looks ahead again */
    double to_back; /* still to go the other way, out of a dead end */
};

struct tour tour_from(const struct ride *ride);

/* Goes at most an eighth of a wheelbase; negative tours in reverse. Returns why it could not. */
trundle_status tour_step(struct tour *tour, struct ride *ride, double metres);

/* Starts the ride at a level, clear place on the tour's circle, or failing that anywhere that it
 * can stand. False if no such place was found. */
bool tour_find_start(struct ride *ride, q16 heading);

#endif
