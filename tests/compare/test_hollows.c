/* A wheel on level ground, just short of a ramp that steepens twice. It would rest on the level,
 * and on the first slope's plane it would be no higher, but the second slope lifts it. So a search
 * that looks only near its first touch sinks the wheel. Random ground seldom has such a place. */
#include "verify/reference/reference.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { SIDE = 121, FOOT = SIDE / 2, CELLS_A_METRE = 25 };

static q16 heights[SIDE * SIDE];

/* Rises towards the east, or the south. */
static void lay_ramp(double slope, bool is_southward) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int cells = (is_southward ? i / SIDE : i % SIDE) - FOOT;
        heights[i] = cells > 0 ? (q16)lround((cells - 0.5) * slope / CELLS_A_METRE * Q16_ONE) : 0;
    }
}

static void check_pose(const trundle_surface_scene *scene, trundle_placement at) {
    trundle_surface_pose pose;
    assert_int_equal(trundle_surface_place(scene, &at, &pose), TRUNDLE_OK);
    const struct stance_claim claim = stance_claim_of(TRUNDLE_OK, pose.wheels, 4);
    const struct stance_problem problem = stance_of_vehicle(
        exact_surface_of(scene), &scene->vehicle,
        (struct vector){metres_of(at.x), -metres_of(at.z)}, metres_of(at.heading), 0);
    const struct stance_truth truth = stance_truth_of(&problem, &claim);
    const struct stance_finding finding = stance_judge(&problem, &truth, &claim);
    if (finding.broken_promise != NULL) {
        fail_msg("at %.4f, %.4f: %s, by %.1f LSB", metres_of(at.x), metres_of(at.z),
                 finding.broken_promise, finding.gap);
    }
}

static void a_front_wheel_finds_the_second_slope(void **state) {
    (void)state;
    const trundle_height_map map = {.heights = {.values = heights},
                                    .columns = SIDE,
                                    .rows = SIDE,
                                    .spacing = TRUNDLE_Q32_RATIO(1, CELLS_A_METRE),
                                    .x = -TRUNDLE_Q32_RATIO(FOOT, CELLS_A_METRE),
                                    .z = -TRUNDLE_Q32_RATIO(FOOT, CELLS_A_METRE)};
    const trundle_vehicle car = {
        .radius = Q16_RATIO(1, 2), .wheelbase = Q16_RATIO(5, 4), .track = Q16_ONE};
    trundle_surface_scene scene;
    assert_int_equal(trundle_surface_prepare(&scene, &map, &car), TRUNDLE_OK);
    for (int percent = 20; percent <= 35; percent += 5) {
        for (int mm = 0; mm < 100; mm += 4) {
            const q16 rear = -car.wheelbase - mm * Q16_ONE / 1000;
            lay_ramp(percent / 100.0, false);
            check_pose(&scene, (trundle_placement){.x = rear});
            lay_ramp(percent / 100.0, true);
            check_pose(&scene, (trundle_placement){.z = rear, .heading = -Q16_PI / 2});
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_front_wheel_finds_the_second_slope)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
