/* Wheels of two sizes, and trailers. The poses were worked out apart, in double precision. */
#include "support.h"

static trundle_piece pieces[TRUNDLE_MAX_TRAILERS * TRUNDLE_PIECES_FOR(8)];

static struct world *world_on(const char *ground, double radius, double wheelbase) {
    struct world *w = new_world(radius, wheelbase);
    if (*ground == '~') {
        add_wave(w, 0.5, 1, 0);
    } else {
        add_points(w, ground);
    }
    return w;
}

static void assert_at(trundle_point point, double x, double y, double lsb) {
    assert_near(real(point.x), x, lsb * LSB);
    assert_near(real(point.y), y, lsb * LSB);
}

static void wheels_of_two_sizes(void **state) {
    (void)state;
    const struct {
        const char *ground;
        double rear_x, rear_y, front_x, front_y, pitch;
    } cases[] = {{"", 0, 0.75, 2.25, 0.375, 0},
                 {"~", 1, 1.191229, 3.145588, 0.416906, -0.181195},
                 {"-9,0 2.3,0 2.3,0.15 9,0.15", 0, 0.75, 2.269790, 0.523775, 0.065809}};
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        struct world *w = world_on(cases[i / 2].ground, 0.75, 2.25);
        const q16 x = fixed(cases[i / 2].rear_x);
        trundle_pose pose;
        trundle_point axle;
        w->vehicle.front_radius = fixed(0.375);
        assert_ok(i % 2 ? trundle_place(prepare(w), x, &pose)
                        : trundle_bisect(prepare(w), x, NULL, &pose));
        assert_at(pose.rear.centre, cases[i / 2].rear_x, cases[i / 2].rear_y, 1);
        assert_at(pose.front.centre, cases[i / 2].front_x, cases[i / 2].front_y, 1.5);
        assert_near(real(trundle_pitch(&pose)), cases[i / 2].pitch, 1.5 * LSB);
        assert_ok(trundle_body_to_world(&w->scene, &pose,
                                        (trundle_point){fixed(2.25), fixed(0.375)}, &axle));
        assert_at(axle, cases[i / 2].front_x, cases[i / 2].front_y, 2);
    }
}

static void each_wheel_spins_by_its_own_radius(void **state) {
    (void)state;
    struct world *w = world_on("0,0 20,0", 0.75, 2.25);
    trundle_pose pose;
    trundle_path front;
    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    w->vehicle.front_radius = fixed(0.375);
    assert_ok(trundle_place(prepare(w), fixed(0.75), &pose));
    assert_ok(trundle_distance(&w->scene, NULL, &pose.front, &distance));
    assert_ok(trundle_front_spin(&w->scene, distance, &spin));
    assert_near(real(spin), 8, 2 * LSB);
    assert_ok(trundle_scene_paths(&w->scene, NULL, &front));
    assert_int_equal(trundle_pieces_used(&w->scene), 2 * (trundle_path_segment_count(&front) + 1));

    w->vehicle.front_radius = TRUNDLE_KNIFE_EDGE;
    assert_ok(trundle_place(prepare(w), 0, &pose));
    assert_at(pose.front.centre, 2.25, 0, 1);
    assert_status(trundle_front_spin(&w->scene, distance, &spin), TRUNDLE_NO_SPIN);
    assert_status(trundle_front_spin(NULL, distance, &spin), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_scene_paths(NULL, NULL, NULL), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_pieces_used(NULL), 0);
    assert_status(trundle_prepare(&w->scene, &w->scene.ground, &w->vehicle, w->pieces, 12),
                  TRUNDLE_TOO_FEW_PIECES);
    assert_int_equal(trundle_pieces_used(&w->scene), 0);
}

static void a_front_wheel_that_cannot_be_placed(void **state) {
    (void)state;
    struct world *w = world_on("-9,0 0,0 0,-5 9,-5", 0.75, 2.25);
    trundle_pose pose;
    w->vehicle.front_radius = fixed(0.375);
    assert_status(trundle_place(prepare(w), fixed(0.5), &pose), TRUNDLE_OUT_OF_REACH);
    w->vehicle.front_radius = Q16_INT(20);
    assert_status(trundle_place(prepare(w), Q16_INT(-32750), &pose), TRUNDLE_OUT_OF_SPAN);
}

static const trundle_point deck[] = {{Q16_INT(-1), Q16_ONE / 4}, {Q16_INT(3), Q16_ONE / 4}};
static const trundle_trailer boat = {.radius = Q16_ONE / 4,
                                     .underside = deck,
                                     .underside_count = 2,
                                     .coupling = {Q16_INT(4), Q16_RATIO(7, 16)},
                                     .hitch = {Q16_INT(-1), Q16_RATIO(7, 16)}};

static const trundle_scene *towing_car(const char *ground) {
    struct world *w = world_on(ground, 0.3125, 2.75);
    w->vehicle.hitch = (trundle_point){fixed(-1.125), fixed(0.4375)};
    return prepare(w);
}

static void one_trailer(void **state) {
    (void)state;
    const struct {
        const char *ground;
        double x, hitch_x, hitch_y, centre_x, centre_y, pitch;
    } cases[] = {{"", 0, -1.125, 0.4375, -5.125, 0.25, 0},
                 {"~", 1, -0.063064, 1.131945, -4.038540, 0.651584, 0.073407},
                 {"-19,0 0,0 10,2", 1, -0.127668, 0.420631, -4.128423, 0.25, -0.004217}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        trundle_train train;
        trundle_pose car;
        trundle_trailer_pose behind;
        assert_ok(trundle_train_prepare(&train, towing_car(cases[i].ground), &boat, 1, pieces,
                                        COUNT(pieces)));
        assert_ok(trundle_place(train.scene, fixed(cases[i].x), &car));
        assert_ok(trundle_tow(&train, &car, &behind));
        assert_at(behind.hitch, cases[i].hitch_x, cases[i].hitch_y, 1.5);
        assert_at(behind.wheel.centre, cases[i].centre_x, cases[i].centre_y, 2);
        assert_near(real(trundle_trailer_pitch(&behind)), cases[i].pitch, 1.5 * LSB);
    }
}

static void three_trailers_and_a_rock_under_the_last(void **state) {
    (void)state;
    const trundle_trailer three[] = {boat, boat, boat};
    trundle_train train;
    trundle_pose car;
    trundle_trailer_pose behind[3];
    trundle_gap gap;
    assert_ok(trundle_train_prepare(&train, towing_car("-30,0 -14,0 -14,0.375 -14,0 9,0"), three, 3,
                                    pieces, COUNT(pieces)));
    assert_ok(trundle_place(train.scene, 0, &car));
    assert_ok(trundle_tow(&train, &car, behind));
    for (uint32_t i = 0; i < 3; i++) {
        assert_at(behind[i].wheel.centre, -5.125 - 5.0 * i, 0.25, 1);
        assert_ok(trundle_trailer_clearance(&train, i, &behind[i], &gap));
        assert_near(real(gap.clearance), i < 2 ? 0.25 : -0.125, 2 * LSB);
    }
    assert_at(gap.on_body, 1.125, 0.25, 2);
    assert_status(trundle_trailer_clearance(&train, 3, behind, &gap), TRUNDLE_BAD_TRAILER_COUNT);
    assert_status(trundle_trailer_clearance(&train, 0, NULL, &gap), TRUNDLE_NULL_ARGUMENT);
    behind->body.radius++;
    assert_status(trundle_trailer_clearance(&train, 0, behind, &gap), TRUNDLE_BAD_POSE);
}

static void a_train_says_what_is_wrong(void **state) {
    (void)state;
    const trundle_scene *scene = towing_car("-9,-20 -1,-20 -1,0 9,0");
    trundle_trailer bad[] = {boat, boat, boat, boat, boat};
    const trundle_status statuses[] = {TRUNDLE_BAD_HITCH, TRUNDLE_BAD_HITCH, TRUNDLE_BAD_RADIUS,
                                       TRUNDLE_BAD_WIDTH, TRUNDLE_BAD_HITCH};
    trundle_train train;
    trundle_pose car;
    trundle_trailer_pose behind;
    bad[0].coupling.x = 0;
    bad[1].coupling.y = Q16_INT(81);
    bad[2].radius = -1;
    bad[3].width = -1;
    bad[4].hitch.y = Q16_MIN;
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_status(trundle_train_prepare(&train, scene, &bad[i], 1, pieces, COUNT(pieces)),
                      statuses[i]);
    }
    assert_status(trundle_train_prepare(&train, scene, bad, 4, pieces, COUNT(pieces)),
                  TRUNDLE_BAD_TRAILER_COUNT);
    assert_status(trundle_train_prepare(NULL, scene, &boat, 1, pieces, 9), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_train_prepare(&train, scene, NULL, 1, pieces, 9), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_train_prepare(&train, scene, &boat, 1, NULL, 0), TRUNDLE_TOO_FEW_PIECES);
    assert_ok(trundle_place(scene, 0, &car));
    assert_status(trundle_tow(&train, &car, &behind), TRUNDLE_NOT_PREPARED);
    assert_status(trundle_tow(NULL, &car, &behind), TRUNDLE_NULL_ARGUMENT);

    assert_ok(trundle_train_prepare(&train, scene, &boat, 1, pieces, COUNT(pieces)));
    assert_status(trundle_tow(&train, &car, NULL), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_tow(&train, NULL, &behind), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_trailer_pitch(NULL), 0);
    assert_ok(trundle_place(scene, fixed(-0.5), &car)); /* the hitch is over a drop of 20 m */
    assert_status(trundle_tow(&train, &car, &behind), TRUNDLE_OUT_OF_REACH);
}

static void a_transform_is_checked(void **state) {
    (void)state;
    trundle_transform body = {.radius = -1, .cosine = 1 << 30};
    trundle_point point = {0, 0};
    assert_status(trundle_transform_point(&body, point, &point), TRUNDLE_BAD_POSE);
    assert_status(trundle_transform_point(NULL, point, &point), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_transform_point(&body, point, NULL), TRUNDLE_NULL_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wheels_of_two_sizes),
        cmocka_unit_test(each_wheel_spins_by_its_own_radius),
        cmocka_unit_test(a_front_wheel_that_cannot_be_placed),
        cmocka_unit_test(one_trailer),
        cmocka_unit_test(three_trailers_and_a_rock_under_the_last),
        cmocka_unit_test(a_train_says_what_is_wrong),
        cmocka_unit_test(a_transform_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
