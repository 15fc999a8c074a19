/* The names that release 2.0 adds, used as a program would. The ground of baked_kerb.c is level,
 * with an upright kerb of 0.25 m at x = 4. Its rover is that of rover.ini. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <trundle/selftest.h>
#include <trundle/trundle.h>

extern const trundle_mesh kerb_mesh;
extern const trundle_vehicle kerb_vehicle;

static const trundle_placement start = {.x = Q16_ONE, .z = -Q16_INT(2)};

static void assert_near(q16 value, double expected, double tolerance) {
    assert_float_equal(value / 65536.0, expected, tolerance);
}

static void numbers_stay_and_limits_only_widen(void **state) {
    (void)state;
    const trundle_status in_order[] = {
        TRUNDLE_BAD_MESH,          TRUNDLE_BAD_TYRE,      TRUNDLE_BAD_SUSPENSION, TRUNDLE_BAD_LIMIT,
        TRUNDLE_NO_CENTRE_OF_MASS, TRUNDLE_STEP_TOO_HIGH, TRUNDLE_TILTED,         TRUNDLE_TIPS,
        TRUNDLE_JOINT_AT_LIMIT,    TRUNDLE_SCRAPES};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        assert_int_equal(in_order[i], 35 + i);
    }
    assert_int_equal(TRUNDLE_STEER_FRONT, 0);
    assert_int_equal(TRUNDLE_STEER_CORNERS, 1);
    assert_int_equal(TRUNDLE_STEER_SKID, 2);
    assert_true(TRUNDLE_MAX_MESH_TRIANGLES >= 16777216);
    assert_true(TRUNDLE_MAX_TRIANGLE_SIDE >= Q16_INT(32000));
    assert_true(TRUNDLE_MAX_WHEELS >= 6 && TRUNDLE_MAX_TRAILER_WHEELS >= 4);
    assert_int_equal(kerb_mesh.index[0], TRUNDLE_MESH_INDEX_VERSION);
    assert_int_not_equal(TRUNDLE_SELFTEST_SMALL_HASH, TRUNDLE_SELFTEST_HASH);
}

static int32_t count_one(void *context, const trundle_point3 corners[3]) {
    *(int *)context += corners[0].y == 0;
    return 1;
}

static void every_suspension_rests_on_a_mesh(void **state) {
    (void)state;
    const trundle_point3 points[] = {{0, 0, 0}, {Q16_INT(9), 0, 0}, {0, 0, -Q16_INT(9)}};
    const trundle_triangle triangle = {.corners = {0, 1, 2}};
    trundle_mesh mesh = {
        .points = points, .triangles = &triangle, .point_count = 3, .triangle_count = 1};
    int32_t room[TRUNDLE_MESH_INDEX_LENGTH(1)];
    q16 height = 1;
    assert_int_equal(trundle_mesh_index(&mesh, room, TRUNDLE_MESH_INDEX_LENGTH(1)), TRUNDLE_OK);
    assert_int_equal(trundle_mesh_height_at(&mesh, start.x, start.z, &height), TRUNDLE_OK);
    assert_int_equal(height, 0);

    const trundle_tyre_kind *tyre = &trundle_wide_tyre;
    const trundle_suspension *suspensions[] = {&trundle_tandem, &trundle_rocker,
                                               &trundle_rocker_bogie};
    trundle_surface_scene scene;
    for (size_t i = 0; i < 3; i++) {
        trundle_vehicle vehicle = kerb_vehicle;
        trundle_surface_pose pose;
        if (i < 2) {
            vehicle = (trundle_vehicle){.radius = Q16_ONE / 8,
                                        .wheelbase = Q16_ONE,
                                        .track = Q16_ONE,
                                        .tyre_width = Q16_ONE / 16,
                                        .tandem = i == 0 ? Q16_ONE / 2 : 0,
                                        .pivot = {(q16)i * Q16_ONE / 2, (q16)i * Q16_ONE / 4},
                                        .max_step = TRUNDLE_NO_LIMIT};
        }
        vehicle.tyre = tyre;
        vehicle.suspension = suspensions[i];
        assert_int_equal(trundle_surface_prepare_mesh(&scene, &mesh, &vehicle), TRUNDLE_OK);
        assert_int_equal(trundle_surface_place(&scene, &start, &pose), TRUNDLE_OK);
        assert_int_equal(pose.wheel_count, i == 1 ? 4 : 6);
        assert_near(pose.wheels[pose.wheel_count - 1].centre.y, 0.125, 1e-4);
        assert_near(pose.rocker + pose.bogies[0] + pose.wheels[0].step, 0, 1e-3);
    }

    const trundle_box box = {.west = 0, .north = -Q16_ONE, .east = Q16_ONE, .south = 0};
    trundle_triangle_visitor *visit = count_one;
    int count = 0;
    assert_int_equal(trundle_surface_triangles(&scene, &box, visit, &count), TRUNDLE_OK);
    assert_int_equal(count, 1);
}

static void the_baked_rover_turns_and_stops_at_its_kerb(void **state) {
    (void)state;
    trundle_surface_scene scene;
    trundle_surface_drive drive;
    q16 found = 0;
    assert_int_equal(trundle_surface_prepare_mesh(&scene, &kerb_mesh, &kerb_vehicle), TRUNDLE_OK);
    assert_int_equal(trundle_surface_height(&scene, Q16_INT(5), start.z, &found), TRUNDLE_OK);
    assert_near(found, 0.25, 0);
    assert_near(trundle_turning_line(&kerb_vehicle), 0.5, 0);
    assert_int_equal(trundle_surface_drive_start(&scene, &start, &drive), TRUNDLE_OK);
    assert_near(drive.pose.wheels[TRUNDLE_MIDDLE_RIGHT].centre.z -
                    drive.pose.wheels[TRUNDLE_MIDDLE_LEFT].centre.z,
                0.875, 1e-4);

    /* Its sides slant out to the middle wheels, 0.4375 / hypot(1, 1/8) from the centre of mass. */
    assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &found), TRUNDLE_OK);
    assert_near(found, 0.858336, 1e-3);

    /* The front tyres meet the kerb after 4 - 1 - 1 - 0.125 m. */
    const trundle_arc arc = {.distance = Q16_INT(3), .steer = 0, .margin = 0};
    trundle_arc_end end;
    assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, &arc, &end), TRUNDLE_OK);
    assert_int_equal(end.reason, TRUNDLE_STEP_TOO_HIGH);
    assert_near(end.distance, 1.875 - 0.05, 0.05);

    assert_int_equal(trundle_surface_drive_turn(&scene, &drive, Q16_ONE), TRUNDLE_OK);
    assert_near(drive.pose.placement.heading, 1, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_stay_and_limits_only_widen),
        cmocka_unit_test(every_suspension_rests_on_a_mesh),
        cmocka_unit_test(the_baked_rover_turns_and_stops_at_its_kerb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
