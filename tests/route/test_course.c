/* Following a path, against the closed forms of the tractrix and the steady circle. */
#include "lib/check/surface/course.h"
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

static struct course followed(const struct vector *points, size_t count, size_t trailer_count) {
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_true(course_make(&course, points, count, &car, trailers, trailer_count, &diagnostics));
    return course;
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
    assert_true(course_make(&course, points, 2, &towing, &tilted, 1, &diagnostics));
    assert_near(course_at(&course, 0).axles[1].x, -1 - 4, 1e-12);
    course_free(&course);

    towing.hitch.y = Q16_INT(6);
    assert_false(course_make(&course, points, 2, &towing, &tilted, 1, &diagnostics));
    assert_non_null(strstr(diagnostics.error, "cannot reach"));
    course_free(&course);
}

static void an_endless_path_is_refused(void **state) {
    (void)state;
    struct course course;
    struct diagnostics diagnostics = {0};
    assert_false(
        course_make(&course, (struct vector[]){{0, 0}, {1e11, 0}}, 2, &car, NULL, 0, &diagnostics));
    assert_non_null(strstr(diagnostics.error, "too long"));
    course_free(&course);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_in_line_with_the_first_leg),
        cmocka_unit_test(a_corner_gives_a_tractrix),
        cmocka_unit_test(the_wheels_turn_at_a_corner_without_a_jump),
        cmocka_unit_test(a_train_settles_on_a_circle),
        cmocka_unit_test(a_tilted_trailer_is_shorter_in_plan),
        cmocka_unit_test(an_endless_path_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
