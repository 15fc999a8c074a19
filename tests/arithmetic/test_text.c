/* Decimal text, both ways. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "arithmetic_test.h"

static void assert_reads(const char *text, size_t length, q16 expected) {
    q16 value = ~expected;
    assert_int_equal(q16_parse(text, &value), length);
    assert_int_equal(value, expected);
}

static void assert_reads_all(const char *text, q16 expected) {
    assert_reads(text, strlen(text), expected);
}

static void assert_prints(q16 value, const char *expected) {
    char text[Q16_TEXT_SIZE];
    assert_int_equal(q16_print(value, text), strlen(expected));
    assert_string_equal(text, expected);
}

TEST(reads_each_form) {
    assert_reads_all("-0.1", -6554);
    assert_reads_all("12.", Q16_INT(12));
    assert_reads_all("+.5", 32768);
    assert_reads_all("-0", 0);
    assert_reads_all("000000000000000000007", Q16_INT(7));
    assert_reads_all("0.9999999", Q16_ONE);
}

TEST(stops_at_the_end_of_the_number) {
    assert_reads("1.5m", 3, 98304);
    assert_reads("1e3", 1, Q16_ONE);
    assert_reads("1,5", 1, Q16_ONE);
    assert_reads("1..2", 2, Q16_ONE);
}

TEST(reads_to_the_ends_of_the_range) {
    assert_reads_all("32767.99999237060546874", Q16_MAX);
    assert_reads_all("-32768.00000762939453124", Q16_MIN);
}

TEST(refuses_and_leaves_the_value) {
    const char *const refused[] = {
        "",      "-",      ".",     "-.",         "+-1",
        " 1",    "x",      "\xB9",  "32768",      "32767.99999237060546875",
        "65536", "-32769", "99999", "4294967297", "-32768.00000762939453125",
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        q16 value = 77;
        assert_int_equal(q16_parse(refused[i], &value), 0);
        assert_int_equal(value, 77);
    }
}

/* Each tie has 17 decimals and ends in 5. Ending it in 4999... falls just short. */
TEST(every_tie_rounds_away_and_nothing_less_does) {
    for (q16 below = 0; below < Q16_ONE; below++) {
        char text[64];
        int length = snprintf(text, sizeof text, "-%.17f", (below + 0.5) / Q16_ONE);
        assert_reads_all(text, -below - 1);
        assert_reads_all(text + 1, below + 1);
        snprintf(text + length - 1, 32, "4999999999999999999999999");
        assert_reads_all(text, -below);
    }
}

TEST(reads_any_length) {
    static char text[100000] = "0.";
    memset(text + 2, '3', sizeof text - 3);
    assert_reads_all(text, 21845);
}

TEST(prints) {
    assert_prints(Q16_MIN, "-32768.00000");
    assert_prints(Q16_MAX, "32767.99998");
    assert_prints(0, "0.00000");
    assert_prints(-1, "-0.00002");
    assert_prints(Q16_INT(100), "100.00000");
    assert_prints(-1024, "-0.01563"); /* a tie */
}

TEST(every_fraction_and_whole_part_prints_and_reads_back) {
    for (q16 whole = -32768; whole < 32768; whole++) {
        q16 value = Q16_INT(whole) + (whole & 0xFFFF);
        char expected[32];
        snprintf(expected, sizeof expected, "%.5f", round(value * 1e5 / Q16_ONE) / 1e5);
        assert_prints(value, expected);
        assert_reads_all(expected, value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_form),
        cmocka_unit_test(stops_at_the_end_of_the_number),
        cmocka_unit_test(reads_to_the_ends_of_the_range),
        cmocka_unit_test(refuses_and_leaves_the_value),
        cmocka_unit_test(every_tie_rounds_away_and_nothing_less_does),
        cmocka_unit_test(reads_any_length),
        cmocka_unit_test(prints),
        cmocka_unit_test(every_fraction_and_whole_part_prints_and_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
