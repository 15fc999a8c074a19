#include "multiply.h"

#ifdef TRUNDLE_NARROW_MULTIPLY
ALWAYS_INLINE int64_t product_in_line(int32_t a, int32_t b) {
    uint32_t low = (uint32_t)a * (uint32_t)b;
    return (int64_t)((uint64_t)(uint32_t)mul_high(a, b) << 32 | low);
}

NEVER_INLINE int64_t trundle_product(int32_t a, int32_t b) {
    return product_in_line(a, b);
}
#else
#define product_in_line trundle_product
#endif

NEVER_INLINE int32_t trundle_mul_q30(int32_t a, int32_t b) {
    const uint32_t low = (uint32_t)a * (uint32_t)b;
    return (int32_t)(((uint32_t)mul_high(a, b) << 2) + round_off(low, 30));
}

NEVER_INLINE int32_t trundle_dot_q30(int32_t a, int32_t b, int32_t c, int32_t d) {
    return (int32_t)((product_in_line(a, b) + product_in_line(c, d) + ONE(29)) >> 30);
}

NEVER_INLINE int64_t trundle_mul_wide_q30(int64_t a, int32_t b) {
    int32_t high = (int32_t)(a >> 30);
    int32_t low = (int32_t)a & (ONE(30) - 1);
    const int32_t by_low = trundle_mul_q30(low, b);
    return high == 0 ? by_low : trundle_product(high, b) + by_low;
}
