/* Coordinates on a polyline's path, where a steep line magnifies any error in x. */
#ifndef TRUNDLE_PATH_FINE_H
#define TRUNDLE_PATH_FINE_H

#include "../fixed/local.h"

/* Q24 metres from x = 0 or y = 0. */
typedef int64_t fine;

#define FINE_Q 24
#define FINE_LSB ONE(FINE_Q - 16)

/* whole + offset, where the offset is in Q24 too. */
ALWAYS_INLINE fine fine_of(q16 whole, int32_t offset) {
    return (fine)whole * FINE_LSB + offset;
}

/* For a length under 128 m. */
ALWAYS_INLINE int32_t fine_length(q16 length) {
    return rescale(length, 16, FINE_Q);
}

/* A fine value is its whole part and its fraction, which is under FINE_LSB. */
ALWAYS_INLINE q16 whole_part(fine value) {
    return (q16)(value >> (FINE_Q - 16));
}

ALWAYS_INLINE uint8_t fraction_part(fine value) {
    return (uint8_t)value;
}

ALWAYS_INLINE local parts_to_local(q16 whole, uint8_t fraction, q16 origin) {
    return trundle_to_local(whole, origin) + round_to(fraction, FINE_Q, LOCAL_Q);
}

ALWAYS_INLINE local fine_to_local(fine value, q16 origin) {
    return parts_to_local(whole_part(value), fraction_part(value), origin);
}

ALWAYS_INLINE fine local_to_fine(local offset, q16 origin) {
    return fine_of(origin + rescale(offset, LOCAL_Q, 16),
                   rescale(offset & (LOCAL_LSB - 1), LOCAL_Q, FINE_Q));
}

#endif
