/* The tour and the cameras, on seeded rough ground and with nothing drawn. */
#include "view/surface/ride.h"
#include "view/viewer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SIDE = 121, NODES_A_METRE = 10, TOWERS = 14 };

static const trundle_point belly[] = {{Q16_RATIO(-1, 10), Q16_RATIO(1, 20)},
                                      {Q16_RATIO(2, 5), Q16_RATIO(1, 20)}};
static const trundle_vehicle rover = {.radius = Q16_RATIO(3, 50),
                                      .wheelbase = Q16_RATIO(3, 10),
                                      .track = Q16_RATIO(1, 4),
                                      .underside = belly,
                                      .underside_count = 2};
static const struct rig no_rig;
static q16 heights[SIDE][SIDE];
static trundle_surface_scene scene;
static trundle_surface_train train;
static struct passage_request rules;
static const trundle_box area = {0, 0, Q16_INT(12), Q16_INT(12)};

/* Swells, with towers 2 m high and pits of missing heights, each 0.3 m square. */
static struct ride start_on_ground(uint16_t seed) {
    uint16_t random[3] = {seed, 1, 2};
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const div_t node = div(i, SIDE);
        heights[node.quot][node.rem] =
            (q16)(0.15 * Q16_ONE * sin(node.rem / 9.0 + seed) * sin(node.quot / 7.0));
    }
    for (int32_t tower = 0; tower < TOWERS; tower++) {
        const long row = nrand48(random) % (SIDE - 4);
        const long column = nrand48(random) % (SIDE - 4);
        for (int32_t i = 0; i < 16; i++) {
            heights[row + i / 4][column + i % 4] = tower % 4 == 0 ? TRUNDLE_NO_HEIGHT : Q16_INT(2);
        }
    }
    const trundle_height_map map = {.heights = {.values = heights},
                                    .columns = SIDE,
                                    .rows = SIDE,
                                    .spacing = TRUNDLE_Q32_RATIO(1, NODES_A_METRE)};
    struct ride ride = {.rules = &rules};
    assert_int_equal(trundle_surface_prepare(&scene, &map, &rover), TRUNDLE_OK);
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, NULL, 0), TRUNDLE_OK);
    assert_true(kinematics_make(&ride.how, &train, &(struct diagnostics){0}));
    rules = passage_request_for(&(struct passage){.train = &train}, 0.6);
    assert_true(tour_find_start(&ride, area, 0));
    return ride;
}

static double bearing_from_middle(const struct ride *ride) {
    const trundle_placement *at = &ride->drive.car.pose.placement;
    return atan2(6 - at->z / 65536.0, at->x / 65536.0 - 6);
}

/* The circle is 23 m round. */
static void the_tour_goes_round_in_under_twice_the_distance(void **state) {
    (void)state;
    for (uint16_t seed = 1; seed <= 5; seed++) {
        struct ride ride = start_on_ground(seed);
        struct tour tour = tour_from(&ride, area);
        double turned = 0;
        for (int32_t step = 0; step < 46 * 30 && turned < 2 * M_PI; step++) {
            const double before = bearing_from_middle(&ride);
            (void)tour_step(&tour, &ride, 1.0 / 30);
            assert_true(ride.drive.car.pose.body.axle.y < Q16_RATIO(1, 2)); /* up no tower */
            turned += remainder(bearing_from_middle(&ride) - before, 2 * M_PI);
        }
        if (turned < 2 * M_PI) {
            fail_msg("seed %u: only %.2f radians round", seed, turned);
        }
    }
}

/* A gap from the middle to the east edge cuts the circle. To reach both its sides, the tour must
 * go most of the way round. */
static void the_tour_turns_back_where_there_is_no_way_on(void **state) {
    struct ride ride = start_on_ground(1);
    struct tour tour = tour_from(&ride, area);
    bool reached[2] = {false, false};
    (void)state;
    for (int32_t column = SIDE / 2; column < SIDE; column++) {
        heights[SIDE / 2][column] = heights[SIDE / 2 + 1][column] = TRUNDLE_NO_HEIGHT;
    }
    for (int32_t step = 0; step < 80 * 30 && !(reached[0] && reached[1]); step++) {
        (void)tour_step(&tour, &ride, 1.0 / 30);
        const double bearing = bearing_from_middle(&ride);
        reached[bearing > 0] |= fabs(bearing) < 0.5;
    }
    assert_true(reached[0] && reached[1]);
}

static bool height_at(const void *map, q16 x, q16 z, q16 *height) {
    return trundle_height_map_at(map, x, z, height) == TRUNDLE_OK;
}

static void no_camera_is_ever_in_the_ground(void **state) {
    const struct model model = model_of(&rover, &no_rig);
    struct ride ride = start_on_ground(9);
    struct tour tour = tour_from(&ride, area);
    uint32_t over_towers = 0;
    (void)state;
    for (uint32_t step = 0; step < 700 * 30; step++) {
        if (step % 30 == 0) {
            (void)tour_step(&tour, &ride, 1.0 / 30);
        }
        struct camera_subject subject = {.model = &model,
                                         .heading =
                                             to_metres(ride.drive.car.pose.placement.heading),
                                         .ground_at = height_at,
                                         .context = &scene.map};
        model_poses(&ride.drive, 0, subject.poses);
        const struct camera camera = {.mode = (int)(step % CAMERA_COUNT),
                                      .bearing = (float)step,
                                      .zoom = 0.25F + (float)(step % 10) / 4,
                                      .in_open = true};
        struct lens view = {.width = 16, .height = 9};
        q16 ground = 0;
        camera_aim(&camera, &subject, &view);
        if (height_at(&scene.map, (q16)(view.anchor.x + to_lsb(view.eye.x)),
                      (q16)(view.anchor.z + to_lsb(view.eye.z)), &ground)) {
            assert_true(view.anchor.y + to_lsb(view.eye.y) > ground + Q16_RATIO(1, 50));
            over_towers += ground > Q16_ONE;
        }
    }
    assert_true(over_towers > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_goes_round_in_under_twice_the_distance),
        cmocka_unit_test(the_tour_turns_back_where_there_is_no_way_on),
        cmocka_unit_test(no_camera_is_ever_in_the_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
