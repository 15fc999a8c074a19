/* The names that release 1.1 adds for surfaces, used as a program would. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <trundle/trundle.h>

static const q16 heights[4] = {Q16_ONE, Q16_ONE, Q16_ONE, Q16_ONE};
static const trundle_height_map tile = {.heights = {.values = heights},
                                        .columns = 2,
                                        .rows = 2,
                                        .spacing = TRUNDLE_Q32_RATIO(1, 2),
                                        .x = 0,
                                        .z = 0,
                                        .has_holes = 0,
                                        .repeats = 1};
static const trundle_point underside[] = {{0, Q16_ONE / 4}, {Q16_INT(2), Q16_ONE / 4}};
static const trundle_vehicle car = {.radius = Q16_ONE / 2,
                                    .wheelbase = Q16_INT(2),
                                    .track = Q16_ONE,
                                    .underside = underside,
                                    .underside_count = 2,
                                    .hitch = {-Q16_ONE, Q16_ONE / 2}};
static const trundle_placement origin = {.x = 0, .z = 0, .heading = 0, .steer = 0};

static void statuses_keep_their_numbers(void **state) {
    (void)state;
    const trundle_status in_order[] = {TRUNDLE_STEEP,           TRUNDLE_OFF_SURFACE,
                                       TRUNDLE_JACKKNIFE,       TRUNDLE_BAD_STEER,
                                       TRUNDLE_CELLS_TOO_SMALL, TRUNDLE_TOO_BIG_FOR_SURFACE,
                                       TRUNDLE_TRACK_TOO_NARROW};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        assert_int_equal(in_order[i], 27 + i);
    }
}

static void limits_only_widen(void **state) {
    (void)state;
    assert_true(TRUNDLE_MIN_MAP_SPACING <= TRUNDLE_Q32_RATIO(1, 1024));
    assert_true(TRUNDLE_MAX_MAP_SPACING >= TRUNDLE_Q32_RATIO(100, 1));
    assert_true(TRUNDLE_MAX_MAP_SIDE >= 1048576);
    assert_true(TRUNDLE_MAX_MAP_NODES >= 268435456);
    assert_true(TRUNDLE_SURFACE_SPAN >= Q16_INT(32000));
    assert_true(TRUNDLE_MIN_SURFACE_TRACK <= 655);
    assert_true(TRUNDLE_MAX_SURFACE_LENGTH >= Q16_INT(64));
    assert_true(TRUNDLE_MAX_CELLS_SPANNED >= 4096);
    assert_true(TRUNDLE_MAX_CELLS_IN_RADIUS >= 512);
    assert_true(TRUNDLE_MAX_STEER >= Q16_PI / 2);
    assert_true(TRUNDLE_MAX_DRIVE_STEER >= Q16_RATIO(14, 10));
    assert_int_equal(TRUNDLE_JACKKNIFE_ANGLE, Q16_PI / 2);
    assert_int_equal(TRUNDLE_NO_HEIGHT, Q16_MIN);
}

static void a_car(void **state) {
    (void)state;
    q16 node = 0;
    q16 height = 0;
    assert_int_equal(trundle_height_map_node(&tile, 1, 1, &node), TRUNDLE_OK);
    assert_int_equal(trundle_height_map_at(&tile, 5, 7, &height), TRUNDLE_OK);
    assert_int_equal(node, height);

    trundle_surface_scene scene; /* which keeps a trundle_grid and a trundle_spine to itself */
    trundle_surface_pose pose;
    trundle_gap3 gap;
    trundle_point3 point;
    assert_int_equal(trundle_surface_prepare(&scene, &tile, &car), TRUNDLE_OK);
    assert_int_equal(trundle_surface_place(&scene, &origin, &pose), TRUNDLE_OK);
    assert_int_equal(trundle_surface_clearance(&scene, &pose, &gap), TRUNDLE_OK);
    const trundle_transform3 *body = &pose.body;
    const trundle_wheel3 *wheel = &pose.wheels[TRUNDLE_FRONT_LEFT];
    const trundle_direction *axis = &wheel->axis;
    assert_int_equal(trundle_transform3_point(body, &gap.on_body, &point), TRUNDLE_OK);
    assert_int_equal(point.y - gap.on_ground.y, gap.clearance);
    assert_int_equal(wheel->centre.y - wheel->contact.y, body->radius);
    assert_int_equal(axis->z, body->right.z);
    assert_int_equal(body->forward.x, body->up.y);
    assert_int_equal(pose.pitch | pose.roll | pose.twist | pose.placement.x | body->axle.x, 0);
    assert_true(pose.rounds > 0);

    trundle_surface_drive drive; /* which keeps a trundle_plan to itself */
    assert_int_equal(trundle_surface_drive_start(&scene, &origin, &drive), TRUNDLE_OK);
    assert_int_equal(trundle_surface_drive_step(&scene, &drive, Q16_ONE, 0), TRUNDLE_OK);
    assert_int_equal(drive.pose.placement.x, drive.distance);
    assert_int_equal(drive.spins[TRUNDLE_REAR_LEFT], Q16_INT(2));
}

static void a_train(void **state) {
    (void)state;
    const trundle_trailer trailer = {.radius = Q16_ONE / 2,
                                     .track = Q16_ONE,
                                     .underside = underside,
                                     .underside_count = 2,
                                     .coupling = {Q16_INT(3), Q16_ONE / 2}};
    trundle_surface_scene scene;
    trundle_surface_train train;
    trundle_surface_train_drive drive;
    trundle_surface_trailer_pose pose;
    trundle_gap3 gap;
    assert_int_equal(trundle_surface_prepare(&scene, &tile, &car), TRUNDLE_OK);
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, &trailer, 1), TRUNDLE_OK);
    assert_int_equal(trundle_surface_train_start(&train, &origin, NULL, &drive), TRUNDLE_OK);
    assert_int_equal(trundle_surface_train_step(&train, &drive, Q16_ONE, 0), TRUNDLE_OK);
    assert_int_equal(trundle_surface_tow(&train, &drive.car.pose, NULL, &pose), TRUNDLE_OK);
    assert_int_equal(trundle_surface_trailer_clearance(&train, 0, &pose, &gap), TRUNDLE_OK);
    assert_int_equal(gap.clearance, Q16_ONE / 4);
    assert_int_equal(pose.hitch.x | pose.heading | pose.pitch | pose.roll, 0);
    assert_int_equal(pose.wheels[0].centre.x, drive.trailers[0].body.axle.x);
    assert_int_equal(drive.spins[0][1], Q16_INT(2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_keep_their_numbers),
        cmocka_unit_test(limits_only_widen),
        cmocka_unit_test(a_car),
        cmocka_unit_test(a_train),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
