/* Sine, cosine and arctangent, each within 0.51 LSB. */
#include "angle.h"

/* The phase of |radians|, so that the sine is exactly odd and the cosine exactly even. It works on
 * -|radians|, which always fits. */
static uint32_t phase_of_magnitude(q16 radians) {
    return 0U - trundle_phase_of(radians < 0 ? radians : -radians);
}

NEVER_INLINE static q16 rounded_sine(uint32_t phase) {
    struct direction both;
    sine_and_cosine(phase, &both);
    return round_to(both.sine, 30, 16);
}

q16 q16_sin(q16 radians) {
    q16 sine = rounded_sine(phase_of_magnitude(radians));
    return radians < 0 ? -sine : sine;
}

q16 q16_cos(q16 radians) {
    return rounded_sine(phase_of_magnitude(radians) + QUARTER_TURN);
}

q16 q16_atan2(q16 y, q16 x) {
    return round_angle(trundle_angle_of(x, y));
}
