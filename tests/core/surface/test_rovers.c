/* Steering, spins, the tip margin and arcs, for each suspension. Expected values come from
 * geometry, or from double precision apart from the project.
 *
 * Usage: test_core_surface_rovers [ARCS] */
#include "rover_grounds.h"
#include "section.h"

#include <stdlib.h>

static int arc_count = 60;

static const trundle_point belly[] = {{Q16_RATIO(-1, 16), Q16_RATIO(1, 8)},
                                      {Q16_RATIO(1, 8), Q16_RATIO(1, 16)},
                                      {Q16_RATIO(1, 4), Q16_RATIO(1, 16)},
                                      {Q16_RATIO(7, 16), Q16_RATIO(1, 8)}};

static const trundle_vehicle rocker = {.radius = Q16_RATIO(1, 16),
                                       .wheelbase = Q16_RATIO(5, 16),
                                       .track = Q16_RATIO(3, 8),
                                       .suspension = &trundle_rocker,
                                       .pivot = {Q16_RATIO(5, 32), Q16_RATIO(5, 32)},
                                       .steering = TRUNDLE_STEER_SKID,
                                       .centre_of_mass = {Q16_RATIO(5, 32), Q16_RATIO(1, 4)}};

static const trundle_vehicle rocker_bogie = {
    .radius = Q16_RATIO(5, 64),
    .wheelbase = Q16_RATIO(37, 64),
    .track = Q16_RATIO(3, 8),
    .suspension = &trundle_rocker_bogie,
    .pivot = {Q16_RATIO(5, 16), Q16_RATIO(17, 64)},
    .bogie = {Q16_RATIO(13, 32), Q16_RATIO(11, 64)},
    .middle_axle = Q16_RATIO(5, 16),
    .middle_track = Q16_RATIO(1, 2),
    .steering = TRUNDLE_STEER_CORNERS,
    .centre_of_mass = {Q16_RATIO(37, 128), Q16_RATIO(1, 4)}};

static trundle_surface_scene scene;
static trundle_surface_drive drive;

static void start(double (*ground)(double, double), const trundle_vehicle *vehicle,
                  trundle_placement at) {
    const trundle_height_map map = map_of(ground, 129, 1.0 / 32);
    scene = scene_of(&map, vehicle);
    assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
}

static double level(double east, double north) {
    return 0 * (east + north);
}

static void tip_margins_are_right(void **state) {
    (void)state;
    static const struct {
        const trundle_vehicle *vehicle;
        double (*ground)(double, double);
        double heading, margin;
    } cases[] = {{&rocker, bank, 0, 0.398522},           {&rocker, saddle, 0.5, 0.448235},
                 {&rocker, block, 0, 0.478911},          {&rocker_bogie, step, 0, 0.730276},
                 {&rocker_bogie, saddle, 0.5, 0.566501}, {&rocker_bogie, block, 0, 0.669293}};
    q16 margin = 0;
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(cases[i].ground, cases[i].vehicle, placement_of(1, 1, cases[i].heading, 0));
        assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &margin), TRUNDLE_OK);
        assert_near(margin * LSB, cases[i].margin, 0.0003);
    }
    /* Middle wheels that are inside the corners' hull count for nothing. */
    trundle_vehicle vehicle = rocker_bogie;
    vehicle.middle_track = Q16_RATIO(1, 8);
    start(level, &vehicle, placement_of(1, 1, 2, 0));
    assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &margin), TRUNDLE_OK);
    assert_near(margin * LSB, atan(0.1875 / 0.25), 0.0001);

    vehicle.centre_of_mass.x = Q16_RATIO(-1, 16);
    start(level, &vehicle, placement_of(1, 1, 2, 0));
    assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &margin), TRUNDLE_OK);
    assert_near(margin * LSB, atan(-0.0625 / 0.25), 0.0001);
}

/* On level ground, wheel i is at (x, y) from the middle of the turning line, with y to the left. */
static void wheel_place(const trundle_vehicle *vehicle, uint32_t i, double *x, double *y) {
    const q16 along[] = {0, vehicle->wheelbase, vehicle->middle_axle};
    const q16 ahead = along[i / 2] - trundle_turning_line(vehicle);
    *x = ahead * LSB;
    *y = (i < 4 ? vehicle->track : vehicle->middle_track) * (i % 2 ? -LSB : LSB) / 2;
}

/* A steered wheel rolls round its own circle, and one that skids only as far as it goes forward. */
static void assert_turned_about(const trundle_vehicle *vehicle, double radius, double turn) {
    const double line = trundle_turning_line(vehicle) * LSB;
    const trundle_placement *at = &drive.pose.placement;
    assert_near(remainder(at->heading * LSB - turn, 2 * M_PI), 0, 4 * LSB);
    assert_near(at->x * LSB, 2 + line + radius * sin(turn) - line * cos(turn), 4 * LSB);
    assert_near(-at->z * LSB, 2 + radius * (1 - cos(turn)) - line * sin(turn), 4 * LSB);
    for (uint32_t i = 0; i < drive.pose.wheel_count; i++) {
        double x;
        double y;
        wheel_place(vehicle, i, &x, &y);
        const double own = vehicle->steering == TRUNDLE_STEER_SKID
                               ? radius - y
                               : copysign(hypot(radius - y, x), radius - y);
        assert_near((double)(drive.spins[i] * vehicle->radius) * LSB * LSB, own * turn, 0.0005);
    }
}

static void rovers_turn_about_their_turning_line(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const trundle_vehicle *vehicle = i % 2 ? &rocker_bogie : &rocker;
        const int way = i / 2 ? -1 : 1;
        start(level, vehicle, placement_of(2, 2, 0, 0));
        for (int n = 0; n < 6; n++) {
            assert_int_equal(
                trundle_surface_drive_step(&scene, &drive, way * Q16_ONE / 4, fixed(0.375)),
                TRUNDLE_OK);
        }
        const double radius =
            (vehicle->wheelbase - trundle_turning_line(vehicle)) * LSB / tan(0.375);
        assert_turned_about(vehicle, radius, way * 1.5 / radius);

        start(level, vehicle, placement_of(2, 2, 0, 0));
        for (int n = 0; n < 4; n++) {
            assert_int_equal(trundle_surface_drive_turn(&scene, &drive, way * fixed(1.25)),
                             TRUNDLE_OK);
        }
        assert_turned_about(vehicle, 0, way * 5);
        assert_int_equal(drive.distance, 0);
    }
}

static void a_turn_on_the_spot_stops_too(void **state) {
    (void)state;
    trundle_vehicle vehicle = rocker;
    vehicle.max_step = fixed(0.03);
    start(step, &vehicle, placement_of(1.095, 1, 0, 0));
    assert_int_equal(trundle_surface_drive_turn(&scene, &drive, Q16_PI / 2), TRUNDLE_STEP_TOO_HIGH);
    assert_int_equal(drive.pose.placement.heading, 0);

    vehicle.max_step = TRUNDLE_NO_LIMIT;
    vehicle.max_rocker = fixed(0.03);
    start(step, &vehicle, placement_of(1.095, 1, 0, 0));
    assert_int_equal(trundle_surface_drive_turn(&scene, &drive, Q16_PI / 2),
                     TRUNDLE_JOINT_AT_LIMIT);
}

static void bad_calls_are_refused(void **state) {
    (void)state;
    trundle_arc arc = {Q16_ONE, 0, 0};
    trundle_arc_end end;
    q16 margin;
    start(level, &rocker, placement_of(2, 2, 0, 0));
    assert_int_equal(trundle_surface_drive_turn(&scene, &drive, Q16_INT(2)), TRUNDLE_BAD_DISTANCE);
    assert_int_equal(trundle_surface_drive_turn(&scene, NULL, 1), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, NULL), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, NULL, &end),
                     TRUNDLE_NULL_ARGUMENT);
    const trundle_arc bad[] = {
        {Q16_INT(65), 0, 0}, {Q16_ONE, 0, Q16_MIN}, {Q16_ONE, Q16_INT(2), 0}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, &bad[i], &end),
                         i < 2 ? TRUNDLE_BAD_DISTANCE : TRUNDLE_BAD_STEER);
    }
    drive.pose.body.up.y = 0;
    for (uint32_t wheels = 4; wheels <= 5; wheels++) {
        drive.pose.wheel_count = wheels;
        assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &margin),
                         TRUNDLE_BAD_POSE);
        assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, &arc, &end),
                         TRUNDLE_BAD_POSE);
    }
    assert_int_equal(trundle_surface_drive_step(&scene, &drive, 1, 0), TRUNDLE_BAD_POSE);

    const trundle_vehicle car = {.wheelbase = Q16_ONE, .track = Q16_ONE};
    start(level, &car, placement_of(2, 2, 0, 0));
    assert_int_equal(trundle_surface_drive_turn(&scene, &drive, 1), TRUNDLE_BAD_STEER);
    assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &margin),
                     TRUNDLE_NO_CENTRE_OF_MASS);
}

/* ---- Arcs ---- */

static trundle_arc_end try_arc(double distance, double steer, double margin) {
    const trundle_arc arc = {fixed(distance), fixed(steer), fixed(margin)};
    trundle_arc_end end;
    assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, &arc, &end), TRUNDLE_OK);
    return end;
}

static void an_arc_ends_just_before_what_stops_it(void **state) {
    (void)state;
    trundle_vehicle vehicle = rocker;
    vehicle.underside = belly;
    vehicle.underside_count = COUNT(belly);
    vehicle.width = Q16_ONE / 4;
    start(level, &vehicle, placement_of(2, 2, 0, 0));
    assert_int_equal(try_arc(-1, 0.3, 0.05).distance, -Q16_ONE);
    assert_int_equal(try_arc(1, 0, 0.07).reason, TRUNDLE_SCRAPES);
    assert_int_equal(try_arc(0, 0, 0.07).reason, TRUNDLE_SCRAPES);
    assert_int_equal(try_arc(1, 0, 0.07).distance, 0);
    assert_int_equal(try_arc(3, 0, 0).reason, TRUNDLE_OFF_SURFACE);
    assert_near(try_arc(3, 0, 0).distance * LSB, 2 - 0.4375 - 0.003, 0.003);

    /* A spike between the wheels meets the nose's slope of 1 in 3 where that is 0.1 high. */
    *node_at(&scene.map, 3, 2) = fixed(0.1);
    assert_int_equal(try_arc(1.4, 0, 0).reason, TRUNDLE_SCRAPES);
    assert_near(try_arc(1.4, 0, 0).distance * LSB, 1 - 0.3625 - 0.003, 0.003);

    const struct section_point wall[] = {{0, 0}, {8, 0}, {8, 1}, {8.001, 1}, {8.001, 0}, {24, 0}};
    scene = extruded(wall, COUNT(wall), 0, &rocker);
    const trundle_placement at = placement_of(7, 8, 0, 0);
    assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
    assert_int_equal(try_arc(5, 0, 0).reason, TRUNDLE_STEP_TOO_HIGH);
    assert_near(try_arc(5, 0, 0).distance * LSB, 1 - 0.375 - 0.002, 0.0021);
}

static trundle_vehicle random_rover(int kind) {
    trundle_vehicle vehicle = kind % 4 == 1 ? rocker_bogie : rocker;
    if (kind % 4 >= 2) {
        vehicle = (trundle_vehicle){.radius = kind % 12 == 2 ? 0 : rocker.radius,
                                    .wheelbase = rocker.wheelbase,
                                    .track = rocker.track,
                                    .centre_of_mass = rocker.centre_of_mass,
                                    .suspension = kind % 4 == 3 ? &trundle_tandem : NULL,
                                    .tandem = kind % 4 == 3 ? fixed(0.14) : 0,
                                    .max_twist = fixed(uniform(0.1, 0.5))};
    }
    vehicle.underside = belly;
    vehicle.underside_count = COUNT(belly);
    vehicle.width = fixed(uniform(0.2, 0.5));
    vehicle.tyre = kind % 3 == 0 ? &trundle_wide_tyre : NULL;
    vehicle.tyre_width = kind % 3 == 0 ? fixed(0.06) : 0;
    vehicle.max_step = fixed(uniform(0.01, 0.08));
    vehicle.max_tilt = fixed(uniform(0.1, 0.6));
    vehicle.max_rocker = fixed(uniform(0.05, 0.3));
    vehicle.max_bogie = fixed(uniform(0.1, 0.6));
    vehicle.centre_of_mass.y = fixed(uniform(0.2, 0.9));
    return vehicle;
}

/* How far a drive in steps of 1 mm gets, with the gap no less than the margin. */
static double brute_force(double distance, double steer, double margin) {
    trundle_surface_drive walk = drive;
    const q16 stride = distance < 0 ? -64 : 64;
    trundle_gap3 gap;
    double safe = 0;
    while (safe < fabs(distance) &&
           trundle_surface_drive_step(&scene, &walk, stride, fixed(steer)) == TRUNDLE_OK &&
           trundle_surface_clearance(&scene, &walk.pose, &gap) == TRUNDLE_OK &&
           gap.clearance * LSB >= margin) {
        safe = fabs((double)walk.distance * LSB);
    }
    return safe;
}

static void no_arc_is_called_safe_wrongly(void **state) {
    (void)state;
    double found = 0;
    double possible = 0;
    for (int i = 0; i < arc_count; i++) {
        seed_random((uint64_t)i + 1);
        const trundle_height_map map = random_tile(uniform(0.02, 0.06), uniform(0.05, 0.5));
        for (int spike = 0; spike < i % 5; spike++) {
            map_heights[(size_t)uniform(0, 1024)] += fixed(uniform(-0.1, 0.1));
        }
        const trundle_vehicle vehicle = random_rover(i);
        scene = scene_of(&map, &vehicle);
        const trundle_placement at = placement_of(uniform(0, 9), uniform(0, 9), uniform(-4, 4), 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        const double distance = i % 7 == 0 ? -1 : 1;
        const double steer = uniform(-0.6, 0.6);
        const double margin = uniform(0, 0.03);
        const double safe = fabs(try_arc(distance, steer, margin).distance * LSB);
        const double truth = brute_force(distance, steer, margin);
        if (safe > truth + 0.001) {
            fail_msg("arc %d is said to be safe for %g m, but is for %g", i, safe, truth);
        }
        found += safe;
        possible += truth;
    }
    print_message("%.1f of %.1f m were proved safe\n", found, possible);
    assert_true(found > 0.85 * possible && possible > 0.2 * arc_count);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        arc_count = (int)strtol(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tip_margins_are_right),
        cmocka_unit_test(rovers_turn_about_their_turning_line),
        cmocka_unit_test(a_turn_on_the_spot_stops_too),
        cmocka_unit_test(bad_calls_are_refused),
        cmocka_unit_test(an_arc_ends_just_before_what_stops_it),
        cmocka_unit_test(no_arc_is_called_safe_wrongly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
