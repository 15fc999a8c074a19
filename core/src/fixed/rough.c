#include "rough.h"

#include "divide.h"

NEVER_INLINE int32_t trundle_scale_q30(int32_t value, int32_t fraction) {
    return scale_q30(value, fraction);
}

NEVER_INLINE int32_t trundle_mix_q30(int32_t a, int32_t a_fraction, int32_t b, int32_t b_fraction) {
    return wrapping_add(scale_q30(a, a_fraction), scale_q30(b, b_fraction));
}

HOT void trundle_rough_divisor(int32_t divisor, struct rough_divisor *result) {
    uint32_t size = divisor == 0 ? 1 : magnitude(divisor);
    uint32_t shift = count_leading_zeros(2 * size - 1);
    result->mantissa = with_sign(rough_reciprocal(size << shift) / 2, divisor);
    result->shift = (int32_t)shift;
}

int32_t trundle_rough_quotient(int32_t dividend, const struct rough_divisor *divisor, int32_t bits,
                               int32_t limit) {
    TRUNDLE_ASSERT(bits >= 0 && bits <= 29);
    int32_t quotient = mul_short(dividend, divisor->mantissa);
    int32_t doublings = bits + divisor->shift - 29;
    if (doublings < 0) {
        return clamp(quotient >> -doublings, -limit, limit);
    }
    if (magnitude(quotient) > (uint32_t)limit >> doublings) {
        return quotient < 0 ? -limit : limit;
    }
    return (int32_t)((uint32_t)quotient << doublings);
}
