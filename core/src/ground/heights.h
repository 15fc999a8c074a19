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

/* The height that a stored value stands for, rounded. */
ALWAYS_INLINE q16 height_of_value(const trundle_heights *heights, int32_t value) {
    if (heights->form == TRUNDLE_HEIGHTS_Q16) {
        return value;
    }
    uint32_t whole = (uint32_t)value * (uint32_t)(heights->scale >> 16);
    uint32_t fraction = (uint32_t)value * ((uint32_t)heights->scale & 0xFFFF);
    return wrapping_add(heights->offset, (q16)(whole + round_off(fraction, 16)));
}

#endif
