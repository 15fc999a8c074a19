/* An array of heights that the caller owns. The core reads it in place and keeps nothing from it,
 * so it may live in flash, or change between calls. */
#ifndef TRUNDLE_HEIGHTS_H
#define TRUNDLE_HEIGHTS_H

#include "q16.h"

/* Q32.32, for a spacing or a scale, whose rounding adds up. */
typedef int64_t trundle_q32;

/* A constant, fit for static initialisers. Both integers are positive and under 2^30. */
#define TRUNDLE_Q32_RATIO(dividend, divisor)                                                       \
    ((((trundle_q32)(dividend) << 32) + (divisor) / 2) / (divisor))

enum {
    TRUNDLE_HEIGHTS_Q16 = 0, /* each value is a q16, in metres; scale and offset are not used */
    TRUNDLE_HEIGHTS_U8 = 1,  /* each is a uint8_t, and stands for offset + value * scale, rounded */
    TRUNDLE_HEIGHTS_U16 = 2  /* the same for a uint16_t */
};

typedef struct trundle_heights {
    const void *values;
    uint32_t form;     /* TRUNDLE_HEIGHTS_Q16 and so on */
    q16 offset;        /* m */
    trundle_q32 scale; /* m for each count */
} trundle_heights;

#endif
