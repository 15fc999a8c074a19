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
