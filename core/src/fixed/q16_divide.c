#include "divide.h"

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
