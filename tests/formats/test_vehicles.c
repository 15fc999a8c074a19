#include "lib/site/rig.h"
#include "support.h"

#include <math.h>

static bool read_text(const char *text, struct vehicle *vehicle, const char *expected) {
    struct source source = source_from_memory("v", text, strlen(text));
    struct diagnostics diagnostics = {.note_count = 0};
    bool read = vehicle_read(&source, vehicle, &diagnostics);
    assert_true(was_said(text, &diagnostics, expected));
    return read;
}

static void untidy_files_mean_the_same(void **state) {
    (void)state;
    static const char *const texts[] = {
        "radius=0.25\nwheelbase=2.5\npoint=-1,0.5\npoint=3,0.25",
        "\xef\xbb\xbf[Vehicle]\r\n  Radius = 250 mm # tyre\r\n  WHEEL BASE: 2,5 m ; axles\r\n"
        "[underside]\r\n\tpoint = -1,0 m; 0,5 m\r\n\tpoint = 3 m, 25cm\r\n",
        "# caf\xe9\rwheel_radius = \"0.25\",,\rwheelbase = 2.5;;\r\"point = -1, 0.5\",\r"
        "point = 3, 0,25\r",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct vehicle vehicle;
        assert_true(read_text(texts[i], &vehicle, ""));
        trundle_vehicle rounded = vehicle_rounded(&vehicle);
        const trundle_point underside[] = {{-65536, 32768}, {196608, 16384}};
        assert_int_equal(rounded.radius, 16384);
        assert_int_equal(rounded.wheelbase, 163840);
        assert_int_equal(rounded.underside_count, 2);
        assert_memory_equal(rounded.underside, underside, sizeof underside);
    }
}

static void faults_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"radius = 1\nweelbase = 2\n", "v, line 2: unknown key 'weelbase'"},
        {"radius = 1\nradius = 2\n", "line 2: the radius is given twice"},
        {"caveat = a\ncaveat = b\n", "line 2: the caveat is given twice"},
        {"radius = 21\n", "line 1: the radius must be from 0 to 20 m"},
        {"\n\nradius = big\n", "line 3: expected a length"},
        {"radius =\n", "line 1: expected a length"},
        {"wheelbase = 2,690 mm\n", "decimals or thousands"},
        {"radius = 1\nwheelbase 2\n", "line 2: expected 'key = value'"},
        {"point = 1\n", "line 1: expected a point as 'X, HEIGHT'"},
        {"point = 1,5,2\n", "line 1: expected a point as 'X, HEIGHT'"},
        {"point = 1, 1\npoint = 0, 1\n", "line 2: the point is behind"},
        {"point = 1, -1\n", "not below ground"},
        {"point = 1, 1\n", "two points"},
        {"radius = 0.3\ntyre = 205/55R16\n", "line 2: the radius is given twice"},
        {"tyre = 205/55\n", "expected a tyre size"},
        {"tyre = 20.5/55R16\n", "expected a tyre size"},
        {"approach_angle = 18\n", "unless it ends in deg"},
        {"max_tilt = 5\n", "unless it ends in deg"},
        {"hitch = -1\n", "expected a point"},
        {"body = tank\n", "one of: car"},
        {"[vehicle\n", "line 1: expected 'key = value'"},
        {"point = 1, 1\nclearance = 1\n", "line 2: give the underside as points"},
    };
    struct vehicle vehicle;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_false(read_text(faults[i][0], &vehicle, faults[i][1]));
    }
}

/* inih would cut either one and read the rest as a line of its own. */
static void long_lines(void **state) {
    (void)state;
    char text[600];
    struct vehicle vehicle;
    snprintf(text, sizeof text, "# %400s radius = 9\ntrack = 1\n", "");
    assert_true(read_text(text, &vehicle, ""));
    assert_false(vehicle.sizes.radius.given);
    snprintf(text, sizeof text, "radius = 1%400smm\n", "");
    assert_false(read_text(text, &vehicle, "line 1: the line is longer"));
}

static void semicolons_part_lengths_or_start_comments(void **state) {
    (void)state;
    struct vehicle vehicle;
    assert_true(read_text("point = 0,25 ; 0,125\npoint = 1,0.5 ; 20\npoint = 2 ; 0,5 ; sill\n"
                          "hitch = -1,5\t;\t0,5 # ball\nradius = 0,5 ; 0,25\n",
                          &vehicle, ""));
    const trundle_point underside[] = {{16384, 8192}, {65536, 32768}, {131072, 32768}};
    assert_memory_equal(vehicle.underside, underside, sizeof underside);
    assert_int_equal(vehicle_rounded(&vehicle).hitch.x, -98304);
    assert_int_equal(vehicle_rounded(&vehicle).radius, 32768);
    assert_true(read_text("wheelbase = 107 in\nclearance = 1.5\n", &vehicle,
                          "warning: v: a length with no unit"));
    assert_true(read_text("radius = 13\nwheelbase = 2.8\n", &vehicle, "makes a giant"));
}

static void tyres_give_radii(void **state) {
    (void)state;
    static const char *const tyres[][3] = {{"205/55R16", "0.31595", "0.205"},
                                           {"P205/55 ZR16 91W", "0.31595", "0.205"},
                                           {"275/70R22.5", "0.47825", "0.275"},
                                           {"195/70R15C", "0.327", "0.195"},
                                           {"31x10.5R15", "0.3937", "0.2667"}};
    for (size_t i = 0; i < COUNT_OF(tyres); i++) {
        struct vehicle_sizes sizes = {.radius.given = false};
        struct diagnostics diagnostics = {.note_count = 0};
        assert_true(vehicle_sizes_set(&sizes, "tyre", tyres[i][0], "", 0, &diagnostics));
        assert_string_equal(decimal_text(sizes.radius.metres).text, tyres[i][1]);
        assert_string_equal(decimal_text(sizes.rear_section.metres).text, tyres[i][2]);
    }
}

/* A file, with one setting if `key` is not NULL. */
static bool complete(const char *text, const char *key, const char *value, struct vehicle *vehicle,
                     const char *expected) {
    struct diagnostics diagnostics = {.note_count = 0};
    struct vehicle_sizes settings = {.radius.given = false};
    assert_true(read_text(text, vehicle, ""));
    assert_true(!key || vehicle_sizes_set(&settings, key, value, "", 0, &diagnostics));
    bool completed = vehicle_complete(vehicle, "v", &settings, &diagnostics);
    assert_true(was_said(text, &diagnostics, expected));
    return completed;
}

#define CAR "radius = 0.25\nwheelbase = 3\ntrack = 2\n"
#define ROCKER CAR "suspension = rocker\npivot = 1.5, 0.5\n"
#define BOGIES CAR "Suspension = Rocker Bogie\nmiddle_axle = 1.5\n"

static void a_given_width_outranks_that_of_the_size(void **state) {
    (void)state;
    struct vehicle vehicle;
    const char *text = "tyre_width = 0.125\ntyre = 250/50R16\nwheelbase = 3\n";
    assert_true(complete(text, NULL, NULL, &vehicle, ""));
    assert_int_equal(vehicle_rounded(&vehicle).tyre_width, 8192);
    assert_true(complete(text, "tyre", "500/50R16", &vehicle, ""));
    assert_int_equal(vehicle_rounded(&vehicle).tyre_width, 32768);
    assert_true(complete(text, "tyre-width", "0", &vehicle, ""));
    assert_null(vehicle_rounded(&vehicle).tyre);
    assert_true(complete(CAR, "front-tyre", "250/50R16", &vehicle, ""));
    assert_int_equal(vehicle_rounded(&vehicle).tyre_width, 16384);
}

static void senseless_linkages_are_refused(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {CAR "pivot = 1, 1\n", "a pivot needs the suspension"},
        {CAR "suspension = rocker\n", "rockers need a pivot"},
        {CAR "suspension = rocker\npivot = 3, 1\n", "between the rear and the front axle"},
        {ROCKER "bogie = 2, 1\n", "needs the suspension 'rocker-bogie'"},
        {ROCKER "tandem = 1\n", "a tandem needs the suspension 'beam'"},
        {BOGIES "pivot = 1, 1\n", "a rocker-bogie needs 'bogie"},
        {BOGIES "pivot = 1, 1\nbogie = 3.5, 0.5\n", "between the two wheels that it carries"},
        {BOGIES "pivot = 1, 1\nbogie = 1.5, 0.5\n", "between the two wheels that it carries"},
        {BOGIES "pivot = 2.5, 1\nbogie = 2, 0.5\n", "and the third wheel"},
        {CAR "tandem = 0.4\n", "the wheels of the tandem overlap"},
        {CAR "tandem = 6\n", "reaches past the front axle"},
        {CAR "centre_of_mass = 1, 0\n", "above the ground"},
        {CAR "turning_radius = 3.1\n", "more than 3.162 m"},
        {CAR "turning_radius = 5\nmax_steer = 30deg\n", "not both"},
    };
    struct vehicle vehicle;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_false(complete(faults[i][0], NULL, NULL, &vehicle, faults[i][1]));
    }
    assert_true(complete(BOGIES "pivot = 2, 1\nbogie = 0,75 ; 0,5\n", NULL, NULL, &vehicle, ""));
    assert_int_equal(vehicle_rounded(&vehicle).bogie.x, 49152);
    assert_true(complete(ROCKER, "suspension", "beam", &vehicle, ""));
    assert_int_equal(vehicle_rounded(&vehicle).pivot.x, 0);
}

static void limits_are_given_assumed_or_lifted(void **state) {
    (void)state;
    struct vehicle vehicle;
    assert_true(complete(CAR "max_twist = none\nmax_step = None\n", NULL, NULL, &vehicle, ""));
    struct limits limits = body_limits(&vehicle);
    assert_true(limits.steer.is_assumed && limits.tilt.is_assumed && !limits.twist.is_assumed);
    assert_float_equal(limits.steer.radians, M_PI / 4, 1e-6);
    assert_int_equal(vehicle_rounded(&vehicle).max_tilt, 34315); /* 30 degrees */
    assert_int_equal(vehicle_rounded(&vehicle).max_twist, 0);
    assert_int_equal(vehicle_rounded(&vehicle).max_step, TRUNDLE_NO_LIMIT);

    /* The outer front wheel makes a 3, 4, 5 triangle, so the middle turns at a radius of 3. */
    assert_true(complete(CAR "max_steer = 10deg\n", "turning-radius", "5", &vehicle, ""));
    assert_float_equal(body_limits(&vehicle).steer.radians, M_PI / 4, 1e-6);
    assert_false(body_limits(&vehicle).steer.is_assumed);

    assert_true(complete(ROCKER "steering = skid\n", "max-step", "0", &vehicle, ""));
    assert_true(isinf(body_limits(&vehicle).steer.radians));
    assert_int_equal(vehicle_rounded(&vehicle).max_step, 1); /* since 0 would be the radius */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_mean_the_same),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(long_lines),
        cmocka_unit_test(semicolons_part_lengths_or_start_comments),
        cmocka_unit_test(tyres_give_radii),
        cmocka_unit_test(a_given_width_outranks_that_of_the_size),
        cmocka_unit_test(senseless_linkages_are_refused),
        cmocka_unit_test(limits_are_given_assumed_or_lifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
