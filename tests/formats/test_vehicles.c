#include "lib/formats/builtin.h"
#include "lib/scene/rig.h"
#include "support.h"

static struct rig rig;

static bool read_text(const char *text, struct vehicle *vehicle, const char *expected) {
    struct source source = source_from_memory("v", text, strlen(text));
    struct diagnostics diagnostics = {.note_count = 0};
    bool read = vehicle_read(&source, vehicle, &diagnostics);
    assert_true(was_said(text, &diagnostics, expected));
    return read;
}

static bool load(struct rig_request request, const char *expected) {
    struct diagnostics diagnostics = {.note_count = 0};
    bool loaded = rig_load(&rig, &request, &diagnostics);
    assert_true(was_said(request.name ? request.name : "", &diagnostics, expected));
    return loaded;
}

static struct given_length given(const char *text) {
    struct given_length length;
    length.given = length_parse(text, &length.metres);
    return length;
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

static void design_cars_have_their_published_sizes(void **state) {
    (void)state;
    assert_true(load((struct rig_request){.name = "B85"}, ""));
    const trundle_point b85[] = {{-77988, 7864}, {183501 + 60293, 7864}};
    assert_memory_equal(rig.vehicle.underside, b85, sizeof b85);
    assert_true(load((struct rig_request){.name = "b99"}, ""));
    const trundle_point b99[] = {{-78643, 7864}, {199885 + 62259, 7864}};
    assert_memory_equal(rig.vehicle.underside, b99, sizeof b99);
    assert_int_equal(vehicle_rounded(&rig.vehicle).radius, 0);
    for (const struct builtin *entry = builtin_vehicles.entries; entry->name; entry++) {
        assert_true(load((struct rig_request){.name = entry->name}, ""));
    }
}

/* The rover's outline runs from 90 mm behind the rear axle to 100 mm past the front one. */
static void options_reshape_an_outline(void **state) {
    (void)state;
    const struct vehicle *vehicle = &rig.vehicle;
    struct rig_request request = {.name = "rover", .sizes.wheelbase = given("0.6")};
    assert_true(load(request, ""));
    assert_int_equal(vehicle->underside[0].x, -5898);
    assert_in_range(vehicle->underside[3].x, 13106, 13108);
    assert_in_range(vehicle->underside[7].x, 45874, 45876);
    request.sizes.front_overhang = given("0.25");
    request.sizes.clearance = given("0.5");
    assert_true(load(request, ""));
    const trundle_point straight[] = {{-5898, 32768}, {39322 + 16384, 32768}};
    assert_int_equal(vehicle->underside_count, 2);
    assert_memory_equal(vehicle->underside, straight, sizeof straight);
}

int main(void) {
    diag_spell_settings("--");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_mean_the_same),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(long_lines),
        cmocka_unit_test(design_cars_have_their_published_sizes),
        cmocka_unit_test(options_reshape_an_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
