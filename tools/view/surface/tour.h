/* The driver who takes over when nobody steers. It circles the middle of the map anticlockwise,
 * looks a few wheelbases ahead, and avoids edges, steep ground and scrapes where it can. */
#ifndef VIEW_SURFACE_TOUR_H
#define VIEW_SURFACE_TOUR_H

#include "view/surface/ride.h"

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
