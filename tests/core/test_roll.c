/* Distance rolled and spin. */
#include "support.h"

static double distance_at(const trundle_scene *scene, trundle_odometer *odometer, double x) {
    trundle_wheel wheel;
    trundle_q48 distance = 0;
    assert_ok(trundle_rest(scene, fixed(x), &wheel));
    assert_ok(trundle_distance(scene, odometer, &wheel, &distance));
    return real(distance);
}

static double spin_over(const trundle_scene *scene, double distance) {
    trundle_q48 spin = 0;
    assert_ok(trundle_spin(scene, llround(distance * 65536), &spin));
    return real(spin);
}

static void spin_follows_the_slope(void **state) {
    (void)state;
    struct world *w = new_world(0.3, 2);
    add_points(w, "-10,-5 20,10");
    const trundle_scene *scene = prepare(w);
    double distance = distance_at(scene, NULL, 10) - distance_at(scene, NULL, 0);
    assert_near(spin_over(scene, distance), 37.2674, 1e-4);
    assert_near(spin_over(scene, -distance), -37.2674, 1e-4);
    assert_near(distance_at(scene, NULL, -10), 0, LSB);
}

static void pivoting_turns_the_wheel(void **state) {
    (void)state;
    struct world *w = new_world(0.3, 2);
    add_points(w, "-9,0 0,0 0,0.15 9,0.15");
    const trundle_scene *scene = prepare(w);
    double level = 9 - 0.3 * sin(M_PI / 3);
    assert_near(spin_over(scene, distance_at(scene, NULL, 0) - level), 1.0472, 1e-4);
    assert_near(distance_at(scene, NULL, -20), -11, LSB);
}

static void a_wheel_rolls_up_a_wall_and_down_a_fin(void **state) {
    (void)state;
    struct world *w = new_world(0, 2);
    trundle_pose pose;
    add_points(w, "0,0 4,0 4,3 4,0 9,0");
    for (int32_t distance = 5; distance <= 9; distance += 4) {
        trundle_q48 rolled = 0;
        assert_ok(trundle_place_at_distance(prepare(w), NULL, Q16_INT(distance), &pose));
        assert_near(real(pose.rear.centre.x), 4, 0);
        assert_near(real(pose.rear.centre.y), 1, 0);
        assert_true(pose.rear.on_wall);
        assert_ok(trundle_distance(&w->scene, NULL, &pose.rear, &rolled));
        assert_near(real(rolled), distance, LSB);
    }
}

/* Chords, halved wherever that lengthens them. */
static double path_length(const struct world *w, double from, double to, int32_t pieces) {
    double length = 0;
    double x = from;
    double y = path_height(w, x);
    double longest = (to - from) / pieces;
    double step = longest;
    while (x < to) {
        step = fmin(step, to - x);
        double middle = path_height(w, x + step / 2);
        double end = path_height(w, x + step);
        double whole = hypot(step, end - y);
        double halves = hypot(step / 2, middle - y) + hypot(step / 2, end - middle);
        if ((halves - whole > 1e-10 + 1e-7 * step || whole > 2 * longest) && step > 1e-10) {
            step /= 2;
            continue;
        }
        length += halves + (halves - whole) / 3;
        x += step;
        y = end;
        step = fmin(longest, step * 2);
    }
    return length;
}

/* One wave repeats, so one wavelength of brute force gives the length of any number. */
static void waves_lose_under_a_millimetre_a_kilometre(void **state) {
    (void)state;
    const double grounds[][4] = {
        {0.5, 1, 0.5, 1000},   {1, 1, 1.5, 1000},        {3, 1, 0.3, 1000},
        {1, 1, 0, 1000},       {50, 0.16, 20, 1000},     {0.05, 10, 0.3, 200},
        {0.01, 50, 0.03, 50},  {0.16, 50, 0.001, 20},    {0.16, 50, 20, 50},
        {0.0002, 50, 0.3, 50}, {0.03, 49.2, 0.065, 150}, {0.0105, 47.8, 0.0018, 150}};
    for (size_t i = 0; i < COUNT(grounds); i++) {
        struct world *w = new_world(grounds[i][2], 2);
        add_wave(w, grounds[i][0], grounds[i][1], 0.3);
        double wavelength = 2 * M_PI / real(w->waves->wavenumber);
        double x = grounds[i][3];
        double whole = floor(x / wavelength);
        double expected = whole * path_length(w, 0, wavelength, 101) +
                          path_length(w, 0, x - whole * wavelength, 101);
        assert_near(distance_at(prepare(w), NULL, x), expected, expected * 1e-6);
    }
}

static void random_grounds_match_their_chords(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(60); i > 0; i--) {
        struct world *w = i % 6 ? random_profile(i % 2) : random_waves();
        double from = w->point_count > 0 ? real(w->points->x) : -0.25;
        double to = w->point_count > 0 ? random_position(w) : 0.25;
        if (to > from && (w->point_count == 0 || w->vehicle.radius > 0)) {
            const trundle_scene *scene = prepare(w);
            double expected = path_length(w, from, to, w->point_count > 0 ? 4000 : 50);
            assert_near(distance_at(scene, NULL, to) - distance_at(scene, NULL, from), expected,
                        4 * LSB + expected * 1e-6);
        }
    }
}

static void placing_by_distance_undoes_measuring(void **state) {
    (void)state;
    seed(2);
    for (int32_t i = trials(200); i > 0; i--) {
        struct world *w = i % 8 ? random_profile(1) : random_waves();
        const trundle_scene *scene = prepare(w);
        trundle_q48 wanted =
            fixed(uniform(-1, 3) * (w->point_count > 0 ? real(w->vehicle.wheelbase) : 0.3));
        trundle_q48 rolled = 0;
        trundle_pose pose;
        trundle_pose plain;
        trundle_sample ground;
        assert_ok(trundle_place_at_distance(scene, NULL, wanted, &pose));
        assert_ok(trundle_bisect_at_distance(scene, NULL, wanted, NULL, &plain));
        assert_memory_equal(&pose.rear, &plain.rear, sizeof pose.rear);
        assert_near(wheel_gap(w, real(pose.rear.centre.x), real(pose.rear.centre.y)), 0, 2 * LSB);
        assert_near(wheel_gap(w, real(pose.front.centre.x), real(pose.front.centre.y)), 0, 2 * LSB);
        assert_ok(trundle_distance(scene, NULL, &pose.rear, &rolled));
        assert_ok(trundle_ground_at(scene, pose.rear.contact.x, &ground));
        assert_near(real(rolled), real(wanted),
                    (3 + (w->point_count > 0 ? 0 : fabs(real(ground.slope)))) * LSB);
    }
}

static void an_odometer_changes_no_bit(void **state) {
    (void)state;
    struct world *w = new_world(1.5, 2);
    trundle_odometer odometer = {0};
    add_wave(w, 1, 1, 0);
    add_wave(w, 0.05, 5, 1);
    const trundle_scene *scene = prepare(w);
    seed(3);
    for (int32_t i = 0; i < 20; i++) {
        trundle_pose with;
        trundle_pose without;
        double x = uniform(-8, 8);
        assert_near(distance_at(scene, &odometer, x), distance_at(scene, NULL, x), 0);
        assert_ok(trundle_place_at_distance(scene, &odometer, fixed(-x), &with));
        assert_ok(trundle_place_at_distance(scene, NULL, fixed(-x), &without));
        assert_memory_equal(&with, &without, sizeof with);
    }
    assert_near(distance_at(scene, &odometer, 0), 0, 0);
}

static void a_long_drive_does_not_overflow(void **state) {
    (void)state;
    struct world *w = new_world(0.01, 2);
    for (int32_t i = 0; i <= 200; i++) {
        add_point(w, -30000 + 300 * i, i % 2 * 400);
    }
    /* 200 sides of 500 m. Each of 100 crests adds an arc, and each of 100 troughs cuts two
     * tangents. */
    double radius = real(w->vehicle.radius);
    double expected = 100000 + radius * (200 * atan2(4, 3) - 198 * 4.0 / 3 - 2 * 4.0 / 3);
    const trundle_scene *scene = prepare(w);
    double distance = distance_at(scene, NULL, 30000);
    assert_near(distance, expected, 1e-3);
    assert_near(spin_over(scene, distance), distance / radius, LSB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spin_follows_the_slope),
        cmocka_unit_test(pivoting_turns_the_wheel),
        cmocka_unit_test(a_wheel_rolls_up_a_wall_and_down_a_fin),
        cmocka_unit_test(waves_lose_under_a_millimetre_a_kilometre),
        cmocka_unit_test(random_grounds_match_their_chords),
        cmocka_unit_test(placing_by_distance_undoes_measuring),
        cmocka_unit_test(an_odometer_changes_no_bit),
        cmocka_unit_test(a_long_drive_does_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
