/* What stands on the ground: a vehicle with two axles, and trailers with one each.
 *
 * Each has a frame of its own. There, x is forward of the rear or only axle, and y is above the
 * level ground that it stands level on. Start every struct from zero, as designated initialisers
 * do: in a field that a later release adds, zero will mean the behaviour described here. */
#ifndef TRUNDLE_VEHICLE_H
#define TRUNDLE_VEHICLE_H

#include "q16.h"

#define TRUNDLE_MAX_RADIUS Q16_INT(20)
#define TRUNDLE_MIN_WHEELBASE Q16_RATIO(1, 100)
#define TRUNDLE_MAX_WHEELBASE Q16_INT(500)
#define TRUNDLE_MAX_TRACK Q16_INT(500)
#define TRUNDLE_MAX_BODY_EXTENT Q16_INT(1000)
#define TRUNDLE_MAX_TRAILERS 3

/* As a front_radius, asks for a radius of 0 under a rear wheel that has one. */
#define TRUNDLE_KNIFE_EDGE Q16_MIN

typedef struct trundle_point {
    q16 x, y; /* m */
} trundle_point;

typedef struct trundle_point3 {
    q16 x, y, z; /* m */
} trundle_point3;

typedef struct trundle_vehicle {
    q16 radius;    /* m, of the rear wheels; 0 is a knife edge */
    q16 wheelbase; /* m, the level distance between the axles on level ground */
    q16 track;     /* m, between the left and right wheels */
    /* Optional: two or more points from tail to nose. */
    const trundle_point *underside;
    uint32_t underside_count;
    q16 front_radius;    /* m, or TRUNDLE_KNIFE_EDGE; 0 means the same as the rear */
    q16 width;           /* m, of the underside, on a surface; 0 means the track */
    trundle_point hitch; /* where a trailer's coupling is held */
} trundle_vehicle;

typedef struct trundle_trailer {
    q16 radius; /* m; 0 is a knife edge */
    q16 track;  /* m */
    /* Optional: two or more points from tail to nose. */
    const trundle_point *underside;
    uint32_t underside_count;
    q16 width;              /* m, of the underside, on a surface; 0 means the track */
    trundle_point coupling; /* what the hitch ahead holds: x like a wheelbase, y within 80 m */
    trundle_point hitch;    /* where the next trailer's coupling is held */
} trundle_trailer;

/* The front wheels' radius in metres, whichever way it was given. */
static inline q16 trundle_front_radius(const trundle_vehicle *vehicle) {
    if (vehicle->front_radius == TRUNDLE_KNIFE_EDGE) {
        return 0;
    }
    return vehicle->front_radius == 0 ? vehicle->radius : vehicle->front_radius;
}

#endif
