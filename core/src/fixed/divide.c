#include "divide.h"
#include "multiply.h"

HOT uint32_t trundle_scaled_quotient(uint32_t dividend, uint32_t divisor, uint32_t bits) {
#if UINTPTR_MAX > UINT32_MAX && !defined(TRUNDLE_NARROW_MULTIPLY)
    return (uint32_t)(((uint64_t)dividend << bits) / divisor);
#else
    uint32_t shift = normalising_shift(divisor);
    if (dividend <= divisor) {
        dividend <<= shift;
    } else {
        bits += shift;
    }
    struct long_division sum;
    begin_division(&sum, dividend, divisor << shift);
    for (; bits > DIGIT_BITS; bits -= DIGIT_BITS) {
        bring_down(&sum, 0, DIGIT_BITS);
    }
    bring_down(&sum, 0, bits);
    return exact_quotient(&sum);
#endif
}

/* floor((high 2^32 + low) / divisor), which fits since high < divisor <= 2^31. */
HOT static uint32_t divide_words(uint32_t high, uint32_t low, uint32_t divisor) {
    TRUNDLE_ASSERT(high < divisor && divisor <= UINT32_C(1) << 31);
#if UINTPTR_MAX > UINT32_MAX && !defined(TRUNDLE_NARROW_MULTIPLY)
    return (uint32_t)(((uint64_t)high << 32 | low) / divisor);
#else
    const uint32_t shift = normalising_shift(divisor);
    struct long_division sum;
    begin_division(&sum, high << shift | low >> 1 >> (31 - shift), divisor << shift);
    low <<= shift;
    bring_down(&sum, low >> (32 - DIGIT_BITS), DIGIT_BITS);
    bring_down(&sum, low << DIGIT_BITS >> (32 - DIGIT_BITS), DIGIT_BITS);
    bring_down(&sum, low << 2 * DIGIT_BITS >> 2 * DIGIT_BITS, 32 - 2 * DIGIT_BITS);
    return exact_quotient(&sum);
#endif
}

/* The same for any divisor. With no bit to spare for a guess that is too low, a large one goes a
 * bit at a time. */
HOT static uint32_t divide_by_any(uint32_t high, uint32_t low, uint32_t divisor) {
    if (divisor <= UINT32_C(1) << 31) {
        return divide_words(high, low, divisor);
    }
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
}

HOT uint64_t trundle_divide_wide(uint64_t dividend, uint32_t divisor) {
    uint32_t high = (uint32_t)(dividend >> 32);
    if (high == 0 && ((uint32_t)dividend | divisor) <= INT32_MAX) {
        return trundle_scaled_quotient((uint32_t)dividend, divisor, 0);
    }
    uint32_t upper = high < divisor ? 0 : divide_by_any(0, high, divisor);
    return (uint64_t)upper << 32 |
           divide_by_any(high - upper * divisor, (uint32_t)dividend, divisor);
}

HOT uint32_t trundle_muldiv_unsigned(uint32_t a, uint32_t b, uint32_t c) {
    uint64_t dividend = (uint64_t)trundle_product((int32_t)a, (int32_t)b) + c / 2;
    uint32_t high = (uint32_t)(dividend >> 32);
    /* The signed product took an operand with its top bit set as 2^32 too low. */
    if (a > INT32_MAX) {
        high += b;
    }
    if (b > INT32_MAX) {
        high += a;
    }
    return high < c ? divide_by_any(high, (uint32_t)dividend, c) : UINT32_MAX;
}

HOT int32_t trundle_muldiv(int32_t a, int32_t b, int32_t c) {
    const int32_t sign = a ^ b ^ c;
    const uint32_t divisor = magnitude(c);
    /* Minus a size always fits, and the product of two is positive. */
    const uint64_t dividend =
        (uint64_t)trundle_product(a > 0 ? -a : a, b > 0 ? -b : b) + divisor / 2;
    const uint32_t high = (uint32_t)(dividend >> 32);
    const uint32_t size =
        high < divisor ? divide_words(high, (uint32_t)dividend, divisor) : UINT32_MAX;
    return with_sign(size < INT32_MAX ? size : INT32_MAX, sign);
}
