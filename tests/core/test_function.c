/* Ground that is the caller's own function. */
#include "support.h"

static double lift;

static q16 height(void *context, q16 x) {
    return fixed(lift + ground_height(context, real(x)));
}

static q16 slope(void *context, q16 x) {
    return fixed((ground_height(context, real(x) + 1e-5) - ground_height(context, real(x) - 1e-5)) /
                 2e-5);
}

/* The world's one wave, by way of a function. */
static void prepare_function(struct world *w, trundle_function *function, int32_t with_slope) {
    double wavenumber = real(w->waves->wavenumber);
    double steepest = real(w->waves->amplitude) * wavenumber;
    *function = (trundle_function){.height = height,
                                   .slope = with_slope ? slope : NULL,
                                   .context = w,
                                   .max_slope = fixed(steepest) + 1,
                                   .max_curvature = fixed(steepest * wavenumber)};
    trundle_ground ground = {.kind = &trundle_function_kind, .function = function};
    assert_ok(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0));
}

static void check_pose(const struct world *w, const trundle_pose *pose) {
    const trundle_point *rear = &pose->rear.centre;
    const trundle_point *front = &pose->front.centre;
    assert_near(wheel_gap(w, real(rear->x), real(rear->y) - lift), 0, 3 * LSB);
    assert_near(wheel_gap(w, real(front->x), real(front->y) - lift), 0, 3 * LSB);
    assert_near(hypot(real(front->x - rear->x), real(front->y - rear->y)),
                real(w->vehicle.wheelbase), 3 * LSB);
}

static void wheels_rest_on_it_at_any_height(void **state) {
    (void)state;
    seed(1);
    int32_t unreachable = 0;
    for (int32_t i = trials(150); i > 0; i--) {
        struct world *w = new_world(i % 9 ? log_uniform(0.02, 5) : 0, log_uniform(0.1, 50));
        trundle_function function;
        trundle_pose pose;
        trundle_pose on_waves;
        double wavenumber = log_uniform(0.2, 8);
        add_wave(w, log_uniform(0.05, 4) / wavenumber, wavenumber, 0);
        q16 x = fixed(random_position(w));
        assert_ok(trundle_place(prepare(w), x, &on_waves));
        lift = round(uniform(-30000, 30000));
        prepare_function(w, &function, i % 2);
        assert_ok(trundle_place(&w->scene, x, &pose));
        check_pose(w, &pose);
        assert_near(real(pose.front.centre.x), real(on_waves.front.centre.x),
                    0.002); /* the same root */
        assert_ok(trundle_bisect(&w->scene, x, NULL, &pose));
        check_pose(w, &pose);
        if (trundle_place_at_contact(&w->scene, x, &pose) == TRUNDLE_OK) {
            check_pose(w, &pose);
        } else {
            unreachable++;
        }
    }
    assert_true(unreachable > 0);
}

static void the_numerical_derivative_keeps_its_stated_error(void **state) {
    (void)state;
    /* Amplitude, wavenumber, and the step that scene.h gives for them. */
    const double cases[][3] = {{1, 1, 1.0 / 32}, {0.5, 2, 1.0 / 64}, {0.01, 50, 1.0 / 256}};
    lift = 0;
    seed(2);
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct world *w = new_world(0.5, 2);
        trundle_function function;
        add_wave(w, cases[i][0], cases[i][1], 0);
        prepare_function(w, &function, 0);
        double h = cases[i][2];
        double steepest = real(w->waves->amplitude) * cases[i][1];
        double bound = (1 / (2 * h) + 0.5) * LSB + h * h * steepest * cases[i][1] * cases[i][1] / 6;
        for (int32_t j = 0; j < 2000; j++) {
            trundle_sample sample;
            double x = random_position(w);
            assert_ok(trundle_ground_at(&w->scene, fixed(x), &sample));
            assert_int_equal(sample.height, height(w, fixed(x)));
            assert_near(real(sample.slope), steepest * cos(cases[i][1] * x), bound);
        }
    }
}

static void rolling_and_clearance_match_the_same_wave(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_function function;
    trundle_pose poses[2];
    trundle_gap gaps[2];
    add_wave(w, 0.5, 1, 0);
    add_underside(w, -0.5, 0.2);
    add_underside(w, 2.5, 0.2);
    prepare(w);
    lift = 1000;
    for (int32_t i = 0; i < 2; i++) {
        assert_ok(trundle_place_at_distance(&w->scene, NULL, Q16_INT(-20), &poses[i]));
        assert_ok(trundle_clearance(&w->scene, &poses[i], &gaps[i]));
        prepare_function(w, &function, 1);
    }
    assert_near(real(poses[1].rear.centre.x), real(poses[0].rear.centre.x), 4 * LSB);
    assert_near(real(gaps[1].clearance), real(gaps[0].clearance), 4 * LSB);
}

static q16 noise(void *context, q16 x) {
    return (q16)((uint32_t)x * 2654435761U) >> *(const int32_t *)context;
}

/* Sanitizers watch this one: a function that breaks its promises may be misread, but not crash. */
static void a_lying_function_gets_an_answer_or_a_status(void **state) {
    (void)state;
    seed(3);
    for (int32_t i = trials(300); i > 0; i--) {
        int32_t quietness = (int32_t)uniform(0, 24);
        trundle_function function = {.height = noise,
                                     .slope = i % 2 ? noise : NULL,
                                     .context = &quietness,
                                     .max_slope = fixed(log_uniform(0.1, 16)),
                                     .max_curvature = fixed(log_uniform(0.001, 4))};
        trundle_ground ground = {.kind = &trundle_function_kind, .function = &function};
        struct world *w =
            new_world(i % 5 ? log_uniform(0.001, 20) : 0, log_uniform(0.01, i % 3 ? 1 : 500));
        trundle_pose pose;
        trundle_gap gap;
        add_underside(w, 0, 0);
        add_underside(w, 0.1, 0);
        assert_ok(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0));
        q16 x = fixed(random_position(w));
        assert_in_range(trundle_bisect_at_contact(&w->scene, x, NULL, &pose), TRUNDLE_OK,
                        TRUNDLE_OUT_OF_SPAN);
        if (trundle_place(&w->scene, x, &pose) == TRUNDLE_OK) {
            assert_int_equal(pose.rear.centre.x, x);
            assert_in_range(trundle_clearance(&w->scene, &pose, &gap), TRUNDLE_OK,
                            TRUNDLE_BAD_POSE);
        }
    }
}

static void bad_functions_are_refused(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    const q16 limits[][2] = {{0, 1}, {1, 0}, {Q16_INT(16) + 1, 1}, {1, Q16_INT(1600) + 1}};
    trundle_function function = {.max_slope = 1, .max_curvature = 1, .context = w};
    trundle_ground ground = {.kind = &trundle_function_kind};
    trundle_pose pose;
    trundle_q48 distance = 0;
    assert_int_equal(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0),
                     TRUNDLE_NULL_ARGUMENT);
    ground.function = &function;
    assert_int_equal(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0),
                     TRUNDLE_NULL_ARGUMENT);
    function.height = height;
    lift = 0;
    assert_ok(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0));
    assert_ok(trundle_place(&w->scene, 0, &pose));
    lift = 32767;
    assert_int_equal(trundle_distance(&w->scene, NULL, &pose.rear, &distance), TRUNDLE_OUT_OF_SPAN);
    assert_int_equal(trundle_place(&w->scene, 0, &pose), TRUNDLE_OUT_OF_SPAN);
    assert_int_equal(trundle_place_at_distance(&w->scene, NULL, 0, &pose), TRUNDLE_OUT_OF_SPAN);
    for (size_t i = 0; i < COUNT(limits); i++) {
        function.max_slope = limits[i][0];
        function.max_curvature = limits[i][1];
        assert_int_equal(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0),
                         TRUNDLE_BAD_SMOOTHNESS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wheels_rest_on_it_at_any_height),
        cmocka_unit_test(the_numerical_derivative_keeps_its_stated_error),
        cmocka_unit_test(rolling_and_clearance_match_the_same_wave),
        cmocka_unit_test(a_lying_function_gets_an_answer_or_a_status),
        cmocka_unit_test(bad_functions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
