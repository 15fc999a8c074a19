/* The check of a course, against answers that geometry gives. */
#include "lib/check/surface/passage.h"
#include "near.h"
#include "seeded_surface.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define DEGREE (M_PI / 180)
#define MILLIMETRE 1e-3

static struct seeded_surface made;
static struct made_mesh boxes;
static bool is_on_boxes;
static trundle_surface_scene scene;
static trundle_surface_train train;
static struct course course;
static struct passage_request request;
static struct passage_result result;
static struct diagnostics diagnostics;

static const struct passage_gaps *const under = &result.gaps[PASSAGE_UNDER];
static const struct vector east = {1, 0};

static void prepare(void) {
    course_free(&course);
    assert_int_equal(
        is_on_boxes ? trundle_surface_prepare_mesh(&scene, made_mesh_end(&boxes), &made.vehicle)
                    : trundle_surface_prepare(&scene, &made.map, &made.vehicle),
        TRUNDLE_OK);
    assert_int_equal(
        trundle_surface_train_prepare(&train, &scene, made.trailers, made.trailer_count),
        TRUNDLE_OK);
    request = passage_request_for(&(struct passage){&train, .course = &course}, INFINITY);
}

static void lay(const struct vector *points, size_t count) {
    prepare();
    assert_true(course_of_path(&course, &train, points, count, &diagnostics));
}

static void lay_line(double from_east, double from_north, double to_east, double to_north) {
    lay((struct vector[]){{from_east, from_north}, {to_east, to_north}}, 2);
}

static void lay_poses(const struct waypoint *poses, size_t count, const double *trailer_headings) {
    prepare();
    struct manoeuvre manoeuvre = {poses, count, .trailer_headings = trailer_headings};
    assert_true(course_of_poses(&course, &train, &manoeuvre, &diagnostics));
}

/* A check for the verdict alone must agree on whether it is clear. */
static enum verdict check(void) {
    struct passage_request quick = request;
    quick.wants_only_verdict = true;
    passage_result_free(&result);
    assert_true(passage_check(&quick, &result, &diagnostics));
    bool is_clear = result.verdict == VERDICT_CLEAR && isinf(result.off);
    passage_result_free(&result);
    assert_true(passage_check(&request, &result, &diagnostics));
    assert_int_equal(is_clear, result.verdict == VERDICT_CLEAR && isinf(result.off));
    return result.verdict;
}

static double distance_at(double progress) {
    return course_at(&course, progress).distance;
}

/* A flat box 0.125 m up and 1.75 m wide, from x = -1 to 3.5, on cells of 1/16 m, 20 m square. */
static void make_car(double radius, double (*ground)(double, double)) {
    made.undersides[0][0] = (trundle_point){-Q16_ONE, Q16_RATIO(1, 8)};
    made.undersides[0][1] = (trundle_point){Q16_RATIO(7, 2), Q16_RATIO(1, 8)};
    made.vehicle = (trundle_vehicle){.radius = rounded(radius),
                                     .wheelbase = Q16_RATIO(11, 4),
                                     .track = Q16_RATIO(3, 2),
                                     .width = Q16_RATIO(7, 4),
                                     .underside = made.undersides[0],
                                     .underside_count = 2};
    made.trailer_count = 0;
    made_grid(&made, 321, 0.0625, ground);
    is_on_boxes = false;
}

/* Wheels of 0.3 m, 2.7 m apart, with 0.4 m of clearance between them, on level triangles. */
static void make_high_car(double max_step) {
    make_car(0.3, NULL);
    made.vehicle.wheelbase = rounded(2.7);
    made.vehicle.width = 0;
    made.vehicle.max_step = rounded(max_step);
    made.undersides[0][0] = (trundle_point){0, rounded(0.4)};
    made.undersides[0][1] = (trundle_point){rounded(2.7), rounded(0.4)};
    made_mesh_begin(&boxes, 200);
    is_on_boxes = true;
}

static void add_box(double west, double south, double to_east, double north, double top) {
    made_mesh_box(&boxes, (struct vector){(west + to_east) / 2, (south + north) / 2}, east,
                  (struct vector){(to_east - west) / 2, (north - south) / 2}, top);
}

static q16 *node_at(double at_east, double north) {
    return &made.heights[lround((20 - north) * 16) * 321 + lround(at_east * 16)];
}

/* ---- Gaps, angles and edges ---- */

static void a_needle_scrapes_while_the_body_is_over_it(void **state) {
    (void)state;
    make_car(0.3125, NULL);
    *node_at(10, 10) = Q16_RATIO(1, 4);
    lay_line(5, 10, 17, 10);
    request.wants_lift = true;
    assert_int_equal(check(), VERDICT_SCRAPES);
    assert_near(under->worst.gap.clearance, -0.125, 1e-4);
    assert_near(under->worst.gap.on_site.x, 10, 1e-4);
    assert_near(result.lift, 0.125 + 2e-4, 2e-4);
    assert_int_equal(under->stretch_count, 1);
    /* It is as high as the underside half a cell from its tip. */
    assert_near(distance_at(under->stretches[0].from), 10 - 0.03125 - 0.75 - 5, MILLIMETRE);
    assert_near(distance_at(under->stretches[0].to), 10 + 0.03125 + 3.75 - 5, MILLIMETRE);
}

/* A rear knife edge in a pit of depth d drops its corner of the tail by d / 2 with the spine, times
 * (L + 1) / L, and by a half of d / track for each metre to the side. */
static void a_wheel_that_drops_into_a_pit_of_one_node(void **state) {
    (void)state;
    make_car(0, NULL);
    *node_at(10, 10.75) = -Q16_RATIO(1, 32);
    lay_line(5.013, 10, 17, 10);
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(under->worst.gap.clearance, 0.125 - (3.75 / 2.75 + 0.875 / 1.5) / 64, 3e-4);
    assert_near(result.peaks[PASSAGE_TWIST].value, asin(1 / 48.0), PASSAGE_ANGLE_TOLERANCE);

    request.limits[0][PASSAGE_TWIST] = asin(1 / 48.0) - 0.02 * DEGREE;
    assert_int_equal(check(), VERDICT_BLOCKED);
    assert_int_equal(result.block.angle, PASSAGE_TWIST);
    request.limits[0][PASSAGE_TWIST] = asin(1 / 48.0) + 0.02 * DEGREE;
    request.margins[PASSAGE_UNDER] = 0.0950;
    assert_int_equal(check(), VERDICT_SCRAPES);
}

static double hillside(double at_east, double north) {
    return 0.3 * at_east + 0.4 * north;
}

static void angles_on_a_plane(void **state) {
    (void)state;
    make_car(0.3125, hillside);
    static const struct vector bent[] = {{5, 5}, {10, 5}, {16, 11}};
    lay(bent, 3);
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(result.peaks[PASSAGE_STEER].value, M_PI / 4, 1e-9);
    assert_near(distance_at(result.peaks[PASSAGE_STEER].progress), 5, 1e-9);
    assert_near(result.peaks[PASSAGE_TILT].value, atan(0.5), 0.3 * DEGREE);
    request.limits[0][PASSAGE_STEER] = 44 * DEGREE;
    assert_int_equal(check(), VERDICT_BLOCKED);
    request.limits[0][PASSAGE_STEER] = 46 * DEGREE;
    request.limits[0][PASSAGE_TILT] = 26 * DEGREE;
    assert_int_equal(check(), VERDICT_BLOCKED);

    /* Across the slope, a mass that is over 1.5 m high is outside the track. */
    made.vehicle.centre_of_mass = (trundle_point){Q16_RATIO(11, 8), rounded(1.55)};
    lay_line(10, 10, 14, 7);
    assert_int_equal(check(), VERDICT_BLOCKED);
    assert_int_equal(result.block.angle, PASSAGE_TIPPING);
    assert_near(result.block.value, atan(0.5) - atan(0.75 / 1.55), 1e-3);
}

static void the_place_where_it_leaves(void **state) {
    (void)state;
    make_car(0.3125, NULL);
    lay_line(5, 10, 25, 10);
    check();
    assert_near(distance_at(result.off), 20 - 0.75 - 5, MILLIMETRE);

    /* One missing node, which only a narrow body's knife edge crosses. */
    make_car(0, NULL);
    made.vehicle.width = Q16_ONE;
    *node_at(10, 10.75) = TRUNDLE_NO_HEIGHT;
    lay_line(5, 10.055, 17, 10.055);
    check();
    assert_near(distance_at(result.off), 5, 0.0625);
}

/* On a circle of 5 m, the outer corner of the nose runs at this radius. */
static const struct waypoint half_circle[] = {{{10, 5}, 0}, {{10, 15}, M_PI}};
#define NOSE_RADIUS hypot(5.875, 3.5)

static void a_corner_that_clips_a_thin_post_between_poses(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        double bite = i % 2 ? 0.0005 : -0.0005;
        struct vector out = {cos(0.0131 * i), sin(0.0131 * i)};
        struct vector face = plus((struct vector){10, 10}, scaled(out, NOSE_RADIUS - bite));
        make_car(0.3125, NULL);
        is_on_boxes = true;
        made_mesh_begin(&boxes, 20);
        made_mesh_box(&boxes, plus(face, scaled(out, 0.001)), out, (struct vector){0.001, 0.001},
                      1);
        lay_poses(half_circle, 2, NULL);
        assert_int_equal(check(), bite > 0 ? VERDICT_SCRAPES : VERDICT_CLEAR);

        /* The same as a wall, on level ground. */
        made_mesh_begin(&boxes, 20);
        lay_poses(half_circle, 2, NULL);
        struct walls *walls = walls_make(&(struct segment){face, plus(face, out)}, 1);
        request.passage.walls = walls;
        assert_int_equal(check(), bite > 0 ? VERDICT_STRIKES : VERDICT_CLEAR);
        assert_near(result.gaps[PASSAGE_BESIDE].worst.gap.clearance, -bite, 3e-4);
        walls_free(walls);
    }
}

static void a_beam_under_a_ceiling(void **state) {
    (void)state;
    static struct made_mesh roof;
    trundle_surface_scene ceiling;
    make_car(0.3125, NULL);
    lay_line(5, 10, 17, 10);
    made_mesh_begin(&roof, 14);
    made_mesh_box(&roof, (struct vector){10, 10}, east, (struct vector){0.001, 3}, -0.4);
    assert_int_equal(trundle_surface_prepare_mesh(&ceiling, made_mesh_end(&roof), &made.vehicle),
                     TRUNDLE_OK);
    request.passage.ceiling = &ceiling;
    request.passage.ceiling_origin = (struct vector3){1, 2.5, 0};
    request.passage.heights[0] = 2;
    const struct passage_gaps *over = &result.gaps[PASSAGE_OVER];
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(over->worst.gap.clearance, 0.1, 1e-4);
    assert_near(over->worst.gap.on_site.x, 11, 0.002);
    assert_near(over->worst.gap.on_site.y, 2.1, 1e-4);
    assert_near(over->worst.gap.on_body.y, 2, 1e-4);
    request.margins[PASSAGE_OVER] = 0.101;
    assert_int_equal(check(), VERDICT_STRIKES);
    assert_near(distance_at(over->stretches[0].from), 10.999 - 0.75 - 5, MILLIMETRE);
}

/* ---- Steps ---- */

static void assert_climb(double step) {
    assert_int_equal(check(), VERDICT_BLOCKED);
    assert_int_equal(result.block.cause, BLOCKED_BY_STEP);
    assert_near(result.climbs[0].step, step, MILLIMETRE);
}

/* A kerb at east 8: as triangles if the cell is 0. */
static void make_kerb(double height, double cell, double max_step) {
    make_high_car(max_step);
    add_box(8, 0, 200, 200, height);
    if (cell > 0) {
        made_grid(&made, MADE_MOST_SIDE, cell, NULL);
        made.map.x = (trundle_q32)((8 - 300 * cell) * 0x1p32);
        for (size_t i = 0; i < (size_t)MADE_MOST_SIDE * MADE_MOST_SIDE; i++) {
            made.heights[i] = i % MADE_MOST_SIDE >= 300 ? rounded(height) : 0;
        }
        is_on_boxes = false;
    }
}

static void a_kerb_blocks_on_the_way_up(void **state) {
    (void)state;
    static const double cells[] = {0, 0.02, 0.05};
    for (size_t i = 0; i < 3; i++) {
        make_kerb(0.15, cells[i], 0.05);
        lay_line(6, 2, 9, 2);
        assert_climb(0.15);
        assert_near(result.climbs[0].contact.x, 8, 0.001);
        /* Its centres need not cross. */
        lay_line(6, 2, 7.9, 2);
        assert_climb(0.15);
        lay_line(6, 2, 7.73, 2);
        assert_int_equal(check(), VERDICT_CLEAR);
        /* Coming down is free, but for a map. */
        lay_line(6.5, 2, 4, 2);
        assert_int_equal(check(), VERDICT_CLEAR);
        request.counts_drops = true;
        assert_int_equal(check(), VERDICT_BLOCKED);
        /* So is a kerb as high as the limit. */
        made.vehicle.max_step = rounded(0.15);
        lay_line(6, 2, 9, 2);
        assert_int_equal(check(), VERDICT_CLEAR);
        made.vehicle.max_step = rounded(0.1495);
        lay_line(6, 2, 9, 2);
        assert_climb(0.15);
    }
    make_kerb(0.15, 0, 0.05);
    lay((struct vector[]){{4, 2}, {12, 2}, {120, 80}}, 3);
    assert_climb(0.15);
    assert_int_equal(result.climb_count, 4);

    make_kerb(0.14, 0.05, 0.07);
    made.vehicle.radius = rounded(0.0625);
    lay_line(4, 2, 12, 2);
    assert_climb(0.14);
}

static void a_kerb_that_can_be_climbed(void **state) {
    (void)state;
    make_kerb(0.1, 0, 0);
    made.undersides[0][0].y = made.undersides[0][1].y = rounded(0.12);
    made.undersides[0][0].x = -Q16_ONE / 10;
    lay_line(4, 2, 7.6, 2);
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(under->worst.gap.clearance, 0.12, 1e-4);
    made.undersides[0][1].x = rounded(3.6);
    lay_line(4, 2, 7.6, 2);
    assert_int_equal(check(), VERDICT_CLEAR);
    assert_near(under->worst.gap.clearance, 0.02, 1e-4);
}

static void a_wheel_that_grazes_a_kerb(void **state) {
    (void)state;
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        make_kerb(0.15, 0, 0.01);
        made.vehicle.tyre = is_wide ? &trundle_wide_tyre : NULL;
        made.vehicle.tyre_width = rounded(0.2 * is_wide);
        double side = 8 - 0.75 - 0.1 * is_wide;
        lay_line(side - 0.2, 4, side - 0.003, 10);
        assert_climb(0.15);
        lay_line(side - 0.002, 4, side - 0.002, 10);
        assert_int_equal(check(), VERDICT_CLEAR);
    }
}

static void a_wall_blocks_and_a_drop_does_not(void **state) {
    (void)state;
    for (int is_round = 0; is_round < 2; is_round++) {
        make_high_car(0);
        made.vehicle.radius = rounded(0.3 * is_round);
        add_box(8, 2.7, 9, 6, 1.8);
        lay_line(4, 2, 12, 2);
        request.wants_lift = true;
        assert_climb(1.8);
        assert_near(distance_at(result.reached), 4 - 0.3 * is_round, MILLIMETRE);

        /* Backing into it, where the pose can only jump. */
        lay_poses((struct waypoint[]){{{10, 2}, 0}, {{7, 2}, 0}}, 2, NULL);
        assert_climb(1.8);

        make_kerb(0.8, 0, 0);
        made.vehicle.radius = rounded(0.3 * is_round);
        lay_line(9, 4, 3, 5);
        assert_int_equal(check(), VERDICT_SCRAPES);
    }
}

/* A knife edge falls into a slot w wide until the pitch has drawn it back by w, which is by
 * sqrt(2 L w). A wheel sinks by R - sqrt(R^2 - (w / 2)^2). */
static void slots_and_ribs_between_poses(void **state) {
    (void)state;
    make_high_car(0.01);
    add_box(0, 0, 8.03, 9, 0.5);
    add_box(8.032, 0, 20, 9, 0.5);
    lay_line(6, 2, 9, 2);
    assert_int_equal(check(), VERDICT_CLEAR);
    made.vehicle.radius = 0;
    lay_line(6, 2, 9, 2);
    assert_climb(sqrt(2 * 2.7 * 0.002));

    make_high_car(0.01);
    add_box(0, 0, 8, 9, 0.5);
    add_box(8.2, 0, 20, 9, 0.5);
    lay_line(6, 2, 9, 2);
    assert_climb(0.3 - sqrt(0.08));

    /* Ribs from 0.1 to 3 mm thick, square or askew, under knife edges and small wheels. */
    made_seed(&made, 1);
    for (int i = 0; i < 60; i++) {
        double angle = i % 3 ? made_between(&made, -1, 1) : 0;
        make_high_car(0.01);
        made.vehicle.radius = i % 4 ? 0 : rounded(0.01);
        made_mesh_box(&boxes, (struct vector){made_between(&made, 8, 8.2), 2.75},
                      (struct vector){cos(angle), sin(angle)},
                      (struct vector){5e-5 * exp(made_between(&made, 0, 3.4)), 0.1}, 0.05);
        lay_line(7.9, 2, 8.3, 2);
        assert_climb(0.05);
    }
}

/* ---- Manoeuvres ---- */

static void a_slide_or_a_jackknife_blocks(void **state) {
    (void)state;
    make_car(0.3125, NULL);
    lay_poses((struct waypoint[]){{{5, 10}, 0}, {{8, 10}, 0}, {{11, 10.05}, 0}}, 3, NULL);
    assert_int_equal(check(), VERDICT_BLOCKED);
    assert_int_equal(result.block.cause, BLOCKED_BY_SLIDE);
    assert_near(distance_at(result.block.progress), 3, 1e-9);

    made.vehicle.hitch = (trundle_point){-Q16_ONE, Q16_ONE / 2};
    made.trailers[0] = (trundle_trailer){
        .radius = Q16_ONE / 4, .track = Q16_ONE, .coupling = {Q16_INT(2), Q16_ONE / 2}};
    made.trailer_count = 1;
    lay_poses((struct waypoint[]){{{16, 10}, 0}, {{-9, 10}, 0}}, 2, &(double){0.1});
    assert_int_equal(check(), VERDICT_BLOCKED);
    assert_true(isinf(result.off));
    assert_int_equal(result.block.angle, PASSAGE_ARTICULATION);
    assert_near(distance_at(result.block.progress), -2 * log(tan(0.05)), 0.13);
}

static void a_turntable_shows_every_heading(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        double reach = hypot(2.375, 0.875) + (i ? 0.001 : -0.001);
        struct vector out = {cos(0.7), sin(0.7)};
        make_car(0.3125, NULL);
        is_on_boxes = true;
        made_mesh_begin(&boxes, 20);
        made_mesh_box(&boxes, plus((struct vector){10, 10}, scaled(out, reach + 0.01)), out,
                      (struct vector){0.01, 0.01}, 0.3);
        prepare();
        assert_true(course_of_turntable(&course, &train, (struct vector){10, 10}, &diagnostics));
        assert_int_equal(check(), i ? VERDICT_CLEAR : VERDICT_SCRAPES);
    }
}

static void the_trace_of_a_circle_is_a_ring(void **state) {
    (void)state;
    make_car(0.3125, NULL);
    lay_poses(half_circle, 2, NULL);
    struct passage_trace trace;
    assert_true(passage_trace(&request.passage, INFINITY, &trace, &diagnostics));
    assert_int_equal(trace.track_count, 4);
    assert_near(trace.points[trace.tracks[TRUNDLE_REAR_LEFT].first].z, -5.75, 1e-4);
    double inner = INFINITY;
    double outer = 0;
    for (size_t i = 0; i < trace.patch_count; i++) {
        struct trace_line patch = trace.patches[i];
        for (size_t j = 0; j < 8 * patch.count; j++) {
            struct vector3 on_side = between3(trace.points[patch.first + j / 8],
                                              trace.points[patch.first + (j / 8 + 1) % patch.count],
                                              (double)(j % 8) / 8);
            double radius = norm(minus(plan_of(on_side), (struct vector){10, 10}));
            inner = fmin(inner, radius);
            outer = fmax(outer, radius);
        }
    }
    assert_near(inner, 4.125, MILLIMETRE);
    assert_near(outer, NOSE_RADIUS, MILLIMETRE);
    passage_trace_free(&trace);
}

static bool goes_on(void *calls, double share) {
    assert_true(share >= 0 && share <= 1);
    return ++*(int *)calls < 3;
}

static void it_can_be_cancelled(void **state) {
    (void)state;
    int calls = 0;
    struct diagnostics own = {0};
    make_car(0.3125, NULL);
    lay_line(5, 10, 17, 10);
    request.on_progress = goes_on;
    request.context = &calls;
    passage_result_free(&result);
    assert_false(passage_check(&request, &result, &own));
    assert_int_equal(calls, 3);
    assert_non_null(strstr(own.error, "cancelled"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_needle_scrapes_while_the_body_is_over_it),
        cmocka_unit_test(a_wheel_that_drops_into_a_pit_of_one_node),
        cmocka_unit_test(angles_on_a_plane),
        cmocka_unit_test(the_place_where_it_leaves),
        cmocka_unit_test(a_corner_that_clips_a_thin_post_between_poses),
        cmocka_unit_test(a_beam_under_a_ceiling),
        cmocka_unit_test(a_kerb_blocks_on_the_way_up),
        cmocka_unit_test(a_kerb_that_can_be_climbed),
        cmocka_unit_test(a_wheel_that_grazes_a_kerb),
        cmocka_unit_test(a_wall_blocks_and_a_drop_does_not),
        cmocka_unit_test(slots_and_ribs_between_poses),
        cmocka_unit_test(a_slide_or_a_jackknife_blocks),
        cmocka_unit_test(a_turntable_shows_every_heading),
        cmocka_unit_test(the_trace_of_a_circle_is_a_ring),
        cmocka_unit_test(it_can_be_cancelled),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    passage_result_free(&result);
    course_free(&course);
    return failures;
}
