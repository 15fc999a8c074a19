/* Holds a map's promise to a brute force that tries every quarter of a degree with the core alone.
 *
 * Usage: test_rating [SCENES [FIRST_SEED]] */
#include "lib/map/map.h"
#include "near.h"
#include "seeded_surface.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SIDE = 65, POINTS = 40, MOST_POINTS_FORCED = 4, DENSE_HEADINGS = 1440 };

static uint32_t scene_count = 60;
static uint32_t first_seed = 1;
static struct seeded_surface made;
static trundle_surface_scene scene;
static trundle_surface_train train;

static struct map_rule rule_for_scene(const trundle_mesh *mesh, double margin) {
    assert_int_equal(mesh ? trundle_surface_prepare_mesh(&scene, mesh, &made.vehicle)
                          : trundle_surface_prepare(&scene, &made.map, &made.vehicle),
                     TRUNDLE_OK);
    assert_int_equal(
        trundle_surface_train_prepare(&train, &scene, made.trailers, made.trailer_count),
        TRUNDLE_OK);
    struct map_rule rule = {.check =
                                passage_request_for(&(struct passage){.train = &train}, INFINITY)};
    rule.check.margins[PASSAGE_UNDER] = margin;
    return rule;
}

static void rate(struct map_rule rule, uint32_t headings, const struct vector *points, size_t count,
                 float *values) {
    struct diagnostics diagnostics = {0};
    rule.headings = headings;
    assert_true(map_rate(&rule, &(struct map_band){points, 1, count, 0, 1}, values, &diagnostics));
}

/* ---- The brute force. An excess is how far a pose fails, in tolerances. ---- */

static double angle_excess(double angle, q16 limit) {
    return limit ? (fabs(angle) - metres_of(limit)) / MAP_ANGLE_TOLERANCE : -INFINITY;
}

static double car_excess(const trundle_surface_pose *pose) {
    const trundle_vehicle *car = &made.vehicle;
    double excess = fmax(angle_excess(acos(ldexp(pose->body.up.y, -30)), car->max_tilt),
                         fmax(angle_excess(metres_of(pose->twist), car->max_twist),
                              angle_excess(metres_of(pose->rocker), car->max_rocker)));
    for (int side = 0; side < 2; side++) {
        excess = fmax(excess, angle_excess(metres_of(pose->bogies[side]), car->max_bogie));
    }
    for (uint32_t i = 0; i < pose->wheel_count; i++) {
        excess =
            fmax(excess, metres_of(pose->wheels[i].step - car->max_step) / MAP_LENGTH_TOLERANCE);
    }
    q16 tip_margin = Q16_ONE;
    trundle_surface_tip_margin(&scene, pose, &tip_margin);
    return fmax(excess, -metres_of(tip_margin) / MAP_ANGLE_TOLERANCE);
}

static double excess_at(struct vector point, double heading, double margin) {
    double half = metres_of(made.vehicle.wheelbase) / 2;
    const trundle_placement at = {rounded(point.x - half * cos(heading)),
                                  rounded(half * sin(heading) - point.y), rounded(heading), 0};
    trundle_surface_pose pose;
    trundle_surface_trailer_pose trailer = {0};
    trundle_gap3 gaps[2] = {{.clearance = Q16_MAX}, {.clearance = Q16_MAX}};
    if (trundle_surface_place(&scene, &at, &pose) ||
        trundle_surface_clearance(&scene, &pose, &gaps[0]) ||
        (train.count && (trundle_surface_tow(&train, &pose, NULL, &trailer) ||
                         trundle_surface_trailer_clearance(&train, 0, &trailer, &gaps[1])))) {
        return INFINITY;
    }
    double clearance = lesser(metres_of(gaps[0].clearance), metres_of(gaps[1].clearance));
    double excess = fmax(car_excess(&pose), (margin - clearance) / MAP_LENGTH_TOLERANCE);
    for (uint32_t i = 0; train.count && i < trailer.wheel_count; i++) {
        q16 over = trailer.wheels[i].step - made.trailers[0].max_step;
        excess = fmax(excess, metres_of(over) / MAP_LENGTH_TOLERANCE);
    }
    return excess;
}

static double worst_excess(struct vector point, double margin) {
    double worst = -INFINITY;
    for (int i = 0; i < DENSE_HEADINGS; i++) {
        worst = fmax(worst, excess_at(point, 2 * M_PI * i / DENSE_HEADINGS, margin));
    }
    return worst;
}

/* ---- Seeded scenes, with limits so tight that many points are near one ---- */

/* The grid's nodes, shaken in plan, as triangles. */
static const trundle_mesh *mesh_of_grid(void) {
    enum { TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };
    static trundle_point3 points[SIDE * SIDE];
    static trundle_triangle triangles[TRIANGLES];
    static int32_t index[TRUNDLE_MESH_INDEX_LENGTH(TRIANGLES)];
    static trundle_mesh mesh;
    const double cell = (double)made.map.spacing * 0x1p-32;
    uint32_t count = 0;
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            uint32_t at = row * SIDE + column;
            points[at].x = rounded(cell * (column + made_between(&made, -0.2, 0.2)));
            points[at].z = rounded(cell * (row + made_between(&made, -0.2, 0.2) - (SIDE - 1)));
            points[at].y = made.heights[at] == TRUNDLE_NO_HEIGHT ? 0 : made.heights[at];
            if (row > 0 && column > 0 && made.heights[at] != TRUNDLE_NO_HEIGHT &&
                made.heights[at - 1] != TRUNDLE_NO_HEIGHT &&
                made.heights[at - SIDE] != TRUNDLE_NO_HEIGHT &&
                made.heights[at - SIDE - 1] != TRUNDLE_NO_HEIGHT) {
                triangles[count++] = (trundle_triangle){{at, at - 1, at - SIDE}};
                triangles[count++] = (trundle_triangle){{at - SIDE - 1, at - 1, at - SIDE}};
            }
        }
    }
    mesh = (trundle_mesh){.points = points,
                          .triangles = triangles,
                          .point_count = SIDE * SIDE,
                          .triangle_count = count};
    assert_int_equal(trundle_mesh_index(&mesh, index, sizeof index / sizeof *index), TRUNDLE_OK);
    return &mesh;
}

/* Fine cells of a ramp with noise, which the heights alone may settle. */
static void make_noisy_ramp(double wheelbase) {
    const double cell = wheelbase * made_between(&made, 0.06, 0.12);
    const double slope = made_between(&made, 0, 0.25);
    const double noise = wheelbase * made_between(&made, 0, 0.03);
    made_grid(&made, SIDE, cell, NULL);
    for (int i = 0; i < SIDE * SIDE; i++) {
        made.heights[i] = rounded(slope * cell * (i % SIDE) + made_between(&made, 0, noise));
    }
}

static double make_scene(uint32_t seed) {
    static const enum relief reliefs[] = {RELIEF_GENTLE, RELIEF_NEEDLES, RELIEF_KERBS, RELIEF_HOLES,
                                          RELIEF_GENTLE};
    made_seed(&made, seed);
    double wheelbase = exp(made_between(&made, log(0.3), log(5)));
    made_train(&made, wheelbase, made_chance(&made, 0.2));
    trundle_vehicle *car = &made.vehicle;
    car->max_tilt = rounded(made_between(&made, 0.15, 0.5));
    car->max_step = made.trailers[0].max_step = rounded(wheelbase * made_between(&made, 0.02, 0.1));
    if (made_chance(&made, 0.45)) {
        car->suspension = &trundle_rocker;
        car->pivot = (trundle_point){car->wheelbase / 2, car->wheelbase / 3};
        car->max_rocker = rounded(made_between(&made, 0.03, 0.2));
        car->centre_of_mass = (trundle_point){car->wheelbase / 2, car->wheelbase};
        if (made_chance(&made, 0.5)) {
            car->suspension = &trundle_rocker_bogie;
            car->middle_axle = car->wheelbase / 2;
            car->bogie = (trundle_point){car->wheelbase * 3 / 4, car->wheelbase / 4};
            car->max_bogie = rounded(made_between(&made, 0.1, 0.5));
        }
    } else {
        car->max_twist = rounded(made_between(&made, 0.05, 0.3));
    }
    if (made_chance(&made, 0.3) && car->radius > 0) {
        car->tyre = &trundle_wide_tyre;
        car->tyre_width = car->radius / 2;
    }
    made_grid(&made, SIDE, wheelbase * made_between(&made, 0.15, 0.5), NULL);
    made_relief(&made, reliefs[seed % 5], 0.15 * wheelbase);
    if (seed % 5 == 4) {
        make_noisy_ramp(wheelbase);
    }
    return made_chance(&made, 0.5) ? made_between(&made, 0, 0.04 * wheelbase) : 0;
}

static void a_good_point_fails_at_no_heading(void **state) {
    (void)state;
    size_t good_count = 0;
    size_t caught_count = 0;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count; seed++) {
        double margin = make_scene(seed);
        struct map_rule rule = rule_for_scene(seed % 4 == 3 ? mesh_of_grid() : NULL, margin);
        double side = (SIDE - 1) * (double)made.map.spacing * 0x1p-32;
        struct vector points[POINTS];
        for (size_t i = 0; i < POINTS; i++) {
            points[i].x = made_between(&made, 0, side);
            points[i].y = made_between(&made, 0, side);
        }
        float values[POINTS];
        float sampled[POINTS];
        rate(rule, 0, points, POINTS, values);
        rate(rule, MAP_FIRST_HEADINGS, points, POINTS, sampled);
        for (size_t i = 0, forced = 0; i < POINTS; i++) {
            assert_false(values[i] > sampled[i] + MAP_LENGTH_TOLERANCE);
            bool is_good = values[i] >= margin;
            bool is_caught = !is_good && sampled[i] >= margin;
            /* The value differs where there was a doubt, or where a bound spared some headings. */
            if (is_caught || (is_good && (values[i] != sampled[i] || i % 10 == 0) &&
                              forced++ < MOST_POINTS_FORCED)) {
                double excess = worst_excess(points[i], margin);
                if (is_good ? excess > 1 : excess < -1) {
                    fail_msg("seed %u at %.5f %.5f: %g, but the excess is %g", seed, points[i].x,
                             points[i].y, (double)values[i], excess);
                }
                good_count += is_good;
                caught_count += is_caught;
            }
        }
    }
    printf("%zu good points held, and %zu failed only between 16 headings.\n", good_count,
           caught_count);
    assert_true(good_count >= scene_count && caught_count >= scene_count / 4);
}

/* Each point is a little nearer to a drop than the last, until the wheels fall over it. */
static void a_wheel_may_overhang_a_brink(void **state) {
    (void)state;
    enum { ROWS_DROPPED = SIDE / 4 };
    size_t overhanging_count = 0;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count / 6; seed++) {
        double margin = make_scene(5 * seed + 4);
        made.trailer_count = 0;
        const double wheelbase = metres_of(made.vehicle.wheelbase);
        const double cell = (double)made.map.spacing * 0x1p-32;
        const double feet = hypot(wheelbase, metres_of(made.vehicle.track)) / 2;
        for (int i = 0; i < SIDE * SIDE; i++) {
            made.heights[i] -= i / SIDE < ROWS_DROPPED ? rounded(wheelbase) : 0;
        }
        struct map_rule rule = rule_for_scene(NULL, margin);
        const double brink = (double)(SIDE - 1 - ROWS_DROPPED) * cell;
        struct vector last_good = {NAN, NAN};
        float value = INFINITY;
        for (int percent = 106; value >= margin; percent -= 2) {
            const struct vector point = {(double)SIDE * cell / 2, brink - feet * percent / 100};
            rate(rule, 0, &point, 1, &value);
            last_good = value >= margin ? point : last_good;
        }
        assert_true(isnan(last_good.x) || worst_excess(last_good, margin) <= 1);
        overhanging_count += brink - last_good.y < feet;
    }
    assert_true(overhanging_count >= scene_count / 20);
}

/* ---- Known answers ---- */

static double post(double east, double north) {
    return fabs(east - 8) < 0.01 && fabs(north - 8) < 0.01 ? 0.3 : 0;
}

/* The corners of its tail are hypot(1.4 + 1.19, 0.935) = 2.754 m from the middle of its wheelbase,
 * and the post is 120 mm high within 60 to 85 mm of its top. */
static void no_point_near_a_post_is_good(void **state) {
    (void)state;
    static const trundle_point flat[] = {{-Q16_RATIO(119, 100), Q16_RATIO(12, 100)},
                                         {Q16_RATIO(372, 100), Q16_RATIO(12, 100)}};
    made.vehicle = (trundle_vehicle){.wheelbase = Q16_RATIO(28, 10),
                                     .track = Q16_RATIO(3, 2),
                                     .width = Q16_RATIO(187, 100),
                                     .underside = flat,
                                     .underside_count = 2};
    made.trailer_count = 0;
    made_grid(&made, 161, 0.1, post);
    struct map_rule rule = rule_for_scene(NULL, 0);
    for (int i = 0; i < 150; i++) {
        double distance = 1.5 + i / 100.0;
        const struct vector point = {8 + distance * cos(i), 8 + distance * sin(i)};
        float value;
        rate(rule, 0, &point, 1, &value);
        assert_true(distance > 2.76 || value < 0);
        assert_true(distance < 2.9 || fabs(value - 0.12) < 1e-4);
    }
}

int main(int argc, char **argv) {
    scene_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : scene_count;
    first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_good_point_fails_at_no_heading),
        cmocka_unit_test(a_wheel_may_overhang_a_brink),
        cmocka_unit_test(no_point_near_a_post_is_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
