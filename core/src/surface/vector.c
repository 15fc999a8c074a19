#include "vector.h"

#include "../fixed/angle.h"

int32_t trundle_dot(int32_t x, int32_t y, int32_t z, const trundle_direction *direction) {
    return scale_q30(x, direction->x) + scale_q30(y, direction->y) + scale_q30(z, direction->z);
}

void trundle_advance(struct xyz *result, const struct xyz *from, int32_t length,
                     const trundle_direction *direction) {
    result->x = from->x + scale_q30(length, direction->x);
    result->y = from->y + scale_q30(length, direction->y);
    result->z = from->z + scale_q30(length, direction->z);
}

void trundle_blend(trundle_direction *result, const trundle_direction *first,
                   const trundle_direction *second, const struct direction *angle) {
    const int32_t cosine = angle->cosine;
    const int32_t sine = angle->sine;
    result->x = scale_q30(first->x, cosine) + scale_q30(second->x, sine);
    result->y = scale_q30(first->y, cosine) + scale_q30(second->y, sine);
    result->z = scale_q30(first->z, cosine) + scale_q30(second->z, sine);
}

/* With v scaled by a power of two to a length in [1/2, sqrt 3), and r a rough 1 / |v|:
 *
 *     u = v r        e = 1 - |u|^2, which is under 2^-10        unit = u (1 + e / 2 + 3 e^2 / 8)
 */
void trundle_direction_along(int32_t x, int32_t y, int32_t z, trundle_direction *unit) {
    TRUNDLE_ASSERT(x != INT32_MIN && y != INT32_MIN && z != INT32_MIN);
    const uint32_t shift = count_leading_zeros(magnitude(x) | magnitude(y) | magnitude(z)) - 1;
    const int32_t x_q31 = (int32_t)((uint32_t)x << shift);
    const int32_t y_q31 = (int32_t)((uint32_t)y << shift);
    const int32_t z_q31 = (int32_t)((uint32_t)z << shift);
    const int32_t x_q15 = rescale(x_q31, 31, 15);
    const int32_t y_q15 = rescale(y_q31, 31, 15);
    const int32_t z_q15 = rescale(z_q31, 31, 15);
    const uint32_t length_squared_q30 =
        (uint32_t)(x_q15 * x_q15) + (uint32_t)(y_q15 * y_q15) + (uint32_t)(z_q15 * z_q15);
    /* The table serves [1, 4), and 1 / |v| is twice 1 / |2 v|. */
    const int32_t r_q14 = length_squared_q30 < ONE(30)
                              ? rough_inverse_root(length_squared_q30 << 2) / 2
                              : rough_inverse_root(length_squared_q30) / 4;
    x = rescale(mul_short(x_q31, r_q14), 29, 30);
    y = rescale(mul_short(y_q31, r_q14), 29, 30);
    z = rescale(mul_short(z_q31, r_q14), 29, 30);
    const int32_t e_q30 = ONE(30) - square_q30(x) - square_q30(y) - square_q30(z) - 3;
    const int32_t e_q20 = rescale(e_q30, 30, 20);
    const int32_t gain_q32 = rescale(e_q30, 30 + 1, 32) + rescale(3 * e_q20 * e_q20, 40 + 3, 32);
    set_direction(unit, x + mul_high_rough(x, gain_q32), y + mul_high_rough(y, gain_q32),
                  z + mul_high_rough(z, gain_q32));
}

q16 trundle_radians_of(int32_t turns) {
    return round_to(mul_high(turns, PI_Q29), 28, 16); /* half turns in Q31, times pi in Q29 */
}

int32_t trundle_turns_of(int32_t radians_q29) {
    const int32_t turns_in_8_radians_q30 = 1367130551;
    return trundle_mul_q30(radians_q29, turns_in_8_radians_q30);
}
