/* Products and quotients that give up their last bits for speed. The counts of instructions are
 * Cortex-M0's. */
#ifndef TRUNDLE_FIXED_ROUGH_H
#define TRUNDLE_FIXED_ROUGH_H

#include "multiply.h"

/* value times a Q30 fraction of at most about 1, without the product of their low 15 bits. It is
 * short by less than 3, and exact for fractions of 0, 1 and -1. 13 instructions. */
ALWAYS_INLINE int32_t scale_q30(int32_t value, int32_t fraction) {
    TRUNDLE_ASSERT(magnitude(fraction) < ONE(30) + ONE(15));
#if defined(THUMB_1_ASSEMBLY)
    int32_t value_high;
    int32_t fraction_high;
    __asm__(".syntax unified\n asrs %[v_high], %[v], #15\n lsls %[v], #17\n lsrs %[v], #17\n"
            "asrs %[f_high], %[f], #15\n lsls %[f], #17\n lsrs %[f], #17\n"
            "muls %[v], %[f_high]\n muls %[f], %[v_high]\n muls %[v_high], %[f_high]\n"
            "asrs %[v], #15\n asrs %[f], #15\n adds %[v], %[f]\n adds %[v], %[v_high]\n"
            : [v] "+&l"(value), [f] "+&l"(fraction), [v_high] "=&l"(value_high),
              [f_high] "=&l"(fraction_high)
            :
            : "cc");
    return value;
#elif UINTPTR_MAX > UINT32_MAX && !defined(TRUNDLE_NARROW_MULTIPLY)
    return (int32_t)(((int64_t)(value >> 15) * fraction) >> 15) +
           (((value & (ONE(15) - 1)) * (fraction >> 15)) >> 15);
#else
    int32_t value_high = value >> 15;
    int32_t fraction_high = fraction >> 15;
    return value_high * fraction_high + ((value_high * (fraction & (ONE(15) - 1))) >> 15) +
           (((value & (ONE(15) - 1)) * fraction_high) >> 15);
#endif
}

/* The same with only 14 bits of the fraction. 8 instructions. */
ALWAYS_INLINE int32_t scale_q14(int32_t value, int32_t fraction_q30) {
    return 4 * mul_short(value, rescale(fraction_q30, 30, 14));
}

/* scale_q30 as a call, where speed matters less than size. */
int32_t trundle_scale_q30(int32_t value, int32_t fraction);

/* The sum of two of them. */
int32_t trundle_mix_q30(int32_t a, int32_t a_fraction, int32_t b, int32_t b_fraction);

/* 1 / divisor, to 1 part in 4,000. */
struct rough_divisor {
    int32_t mantissa; /* 2^29 / (divisor 2^shift), in Q16 */
    int32_t shift;
};

/* Takes 0 as 1. */
void trundle_rough_divisor(int32_t divisor, struct rough_divisor *result);

/* dividend 2^bits / divisor, with the dividend up to 4 short, and held within +-limit. */
int32_t trundle_rough_quotient(int32_t dividend, const struct rough_divisor *divisor, int32_t bits,
                               int32_t limit);

#endif
