/* Root and quotient with no divide instruction: scale to [1, 4), look up a seed, and refine it. */
#include "fine.h"

#ifdef TRUNDLE_NARROW_MULTIPLY
int64_t trundle_product(int32_t a, int32_t b) {
    return mul_wide(a, b);
}
#endif

typedef struct scaled {
    uint32_t high, low; /* the value, shifted left until `high` is at least 2^30 */
    int32_t shift;      /* even */
} scaled;

static void scale(uint64_t value, scaled *result) {
    uint32_t high = (uint32_t)(value >> 32);
    uint32_t low = (uint32_t)value;
    int32_t shift = 0;
    int32_t whole_words = 0;
    if (high == 0) {
        high = low;
        low = 0;
        whole_words = 32;
    }
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__ARM_FEATURE_CLZ))
    shift = __builtin_clz(high) & ~1;
    high <<= shift;
#else
    if (high >> 16 == 0) {
        high <<= 16;
        shift = 16;
    }
    if (high >> 24 == 0) {
        high <<= 8;
        shift += 8;
    }
    while (high >> 30 == 0) {
        high <<= 2;
        shift += 2;
    }
#endif
    result->high = high | low >> 1 >> (31 - shift);
    result->low = low << shift;
    result->shift = shift + whole_words;
}

/* Two of Heron's corrections, each dividing by way of the same rough 1 / sqrt. */
int32_t trundle_root(int64_t value) {
    scaled x;
    if (value <= 0) {
        return 0;
    }
    scale((uint64_t)value, &x);
    int32_t inverse = rough_inverse_root(x.high) >> 1;                  /* Q15 */
    uint32_t first = ((x.high >> 16) * (uint32_t)inverse) >> 14;        /* Q15 */
    int32_t left = (int32_t)(x.high - first * first) >> 6;              /* Q24 */
    int32_t second = (int32_t)(first << 14) + ((left * inverse) >> 11); /* Q29 */
    uint32_t square = (uint32_t)(trundle_product(second, second) >> 23);
    left = (int32_t)((x.high << 5 | x.low >> 27) - square); /* Q35 */
    uint32_t third =
        (uint32_t)second * 2 + (uint32_t)((left * inverse + (1 << 20)) >> 21); /* Q30 */
    int32_t drop = x.shift / 2 - 1;
    third = (third + (1U << drop >> 1)) >> drop;
    return (int32_t)(third - (third >> 31));
}

/* The seed squared is a rough reciprocal, and one Newton step doubles its bits. */
COMPACT int32_t trundle_ratio(int64_t dividend, int64_t divisor) {
    scaled top;
    scaled bottom;
    if (dividend == 0 || divisor == 0) {
        return 0;
    }
    scale((uint64_t)wide_magnitude(dividend), &top);
    scale((uint64_t)wide_magnitude(divisor), &bottom);
    uint32_t seed = (uint32_t)rough_inverse_root(bottom.high);
    int32_t rough = (int32_t)((seed * seed) >> 17);                            /* Q15 */
    int32_t error = (1 << 28) - mul_short((int32_t)(bottom.high >> 1), rough); /* Q28 */
    int32_t inverse = rough * (1 << 15) + (((error >> 2) * rough) >> 11);      /* Q30 */
    int64_t quotient = trundle_product((int32_t)(top.high >> 1), inverse);     /* Q59 */
    int32_t shift = 35 + top.shift - bottom.shift;
    int32_t result = shift > 62 ? 0 : shift < 0 ? INT32_MAX : saturate(quotient >> shift);
    return (dividend < 0) != (divisor < 0) ? -result : result;
}
