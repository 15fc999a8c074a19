/* The geometry's own arithmetic, against long double. */
#include "support.h"

#include "../../core/src/piece.h"

static int64_t any_size(int32_t bits) {
    return (int64_t)exp2(uniform(0, bits));
}

static void roots_are_within_one(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(300000); i > 0; i--) {
        int32_t a = i < 32 ? (int32_t)((1U << i) - 1) : (int32_t)any_size(31);
        int32_t b = i < 32 ? a : (int32_t)any_size(31);
        assert_near((double)(trundle_root(a, b, 0, 0) - sqrtl((long double)a * b)), 0, 1);
        assert_near(trundle_root(a / 2, a / 2, b / 2, b / 2), hypot(a >> 1, b >> 1), 1);
    }
    assert_int_equal(trundle_root(0, 5, 0, 0), 0);
    assert_int_equal(trundle_root(-5, 5, 3, 3), 0);
}

static void proportions_are_rounded_and_saturate(void **state) {
    (void)state;
    seed(2);
    for (int32_t i = trials(300000); i > 0; i--) {
        uint32_t a = (uint32_t)any_size(32);
        uint32_t b = (uint32_t)any_size(32);
        uint32_t c = (uint32_t)any_size(32);
        assert_near(trundle_share(a, b, c), fmin(UINT32_MAX, (double)a * b / c), 0.50001);
        double exact = (double)(int32_t)a * (int32_t)b / (int32_t)c;
        assert_near(trundle_scale((int32_t)a, (int32_t)b, (int32_t)c),
                    fmax(-INT32_MAX, fmin(INT32_MAX, exact)), 0.50001);
    }
    assert_int_equal(trundle_scale(-1, 1, 0), -INT32_MAX);
}

static void lengths_keep_27_bits(void **state) {
    (void)state;
    seed(3);
    for (int32_t i = trials(100000); i > 0; i--) {
        int64_t x = any_size(41) * (i % 2 ? 1 : -1);
        int64_t y = any_size(41) * (i % 3 ? 1 : -1);
        double length = hypot((double)x, (double)y) * 256;
        assert_near((double)trundle_length(x, y), length, 1 + ldexp(length, -27));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_are_within_one),
        cmocka_unit_test(proportions_are_rounded_and_saturate),
        cmocka_unit_test(lengths_keep_27_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
