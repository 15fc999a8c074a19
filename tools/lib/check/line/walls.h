/* The faces that block a drive. */
#ifndef TRUNDLE_SWEEP_WALLS_H
#define TRUNDLE_SWEEP_WALLS_H

#include "lib/check/line/stance.h"

/* Start from zero, and set `drive`. */
struct wall_search {
    struct sweep_drive *drive;
    size_t wall_capacity;
    double latest_top;     /* x, since faces that overlap are one wall */
    double steepest_slope; /* of all the ground seen, up or down */
};

/* Adds a leg's walls to the drive's. Legs come in order. False if memory is short. */
bool walls_of_leg(struct wall_search *search, const struct sweep_leg *leg);

/* What a wheel of this radius under this body can climb. */
double step_limit(const struct sweep_request *request, const struct sweep_body *body,
                  double radius);

#endif
