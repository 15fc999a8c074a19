/* The angle of a point, within 1 LSB. Symmetry brings it into the first octant, where a parabola
 * through three table entries gives the arctangent of its slope. Six spare bits keep the error
 * before the last rounding under 0.1 LSB. */
#include "arctangent_table.h"
#include "q16_internal.h"

#define FINE_BITS 22
#define FINE_HALF_PI 6588397U
#define FINE_PI 13176795U

/* For a slope from 0 to 1. It and the angle are in Q22. */
static uint32_t arctangent(uint32_t slope) {
    const uint32_t *entry = &trundle_arctangents[slope >> 16];
    uint32_t along = slope & 0xFFFF;
    uint32_t rise = entry[1] - entry[0];
    uint32_t bend = rise - (entry[2] - entry[1]);
    uint32_t chord = rise + ((bend * (0x10000 - along)) >> 17);
    return entry[0] + round_off(chord * along, 16);
}

q16 q16_atan2(q16 y, q16 x) {
    if (y == 0) {
        return x < 0 ? Q16_PI : 0;
    }
    uint32_t rise = magnitude(y);
    uint32_t run = magnitude(x);
    uint32_t lesser = rise > run ? run : rise;
    uint32_t greater = rise > run ? rise : run;
    uint32_t angle = arctangent(trundle_scaled_quotient(lesser, greater, FINE_BITS));
    if (rise > run) {
        angle = FINE_HALF_PI - angle;
    }
    if (x < 0) {
        angle = FINE_PI - angle;
    }
    return with_sign(round_off(angle, FINE_BITS - 16), y);
}
