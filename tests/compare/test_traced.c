/* The traced copy of the core follows the real one. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

#include "compare/traced/traced.h"
#include "lib/scene/request.h"

static void keep_last(void *context, trundle_point trial) {
    *(trundle_point *)context = trial;
}

static void last_trial_is_near_the_answer(const trundle_wave *wave, q16 radius) {
    trundle_ground ground = {.kind = &trundle_waves_kind, .waves = wave, .count = 1};
    trundle_vehicle car = {.radius = radius, .wheelbase = Q16_INT(2), .track = Q16_ONE};
    trundle_scene scene;
    assert_int_equal(trundle_prepare(&scene, &ground, &car, NULL, 0), TRUNDLE_OK);
    for (q16 x = Q16_INT(100); x < Q16_INT(107); x += Q16_ONE / 4) {
        trundle_pose pose;
        trundle_point last = {0, 0};
        assert_int_equal(trundle_place(&scene, x, &pose), TRUNDLE_OK);
        traced_place(&scene, BY_CENTRE, x, keep_last, &last);
        assert_in_range(abs(last.x - pose.front.centre.x) + abs(last.y - pose.front.centre.y), 0,
                        Q16_ONE / 50);
    }
}

static void follows_gentle_waves(void **state) {
    (void)state;
    last_trial_is_near_the_answer(&(trundle_wave){Q16_ONE / 2, Q16_ONE, 0}, Q16_ONE / 2);
}

static void follows_waves_that_are_bridged(void **state) {
    (void)state;
    last_trial_is_near_the_answer(&(trundle_wave){Q16_ONE, Q16_ONE, 0}, Q16_INT(2));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(follows_gentle_waves),
                                       cmocka_unit_test(follows_waves_that_are_bridged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
