/* The solvers' own arithmetic, against long double. It is built twice: as the host gets it, and as
 * Cortex-M0 does. */
#include "arithmetic_test.h"

#include <math.h>
#include <stdlib.h>

#include "../../core/src/fixed/angle.h"
#include "../../core/src/fixed/divide.h"

#define TRIALS 200000

static unsigned short seed[3];

/* Every number of bits is as likely, and the greatest value turns up too. */
static int64_t any_size(int32_t bits) {
    return (int64_t)fminl(exp2l(erand48(seed) * (bits + 0.5)), exp2l(bits) - 1);
}

static int32_t any_signed(void) {
    return (int32_t)(erand48(seed) < 0.5 ? any_size(31) : 1 - any_size(31));
}

static void check(long double value, long double exact, long double bound) {
    if (fabsl(value - exact) > bound) {
        fail_msg("%.3Lf is not within %.3Lf of %.3Lf", value, bound, exact);
    }
}

TEST(products) {
    for (int32_t i = 0; i < TRIALS; i++) {
        int32_t a = any_signed();
        int32_t b = any_signed();
        int64_t wide = any_size(61) * (i % 2 ? 1 : -1);
        assert_int_equal(trundle_product(a, b), (int64_t)a * b);
        check(mul_high_rough(a, b), ldexpl((long double)a * b, -32) - 1.5, 1.5);
        int32_t half = b / 2;
        check(trundle_mul_q30(a, half), ldexpl((long double)a * half, -30), 0.5);
        check(trundle_mul_wide_q30(wide, half), ldexpl((long double)wide * half, -30), 0.75);
    }
}

TEST(roots_are_within_one) {
    for (int32_t i = 0; i < TRIALS; i++) {
        int64_t value = any_size(62);
        check(trundle_root(value), sqrtl(value), 1);
    }
    assert_int_equal(trundle_hypotenuse(-3000, 4000), 5000);
    assert_int_equal(trundle_other_leg(5000, -3000), 4000);
    assert_int_equal(trundle_other_leg(3, 5), 0);
}

TEST(quotients_are_exact_and_saturate) {
    for (int32_t i = 0; i < TRIALS; i++) {
        uint32_t a = (uint32_t)any_size(32);
        uint32_t b = (uint32_t)any_size(32);
        uint32_t c = (uint32_t)any_size(32);
        uint64_t product = (uint64_t)a * b;
        assert_int_equal(trundle_divide_wide(product, c), product / c);
        check(trundle_muldiv_unsigned(a, b, c), fminl(UINT32_MAX, (long double)product / c), 0.5);
        long double exact = (long double)(int32_t)a * (int32_t)b / (int32_t)c;
        check(trundle_muldiv((int32_t)a, (int32_t)b, (int32_t)c),
              fmaxl(-INT32_MAX, fminl(INT32_MAX, exact)), 0.5);
    }
    assert_int_equal(trundle_muldiv(-1, 1, 0), -INT32_MAX);
}

TEST(directions_and_angles) {
    for (int32_t i = 0; i < TRIALS; i++) {
        int32_t x = any_signed();
        int32_t y = any_signed();
        long double angle = atan2l(y, x);
        struct direction unit;
        trundle_normalise(x, y, &unit);
        check(unit.cosine, ldexpl(cosl(angle), 30), 8);
        check(unit.sine, ldexpl(sinl(angle), 30), 8);
        check(trundle_angle_of(x, y), ldexpl(angle, 29), 4);
    }
}

TEST(sines_of_phases) {
    for (int32_t i = 0; i < TRIALS; i++) {
        uint32_t phase = (uint32_t)jrand48(seed);
        long double angle = ldexpl(phase, -31) * M_PIl;
        struct direction unit;
        trundle_direction_of(phase, &unit);
        check(unit.cosine, ldexpl(cosl(angle), 30), 16);
        check(unit.sine, ldexpl(sinl(angle), 30), 16);
        sine_and_cosine(phase, &unit);
        check(unit.cosine, ldexpl(cosl(angle), 30), 256);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products),
        cmocka_unit_test(roots_are_within_one),
        cmocka_unit_test(quotients_are_exact_and_saturate),
        cmocka_unit_test(directions_and_angles),
        cmocka_unit_test(sines_of_phases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
