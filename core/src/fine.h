/* The geometry's own arithmetic. It works 256 times finer than Q16.16, and rounds once at the end.
 */
#ifndef TRUNDLE_FINE_H
#define TRUNDLE_FINE_H

#include "../include/trundle/q16.h"
#include "root_table.h"
#include "wide.h"

/* Q24 metres */
typedef int64_t fine;

#define FINE_LSB 256
#define FINE_ONE (1 << 24)

ALWAYS_INLINE fine to_fine(q16 value) {
    return (fine)value * FINE_LSB;
}

/* Halves round up, so that moving the origin never changes a result. */
ALWAYS_INLINE int64_t round_fine(fine value) {
    return (value + FINE_LSB / 2) >> 8;
}

ALWAYS_INLINE int32_t fits_32_bits(int64_t value) {
    return value == (int32_t)value;
}

ALWAYS_INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

ALWAYS_INLINE int32_t saturate(int64_t value) {
    return fits_32_bits(value) ? (int32_t)value : value < 0 ? -INT32_MAX : INT32_MAX;
}

ALWAYS_INLINE int64_t wide_magnitude(int64_t value) {
    return value < 0 ? -value : value;
}

/* 1 / sqrt(x) in Q16 for x in [1, 4) in Q30, by linear interpolation. Relative error 2^-13. */
ALWAYS_INLINE int32_t rough_inverse_root(uint32_t x) {
    const uint16_t *entry = &trundle_inverse_roots[(x >> 25) - 32];
    return entry[0] - (((entry[0] - entry[1]) * (int32_t)(x << 7 >> 16)) >> 16);
}

/* mul_wide: a call where that is long, and in line where it is one instruction. */
#ifdef TRUNDLE_NARROW_MULTIPLY
int64_t trundle_product(int32_t a, int32_t b);
#else
#define trundle_product mul_wide
#endif

/* sqrt(value), within 1, for value in [0, 2^62). Below 0 it is 0. */
int32_t trundle_root(int64_t value);

/* dividend / divisor in Q24, saturated, with a relative error of 2^-23. 0 if either is 0. */
int32_t trundle_ratio(int64_t dividend, int64_t divisor);

/* whole * part / total, within 1, for 0 <= part <= total, total in (0, 2^41] and |whole| <= 2^41.
 */
fine trundle_share(fine whole, fine part, fine total);

/* The length of (x, y) in Q32 m, for coordinates up to 2^41. Relative error 2^-28. */
int64_t trundle_length(fine x, fine y);

typedef struct direction {
    int32_t x, y; /* Q30 */
} direction;

/* (x, y) over its length, within 2^-28. That of (0, 0) is (1, 0). */
direction trundle_direction(fine x, fine y);

#endif
