/* Values on which fixed-point libraries are known to go wrong. Integers are raw Q16.16. */
#include "arithmetic_test.h"

TEST(sums_saturate) {
    assert_int_equal(q16_add(0, Q16_MIN), Q16_MIN);
    assert_int_equal(q16_add(-1, Q16_MIN), Q16_MIN);
    assert_int_equal(q16_add(Q16_MAX, 1), Q16_MAX);
    assert_int_equal(q16_add(Q16_MAX, Q16_MIN), -1);
    assert_int_equal(q16_sub(0, Q16_MIN), Q16_MAX);
    assert_int_equal(q16_sub(-1, Q16_MIN), Q16_MAX);
    assert_int_equal(q16_sub(Q16_MIN, 1), Q16_MIN);
    assert_int_equal(q16_sub(Q16_MIN, Q16_MIN), 0);
}

TEST(products_round_away_and_saturate) {
    assert_int_equal(q16_mul(1, 0x8000), 1);
    assert_int_equal(q16_mul(-1, 0x8000), -1);
    assert_int_equal(q16_mul(-1, 0x7FFF), 0);
    assert_int_equal(q16_mul(0, -1), 0);
    assert_int_equal(q16_mul(Q16_MIN, Q16_ONE), Q16_MIN);
    assert_int_equal(q16_mul(Q16_MIN, -Q16_ONE), Q16_MAX);
    assert_int_equal(q16_mul(Q16_INT(-182), Q16_INT(182)), Q16_MIN);
    assert_int_equal(q16_mul(65535 << 7, 65537 << 8), Q16_MAX); /* only rounding overflows */
}

TEST(quotients) {
    assert_int_equal(q16_div(65536, -2), Q16_MIN);
    assert_int_equal(q16_div(65536, 2), Q16_MAX);
    assert_int_equal(q16_div(Q16_INT(-1), Q16_INT(2)), -32768);
    assert_int_equal(q16_div(Q16_INT(1587), Q16_INT(2000)), 0xCB23);
    assert_int_equal(q16_div(-3967721, -1394588), 186455);
    assert_int_equal(q16_div(1, Q16_INT(2)), 1);
    assert_int_equal(q16_div(1, Q16_INT(-2)), -1);
    assert_int_equal(q16_div(Q16_MIN, Q16_MIN), Q16_ONE);
    assert_int_equal(q16_div(Q16_MIN, -Q16_ONE), Q16_MAX);
}

TEST(division_by_zero) {
    assert_int_equal(q16_div(1, 0), Q16_MAX);
    assert_int_equal(q16_div(-1, 0), Q16_MIN);
    assert_int_equal(q16_div(0, 0), 0);
}

TEST(roots) {
    assert_int_equal(q16_sqrt(Q16_INT(25000)), 10362151);
    assert_int_equal(q16_sqrt(0), 0);
    assert_int_equal(q16_sqrt(1), 256);
    assert_int_equal(q16_sqrt(-1), 0);
    assert_int_equal(q16_sqrt(Q16_MIN), 0);
    assert_int_equal(q16_hypot(Q16_INT(300), Q16_INT(400)), Q16_INT(500));
    assert_int_equal(q16_hypot(Q16_INT(-18000), Q16_INT(24000)), Q16_INT(30000));
    assert_int_equal(q16_hypot(Q16_MIN, Q16_MIN), Q16_MAX);
    assert_int_equal(q16_hypot(0, 0), 0);
}

/* With x = k^2, x^2 + k^2 is (x + 1/2)^2 - 1/4; and with x one less, just over (x + 1/2)^2. */
TEST(hypot_rounds_its_nearest_misses) {
    for (q16 k = 1; k * (int64_t)k <= Q16_MAX; k++) {
        assert_int_equal(q16_hypot(k * k, k), k * k);
        assert_int_equal(q16_hypot(k * k - 1, k), k * k);
    }
}

TEST(sines) {
    assert_int_equal(q16_sin(205887), 0);
    assert_int_equal(q16_sin(205888), -1);
    assert_int_equal(q16_cos(Q16_MAX), 24442);
    assert_int_equal(q16_cos(0), Q16_ONE);
}

TEST(sine_never_rises_on_its_way_down) {
    for (q16 angle = Q16_PI / 2 + 1; angle < 3 * Q16_PI / 2; angle++) {
        assert_true(q16_sin(angle + 1) <= q16_sin(angle));
    }
}

TEST(angles_of_points) {
    assert_int_equal(q16_atan2(0, 0), 0);
    assert_int_equal(q16_atan2(Q16_INT(5), Q16_INT(5)), 51472);
    assert_int_equal(q16_atan2(1, 0), 102944);
    assert_int_equal(q16_atan2(0, -1), Q16_PI);
    assert_int_equal(q16_atan2(-1, Q16_MIN), -Q16_PI);
    assert_int_equal(q16_atan2(Q16_MIN, Q16_MIN), -154416);
}

TEST(constants_fit_static_initialisers) {
    static const q16 pairs[][2] = {
        {Q16_INT(-32768), Q16_MIN},
        {Q16_INT(1 + 2), 196608},
        {Q16_RATIO(3, 10), 19661},
        {Q16_RATIO(-1, 10), -6554},
        {Q16_RATIO(0, 7), 0},
        {Q16_RATIO(1, 131072), 1},
        {Q16_RATIO(-1, 131072), -1},
        {Q16_RATIO(1, 131073), 0},
        {Q16_RATIO(-1, 3U), -21845},
        {Q16_RATIO(2U, 3U), 43691},
        {Q16_RATIO(1 - 2, 1 + 3), -16384},
        {Q16_RATIO(INT32_MIN, 65536), Q16_MIN},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        assert_int_equal(pairs[i][0], pairs[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_saturate),
        cmocka_unit_test(products_round_away_and_saturate),
        cmocka_unit_test(quotients),
        cmocka_unit_test(division_by_zero),
        cmocka_unit_test(roots),
        cmocka_unit_test(hypot_rounds_its_nearest_misses),
        cmocka_unit_test(sines),
        cmocka_unit_test(sine_never_rises_on_its_way_down),
        cmocka_unit_test(angles_of_points),
        cmocka_unit_test(constants_fit_static_initialisers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
