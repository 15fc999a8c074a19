#include "angle.h"
#include "arctangent_table.h"
#include "divide.h"

/* The cosine is the sine a quarter turn on, where the table's pair is (cos a, -sin a). */
HOT void trundle_direction_of(uint32_t phase, struct direction *result) {
    struct direction a;
    nearest_in_table(phase, &a);
    const int32_t d_q38 = mul_short(past_table(phase), PI_Q13);
    result->sine = sine_past(a.sine, a.cosine, d_q38);
    result->cosine = sine_past(a.cosine, -a.sine, d_q38);
}

HOT uint32_t trundle_phase_of(q16 radians) {
    return (uint32_t)radians * PHASE_PER_LSB + (uint32_t)mul_high(radians, PHASE_PER_LSB_FRACTION);
}

/* For 0 <= y <= x. With i / 64 the table's nearest slope, turn the point back by that angle:
 *
 *     d = (y - x i / 64) / (x + y i / 64)        atan(y / x) = atan(i / 64) + d - d^3 / 3
 *
 * As |d| is about 1/128 at most, the next term is under 2^-37. */
HOT static int32_t first_octant_angle(uint32_t x, uint32_t y) {
    uint32_t zeros = count_leading_zeros(x);
    x = x << zeros >> 2; /* in [2^29, 2^30) */
    y = y << zeros >> 2;
    uint32_t slope_q31 = (y >> 14) * rough_reciprocal(2 * x + 1);
    uint32_t i = round_off(slope_q31, 31 - ARCTANGENT_BITS);
    int32_t above = (int32_t)(y * ARCTANGENT_STEPS - x * i); /* 64 times too large */
    uint32_t below = (x + (y >> ARCTANGENT_BITS) * i) | 1;
    const uint32_t doubling = below > ONE(30) ? 0 : 1;
    struct long_division d;
    begin_division(&d, magnitude(above) << doubling, below << doubling);
    bring_down(&d, 0, DIGIT_BITS);
    bring_down(&d, 0, 28 - ARCTANGENT_BITS - DIGIT_BITS);
    int32_t d_q28 = (int32_t)exact_quotient(&d);
    int32_t d_q16 = rescale(d_q28, 28, 16);
    int32_t third_of_cube_q29 = mul_short(d_q16 * d_q16 * d_q16, ONE(15) / 3) >> (47 - 29);
    /* The quotient was rounded down, so on average it is half a count short. */
    int32_t rest_q29 = rescale(d_q28, 28, 29) + (above != 0) - third_of_cube_q29;
    return trundle_arctangents[i] + with_sign((uint32_t)rest_q29, above);
}

HOT int32_t trundle_angle_of(int32_t x, int32_t y) {
    if (y == 0) {
        return x < 0 ? PI_Q29 : 0;
    }
    uint32_t run = magnitude(x);
    uint32_t rise = magnitude(y);
    int32_t angle = first_octant_angle(run > rise ? run : rise, run > rise ? rise : run);
    if (run <= rise) {
        angle = PI_Q29 / 2 - angle;
    }
    if (x < 0) {
        angle = PI_Q29 - angle;
    }
    return y < 0 ? -angle : angle;
}
