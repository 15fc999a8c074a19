/* Reading the caller's array of heights, whatever its form. */
#ifndef TRUNDLE_GROUND_HEIGHTS_H
#define TRUNDLE_GROUND_HEIGHTS_H

#include "../../include/trundle/heights.h"
#include "../../include/trundle/status.h"
#include "../fixed/integer.h"

/* Checks the form, and that every value that it can hold stands for a q16. */
trundle_status trundle_check_heights(const trundle_heights *heights);

/* The value as it is stored. */
ALWAYS_INLINE int32_t stored_value(const trundle_heights *heights, uint32_t index) {
    if (heights->form == TRUNDLE_HEIGHTS_Q16) {
        return ((const q16 *)heights->values)[index];
    }
    if (heights->form == TRUNDLE_HEIGHTS_U8) {
        return ((const uint8_t *)heights->values)[index];
    }
    return ((const uint16_t *)heights->values)[index];
}

/* The height that an 8- or 16-bit value stands for, rounded. */
ALWAYS_INLINE q16 height_of_count(const trundle_heights *heights, uint32_t value) {
    const uint32_t whole = value * (uint32_t)(heights->scale >> 16);
    const uint32_t fraction = value * ((uint32_t)heights->scale & 0xFFFF);
    return wrapping_add(heights->offset, (q16)(whole + round_off(fraction, 16)));
}

/* The same for any stored value. */
ALWAYS_INLINE q16 height_of_value(const trundle_heights *heights, int32_t value) {
    return heights->form == TRUNDLE_HEIGHTS_Q16 ? value : height_of_count(heights, (uint32_t)value);
}

/* From heights to stored values, so that many values can be tested as they are. A height that is h
 * above the datum, in Q22 metres, is stored as datum + ((h + rounding) factor >> bits), to 1 LSB.
 */
struct value_scale {
    int32_t datum, rounding;
    int32_t factor_q30; /* 0 if the scale is under 2^-22 m or over 1/2 m, which is not worth it */
    uint32_t bits;
    int32_t hole; /* the 8- or 16-bit value that marks a missing height, or -1 */
};

/* The datum is the height of one of the values. */
void trundle_value_scale(const trundle_heights *heights, uint32_t has_holes, q16 datum,
                         struct value_scale *scale);

#endif
