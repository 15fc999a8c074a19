/* Every pair of edge patterns, and seeded random values, against MPFR alone. */
#include "compare/primitives/primitives.h"
#undef fail /* cmocka has its own */

#include <math.h>

#include <mpfr.h>

#include "arithmetic_test.h"

#define PAIRS (EDGE_PAIR_COUNT + 60000)
#define SINGLES 60000
#define ROUNDED 0.0 /* in place of a bound: exactly the nearest, ties away from zero */

static void assert_near(struct routine_input in, q16 result, mpfr_t exact, double bound) {
    mpfr_mul_2si(exact, exact, 16, MPFR_RNDN);
    if (bound == ROUNDED) {
        mpfr_round(exact, exact);
    }
    double expected = fmin(fmax(mpfr_get_d(exact, MPFR_RNDN), Q16_MIN), Q16_MAX);
    if (fabs(result - expected) > bound) {
        fail_msg("(%d, %d) gives %d, not %f", in.a, in.b, result, expected);
    }
}

/* The cases with no true answer, such as 0 / 0, are in test_cases.c. */
static void check(q16 (*unary)(q16), q16 (*binary)(q16, q16),
                  int (*exact_unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t),
                  int (*exact_binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                  double bound) {
    MPFR_DECL_INIT(a, 128);
    MPFR_DECL_INIT(b, 128);
    for (uint32_t i = 0; i < (unary ? SINGLES : PAIRS); i++) {
        struct routine_input in = sampled_input(i, unary ? 1 : 2);
        mpfr_set_si_2exp(a, in.a, -16, MPFR_RNDN);
        mpfr_set_si_2exp(b, in.b, -16, MPFR_RNDN);
        (void)(unary ? exact_unary(a, a, MPFR_RNDN) : exact_binary(a, a, b, MPFR_RNDN));
        if (!mpfr_nan_p(a)) {
            assert_near(in, unary ? unary(in.a) : binary(in.a, in.b), a, bound);
        }
    }
}

TEST(sums_are_exact) {
    check(NULL, q16_add, NULL, mpfr_add, ROUNDED);
    check(NULL, q16_sub, NULL, mpfr_sub, ROUNDED);
}

TEST(products_are_rounded) {
    check(NULL, q16_mul, NULL, mpfr_mul, ROUNDED);
}

TEST(quotients_are_rounded) {
    check(NULL, q16_div, NULL, mpfr_div, ROUNDED);
}

TEST(roots_are_rounded) {
    check(q16_sqrt, NULL, mpfr_sqrt, NULL, ROUNDED);
    check(NULL, q16_hypot, NULL, mpfr_hypot, ROUNDED);
}

TEST(sines_keep_their_bound) {
    check(q16_sin, NULL, mpfr_sin, NULL, 0.51);
    check(q16_cos, NULL, mpfr_cos, NULL, 0.51);
}

TEST(arctangents_keep_their_bound) {
    check(NULL, q16_atan2, NULL, mpfr_atan2, 0.51);
}

/* The reciprocal depends on a divisor's top 17 bits, and is worst at one end of the rest. */
TEST(division_is_exact_for_every_reciprocal) {
    for (q16 top = 1 << 15; top < 1 << 16; top++) {
        for (q16 rest = 0; rest <= 0x7FFF; rest += 0x7FFF) {
            q16 divisor = top << 15 | rest;
            assert_int_equal(q16_div(Q16_MAX, divisor),
                             ((int64_t)Q16_MAX * 2 * Q16_ONE / divisor + 1) / 2);
        }
    }
}

TEST(ratios_are_rounded_like_quotients) {
    for (uint32_t i = 0; i < PAIRS; i++) {
        struct routine_input in = sampled_input(i, 2);
        if (in.b > 0 && fabs((double)in.a / in.b) < 32767) {
            assert_int_equal(Q16_RATIO(in.a, in.b), q16_div(in.a, in.b));
        }
    }
}

TEST(symmetries_are_exact) {
    for (uint32_t i = 0; i < PAIRS; i++) {
        struct routine_input in = sampled_input(i, 2);
        if (in.a != 0 && in.a != Q16_MIN) {
            assert_int_equal(q16_sin(-in.a), -q16_sin(in.a));
            assert_int_equal(q16_cos(-in.a), q16_cos(in.a));
            assert_int_equal(q16_atan2(-in.a, in.b), -q16_atan2(in.a, in.b));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_are_exact),
        cmocka_unit_test(products_are_rounded),
        cmocka_unit_test(quotients_are_rounded),
        cmocka_unit_test(roots_are_rounded),
        cmocka_unit_test(sines_keep_their_bound),
        cmocka_unit_test(arctangents_keep_their_bound),
        cmocka_unit_test(division_is_exact_for_every_reciprocal),
        cmocka_unit_test(ratios_are_rounded_like_quotients),
        cmocka_unit_test(symmetries_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
