/* Input outside the stated ranges gets a status that names the cause. */
#include "support.h"

#include <string.h>

static void vehicles(void **state) {
    (void)state;
    const struct {
        trundle_vehicle vehicle;
        trundle_status status;
    } cases[] = {
        {{.radius = Q16_INT(20), .wheelbase = Q16_INT(500), .track = Q16_INT(500)}, TRUNDLE_OK},
        {{.wheelbase = 655}, TRUNDLE_OK},
        {{.radius = -1, .wheelbase = Q16_ONE}, TRUNDLE_BAD_RADIUS},
        {{.radius = Q16_INT(20) + 1, .wheelbase = Q16_ONE}, TRUNDLE_BAD_RADIUS},
        {{.wheelbase = 654}, TRUNDLE_BAD_WHEELBASE},
        {{.wheelbase = Q16_INT(500) + 1}, TRUNDLE_BAD_WHEELBASE},
        {{.wheelbase = Q16_ONE, .track = -1}, TRUNDLE_BAD_TRACK},
        {{.wheelbase = Q16_ONE, .track = Q16_INT(500) + 1}, TRUNDLE_BAD_TRACK},
        {{.wheelbase = Q16_ONE, .underside_count = 2}, TRUNDLE_BAD_UNDERSIDE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct world *w = new_world(0, 0);
        w->vehicle = cases[i].vehicle;
        assert_status(try_prepare(w), cases[i].status);
    }
    const double second_points[][2] = {{-1, 0}, {1001, 0}, {1, -1001}};
    for (size_t i = 0; i < COUNT(second_points); i++) {
        struct world *w = new_world(0.5, 2);
        add_underside(w, 0, 0);
        assert_status(try_prepare(w), TRUNDLE_BAD_UNDERSIDE);
        add_underside(w, second_points[i][0], second_points[i][1]);
        assert_status(try_prepare(w), TRUNDLE_BAD_UNDERSIDE);
    }
}

static void waves(void **state) {
    (void)state;
    const double cases[][3] = {{0.16, 50, TRUNDLE_OK},
                               {-50, 0.16, TRUNDLE_OK},
                               {50, 0, TRUNDLE_OK},
                               {50.001, 0.1, TRUNDLE_BAD_AMPLITUDE},
                               {-32768, 0, TRUNDLE_BAD_AMPLITUDE},
                               {0.1, -50.001, TRUNDLE_BAD_WAVENUMBER},
                               {8.1, 1, TRUNDLE_BAD_WAVE_SLOPE},
                               {50, -50, TRUNDLE_BAD_WAVE_SLOPE}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct world *w = new_world(0.5, 2);
        add_wave(w, cases[i][0], cases[i][1], -32768);
        assert_status(try_prepare(w), (trundle_status)cases[i][2]);
    }
    struct world *w = new_world(0.5, 2);
    trundle_ground ground = {.kind = &trundle_waves_kind, .count = 1};
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    ground.count = 5;
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0),
                  TRUNDLE_BAD_WAVE_COUNT);
}

static void profiles(void **state) {
    (void)state;
    const struct {
        const char *points;
        trundle_status status;
    } cases[] = {
        {"0,0", TRUNDLE_TOO_FEW_STATIONS},           {"1,0 1,5", TRUNDLE_TOO_FEW_STATIONS},
        {"0,0 10,0 5,0", TRUNDLE_UNSORTED_STATIONS}, {"0,0 32767.6,0", TRUNDLE_OUT_OF_SPAN},
        {"0,0 1,-32767.6", TRUNDLE_OUT_OF_SPAN},     {"-32767,-32767 32767,32767", TRUNDLE_OK}};
    struct world *w = NULL;
    for (size_t i = 0; i < COUNT(cases); i++) {
        w = new_world(0.5, 2);
        add_points(w, cases[i].points);
        assert_status(try_prepare(w), cases[i].status);
    }
    trundle_ground ground = w->scene.ground;
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 99),
                  TRUNDLE_TOO_FEW_PIECES);
    for (uint32_t capacity = 0; capacity < 5; capacity++) {
        memset(w->pieces, 0x55, sizeof w->pieces);
        assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, w->pieces, capacity),
                      TRUNDLE_TOO_FEW_PIECES);
        assert_int_equal(w->pieces[capacity].x, 0x55555555);
    }
    ground.count = 0;
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, w->pieces, 99),
                  TRUNDLE_TOO_FEW_STATIONS);
    ground.count = TRUNDLE_MAX_POINTS + 1;
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, w->pieces, 99),
                  TRUNDLE_PROFILE_TOO_LONG);
    ground.points = NULL;
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, w->pieces, 99),
                  TRUNDLE_NULL_ARGUMENT);
}

/* Ten thousand cliffs of 60 km are more than 2^29 m of path. */
static void a_path_too_long_to_measure(void **state) {
    (void)state;
    static trundle_point points[10000];
    static trundle_piece pieces[TRUNDLE_PIECES_FOR(10000)];
    struct world *w = new_world(0, 2);
    for (int32_t i = 0; i < 10000; i++) {
        points[i] = (trundle_point){i, Q16_INT(i % 2 ? 30000 : -30000)};
    }
    trundle_ground ground = {.kind = &trundle_profile_kind, .points = points, .count = 10000};
    assert_status(trundle_prepare(&w->scene, &ground, &w->vehicle, pieces, COUNT(pieces)),
                  TRUNDLE_PROFILE_TOO_LONG);
}

static void check_every_call(const trundle_scene *scene, void *result, trundle_status expected) {
    const trundle_pose pose = {.front.centre.x = Q16_INT(2)};
    assert_status(trundle_ground_at(scene, 0, result), expected);
    assert_status(trundle_rest(scene, 0, result), expected);
    assert_status(trundle_rest_at_contact(scene, 0, result), expected);
    assert_status(trundle_place(scene, 0, result), expected);
    assert_status(trundle_place_at_contact(scene, 0, result), expected);
    assert_status(trundle_place_at_distance(scene, NULL, 0, result), expected);
    assert_status(trundle_bisect(scene, 0, NULL, result), expected);
    assert_status(trundle_bisect_at_contact(scene, 0, NULL, result), expected);
    assert_status(trundle_bisect_at_distance(scene, NULL, 0, NULL, result), expected);
    assert_status(trundle_wheel_centres(scene, &pose, result), expected);
    assert_status(trundle_distance(scene, NULL, &pose.rear, result), expected);
    assert_status(trundle_spin(scene, 0, result), expected);
    assert_status(trundle_clearance(scene, &pose, result), expected);
    assert_status(trundle_body_to_world(scene, &pose, pose.rear.centre, result), expected);
}

static void null_and_unprepared(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    int64_t result[8] = {0};
    const int64_t untouched[8] = {0};
    trundle_ground ground = {.kind = &trundle_waves_kind};
    trundle_ground no_kind = {0};
    check_every_call(&w->scene, result, TRUNDLE_NOT_PREPARED);
    check_every_call(NULL, result, TRUNDLE_NULL_ARGUMENT);
    check_every_call(prepare(w), NULL, TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_wheel_centres(&w->scene, NULL, (void *)result), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_distance(&w->scene, NULL, NULL, result), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_body_to_world(&w->scene, NULL, w->points[0], (void *)result),
                  TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_pitch(NULL), 0);
    assert_status(trundle_prepare(NULL, &ground, &w->vehicle, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_prepare(&w->scene, NULL, &w->vehicle, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_prepare(&w->scene, &ground, NULL, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_prepare(&w->scene, &no_kind, &w->vehicle, NULL, 0),
                  TRUNDLE_NULL_ARGUMENT);
    check_every_call(&w->scene, result, TRUNDLE_NOT_PREPARED);
    assert_memory_equal(result, untouched, sizeof result);
}

static void the_ends_of_the_span(void **state) {
    (void)state;
    for (int32_t is_profile = 0; is_profile < 2; is_profile++) {
        struct world *w = new_world(0.5, 2);
        trundle_pose pose;
        trundle_q48 spin = 0;
        const trundle_observer silent = {0};
        add_points(w, is_profile ? "0,0 1,0" : "");
        const trundle_scene *scene = prepare(w);
        assert_ok(trundle_place(scene, fixed(-32765.9), &pose));
        assert_ok(trundle_bisect(scene, fixed(32761.9), &silent, &pose));
        assert_near(real(pose.front.centre.x), 32763.9, 2 * LSB);
        assert_status(trundle_place(scene, Q16_MIN, &pose), TRUNDLE_OUT_OF_SPAN);
        assert_status(trundle_place(scene, fixed(32766), &pose), TRUNDLE_OUT_OF_SPAN);
        assert_status(trundle_rest_at_contact(scene, Q16_MAX, &pose.rear), TRUNDLE_OUT_OF_SPAN);
        const trundle_q48 distances[] = {INT64_MIN, INT64_MAX, -40000 * 65536LL, 40000 * 65536LL,
                                         fixed(32767.5)};
        for (size_t i = 0; i < COUNT(distances); i++) {
            assert_status(trundle_place_at_distance(scene, NULL, distances[i], &pose),
                          TRUNDLE_OUT_OF_SPAN);
        }
        assert_status(trundle_spin(scene, INT64_MIN, &spin), TRUNDLE_OUT_OF_SPAN);
        trundle_odometer outside = {.x = Q16_MAX};
        assert_status(trundle_place_at_distance(scene, &outside, 0, &pose),
                      is_profile ? TRUNDLE_OK : TRUNDLE_OUT_OF_SPAN);
        trundle_odometer corrupt = {.length = INT64_MAX, .x = 5};
        assert_ok(trundle_place_at_distance(scene, &corrupt, Q16_INT(3), &pose));
        assert_near(real(pose.rear.centre.x), 3, LSB);
    }
}

/* Up to the last position that is accepted, no x wraps round to the span's other end. */
static void the_last_poses_are_right(void **state) {
    (void)state;
    struct world *w = new_world(0, 0.02);
    trundle_pose pose;
    trundle_odometer odometer = {0};
    int32_t placed = 0;
    prepare(w);
    for (q16 x = Q16_INT(32766); x < Q16_MAX - 97; x += 97) {
        if (trundle_place_at_distance(&w->scene, &odometer, x, &pose) == TRUNDLE_OK) {
            assert_near(real(pose.front.centre.x), real(x) + 0.02, 2 * LSB);
        }
    }
    add_wave(w, 15.45, -0.0647, -32768);
    prepare(w);
    for (q16 x = Q16_INT(32766); x < Q16_MAX - 97; x += 97) {
        if (trundle_place(&w->scene, x, &pose) == TRUNDLE_OK) {
            assert_near(wheel_gap(w, real(pose.front.centre.x), real(pose.front.centre.y)), 0,
                        2 * LSB);
            placed++;
        }
    }
    assert_true(placed > 600);
}

static void poses_from_elsewhere(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_pose pose;
    trundle_gap gap;
    trundle_point point;
    trundle_q48 distance = 0;
    add_points(w, "-9,0 0,0 0,0.25 9,0.25");
    assert_ok(trundle_place(prepare(w), fixed(-0.1), &pose));
    assert_status(trundle_clearance(&w->scene, &pose, &gap), TRUNDLE_NO_UNDERSIDE);
    const trundle_point moves[] = {{Q16_ONE, 0}, {-Q16_ONE, 0}, {0, Q16_INT(500)}};
    for (size_t i = 0; i < COUNT(moves); i++) {
        trundle_pose moved = pose;
        moved.rear.centre.x += moves[i].x;
        moved.rear.centre.y += moves[i].y;
        assert_status(trundle_distance(&w->scene, NULL, &moved.rear, &distance), TRUNDLE_BAD_POSE);
        assert_status(trundle_body_to_world(&w->scene, &moved, moves[0], &point), TRUNDLE_BAD_POSE);
    }
    pose.rear.piece = 1000;
    assert_status(trundle_distance(&w->scene, NULL, &pose.rear, &distance), TRUNDLE_BAD_POSE);
    w->vehicle.radius = 0;
    assert_status(trundle_spin(prepare(w), 0, &distance), TRUNDLE_NO_SPIN);
}

static void bodies_that_leave_the_span(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_pose pose;
    trundle_gap gap;
    trundle_point point;
    const trundle_point outside[] = {
        {Q16_INT(1001), 0}, {0, Q16_INT(-1001)}, {Q16_INT(900), 0}, {0, Q16_INT(900)}};
    add_points(w, "32000,32000 32001,32000");
    add_underside(w, 0, 0);
    add_underside(w, 900, 0);
    assert_ok(trundle_place(prepare(w), Q16_INT(32000), &pose));
    for (size_t i = 0; i < COUNT(outside); i++) {
        assert_status(trundle_body_to_world(&w->scene, &pose, outside[i], &point),
                      TRUNDLE_OUT_OF_SPAN);
    }
    assert_status(trundle_clearance(&w->scene, &pose, &gap), TRUNDLE_OUT_OF_SPAN);
}

static q16 any_size(void) {
    return (q16)(exp2(uniform(0, 30.999)) * (uniform(0, 1) < 0.5 ? -1 : 1));
}

/* Sanitizers watch this one. Whatever the sizes, a pose that is given has its axles a wheelbase
 * apart. */
static void wild_profiles_get_a_pose_or_a_status(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(4000); i > 0; i--) {
        struct world *w = new_world(i % 7 ? log_uniform(LSB, 20) : 0, log_uniform(0.01, 500));
        q16 x = any_size();
        for (int32_t j = 0; j < 8; j++) {
            w->points[w->point_count++] = (trundle_point){x, any_size()};
            x = q16_add(x, j % 3 == i % 3 ? 0 : (q16)exp2(uniform(0, 30)));
        }
        add_underside(w, -log_uniform(0.01, 1000), uniform(-1000, 1000) * (i % 2));
        add_underside(w, log_uniform(0.01, 1000), 0);
        for (int32_t j = 0; j < 9 && try_prepare(w) == TRUNDLE_OK; j++) {
            trundle_pose pose;
            trundle_gap gap;
            trundle_q48 rolled = 0;
            x = q16_add(w->points[j % 8].x, any_size() >> 8);
            trundle_status status =
                j % 3 == 0   ? trundle_place(&w->scene, x, &pose)
                : j % 3 == 1 ? trundle_bisect_at_contact(&w->scene, x, NULL, &pose)
                             : trundle_place_at_distance(&w->scene, NULL, any_size() * 4LL, &pose);
            assert_in_range(status, TRUNDLE_OK, TRUNDLE_OUT_OF_SPAN);
            if (status == TRUNDLE_OK) {
                const trundle_point *rear = &pose.rear.centre;
                const trundle_point *front = &pose.front.centre;
                assert_near(hypot(real(front->x) - real(rear->x), real(front->y) - real(rear->y)),
                            real(w->vehicle.wheelbase), 3 * LSB);
                assert_near(wheel_gap(w, real(rear->x), real(rear->y)), 0, 2 * LSB);
                assert_near(wheel_gap(w, real(front->x), real(front->y)), 0, 2 * LSB);
                assert_ok(trundle_distance(&w->scene, NULL, &pose.front, &rolled));
                assert_int_not_equal(trundle_clearance(&w->scene, &pose, &gap), TRUNDLE_BAD_POSE);
            }
        }
    }
}

static void texts_name_the_cause(void **state) {
    (void)state;
    const char *words[] = {"ok",        "touch",      "32768",         "NULL",       "prepared",
                           "radius",    "wheelbase",  "track",         "underside",  "4 waves",
                           "amplitude", "wavenumber", "slope",         "2 stations", "order",
                           "too long",  "pieces",     "max_curvature", "pose",       "no underside",
                           "spin",      "reach",      "coupling",      "trailers",   "heights",
                           "width",     "distance",   "steep",         "off",        "jack",
                           "steer",     "cells",      "64 m",          "track",      "baked"};
    for (size_t i = 0; i < COUNT(words); i++) {
        assert_non_null(strstr(trundle_status_text((trundle_status)i), words[i]));
    }
    assert_string_equal(trundle_status_text(-1), "unknown status");
    assert_int_equal(trundle_version(), TRUNDLE_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vehicles),
        cmocka_unit_test(waves),
        cmocka_unit_test(profiles),
        cmocka_unit_test(a_path_too_long_to_measure),
        cmocka_unit_test(null_and_unprepared),
        cmocka_unit_test(the_ends_of_the_span),
        cmocka_unit_test(the_last_poses_are_right),
        cmocka_unit_test(poses_from_elsewhere),
        cmocka_unit_test(bodies_that_leave_the_span),
        cmocka_unit_test(wild_profiles_get_a_pose_or_a_status),
        cmocka_unit_test(texts_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
