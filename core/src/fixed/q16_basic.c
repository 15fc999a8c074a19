/* Sums and products. */
#include "integer.h"

q16 q16_add(q16 a, q16 b) {
    return saturating_add(a, b);
}

q16 q16_sub(q16 a, q16 b) {
    return saturating_sub(a, b);
}

/* Correctly rounded: the full product, plus half an LSB, shifted down. A negative product gets one
 * count less than half, so that its ties fall away from zero too. */
q16 q16_mul(q16 a, q16 b) {
    uint32_t half = 0x8000U - ((uint32_t)(a ^ b) >> 31);
#ifdef TRUNDLE_NARROW_MULTIPLY
    /* a times each half of b. Their high words give the whole part but for a carry, and a product
     * that has wrapped disagrees with that. */
    int32_t b_low = b & 0xFFFF;
    uint32_t lowest = ((uint32_t)a & 0xFFFF) * (uint32_t)b_low + half;
    int32_t by_low = (a >> 16) * b_low + (int32_t)(lowest >> 16);
    int32_t whole = (a >> 16) * (b >> 16) + (((a & 0xFFFF) * (b >> 16)) >> 16) + (by_low >> 16);
    q16 product = (q16)((uint32_t)a * (uint32_t)(b >> 16) + (uint32_t)by_low);
    return (uint32_t)((product >> 16) - whole) <= 1 ? product : saturated(whole);
#else
    int64_t product = ((int64_t)a * b + half) >> 16;
    return product == (q16)product ? (q16)product : saturated(a ^ b);
#endif
}
