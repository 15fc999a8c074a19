/* What preparing works out. It is public so that a scene can live on the stack, or be baked into
 * flash; a program has no need to read it. "Qn" is an integer that counts 2^-n. */
#ifndef TRUNDLE_PREPARED_H
#define TRUNDLE_PREPARED_H

#include "ground.h"

/* A stretch of a profile's centre path. It ends where the next begins. Together they cover
 * all of Q16.16's span, and the last only marks the end. */
typedef struct trundle_piece {
    int64_t length;       /* Q32 m: distance rolled at the start */
    q16 x, y;             /* the start, rounded down */
    int32_t u, v;         /* arc: the pivot's x and y in Q16; others: the direction in Q30 */
    int32_t slope;        /* line: dy/dx times 2^slope_shift */
    uint8_t x_low, y_low; /* eight more bits of the start */
    uint8_t slope_shift;
    uint8_t shape; /* TRUNDLE_PIECE_LINE and so on */
} trundle_piece;

/* A sin(K x + phase). */
typedef struct trundle_wave_term {
    uint32_t phase;              /* Q32 turns, at x = 0 */
    int32_t rate_high, rate_low; /* Q32 and Q64 turns for each LSB of x; they add */
    int32_t amplitude;           /* Q25 m: A */
    int32_t slope;               /* Q27: A K */
    int32_t curvature;           /* Q14: A K^2, as a share of the ground's max_curvature */
} trundle_wave_term;

typedef struct trundle_prepared_ground {
    trundle_ground given;
    q16 margin;       /* m: it is not defined this near the ends of Q16.16's span */
    q16 period;       /* m, if it loops; else 0 */
    q16 feature_size; /* m: its slope changes little in much less than this */

    /* Smooth ground */
    q16 max_slope, max_curvature;
    int32_t height_noise;  /* Q21 m: how far apart the errors of two heights can be */
    q16 slope_noise;       /* the same for two slopes, or 0 if that is under an LSB */
    int32_t parabola_rate; /* Q26 per m: see ground/peak.c */
    int32_t quartic_rate;  /* likewise, or 0 if the fourth derivative has no known limit */
    trundle_wave_term waves[TRUNDLE_MAX_WAVES];
} trundle_prepared_ground;

typedef struct trundle_prepared_path {
    q16 last_x; /* m: no wheel is placed further than this from x = 0 */

    /* On smooth ground */
    int32_t max_spoke; /* Q21 m: no contact is further than this from its centre's x */
    q16 tightness;     /* radius times max_curvature: from 1, a wheel may bridge a trough */
    int32_t last_step; /* Q21 m: a step this short may follow the tangent; 0 unless gentle */

    /* On a profile */
    const trundle_piece *pieces;
    uint32_t piece_count;
} trundle_prepared_path;

/* A rigid bar from an axle to the next joint: the front axle, or a trailer's coupling. */
typedef struct trundle_link {
    int32_t length;         /* Q21 m */
    uint32_t shift;         /* the length, shifted left by this, is in [2^29, 2^30) */
    int32_t length_squared; /* the square of that, over 2^30 */
    trundle_point level;    /* m: from the axle to the joint, on level ground */

} trundle_link;

/* The formats of baked scene that these headers can read. tools/upgrade-baked converts format 1. */
#define TRUNDLE_BAKE_FORMAT_OLDEST 2
#define TRUNDLE_BAKE_FORMAT 2

/* Format 2 is written in these macros, whose parameters never change. So a later release may change
 * any struct, and C++ needs no designated initialisers. */
/* clang-format off */
#define TRUNDLE_WAVE_2(amplitude, wavenumber, phase) {amplitude, wavenumber, phase}
#define TRUNDLE_GROUND_2(kind, waves, points, count) {kind, waves, points, count, 0, 0}
#define TRUNDLE_VEHICLE_2(underside, count, radius, wheelbase, track, front_radius, width,         \
                          hitch_x, hitch_y)                                                        \
    {radius, wheelbase, track, underside, count, front_radius, width, {hitch_x, hitch_y},   \
     0, 0, 0, 0, {0, 0}, {0, 0}, 0, 0, 0, {0, 0}, 0, 0, 0, 0, 0}
#define TRUNDLE_TRAILER_2(underside, count, radius, track, width, coupling_x, coupling_y,          \
                          hitch_x, hitch_y)                                                        \
    {radius, track, underside, count, width, {coupling_x, coupling_y}, {hitch_x, hitch_y},        \
     0, 0, 0, 0, 0, 0, 0}
#define TRUNDLE_PIECE_2(length, x, y, u, v, slope, x_low, y_low, slope_shift, shape)               \
    {length, x, y, u, v, slope, x_low, y_low, slope_shift, shape}
#define TRUNDLE_WAVE_TERM_2(phase, rate_high, rate_low, amplitude, slope, curvature)               \
    {phase, rate_high, rate_low, amplitude, slope, curvature}
#define TRUNDLE_LINK_2(length, shift, length_squared, level_x, level_y)                            \
    {length, shift, length_squared, {level_x, level_y}}
#define TRUNDLE_PATH_2(radius, last_x, max_spoke, tightness, last_step, pieces, piece_count,       \
                       ground, feature_size, max_slope, max_curvature, height_noise,               \
                       parabola_rate, quartic_rate, wave_0, wave_1, wave_2, wave_3)                \
    {radius, {last_x, max_spoke, tightness, last_step, pieces, piece_count},                       \
     {ground, 0, 0, feature_size, max_slope, max_curvature, height_noise, 0, parabola_rate,        \
      quartic_rate, {wave_0, wave_1, wave_2, wave_3}}}
#define TRUNDLE_SCENE_2(ground, vehicle, link, rear, front)                                        \
    {ground, vehicle, 1, link, rear, front}
#define TRUNDLE_TRAIN_2(scene, count, trailer_0, link_0, path_0, trailer_1, link_1, path_1,        \
                        trailer_2, link_2, path_2)                                                 \
    {scene, count, {trailer_0, trailer_1, trailer_2}, {link_0, link_1, link_2},                    \
     {path_0, path_1, path_2}}

#define TRUNDLE_NO_WAVE_TERM_2 TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0)
#define TRUNDLE_NO_LINK_2 TRUNDLE_LINK_2(0, 0, 0, 0, 0)
#define TRUNDLE_NO_TRAILER_2 TRUNDLE_TRAILER_2(0, 0, 0, 0, 0, 0, 0, 0, 0)
#define TRUNDLE_NO_PATH_2                                                                          \
    TRUNDLE_PATH_2(0, 0, 0, 0, 0, 0, 0, TRUNDLE_GROUND_2(0, 0, 0, 0), 0, 0, 0, 0, 0, 0,            \
                   TRUNDLE_NO_WAVE_TERM_2, TRUNDLE_NO_WAVE_TERM_2, TRUNDLE_NO_WAVE_TERM_2,         \
                   TRUNDLE_NO_WAVE_TERM_2)
/* clang-format on */

#endif
