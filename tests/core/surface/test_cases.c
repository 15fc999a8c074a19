/* Poses whose answers are known apart from the core. */
#include "terrain.h"

static double crossfall(double east, double north) {
    return 0 * east + north / 4;
}

static double tilted(double east, double north) {
    return east / 4 + north / 8;
}

static double saddle(double east, double north) {
    return (east - 10) * (north - 10) / 16;
}

static double rock_between(double east, double north) {
    return east == 11.5 && north == 10 ? 0.1875 : 0;
}

static double rock_under_wheel(double east, double north) {
    return east == 12.75 && north == 10.75 ? 0.125 : 0;
}

static double kerb_ahead(double east, double north) {
    return 0 * north + (east >= 12.5 ? 0.125 : 0);
}

static double kerb_beside(double east, double north) {
    return 0 * east + (north >= 11 ? 0.125 : 0);
}

static double level(double east, double north) {
    return 0 * (east + north);
}

static trundle_surface_pose placed(const trundle_surface_scene *scene, double east, double north,
                                   double heading, double steer) {
    const trundle_placement placement = placement_of(east, north, heading, steer);
    trundle_surface_pose pose;
    assert_int_equal(trundle_surface_place(scene, &placement, &pose), TRUNDLE_OK);
    return pose;
}

/* From a general root finder in double precision. */
static void known_poses(void **state) {
    (void)state;
    static const struct {
        double (*ground)(double east, double north);
        double north, heading, elevation, pitch, roll, twist, front_left[3], clearance;
    } cases[] = {
        /* clang-format off */
        {crossfall, 10, 0, 2.822118, 0, 0.244979, 0, {12.75, 10.727607, 3.004019}, 0.128847},
        {tilted, 10, 0.5, 4.074477, 0.272382, -0.009784, 0, {11.966559, 11.928916, 4.807232}, 0.129791},
        {saddle, 10, 0, 0.312843, 0.001708, 0.085191, 0.170382, {12.749779, 10.739140, 0.444709}, 0.051592},
        {rock_between, 10, 0, 0.3125, 0, 0, 0, {12.75, 10.75, 0.3125}, -0.0625},
        {rock_under_wheel, 10, 0, 0.3125, 0.020433, 0.038107, 0.076215, {12.748259, 10.747823, 0.425781}, 0.084624},
        {kerb_ahead, 10, 0.5, 0.3125, 0.022334, -0.041725, -0.083451, {12.055658, 11.974657, 0.311413}, 0.068585},
        {kerb_beside, 9.9375, 0, 0.3125, 0, 0, 0, {12.75, 10.6875, 0.3125}, 0.09375},
        /* clang-format on */
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const trundle_height_map map = map_of(cases[i].ground, 81, 0.25);
        const trundle_surface_scene scene = scene_of(&map, &saloon);
        const trundle_surface_pose pose = placed(&scene, 10, cases[i].north, cases[i].heading, 0);
        const trundle_point3 *centre = &pose.wheels[TRUNDLE_FRONT_LEFT].centre;
        trundle_gap3 gap;
        assert_int_equal(trundle_surface_clearance(&scene, &pose, &gap), TRUNDLE_OK);
        assert_near(pose.body.axle.y * LSB, cases[i].elevation, 2 * LSB);
        assert_near(pose.pitch * LSB, cases[i].pitch, 2 * LSB);
        assert_near(pose.roll * LSB, cases[i].roll, 2 * LSB);
        assert_near(pose.twist * LSB, cases[i].twist, 2 * LSB);
        assert_near(centre->x * LSB, cases[i].front_left[0], 2 * LSB);
        assert_near(-centre->z * LSB, cases[i].front_left[1], 2 * LSB);
        assert_near(centre->y * LSB, cases[i].front_left[2], 2 * LSB);
        assert_near(gap.clearance * LSB, cases[i].clearance, 3 * LSB);
    }
}

static void a_scrape_is_located(void **state) {
    (void)state;
    const trundle_height_map map = map_of(rock_between, 81, 0.25);
    const trundle_surface_scene scene = scene_of(&map, &saloon);
    const trundle_surface_pose pose = placed(&scene, 11.25, 9, M_PI / 2, 0);
    trundle_gap3 gap;
    assert_int_equal(trundle_surface_clearance(&scene, &pose, &gap), TRUNDLE_OK);
    assert_near(gap.on_body.x * LSB, 1, LSB);
    assert_near(gap.on_body.y * LSB, 0.125, LSB);
    assert_near(gap.on_body.z * LSB, 0.25, LSB);
    assert_int_equal(gap.on_ground.x, fixed(11.5));
    assert_int_equal(gap.on_ground.y, fixed(0.1875));
    assert_int_equal(gap.on_ground.z, fixed(-10));
}

/* Each front wheel's axis must meet the rear axle's line L / tan(steer) to the left of the middle.
 */
static void steering_follows_ackermann(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 81, 0.25);
    trundle_vehicle tractor = saloon;
    tractor.radius = fixed(0.75);
    tractor.front_radius = fixed(0.375);
    const trundle_surface_scene scene = scene_of(&map, &tractor);
    static const double steers[] = {0.5, -0.25, 1.5, M_PI / 2};
    for (size_t i = 0; i < COUNT(steers); i++) {
        const trundle_surface_pose pose = placed(&scene, 10, 10, 0, steers[i]);
        assert_near(pose.pitch, 0, 0);
        for (int wheel = TRUNDLE_FRONT_LEFT; wheel <= TRUNDLE_FRONT_RIGHT; wheel++) {
            const trundle_wheel3 *front = &pose.wheels[wheel];
            double meets = front->centre.z * LSB - 2.75 * front->axis.z / front->axis.x;
            assert_near(meets, -10 - 2.75 / tan(pose.placement.steer * LSB), 4 * LSB);
            assert_near(front->centre.x * LSB, 12.75, LSB);
            assert_near(front->centre.y * LSB, 0.375, LSB);
        }
        trundle_gap3 gap;
        assert_int_equal(trundle_surface_clearance(&scene, &pose, &gap), TRUNDLE_OK);
        assert_near(gap.clearance * LSB, 0.125, LSB);
    }
}

/* The wave is sampled every 1/32 m, so a chord is within 4 LSB of it. */
static double half_sine(double east, double north) {
    return 0 * north + 0.5 * sin(east - 5);
}

static void wheels_of_two_sizes_and_a_trailer_match_the_line(void **state) {
    (void)state;
    const trundle_height_map map = map_of(half_sine, 257, 1.0 / 16);
    const double chord = 0.5 / 16 / 16 / 8; /* the most that a cell's chord is from the wave */
    const trundle_vehicle tractor = {.radius = fixed(0.75),
                                     .front_radius = fixed(0.375),
                                     .wheelbase = fixed(2.25),
                                     .track = Q16_ONE};
    trundle_surface_scene scene = scene_of(&map, &tractor);
    trundle_surface_pose pose = placed(&scene, 6, 3, 0, 0);
    assert_near(pose.body.axle.y * LSB, 1.191229, chord);
    assert_near(pose.wheels[TRUNDLE_FRONT_RIGHT].centre.x * LSB, 5 + 3.145588, chord);
    assert_near(pose.wheels[TRUNDLE_FRONT_RIGHT].centre.y * LSB, 0.416906, chord);
    assert_near(pose.pitch * LSB, -0.181195, chord);

    const trundle_trailer trailer = {
        .radius = fixed(0.25), .track = Q16_ONE, .coupling = {Q16_INT(4), fixed(0.4375)}};
    trundle_surface_train train;
    trundle_surface_trailer_pose towed;
    scene = scene_of(&map, &saloon);
    pose = placed(&scene, 6, 3, 0, 0);
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, &trailer, 1), TRUNDLE_OK);
    assert_int_equal(trundle_surface_tow(&train, &pose, NULL, &towed), TRUNDLE_OK);
    assert_near(towed.hitch.x * LSB, 5 - 0.063064, 2 * chord);
    assert_near(towed.hitch.y * LSB, 1.131945, 2 * chord);
    assert_near(towed.body.axle.x * LSB, 5 - 4.038540, 2 * chord);
    assert_near(towed.body.axle.y * LSB, 0.651584, 2 * chord);
    assert_near(towed.pitch * LSB, 0.073407, chord);
    assert_int_equal(towed.roll, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_poses),
        cmocka_unit_test(a_scrape_is_located),
        cmocka_unit_test(steering_follows_ackermann),
        cmocka_unit_test(wheels_of_two_sizes_and_a_trailer_match_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
