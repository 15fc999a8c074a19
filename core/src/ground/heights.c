#include "heights.h"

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
