/* Square roots, lengths and directions. */
#ifndef TRUNDLE_FIXED_ROOT_H
#define TRUNDLE_FIXED_ROOT_H

#include "integer.h"
#include "root_table.h"

/* 1 / sqrt(value) in Q16, for a Q30 value in [1, 4), along a chord between two of the table's
 * entries. Relative error 2^-13. */
ALWAYS_INLINE int32_t rough_inverse_root(uint32_t value_q30) {
    const uint32_t step_bits = 25;
    TRUNDLE_ASSERT(value_q30 >= ONE(30));
    const uint16_t *entry = &trundle_inverse_roots[(value_q30 - ONE(30)) >> step_bits];
    int32_t along_q16 = (int32_t)(value_q30 << (32 - step_bits) >> 16);
    return entry[0] - ((((int32_t)entry[0] - entry[1]) * along_q16) >> 16);
}

/* sqrt(n) in Q29, to 24 bits, for a Q30 n in [1, 4) and a rough r = 1 / sqrt(n). It is n r, and
 * then Heron's step with a product by r in place of the division. */
ALWAYS_INLINE int32_t near_root_q29(uint32_t n_q30, int32_t r_q15) {
    uint32_t first_q15 = ((n_q30 >> 16) * (uint32_t)r_q15) >> 14;
    int32_t rest_q24 = rescale((int32_t)(n_q30 - first_q15 * first_q15), 30, 24);
    return rescale((int32_t)first_q15, 15, 29) + rescale(rest_q24 * r_q15, 24 + 15 + 1, 29);
}

/* Within 1, for a value under 2^62. That of a negative value is 0. */
int32_t trundle_root(int64_t value);

/* sqrt(x^2 + y^2), within 1. It must be under 2^31. */
int32_t trundle_hypotenuse(int32_t x, int32_t y);

/* sqrt(hypotenuse^2 - leg^2), within 1, or 0 if the leg is the longer. Their sum must fit. */
int32_t trundle_other_leg(int32_t hypotenuse, int32_t leg);

/* A unit vector, or the angle that it makes with the x axis. */
struct direction {
    int32_t cosine, sine; /* Q30 */
};

/* The direction of (x, y), each part within 2^-27. That of (0, 0) is (1, 0). */
void trundle_normalise(int32_t x, int32_t y, struct direction *unit);

#endif
