/* What trundle_prepare works out. It is public so that a scene can live on the stack, or be baked
 * into flash; a program has no need to read it. "Qn" is an integer that counts 2^-n. */
#ifndef TRUNDLE_PREPARED_H
#define TRUNDLE_PREPARED_H

#include "q16.h"

/* The formats of baked scene that this header can read. */
#define TRUNDLE_BAKE_FORMAT_OLDEST 1
#define TRUNDLE_BAKE_FORMAT 1

#define TRUNDLE_MAX_WAVES 4

enum {
    TRUNDLE_PIECE_LINE = 0,
    TRUNDLE_PIECE_ARC = 1,  /* the wheel pivots on a point */
    TRUNDLE_PIECE_WALL = 2, /* vertical */
    TRUNDLE_PIECE_STEEP = 3 /* not a wall, but vertical as far as 2^-24 m can tell */
};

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

typedef struct trundle_prepared_wave {
    uint32_t phase;              /* Q32 turns, at x = 0 */
    int32_t rate_high, rate_low; /* Q32 and Q64 turns for each LSB of x; they add */
    int32_t height;              /* Q25 m: A */
    int32_t slope;               /* Q27: A K */
    int32_t bend;                /* Q15: R A K^2, on gentle ground */
} trundle_prepared_wave;

typedef struct trundle_prepared {
    uint32_t format;           /* TRUNDLE_BAKE_FORMAT once prepared, else 0 */
    uint32_t shift;            /* the wheelbase in Q21, shifted left by this, is in [2^29, 2^30) */
    int32_t wheelbase_squared; /* the square of that, over 2^30 */

    /* A profile */
    const trundle_piece *pieces;
    uint32_t piece_count;

    /* Waves and functions */
    q16 max_slope, max_curvature;
    int32_t reach;        /* Q21 m: no contact is further than this from its centre's x */
    int32_t noise;        /* Q21 m: how uncertain a height is */
    q16 grain;            /* m: the size of the ground's smallest feature */
    uint32_t single_peak; /* 1 if a wheel never has two places within reach to rest on */

    /* Waves. They are gentle if no slope passes 1 and every trough is wider than the wheel. */
    int32_t last_step;   /* Q21 m: a step this short may follow the tangent; 0 unless gentle */
    int32_t first_guess; /* Q21 m: how far ahead to look for the front contact */
    trundle_prepared_wave waves[TRUNDLE_MAX_WAVES];
} trundle_prepared;

#endif
