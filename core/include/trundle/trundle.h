/* trundle rests a four-wheel car on uneven ground, in integer arithmetic alone.
 *
 * Describe a ground and a vehicle, prepare a scene from them once, then place the car anywhere.
 * x runs forward, y up and z across. Lengths are metres and angles radians, both in Q16.16.
 *
 * The caller owns all memory. Every result is a pure function of the scene and the position, so
 * threads may share a scene, though not an odometer. Unless a call returns TRUNDLE_OK, its result
 * is left untouched. */
#ifndef TRUNDLE_TRUNDLE_H
#define TRUNDLE_TRUNDLE_H

#include "heights.h"
#include "q16.h"
#include "scene.h"
#include "status.h"
#include "surface.h"
#include "surface_train.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_VERSION_MAJOR 1
#define TRUNDLE_VERSION_MINOR 0
#define TRUNDLE_VERSION_PATCH 0
#define TRUNDLE_VERSION                                                                            \
    (TRUNDLE_VERSION_MAJOR * 10000 + TRUNDLE_VERSION_MINOR * 100 + TRUNDLE_VERSION_PATCH)

/* The TRUNDLE_VERSION that the library was built with. */
uint32_t trundle_version(void);

/* ---- The ground ---- */

typedef struct trundle_sample {
    q16 height; /* m; where profile points share a station, the highest */
    q16 slope;  /* dy/dx, saturated; at a profile's point, that of the line ahead */
} trundle_sample;

trundle_status trundle_ground_at(const trundle_scene *scene, q16 x, trundle_sample *sample);

/* ---- One wheel ----
 *
 * A wheel is a rigid disc. The places where its centre can rest form the centre path, which has a
 * vertical piece wherever a wall is taller than the wheel can reach. */

typedef struct trundle_wheel {
    trundle_point centre;
    trundle_point contact; /* the forward one, if there are two */
    uint32_t on_wall;      /* 1 if a wall makes the path vertical here, else 0 */
    uint32_t piece;        /* for trundle_distance; its value may differ between releases */
} trundle_wheel;

/* The wheel whose centre is at x. At a vertical piece, that means its top. */
trundle_status trundle_rest(const trundle_scene *scene, q16 x, trundle_wheel *wheel);

/* The first wheel that touches the ground at x, or TRUNDLE_UNREACHABLE if all bridge over it. */
trundle_status trundle_rest_at_contact(const trundle_scene *scene, q16 x, trundle_wheel *wheel);

/* ---- The car ---- */

typedef struct trundle_pose {
    trundle_wheel rear;
    trundle_wheel front; /* the first place ahead on the centre path, one wheelbase from the rear */
    uint32_t rounds;     /* the work that the front wheel took; it may differ between releases */
} trundle_pose;

/* The fast solver, given the x of the rear centre or of the rear contact. */
trundle_status trundle_place(const trundle_scene *scene, q16 x, trundle_pose *pose);
trundle_status trundle_place_at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose);

/* Radians; nose up is positive. That of NULL is 0. */
q16 trundle_pitch(const trundle_pose *pose);

/* Left is z = -track / 2. */
enum { TRUNDLE_REAR_LEFT, TRUNDLE_REAR_RIGHT, TRUNDLE_FRONT_LEFT, TRUNDLE_FRONT_RIGHT };

trundle_status trundle_wheel_centres(const trundle_scene *scene, const trundle_pose *pose,
                                     trundle_point3 centres[4]);

/* ---- Rolling ---- */

/* Q48.16: the same LSB as q16, with room for any drive. */
typedef int64_t trundle_q48;

/* Remembers how far the path has been measured on waves and functions, where that takes work in
 * step with the distance. It changes speed only, and may be NULL. Start it from zero for each new
 * scene, or distances will be wrong. To count from another whole metre than 0, start it with that
 * x. */
typedef struct trundle_odometer {
    int64_t length; /* Q32 m, at x */
    q16 x;
} trundle_odometer;

/* Metres along the centre path to a wheel that this scene gave: from a profile's first station,
 * or from x = 0 on other ground. Negative behind that. */
trundle_status trundle_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                const trundle_wheel *wheel, trundle_q48 *distance);

/* Radians that a wheel turns over a distance, not wrapped. TRUNDLE_NO_SPIN if its radius is 0. */
trundle_status trundle_spin(const trundle_scene *scene, trundle_q48 distance, trundle_q48 *spin);

/* The fast solver, given the distance that the rear wheel has rolled. */
trundle_status trundle_place_at_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                         trundle_q48 distance, trundle_pose *pose);

/* ---- Clearance ---- */

typedef struct trundle_gap {
    q16 clearance;           /* m, vertical; negative is a scrape */
    trundle_point on_body;   /* in the vehicle's frame, like the underside */
    trundle_point on_ground; /* in the world, straight below that */
} trundle_gap;

/* The least gap between the ground and the whole of the vehicle's underside. */
trundle_status trundle_clearance(const trundle_scene *scene, const trundle_pose *pose,
                                 trundle_gap *gap);

/* Where a point of the vehicle's frame is in the world. */
trundle_status trundle_body_to_world(const trundle_scene *scene, const trundle_pose *pose,
                                     trundle_point on_body, trundle_point *in_world);

/* ---- Plain bisection: the same poses, by the method that is easiest to follow ---- */

typedef struct trundle_round {
    uint32_t number;     /* from 1 */
    trundle_point low;   /* a front centre known to be too near */
    trundle_point high;  /* one known to be too far */
    trundle_wheel trial; /* the wheel tried between them */
    q16 excess;          /* m: the trial's distance from the rear centre, less the wheelbase */
} trundle_round;

/* Told of each round. Pass NULL for none. */
typedef struct trundle_observer {
    void (*on_round)(void *context, const trundle_round *round);
    void *context;
} trundle_observer;

trundle_status trundle_bisect(const trundle_scene *scene, q16 x, const trundle_observer *observer,
                              trundle_pose *pose);
trundle_status trundle_bisect_at_contact(const trundle_scene *scene, q16 x,
                                         const trundle_observer *observer, trundle_pose *pose);
trundle_status trundle_bisect_at_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                          trundle_q48 distance, const trundle_observer *observer,
                                          trundle_pose *pose);

#ifdef __cplusplus
}
#endif

#endif
