/* Division by multiplying, since the smallest processors have no instruction for it. */
#include "q16_internal.h"

/* The reciprocal's error leaves a digit of this size less than 1 too low before it is truncated. */
#define DIGIT_BITS 11U

/* 2^46 / divisor, for a divisor in (2^30, 2^31]: never too high, and under 1 part in 8,000 too low.
 * The best straight line is within 1/17, and each Newton step squares that error, from below. */
static uint32_t reciprocal(uint32_t divisor) {
    uint32_t x = (divisor >> 15) + 1;         /* Q16, from 1/2 to 1 */
    uint32_t y = 92521 - ((x * 61681) >> 16); /* Q15: 48/17 - 32/17 x */
    y = (y * ((0U - x * y) >> 16)) >> 15;     /* y (2 - x y), as 2 wraps to 0 in Q31 */
    return (y * ((0U - x * y) >> 16)) >> 15;
}

/* Exact. Long division, with each digit guessed from the reciprocal. A guess may be 1 too low. The
 * remainder then stays under twice the divisor, so it fits, and the next digit makes up for it. */
uint32_t trundle_scaled_quotient(uint32_t dividend, uint32_t divisor, uint32_t bits) {
    uint32_t shift = count_leading_zeros(2 * divisor - 1);
    uint32_t remainder = dividend;
    if (dividend <= divisor) {
        remainder <<= shift;
    } else {
        bits += shift;
    }
    divisor <<= shift;

    uint32_t inverse = reciprocal(divisor);
    uint32_t quotient = 0;
    while (bits > 0) {
        uint32_t width = bits < DIGIT_BITS ? bits : DIGIT_BITS;
        uint32_t digit = ((remainder >> 16) * inverse) >> (30 - width);
        remainder = (remainder << width) - digit * divisor;
        quotient = (quotient << width) + digit;
        bits -= width;
    }
    return remainder >= divisor ? quotient + 1 : quotient;
}

/* Correctly rounded: the exact quotient to one more bit, which decides the rounding. */
q16 q16_div(q16 dividend, q16 divisor) {
    uint32_t above = magnitude(dividend);
    uint32_t below = magnitude(divisor);
    int32_t sign = dividend ^ divisor;
    if (above >> 15 >= below) {
        return dividend == 0 ? 0 : saturated(sign);
    }
    return with_sign(round_off(trundle_scaled_quotient(above, below, 17), 1), sign);
}
