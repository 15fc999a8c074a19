/* Drives on planes, where geometry gives the answers. */
#include "terrain.h"

#include <stdlib.h>
#include <string.h>

static const trundle_point caravan_underside[] = {{Q16_INT(-2), Q16_RATIO(1, 4)},
                                                  {Q16_INT(2), Q16_RATIO(3, 16)}};

static const trundle_trailer caravan = {.radius = Q16_RATIO(1, 4),
                                        .track = Q16_RATIO(3, 2),
                                        .underside = caravan_underside,
                                        .underside_count = 2,
                                        .coupling = {Q16_INT(3), Q16_RATIO(7, 16)},
                                        .hitch = {Q16_INT(-2), Q16_RATIO(7, 16)}};

static trundle_surface_scene scene;
static trundle_surface_train train;
static trundle_surface_train_drive drive;

static double level(double east, double north) {
    return 0 * (east + north);
}

static double ramp(double east, double north) {
    return 0 * north + fmax(0, east - 20) * 0.75;
}

static double ledge(double east, double north) {
    return 0 * north + (east > 12 ? -0.5 : 0);
}

static void start(const trundle_height_map *map, const trundle_vehicle *vehicle, uint32_t trailers,
                  trundle_placement at) {
    const trundle_trailer caravans[] = {caravan, caravan, caravan};
    scene = scene_of(map, vehicle);
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, caravans, trailers), TRUNDLE_OK);
    assert_int_equal(trundle_surface_train_start(&train, &at, NULL, &drive), TRUNDLE_OK);
}

static void go(int steps, double distance, double steer) {
    for (int i = 0; i < steps; i++) {
        assert_int_equal(trundle_surface_train_step(&train, &drive, fixed(distance), fixed(steer)),
                         TRUNDLE_OK);
    }
}

/* Steps until one fails, which must leave the drive as it was. */
static trundle_status go_until_stopped(double distance, double steer) {
    static trundle_surface_train_drive before;
    trundle_status status = TRUNDLE_OK;
    for (int i = 0; i < 200 && status == TRUNDLE_OK; i++) {
        memcpy(&before, &drive, sizeof drive);
        status =
            train.count > 0
                ? trundle_surface_train_step(&train, &drive, fixed(distance), fixed(steer))
                : trundle_surface_drive_step(&scene, &drive.car, fixed(distance), fixed(steer));
    }
    assert_memory_equal(&drive, &before, sizeof drive);
    return status;
}

static void a_steady_steer_gives_a_circle(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 65, 1);
    const double radius = 2.75 / tan(0.25);
    for (int way = -1; way <= 1; way += 2) {
        start(&map, &saloon, 0, placement_of(32, 20, 0, 0));
        for (int i = 0; i < 10; i++) {
            assert_int_equal(
                trundle_surface_drive_step(&scene, &drive.car, way * Q16_INT(2), fixed(0.25)),
                TRUNDLE_OK);
        }
        const double turn = way * 20 / radius;
        const trundle_placement *at = &drive.car.pose.placement;
        assert_int_equal(drive.car.distance, way * Q16_INT(20));
        assert_near(at->heading * LSB, turn, 2 * LSB);
        assert_near(at->x * LSB, 32 + radius * sin(turn), 4 * LSB);
        assert_near(-at->z * LSB, 20 + radius * (1 - cos(turn)), 4 * LSB);
        for (int i = 0; i < 4; i++) {
            double own = hypot(radius + (i % 2 ? 0.75 : -0.75), i < 2 ? 0 : 2.75);
            assert_near((double)drive.car.spins[i] * LSB, turn * own / 0.3125, 0.001);
        }
    }
}

static void distance_is_along_the_ground(void **state) {
    (void)state;
    const trundle_height_map map = map_of(ramp, 65, 1);
    start(&map, &saloon, 0, placement_of(10, 20, 0, 0));
    go(12, 2, 0);
    /* The centre turns its corner R tan(a / 2) before the foot, at an angle a of 3 in 4. */
    const double corner = 20 - 0.3125 / 3;
    assert_near(drive.car.pose.body.axle.x * LSB, corner + (34 - corner) * 0.8, 0.02);
    const q16 before = drive.car.pose.body.axle.x;
    go(5, 1, 0);
    assert_near((drive.car.pose.body.axle.x - before) * LSB, 4, 0.002);
}

static void a_drive_goes_down_a_ledge(void **state) {
    (void)state;
    const trundle_height_map map = map_of(ledge, 257, 0.125);
    trundle_vehicle sledge = saloon;
    sledge.radius = 0;
    start(&map, &sledge, 0, placement_of(8, 16, 0, 0));
    go(80, 0.125, 0);
    assert_near(drive.car.pose.body.axle.y * LSB, -0.5, LSB);
    assert_near(drive.car.pose.body.axle.x * LSB, 18 - (hypot(0.5, 0.125) - 0.125), 0.1);
    assert_int_equal(drive.car.spins[0], 0);
}

static void short_moves_are_saved_up(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 65, 1);
    start(&map, &saloon, 1, placement_of(32, 20, 0, 0));
    go(31, LSB, 0);
    assert_int_equal(drive.car.pose.placement.x, Q16_INT(32));
    go(1, LSB, 0);
    assert_int_equal(drive.car.pose.placement.x, Q16_INT(32) + 32);
    go(1, 0, 0.5);
    assert_int_equal(drive.car.pose.placement.steer, fixed(0.5));
    assert_int_equal(drive.car.pose.placement.x, Q16_INT(32) + 32);
}

static void a_drive_on_a_tile_never_ends(void **state) {
    (void)state;
    trundle_height_map map = map_of(level, 10, 1);
    map.repeats = 1;
    for (int way = -1; way <= 1; way += 2) {
        start(&map, &saloon, 1, placement_of(way * 15999, way * 16001, 0, 0));
        go(4, way, 0);
        const trundle_placement *at = &drive.car.pose.placement;
        assert_true(abs(at->x) < Q16_INT(8000) && abs(at->z) < Q16_INT(8000));
        assert_near(remainder(at->x * LSB - way * 16003, 10), 0, LSB);
        assert_near((at->x - drive.trailers[0].body.axle.x) * LSB, 1.125 + 3, 2 * LSB);
        assert_near((double)drive.spins[0][0] * LSB, way * 4 / 0.25, 0.001);
    }
}

/* On a steady circle, each axle's line passes through the centre. */
static void trailers_settle_on_their_own_circles(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 65, 1);
    start(&map, &saloon, 3, placement_of(32, 20, 0, 0));
    go(60, 2, 0.25);
    const trundle_surface_train_drive before = drive;
    go(1, 2, 0.25);
    const double car_radius = 2.75 / tan(0.25);
    double radius = car_radius;
    for (uint32_t i = 0; i < 3; i++) {
        radius = sqrt(radius * radius + pow(i == 0 ? 1.125 : 2, 2) - 3 * 3);
        const trundle_point3 *axle = &drive.trailers[i].body.axle;
        assert_near(hypot(axle->x * LSB - 32, -axle->z * LSB - 20 - car_radius), radius, 0.001);
        assert_near((double)(drive.spins[i][1] - before.spins[i][1]) * LSB,
                    2 / car_radius * (radius + 0.75) / 0.25, 0.001);
        trundle_gap3 gap;
        assert_int_equal(trundle_surface_trailer_clearance(&train, i, &drive.trailers[i], &gap),
                         TRUNDLE_OK);
        assert_near(gap.clearance * LSB, 0.1875, 2 * LSB);
    }
}

static void a_jackknife_can_be_pulled_out(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 65, 1);
    start(&map, &saloon, 1, placement_of(32, 32, 0, 0));
    assert_int_equal(go_until_stopped(-0.125, 0.5), TRUNDLE_JACKKNIFE);
    assert_near(fabs((drive.trailers[0].heading - drive.car.pose.placement.heading) * LSB),
                M_PI / 2 - 0.04, 0.04);
    go(10, 2, 0);
    assert_near((drive.trailers[0].heading - drive.car.pose.placement.heading) * LSB, 0, 0.01);

    const trundle_placement at = placement_of(32, 32, 0, 0);
    assert_int_equal(trundle_surface_train_start(&train, &at, (q16[]){Q16_INT(2)}, &drive),
                     TRUNDLE_OK);
    go(10, 2, 0);
    assert_near(drive.trailers[0].heading * LSB, 0, 0.01);
}

static void a_step_that_fails_changes_nothing(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 65, 1);
    for (uint32_t trailers = 0; trailers <= 2; trailers += 2) {
        start(&map, &saloon, trailers, placement_of(32, 32, 0, 0));
        assert_int_equal(go_until_stopped(1, 1.5), TRUNDLE_BAD_STEER);
        assert_int_equal(go_until_stopped(3, 0), TRUNDLE_BAD_DISTANCE);
        assert_int_equal(go_until_stopped(2, 0), TRUNDLE_OFF_SURFACE);
        assert_near(drive.car.pose.placement.x * LSB, 60, LSB);
        assert_int_equal(go_until_stopped(-2, 0), TRUNDLE_OFF_SURFACE);
        assert_near(drive.car.pose.placement.x * LSB, trailers ? 10 : 2, LSB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_steer_gives_a_circle),
        cmocka_unit_test(distance_is_along_the_ground),
        cmocka_unit_test(a_drive_goes_down_a_ledge),
        cmocka_unit_test(short_moves_are_saved_up),
        cmocka_unit_test(a_drive_on_a_tile_never_ends),
        cmocka_unit_test(trailers_settle_on_their_own_circles),
        cmocka_unit_test(a_jackknife_can_be_pulled_out),
        cmocka_unit_test(a_step_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
