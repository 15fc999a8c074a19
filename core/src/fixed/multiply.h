/* Products wider than 32 bits. The counts of instructions are Cortex-M0's, where a product is built
 * from 16-bit halves: a b = (a_high 2^16 + a_low) (b_high 2^16 + b_low). */
#ifndef TRUNDLE_FIXED_MULTIPLY_H
#define TRUNDLE_FIXED_MULTIPLY_H

#include "integer.h"

/* Given the C below, a compiler for Thumb-1 keeps halves for later and runs out of registers. So
 * there each product is also written in assembly, step for step, in registers that the compiler
 * chooses. */
#if defined(TRUNDLE_NARROW_MULTIPLY) && defined(__thumb__) && defined(__GNUC__) && __ARM_ARCH >= 6
#define THUMB_1_ASSEMBLY 1
#define SPLIT(name) "uxth %[" #name "_low], %[" #name "]\n asrs %[" #name "], #16\n"
#endif

/* floor(a b / 2^32), so a Qa and a Qb give Q(a + b - 32). 17 instructions. */
ALWAYS_INLINE int32_t mul_high(int32_t a, int32_t b) {
#if defined(THUMB_1_ASSEMBLY)
    int32_t a_low;
    int32_t b_low;
    int32_t first;
    __asm__(".syntax unified\n" SPLIT(a)
                SPLIT(b) "movs %[first], %[a_low]\n muls %[first], %[b_low]\n lsrs %[first], #16\n"
                         "muls %[b_low], %[a]\n adds %[first], %[b_low]\n"
                         "muls %[a_low], %[b]\n uxth %[b_low], %[first]\n adds %[a_low], %[b_low]\n"
                         "muls %[a], %[b]\n"
                         "asrs %[first], #16\n adds %[a], %[first]\n"
                         "asrs %[a_low], #16\n adds %[a], %[a_low]\n"
            : [a] "+&l"(a), [b] "+&l"(b), [a_low] "=&l"(a_low), [b_low] "=&l"(b_low),
              [first] "=&l"(first)
            :
            : "cc");
    return a;
#elif defined(TRUNDLE_NARROW_MULTIPLY)
    int32_t a_low = a & 0xFFFF;
    int32_t b_low = b & 0xFFFF;
    int32_t first = (a >> 16) * b_low + (int32_t)(((uint32_t)a_low * (uint32_t)b_low) >> 16);
    int32_t second = a_low * (b >> 16) + (first & 0xFFFF);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
#else
    return (int32_t)(((int64_t)a * b) >> 32);
#endif
}

/* a b / 2^32 without the product of the low halves: short by 0 to 3. 11 instructions. */
ALWAYS_INLINE int32_t mul_high_rough(int32_t a, int32_t b) {
#if defined(THUMB_1_ASSEMBLY)
    int32_t a_low;
    int32_t b_low;
    __asm__(".syntax unified\n" SPLIT(a)
                SPLIT(b) "muls %[b_low], %[a]\n muls %[a_low], %[b]\n muls %[a], %[b]\n"
                         "asrs %[b_low], #16\n adds %[a], %[b_low]\n"
                         "asrs %[a_low], #16\n adds %[a], %[a_low]\n"
            : [a] "+&l"(a), [b] "+&l"(b), [a_low] "=&l"(a_low), [b_low] "=&l"(b_low)
            :
            : "cc");
    return a;
#else
    int32_t a_high = a >> 16;
    int32_t b_high = b >> 16;
    return a_high * b_high + ((a_high * (b & 0xFFFF)) >> 16) + (((a & 0xFFFF) * b_high) >> 16);
#endif
}

/* floor(a b / 2^16) for a b of 16 bits, so a Qa and a Qb give Q(a + b - 16). 6 instructions. */
ALWAYS_INLINE int32_t mul_short(int32_t a, int32_t b) {
    TRUNDLE_ASSERT(b >= -ONE(15) && b <= ONE(15));
#if defined(THUMB_1_ASSEMBLY)
    int32_t a_low;
    __asm__(".syntax unified\n" SPLIT(a) "muls %[a_low], %[b]\n muls %[a], %[b]\n"
                                         "asrs %[a_low], #16\n adds %[a], %[a_low]\n"
            : [a] "+&l"(a), [a_low] "=&l"(a_low)
            : [b] "l"(b)
            : "cc");
    return a;
#elif defined(TRUNDLE_NARROW_MULTIPLY)
    return (a >> 16) * b + (((a & 0xFFFF) * b) >> 16);
#else
    return (int32_t)(((int64_t)a * b) >> 16);
#endif
}

/* value^2 / 2^30, short by less than 3, for |value| < 2^30.5. 8 instructions. */
ALWAYS_INLINE int32_t square_q30(int32_t value) {
    int32_t high = value >> 15;
    int32_t low = value & (ONE(15) - 1);
    return high * high + ((high * low) >> 14);
}

/* a b, exactly: a call where that is long, and in line where it is one instruction. */
#ifdef TRUNDLE_NARROW_MULTIPLY
int64_t trundle_product(int32_t a, int32_t b);
#else
#define trundle_product(a, b) ((int64_t)(a) * (b))
#endif

/* a b / 2^30, rounded: a in any format, times a fraction in Q30. */
int32_t trundle_mul_q30(int32_t a, int32_t b);

/* (a b + c d) / 2^30, rounded. */
int32_t trundle_dot_q30(int32_t a, int32_t b, int32_t c, int32_t d);

/* a b / 2^30, rounded, for |a| < 2^61. */
int64_t trundle_mul_wide_q30(int64_t a, int32_t b);

#endif
