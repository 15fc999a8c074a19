/* A drive is searched one leg at a time, each with its own small copy of the ground. Here the
 * vehicle always faces higher x: driving backward, the ground is reflected instead. */
#ifndef TRUNDLE_SWEEP_LEG_H
#define TRUNDLE_SWEEP_LEG_H

#include "lib/sweep/path.h"

struct leg {
    const struct sweep_request *request;
    enum sweep_direction direction;
    double drive_from, drive_to;
    double from, to; /* the rear centre's x over this leg */
    bool started;

    trundle_scene scene; /* always a profile: waves become one within 12 micrometres */
    struct chain ground;
    struct path path;

    trundle_point *points;
    trundle_piece *pieces;
    size_t point_room, piece_room;
};

/* Before the first leg. */
struct leg leg_start(const struct sweep_request *request, enum sweep_direction direction);

/* Moves `from` and `to` on to the next leg. False after the last. */
bool leg_advance(struct leg *leg);

/* Fills in the scene, the ground and the path. Returns NULL, or what went wrong. */
const char *leg_load(struct leg *leg);

void leg_free(struct leg *leg);

/* From the leg's x to the request's, or back. */
static inline double leg_reflect(const struct leg *leg, double x) {
    return leg->direction == SWEEP_BACKWARD ? -x : x;
}

/* How far from the rear centre any part of the vehicle can be, when its underside is lifted. */
double vehicle_reach(const trundle_vehicle *vehicle, double lift);

/* The greatest lift that is tried. */
double lift_limit(const struct sweep_request *request);

#endif
