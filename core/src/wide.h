/* Integer operations that C99 lacks, or that small processors do badly.
 *
 * The core assumes two's complement, with an arithmetic >> and wrapping conversions to signed
 * types. C99 leaves these to the implementation, and the typedef below refuses one that differs. */
#ifndef TRUNDLE_WIDE_H
#define TRUNDLE_WIDE_H

#include <stdint.h>

typedef char trundle_needs_twos_complement[(-5 >> 1 == -3 && (int32_t)0xFFFFFFFFU == -1) ? 1 : -1];

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COMPACT __attribute__((cold, noinline)) /* compiled for size */
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#define COMPACT
#endif

/* Cortex-M0 keeps only the low half of a product, so there products are built from 16-bit halves.
 * A test defines this on the host to prove that both ways give the same bits. */
#if defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_8M_BASE__)
#define TRUNDLE_NARROW_MULTIPLY 1
#endif

/* For the fast path, which gains from inlining only where there are registers to spare. */
#ifdef TRUNDLE_NARROW_MULTIPLY
#define HOT COMPACT
#define HOT_PART COMPACT static
#else
#define HOT
#define HOT_PART ALWAYS_INLINE
#endif

/* The same steps as the C below, in fewer registers than a compiler manages with. */
#if defined(TRUNDLE_NARROW_MULTIPLY) && defined(__thumb__) && defined(__GNUC__)
#define THUMB_1_ASSEMBLY 1
#define UNUSED __attribute__((unused))
/* clang-format off */
#define MUL_HIGH(a, b, a_low, b_low, middle) /* into a */                                          \
    "uxth " a_low ", " a "\n asrs " a ", #16\n uxth " b_low ", " b "\n asrs " b ", #16\n"          \
    "movs " middle ", " a_low "\n muls " middle ", " b_low "\n lsrs " middle ", #16\n"             \
    "muls " b_low ", " a "\n adds " middle ", " b_low "\n"                                         \
    "muls " a_low ", " b "\n uxth " b_low ", " middle "\n adds " a_low ", " b_low "\n"             \
    "muls " a ", " b "\n asrs " middle ", #16\n adds " a ", " middle "\n"                          \
    "asrs " a_low ", #16\n adds " a ", " a_low "\n"
#define MUL_HIGH_30(a, b, a_low, b_low, middle) /* into a, for |a| + |b| < 2^31 - 2^18 */        \
    "uxth " a_low ", " a "\n asrs " a ", #16\n uxth " b_low ", " b "\n asrs " b ", #16\n"          \
    "movs " middle ", " a_low "\n muls " middle ", " b_low "\n lsrs " middle ", #16\n"             \
    "muls " b_low ", " a "\n adds " middle ", " b_low "\n muls " a_low ", " b "\n"                 \
    "adds " middle ", " a_low "\n muls " a ", " b "\n asrs " middle ", #16\n adds " a ", " middle "\n"
#define MUL_SHORT(a, b, low) /* into a, keeping b */                                               \
    "uxth " low ", " a "\n asrs " a ", #16\n muls " low ", " b "\n muls " a ", " b "\n"            \
    "asrs " low ", #16\n adds " a ", " low "\n"
/* clang-format on */
#endif

ALWAYS_INLINE uint32_t magnitude(int32_t value) {
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

/* floor(a * b / 2^32) */
ALWAYS_INLINE int32_t mul_high(int32_t a, int32_t b) {
#if defined(THUMB_1_ASSEMBLY)
    int32_t a_low;
    int32_t b_low;
    int32_t middle;
    __asm__(".syntax unified\n" MUL_HIGH("%0", "%1", "%2", "%3", "%4")
            : "+&l"(a), "+&l"(b), "=&l"(a_low), "=&l"(b_low), "=&l"(middle)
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

/* floor(a * b / 2^16), for b in [-32768, 32767] */
ALWAYS_INLINE int32_t mul_short(int32_t a, int32_t b) {
#if defined(THUMB_1_ASSEMBLY)
    int32_t low;
    __asm__(".syntax unified\n" MUL_SHORT("%0", "%2", "%1") : "+&l"(a), "=&l"(low) : "l"(b) : "cc");
    return a;
#elif defined(TRUNDLE_NARROW_MULTIPLY)
    return (a >> 16) * b + (((a & 0xFFFF) * b) >> 16);
#else
    return mul_high(a, b * 65536);
#endif
}

#endif
