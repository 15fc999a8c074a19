/* Square roots. Every estimate is kept below the true root, so that remainders are never negative
 * and an exact test can end the search. */
#include "q16_internal.h"
#include "root_table.h"

/* A chord of the table, with its rounding, lies less than this far above the curve. */
#define CHORD_EXCESS 8U

ALWAYS_INLINE uint64_t squared(uint32_t value) {
#ifdef TRUNDLE_NARROW_MULTIPLY
    uint32_t high = value >> 16;
    uint32_t low = value & 0xFFFF;
    uint64_t ends = (uint64_t)(high * high) << 32 | (uint32_t)(low * low);
    return ends + ((uint64_t)(high * low) << 17);
#else
    return (uint64_t)value * value;
#endif
}

/* 2^31 / sqrt(top), for top >= 2^30: good to 12 bits. */
static uint32_t inverse_root(uint32_t top) {
    const uint16_t *entry = &trundle_inverse_roots[(top >> 25) - 32];
    uint32_t fall = (uint32_t)entry[0] - entry[1];
    return entry[0] - ((fall * ((top >> 9) & 0xFFFF)) >> 16) - CHORD_EXCESS;
}

/* 2^16 sqrt(top), good to 23 bits: top times its inverse root, then one Newton step. */
static uint32_t estimate_root(uint32_t top, uint32_t inverse) {
    uint32_t root = ((top >> 16) * inverse) >> 15;
    return (root << 16) + ((((top - root * root) >> 6) * inverse) >> 10);
}

/* The nearest integer to the root of a square under 2^62: the least r with square - r^2 <= r.
 * The estimate is usually that already, and never needs more than two further steps. */
static q16 rounded_root(uint64_t square) {
    uint32_t high = (uint32_t)(square >> 32);
    uint32_t low = (uint32_t)square;
    uint32_t shift = 0; /* of the root, when the square is moved up to fill 64 bits */
    if (high == 0) {
        if (low == 0) {
            return 0;
        }
        high = low;
        low = 0;
        shift = 16;
    }
    uint32_t zeros = count_leading_zeros(high) & ~1U;
    uint32_t top = high << zeros | low >> 1 >> (31 - zeros);
    shift += zeros / 2;

    uint32_t inverse = inverse_root(top);
    uint32_t root = round_off(estimate_root(top, inverse), shift);
    for (;;) {
        int64_t excess = (int64_t)(square - squared(root));
        if (excess <= (int64_t)root) {
            return (q16)root;
        }
        uint32_t step = (((uint32_t)(excess >> 27) << shift) * inverse) >> 21; /* excess / 2 root */
        root += step > 0 ? step : 1;
    }
}

/* Correctly rounded: the integer root of value * 2^16. */
q16 q16_sqrt(q16 value) {
    return value < 0 ? 0 : rounded_root((uint64_t)value << 16);
}

/* Correctly rounded: the integer root of the exact sum of squares. */
q16 q16_hypot(q16 x, q16 y) {
    uint64_t sum = squared(magnitude(x)) + squared(magnitude(y));
    return sum >= (uint64_t)Q16_MAX * Q16_MAX ? Q16_MAX : rounded_root(sum);
}
