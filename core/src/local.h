/* The geometry's own arithmetic.
 *
 * It works on "local" lengths: Q21 offsets from an origin near the rear wheel. Those are 32 times
 * finer than Q16.16, reach past the longest wheelbase and still fit 32 bits. Results are rounded
 * once. */
#ifndef TRUNDLE_LOCAL_H
#define TRUNDLE_LOCAL_H

#include "../include/trundle/q16.h"
#include "root_table.h"
#include "wide.h"

typedef int32_t local;

#define LOCAL_LSB 32
#define LOCAL_METRE (1 << 21)

/* Further than any wheel or contact that matters. */
#define LOCAL_LIMIT Q16_INT(540)

/* 1 as a fraction or in a direction, and as a slope. */
#define Q30_ONE (1 << 30)
#define Q24_ONE (1 << 24)

ALWAYS_INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

/* a - b, wrapping. For values that may be too far apart, but only where that does no harm. */
ALWAYS_INLINE int32_t difference(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

/* value - origin, held within LOCAL_LIMIT. */
local trundle_to_local(q16 value, q16 origin);

/* Halves round up, so that moving the origin never changes a result. */
ALWAYS_INLINE q16 from_local(local offset, q16 origin) {
    return (q16)((uint32_t)origin + (uint32_t)((offset + LOCAL_LSB / 2) >> 5));
}

/* Copies, or with no source zeroes. A compiler may turn a struct's assignment into a call of
 * memcpy. */
void trundle_copy(volatile void *to, const void *from, size_t size);

/* value^2 / 2^30, short by less than 2, for |value| < 2^30.5. */
ALWAYS_INLINE int32_t square(int32_t value) {
    int32_t high = value >> 15;
    return high * high + ((high * (value - high * 32768)) >> 14);
}

/* 1 / sqrt(1 + x) in Q16 for x in [0, 3) in Q30, by linear interpolation. Relative error 2^-13. */
ALWAYS_INLINE int32_t rough_inverse_root(uint32_t x) {
    const uint16_t *entry = &trundle_inverse_roots[x >> 25];
    return entry[0] - (((entry[0] - entry[1]) * (int32_t)(x << 7 >> 16)) >> 16);
}

/* a b: a call where that is long, and in line where it is one instruction. */
#ifdef TRUNDLE_NARROW_MULTIPLY
int64_t trundle_product(int32_t a, int32_t b);
#else
#define trundle_product(a, b) ((int64_t)(a) * (b))
#endif

/* (a b + c d) / 2^30, rounded. */
int32_t trundle_dot(int32_t a, int32_t b, int32_t c, int32_t d);

/* sqrt(a b + c d), within 1, for a sum under 2^62. That of a negative sum is 0. */
int32_t trundle_root(int32_t a, int32_t b, int32_t c, int32_t d);

ALWAYS_INLINE int32_t mul_q30(int32_t a, int32_t b) {
    return trundle_dot(a, b, 0, 0);
}

ALWAYS_INLINE int32_t root_of_product(int32_t a, int32_t b) {
    return trundle_root(a, b, 0, 0);
}

ALWAYS_INLINE int32_t hypotenuse(int32_t x, int32_t y) {
    return trundle_root(x, x, y, y);
}

/* a b / c, rounded, and at most UINT32_MAX. */
uint32_t trundle_share(uint32_t a, uint32_t b, uint32_t c);

/* a b / c, rounded, and within +-INT32_MAX. */
int32_t trundle_scale(int32_t a, int32_t b, int32_t c);

#endif
