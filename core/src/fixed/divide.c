#include "divide.h"
#include "multiply.h"

/* The reciprocal's error leaves a digit of this size less than 1 too low before it is truncated. */
#define DIGIT_BITS 11U

/* Long division by a divisor in (2^30, 2^31], bringing down the top `bits` bits of `low`. Exact.
 *
 * Each digit is guessed from the reciprocal, and may be 1 too low. The remainder then stays under
 * twice the divisor, so it fits, and the next digit makes up for it. */
ALWAYS_INLINE uint32_t long_divide(uint32_t remainder, uint32_t low, uint32_t divisor,
                                   uint32_t bits) {
    uint32_t reciprocal = rough_reciprocal(divisor);
    uint32_t quotient = 0;
    while (bits > 0) {
        uint32_t width = bits < DIGIT_BITS ? bits : DIGIT_BITS;
        uint32_t digit = ((remainder >> 16) * reciprocal) >> (30 - width);
        remainder = (remainder << width | low >> (32 - width)) - digit * divisor;
        low <<= width;
        quotient = (quotient << width) + digit;
        bits -= width;
    }
    return remainder >= divisor ? quotient + 1 : quotient;
}

/* The shift that brings a divisor of at most 2^31 into (2^30, 2^31]. */
ALWAYS_INLINE uint32_t normalising_shift(uint32_t divisor) {
    return count_leading_zeros(2 * divisor - 1);
}

uint32_t trundle_scaled_quotient(uint32_t dividend, uint32_t divisor, uint32_t bits) {
    uint32_t shift = normalising_shift(divisor);
    if (dividend <= divisor) {
        dividend <<= shift;
    } else {
        bits += shift;
    }
    return long_divide(dividend, 0, divisor << shift, bits);
}

/* floor((high 2^32 + low) / divisor), which fits since high < divisor. */
NEVER_INLINE static uint32_t divide_words(uint32_t high, uint32_t low, uint32_t divisor) {
    TRUNDLE_ASSERT(high < divisor);
#if UINTPTR_MAX > UINT32_MAX && !defined(TRUNDLE_NARROW_MULTIPLY)
    return (uint32_t)(((uint64_t)high << 32 | low) / divisor);
#else
    if (divisor <= UINT32_C(1) << 31) {
        uint32_t shift = normalising_shift(divisor);
        uint32_t carried = low >> 1 >> (31 - shift);
        return long_divide(high << shift | carried, low << shift, divisor << shift, 32);
    }
    /* With no bit to spare for a guess that is too low, it goes one bit at a time. */
    for (int32_t bits = 32; bits > 0; bits--) {
        uint32_t carry = high >> 31;
        high = high << 1 | low >> 31;
        low <<= 1;
        if (carry != 0 || high >= divisor) {
            high -= divisor;
            low++;
        }
    }
    return low;
#endif
}

uint64_t trundle_divide_wide(uint64_t dividend, uint32_t divisor) {
    uint32_t high = (uint32_t)(dividend >> 32);
    uint32_t upper = high < divisor ? 0 : divide_words(0, high, divisor);
    return (uint64_t)upper << 32 |
           divide_words(high - upper * divisor, (uint32_t)dividend, divisor);
}

NEVER_INLINE uint32_t trundle_muldiv_unsigned(uint32_t a, uint32_t b, uint32_t c) {
    uint64_t dividend = (uint64_t)trundle_product((int32_t)a, (int32_t)b) + c / 2;
    uint32_t high = (uint32_t)(dividend >> 32);
    /* The signed product took an operand with its top bit set as 2^32 too low. */
    if (a > INT32_MAX) {
        high += b;
    }
    if (b > INT32_MAX) {
        high += a;
    }
    return high < c ? divide_words(high, (uint32_t)dividend, c) : UINT32_MAX;
}

NEVER_INLINE int32_t trundle_muldiv(int32_t a, int32_t b, int32_t c) {
    uint32_t size = trundle_muldiv_unsigned(magnitude(a), magnitude(b), magnitude(c));
    return with_sign(size < INT32_MAX ? size : INT32_MAX, a ^ b ^ c);
}
