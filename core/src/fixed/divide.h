/* Division by multiplying, since the smallest processors have no instruction for it. */
#ifndef TRUNDLE_FIXED_DIVIDE_H
#define TRUNDLE_FIXED_DIVIDE_H

#include "integer.h"

/* 2^46 / divisor, for a divisor in (2^30, 2^31]: never too high, and under 1 part in 8,000 too low.
 * The best straight line is within 1/17, and each Newton step squares that error, from below. */
ALWAYS_INLINE uint32_t rough_reciprocal(uint32_t divisor) {
    const uint32_t intercept_q15 = (48 * ONE(15) + 8) / 17;
    const uint32_t gradient_q15 = (32 * ONE(15) + 8) / 17;
    uint32_t x = (divisor >> 15) + 1; /* Q16, from 1/2 to 1 */
    uint32_t y = intercept_q15 - ((x * gradient_q15) >> 16);
    y = (y * ((0U - x * y) >> 16)) >> 15; /* y (2 - x y), as 2 wraps to 0 in Q31 */
    return (y * ((0U - x * y) >> 16)) >> 15;
}

/* The shift that brings a divisor of at most 2^31 into (2^30, 2^31]. */
ALWAYS_INLINE uint32_t normalising_shift(uint32_t divisor) {
    return count_leading_zeros(2 * divisor - 1);
}

/* Long division by a divisor in (2^30, 2^31].
 *
 * Each digit is guessed from the reciprocal, and may be 1 too low. The remainder then stays under
 * twice the divisor, so it fits, and the next digit makes up for it. */
struct long_division {
    uint32_t divisor, reciprocal;
    uint32_t remainder, quotient;
};

/* The reciprocal's error leaves a digit of this size less than 1 too low before it is truncated. */
#define DIGIT_BITS 11U

ALWAYS_INLINE void begin_division(struct long_division *sum, uint32_t remainder, uint32_t divisor) {
    sum->divisor = divisor;
    sum->reciprocal = rough_reciprocal(divisor);
    sum->remainder = remainder;
    sum->quotient = 0;
}

/* Brings down the next `width` bits of the dividend, at most DIGIT_BITS. */
ALWAYS_INLINE void bring_down(struct long_division *sum, uint32_t bits, uint32_t width) {
    const uint32_t digit = ((sum->remainder >> 16) * sum->reciprocal) >> (30 - width);
    sum->remainder = (sum->remainder << width | bits) - digit * sum->divisor;
    sum->quotient = (sum->quotient << width) + digit;
}

ALWAYS_INLINE uint32_t exact_quotient(const struct long_division *sum) {
    return sum->remainder >= sum->divisor ? sum->quotient + 1 : sum->quotient;
}

/* floor(dividend 2^bits / divisor), which must fit in 32 bits. Neither operand is over 2^31, and
 * the divisor is not 0. */
uint32_t trundle_scaled_quotient(uint32_t dividend, uint32_t divisor, uint32_t bits);

/* floor(dividend / divisor), for a divisor other than 0. */
uint64_t trundle_divide_wide(uint64_t dividend, uint32_t divisor);

/* a b / c, rounded, and at most UINT32_MAX. */
uint32_t trundle_muldiv_unsigned(uint32_t a, uint32_t b, uint32_t c);

/* a b / c, rounded, and within +-INT32_MAX. */
int32_t trundle_muldiv(int32_t a, int32_t b, int32_t c);

#endif
