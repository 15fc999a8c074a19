#include "heights.h"

#include "../fixed/divide.h"

COMPACT trundle_status trundle_check_heights(const trundle_heights *heights) {
    if (heights->values == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (heights->form == TRUNDLE_HEIGHTS_Q16) {
        return TRUNDLE_OK;
    }
    if (heights->form > TRUNDLE_HEIGHTS_U16 || heights->scale <= 0 || heights->scale >> 46 != 0) {
        return TRUNDLE_BAD_HEIGHTS;
    }
    /* The greatest value is 2^8 - 1 or 2^16 - 1. */
    int64_t range_q32 =
        heights->form == TRUNDLE_HEIGHTS_U8 ? heights->scale << 8 : heights->scale << 16;
    range_q32 -= heights->scale;
    return heights->offset + (range_q32 >> 16) < Q16_MAX ? TRUNDLE_OK : TRUNDLE_BAD_HEIGHTS;
}

HOT void trundle_value_scale(const trundle_heights *heights, uint32_t has_holes, q16 datum,
                             struct value_scale *scale) {
    scale->datum = datum;
    scale->rounding = 0;
    scale->factor_q30 = ONE(30);
    scale->bits = 22 - 16;
    scale->hole = -1;
    if (heights->form == TRUNDLE_HEIGHTS_Q16) {
        return;
    }
    if (heights->scale < ONE(32 - 22) || heights->scale > INT32_MAX) {
        scale->factor_q30 = 0;
        return;
    }
    const uint32_t count_q32 = (uint32_t)heights->scale;
    const uint32_t above = (uint32_t)datum - (uint32_t)heights->offset;
    const uint32_t top_bit = 31 - count_leading_zeros(count_q32);
    const uint32_t value = trundle_scaled_quotient(above, count_q32, 16);
    scale->datum = (int32_t)value;
    /* What that leaves over, which is under a count, and the half LSB by which heights round. */
    scale->rounding = (int32_t)(((above << 16) - value * count_q32 + ONE(15)) >> (32 - 22));
    scale->factor_q30 = (int32_t)trundle_scaled_quotient(UINT32_C(1) << top_bit, count_q32, 30);
    scale->bits = top_bit - (32 - 22);
    if (has_holes) {
        scale->hole = heights->form == TRUNDLE_HEIGHTS_U8 ? UINT8_MAX : (int32_t)UINT16_MAX;
    }
}
