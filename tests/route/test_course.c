/* Paths and manoeuvres in plan, against the closed forms of the tractrix and the circle. */
#include "lib/check/surface/passage.h"
#include "near.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const trundle_vehicle car = {.radius = Q16_RATIO(5, 16),
                                    .wheelbase = Q16_RATIO(11, 4),
                                    .hitch = {-Q16_RATIO(9, 8), Q16_RATIO(7, 16)}};
static const trundle_trailer trailers[] = {
    {.radius = Q16_RATIO(1, 4),
     .coupling = {Q16_INT(4), Q16_RATIO(7, 16)},
     .hitch = {Q16_RATIO(1, 2), Q16_INT(1)}},
    {.radius = Q16_RATIO(1, 4), .coupling = {Q16_INT(3), Q16_INT(1)}}};

static const trundle_vehicle rover = {.wheelbase = Q16_ONE, .steering = TRUNDLE_STEER_CORNERS};

/* A course needs only the sizes. */
static const trundle_surface_train *train_of(const trundle_vehicle *vehicle,
                                             const trundle_trailer *towed, uint32_t count) {
    static trundle_surface_scene scene;
    static trundle_surface_train train;
    scene.vehicle = *vehicle;
    train = (trundle_surface_train){.scene = &scene, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        train.trailers[i] = towed[i];
    }
    return &train;
}

static struct course followed(const struct vector *points, size_t count, uint32_t trailer_count) {
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_true(course_of_path(&course, train_of(&car, trailers, trailer_count), points, count,
                               &diagnostics));
    return course;
}

static struct course driven(const trundle_surface_train *train, struct manoeuvre manoeuvre) {
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_true(course_of_poses(&course, train, &manoeuvre, &diagnostics));
    return course;
}

/* Frees it. */
static double lock_needed(struct course course) {
    double most = 0;
    for (size_t i = 0; i <= course.step_count; i++) {
        most = fmax(most, course_at(&course, (double)i).needed_steer);
    }
    course_free(&course);
    return most;
}

static struct course_pose after(const struct course *course, double distance) {
    return course_at(course, course_progress_at(course, distance));
}

static void starts_in_line_with_the_first_leg(void **state) {
    (void)state;
    struct course course = followed((struct vector[]){{1, 2}, {1, 12}}, 2, 2);
    struct course_pose pose = after(&course, -1);
    assert_near(course.length, 10, 1e-12);
    assert_near(pose.front.y, 2, 1e-12);
    assert_near(pose.axles[0].y, 2 - 2.75, 1e-12);
    assert_near(pose.axles[1].y, 2 - 2.75 - 1.125 - 4, 1e-12);
    assert_near(pose.axles[2].y, 2 - 2.75 - 1.125 - 4 + 0.5 - 3, 1e-12);
    assert_near(pose.axles[2].x, 1, 1e-12);
    assert_near(after(&course, 99).front.y, 12, 1e-12);
    course_free(&course);
}

/* After a corner, tan(steer / 2) falls as exp(-s / L). */
static void a_corner_gives_a_tractrix(void **state) {
    (void)state;
    struct course course = followed((struct vector[]){{-5, 0}, {0, 0}, {0, -20}}, 3, 0);
    for (int i = 1; i < 200; i++) {
        double s = 0.1 * i;
        struct course_pose pose = after(&course, 5 + s);
        assert_near(pose.steer, -2 * atan(exp(-s / 2.75)), 1e-6);
        assert_near(pose.axles[0].x, -2.75 / cosh(s / 2.75), 3e-6);
        assert_near(pose.axles[0].y, 2.75 * tanh(s / 2.75) - s, 3e-6);
    }
    course_free(&course);
}

static void the_wheels_turn_at_a_corner_without_a_jump(void **state) {
    (void)state;
    struct course course = followed((struct vector[]){{5, 0}, {0, 0}, {-3, -3}}, 3, 0);
    double greatest = 0;
    for (size_t i = 0; i < 64 * course.step_count; i++) {
        double steer = course_at(&course, (double)i / 64).steer;
        assert_near(course_at(&course, (double)(i + 1) / 64).steer, steer, 0.002);
        greatest = fmax(greatest, steer);
    }
    assert_near(greatest, M_PI / 4, 1e-12);
    course_free(&course);
}

/* An axle dragged at d runs at sqrt(r^2 - d^2), and a hitch k from it at sqrt(r^2 + k^2). */
static void a_train_settles_on_a_circle(void **state) {
    (void)state;
    enum { COUNT = 12000 };
    static struct vector points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] = (struct vector){10 * cos(i * 0.001), 10 * sin(i * 0.001)};
    }
    struct course course = followed(points, COUNT, 2);
    struct course_pose pose = after(&course, course.length);
    double square = 100 - 2.75 * 2.75;
    assert_near(norm(pose.axles[0]), sqrt(square), 1e-5);
    square += 1.125 * 1.125 - 4 * 4;
    assert_near(norm(pose.axles[1]), sqrt(square), 1e-5);
    assert_near(norm(pose.axles[2]), sqrt(square + 0.5 * 0.5 - 3 * 3), 1e-5);
    course_free(&course);
}

static void a_tilted_trailer_is_shorter_in_plan(void **state) {
    (void)state;
    trundle_trailer tilted = {.coupling = {Q16_INT(3), Q16_INT(4)}};
    trundle_vehicle towing = {.wheelbase = Q16_ONE, .hitch = {0, Q16_INT(3)}};
    struct vector points[] = {{0, 0}, {1, 0}};
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_true(course_of_path(&course, train_of(&towing, &tilted, 1), points, 2, &diagnostics));
    assert_near(course_at(&course, 0).axles[1].x, -1 - 4, 1e-12);
    course_free(&course);

    towing.hitch.y = Q16_INT(6);
    assert_false(course_of_path(&course, train_of(&towing, &tilted, 1), points, 2, &diagnostics));
    assert_non_null(strstr(diagnostics.error, "cannot reach"));
    course_free(&course);
}

static void an_endless_path_is_refused(void **state) {
    (void)state;
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_false(course_of_path(&course, train_of(&car, NULL, 0),
                                (struct vector[]){{0, 0}, {1e11, 0}}, 2, &diagnostics));
    assert_non_null(strstr(diagnostics.error, "too long"));
    course_free(&course);
}

static void jitter_is_no_corner(void **state) {
    (void)state;
    static const struct vector aside[][4] = {
        {{4, 2}, {8, 2}, {8.001, 2.002}, {12, 2}}, {{4, 2}, {7.999, 2.002}, {8, 2}, {12, 2}},
        {{4, 2}, {8, 2}, {7.998, 2.001}, {12, 2}}, {{4, 2}, {8, 2}, {8.03, 2.003}, {12, 2}},
        {{4, 2}, {4.001, 2.002}, {8, 2}, {12, 2}}, {{4, 2}, {8, 2}, {12, 2}, {12.001, 2.002}},
        {{4, 2}, {8, 2}, {8, 2}, {12, 2}}};
    for (size_t i = 0; i < sizeof aside / sizeof aside[0]; i++) {
        assert_near(lock_needed(followed(aside[i], 4, 0)), 0, 0.002);
    }
    /* A true corner stays, among points every centimetre that are each 2 mm out. */
    static struct vector noisy[400];
    for (int i = 0; i < 400; i++) {
        struct vector on =
            i < 200 ? (struct vector){0.01 * i, 0} : (struct vector){2, 0.01 * i - 2};
        noisy[i] = plus(on, (struct vector){0.002 * sin(i * 2.1), 0.002 * sin(i * 1.7)});
    }
    assert_near(lock_needed(followed(noisy, 200, 0)), 0, 0.06);
    assert_near(lock_needed(followed(noisy, 400, 0)), M_PI / 2, 0.1);
    /* So does a sidestep that is more than an error of survey. */
    static const struct vector sidestep[] = {{4, 2}, {8, 2}, {8.02, 2.02}, {12, 2.02}};
    assert_near(lock_needed(followed(sidestep, 4, 0)), M_PI / 4, 1e-6);
}

static void a_rover_turns_on_the_spot_at_a_corner(void **state) {
    (void)state;
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_true(course_of_path(&course, train_of(&rover, NULL, 0),
                               (struct vector[]){{0, 0}, {2, 0}, {2, 3}}, 3, &diagnostics));
    assert_near(course.length, 5, 1e-12);
    assert_near(after(&course, 0).axles[0].x, -0.5, 1e-12);
    assert_near(after(&course, 5).axles[0].x, 2, 1e-12);
    assert_near(after(&course, 5).axles[0].y, 2.5, 1e-12);
    assert_near(lock_needed(course), 0, 0);
}

static void a_manoeuvre_turns_about_one_centre_either_way(void **state) {
    (void)state;
    static const struct waypoint poses[] = {
        {{0, 0}, 0}, {{5, 5}, M_PI / 2}, {{11, -1}, M_PI}, {{11, -13}, 6.2832}};
    struct course course =
        driven(train_of(&car, NULL, 0), (struct manoeuvre){poses, 4, .angle_rounding = 5e-5});
    struct course_pose pose = after(&course, 5);
    assert_near(pose.axles[0].x, 5 * sin(1), 1e-12);
    assert_near(pose.steer, atan(2.75 / 5), 1e-12);
    assert_false(pose.reverses);
    pose = after(&course, 2.5 * M_PI + 6);
    assert_near(pose.axles[0].x, 11 - 6 * cos(1), 1e-12);
    assert_near(pose.steer, -atan(2.75 / 6), 1e-12);
    assert_true(pose.reverses);
    assert_false(after(&course, course.length - 1).reverses);
    assert_true(isinf(course.slides_at));
    assert_near(lock_needed(course), atan(2.75 / 5), 1e-4);
}

/* Pushed straight back, tan(fold / 2) grows as exp(s / d). */
static void a_pushed_trailer_folds(void **state) {
    (void)state;
    static const struct waypoint poses[] = {{{0, 0}, 0}, {{-12, 0}, 0}};
    double heading = 0.05;
    struct course course = driven(train_of(&car, trailers, 1),
                                  (struct manoeuvre){poses, 2, .trailer_headings = &heading});
    double fold = 2 * atan(tan(heading / 2) * exp(3));
    assert_near(after(&course, 12).headings[1], fold, 1e-6);
    struct course_pose start = course_at(&course, 0);
    assert_near(kinematics_move(&course.kinematics, &start, -12, 0).headings[1],
                after(&course, 12).headings[1], 1e-14);
    course_free(&course);
}

/* An arc of 3 m that also goes sideways by `crab` for each metre, written to three decimals. */
static struct course rounded_arc(double radius, double crab, size_t count) {
    static struct waypoint poses[3001];
    for (size_t i = 0; i < count; i++) {
        double turn = 3 * (double)i / (double)(count - 1) / radius;
        struct vector at = {radius * sin(turn), radius * (1 - cos(turn))};
        at = turned(at, (struct vector){cos(crab), sin(crab)});
        poses[i] = (struct waypoint){{round(at.x * 1e3) / 1e3, round(at.y * 1e3) / 1e3},
                                     round(turn * 1e3) / 1e3};
    }
    return driven(train_of(&car, NULL, 0), (struct manoeuvre){poses, count, NULL, 5e-4, 5e-4});
}

static void rounding_neither_blocks_nor_hides(void **state) {
    (void)state;
    for (size_t moves = 3; moves <= 3000; moves *= 10) {
        struct course course = rounded_arc(5, 0, moves + 1);
        assert_true(isinf(course.slides_at));
        assert_near(after(&course, 1.5).steer, atan(2.75 / 5), 0.02);
        assert_near(lock_needed(course), atan(2.75 / 5) - 0.002, 0.002);
        course = rounded_arc(5, 0.06, moves + 1);
        assert_true(isfinite(course.slides_at));
        course_free(&course);
    }
}

static void only_a_rover_turns_on_the_spot(void **state) {
    (void)state;
    static const struct waypoint poses[] = {{{-0.5, 0}, 0}, {{0, -0.5}, M_PI / 2}};
    struct course course = driven(train_of(&rover, NULL, 0), (struct manoeuvre){poses, .count = 2});
    assert_true(isinf(course.slides_at));
    assert_near(norm(course_at(&course, 7.3).front), 0.5, 1e-12);
    assert_near(lock_needed(course), 0, 0);

    course = driven(train_of(&car, NULL, 0), (struct manoeuvre){poses, .count = 2});
    assert_near(course.slides_at, 0, 0);
    course_free(&course);
    static const struct waypoint pivot[] = {{{0, 0}, 0}, {{0, 0}, 1}};
    course = driven(train_of(&car, NULL, 0), (struct manoeuvre){pivot, .count = 2});
    assert_near(lock_needed(course), M_PI / 2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_in_line_with_the_first_leg),
        cmocka_unit_test(a_corner_gives_a_tractrix),
        cmocka_unit_test(the_wheels_turn_at_a_corner_without_a_jump),
        cmocka_unit_test(a_train_settles_on_a_circle),
        cmocka_unit_test(a_tilted_trailer_is_shorter_in_plan),
        cmocka_unit_test(an_endless_path_is_refused),
        cmocka_unit_test(jitter_is_no_corner),
        cmocka_unit_test(a_rover_turns_on_the_spot_at_a_corner),
        cmocka_unit_test(a_manoeuvre_turns_about_one_centre_either_way),
        cmocka_unit_test(a_pushed_trailer_folds),
        cmocka_unit_test(rounding_neither_blocks_nor_hides),
        cmocka_unit_test(only_a_rover_turns_on_the_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
