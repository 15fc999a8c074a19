/* Q formats, and small operations on integers.
 *
 * A number in Qn is an integer that counts 2^-n. Where a name ends in _qn, that is its format. The
 * product of a Qa and a Qb is in Q(a + b). */
#ifndef TRUNDLE_FIXED_INTEGER_H
#define TRUNDLE_FIXED_INTEGER_H

#include "../../include/trundle/q16.h"
#include "compiler.h"

/* 1 in Qn. */
#define ONE(n) (INT32_C(1) << (n))

ALWAYS_INLINE int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

ALWAYS_INLINE int32_t greatest(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* From one Q format to another, rounding down. The result must fit. */
ALWAYS_INLINE int32_t rescale(int32_t value, int32_t from, int32_t to) {
    TRUNDLE_ASSERT(to <= from ||
                   (value >= INT32_MIN >> (to - from) && value <= INT32_MAX >> (to - from)));
    return (value * ONE(greatest(to - from, 0))) >> greatest(from - to, 0);
}

/* To a coarser format, rounding halves up, so that adding a whole number changes no rounding. */
ALWAYS_INLINE int32_t round_to(int32_t value, int32_t from, int32_t to) {
    TRUNDLE_ASSERT(from > to && value <= INT32_MAX - ONE(from - to - 1));
    return (value + ONE(from - to - 1)) >> (from - to);
}

/* Drops one or more low bits, rounding halves up. It cannot overflow. */
ALWAYS_INLINE uint32_t round_off(uint32_t value, uint32_t bits) {
    return ((value >> (bits - 1)) + 1) >> 1;
}

ALWAYS_INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : least(value, high);
}

ALWAYS_INLINE uint32_t magnitude(int32_t value) {
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

ALWAYS_INLINE int32_t with_sign(uint32_t size, int32_t sign) {
    return (int32_t)(sign < 0 ? 0U - size : size);
}

/* The end of the range that has the sign of `sign`. */
ALWAYS_INLINE int32_t saturated(int32_t sign) {
    return sign < 0 ? INT32_MIN : INT32_MAX;
}

/* Modulo 2^32: for values whose overflow does no harm, or is undone by a later step. */
ALWAYS_INLINE int32_t wrapping_add(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

ALWAYS_INLINE int32_t wrapping_sub(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

/* It has overflowed if its sign is that of neither operand. */
ALWAYS_INLINE int32_t saturating_add(int32_t a, int32_t b) {
    const int32_t sum = wrapping_add(a, b);
    return ((sum ^ a) & (sum ^ b)) < 0 ? saturated(a) : sum;
}

/* Only operands of opposite signs overflow, and then the result loses the first's sign. */
ALWAYS_INLINE int32_t saturating_sub(int32_t a, int32_t b) {
    const int32_t difference = wrapping_sub(a, b);
    return ((a ^ b) & (a ^ difference)) < 0 ? saturated(a) : difference;
}

/* For a value other than 0. The builtin is used only where it is an instruction, not a helper. */
ALWAYS_INLINE uint32_t count_leading_zeros(uint32_t value) {
    TRUNDLE_ASSERT(value != 0);
#if defined(__GNUC__) && !defined(TRUNDLE_NARROW_MULTIPLY) &&                                      \
    (defined(__ARM_FEATURE_CLZ) || defined(__x86_64__) || defined(__riscv_zbb))
    return (uint32_t)__builtin_clz(value);
#else
    static const uint8_t in_top_four_bits[16] = {4, 3, 2, 2, 1, 1, 1, 1};
    uint32_t zeros = 0;
    if (value >> 16 == 0) {
        value <<= 16;
        zeros += 16;
    }
    if (value >> 24 == 0) {
        value <<= 8;
        zeros += 8;
    }
    if (value >> 28 == 0) {
        value <<= 4;
        zeros += 4;
    }
    return zeros + in_top_four_bits[value >> 28];
#endif
}

#endif
