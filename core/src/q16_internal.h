/* What the Q16.16 routines share. Most work on magnitudes and put the sign back last, which is what
 * makes ties round away from zero. */
#ifndef TRUNDLE_Q16_INTERNAL_H
#define TRUNDLE_Q16_INTERNAL_H

#include "../include/trundle/q16.h"
#include "wide.h"

/* The end of the range that has the sign of `sign`. */
ALWAYS_INLINE q16 saturated(int32_t sign) {
    return sign < 0 ? Q16_MIN : Q16_MAX;
}

ALWAYS_INLINE q16 with_sign(uint32_t size, int32_t sign) {
    return (q16)(sign < 0 ? 0U - size : size);
}

/* Drops one or more low bits, rounding halves up. */
ALWAYS_INLINE uint32_t round_off(uint32_t value, uint32_t bits) {
    return ((value >> (bits - 1)) + 1) >> 1;
}

/* For a value other than 0. The builtin is used only where it is an instruction, not a helper. */
ALWAYS_INLINE uint32_t count_leading_zeros(uint32_t value) {
#if defined(__GNUC__) && !defined(TRUNDLE_NARROW_MULTIPLY) &&                                      \
    (defined(__ARM_FEATURE_CLZ) || defined(__x86_64__) || defined(__riscv_zbb))
    return (uint32_t)__builtin_clz(value);
#else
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
    /* The counts for the top four bits, from 1 to 7, packed two bits each. */
    return zeros + ((0x55ACU >> (value >> 28 << 1)) & 3);
#endif
}

/* floor(dividend * 2^bits / divisor), which must fit in 32 bits. Neither operand is over 2^31, and
 * the divisor is not 0. */
uint32_t trundle_scaled_quotient(uint32_t dividend, uint32_t divisor, uint32_t bits);

#endif
