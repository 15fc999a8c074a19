#include "local.h"

COMPACT local trundle_to_local(q16 value, q16 origin) {
    uint32_t apart = (uint32_t)value - (uint32_t)origin;
    if (value < origin) {
        return (0U - apart < LOCAL_LIMIT ? (q16)apart : -LOCAL_LIMIT) * LOCAL_LSB;
    }
    return (apart < LOCAL_LIMIT ? (q16)apart : LOCAL_LIMIT) * LOCAL_LSB;
}

COMPACT void trundle_copy(volatile void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)to)[i] = from == NULL ? 0 : ((const uint8_t *)from)[i];
    }
}

#ifdef TRUNDLE_NARROW_MULTIPLY
NEVER_INLINE int64_t trundle_product(int32_t a, int32_t b) {
    return (int64_t)((uint64_t)(uint32_t)mul_high(a, b) << 32 | (uint32_t)a * (uint32_t)b);
}
#endif

COMPACT int32_t trundle_dot(int32_t a, int32_t b, int32_t c, int32_t d) {
    int64_t sum = trundle_product(a, b) + Q30_ONE / 2;
    if (c != 0) {
        sum += trundle_product(c, d);
    }
    return (int32_t)(sum >> 30);
}

/* Scales the sum into [1, 4), takes a rough 1 / sqrt from the table, and multiplies by that in
 * place of dividing in two of Heron's corrections. */
COMPACT int32_t trundle_root(int32_t a, int32_t b, int32_t c, int32_t d) {
    int64_t sum = trundle_product(a, b);
    if (c != 0) {
        sum += trundle_product(c, d);
    }
    if (sum <= 0) {
        return 0;
    }
    uint64_t scaled = (uint64_t)sum;
    int32_t drop = -1;
    for (; scaled >> 56 == 0; drop += 4) {
        scaled <<= 8;
    }
    for (; scaled >> 62 == 0; drop++) {
        scaled <<= 2;
    }
    uint32_t top = (uint32_t)(scaled >> 32);                            /* Q30 */
    int32_t inverse = rough_inverse_root(top - Q30_ONE) >> 1;           /* Q15 */
    uint32_t first = ((top >> 16) * (uint32_t)inverse) >> 14;           /* Q15 */
    int32_t left = (int32_t)(top - first * first) >> 6;                 /* Q24 */
    int32_t second = (int32_t)(first << 14) + ((left * inverse) >> 11); /* Q29 */
    left = (int32_t)((uint32_t)(scaled >> 27) -
                     (uint32_t)(trundle_product(second, second) >> 23)); /* Q35 */
    uint32_t third =
        (uint32_t)second * 2 + (uint32_t)((((left * inverse) >> 20) + 1) >> 1); /* Q30 */
    /* A sum under 2^62 was scaled at least once, so `drop` is not negative. */
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
    third = (third + (1U << drop >> 1)) >> drop;
    return (int32_t)(third - (third >> 31));
}

COMPACT uint32_t trundle_share(uint32_t a, uint32_t b, uint32_t c) {
#if UINTPTR_MAX > UINT32_MAX && !defined(TRUNDLE_NARROW_MULTIPLY)
    uint64_t dividend = (uint64_t)a * b + c / 2;
    return dividend >> 32 >= c ? UINT32_MAX : (uint32_t)(dividend / c);
#else
    /* Long division, which is a tenth the size of the compiler's. */
    uint64_t dividend = (uint64_t)trundle_product((int32_t)a, (int32_t)b) + c / 2;
    uint32_t low = (uint32_t)dividend;
    uint32_t high = (uint32_t)(dividend >> 32) + (a >> 31) * b + (b >> 31) * a; /* as unsigned */
    if (high >= c) {
        return UINT32_MAX;
    }
    for (int32_t bits = 32; bits > 0; bits--) {
        uint32_t carry = high >> 31;
        high = high << 1 | low >> 31;
        low <<= 1;
        if (carry != 0 || high >= c) {
            high -= c;
            low++;
        }
    }
    return low;
#endif
}

COMPACT int32_t trundle_scale(int32_t a, int32_t b, int32_t c) {
    uint32_t size = trundle_share(magnitude(a), magnitude(b), magnitude(c));
    int32_t result = size >> 31 != 0 ? INT32_MAX : (int32_t)size;
    return (a ^ b ^ c) < 0 ? -result : result;
}
