/* The arithmetic gives the same bits without a wide multiply or a leading-zero instruction. */
#include "compare/primitives/primitives.h"
#undef fail /* cmocka has its own */

#include "arithmetic_test.h"

#define INPUTS 1000000

q16 narrow_mul(q16 a, q16 b);
q16 narrow_div(q16 dividend, q16 divisor);
q16 narrow_sqrt(q16 value);
q16 narrow_hypot(q16 x, q16 y);
q16 narrow_sin(q16 radians);
q16 narrow_cos(q16 radians);
q16 narrow_atan2(q16 y, q16 x);
size_t narrow_parse(const char *text, q16 *value);
size_t narrow_print(q16 value, char text[Q16_TEXT_SIZE]);

TEST(two_operands) {
    for (uint32_t i = 0; i < INPUTS; i++) {
        struct routine_input in = sampled_input(i, 2);
        assert_int_equal(narrow_mul(in.a, in.b), q16_mul(in.a, in.b));
        assert_int_equal(narrow_div(in.a, in.b), q16_div(in.a, in.b));
        assert_int_equal(narrow_hypot(in.a, in.b), q16_hypot(in.a, in.b));
        assert_int_equal(narrow_atan2(in.a, in.b), q16_atan2(in.a, in.b));
    }
}

TEST(one_operand) {
    for (uint32_t i = 0; i < INPUTS; i++) {
        q16 value = sampled_input(i, 1).a;
        assert_int_equal(narrow_sqrt(value), q16_sqrt(value));
        assert_int_equal(narrow_sin(value), q16_sin(value));
        assert_int_equal(narrow_cos(value), q16_cos(value));
    }
}

TEST(printed_text) {
    for (uint32_t i = 0; i < INPUTS; i++) {
        q16 value = sampled_input(i, 1).a;
        char narrow[Q16_TEXT_SIZE];
        char wide[Q16_TEXT_SIZE];
        size_t length = q16_print(value, wide);
        assert_int_equal(narrow_print(value, narrow), length);
        assert_string_equal(narrow, wide);
        q16 read = 0;
        assert_int_equal(narrow_parse(wide, &read), length);
        assert_int_equal(read, value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_operands),
        cmocka_unit_test(one_operand),
        cmocka_unit_test(printed_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
