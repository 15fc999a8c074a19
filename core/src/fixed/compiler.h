/* What the core asks of a compiler.
 *
 * It assumes two's complement, with an arithmetic >> and wrapping conversions to signed types. C99
 * leaves these to the implementation, and the typedef below refuses one that differs. It does not
 * assume that an int has more than 16 bits. */
#ifndef TRUNDLE_FIXED_COMPILER_H
#define TRUNDLE_FIXED_COMPILER_H

#include <stddef.h>
#include <stdint.h>

typedef char trundle_needs_twos_complement[(-5 >> 1 == -3 && (int32_t)0xFFFFFFFFU == -1) ? 1 : -1];

/* States what the code relies on, whatever the caller passes. Define it to have that checked. */
#ifndef TRUNDLE_ASSERT
#define TRUNDLE_ASSERT(condition) ((void)0)
#endif

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COMPACT __attribute__((cold, noinline)) /* compiled for size */
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#define COMPACT
#endif

/* Cortex-M0 keeps only the low half of a product, and can neither divide nor count leading zeros.
 * A test defines this on the host to prove that doing without gives the same bits. */
#if defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_8M_BASE__)
#define TRUNDLE_NARROW_MULTIPLY 1
#endif

/* For what runs in every frame. With only eight registers, inlining gains nothing. */
#ifdef TRUNDLE_NARROW_MULTIPLY
#define HOT COMPACT
#else
#define HOT
#endif

/* Copies, or with no source zeroes. A compiler may turn the assignment of a struct, or a plain
 * loop, into a call of memcpy, which the core must do without. */
void trundle_copy(volatile void *to, const void *from, size_t size);

/* The same, four times as quick, for what holds nothing but 32-bit integers. */
void trundle_copy_words(volatile void *to, const void *from, size_t size);

#endif
