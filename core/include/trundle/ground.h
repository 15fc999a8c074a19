/* The shape of the ground along a line: a curve y = f(x).
 *
 * Start every struct from zero, as designated initialisers do: in a field that a later release
 * adds, zero will mean the behaviour described here. */
#ifndef TRUNDLE_GROUND_H
#define TRUNDLE_GROUND_H

#include "heights.h"
#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_MAX_WAVES 4
#define TRUNDLE_MAX_AMPLITUDE Q16_INT(50)
#define TRUNDLE_MAX_WAVENUMBER Q16_INT(50)
#define TRUNDLE_MAX_WAVE_SLOPE Q16_INT(8)
#define TRUNDLE_MAX_FUNCTION_SLOPE Q16_INT(16)
#define TRUNDLE_MAX_FUNCTION_CURVATURE Q16_INT(1600)
#define TRUNDLE_MAX_POINTS 16000000
#define TRUNDLE_MIN_STRIP_SPACING Q16_RATIO(1, 1024)
#define TRUNDLE_MAX_STRIP_SPACING Q16_INT(100)
#define TRUNDLE_MAX_STRIP_EXTENT Q16_INT(16000) /* its length, and a height either side of 0 */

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

/* Evenly spaced heights, joined by straight lines: height i is at x = i * spacing. The heights, but
 * not this struct, may change between calls. One past TRUNDLE_MAX_STRIP_EXTENT counts as that.
 *
 * A strip is level beyond its ends, unless it loops. Then the first height follows the last, so a
 * ring buffer that is rewritten ahead of the car is an endless track. */
typedef struct trundle_strip {
    trundle_heights heights;
    q16 spacing;    /* m */
    uint32_t loops; /* 1 or 0 */
} trundle_strip;

/* Only the kinds of ground that a program names are linked into it. */
typedef struct trundle_ground_kind trundle_ground_kind;

/* The sum of `count` waves, up to TRUNDLE_MAX_WAVES. None is level ground. */
extern const trundle_ground_kind trundle_waves_kind;

/* Straight lines through `count` points in order of x, level beyond both ends. Points may share a
 * station, as at a kerb, but there are at least two stations. */
extern const trundle_ground_kind trundle_profile_kind;

/* The caller's `function`. */
extern const trundle_ground_kind trundle_function_kind;

/* A `strip` of `count` heights, two or more. */
extern const trundle_ground_kind trundle_strip_kind;

typedef struct trundle_ground {
    const trundle_ground_kind *kind;
    const trundle_wave *waves;
    const trundle_point *points;
    uint32_t count; /* of waves, points or heights */
    const trundle_function *function;
    const trundle_strip *strip;
} trundle_ground;

typedef struct trundle_sample {
    q16 height; /* m; where profile points share a station, the highest */
    q16 slope;  /* dy/dx, saturated; at a profile's point, that of the line ahead */
} trundle_sample;

#ifdef __cplusplus
}
#endif

#endif
