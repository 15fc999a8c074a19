/* Ground that is an array of evenly spaced heights. The world holds the same points as a profile.
 */
#include "support.h"

enum { NODES = 16 };

static q16 values[NODES];
static trundle_strip strip;
static const trundle_ground ground = {.kind = &trundle_strip_kind, .strip = &strip, .count = NODES};

static trundle_scene scene_of(const struct world *w, double spacing, uint32_t loops) {
    trundle_scene scene;
    strip =
        (trundle_strip){.heights = {.values = values}, .spacing = fixed(spacing), .loops = loops};
    assert_ok(trundle_prepare(&scene, &ground, &w->vehicle, NULL, 0));
    return scene;
}

static void set_level(double height) {
    for (size_t i = 0; i < NODES; i++) {
        values[i] = fixed(height);
    }
}

/* With slopes up to `steepest`, and some nodes in line. */
static struct world *random_strip(double spacing, double steepest) {
    struct world *w = new_world(uniform(0, 1) < 0.1 ? 0 : spacing * log_uniform(0.1, 4),
                                spacing * log_uniform(0.5, 8));
    double height = round(uniform(-9000, 9000));
    for (int32_t i = 0; i < NODES; i++) {
        height += uniform(0, 1) < 0.2 ? 0 : spacing * uniform(-steepest, steepest);
        values[i] = fixed(height);
        add_point(w, i * spacing, height);
    }
    add_underside(w, -spacing, spacing / 4);
    add_underside(w, real(w->vehicle.wheelbase), spacing / 4);
    return w;
}

static void assert_same_centre(const trundle_wheel *wheel, const trundle_wheel *expected,
                               double lsb) {
    assert_near(real(wheel->centre.x), real(expected->centre.x), lsb * LSB);
    assert_near(real(wheel->centre.y), real(expected->centre.y), lsb * LSB);
}

static void it_gives_what_the_same_profile_does(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(500); i > 0; i--) {
        const double spacing = real(fixed(log_uniform(0.05, 5)));
        struct world *w = random_strip(spacing, i % 4 ? 0.7 : 6);
        const trundle_scene scene = scene_of(w, spacing, 0);
        const q16 x = fixed(spacing * (i % 3 ? uniform(-2, NODES + 2) : floor(uniform(0, NODES))));
        trundle_pose pose;
        trundle_pose expected;
        trundle_gap gaps[2];
        trundle_q48 lengths[2];
        assert_ok(trundle_place(&scene, x, &pose));
        assert_ok(trundle_place(prepare(w), x, &expected));
        assert_near(wheel_gap(w, real(pose.front.centre.x), real(pose.front.centre.y)), 0, 2 * LSB);
        assert_same_centre(&pose.rear, &expected.rear, 1);
        assert_same_centre(&pose.front, &expected.front, i % 4 ? 1 : 16);
        assert_ok(trundle_clearance(&scene, &pose, &gaps[0]));
        assert_ok(trundle_clearance(&w->scene, &pose, &gaps[1]));
        assert_int_equal(gaps[0].clearance, gaps[1].clearance);
        assert_ok(trundle_distance(&scene, NULL, &pose.rear, &lengths[0]));
        assert_ok(trundle_distance(&w->scene, NULL, &expected.rear, &lengths[1]));
        assert_near(real(lengths[0]), real(lengths[1]), 4 * LSB);
        assert_ok(trundle_place_at_distance(&scene, NULL, lengths[1], &pose));
        assert_same_centre(&pose.rear, &expected.rear, 4);

        const trundle_status status = trundle_rest_at_contact(&w->scene, x, &expected.rear);
        assert_status(trundle_rest_at_contact(&scene, x, &pose.rear), status);
        if (status == TRUNDLE_OK) {
            assert_same_centre(&pose.rear, &expected.rear, 2);
        }
    }
}

/* Many nodes under each wheel, with ties among them, and paths that cross the circle again. */
static void whole_pixels_give_what_the_same_profile_does(void **state) {
    (void)state;
    enum { COLUMNS = 120 };
    static q16 heights[COLUMNS];
    const double pixel = 0.0625;
    seed(3);
    for (int32_t i = trials(400); i > 0; i--) {
        struct world *w = new_world(pixel * floor(uniform(0, 13)), pixel * uniform(3, 45));
        const double slope = uniform(-0.8, 0.8);
        const double noise = log_uniform(0.2, 4);
        for (int32_t column = 0; column < COLUMNS; column++) {
            heights[column] = fixed(pixel * round(slope * column + uniform(-noise, noise)));
            add_point(w, column * pixel, real(heights[column]));
        }
        strip = (trundle_strip){.heights = {.values = heights}, .spacing = fixed(pixel)};
        const trundle_ground pixels = {
            .kind = &trundle_strip_kind, .strip = &strip, .count = COLUMNS};
        trundle_scene scene;
        trundle_drive drive;
        assert_ok(trundle_prepare(&scene, &pixels, &w->vehicle, NULL, 0));
        const trundle_scene *profile = prepare(w);
        assert_ok(trundle_drive_start(&scene, fixed(uniform(2, 4)), &drive));
        for (int32_t step = 0; step < 12; step++) {
            assert_ok(trundle_drive_step(&scene, &drive, fixed(uniform(-0.2, 0.2))));
            const trundle_point rear = drive.pose.rear.centre;
            assert_near(wheel_gap(w, real(rear.x), real(rear.y)), 0, 2 * LSB);
            const q16 reach = step % 2 ? w->vehicle.wheelbase : -w->vehicle.wheelbase;
            trundle_wheel wheel;
            trundle_wheel expected;
            assert_ok(trundle_path_reach(&scene.rear, rear, reach, &wheel));
            assert_ok(trundle_path_reach(&profile->rear, rear, reach, &expected));
            assert_near(wheel_gap(w, real(wheel.centre.x), real(wheel.centre.y)), 0, 2 * LSB);
            assert_same_centre(&wheel, &expected, 16);
        }
    }
}

static void a_loop_repeats_on_both_sides_of_zero(void **state) {
    (void)state;
    seed(2);
    const trundle_scene scene = scene_of(random_strip(0.25, 0.5), 0.25, 1);
    trundle_pose first;
    trundle_sample seam;
    assert_ok(trundle_ground_at(&scene, fixed(-0.125), &seam));
    assert_near(real(seam.height), (real(values[0]) + real(values[NODES - 1])) / 2, LSB);
    assert_ok(trundle_place(&scene, fixed(3.9), &first));
    for (int32_t laps = -8000; laps < 8000; laps += 1333) {
        trundle_pose pose;
        assert_ok(trundle_place(&scene, fixed(3.9) + laps * Q16_INT(4), &pose));
        assert_int_equal(pose.front.centre.x - laps * Q16_INT(4), first.front.centre.x);
        assert_int_equal(pose.front.centre.y, first.front.centre.y);
    }
}

static void a_train_goes_round_a_loop_both_ways(void **state) {
    (void)state;
    const trundle_trailer cart = {.radius = Q16_ONE / 4, .coupling = {Q16_INT(2), 0}};
    set_level(7);
    const trundle_scene scene = scene_of(new_world(0.5, 2), 0.25, 1);
    trundle_train train;
    trundle_train_drive drive;
    assert_ok(trundle_train_prepare(&train, &scene, &cart, 1, NULL, 0));
    assert_ok(trundle_train_start(&train, Q16_ONE, &drive));
    for (int32_t way = 1; way >= -1; way -= 2) {
        assert_ok(trundle_train_step(&train, &drive, Q16_INT(way > 0 ? 10 : -20)));
        assert_int_equal(drive.car.laps, way > 0 ? 2 : -3);
        assert_near(real(drive.car.pose.rear.centre.x), 3, 1e-3);
        assert_near(real(drive.car.front.spin), 20 * way, 1e-2);
        assert_near(real(drive.wheels->spin), 40 * way, 1e-2);
    }
}

static void a_drive_follows_ground_that_changes(void **state) {
    (void)state;
    set_level(0);
    const trundle_scene scene = scene_of(new_world(0.5, 2), 0.25, 0);
    trundle_drive drive;
    assert_ok(trundle_drive_start(&scene, Q16_ONE, &drive));
    const double changes[][2] = {{3, 0}, {-5, 0.0625}, {-4.99, 0.0625}, {9000, -0.125}};
    double x = 1;
    for (size_t i = 0; i < COUNT(changes); i++) {
        set_level(changes[i][0]);
        assert_ok(trundle_drive_step(&scene, &drive, fixed(changes[i][1])));
        x += changes[i][1];
        assert_near(real(drive.pose.rear.centre.x), x, LSB);
        assert_near(real(drive.pose.rear.centre.y), changes[i][0] + 0.5, LSB);
        assert_near(real(drive.pose.front.centre.y), changes[i][0] + 0.5, LSB);
    }
}

/* A spoke of 5/8 to a node 3/8 ahead drops 1/2, so a node 1/8 high holds the wheel where it was. */
static void a_drive_finds_a_new_contact_at_the_old_height(void **state) {
    (void)state;
    set_level(0);
    const trundle_scene scene = scene_of(new_world(0.625, 2), 1, 0);
    trundle_drive drive;
    assert_ok(trundle_drive_start(&scene, fixed(0.625), &drive));
    values[0] = Q16_INT(-2);
    values[1] = fixed(0.125);
    assert_ok(trundle_drive_step(&scene, &drive, 0));
    assert_near(real(drive.pose.rear.centre.y), 0.625, LSB);
    assert_near(real(drive.pose.rear.contact.x), 1, LSB);
    assert_near(real(drive.pose.rear.contact.y), 0.125, LSB);
}

static void a_drive_climbs_a_cliff(void **state) {
    (void)state;
    set_level(0);
    values[NODES - 1] = Q16_INT(100);
    const trundle_scene scene = scene_of(new_world(0, 2), 1.0 / 64, 0);
    trundle_drive drive;
    trundle_pose pose;
    assert_ok(trundle_drive_start(&scene, fixed(14.0 / 64), &drive));
    assert_ok(trundle_drive_step(&scene, &drive, Q16_INT(3)));
    assert_near(real(drive.pose.rear.centre.y), 3, 1e-3);
    assert_near(real(drive.pose.front.centre.y), 5, 1e-3);
    assert_ok(trundle_place_at_distance(&scene, NULL, fixed(14.0 / 64 + 50), &pose));
    assert_near(real(pose.rear.centre.y), 50, 1e-3);

    values[NODES - 1] = Q16_MAX; /* too tall for a cell, and taken as 16,000 m */
    trundle_q48 length = 0;
    assert_ok(trundle_rest(&scene, Q16_ONE, &pose.rear));
    assert_int_equal(pose.rear.centre.y, TRUNDLE_MAX_STRIP_EXTENT);
    assert_status(trundle_distance(&scene, NULL, &pose.rear, &length), TRUNDLE_OUT_OF_SPAN);
    assert_ok(trundle_rest(&scene, fixed(14.9 / 64), &pose.rear));
    assert_status(trundle_distance(&scene, NULL, &pose.rear, &length), TRUNDLE_OUT_OF_SPAN);
}

static void a_strip_says_what_is_wrong(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_scene scene = scene_of(w, 1, 1);
    trundle_sample sample;
    q16 heights[2];
    assert_status(trundle_ground_at(&scene, Q16_MAX, &sample), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_ground_heights(&scene, Q16_MIN, 0, 1, heights), TRUNDLE_OUT_OF_SPAN);
    assert_status(trundle_ground_heights(&scene, 0, Q16_MAX, 2, heights), TRUNDLE_OUT_OF_SPAN);
    const struct {
        uint32_t count;
        q16 spacing;
    } sizes[] = {{1, Q16_ONE}, {UINT32_MAX, Q16_ONE}, {2, 63}, {2, Q16_INT(101)}, {16001, Q16_ONE}};
    trundle_ground bad = ground;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        bad.count = sizes[i].count;
        strip.spacing = sizes[i].spacing;
        assert_status(trundle_prepare(&scene, &bad, &w->vehicle, NULL, 0), TRUNDLE_BAD_HEIGHTS);
    }
    bad.strip = NULL;
    assert_status(trundle_prepare(&scene, &bad, &w->vehicle, NULL, 0), TRUNDLE_NULL_ARGUMENT);
}

static void small_integers_are_scaled(void **state) {
    (void)state;
    static const uint8_t bytes[NODES] = {0, 255};
    static const uint16_t words[NODES] = {0, 65535};
    const trundle_scene scene = scene_of(new_world(0.5, 2), 1, 0);
    const trundle_q32 millimetre = TRUNDLE_Q32_RATIO(1, 1000);
    trundle_sample sample;
    strip.heights = (trundle_heights){bytes, TRUNDLE_HEIGHTS_U8, -Q16_ONE, millimetre};
    assert_ok(trundle_ground_at(&scene, Q16_ONE, &sample));
    assert_near(real(sample.height), -0.745, LSB);
    strip.heights = (trundle_heights){words, TRUNDLE_HEIGHTS_U16, -Q16_ONE, millimetre};
    assert_ok(trundle_ground_at(&scene, Q16_ONE, &sample));
    assert_near(real(sample.height), 64.535, LSB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_what_the_same_profile_does),
        cmocka_unit_test(whole_pixels_give_what_the_same_profile_does),
        cmocka_unit_test(a_loop_repeats_on_both_sides_of_zero),
        cmocka_unit_test(a_train_goes_round_a_loop_both_ways),
        cmocka_unit_test(a_drive_follows_ground_that_changes),
        cmocka_unit_test(a_drive_finds_a_new_contact_at_the_old_height),
        cmocka_unit_test(a_drive_climbs_a_cliff),
        cmocka_unit_test(a_strip_says_what_is_wrong),
        cmocka_unit_test(small_integers_are_scaled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
