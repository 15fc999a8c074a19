/* Poses with wide tyres, at upright faces and on each suspension. Expected values come from
 * geometry, or from a general root finder in double precision, apart from the project. */
#include "rover_grounds.h"
#include "section.h"

static const trundle_vehicle rocker = {.radius = Q16_RATIO(1, 16),
                                       .wheelbase = Q16_RATIO(5, 16),
                                       .track = Q16_RATIO(3, 8),
                                       .suspension = &trundle_rocker,
                                       .pivot = {Q16_RATIO(5, 32), Q16_RATIO(5, 32)}};

static const trundle_vehicle rocker_bogie = {.radius = Q16_RATIO(5, 64),
                                             .wheelbase = Q16_RATIO(37, 64),
                                             .track = Q16_RATIO(3, 8),
                                             .suspension = &trundle_rocker_bogie,
                                             .pivot = {Q16_RATIO(5, 16), Q16_RATIO(17, 64)},
                                             .bogie = {Q16_RATIO(13, 32), Q16_RATIO(11, 64)},
                                             .middle_axle = Q16_RATIO(5, 16),
                                             .middle_track = Q16_RATIO(1, 2)};

static const trundle_vehicle truck = {.radius = Q16_ONE / 2,
                                      .wheelbase = Q16_INT(4),
                                      .track = Q16_INT(2),
                                      .suspension = &trundle_tandem,
                                      .tandem = Q16_RATIO(5, 4),
                                      .hitch = {Q16_INT(-2), Q16_ONE / 2}};

static trundle_vehicle wide_saloon(void) {
    trundle_vehicle vehicle = saloon;
    vehicle.tyre = &trundle_wide_tyre;
    vehicle.tyre_width = Q16_ONE / 4;
    return vehicle;
}

static trundle_surface_pose placed(const trundle_surface_scene *scene, double east, double north,
                                   double heading, double steer) {
    const trundle_placement placement = placement_of(east, north, heading, steer);
    trundle_surface_pose pose;
    assert_int_equal(trundle_surface_place(scene, &placement, &pose), TRUNDLE_OK);
    return pose;
}

static trundle_surface_scene kerb_at(double east, double height, double cell,
                                     const trundle_vehicle *vehicle) {
    const struct section_point kerb[] = {{0, 0}, {east, 0}, {east, height}, {24, height}};
    return extruded(kerb, COUNT(kerb), cell, vehicle);
}

/* ---- Tyres and triangles ---- */

static double level(double east, double north) {
    return 0 * (east + north);
}

static double wide_saddle(double east, double north) {
    return (east - 10) * (north - 10) / 16;
}

static double rock(double east, double north) {
    return east == 12.75 && north == 11 ? 0.125 : 0;
}

static void wide_tyres_rest_on_grids_and_at_upright_faces(void **state) {
    (void)state;
    static const struct {
        double (*ground)(double east, double north);
        double face, east, heading, elevation, pitch, roll, twist, front_left[3], clearance, step;
    } cases[] = {
        /* clang-format off */
        {bank, 0, 10, 0, 2.822118, 0, 0.244979, 0, {12.75, 10.727607, 3.004019}, 0.128847, 0},
        {wide_saddle, 0, 10, 0, 0.313110, 0.001658, 0.085107, 0.170213, {12.749786, 10.739162, 0.444714}, 0.051931, 0},
        {rock, 0, 10, 0, 0.3125, 0.012325, 0.019510, 0.039020, {12.749431, 10.749429, 0.375648}, 0.107981, 0},
        {NULL, 0.125, 9.625, 0, 0.3125, 0.035695, 0, 0, {12.373248, 10.75, 0.410640}, 0.122702, 0.026860},
        {NULL, 0.125, 10, 0.5, 0.3125, 0.026123, -0.041729, -0.083459, {12.055644, 11.974649, 0.321830}, 0.078986, 0},
        {NULL, 1, 9.5, 0, 0.3125, 0.213607, 0, 0, {12.1875, 10.75, 0.895461}, NAN, 0.417039},
        /* clang-format on */
    };
    const trundle_vehicle vehicle = wide_saloon();
    for (size_t i = 0; i < COUNT(cases); i++) {
        const trundle_height_map map = map_of(cases[i].ground ? cases[i].ground : level, 81, 0.25);
        const trundle_surface_scene scene =
            cases[i].ground ? scene_of(&map, &vehicle) : kerb_at(12.5, cases[i].face, 0, &vehicle);
        const trundle_surface_pose pose = placed(&scene, cases[i].east, 10, cases[i].heading, 0);
        const trundle_wheel3 *wheel = &pose.wheels[TRUNDLE_FRONT_LEFT];
        assert_near(pose.body.axle.y * LSB, cases[i].elevation, 2 * LSB);
        assert_near(pose.pitch * LSB, cases[i].pitch, 2 * LSB);
        assert_near(pose.roll * LSB, cases[i].roll, 2 * LSB);
        assert_near(pose.twist * LSB, cases[i].twist, 2 * LSB);
        assert_near(wheel->centre.x * LSB, cases[i].front_left[0], 2 * LSB);
        assert_near(-wheel->centre.z * LSB, cases[i].front_left[1], 2 * LSB);
        assert_near(wheel->centre.y * LSB, cases[i].front_left[2], 2 * LSB);
        assert_near(wheel->step * LSB, cases[i].step, 3 * LSB);
        if (!isnan(cases[i].clearance)) {
            trundle_gap3 gap;
            assert_int_equal(trundle_surface_clearance(&scene, &pose, &gap), TRUNDLE_OK);
            assert_near(gap.clearance * LSB, cases[i].clearance, 3 * LSB);
        }
    }
}

/* Two thin discs at the tyre's sides would miss it. */
static void a_ridge_between_the_sides_of_a_tyre_lifts_it(void **state) {
    (void)state;
    static const struct section_point ridge[] = {
        {0, 0}, {9.2, 0}, {9.25, 0.0625}, {9.3, 0}, {10.7, 0}, {10.75, 0.0625}, {10.8, 0}, {24, 0}};
    const trundle_vehicle vehicle = wide_saloon();
    const trundle_surface_scene scene = extruded(ridge, COUNT(ridge), 0, &vehicle);
    assert_near(placed(&scene, 10, 10, M_PI / 2, 0).body.axle.y * LSB, 0.375, LSB);
}

/* The front wheels are just on top, so the pitch is asin(0.18 / 2.7). */
static void an_ordinary_kerb_on_fine_cells_has_a_pose(void **state) {
    (void)state;
    const trundle_vehicle car = {
        .radius = fixed(0.3), .wheelbase = fixed(2.7), .track = fixed(1.5)};
    enum { COLUMNS = 361, ROWS = 181 };
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        map_heights[i] = i % COLUMNS >= 300 ? fixed(0.18) : 0;
    }
    const trundle_height_map map = {.heights = {.values = map_heights},
                                    .columns = COLUMNS,
                                    .rows = ROWS,
                                    .spacing = TRUNDLE_Q32_RATIO(1, 100),
                                    .x = TRUNDLE_Q32_RATIO(5, 1),
                                    .z = -TRUNDLE_Q32_RATIO(29, 10)};
    const trundle_surface_scene scene = scene_of(&map, &car);
    assert_near(placed(&scene, 5.33, 2, 0, 0).pitch * LSB, 0.066713, 2 * LSB);
}

/* Flush with its side, or with its tread, and whichever way it heads. */
static void a_wheel_that_is_flush_with_a_face_stands_beside_it(void **state) {
    (void)state;
    const trundle_vehicle vehicles[] = {saloon, wide_saloon()};
    for (size_t i = 0; i < 4 * COUNT(vehicles); i++) {
        const trundle_vehicle *vehicle = &vehicles[i / 4];
        const trundle_surface_scene scene = kerb_at(12.5, i % 2 ? 0.15 : 0.9, 0, vehicle);
        const double aside = 0.75 + vehicle->tyre_width * LSB / 2;
        const trundle_surface_pose poses[] = {
            placed(&scene, 12.5 - aside - (i & 2 ? 0.005 : 0), 10, M_PI / 2, 0),
            placed(&scene, 12.5 - 2.75 - 0.3125, 10, 0, 0),
            placed(&scene, 12.5 - 0.3125, 10, M_PI, 0)};
        for (size_t j = 0; j < COUNT(poses); j++) {
            assert_near(poses[j].body.axle.y * LSB, 0.3125, 2 * LSB);
            assert_near(poses[j].pitch * LSB, 0, 2 * LSB);
            assert_near(poses[j].roll * LSB, 0, 2 * LSB);
        }
    }
}

/* The left wheels are 10 mm off a ledge. Their feet swing in as they drop, until they meet its
 * face.
 */
static void a_wheel_hangs_by_its_side_on_a_face(void **state) {
    (void)state;
    const trundle_surface_scene scene = kerb_at(12.5, 0.9, 0, &saloon);
    const trundle_surface_pose pose = placed(&scene, 12.5 + 0.74, 10, M_PI / 2, 0);
    const double roll = -pose.roll * LSB;
    assert_near(0.75 * cos(roll) - 0.3125 * sin(roll), 0.74, 3 * LSB);
    assert_near(pose.body.axle.y * LSB, 0.9 + 0.3125 * cos(roll) - 0.75 * sin(roll), 3 * LSB);
}

/* Within a few LSB, the pose beside the kerb gives way to one that is far from it. */
static void a_tyre_that_only_just_grazes_a_kerb_has_a_pose(void **state) {
    (void)state;
    const trundle_vehicle car = {.radius = fixed(0.3),
                                 .wheelbase = fixed(2.7),
                                 .track = fixed(1.5),
                                 .tyre = &trundle_wide_tyre,
                                 .tyre_width = fixed(0.2)};
    const trundle_surface_scene scene = kerb_at(8, 0.15, 0, &car);
    for (int i = 0; i < 9 * 13; i++) {
        const int turn = 10 * (i / 13 - 4);
        const trundle_placement at = {462243 + i % 13 + turn * 27 / 10, -468447, 100793 + turn, 0};
        trundle_surface_pose pose;
        assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
    }
}

/* The front wheels stand on the floor, and just reach the wall or the kerb's edge. */
static void a_wheel_on_the_floor_has_the_step_of_a_face_that_it_touches(void **state) {
    (void)state;
    const double heights[] = {0.0625, 0.125, 0.3125, 1};
    const double reaches[] = {0.1875, 0.25, 0.3125, 0.3125}; /* sqrt(R^2 - (R - h)^2) */
    for (size_t i = 0; i < 2 * COUNT(heights); i++) {
        const trundle_vehicle vehicle = i % 2 ? wide_saloon() : saloon;
        const trundle_surface_scene scene = kerb_at(8, heights[i / 2], 0, &vehicle);
        for (int k = 0; k < 3; k++) {
            const int away = (int[]){0, 1, 16}[k]; /* LSB; at 1 the floor is the nearer */
            const trundle_placement at =
                placement_of(8 - 2.75 - reaches[i / 2] - away * LSB, 10, 0, 0);
            trundle_surface_pose pose;
            assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
            for (int wheel = TRUNDLE_FRONT_LEFT; wheel <= TRUNDLE_FRONT_RIGHT; wheel++) {
                assert_near(pose.wheels[wheel].centre.y * LSB, 0.3125, 4 * LSB);
                assert_near(pose.wheels[wheel].step * LSB, away > 1 ? 0 : heights[i / 2], 4 * LSB);
            }
        }
    }
}

/* The wheels run along lines of the grid, or within rounding of them, and over its nodes. */
static void a_wheel_along_the_edges_of_level_triangles_rests(void **state) {
    (void)state;
    const q16 headings[] = {0, 1, -3, 40, Q16_PI / 2, Q16_PI / 4, Q16_PI, -Q16_PI / 2};
    for (size_t i = 0; i < 4 * COUNT(headings); i++) {
        trundle_vehicle vehicle = i % 2 ? wide_saloon() : saloon;
        vehicle.tyre_width = i % 2 ? fixed(0.25) : 0;
        const trundle_surface_scene scene = kerb_at(20, 1, i / 2 % 2 ? 0.05 : 0.125, &vehicle);
        for (int shift = 0; shift < 41 * 3; shift++) {
            const trundle_placement at = {Q16_INT(8) + shift / 3 - 20, Q16_INT(-8) + shift % 3 - 1,
                                          headings[i / 4], 0};
            trundle_surface_pose pose;
            assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
            assert_near(pose.body.axle.y * LSB, 0.3125, 2 * LSB);
            assert_int_equal(pose.rounds, 1);
        }
    }
}

static double roof(double east, double north) {
    return 0 * north - fabs(east - 8) / 2;
}

static void a_wheel_that_crosses_a_ridge_at_a_node_rests(void **state) {
    (void)state;
    trundle_vehicle vehicle = saloon;
    vehicle.radius = fixed(0.0625);
    const trundle_height_map map = map_of(roof, 257, 0.0625);
    const trundle_surface_scene scene = scene_of(&map, &vehicle);
    for (int i = 0; i < 5 * 100; i++) {
        const trundle_placement at = {524041 + i / 5, Q16_INT(-8), Q16_PI - 2 + i % 5, 0};
        trundle_surface_pose pose;
        assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
        assert_near(gap_of_wheel(&map, &pose.wheels[0], vehicle.radius), 0, 3 * LSB);
        assert_true(pose.rounds <= 12);
    }
}

/* The hole is the six triangles round a node. Each of its corners in turn reaches 3 cm in under the
 * tread of the front left tyre, or stops 3 cm short. */
static void a_wide_tyre_may_not_cover_the_corner_of_a_hole(void **state) {
    (void)state;
    const trundle_vehicle vehicle = wide_saloon();
    const trundle_height_map map = map_of(level, 41, 0.5);
    *node_at(&map, 10, 10) = TRUNDLE_NO_HEIGHT;
    const trundle_surface_scene scene = scene_of(&map, &vehicle);
    const double corners[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}};
    for (size_t i = 0; i < 2 * COUNT(corners); i++) {
        const double *corner = corners[i / 2];
        const double heading = atan2(-corner[1], -corner[0]);
        const double back = 2.75 + 0.3125 + (i % 2 ? 0.03 : -0.03);
        const trundle_placement at = placement_of(
            10 + corner[0] / 2 - back * cos(heading) + 0.75 * sin(heading),
            10 + corner[1] / 2 - back * sin(heading) - 0.75 * cos(heading), heading, 0);
        trundle_surface_pose pose;
        assert_int_equal(trundle_surface_place(&scene, &at, &pose),
                         i % 2 ? TRUNDLE_OK : TRUNDLE_OFF_SURFACE);
    }
}

static void all_of_a_wide_tyre_must_be_over_the_ground(void **state) {
    (void)state;
    const trundle_vehicle vehicle = wide_saloon();
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        const trundle_height_map map = map_of(level, 81, 0.25);
        const trundle_surface_scene scene =
            is_mesh ? kerb_at(20, 0.1, 0, &vehicle) : scene_of(&map, &vehicle);
        const trundle_placement over = placement_of(0.87, 10, M_PI / 2, 0);
        trundle_surface_pose pose = placed(&scene, 0.876, 10, M_PI / 2, 0);
        assert_int_equal(trundle_surface_place(&scene, &over, &pose), TRUNDLE_OFF_SURFACE);
    }
}

/* ---- Suspensions ---- */

static void rockers_and_bogies_turn_until_every_wheel_rests(void **state) {
    (void)state;
    static const struct {
        const trundle_vehicle *vehicle;
        double (*ground)(double east, double north);
        double heading, elevation, pitch, roll, rocker, bogies[2];
    } cases[] = {
        {&rocker, bank, 0, 0.314424, 0, 0.244979, 0, {0, 0}},
        {&rocker, saddle, 0.5, 0.048338, 0.138782, 0.080710, 0.110646, {0, 0}},
        {&rocker, block, 0, 0.061754, 0.100682, 0.078746, 0.100993, {0, 0}},
        {&rocker_bogie, step, 0, 0.078125, 0.048105, 0, 0, {0.189416, 0.189416}},
        {&rocker_bogie, saddle, 0.5, 0.063261, 0.184583, 0.163538, 0.117761, {0.214596, 0.258251}},
        {&rocker_bogie, block, 0, 0.077187, 0.078354, 0.107686, 0.068141, {-0.121590, -0.036027}}};
    const double angle = 2 * LSB / 0.25; /* 2 LSB over the shortest arm */
    for (size_t i = 0; i < COUNT(cases); i++) {
        const trundle_height_map map = map_of(cases[i].ground, 65, 1.0 / 32);
        const trundle_surface_scene scene = scene_of(&map, cases[i].vehicle);
        const trundle_surface_pose pose = placed(&scene, 1, 1, cases[i].heading, 0);
        assert_near(pose.body.axle.y * LSB, cases[i].elevation, 2 * LSB);
        assert_near(pose.pitch * LSB, cases[i].pitch, angle);
        assert_near(pose.roll * LSB, cases[i].roll, angle);
        assert_near(pose.rocker * LSB, cases[i].rocker, angle);
        assert_near(pose.bogies[0] * LSB, cases[i].bogies[0], angle);
        assert_near(pose.bogies[1] * LSB, cases[i].bogies[1], angle);
        assert_int_equal(pose.twist, 0);
    }
}

static double slab(double east, double north) {
    return east >= 10.25 && north >= 10 ? 0.125 : 0;
}

static void a_tandem_shares_a_step_between_its_axles(void **state) {
    (void)state;
    const trundle_height_map map = map_of(slab, 81, 0.25);
    const trundle_surface_scene scene = scene_of(&map, &truck);
    const trundle_surface_pose pose = placed(&scene, 10, 10, 0, 0);
    assert_int_equal(pose.wheel_count, 6);
    assert_near(pose.body.axle.y * LSB, 0.531006, 2 * LSB);
    assert_near(pose.pitch * LSB, 0.007629, 2 * LSB);
    assert_near(pose.roll * LSB, 0.046899, 2 * LSB);
    assert_near(pose.twist * LSB, 0.031287, 2 * LSB);
    assert_near(pose.bogies[0] * LSB, 0.092584, 2 * LSB);
    assert_near(pose.bogies[1] * LSB, -0.007633, 2 * LSB);
    assert_true(pose.wheels[TRUNDLE_MIDDLE_LEFT].centre.x > pose.body.axle.x);
}

/* On a profile that is drawn out sideways. Its forward wheels are on the kerb with the truck, so
 * its axle is half the kerb's height below where it would stand level. */
static void a_trailer_may_have_a_tandem(void **state) {
    (void)state;
    const trundle_trailer trailer = {.radius = Q16_ONE / 4,
                                     .track = Q16_INT(2),
                                     .coupling = {Q16_INT(4), Q16_ONE / 2},
                                     .tyre = &trundle_wide_tyre,
                                     .tyre_width = Q16_ONE / 4,
                                     .suspension = &trundle_tandem,
                                     .tandem = Q16_ONE};
    const trundle_surface_scene scene = kerb_at(8, 0.125, 0, &truck);
    const trundle_surface_pose pose = placed(&scene, 14, 10, 0, 0);
    trundle_surface_train train;
    trundle_surface_trailer_pose towed;
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, &trailer, 1), TRUNDLE_OK);
    assert_int_equal(trundle_surface_tow(&train, &pose, NULL, &towed), TRUNDLE_OK);
    const double pitch = asin((0.25 + 0.0625) / hypot(4, 0.25)) - atan2(0.25, 4);
    assert_int_equal(towed.wheel_count, 4);
    assert_near(towed.body.axle.y * LSB, 0.3125, 2 * LSB);
    assert_near(towed.pitch * LSB, pitch, 2 * LSB);
    assert_near(towed.roll * LSB, 0, LSB);
    assert_near(towed.bogies[1] * LSB, asin(0.125) - pitch, 2 * LSB);
    assert_near(towed.wheels[2].centre.y * LSB, 0.375, 2 * LSB);
}

/* Every steered axis meets the turning line at the centre of the turn. */
static void corners_steer_about_the_middle_axle_and_skids_not_at_all(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 65, 1.0 / 32);
    trundle_vehicle vehicle = rocker_bogie;
    static const double steers[] = {0.4, -1, M_PI / 2};
    for (size_t i = 0; i < 2 * COUNT(steers); i++) {
        vehicle.steering = i % 2 ? TRUNDLE_STEER_SKID : TRUNDLE_STEER_CORNERS;
        const trundle_surface_scene scene = scene_of(&map, &vehicle);
        const trundle_surface_pose pose = placed(&scene, 1, 1, 0, steers[i / 2]);
        const double centre = -1 - (37.0 / 64 - 0.3125) / tan(pose.placement.steer * LSB);
        for (int j = 0; j < 6; j++) {
            const trundle_wheel3 *wheel = &pose.wheels[j];
            assert_true(wheel->axis.z > 0);
            if (i % 2 || j >= TRUNDLE_MIDDLE_LEFT) {
                assert_near(ldexp(wheel->axis.x, -30), 0, 1e-4);
            } else {
                const double run = 1.3125 - wheel->centre.x * LSB;
                assert_near(wheel->centre.z * LSB + run * wheel->axis.z / wheel->axis.x, centre,
                            8 * LSB);
            }
        }
    }
}

static void narrow_steered_vehicles_have_a_pose_on_any_slope_up_to_1(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        seed_random(seed * UINT64_C(0x9E3779B97F4A7C15));
        const double wheelbase = uniform(1, 3);
        const trundle_vehicle vehicle = {.radius = fixed(wheelbase * uniform(0.1, 0.35)),
                                         .wheelbase = fixed(wheelbase),
                                         .track = fixed(wheelbase * uniform(0.011, 0.1))};
        const trundle_height_map map = random_tile(uniform(0.2, 1), uniform(0.5, 1));
        const trundle_surface_scene scene = scene_of(&map, &vehicle);
        for (int i = 0; i < 100; i++) {
            const trundle_surface_pose pose = placed(&scene, uniform(-50, 50), uniform(-50, 50),
                                                     uniform(-4, 4), uniform(-1.5, 1.5));
            assert_near(gap_of_wheel(&map, &pose.wheels[i % 4], vehicle.radius), 0, 3 * LSB);
        }
    }
}

static void a_linkage_that_makes_no_sense_is_refused(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 9, 1);
    struct {
        trundle_vehicle vehicle;
        trundle_status status;
    } cases[26];
    for (size_t i = 0; i < COUNT(cases); i++) {
        cases[i].vehicle = i < 7 ? truck : i < 14 ? rocker : rocker_bogie;
        cases[i].status = i < 20 ? TRUNDLE_BAD_SUSPENSION : TRUNDLE_BAD_TYRE;
    }
    cases[0].vehicle.suspension = NULL;
    cases[1].vehicle.tandem = 0;
    cases[2].vehicle.tandem = 2 * truck.wheelbase;
    cases[3].vehicle.pivot.y = cases[4].vehicle.bogie.x = cases[5].vehicle.middle_axle = 1;
    cases[6].vehicle.steering = TRUNDLE_STEER_SKID + 1;
    cases[7].vehicle.pivot.x = 0;
    cases[8].vehicle.pivot.x = Q16_MAX;
    cases[9].vehicle.pivot.y = Q16_MIN;
    cases[10].vehicle.tandem = cases[11].vehicle.bogie.y = cases[12].vehicle.middle_track = 1;
    cases[13].vehicle.steering = -1;
    cases[14].vehicle.bogie.x = Q16_ONE;
    cases[15].vehicle.bogie.y = -1;
    cases[16].vehicle.middle_axle = Q16_MIN;
    cases[17].vehicle.middle_axle = rocker_bogie.wheelbase;
    cases[18].vehicle.pivot.x = Q16_ONE / 2; /* ahead of the bogie that it should balance */
    cases[19].vehicle.middle_track = -1;
    cases[20].vehicle.tyre_width = 1;
    cases[21].vehicle.tyre_width = -1;
    cases[22].vehicle.tyre = cases[23].vehicle.tyre = &trundle_wide_tyre;
    cases[22].vehicle.tyre_width = rocker_bogie.track + 1;
    cases[23].vehicle.tyre_width = cases[23].vehicle.middle_track = Q16_ONE / 4;
    cases[23].vehicle.middle_track--;
    cases[24].vehicle.pivot.y = Q16_INT(32);
    cases[24].status = TRUNDLE_TOO_BIG_FOR_SURFACE;
    cases[25].vehicle.max_bogie = -1;
    cases[25].status = TRUNDLE_BAD_LIMIT;
    trundle_surface_scene scene;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(trundle_surface_prepare(&scene, &map, &cases[i].vehicle), cases[i].status);
    }
    scene = scene_of(&map, &truck);
    trundle_surface_train train;
    const trundle_trailer on_rockers = {
        .track = Q16_ONE, .coupling = {Q16_ONE, 0}, .suspension = &trundle_rocker};
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, &on_rockers, 1),
                     TRUNDLE_BAD_SUSPENSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_tyres_rest_on_grids_and_at_upright_faces),
        cmocka_unit_test(a_ridge_between_the_sides_of_a_tyre_lifts_it),
        cmocka_unit_test(an_ordinary_kerb_on_fine_cells_has_a_pose),
        cmocka_unit_test(a_wheel_that_is_flush_with_a_face_stands_beside_it),
        cmocka_unit_test(a_wheel_hangs_by_its_side_on_a_face),
        cmocka_unit_test(a_tyre_that_only_just_grazes_a_kerb_has_a_pose),
        cmocka_unit_test(a_wheel_on_the_floor_has_the_step_of_a_face_that_it_touches),
        cmocka_unit_test(a_wheel_along_the_edges_of_level_triangles_rests),
        cmocka_unit_test(a_wheel_that_crosses_a_ridge_at_a_node_rests),
        cmocka_unit_test(a_wide_tyre_may_not_cover_the_corner_of_a_hole),
        cmocka_unit_test(all_of_a_wide_tyre_must_be_over_the_ground),
        cmocka_unit_test(rockers_and_bogies_turn_until_every_wheel_rests),
        cmocka_unit_test(a_tandem_shares_a_step_between_its_axles),
        cmocka_unit_test(a_trailer_may_have_a_tandem),
        cmocka_unit_test(corners_steer_about_the_middle_axle_and_skids_not_at_all),
        cmocka_unit_test(narrow_steered_vehicles_have_a_pose_on_any_slope_up_to_1),
        cmocka_unit_test(a_linkage_that_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
