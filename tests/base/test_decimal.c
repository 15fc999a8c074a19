#include "lib/base/quantity.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static struct decimal length(const char *text) {
    struct decimal value;
    assert_true(length_parse(text, &value));
    return value;
}

static trundle_q48 rounded(const char *text) {
    return decimal_to_wide(length(text));
}

static void units_convert_exactly(void **state) {
    (void)state;
    static const char *const same[] = {"10.9728",     "36ft",        "36 FEET",
                                       "432in",       "10972.8mm",   "1097.28cm",
                                       "0.0109728km", "1.09728e1 m", "+109728E-4"};
    for (size_t i = 0; i < sizeof same / sizeof *same; i++) {
        assert_int_equal(length(same[i]).whole, 10);
        assert_int_equal(length(same[i]).fraction, INT64_C(972800000000000000));
    }
}

static void nonsense_is_refused(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",    "m",    ".",     "-",   "1,5",  "1e",    "nan",
        "inf", "0x10", "1.2.3", "1dm", "1e12", "1e9km", "1e99999999999999999999",
        "1 2"};
    struct decimal value;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_false(length_parse(texts[i], &value));
    }
}

/* Half an LSB is 2^-17 = 0.00000762939453125. */
static void ties_round_away_from_zero(void **state) {
    (void)state;
    assert_int_equal(rounded("0.00000762939453125"), 1);
    assert_int_equal(rounded("-0.00000762939453125"), -1);
    assert_int_equal(rounded("0.0000076293945312499999999999999999"), 0);
    assert_int_equal(rounded("-0.0000076293945312499999999999999999"), 0);
    assert_int_equal(rounded("0.00000000762939453125km"), 1);
    assert_int_equal(rounded("1000000000.00000762939453125"), INT64_C(65536000000001));
    assert_int_equal(rounded("-0.1"), -6554);
    assert_int_equal(rounded("1e-99999999999999999999"), 0);
    assert_int_equal(decimal_to_q16(length("40000")), Q16_MAX);
    assert_int_equal(decimal_to_q16(length("-40000")), Q16_MIN);
}

static void arithmetic_is_exact(void **state) {
    (void)state;
    assert_int_equal(decimal_compare(decimal_add(length("0.1"), length("0.2")), length("0.3")), 0);
    assert_int_equal(
        decimal_compare(decimal_subtract(length("0.1"), length("2.3")), length("-2.2")), 0);
    assert_int_equal(decimal_compare(decimal_times(length("0.999999999999999999"), 4000000000U),
                                     length("3999999999.999999996")),
                     0);
    assert_int_equal(decimal_compare(length("-0.5"), length("-0.4")), -1);
    assert_string_equal(decimal_text(length("-1200.50")).text, "-1200.5");
    assert_string_equal(decimal_text(length("100")).text, "100");
}

static void text_reads_back_in_every_unit(void **state) {
    (void)state;
    static const char *const names[] = {"mm", "cm", "m", "km", "in", "ft", "usft", "yd", "mi"};
    assert_string_equal(wide_text(INT32_MIN, unit_metre).text, "-32768.00000");
    assert_string_equal(wide_text(Q16_ONE, unit_named("ft")).text, "3.28084");
    assert_string_equal(wide_text(-1, unit_named("km")).text, "-0.00000002");
    uint64_t seed = 1;
    for (int i = 0; i < 60000; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        trundle_q48 value = (trundle_q48)(seed >> (10 + i % 47)) * (i % 5 ? 1 : -1);
        char text[64];
        const char *name = names[i % 9];
        snprintf(text, sizeof text, "%s%s", wide_text(value, unit_named(name)).text, name);
        assert_int_equal(rounded(text), value);
        assert_int_equal(decimal_to_wide(decimal_from_wide(value)), value);
    }
}

/* So that a board's log can be compared with `trundle place` as text. */
static void metres_print_as_the_core_prints_them(void **state) {
    (void)state;
    for (q16 value = -Q16_ONE; value <= Q16_ONE; value++) {
        char text[Q16_TEXT_SIZE];
        q16_print(value, text);
        assert_string_equal(wide_text(value, unit_metre).text, text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_convert_exactly),
        cmocka_unit_test(nonsense_is_refused),
        cmocka_unit_test(ties_round_away_from_zero),
        cmocka_unit_test(arithmetic_is_exact),
        cmocka_unit_test(text_reads_back_in_every_unit),
        cmocka_unit_test(metres_print_as_the_core_prints_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
