/* The geometry's own arithmetic, against long double. */
#include "support.h"

#include "../../core/src/fine.h"

static int64_t any_size(int32_t bits) {
    return (int64_t)exp2(uniform(0, bits));
}

static void roots_are_within_one(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(300000); i > 0; i--) {
        int64_t value = i <= 62 ? ((int64_t)1 << i) - 1 : any_size(62);
        assert_near((double)(trundle_root(value) - sqrtl((long double)value)), 0, 1);
    }
    assert_int_equal(trundle_root(0), 0);
    assert_int_equal(trundle_root(-5), 0);
}

static void ratios_have_23_bits(void **state) {
    (void)state;
    seed(2);
    for (int32_t i = trials(300000); i > 0; i--) {
        int64_t top = any_size(62) * (i % 2 ? 1 : -1);
        int64_t bottom = any_size(62) * (i % 3 ? 1 : -1);
        double exact = fmax(-INT32_MAX, fmin(INT32_MAX, ldexp((double)top / (double)bottom, 24)));
        assert_near(trundle_ratio(top, bottom), exact, 1 + ldexp(fabs(exact), -23));
    }
    assert_int_equal(trundle_ratio(1, 0), 0);
}

static void vectors_keep_28_bits(void **state) {
    (void)state;
    seed(3);
    for (int32_t i = trials(100000); i > 0; i--) {
        int64_t x = any_size(41) * (i % 2 ? 1 : -1);
        int64_t y = any_size(41) * (i % 3 ? 1 : -1);
        double length = hypot((double)x, (double)y);
        direction unit = trundle_direction(x, y);
        assert_near((double)trundle_length(x, y), length * 256, 1 + ldexp(length * 256, -27));
        assert_near(unit.x, ldexp((double)x / length, 30), 4);
        assert_near(unit.y, ldexp((double)y / length, 30), 4);
        int64_t total = any_size(41);
        int64_t part = (int64_t)uniform(0, (double)total);
        assert_near((double)trundle_share(x, part, total), (double)((long double)x * part / total),
                    0.501);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_are_within_one),
        cmocka_unit_test(ratios_have_23_bits),
        cmocka_unit_test(vectors_keep_28_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
