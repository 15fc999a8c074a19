/* The search of a route: against geometry, and against a dense brute force on seeded surfaces.
 *
 * Usage: test_route_search [DRIVES [FIRST_SEED]] */
#include "lib/check/surface/outline.h"
#include "lib/check/surface/route_check.h"
#include "lib/check/surface/swath.h"
#include "near.h"
#include "seeded_surface.h"
#include "verify/reference/reference.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define DEGREE (M_PI / 180)
#define MILLIMETRE 1e-3

static uint32_t drive_count = 20;
static uint32_t first_seed = 1;
static struct seeded_surface made;
static trundle_surface_scene scene;
static trundle_surface_train train;
static struct course course;
static struct route_request request;
static struct route_result result;

static void lay(const struct vector *points, size_t count) {
    struct diagnostics diagnostics = {0};
    course_free(&course);
    assert_int_equal(trundle_surface_prepare(&scene, &made.map, &made.vehicle), TRUNDLE_OK);
    assert_int_equal(
        trundle_surface_train_prepare(&train, &scene, made.trailers, made.trailer_count),
        TRUNDLE_OK);
    assert_true(course_make(&course, points, count, &made.vehicle, made.trailers,
                            made.trailer_count, &diagnostics));
    request = (struct route_request){.route = {&train, &course},
                                     .max_step = INFINITY,
                                     .limits = {INFINITY, INFINITY, INFINITY, INFINITY}};
}

static enum verdict check(void) {
    struct diagnostics diagnostics = {0};
    route_result_free(&result);
    assert_true(route_check(&request, &result, &diagnostics));
    return result.verdict;
}

static double distance_at(double progress) {
    return course_at(&course, progress).distance;
}

/* ---- Known answers: a flat box 0.125 m up, 1.75 m wide, from x = -1 to 3.5, on 20 m square ----
 */

static const struct vector eastward[] = {{5, 10}, {17, 10}};

static void make_car(q16 radius, double (*ground)(double, double)) {
    static const trundle_point box[] = {{-Q16_ONE, Q16_RATIO(1, 8)},
                                        {Q16_RATIO(7, 2), Q16_RATIO(1, 8)}};
    made.vehicle = (trundle_vehicle){.radius = radius,
                                     .wheelbase = Q16_RATIO(11, 4),
                                     .track = Q16_RATIO(3, 2),
                                     .width = Q16_RATIO(7, 4),
                                     .underside = box,
                                     .underside_count = 2};
    made.trailer_count = 0;
    made_grid(&made, 321, 0.0625, ground);
}

static q16 *node_at(double east, double north) {
    return &made.heights[lround((20 - north) * 16) * 321 + lround(east * 16)];
}

static void a_needle_scrapes_while_the_body_is_over_it(void **state) {
    (void)state;
    make_car(Q16_RATIO(5, 16), NULL);
    *node_at(10, 10) = Q16_RATIO(1, 4);
    lay(eastward, 2);
    request.wants_lift = true;
    assert_int_equal(check(), VERDICT_SCRAPES);
    assert_near(result.worst.gap.clearance, -0.125, 1e-4);
    assert_near(result.worst.gap.on_ground.x, 10, 1e-4);
    assert_near(result.lift, 0.125 + 2e-4, 2e-4);
    assert_int_equal(result.stretch_count, 1);
    /* It is as high as the underside half a cell from its tip. */
    assert_near(distance_at(result.stretches[0].from), 10 - 0.03125 - 0.75 - 5, MILLIMETRE);
    assert_near(distance_at(result.stretches[0].to), 10 + 0.03125 + 3.75 - 5, MILLIMETRE);
}

/* A rear knife edge in a pit of depth d drops its corner of the tail by d / 2 with the spine, times
 * (L + 1) / L, and by a half of d / track for each metre to the side. */
static void a_wheel_that_drops_into_a_pit_of_one_node(void **state) {
    (void)state;
    make_car(0, NULL);
    *node_at(10, 10.75) = -Q16_RATIO(1, 32);
    lay((struct vector[]){{5.013, 10}, {17, 10}}, 2);
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(result.worst.gap.clearance, 0.125 - (3.75 / 2.75 + 0.875 / 1.5) / 64, 3e-4);
    assert_near(result.peaks[ROUTE_TWIST].value, asin(1 / 48.0), ROUTE_ANGLE_TOLERANCE);

    request.limits[ROUTE_TWIST] = asin(1 / 48.0) - 0.01 * DEGREE;
    assert_int_equal(check(), VERDICT_BLOCKED);
    request.limits[ROUTE_TWIST] = asin(1 / 48.0) + 0.01 * DEGREE;
    request.margin = 0.0950;
    assert_int_equal(check(), VERDICT_SCRAPES);
}

static double hillside(double east, double north) {
    return 0.3 * east + 0.4 * north;
}

static void angles_on_a_plane(void **state) {
    (void)state;
    make_car(Q16_RATIO(5, 16), hillside);
    lay((struct vector[]){{5, 5}, {10, 5}, {16, 11}}, 3);
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(result.peaks[ROUTE_STEER].value, M_PI / 4, 1e-9);
    assert_near(distance_at(result.peaks[ROUTE_STEER].progress), 5, 1e-9);
    assert_near(result.peaks[ROUTE_TILT].value, atan(0.5), 0.3 * DEGREE);
    request.limits[ROUTE_STEER] = 44 * DEGREE;
    assert_int_equal(check(), VERDICT_BLOCKED);
    request.limits[ROUTE_STEER] = 46 * DEGREE;
    request.limits[ROUTE_TILT] = 26 * DEGREE;
    assert_int_equal(check(), VERDICT_BLOCKED);
}

static void the_place_where_it_leaves(void **state) {
    (void)state;
    make_car(Q16_RATIO(5, 16), NULL);
    lay((struct vector[]){{5, 10}, {25, 10}}, 2);
    check();
    assert_near(distance_at(result.off), 20 - 0.75 - 5, MILLIMETRE);

    /* One missing node, which only a narrow body's knife edge crosses. */
    make_car(0, NULL);
    made.vehicle.width = Q16_ONE;
    *node_at(10, 10.75) = TRUNDLE_NO_HEIGHT;
    lay((struct vector[]){{5, 10.04}, {17, 10.04}}, 2);
    check();
    assert_near(distance_at(result.off), 5, 0.0625);
}

/* These two are under the left wheels alone. */
static double cliff(double east, double north) {
    return east > 10 && north > 10 ? 0.375 : 0;
}

static double trench(double east, double north) {
    return east > 10 && east < 10.15 && north > 10 ? -0.5 : 0;
}

static void a_tall_face_blocks_but_a_bridged_trench_does_not(void **state) {
    (void)state;
    static const struct vector across[] = {{9, 10}, {11, 10}};
    make_car(Q16_RATIO(9, 16), cliff);
    lay(across, 2);
    request.max_step = 0.37;
    assert_int_equal(check(), VERDICT_BLOCKED);
    assert_int_equal(result.wall_count, 1);
    assert_near(result.walls[0].height, 0.375, MILLIMETRE);
    assert_near(result.walls[0].top.x, 10.0625, 0.01);
    request.max_step = 0.375;
    assert_int_equal(check(), VERDICT_SCRAPES);

    lay((struct vector[]){{11, 10}, {9, 10}}, 2);
    request.max_step = 0.1;
    check();
    assert_int_equal(result.wall_count, 0);

    make_car(Q16_RATIO(5, 16), trench);
    lay(across, 2);
    request.max_step = 0.1;
    assert_int_equal(check(), VERDICT_CLEAR);
}

/* ---- Seeded ---- */

static double outline_at(const struct route_body *body, double x) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i + 1 < body->underside_count; i++) {
        struct vector a = vector_of(body->underside[i]);
        struct vector b = vector_of(body->underside[i + 1]);
        if (a.x <= x && x <= b.x) {
            lowest =
                fmin(lowest, a.x < b.x ? between(a, b, (x - a.x) / (b.x - a.x)).y : fmin(a.y, b.y));
        }
    }
    return lowest;
}

static void a_swayed_outline_is_under_every_shift(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 300; seed++) {
        made_seed(&made, seed);
        made_train(&made, 2, 0);
        struct route_body body = {.underside = made.vehicle.underside,
                                  .underside_count = made.vehicle.underside_count};
        struct sway sway = {.along = exp(made_between(&made, -10, 1)), .down = 0.01};
        trundle_point points[SWAYED_POINTS_FOR_EACH * MADE_MOST_POINTS];
        struct route_body swayed = swayed_body(body, sway, points);
        for (uint32_t i = 0; i < 200; i++) {
            struct vector a = vector_of(body.underside[i % (body.underside_count - 1)]);
            struct vector b = vector_of(body.underside[i % (body.underside_count - 1) + 1]);
            struct vector on = between(a, b, fmax(0, fmin(made_between(&made, -0.2, 1.2), 1)));
            double shift = sway.along * fmax(-1, fmin(made_between(&made, -1.5, 1.5), 1));
            assert_true(outline_at(&swayed, on.x + shift) <= on.y - sway.down + 1e-9);
        }
    }
}

/* Three short legs from the middle of the grid, with a corner between each and the next. */
static void make_drive(uint32_t seed) {
    made_seed(&made, seed);
    double wheelbase = exp(made_between(&made, log(0.3), log(3)));
    made_train(&made, wheelbase, seed % 4 == 3 ? 1 + seed / 4 % 2 : 0);
    uint32_t side = 2 * (uint32_t)made_between(&made, 70, 150);
    double size = wheelbase * (9 + 4 * made.trailer_count);
    made_grid(&made, side, size / side, NULL);
    made_relief(&made, seed % 3 == 0 ? RELIEF_KERBS : RELIEF_NEEDLES, 0.12 * wheelbase);
    struct vector points[4] = {{size / 2, size / 2}};
    double heading = made_between(&made, -M_PI, M_PI);
    for (int i = 1; i < 4; i++) {
        double length = wheelbase * made_between(&made, 0.3, 1);
        points[i] =
            plus(points[i - 1], scaled((struct vector){cos(heading), sin(heading)}, length));
        heading += made_between(&made, -0.6, 0.6);
    }
    lay(points, 4);
    request.margin = made_chance(&made, 0.5) ? wheelbase * made_between(&made, 0, 0.04) : 0;
}

struct brute_force {
    double least, tilt, twist;
    size_t unlisted; /* poses well under the margin, and in no stretch */
};

static bool is_listed(double progress) {
    for (size_t i = 0; i < result.stretch_count; i++) {
        if (distance_at(progress) >= distance_at(result.stretches[i].from) - MILLIMETRE &&
            distance_at(progress) <= distance_at(result.stretches[i].to) + MILLIMETRE) {
            return true;
        }
    }
    return false;
}

static void assert_within(const struct swath *swath, const struct route_pose *pose,
                          const struct route_gap *gap) {
    assert_true(swath_holds(swath, plan_of(gap->on_ground)));
    for (size_t wheel = 0; wheel < route_wheel_count(&request.route); wheel++) {
        assert_true(swath_holds(swath, plan_of(vector3_of(route_wheel(pose, wheel)->contact))));
    }
}

/* A pose each 1/1500 of a wheelbase at most, which is about a seventieth of a cell. */
static struct brute_force brute_force(void) {
    enum { IN_A_STEP = 96 };
    struct brute_force found = {.least = INFINITY};
    struct swath swath;
    assert_true(swath_make(&swath, &request.route));
    for (size_t i = 0; i <= IN_A_STEP * course.step_count; i++) {
        struct route_pose pose = route_place(&request.route, (double)i / IN_A_STEP);
        struct route_gap gap = route_clearance(&request.route, &pose);
        if (gap.status == TRUNDLE_OK) {
            assert_within(&swath, &pose, &gap);
            found.least = fmin(found.least, gap.clearance);
            found.tilt = fmax(found.tilt, acos(fmin(1, pose.car.body.up.y * 0x1p-30)));
            found.twist = fmax(found.twist, fabs(metres_of(pose.car.twist)));
            found.unlisted += gap.clearance < request.margin - 2 * ROUTE_MARGIN_TOLERANCE &&
                              !is_listed(pose.progress);
        }
    }
    swath_free(&swath);
    return found;
}

/* The reference's clearance under the body that the search found to be worst. */
static double exact_worst(void) {
    struct route_pose pose = route_place(&request.route, result.worst.progress);
    size_t body = result.worst.gap.body;
    trundle_placement at = pose.car.placement;
    struct stance_problem problem =
        stance_of_vehicle((struct exact_surface){.map = &made.map}, &made.vehicle,
                          (struct vector){metres_of(at.x), -metres_of(at.z)}, metres_of(at.heading),
                          metres_of(at.steer));
    struct stance_claim claim = stance_claim_of(TRUNDLE_OK, pose.car.wheels, 4);
    if (body > 0) {
        const trundle_surface_trailer_pose *towed = &pose.trailers[body - 1];
        problem =
            stance_of_trailer((struct exact_surface){.map = &made.map}, &made.trailers[body - 1],
                              stance_point_of(towed->hitch), metres_of(towed->heading));
        claim = stance_claim_of(TRUNDLE_OK, towed->wheels, 2);
    }
    return stance_truth_of(&problem, &claim).clearance;
}

static void no_brute_force_finds_worse(void **state) {
    (void)state;
    double most_missed = -INFINITY;
    size_t faults = 0;
    size_t scraping = 0;
    for (uint32_t seed = first_seed; seed < first_seed + drive_count; seed++) {
        make_drive(seed);
        check();
        assert_true(isinf(result.off));
        struct brute_force found = brute_force();
        double missed = result.worst.gap.clearance - found.least;
        double exact = exact_worst();
        if (!(missed <= MILLIMETRE) || found.unlisted > 0 ||
            !(fabs(exact - result.worst.gap.clearance) <= MILLIMETRE) ||
            found.tilt > result.peaks[ROUTE_TILT].value + 2 * ROUTE_ANGLE_TOLERANCE ||
            found.twist > result.peaks[ROUTE_TWIST].value + 2 * ROUTE_ANGLE_TOLERANCE) {
            printf("seed %u: gap %.5f, by brute force %.5f, exact %.5f; %zu unlisted; tilt %.4f "
                   "against %.4f; twist %.4f against %.4f\n",
                   seed, result.worst.gap.clearance, found.least, exact, found.unlisted,
                   result.peaks[ROUTE_TILT].value, found.tilt, result.peaks[ROUTE_TWIST].value,
                   found.twist);
            faults++;
        }
        most_missed = fmax(most_missed, missed);
        scraping += result.stretch_count > 0;
    }
    printf("%u drives, of which %zu scrape: brute force found at most %.3f mm less\n", drive_count,
           scraping, most_missed / MILLIMETRE);
    assert_int_equal(faults, 0);
    assert_true(drive_count < 20 || (scraping > 0 && scraping < drive_count));
}

int main(int argc, char **argv) {
    drive_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : drive_count;
    first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_needle_scrapes_while_the_body_is_over_it),
        cmocka_unit_test(a_wheel_that_drops_into_a_pit_of_one_node),
        cmocka_unit_test(angles_on_a_plane),
        cmocka_unit_test(the_place_where_it_leaves),
        cmocka_unit_test(a_tall_face_blocks_but_a_bridged_trench_does_not),
        cmocka_unit_test(a_swayed_outline_is_under_every_shift),
        cmocka_unit_test(no_brute_force_finds_worse),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    route_result_free(&result);
    course_free(&course);
    return failures;
}
