/* Square roots. An estimate that is never too high is raised to the least r with n - r^2 <= r,
 * which is exactly the integer nearest to the root of n. */
#include "divide.h"
#include "root.h"

/* A chord of the table, with its rounding, lies less than this far above the curve. */
#define CHORD_EXCESS 8U

/* 2^31 / sqrt(top), for top >= 2^30: never too high, and good to 12 bits. */
static uint32_t inverse_root(uint32_t top) {
    return (uint32_t)rough_inverse_root(top) - CHORD_EXCESS;
}

/* 2^16 sqrt(value), for a value other than 0: never too high, and good to 23 bits. It is the value
 * times its inverse root, improved by one Newton step. */
NEVER_INLINE static uint32_t estimate_root(uint32_t value) {
    uint32_t shift = count_leading_zeros(value) / 2;
    uint32_t top = value << (2 * shift);
    uint32_t inverse = inverse_root(top);
    uint32_t root = ((top >> 16) * inverse) >> 15;
    uint32_t step = (((top - root * root) >> 6) * inverse) >> 10;
    return ((root << 16) + step) >> shift;
}

/* Correctly rounded: the integer root of value * 2^16. Its excess over the estimate's square is so
 * small that the low 32 bits of each are enough. */
q16 q16_sqrt(q16 value) {
    if (value <= 0) {
        return 0;
    }
    uint32_t root = round_off(estimate_root((uint32_t)value), 8);
    while ((int32_t)(((uint32_t)value << 16) - root * root) > (int32_t)root) {
        root++;
    }
    return (q16)root;
}

#ifdef TRUNDLE_NARROW_MULTIPLY
NEVER_INLINE static uint64_t squared(uint32_t value) {
    uint32_t high = value >> 16;
    uint32_t low = value & 0xFFFF;
    uint32_t middle = high * low + ((low * low) >> 17);
    return (uint64_t)(high * high + (middle >> 15)) << 32 | (uint32_t)(value * value);
}
#else
static uint64_t squared(uint32_t value) {
    return (uint64_t)value * value;
}
#endif

/* At most 3 too low, for a square from 1 to 2^62. */
static uint32_t estimate_wide_root(uint64_t square) {
    uint32_t fraction_bits = 16;
    uint64_t top = square;
    for (; top > UINT32_MAX; top >>= 8) {
        fraction_bits -= 4;
    }
    uint32_t root = estimate_root((uint32_t)top) >> fraction_bits;
    if (root >> 24 != 0) { /* more bits than the estimate has: add excess / (2 root) */
        root += trundle_scaled_quotient((uint32_t)((square - squared(root)) >> 12), root, 11);
    }
    return root;
}

/* Correctly rounded: the integer root of the exact sum of squares. */
q16 q16_hypot(q16 x, q16 y) {
    uint64_t sum = squared(magnitude(x)) + squared(magnitude(y));
    if (sum == 0) {
        return 0;
    }
    if (sum >= (uint64_t)Q16_MAX * Q16_MAX) {
        return Q16_MAX;
    }
    uint32_t root = estimate_wide_root(sum);
    while (sum > squared(root) + root) {
        root++;
    }
    return (q16)root;
}
