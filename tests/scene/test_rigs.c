#include "../formats/support.h"
#include "lib/read/source.h"
#include "lib/site/rig.h"

#include <math.h>

static struct rig rig;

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

static void design_cars_have_their_published_sizes(void **state) {
    (void)state;
    assert_true(load((struct rig_request){.name = "B85"}, ""));
    /* Each end rises at 10 degrees from its wheel, and is level where that is below 120 mm. */
    const trundle_point b85[] = {{-77988, 13751}, {-44599, 7864}, {228100, 7864}, {243794, 10631}};
    assert_memory_equal(rig.vehicle.underside, b85, sizeof b85);
    assert_true(load((struct rig_request){.name = "b99"}, ""));
    const trundle_point b99[] = {{-78643, 13867}, {-44599, 7864}, {244484, 7864}, {262144, 10978}};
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

static void trailers_bring_what_tows_them(void **state) {
    (void)state;
    assert_true(load((struct rig_request){.name = "low-loader"}, ""));
    assert_string_equal(rig.name, "Prime mover with Low-loader");
    assert_int_equal(trailer_rounded(&rig.trailers[0]).coupling.x, 719113); /* 36 ft */
    assert_true(load((struct rig_request){.trailers = {"caravan"}, .trailer_count = 1}, ""));
    assert_string_equal(rig.name, "B99 with Caravan");
    struct rig_request request = {"bus", .trailers = {"caravan", "caravan"}, .trailer_count = 1};
    assert_false(load(request, "Bus has no hitch for a trailer; give one, as in --hitch"));
    request.name = "tractor";
    assert_true(load(request, ""));
    request.trailer_count = 2;
    assert_false(load(request, "Caravan has no hitch for the next trailer"));
    request.trailers[0] = "b85";
    assert_false(load(request, "b85: a trailer needs"));
}

/* The caravan's file allows 25 degrees. */
static void a_limit_of_tilt_holds_for_trailers(void **state) {
    (void)state;
    struct rig_request request = {.name = "caravan", .sizes.max_tilt = {true, 0.1}};
    assert_true(load(request, ""));
    assert_true(body_limits(&rig.trailers[0]).tilt.radians == 0.1);
    request.sizes.max_tilt.radians = 1;
    assert_true(load(request, ""));
    assert_true(fabs(body_limits(&rig.trailers[0]).tilt.radians - 25 * M_PI / 180) < 1e-9);
    request.sizes.max_tilt.radians = INFINITY;
    assert_true(load(request, ""));
    assert_true(isinf(body_limits(&rig.trailers[0]).tilt.radians));
}

static void a_knife_edge_in_front_is_not_the_rear_radius(void **state) {
    (void)state;
    assert_true(load((struct rig_request){.sizes.front_radius = given("0")}, ""));
    assert_int_equal(vehicle_rounded(&rig.vehicle).front_radius, TRUNDLE_KNIFE_EDGE);
    assert_true(load((struct rig_request){.sizes.front_radius = given("0.5")}, ""));
    assert_int_equal(vehicle_rounded(&rig.vehicle).front_radius, 0);
}

/* A 3-4-5 ramp leaves the ground R / 3 from the axle, so the tip of a 0.9 m overhang on R 0.3 is
 * 0.6 m high, and the ramp passes 0.15 m at 0.3 m. */
static void brochure_angles_shape_the_ends(void **state) {
    (void)state;
    struct rig_request request = {.sizes = {.radius = given("0.3"),
                                            .wheelbase = given("2"),
                                            .clearance = given("0.15"),
                                            .front_overhang = given("0.9"),
                                            .rear_overhang = given("0.2"),
                                            .approach_angle = {true, atan2(3, 4)},
                                            .departure_angle = {true, atan2(3, 4)}}};
    assert_true(load(request, ""));
    const double expected[][2] = {{-0.2, 0.075}, {0, 0.15}, {2.3, 0.15}, {2.9, 0.6}};
    assert_int_equal(rig.vehicle.underside_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(fabs(rig.vehicle.underside[i].x - expected[i][0] * Q16_ONE) < 2);
        assert_true(fabs(rig.vehicle.underside[i].y - expected[i][1] * Q16_ONE) < 2);
    }
    struct ramp_angles angles = ramp_angles_of(&rig.vehicle);
    assert_true(fabs(angles.approach - atan2(3, 4)) < 1e-4);
    assert_true(fabs(angles.departure - atan2(3, 4)) < 1e-3);
    request.sizes.rear_overhang = given("0.05");
    assert_false(load(request, "the departure angle needs a rear overhang"));
}

static void knife_edges_have_the_textbook_angles(void **state) {
    (void)state;
    struct rig_request request = {.name = "lowboy"};
    request.sizes.wheelbase = given("2.8");
    request.sizes.clearance = given("0.12");
    request.sizes.front_overhang = given("0.92");
    request.sizes.rear_overhang = given("1.19");
    assert_true(load(request, ""));
    struct ramp_angles angles = ramp_angles_of(&rig.vehicle);
    assert_true(fabs(angles.approach - atan(0.12 / 0.92)) < 1e-4);
    assert_true(fabs(angles.break_over - 2 * atan(0.12 / 1.4)) < 1e-4);
    assert_true(fabs(angles.departure - atan(0.12 / 1.19)) < 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(design_cars_have_their_published_sizes),
        cmocka_unit_test(options_reshape_an_outline),
        cmocka_unit_test(trailers_bring_what_tows_them),
        cmocka_unit_test(a_limit_of_tilt_holds_for_trailers),
        cmocka_unit_test(a_knife_edge_in_front_is_not_the_rear_radius),
        cmocka_unit_test(brochure_angles_shape_the_ends),
        cmocka_unit_test(knife_edges_have_the_textbook_angles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
