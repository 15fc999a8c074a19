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

/* A stretch of a profile's centre path. It ends where the next begins; the first and the last are
 * level, and go on without end. */
typedef struct trundle_piece {
    int64_t length;       /* Q32 m: the path's length up to the start */
    q16 x, y;             /* the start, rounded down */
    int32_t u, v;         /* arc: the pivot's x and y in Q16; others: the direction in Q30 */
    int32_t slope;        /* line: dy/dx times 2^slope_shift */
    uint8_t x_low, y_low; /* eight more bits of the start */
    uint8_t slope_shift;
    uint8_t shape; /* TRUNDLE_PIECE_LINE and so on */
} trundle_piece;

typedef struct trundle_prepared_wave {
    int32_t height; /* Q25 m: the amplitude */
} trundle_prepared_wave;

typedef struct trundle_prepared {
    uint32_t format; /* TRUNDLE_BAKE_FORMAT once prepared, else 0 */
    const trundle_piece *pieces;
    uint32_t piece_count;
    trundle_prepared_wave waves[TRUNDLE_MAX_WAVES];
} trundle_prepared;

#endif
