/* Every public name of release 1.0, used as a program would. Expected values come from geometry:
 * the ground is that of ramp.csv, or level, and the vehicle that of vehicle.ini. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <trundle/q16.h>
#include <trundle/scene.h>
#include <trundle/selftest.h>
#include <trundle/status.h>
#include <trundle/trundle.h>

#define assert_ok(call) assert_int_equal(call, TRUNDLE_OK)
#define assert_near(value, expected) assert_true(fabs((double)(value) - (expected)*65536.0) <= 3)

extern const trundle_scene baked_ramp, baked_waves;

static const trundle_point underside[] = {{.x = Q16_INT(-1), .y = Q16_RATIO(1, 2)},
                                          {Q16_ONE, Q16_RATIO(1, 4)},
                                          {Q16_RATIO(7, 2), Q16_RATIO(1, 2)}};
static const trundle_vehicle car = {.radius = Q16_RATIO(1, 2),
                                    .wheelbase = Q16_RATIO(5, 2),
                                    .track = Q16_RATIO(3, 2),
                                    .underside = underside,
                                    .underside_count = 3};

static void arithmetic(void **state) {
    (void)state;
    assert_int_equal(q16_add(Q16_MAX, 1), INT32_MAX);
    assert_int_equal(q16_sub(Q16_MIN, 1), INT32_MIN);
    assert_int_equal(q16_mul(Q16_INT(3), Q16_RATIO(1, 2)), 98304);
    assert_int_equal(q16_div(Q16_ONE, Q16_INT(3)), 21845);
    assert_int_equal(q16_sqrt(Q16_INT(2)), 92682);
    assert_int_equal(q16_hypot(Q16_INT(3), Q16_INT(4)), Q16_INT(5));
    assert_near(q16_sin(Q16_ONE), sin(1));
    assert_near(q16_cos(Q16_PI), -1);
    assert_near(q16_atan2(Q16_INT(3), Q16_INT(4)), atan2(3, 4));

    q16 value = 0;
    char text[Q16_TEXT_SIZE];
    assert_int_equal(q16_parse("-1.25 m", &value), 5);
    assert_int_equal(q16_print(value, text), 8);
    assert_string_equal(text, "-1.25000");
}

static void version_and_limits(void **state) {
    (void)state;
    assert_int_equal(trundle_version(), TRUNDLE_VERSION);
    assert_int_equal(trundle_version() / 10000, TRUNDLE_VERSION_MAJOR);
    assert_int_equal(trundle_version() / 100 % 100, TRUNDLE_VERSION_MINOR);
    assert_int_equal(trundle_version() % 100, TRUNDLE_VERSION_PATCH);

    /* A range may widen. */
    assert_true(TRUNDLE_MAX_RADIUS >= 20 * 65536);
    assert_true(TRUNDLE_MIN_WHEELBASE <= 655);
    assert_true(TRUNDLE_MAX_WHEELBASE >= 500 * 65536);
    assert_true(TRUNDLE_MAX_TRACK >= 500 * 65536);
    assert_true(TRUNDLE_MAX_BODY_EXTENT >= 1000 * 65536);
    assert_true(TRUNDLE_MAX_AMPLITUDE >= 50 * 65536);
    assert_true(TRUNDLE_MAX_WAVENUMBER >= 50 * 65536);
    assert_true(TRUNDLE_MAX_WAVE_SLOPE >= 8 * 65536);
    assert_true(TRUNDLE_MAX_FUNCTION_SLOPE >= 16 * 65536);
    assert_true(TRUNDLE_MAX_FUNCTION_CURVATURE >= 1600 * 65536);
    assert_true(TRUNDLE_MAX_POINTS >= 16000000);
    assert_true(TRUNDLE_MAX_WAVES >= 4);
}

static void statuses_keep_their_numbers(void **state) {
    (void)state;
    const trundle_status in_order[] = {TRUNDLE_OK,
                                       TRUNDLE_UNREACHABLE,
                                       TRUNDLE_OUT_OF_SPAN,
                                       TRUNDLE_NULL_ARGUMENT,
                                       TRUNDLE_NOT_PREPARED,
                                       TRUNDLE_BAD_RADIUS,
                                       TRUNDLE_BAD_WHEELBASE,
                                       TRUNDLE_BAD_TRACK,
                                       TRUNDLE_BAD_UNDERSIDE,
                                       TRUNDLE_BAD_WAVE_COUNT,
                                       TRUNDLE_BAD_AMPLITUDE,
                                       TRUNDLE_BAD_WAVENUMBER,
                                       TRUNDLE_BAD_WAVE_SLOPE,
                                       TRUNDLE_TOO_FEW_STATIONS,
                                       TRUNDLE_UNSORTED_STATIONS,
                                       TRUNDLE_PROFILE_TOO_LONG,
                                       TRUNDLE_TOO_FEW_PIECES,
                                       TRUNDLE_BAD_SMOOTHNESS,
                                       TRUNDLE_BAD_POSE,
                                       TRUNDLE_NO_UNDERSIDE,
                                       TRUNDLE_NO_SPIN};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        assert_int_equal(in_order[i], i);
        assert_true(trundle_status_text(in_order[i])[0]);
    }
}

/* The pose whose rear centre is at x = 4, on the slope of 3/4. */
static void assert_on_slope(const trundle_pose *pose) {
    assert_near(pose->rear.centre.x, 4);
    assert_near(pose->rear.centre.y, 3.625);
    assert_near(pose->rear.contact.x, 4.3);
    assert_near(pose->front.centre.x, 6);
    assert_near(pose->front.contact.y, 4.725);
    assert_int_equal(pose->front.on_wall, 0);
    assert_near(trundle_pitch(pose), atan2(3, 4));
}

static void count_round(void *context, const trundle_round *round) {
    uint32_t *count = context;
    assert_int_equal(round->number, ++*count);
    assert_true(round->low.x <= round->high.x);
    const double distance =
        hypot(round->trial.centre.x / 65536.0 - 4, round->trial.centre.y / 65536.0 - 3.625);
    assert_near(round->excess, distance - 2.5);
}

static void assert_slope(const trundle_scene *scene) {
    trundle_sample sample;
    assert_ok(trundle_ground_at(scene, Q16_INT(4), &sample));
    assert_near(sample.height, 3);
    assert_near(sample.slope, 0.75);

    trundle_wheel wheel;
    assert_ok(trundle_rest(scene, Q16_INT(4), &wheel));
    assert_near(wheel.centre.y, 3.625);
    assert_ok(trundle_rest_at_contact(scene, Q16_RATIO(43, 10), &wheel));
    assert_near(wheel.centre.x, 4);

    trundle_pose poses[4];
    uint32_t rounds = 0;
    const trundle_observer observer = {.on_round = count_round, .context = &rounds};
    assert_ok(trundle_place(scene, Q16_INT(4), &poses[0]));
    assert_ok(trundle_place_at_contact(scene, Q16_RATIO(43, 10), &poses[1]));
    assert_ok(trundle_bisect(scene, Q16_INT(4), &observer, &poses[2]));
    assert_ok(trundle_bisect_at_contact(scene, Q16_RATIO(43, 10), NULL, &poses[3]));
    assert_true(rounds > 0 && poses[2].rounds >= rounds);
    for (size_t i = 0; i < 4; i++) {
        assert_on_slope(&poses[i]);
    }
}

/* The rear wheel has rolled 3 m along level ground, from `start`. */
static void assert_level(const trundle_scene *scene, double start) {
    trundle_odometer odometer = {0};
    trundle_pose pose;
    assert_ok(trundle_bisect_at_distance(scene, NULL, Q16_INT(3), NULL, &pose));
    assert_near(pose.rear.centre.x, start + 3);
    assert_ok(trundle_place_at_distance(scene, &odometer, Q16_INT(3), &pose));
    assert_near(pose.rear.centre.x, start + 3);

    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    assert_ok(trundle_distance(scene, &odometer, &pose.front, &distance));
    assert_near(distance, 5.5);
    assert_ok(trundle_spin(scene, Q16_INT(3), &spin));
    assert_near(spin, 6);

    trundle_point3 centres[4];
    assert_ok(trundle_wheel_centres(scene, &pose, centres));
    assert_near(centres[TRUNDLE_REAR_LEFT].z, -0.75);
    assert_near(centres[TRUNDLE_REAR_RIGHT].z, 0.75);
    assert_near(centres[TRUNDLE_FRONT_LEFT].x, start + 5.5);
    assert_near(centres[TRUNDLE_FRONT_RIGHT].y, 0.5);

    trundle_gap gap;
    trundle_point lowest;
    assert_ok(trundle_clearance(scene, &pose, &gap));
    assert_near(gap.clearance, 0.25);
    assert_near(gap.on_ground.x, start + 4);
    assert_ok(trundle_body_to_world(scene, &pose, gap.on_body, &lowest));
    assert_near(lowest.y, 0.25);
}

static void assert_ramp(const trundle_scene *scene) {
    trundle_wheel wheel;
    assert_slope(scene);
    assert_level(scene, -20);
    assert_int_equal(trundle_rest_at_contact(scene, 0, &wheel), TRUNDLE_UNREACHABLE);
    assert_ok(trundle_rest(scene, Q16_RATIO(157, 10), &wheel));
    assert_near(wheel.centre.y, 12.4);
    assert_int_equal(scene->ground.count, 4);
    assert_int_equal(scene->vehicle.radius, car.radius);
}

static void profile(void **state) {
    (void)state;
    static const trundle_point points[] = {
        {Q16_INT(-20), 0}, {0, 0}, {Q16_INT(16), Q16_INT(12)}, {Q16_INT(30), Q16_INT(12)}};
    const trundle_ground_kind *kind = &trundle_profile_kind;
    const trundle_ground ground = {.kind = kind, .points = points, .count = 4};
    trundle_piece pieces[TRUNDLE_PIECES_FOR(4)];
    trundle_scene scene;
    assert_ok(trundle_prepare(&scene, &ground, &car, pieces, TRUNDLE_PIECES_FOR(4)));
    assert_ramp(&scene);
}

static double two_waves(double x) {
    return 0.5 * sin(x + 0.25) + 0.0625 * sin(2 * x);
}

static void assert_two_waves(const trundle_scene *scene) {
    for (int x = -9; x <= 9; x++) {
        trundle_pose pose;
        assert_ok(trundle_place_at_contact(scene, Q16_INT(x), &pose));
        const double slope = 0.5 * cos(x + 0.25) + 0.125 * cos(2 * x);
        assert_near(pose.rear.centre.y, two_waves(x) + 0.5 / hypot(1, slope));
        assert_near(pose.front.contact.y, two_waves(pose.front.contact.x / 65536.0));
        const trundle_point rear = pose.rear.centre, front = pose.front.centre;
        assert_near(hypot(front.x - rear.x, front.y - rear.y), 2.5);
    }
}

static void waves(void **state) {
    (void)state;
    const trundle_wave sum[] = {
        {.amplitude = Q16_RATIO(1, 2), .wavenumber = Q16_ONE, .phase = Q16_RATIO(1, 4)},
        {.amplitude = Q16_RATIO(1, 16), .wavenumber = Q16_INT(2)}};
    trundle_ground ground = {.kind = &trundle_waves_kind};
    trundle_scene scene;
    assert_ok(trundle_prepare(&scene, &ground, &car, NULL, 0));
    assert_level(&scene, 0);

    ground.waves = sum;
    ground.count = 2;
    assert_ok(trundle_prepare(&scene, &ground, &car, NULL, 0));
    assert_two_waves(&scene);
}

static q16 line_height(void *context, q16 x) {
    return q16_mul(*(const q16 *)context, x);
}

static q16 line_slope(void *context, q16 x) {
    (void)x;
    return *(const q16 *)context;
}

static void own_function(void **state) {
    (void)state;
    q16 grade = Q16_RATIO(3, 4);
    const trundle_function line = {.height = line_height,
                                   .slope = line_slope,
                                   .context = &grade,
                                   .max_slope = Q16_ONE,
                                   .max_curvature = Q16_RATIO(1, 16)};
    const trundle_ground ground = {.kind = &trundle_function_kind, .function = &line};
    trundle_scene scene;
    assert_ok(trundle_prepare(&scene, &ground, &car, NULL, 0));
    assert_slope(&scene);
}

static void baked_scenes(void **state) {
    (void)state;
    assert_ramp(&baked_ramp);
    assert_two_waves(&baked_waves);
}

static void self_test(void **state) {
    (void)state;
    trundle_selftest_report report;
    assert_int_equal(trundle_selftest(&report), 1);
    assert_int_equal(report.hash, TRUNDLE_SELFTEST_HASH);
    assert_int_not_equal(report.arithmetic_hash, report.hash);
    assert_true(report.results >= 100000);
    assert_int_equal(report.faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic),
        cmocka_unit_test(version_and_limits),
        cmocka_unit_test(statuses_keep_their_numbers),
        cmocka_unit_test(profile),
        cmocka_unit_test(waves),
        cmocka_unit_test(own_function),
        cmocka_unit_test(baked_scenes),
        cmocka_unit_test(self_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
