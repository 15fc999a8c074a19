/* A scene: a ground, a vehicle, and what is worked out from them once.
 *
 * Start every struct from zero, as designated initialisers do: in a field that a later release
 * adds, zero will mean the behaviour described here. */
#ifndef TRUNDLE_SCENE_H
#define TRUNDLE_SCENE_H

#include "prepared.h"
#include "q16.h"
#include "status.h"
#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_MAX_AMPLITUDE Q16_INT(50)
#define TRUNDLE_MAX_WAVENUMBER Q16_INT(50)
#define TRUNDLE_MAX_WAVE_SLOPE Q16_INT(8)
#define TRUNDLE_MAX_FUNCTION_SLOPE Q16_INT(16)
#define TRUNDLE_MAX_FUNCTION_CURVATURE Q16_INT(1600)
#define TRUNDLE_MAX_POINTS 16000000

/* amplitude * sin(wavenumber * x + phase). Its slope, amplitude * wavenumber, is limited too. */
typedef struct trundle_wave {
    q16 amplitude;  /* m, either sign */
    q16 wavenumber; /* rad/m, either sign */
    q16 phase;      /* rad */
} trundle_wave;

/* Ground of your own. The searches trust the two limits: state them too low and a wheel may cut a
 * bump, too high and it only takes longer.
 *
 * The numerical derivative is (height(x + h) - height(x - h)) / 2h. The step h is 1/32 m, halved
 * for each factor of four, or part of one, by which max_curvature is above 1. For heights rounded
 * to the nearest LSB, its error is at most (1 / 2h + 1/2) LSB + h^2 |d3y/dx3| / 6: 27 LSB on sin x.
 */
typedef struct trundle_function {
    q16 (*height)(void *context, q16 x);
    q16 (*slope)(void *context, q16 x); /* NULL for a numerical derivative */
    void *context;
    q16 max_slope;     /* above 0, and at least the greatest |dy/dx| */
    q16 max_curvature; /* 1/m; above 0, and at least the greatest |d2y/dx2| */
} trundle_function;

/* Only the kinds of ground that a program names are linked into it. */
typedef struct trundle_ground_kind trundle_ground_kind;

/* The sum of `count` waves, up to TRUNDLE_MAX_WAVES. None is level ground. */
extern const trundle_ground_kind trundle_waves_kind;

/* Straight lines through `count` points in order of x, level beyond both ends. Points may share a
 * station, as at a kerb, but there are at least two stations. */
extern const trundle_ground_kind trundle_profile_kind;

/* The caller's `function`. */
extern const trundle_ground_kind trundle_function_kind;

typedef struct trundle_ground {
    const trundle_ground_kind *kind;
    const trundle_wave *waves;
    const trundle_point *points;
    uint32_t count; /* of waves or points */
    const trundle_function *function;
} trundle_ground;

/* Read it freely, but let trundle_prepare or `trundle bake` write it. It points at the caller's
 * waves, points, function, underside and pieces, which must outlive it and stay unchanged. */
typedef struct trundle_scene {
    trundle_ground ground;
    trundle_vehicle vehicle;
    trundle_prepared prepared;
} trundle_scene;

/* Pieces enough for any profile of this many points. Most use under half of them, but preparing
 * needs a few more than it keeps. */
#define TRUNDLE_PIECES_FOR(point_count) (4 * (point_count) + 8)

/* Checks every range and fills the scene. A profile's centre path goes into `pieces`; other grounds
 * take NULL and 0. After a failure, the scene answers every call with TRUNDLE_NOT_PREPARED. */
trundle_status trundle_prepare(trundle_scene *scene, const trundle_ground *ground,
                               const trundle_vehicle *vehicle, trundle_piece *pieces,
                               uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
