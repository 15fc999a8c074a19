/* The public path: reaches from any point, its segments, and the ground's heights in a row. */
#include "support.h"

static trundle_path path_of(struct world *w) {
    trundle_path path;
    assert_ok(trundle_scene_paths(prepare(w), &path, NULL));
    return path;
}

/* The wheel is on the ground and on the circle, and the path before it is inside the circle. */
static void check_reach(const struct world *w, trundle_point from, double distance,
                        const trundle_wheel *wheel) {
    const double x = real(wheel->centre.x);
    const double y = real(wheel->centre.y);
    assert_near(wheel_gap(w, x, y), 0, 2 * LSB);
    assert_near(hypot(x - real(from.x), y - real(from.y)), fabs(distance), 3 * LSB);
    assert_true((x - real(from.x)) * distance >= 0);
    for (int32_t i = 1; i < 20 && fabs(x - real(from.x)) > 0.001; i++) {
        const double dx = (x - real(from.x)) * i / 20;
        assert_true(hypot(dx, path_height(w, real(from.x) + dx) - real(from.y)) <
                    fabs(distance) + 3 * LSB);
    }
}

static void a_reach_is_the_first_crossing_either_way(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(600); i > 0; i--) {
        struct world *w = i % 4 ? random_profile(i % 2) : random_waves();
        const trundle_path path = path_of(w);
        const double distance = real(w->vehicle.wheelbase) * (i % 3 ? -1 : 1);
        trundle_wheel wheel;
        assert_ok(trundle_path_rest(&path, fixed(random_position(w)), &wheel));
        const trundle_point from = {wheel.centre.x,
                                    wheel.centre.y + fixed(uniform(-0.9, 0.9) * distance)};
        assert_ok(trundle_path_reach(&path, from, fixed(distance), &wheel));
        check_reach(w, from, distance, &wheel);
    }
}

/* Waves that Newton's method may try, but on which the circle can be crossed more than once. */
static void a_reach_on_waves_just_over_45_degrees(void **state) {
    (void)state;
    seed(2);
    for (int32_t i = trials(400); i > 0; i--) {
        struct world *w = new_world(uniform(0, 0.6), log_uniform(0.05, 200));
        add_wave(w, uniform(0.9, 1.5), 1, uniform(0, 7));
        const trundle_path path = path_of(w);
        const double distance = real(w->vehicle.wheelbase) * (i % 2 ? -1 : 1);
        trundle_wheel wheel;
        assert_ok(trundle_path_rest(&path, 0, &wheel));
        const trundle_point from = {0, wheel.centre.y +
                                           fixed(i % 3 ? uniform(-0.99, 0.99) * distance : 0)};
        assert_ok(trundle_path_reach(&path, from, fixed(distance), &wheel));
        check_reach(w, from, distance, &wheel);
    }
}

static void a_path_says_what_is_wrong(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_path path = path_of(w);
    const trundle_ground level = w->scene.ground;
    const trundle_point axle = {0, Q16_ONE / 2};
    trundle_wheel wheel = {.piece = 0};
    trundle_segment segment;
    trundle_q48 length = 0;
    assert_status(trundle_path_reach(&path, (trundle_point){0, Q16_INT(3)}, Q16_INT(2), &wheel),
                  TRUNDLE_OUT_OF_REACH);
    assert_status(trundle_path_reach(&path, axle, 0, &wheel), TRUNDLE_BAD_DISTANCE);
    assert_status(trundle_path_reach(&path, axle, Q16_MIN, &wheel), TRUNDLE_BAD_DISTANCE);
    assert_status(trundle_path_reach(&path, (trundle_point){Q16_MAX, 0}, 1, &wheel),
                  TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_path_reach(&path, (trundle_point){0, Q16_MIN}, 1, &wheel),
                  TRUNDLE_OUT_OF_SPAN);
    assert_status(
        trundle_path_reach(&path, (trundle_point){Q16_INT(-32700), 0}, Q16_INT(-50), &wheel),
        TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_path_rest(&path, Q16_MAX, &wheel), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_path_rest_at_contact(&path, Q16_MAX, &wheel), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_path_rest_at_distance(&path, NULL, INT64_MAX, &wheel),
                  TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_path_length(&path, NULL, NULL, &length), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_path_rest(&path, 0, NULL), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_path_segment(&path, 0, &segment), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_path_prepare(NULL, &level, 0, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_path_prepare(&path, NULL, 0, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_path_prepare(&path, &level, -1, NULL, 0), TRUNDLE_BAD_RADIUS);
    assert_status(trundle_path_prepare(&path, &level, Q16_INT(21), NULL, 0), TRUNDLE_BAD_RADIUS);

    const trundle_path *broken[] = {NULL, &path};
    for (size_t i = 0; i < 2; i++) {
        const trundle_status status = i == 0 ? TRUNDLE_NULL_ARGUMENT : TRUNDLE_NOT_PREPARED;
        assert_status(trundle_path_rest(broken[i], 0, &wheel), status);
        assert_status(trundle_path_rest_at_contact(broken[i], 0, &wheel), status);
        assert_status(trundle_path_rest_at_distance(broken[i], NULL, 0, &wheel), status);
        assert_status(trundle_path_reach(broken[i], axle, 1, &wheel), status);
        assert_status(trundle_path_length(broken[i], NULL, &wheel, &length), status);
        assert_status(trundle_path_spin(broken[i], 0, &length), status);
        assert_status(trundle_path_segment(broken[i], 0, &segment), status);
        assert_int_equal(trundle_path_segment_count(broken[i]), 0);
    }
}

/* A wheel of 0.3 m meets a kerb of 0.15 m a sixth of a turn before its top. */
static void the_segments_of_a_kerb(void **state) {
    (void)state;
    struct world *w = new_world(0.3, 2);
    add_points(w, "-9,0 0,0 0,0.15 9,0.15");
    const trundle_path path = path_of(w);
    trundle_q32 x = (trundle_q32)Q16_MIN * Q16_ONE;
    double turned = 0;
    for (uint32_t i = 0; i < trundle_path_segment_count(&path); i++) {
        trundle_segment segment;
        assert_ok(trundle_path_segment(&path, i, &segment));
        assert_int_equal(segment.start.x, x);
        x = segment.end.x;
        if (segment.shape == TRUNDLE_PIECE_ARC) {
            assert_near(real(segment.pivot.y), 0.15, LSB);
            turned += real(segment.end_length - segment.start_length) * LSB / 0.3;
        }
    }
    assert_near(turned, M_PI / 3, 1e-4);
    assert_int_equal(x >> 16, Q16_MAX);
}

static void heights_in_a_row_are_those_one_by_one(void **state) {
    (void)state;
    seed(3);
    for (int32_t i = trials(400); i > 0; i--) {
        struct world *w = i % 8 ? random_profile(i % 2) : random_waves();
        const trundle_scene *scene = prepare(w);
        const q16 x = w->point_count > 0 && i % 5 == 0 ? w->points[1].x : fixed(random_position(w));
        const q16 step = fixed(log_uniform(1e-4, 5)) * (i % 3 ? 1 : -1);
        q16 heights[50];
        assert_ok(trundle_ground_heights(scene, x, step, COUNT(heights), heights));
        for (int32_t column = 0; column < (int32_t)COUNT(heights); column++) {
            trundle_sample sample;
            assert_ok(trundle_ground_at(scene, x + column * step, &sample));
            assert_int_equal(heights[column], sample.height);
        }
        assert_near(real(heights[49]), ground_height(w, real(x + 49 * step)), LSB);
    }
}

static void heights_at_the_ends_of_the_span(void **state) {
    (void)state;
    struct world *w = new_world(0.3, 2);
    add_points(w, "0,1 5,2");
    const trundle_scene *scene = prepare(w);
    q16 heights[3] = {0};
    assert_ok(trundle_ground_heights(scene, Q16_MIN, Q16_MAX, 3, heights));
    assert_memory_equal(heights, ((q16[]){Q16_ONE, Q16_ONE, Q16_INT(2)}), sizeof heights);
    assert_ok(trundle_ground_heights(scene, 0, Q16_MAX, 2, heights));
    assert_int_equal(heights[1], Q16_INT(2));
    assert_ok(trundle_ground_heights(scene, 0, 0, 0, heights));
    assert_status(trundle_ground_heights(scene, 1, Q16_MAX, 2, heights), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_ground_heights(scene, 0, 0, UINT32_MAX, heights), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_ground_heights(scene, 0, 0, 1, NULL), TRUNDLE_NULL_ARGUMENT);
}

static void a_distance_near_the_end_of_the_span(void **state) {
    (void)state;
    const trundle_point points[] = {{2144484908, 0},
                                    {2144484908, -75763},
                                    {2145997448, -75763},
                                    {2145997448, 796185},
                                    {2146611696, 796185}};
    const trundle_ground ground = {.kind = &trundle_profile_kind, .points = points, .count = 5};
    const trundle_vehicle car = {.radius = 871949, .wheelbase = 70292};
    trundle_piece pieces[TRUNDLE_PIECES_FOR(5)];
    trundle_scene scene;
    trundle_pose pose;
    assert_ok(trundle_prepare(&scene, &ground, &car, pieces, COUNT(pieces)));
    assert_ok(trundle_place_at_distance(&scene, NULL, 1370635, &pose));
    assert_in_range(pose.rear.centre.x, 2145405795 - 1, 2145405795 + 1);
}

static q16 ripple_on_a_hill(void *context, q16 x) {
    return fixed(ground_height(context, real(x)));
}

/* The limits on slope and curvature are both near the hill's, and say nothing of the ripple's size.
 */
static void a_ripple_on_a_function_is_measured(void **state) {
    (void)state;
    struct world *w = new_world(0, 2);
    add_wave(w, real(206), real(1814031), real(230057));
    add_wave(w, real(3276800), real(3297), real(75935));
    const trundle_function function = {.height = ripple_on_a_hill,
                                       .context = w,
                                       .max_slope = fixed(2.61),
                                       .max_curvature = fixed(2.54)};
    const trundle_ground ground = {.kind = &trundle_function_kind, .function = &function};
    trundle_path path;
    trundle_wheel wheel;
    trundle_q48 length = 0;
    assert_ok(trundle_path_prepare(&path, &ground, 0, NULL, 0));
    assert_ok(trundle_path_rest(&path, -13376, &wheel));
    assert_ok(trundle_path_length(&path, NULL, &wheel, &length));
    assert_near((double)length, -19181.3, 3);
}

/* As a program does that keeps only the centre, or sets only the odometer's two public fields. */
static void length_trusts_nothing_private(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    add_wave(w, 0.5, 1, 0);
    const trundle_path path = path_of(w);
    trundle_wheel wheel;
    trundle_q48 expected = 0;
    assert_ok(trundle_path_rest(&path, fixed(2 * M_PI), &wheel));
    for (int32_t damage = 0; damage < 7; damage++) {
        trundle_odometer odometer = {0};
        trundle_q48 length = 0;
        assert_ok(trundle_path_length(&path, &odometer, &wheel, &expected));
        assert_near(real(expected), 6.659167, 3 * LSB); /* the arc length of one wave */
        trundle_wheel given = wheel;
        int32_t *fields[] = {&given.contact.x,     &given.contact.y,       &odometer.kept.x,
                             &odometer.kept.above, &odometer.kept.spoke_x, &odometer.kept.spoke_y};
        if (damage < (int32_t)COUNT(fields)) {
            *fields[damage] = Q16_MIN;
        } else {
            odometer.length = 0;
            odometer.x = 0;
        }
        assert_ok(trundle_path_length(&path, &odometer, &given, &length));
        assert_near(real(length), real(expected), LSB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reach_is_the_first_crossing_either_way),
        cmocka_unit_test(a_reach_on_waves_just_over_45_degrees),
        cmocka_unit_test(a_path_says_what_is_wrong),
        cmocka_unit_test(the_segments_of_a_kerb),
        cmocka_unit_test(heights_in_a_row_are_those_one_by_one),
        cmocka_unit_test(heights_at_the_ends_of_the_span),
        cmocka_unit_test(a_distance_near_the_end_of_the_span),
        cmocka_unit_test(a_ripple_on_a_function_is_measured),
        cmocka_unit_test(length_trusts_nothing_private),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
