#include "lib/base/array.h"
#include "lib/base/quantity.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void lengths_as_people_type_them(void **state) {
    (void)state;
    static const char *const lengths[][2] = {
        {"8'-11\"", "2.7178"},          {"8' 11\"", "2.7178"},    {"8'11", "2.7178"},
        {"8\u2032 11\u2033", "2.7178"}, {"9 ft 2 in", "2.794"},   {"9ft. 2in.", "2.794"},
        {"-1'-6\"", "-0.4572"},         {"512.30'", "156.14904"}, {"5 1/2\"", "0.1397"},
        {"5-1/2 in", "0.1397"},         {"3/4in", "0.01905"},     {"1'-0 1/4\"", "0.31115"},
        {"3937usft", "1200"},           {"2 yd", "1.8288"},       {"0.5mi", "804.672"},
    };
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        struct decimal metres;
        assert_true(length_parse(lengths[i][0], &metres));
        assert_string_equal(decimal_text(metres).text, lengths[i][1]);
    }
    static const char *const slips[] = {"8'-13\"", "2 m 3 in", "3 in 2 ft", "1/2", "1 1/3 in",
                                        "8'--1\"", "--1",      "1'2'",      "1+10"};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        struct decimal metres;
        assert_false(length_parse(slips[i], &metres));
    }
}

static void stations_count_the_profiles_unit(void **state) {
    (void)state;
    static const char *const stations[][3] = {
        {"1+10", "m", "110"},      {"1+10", "ft", "33.528"},    {"1+10", "in", "33.528"},
        {"39+37", "usft", "1200"}, {"1+250.5", "km", "1250.5"}, {"-0+50", "m", "-50"},
        {"1+10m", "ft", "110"},    {"1+10 ft", "m", "33.528"},  {"110", "ft", "110"},
    };
    struct given_length station;
    for (size_t i = 0; i < COUNT_OF(stations); i++) {
        assert_true(station_parse(stations[i][0], &station));
        station = station_in(station, unit_named(stations[i][1]));
        assert_string_equal(decimal_text(station.metres).text, stations[i][2]);
    }
    assert_false(station_parse("1+5", &station));
}

static void angles(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double radians;
    } good[] = {{"0.5", 0.5},
                {"30deg", M_PI / 6},
                {"-450 \u00b0", -2.5 * M_PI},
                {"pi/2", M_PI_2},
                {"-2*pi/3", -2 * M_PI / 3},
                {"2pi", 2 * M_PI},
                {"1/4", 0.25},
                {"7 rad", 7}};
    double radians = 0;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(angle_parse(good[i].text, &radians));
        assert_true(fabs(radians - good[i].radians) < 1e-12);
    }
    static const char *const bad[] = {"", "30", "-7", "1/0", "pi/", "deg", "1 m", "pie"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(angle_parse(bad[i], &radians));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_as_people_type_them),
        cmocka_unit_test(stations_count_the_profiles_unit),
        cmocka_unit_test(angles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
