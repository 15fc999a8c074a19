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

/* As a max_step, lets a wheel climb any face. */
#define TRUNDLE_NO_LIMIT Q16_MAX

/* Naming one of these links its code, so a plain car with thin wheels pays for none of them. */
typedef struct trundle_tyre_kind trundle_tyre_kind;
typedef struct trundle_suspension trundle_suspension;

#ifdef __cplusplus
extern "C" {
#endif

extern const trundle_tyre_kind trundle_wide_tyre;     /* a cylinder, `tyre_width` across */
extern const trundle_suspension trundle_tandem;       /* beams, with a pair of rear axles */
extern const trundle_suspension trundle_rocker;       /* a rocker each side, and a differential */
extern const trundle_suspension trundle_rocker_bogie; /* the same, with a bogie on each rocker */

#ifdef __cplusplus
}
#endif

enum {
    TRUNDLE_STEER_FRONT,   /* it turns about a centre in line with the rear axle */
    TRUNDLE_STEER_CORNERS, /* in line with the middle axle, or the middle of the wheelbase */
    TRUNDLE_STEER_SKID     /* in line with the middle of the wheelbase, and no wheel steers */
};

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

    /* The rest counts only on a surface. */
    const trundle_tyre_kind *tyre;        /* &trundle_wide_tyre, or NULL for thin discs */
    const trundle_suspension *suspension; /* NULL for two beam axles */
    q16 tyre_width;                       /* m; more than 0 needs `tyre` */
    q16 tandem;                           /* m, between the rear axles of a tandem */
    trundle_point pivot, bogie;           /* of the rockers, and of their bogies */
    q16 middle_axle;                      /* m: the x of a rocker-bogie's middle wheels */
    q16 middle_track;                     /* m, between them; 0 means the track */
    int32_t steering;                     /* TRUNDLE_STEER_FRONT and so on */
    trundle_point centre_of_mass;         /* a y of 0 means that it is not known */
    /* m: the tallest step that a wheel may climb, or TRUNDLE_NO_LIMIT. 0 means the wheel's radius;
     * on a knife edge, the body's ride height, or no limit if it has no underside. */
    q16 max_step;
    q16 max_tilt, max_twist, max_rocker, max_bogie; /* rad; 0 means no limit */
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

    /* On a surface, as for a vehicle. The only suspension is &trundle_tandem. */
    const trundle_tyre_kind *tyre;
    const trundle_suspension *suspension;
    q16 tyre_width, tandem, max_step, max_tilt, max_bogie;
} trundle_trailer;

/* The front wheels' radius in metres, whichever way it was given. */
static inline q16 trundle_front_radius(const trundle_vehicle *vehicle) {
    if (vehicle->front_radius == TRUNDLE_KNIFE_EDGE) {
        return 0;
    }
    return vehicle->front_radius == 0 ? vehicle->radius : vehicle->front_radius;
}

/* The x of the line across the vehicle on which the centre of every turn lies. */
static inline q16 trundle_turning_line(const trundle_vehicle *vehicle) {
    if (vehicle->steering == TRUNDLE_STEER_FRONT) {
        return 0;
    }
    const int32_t has_middle =
        vehicle->steering == TRUNDLE_STEER_CORNERS && vehicle->middle_axle != 0;
    return has_middle ? vehicle->middle_axle : vehicle->wheelbase / 2;
}

#endif
