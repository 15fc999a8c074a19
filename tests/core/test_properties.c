/* The promised bounds, on seeded random grounds, against brute force. */
#include "support.h"

static void check_wheel(const struct world *w, const trundle_wheel *wheel,
                        double contact_tolerance) {
    double x = real(wheel->centre.x);
    double y = real(wheel->centre.y);
    assert_near(wheel_gap(w, x, y), 0, 2 * LSB);
    assert_near(hypot(real(wheel->contact.x) - x, real(wheel->contact.y) - y),
                real(w->vehicle.radius), contact_tolerance);
    /* The contact is on the ground: a wheel of no size there has no gap. */
    static struct world bare;
    bare = *w;
    bare.vehicle.radius = 0;
    assert_near(wheel_gap(&bare, real(wheel->contact.x), real(wheel->contact.y)), 0,
                contact_tolerance);
}

/* No point of the path between the wheels is outside the circle by more than a graze. */
static void check_first_root(const struct world *w, const trundle_pose *pose) {
    double x = real(pose->rear.centre.x);
    double y = real(pose->rear.centre.y);
    double width = real(pose->front.centre.x) - x - 2 * LSB;
    double wheelbase = real(w->vehicle.wheelbase);
    int32_t samples = w->point_count > 0 ? 150 : 24;
    for (int32_t i = 0; i < samples && width > LSB; i++) {
        double dx = LSB + (width - LSB) * (1 - pow(uniform(0, 1), i % 2 ? 1 : 4));
        assert_near(fmax(hypot(dx, path_height(w, x + dx) - y), wheelbase), wheelbase, 3 * LSB);
    }
}

static void check_pose(const struct world *w, const trundle_pose *pose) {
    check_wheel(w, &pose->rear, 3 * LSB);
    check_wheel(w, &pose->front, 3 * LSB);
    double dx = real(pose->front.centre.x) - real(pose->rear.centre.x);
    double dy = real(pose->front.centre.y) - real(pose->rear.centre.y);
    assert_near(hypot(dx, dy), real(w->vehicle.wheelbase), 3 * LSB);
    check_first_root(w, pose);
}

static void check_any_ground(struct world *w, int32_t poses) {
    const trundle_scene *scene = prepare(w);
    for (int32_t i = 0; i < poses; i++) {
        trundle_pose pose;
        trundle_wheel alone;
        q16 x = fixed(random_position(w));
        assert_ok(trundle_place(scene, x, &pose));
        assert_int_equal(pose.rear.centre.x, x);
        check_pose(w, &pose);
        assert_ok(trundle_rest(scene, x, &alone));
        assert_memory_equal(&alone, &pose.rear, sizeof alone);
        assert_ok(trundle_bisect(scene, x, NULL, &pose));
        check_pose(w, &pose);
        if (trundle_place_at_contact(scene, x, &pose) == TRUNDLE_OK) {
            double dx = real(x) - real(pose.rear.centre.x);
            double dy = ground_height(w, real(x)) - real(pose.rear.centre.y);
            assert_near(hypot(dx, dy), real(w->vehicle.radius), 2 * LSB);
            check_pose(w, &pose);
        }
    }
}

static void waves_keep_every_bound(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(120); i > 0; i--) {
        check_any_ground(random_waves(), 2);
    }
}

static void rough_profiles_keep_every_bound(void **state) {
    (void)state;
    seed(2);
    for (int32_t i = trials(500); i > 0; i--) {
        check_any_ground(random_profile(1), 8);
    }
}

/* Faces 1 LSB wide whose foot is about as high as the axle, or exactly a wheelbase ahead. */
static void cliffs_keep_every_bound(void **state) {
    (void)state;
    seed(7);
    for (int32_t i = trials(300); i > 0; i--) {
        double radius = real(fixed(i % 2 ? 20 : log_uniform(0.1, 20)));
        struct world *w = new_world(radius, i % 3 ? 256 - LSB : log_uniform(1, 100));
        trundle_pose pose;
        double foot = i % 4 ? radius - log_uniform(1, 300) * LSB : 0;
        add_point(w, 0, 0);
        add_point(w, 0, foot);
        add_point(w, LSB, foot + log_uniform(0.1, 100));
        for (int32_t ahead = -2; ahead <= 2; ahead++) {
            q16 x = ahead - w->vehicle.radius - w->vehicle.wheelbase;
            assert_ok(trundle_place(prepare(w), x, &pose));
            check_pose(w, &pose);
            assert_ok(trundle_bisect(&w->scene, x, NULL, &pose));
            check_pose(w, &pose);
        }
    }
}

/* The wheel falls off an edge into a crack whose far side leans by 1 LSB. */
static void the_path_does_not_dip_at_a_leaning_face(void **state) {
    (void)state;
    const trundle_point points[] = {{0, 0},
                                    {0, -1310720},
                                    {1310720, -1298887},
                                    {1310948, -1298924},
                                    {2621668, -1298924},
                                    {2621668, 11797},
                                    {2621669, 1322517},
                                    {2621670, 1310684}};
    struct world *w = new_world(20, real(11833));
    for (size_t i = 0; i < COUNT(points); i++) {
        w->points[w->point_count++] = points[i];
    }
    const trundle_scene *scene = prepare(w);
    for (int32_t i = 0; i < 200; i++) {
        trundle_pose pose;
        assert_ok(trundle_place_at_distance(scene, NULL, 2047200 + i, &pose));
        assert_near(wheel_gap(w, real(pose.rear.centre.x), real(pose.rear.centre.y)), 0, 2 * LSB);
    }
}

/* Sanitizers watch this one: every range is at its limit. */
static void the_wildest_waves_keep_every_bound(void **state) {
    (void)state;
    seed(8);
    for (int32_t i = trials(12); i > 0; i--) {
        struct world *w = new_world(20, i % 2 ? 0.01 : 30);
        for (int32_t j = 0; j < 4; j++) {
            add_wave(w, i % 3 ? 8 : 50, (i % 3 ? 1 : 0.16) - j * 1e-4, uniform(0, 0.3));
        }
        check_any_ground(w, 4);
    }
}

/* Where no slope passes 1 there is one root, which bisection finds. */
static void check_exact(const struct world *w, double x) {
    double y = path_height(w, x);
    double wheelbase = real(w->vehicle.wheelbase);
    double low = 0;
    double high = wheelbase;
    while (high - low > 1e-8) {
        double middle = (low + high) / 2;
        *(hypot(middle, path_height(w, x + middle) - y) < wheelbase ? &low : &high) = middle;
    }
    for (int32_t bisect = 0; bisect < 2; bisect++) {
        trundle_pose pose;
        assert_ok(bisect ? trundle_bisect(&w->scene, fixed(x), NULL, &pose)
                         : trundle_place(&w->scene, fixed(x), &pose));
        assert_near(real(pose.rear.centre.y), y, LSB);
        assert_near(real(pose.front.centre.x), x + low, (1 + bisect) * LSB);
        assert_near(real(pose.front.centre.y), path_height(w, x + low), (1 + bisect) * LSB);
    }
}

static void classic_grounds_are_within_one_lsb(void **state) {
    (void)state;
    seed(3);
    for (int32_t i = trials(400); i > 0; i--) {
        struct world *w =
            new_world(i % 10 == 0 ? 0 : log_uniform(0.01, 20), log_uniform(0.01, 500));
        trundle_sample sample;
        add_wave(w, i % 2 ? 1 : 0.5, 1, 0);
        double x = random_position(w);
        assert_ok(trundle_ground_at(prepare(w), fixed(x), &sample));
        assert_near(real(sample.height), ground_height(w, x), 0.55 * LSB);
        assert_near(real(sample.slope), real(w->waves->amplitude) * cos(x), 0.55 * LSB);
        check_exact(w, x);
    }
}

static void mild_profiles_are_within_one_lsb(void **state) {
    (void)state;
    seed(4);
    for (int32_t i = trials(1000); i > 0; i--) {
        struct world *w = random_profile(0);
        prepare(w);
        for (int32_t j = 0; j < 8; j++) {
            trundle_sample sample;
            double x = random_position(w);
            assert_ok(trundle_ground_at(&w->scene, fixed(x), &sample));
            assert_near(real(sample.height), ground_height(w, x), 0.51 * LSB);
            assert_near(real(sample.slope), (ground_height(w, x + LSB) - ground_height(w, x)) / LSB,
                        0.6 * LSB);
            check_exact(w, x);
        }
    }
}

/* Any contact that a resting wheel reports can be asked for; and one refused is under no wheel. */
static void contacts_are_refused_only_when_bridged(void **state) {
    (void)state;
    seed(5);
    int32_t refused = 0;
    for (int32_t i = trials(300); i > 0; i--) {
        struct world *w = i % 2 ? random_profile(0) : random_waves();
        trundle_wheel wheel;
        double x = random_position(w) + (i % 2 ? LSB : 0);
        double slope = (ground_height(w, x + 1e-6) - ground_height(w, x - 1e-6)) / 2e-6;
        double lift = real(w->vehicle.radius) / hypot(1, slope);
        if (trundle_rest_at_contact(prepare(w), fixed(x), &wheel) == TRUNDLE_UNREACHABLE) {
            assert_true(wheel_gap(w, x - slope * lift, ground_height(w, x) + lift) < -1e-10);
            refused++;
        }
    }
    assert_true(refused > 20);
}

static void moving_the_origin_changes_no_bit(void **state) {
    (void)state;
    seed(6);
    for (int32_t i = trials(500); i > 0; i--) {
        struct world *w = random_profile(1);
        trundle_pose here;
        trundle_pose there;
        q16 x = fixed(random_position(w));
        q16 dx = -(x / Q16_ONE) * Q16_ONE;
        q16 dy = -(w->points->y / Q16_ONE) * Q16_ONE;
        assert_ok(trundle_place(prepare(w), x, &here));
        for (uint32_t j = 0; j < w->point_count; j++) {
            w->points[j].x += dx;
            w->points[j].y += dy;
        }
        assert_ok(trundle_place(prepare(w), x + dx, &there));
        assert_int_equal(here.rear.centre.y + dy, there.rear.centre.y);
        assert_int_equal(here.front.centre.x + dx, there.front.centre.x);
        assert_int_equal(here.front.centre.y + dy, there.front.centre.y);
        assert_int_equal(here.front.contact.x + dx, there.front.contact.x);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_keep_every_bound),
        cmocka_unit_test(rough_profiles_keep_every_bound),
        cmocka_unit_test(cliffs_keep_every_bound),
        cmocka_unit_test(the_path_does_not_dip_at_a_leaning_face),
        cmocka_unit_test(the_wildest_waves_keep_every_bound),
        cmocka_unit_test(classic_grounds_are_within_one_lsb),
        cmocka_unit_test(mild_profiles_are_within_one_lsb),
        cmocka_unit_test(contacts_are_refused_only_when_bridged),
        cmocka_unit_test(moving_the_origin_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
