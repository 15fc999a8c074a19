#include "root.h"
#include "multiply.h"

/* The value is scaled by a power of four to n in [1, 4). A root of more than 21 bits takes a second
 * of Heron's steps, which makes it good to 30. */
HOT int32_t trundle_root(int64_t value) {
    if (value <= 0) {
        return 0;
    }
    TRUNDLE_ASSERT(value >> 62 == 0);
    uint64_t n_q62 = (uint64_t)value << 2;
    uint32_t doublings = 0; /* of the root, past the one that the line above makes */
    for (; n_q62 >> 56 == 0; doublings += 4) {
        n_q62 <<= 8;
    }
    for (; n_q62 >> 62 == 0; doublings++) {
        n_q62 <<= 2;
    }
    uint32_t n_q30 = (uint32_t)(n_q62 >> 32);
    int32_t r_q15 = rescale(rough_inverse_root(n_q30), 16, 15);
    int32_t near_q29 = near_root_q29(n_q30, r_q15);
    if (doublings > 31 - 22) {
        return (int32_t)round_off((uint32_t)near_q29, doublings - 1);
    }
    /* So little is left that the low 32 bits of each term are enough. */
    int32_t rest_q35 = wrapping_sub((int32_t)(n_q62 >> (62 - 35)),
                                    (int32_t)(trundle_product(near_q29, near_q29) >> (58 - 35)));
    uint32_t root_q30 =
        (uint32_t)near_q29 * 2 + (uint32_t)round_to(rest_q35 * r_q15, 35 + 15 + 1, 30);
    uint32_t root = doublings == 0 ? root_q30 : round_off(root_q30, doublings);
    return root < INT32_MAX ? (int32_t)root : INT32_MAX;
}

HOT int32_t trundle_hypotenuse(int32_t x, int32_t y) {
    return trundle_root(trundle_product(x, x) + trundle_product(y, y));
}

HOT int32_t trundle_other_leg(int32_t hypotenuse, int32_t leg) {
    return trundle_root(trundle_product(hypotenuse - leg, hypotenuse + leg));
}

/* With v scaled by a power of two to a length in [1, 2), and r a rough 1 / |v|:
 *
 *     u = v r        e = 1 - |u|^2, which is under 2^-11        unit = u (1 + e / 2 + 3 e^2 / 8)
 */
HOT void trundle_normalise(int32_t x, int32_t y, struct direction *unit) {
    if (y == 0) {
        unit->cosine = x < 0 ? -ONE(30) : ONE(30);
        unit->sine = 0;
        return;
    }
    TRUNDLE_ASSERT(x != INT32_MIN && y != INT32_MIN);
    uint32_t shift = count_leading_zeros(magnitude(x) | magnitude(y)) - 1;
    int32_t x_q30 = (int32_t)((uint32_t)x << shift);
    int32_t y_q30 = (int32_t)((uint32_t)y << shift);
    uint32_t x_q14 = (magnitude(x_q30) >> 16) + 1;
    uint32_t y_q14 = (magnitude(y_q30) >> 16) + 1;
    uint32_t square_q28 = x_q14 * x_q14 + y_q14 * y_q14; /* over 1, and at most 8 */
    int32_t r_q15 = square_q28 < 4 * ONE(28) ? rough_inverse_root(square_q28 << 2) / 2
                                             : rough_inverse_root(square_q28) / 4;
    int32_t u_q30 = rescale(mul_short(x_q30, r_q15), 29, 30);
    int32_t v_q30 = rescale(mul_short(y_q30, r_q15), 29, 30);
    int32_t e_q30 = ONE(30) - square_q30(u_q30) - square_q30(v_q30) - 2;
    int32_t e_q20 = rescale(e_q30, 30, 20);
    int32_t gain_q33 = rescale(e_q30, 30 + 1, 33) + rescale(3 * e_q20 * e_q20, 40 + 3, 33);
    unit->cosine = u_q30 + round_to(mul_high(u_q30, gain_q33), 31, 30);
    unit->sine = v_q30 + round_to(mul_high(v_q30, gain_q33), 31, 30);
}
