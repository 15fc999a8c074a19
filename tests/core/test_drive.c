/* Stepping a distance along the ground. */
#include "support.h"

static void a_step_goes_along_the_slope_and_back(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_drive drive;
    add_points(w, "-40,-30 40,30");
    w->vehicle.front_radius = fixed(0.25);
    assert_ok(trundle_drive_start(prepare(w), 0, &drive));
    assert_ok(trundle_drive_step(&w->scene, &drive, Q16_INT(5)));
    assert_near(real(drive.pose.rear.centre.x), 4, 2 * LSB);
    assert_near(real(drive.rear.spin), 10, LSB);
    assert_near(real(drive.front.spin), 20, 16 * LSB);
    assert_ok(trundle_drive_step(&w->scene, &drive, Q16_INT(-10)));
    assert_near(real(drive.pose.rear.centre.x), -4, 4 * LSB);
    assert_near(real(drive.distance), -5, 0);
    assert_near(real(drive.rear.spin), -10, LSB);
    assert_near(real(drive.front.spin), -20, 32 * LSB);
}

static void tiny_steps_add_up(void **state) {
    (void)state;
    struct world *w = new_world(20, 2);
    trundle_drive drive;
    assert_ok(trundle_drive_start(prepare(w), 0, &drive));
    for (int32_t i = 0; i < 1600; i++) {
        assert_ok(trundle_drive_step(&w->scene, &drive, 1));
    }
    assert_near(drive.pose.rear.centre.x, 1600, 100 * 0.125); /* 100 parts */
    assert_int_equal(drive.rear.spin, 80);
}

static void a_knife_edge_climbs_a_wall(void **state) {
    (void)state;
    struct world *w = new_world(0, 2);
    trundle_drive drive;
    add_points(w, "0,0 4,0 4,3 9,3");
    assert_ok(trundle_drive_start(prepare(w), 0, &drive));
    assert_ok(trundle_drive_step(&w->scene, &drive, Q16_INT(5)));
    assert_true(drive.pose.rear.on_wall);
    assert_near(real(drive.pose.rear.centre.y), 1, 4 * LSB);
    assert_int_equal(drive.rear.spin, 0);
    assert_ok(trundle_drive_step(&w->scene, &drive, Q16_INT(-3)));
    assert_near(real(drive.pose.rear.centre.x), 2, 8 * LSB);
}

static void every_pose_of_a_drive_rests(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(120); i > 0; i--) {
        struct world *w = i % 6 ? random_profile(i % 2) : random_waves();
        const double wheelbase = real(w->vehicle.wheelbase);
        trundle_drive drive;
        assert_ok(trundle_drive_start(prepare(w), fixed(random_position(w)), &drive));
        for (int32_t step = 0; step < 6; step++) {
            const trundle_point *rear = &drive.pose.rear.centre;
            const trundle_point *front = &drive.pose.front.centre;
            assert_ok(
                trundle_drive_step(&w->scene, &drive, fixed(uniform(-0.05, 0.05) * wheelbase)));
            assert_near(wheel_gap(w, real(rear->x), real(rear->y)), 0, 2 * LSB);
            assert_near(wheel_gap(w, real(front->x), real(front->y)), 0, 2 * LSB);
            assert_near(hypot(real(front->x - rear->x), real(front->y - rear->y)), wheelbase,
                        3 * LSB);
        }
    }
}

static void a_copy_replays_to_the_bit(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_drive drives[2];
    add_wave(w, 0.5, 1, 0);
    assert_ok(trundle_drive_start(prepare(w), 0, drives));
    assert_ok(trundle_drive_step(&w->scene, drives, fixed(1.3)));
    drives[1] = drives[0];
    for (size_t i = 0; i < COUNT(drives); i++) {
        assert_ok(trundle_drive_step(&w->scene, &drives[i], fixed(6.659167 - 1.3)));
    }
    assert_memory_equal(&drives[0].pose, &drives[1].pose, sizeof drives->pose);
    assert_int_equal(drives[0].front.spin, drives[1].front.spin);
    assert_near(real(drives->pose.rear.centre.x), 2 * M_PI, 1e-3); /* one wavelength of path */
}

static void a_drive_stops_where_it_fails(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_drive drive;
    add_points(w, "0,0 9,0");
    const trundle_scene *scene = prepare(w);
    assert_status(trundle_drive_start(scene, Q16_MAX, &drive), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_drive_start(scene, Q16_INT(32764), &drive), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_drive_start(scene, 0, NULL), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_drive_step(scene, NULL, 0), TRUNDLE_NULL_ARGUMENT);
    for (int32_t way = -1; way <= 1; way += 2) {
        assert_ok(trundle_drive_start(scene, fixed(32750 * way), &drive));
        assert_status(trundle_drive_step(scene, &drive, Q16_INT(30) * way), TRUNDLE_OUT_OF_SPAN);
        assert_near(real(drive.pose.rear.centre.x), 32750 * way + real(drive.distance), LSB);
        assert_ok(trundle_drive_step(scene, &drive, -Q16_ONE * way));
    }
    int32_t *fields[] = {&drive.rounded_x, &drive.rounded_y, (int32_t *)&drive.pose.rear.piece};
    for (size_t i = 0; i < COUNT(fields); i++) {
        assert_ok(trundle_drive_start(scene, 0, &drive));
        *fields[i] = 1000;
        assert_status(trundle_drive_step(scene, &drive, Q16_ONE), TRUNDLE_BAD_POSE);
    }
}

static void a_train_backs_up_to_a_drop(void **state) {
    (void)state;
    static trundle_piece pieces[TRUNDLE_PIECES_FOR(4)];
    const trundle_trailer cart = {.radius = Q16_ONE / 4, .coupling = {Q16_INT(2), Q16_ONE / 2}};
    struct world *w = new_world(0.5, 2);
    trundle_train train;
    trundle_train_drive drive;
    add_points(w, "-9,-20 0,-20 0,0 30,0");
    w->vehicle.hitch = (trundle_point){Q16_INT(-1), Q16_ONE / 2};
    assert_ok(trundle_train_prepare(&train, prepare(w), &cart, 1, pieces, COUNT(pieces)));
    assert_status(trundle_train_start(NULL, 0, &drive), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_train_step(NULL, &drive, 0), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_train_start(&train, Q16_MAX, &drive), TRUNDLE_OUT_OF_SPAN);
    assert_ok(trundle_train_start(&train, Q16_INT(9), &drive));
    assert_ok(trundle_train_step(&train, &drive, 0));
    assert_ok(trundle_train_step(&train, &drive, Q16_INT(-4)));
    assert_near(real(drive.trailers->wheel.centre.x), 2, 2 * LSB);
    assert_near(real(drive.wheels->spin), -16, 8 * LSB);

    /* The hitch passes the trailer's radius beyond the edge when the car is at 0.75. */
    assert_status(trundle_train_step(&train, &drive, Q16_INT(-9)), TRUNDLE_OUT_OF_REACH);
    assert_near(real(drive.car.pose.rear.centre.x), 0.75 + 0.0625, 0.0625 + 4 * LSB);
    assert_near(real(drive.trailers->hitch.x), real(drive.car.pose.rear.centre.x) - 1, LSB);
    drive.car.rounded_x = 1000;
    assert_status(trundle_train_step(&train, &drive, 0), TRUNDLE_BAD_POSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_goes_along_the_slope_and_back),
        cmocka_unit_test(tiny_steps_add_up),
        cmocka_unit_test(a_knife_edge_climbs_a_wall),
        cmocka_unit_test(every_pose_of_a_drive_rests),
        cmocka_unit_test(a_copy_replays_to_the_bit),
        cmocka_unit_test(a_drive_stops_where_it_fails),
        cmocka_unit_test(a_train_backs_up_to_a_drop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
