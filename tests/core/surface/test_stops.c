/* Steps, and what stops a drive. Expected values come from geometry, or from double precision
 * apart from the project.
 *
 * Usage: test_core_surface_stops [DRIVES] */
#include "section.h"

#include <stdlib.h>
#include <string.h>

static size_t drive_count = 15;

static const trundle_point floor_pan[] = {{0, Q16_RATIO(4, 10)},
                                          {Q16_RATIO(27, 10), Q16_RATIO(4, 10)}};
static const trundle_vehicle car = {.radius = Q16_RATIO(3, 10),
                                    .wheelbase = Q16_RATIO(27, 10),
                                    .track = Q16_RATIO(3, 2),
                                    .underside = floor_pan,
                                    .underside_count = 2};

static trundle_surface_scene scene;
static trundle_surface_drive drive;

static trundle_vehicle climbing(trundle_vehicle vehicle, double max_step) {
    vehicle.max_step = isinf(max_step) ? TRUNDLE_NO_LIMIT : fixed(max_step);
    return vehicle;
}

static trundle_vehicle on_knife_edges(trundle_vehicle vehicle) {
    vehicle.radius = 0;
    return vehicle;
}

/* A face that runs north at east 8. */
static void start_before(double height, double cell, trundle_vehicle vehicle,
                         trundle_placement at) {
    const struct section_point kerb[] = {{0, 0}, {8, 0}, {8, height}, {24, height}};
    scene = extruded(kerb, COUNT(kerb), cell, &vehicle);
    assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
}

/* Steps until one fails, which must leave the drive as it was. */
static trundle_status go(double distance, double step, double steer) {
    trundle_status status = TRUNDLE_OK;
    for (long i = lround(distance / step); i > 0 && status == TRUNDLE_OK; i--) {
        trundle_surface_drive before;
        memcpy(&before, &drive, sizeof drive);
        status = trundle_surface_drive_step(&scene, &drive, fixed(step), fixed(steer));
        if (status != TRUNDLE_OK) {
            assert_memory_equal(&drive, &before, sizeof drive);
        }
    }
    return status;
}

static double highest_wheel(void) {
    q16 highest = Q16_MIN;
    for (uint32_t i = 0; i < drive.pose.wheel_count; i++) {
        highest = drive.pose.wheels[i].centre.y > highest ? drive.pose.wheels[i].centre.y : highest;
    }
    return (highest - scene.vehicle.radius) * LSB;
}

static const double cells[] = {0, 0.02, 0.05}; /* 0 stands for triangles */
static const double strides[] = {0.004, 0.052, 0.37, 1, 2.7};

/* ---- The step of a pose ---- */

static double front_step(const struct section_point *ground, size_t count, double cell,
                         trundle_vehicle vehicle, double east) {
    scene = extruded(ground, count, cell, &vehicle);
    const trundle_placement at = placement_of(east, 10, 0, 0);
    assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
    assert_int_equal(drive.pose.wheels[TRUNDLE_REAR_LEFT].step, 0);
    return drive.pose.wheels[TRUNDLE_FRONT_LEFT].step * LSB;
}

static void a_step_runs_from_the_wheel_to_the_top(void **state) {
    (void)state;
    trundle_vehicle wide = saloon;
    wide.tyre = &trundle_wide_tyre;
    wide.tyre_width = Q16_ONE / 4;
    const struct section_point kerb[] = {{0, 0}, {12.5, 0}, {12.5, 0.125}, {24, 0.125}};
    const struct section_point wall[] = {{0, 0}, {12.5, 0}, {12.5, 1}, {24, 1}};
    assert_near(front_step(wall, 4, 0, wide, 9.5), 0.417039, 12 * LSB);
    assert_near(front_step(kerb, 4, 0, wide, 9), 0, 0);
    assert_near(front_step(kerb, 4, 0, wide, 10), 0, 0);
    assert_near(front_step(kerb, 4, 0, wide, 9.625), 0.026860, 4 * LSB);
    trundle_gap3 gap;
    assert_int_equal(trundle_surface_clearance(&scene, &drive.pose, &gap), TRUNDLE_OK);
    assert_near(gap.clearance * LSB, 0.122702, 8 * LSB);
}

static void a_narrow_ledge_or_a_crack_does_not_end_a_face(void **state) {
    (void)state;
    static const struct {
        struct section_point ground[8];
        double top;
    } cases[] = {
        /* Two risers and a narrow ledge; stairs; a crack; a slope beyond; a hump on the footway. */
        {{{0, 0}, {8, 0}, {8, 0.14}, {8.04, 0.14}, {8.04, 0.2}, {9, 0.2}, {10, 0.2}, {24, 0.2}},
         0.2},
        {{{0, 0}, {8, 0}, {8, 0.14}, {8.28, 0.14}, {8.28, 0.3}, {9, 0.3}, {10, 0.3}, {24, 0.3}},
         0.14},
        {{{0, 0}, {8, 0}, {8, 0.14}, {8.04, 0.14}, {8.04, 0}, {8.08, 0}, {8.08, 0.22}, {24, 0.22}},
         0.22},
        {{{0, 0}, {8, 0}, {8, 0.14}, {9, 0.9}, {10, 0.9}, {11, 0.9}, {12, 0.9}, {24, 0.9}}, 0.14},
        {{{0, 0},
          {8, 0},
          {8, 0.14},
          {8.14, 0.14},
          {8.14, 0.145},
          {9, 0.145},
          {10, 0.145},
          {24, 0.145}},
         0.14}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t cell = 0; cell < 2; cell++) {
            const double step = front_step(cases[i].ground, 8, cells[cell], car, 5.06);
            assert_true(highest_wheel() > 0.01);
            assert_near(step + highest_wheel(), cases[i].top, 3 * LSB);
        }
    }
}

static void only_ground_over_45_degrees_is_a_face(void **state) {
    (void)state;
    const struct section_point batter[] = {{0, 0}, {8, 0}, {9, 1}, {24, 1}};
    const struct section_point bank[] = {{0, 0}, {8, 0}, {9, 1.02}, {24, 1.02}};
    for (size_t cell = 0; cell < COUNT(cells); cell++) {
        assert_near(front_step(batter, 4, cells[cell], car, 5.4), 0, 0);
        const double step = front_step(bank, 4, cells[cell], car, 5.4);
        assert_near(step + highest_wheel(), 1.02, 3 * LSB);
    }
}

static double level(double east, double north) {
    return 0 * (east + north);
}

/* A square post, whose top is set back from its foot by 1 mm or more. */
static void the_corner_of_a_battered_post_is_a_face(void **state) {
    (void)state;
    trundle_point3 points[12] = {{Q16_INT(-9), 0, Q16_INT(-9)},
                                 {Q16_INT(9), 0, Q16_INT(-9)},
                                 {Q16_INT(9), 0, Q16_INT(9)},
                                 {Q16_INT(-9), 0, Q16_INT(9)}};
    trundle_triangle triangles[12] = {{{0, 1, 2}}, {{0, 2, 3}}, {{8, 9, 10}}, {{8, 10, 11}}};
    int32_t room[TRUNDLE_MESH_INDEX_LENGTH(12)];
    trundle_vehicle vehicle = car;
    vehicle.tyre = &trundle_wide_tyre;
    vehicle.tyre_width = fixed(0.2);
    seed_random(6);
    for (int i = 0; i < 100; i++) {
        const double height = uniform(1.5, 3);
        const double top = 0.1 - pow(10, uniform(-3, -1.5));
        const double turn = uniform(-0.4, 0.4);
        const double east = uniform(3.06, 3.08);
        for (uint32_t foot = 4; foot < 8; foot++) {
            const double x = cos(turn + foot * M_PI / 2);
            const double z = sin(turn + foot * M_PI / 2);
            const uint32_t next = 4 + (foot + 1) % 4;
            points[foot] = (trundle_point3){fixed(east + 0.1 * x), 0, fixed(0.1 * z - 0.75)};
            points[foot + 4] =
                (trundle_point3){fixed(east + top * x), fixed(height), fixed(top * z - 0.75)};
            triangles[foot] = (trundle_triangle){{foot, next, next + 4}};
            triangles[foot + 4] = (trundle_triangle){{foot, next + 4, foot + 4}};
        }
        trundle_mesh mesh = {
            .points = points, .triangles = triangles, .point_count = 12, .triangle_count = 12};
        assert_int_equal(trundle_mesh_index(&mesh, room, COUNT(room)), TRUNDLE_OK);
        assert_int_equal(trundle_surface_prepare_mesh(&scene, &mesh, &vehicle), TRUNDLE_OK);
        const trundle_placement at = placement_of(0, 0, 0, 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        /* The tyre leans, which lowers its lowest point by up to a few centimetres. */
        assert_near(drive.pose.wheels[TRUNDLE_FRONT_LEFT].step * LSB + highest_wheel(), height,
                    0.05);
    }
}

static void the_top_of_a_rock_is_its_summit(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 129, 0.125);
    *node_at(&map, 8, 8.75) = fixed(0.5);
    scene = scene_of(&map, &car);
    for (int i = -4; i <= 4; i++) {
        const trundle_placement at = placement_of(5.28, 8 + 0.02 * i, 0, 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        const trundle_wheel3 *wheel = &drive.pose.wheels[TRUNDLE_FRONT_LEFT];
        const double lowest =
            wheel->centre.y * LSB - 0.3 * ldexp(hypot(wheel->axis.x, wheel->axis.z), -30);
        assert_near(wheel->step * LSB + lowest, 0.5, 3 * LSB);
    }
}

/* A ridge 150 mm high starts under the left wheels, and runs up a hill of 1 in 10. A face is
 * followed for twice its step at most, in which the hill adds a fifth. */
static double ridge_up_a_hill(double east, double north) {
    return east / 10 + (east >= 8 && north == 8.75 ? 0.15 : 0);
}

static void the_flank_of_a_low_ridge_is_no_tall_step(void **state) {
    (void)state;
    const trundle_height_map map = map_of(ridge_up_a_hill, 129, 0.125);
    scene = scene_of(&map, &car);
    for (int i = -4; i <= 4; i++) {
        const trundle_placement at = placement_of(5.1, 8 + 0.005 * i, 0, 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        assert_in_range(drive.pose.wheels[TRUNDLE_FRONT_LEFT].step, fixed(0.05), fixed(0.22));
        assert_int_equal(go(1, 0.05, 0), TRUNDLE_OK);
    }
}

/* ---- Drives ---- */

static void a_kerb_blocks_just_when_it_is_too_high(void **state) {
    (void)state;
    static const double limits[] = {0.01, 0.05, 0.149, 0.15, 0.2};
    for (size_t i = 0; i < COUNT(cells) * COUNT(strides) * COUNT(limits) * 2; i++) {
        const double stride = strides[i / COUNT(cells) % COUNT(strides)];
        const double limit = limits[i / COUNT(cells) / COUNT(strides) % COUNT(limits)];
        const trundle_vehicle vehicle = climbing(i % 2 ? on_knife_edges(car) : car, limit);
        start_before(0.15, cells[i % COUNT(cells)], vehicle, placement_of(4.9, 8, 0, 0));
        assert_int_equal(go(5.4, stride, 0), limit < 0.15 ? TRUNDLE_STEP_TOO_HIGH : TRUNDLE_OK);
        assert_near(highest_wheel(), limit < 0.15 ? 0 : 0.15, 8 * LSB);
    }
}

static void a_small_wheel_is_blocked_on_coarse_cells(void **state) {
    (void)state;
    const trundle_vehicle rover = {
        .radius = fixed(0.0625), .wheelbase = fixed(0.3), .track = fixed(0.35)};
    start_before(0.14, 0.05, climbing(rover, 0.07), placement_of(7, 8, 0, 0));
    assert_int_equal(go(2, 0.3, 0), TRUNDLE_STEP_TOO_HIGH);
}

static void a_wheel_that_grazes_a_kerb_is_blocked(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(cells) * 3; i++) {
        const double stride = (double[]){0.0005, 0.052, 1}[i / COUNT(cells)];
        start_before(0.15, cells[i % COUNT(cells)], climbing(car, 0.01),
                     placement_of(7.1, 2, M_PI / 2 - 0.03, 0));
        assert_int_equal(go(6, stride, 0), TRUNDLE_STEP_TOO_HIGH);
        assert_near(highest_wheel(), 0, 0.001);
    }
}

static void a_drive_stops_at_a_wall_and_backs_away(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(cells) * COUNT(strides) * 4; i++) {
        const double stride = strides[i / COUNT(cells) % COUNT(strides)];
        const size_t kind = i / COUNT(cells) / COUNT(strides);
        const double way = kind % 2 ? -1 : 1;
        const double heading = (way > 0 ? 0 : M_PI) + (kind / 2 ? 0.4 : 0);
        start_before(i % 2 ? 2 : 6, cells[i % COUNT(cells)], car,
                     placement_of(way > 0 ? 4.3 : 6.9, 8, heading, 0));
        assert_int_equal(go(way * 8, way * stride, 0), TRUNDLE_STEP_TOO_HIGH);
        assert_near(highest_wheel(), 0, 8 * LSB);
        assert_true(fabs((double)drive.distance * LSB) > 0.4 - stride);
        assert_int_equal(go(-way * 2.7, -way * stride, 0), TRUNDLE_OK);
    }
}

/* Ground that is 128 m above a wheel cannot be measured, but it must not be passed through. */
static void a_wall_of_any_height_is_never_cut(void **state) {
    (void)state;
    seed_random(5);
    for (int i = 0; i < 400; i++) {
        const double height = pow(10, uniform(2, 4));
        const double batter = i % 2 ? 0 : height / uniform(100, 1000);
        const struct section_point cliff[] = {{0, 0}, {8, 0}, {8 + batter, height}, {200, height}};
        trundle_vehicle vehicle = car;
        vehicle.radius = fixed(uniform(0.1, 0.6));
        scene = extruded(cliff, COUNT(cliff), 0, &vehicle);
        const double room = uniform(0.1, 1.5) * vehicle.radius * LSB;
        const trundle_placement at = placement_of(8 - 2.7 - room, 10, 0, 0);
        trundle_surface_pose pose;
        const trundle_status status = trundle_surface_place(&scene, &at, &pose);
        if (status == TRUNDLE_OK) {
            const trundle_point3 hub = pose.wheels[TRUNDLE_FRONT_LEFT].centre;
            const double gap = (8 - hub.x * LSB) * height + hub.y * LSB * batter;
            assert_true(gap / hypot(height, batter) > (vehicle.radius - 6) * LSB);
        } else {
            assert_int_equal(status, TRUNDLE_STEEP);
            assert_true(room < 1.3 * vehicle.radius * LSB);
        }
    }
}

/* A rocker could also rest with one side up a riser and the other down. */
static void square_on_to_a_step_the_sides_are_alike(void **state) {
    (void)state;
    const trundle_vehicle rover = {.radius = fixed(0.0625),
                                   .wheelbase = fixed(0.305),
                                   .track = fixed(0.358),
                                   .suspension = &trundle_rocker,
                                   .pivot = {fixed(0.1525), fixed(0.1505)}};
    for (int i = 0; i < 8; i++) {
        start_before(0.1 + 0.02 * i, 0, rover, placement_of(7, 10, 0, 0));
        for (int mm = 7550; mm < 8050; mm += 2) {
            const trundle_placement at = placement_of(mm / 1000.0, 10, 0, 0);
            trundle_surface_pose pose;
            assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
            assert_near(pose.roll * LSB, 0, 0.001);
            assert_near(pose.rocker * LSB, 0, 0.001);
        }
    }
}

static void no_step_jumps_a_thin_wall_or_a_trench(void **state) {
    (void)state;
    const struct section_point fence[] = {{0, 0}, {8, 0}, {8, 1}, {8.02, 1}, {8.02, 0}, {24, 0}};
    const struct section_point trench[] = {{0, 0},      {8, 0},   {8, -0.6},
                                           {8.1, -0.6}, {8.1, 0}, {24, 0}};
    const trundle_vehicle sledge = on_knife_edges(car);
    trundle_vehicle trolley = car;
    trolley.radius = fixed(0.03);
    seed_random(3);
    for (size_t i = 0; i < drive_count; i++) {
        scene =
            extruded(i % 4 < 2 ? fence : trench, 6, cells[i % 2], i % 8 < 4 ? &sledge : &trolley);
        const trundle_placement at = placement_of(uniform(2, 4), 8, uniform(-0.5, 0.5), 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        assert_int_equal(go(8.1, 2.7, 0), TRUNDLE_STEP_TOO_HIGH);
    }
}

/* A wheel that was raised would lean inwards, and could rest its side on the fence's top. */
static void a_wheel_stands_beside_a_fence_under_the_body(void **state) {
    (void)state;
    const struct section_point fence[] = {{0, 0}, {8, 0}, {8, 0.6}, {8.3, 0.6}, {8.3, 0}, {24, 0}};
    scene = extruded(fence, COUNT(fence), 0, &car);
    for (int mm = 1; mm < 120; mm++) {
        const trundle_placement at = placement_of(8 + 0.75 - mm / 1000.0, 8, M_PI / 2, 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        assert_near(highest_wheel(), 0, 4 * LSB);
    }
}

static void a_knife_edge_stops_at_a_wall_with_no_thickness(void **state) {
    (void)state;
    const struct section_point fin[] = {{0, 0}, {8, 0}, {8, 1}, {8, 0}, {24, 0}};
    const trundle_vehicle sledge = on_knife_edges(car);
    scene = extruded(fin, COUNT(fin), 0, &sledge);
    seed_random(4);
    for (int i = 0; i < 20; i++) {
        const trundle_placement at = placement_of(uniform(3, 4), 8, uniform(-0.5, 0.5), 0);
        assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
        const trundle_arc arc = {Q16_INT(4), 0, Q16_INT(-2)};
        trundle_arc_end end;
        assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, &arc, &end), TRUNDLE_OK);
        assert_int_equal(end.reason, TRUNDLE_STEP_TOO_HIGH);
        assert_int_equal(go(4, uniform(0.05, 1), 0), TRUNDLE_STEP_TOO_HIGH);
        assert_true(drive.pose.wheels[TRUNDLE_FRONT_LEFT].centre.x <= Q16_INT(8));
    }
}

static void one_sheet_over_another_is_a_kerb(void **state) {
    (void)state;
    const struct section_point sheets[] = {{0, 0}, {24, 0}, {NAN, NAN}, {8, 0.15}, {24, 0.15}};
    const double step = front_step(sheets, COUNT(sheets), 0, climbing(car, 0.1), 5.06);
    assert_near(step + highest_wheel(), 0.15, 3 * LSB);
    assert_int_equal(go(1, 0.05, 0), TRUNDLE_STEP_TOO_HIGH);
    assert_int_equal(go(-1, -0.05, 0), TRUNDLE_OK);
}

static void a_drive_never_sticks_at_a_ledge(void **state) {
    (void)state;
    seed_random(5);
    for (size_t i = 0; i < drive_count; i++) {
        const double drop = uniform(0.8, 1);
        trundle_vehicle vehicle = i % 5 == 4 ? on_knife_edges(car) : car;
        vehicle.tyre = i % 4 == 3 ? &trundle_wide_tyre : NULL;
        vehicle.tyre_width = i % 4 == 3 ? fixed(0.2) : 0;
        start_before(-drop, cells[i % COUNT(cells)], vehicle,
                     placement_of(4, 12, uniform(-1, 1), 0));
        const trundle_status status = go(12, uniform(0.05, 0.2), 0);
        if (status != TRUNDLE_OK) {
            fail_msg("drive %zu: %s", i, trundle_status_text(status));
        }
        assert_near(highest_wheel(), -drop, 3 * LSB);
    }
}

static void out_and_back_ends_where_it_began(void **state) {
    (void)state;
    seed_random(7);
    for (size_t i = 0; i < 36; i++) {
        const trundle_vehicle vehicle = climbing(i % 4 ? on_knife_edges(car) : car, INFINITY);
        const double east = uniform(3, 4);
        const double heading = i < 12 ? 0 : uniform(-0.6, 0.6);
        const double stride = i < 24 ? 1 : 0.1;
        start_before(i % 2 ? 0.5 : -0.5, cells[i % COUNT(cells)], vehicle,
                     placement_of(east, 12, heading, 0));
        assert_int_equal(go(9, stride, 0), TRUNDLE_OK);
        assert_int_equal(go(-9, -stride, 0), TRUNDLE_OK);
        assert_int_equal(drive.distance, 0);
        assert_near(hypot(drive.pose.placement.x * LSB - east, -drive.pose.placement.z * LSB - 12),
                    0, 0.01);
    }
}

/* ---- Limits ---- */

static double steepening(double east, double north) {
    return 0 * north + east * east / 40;
}

static double twisting(double east, double north) {
    return east * east * (north - 10) / 200;
}

static void start_on(double (*ground)(double, double), const trundle_vehicle *vehicle,
                     trundle_placement at) {
    const trundle_height_map map = map_of(ground, 201, 0.1);
    scene = scene_of(&map, vehicle);
    assert_int_equal(trundle_surface_drive_start(&scene, &at, &drive), TRUNDLE_OK);
}

static void a_drive_stops_at_each_limit_and_backs_away(void **state) {
    (void)state;
    trundle_vehicle vehicle = car;
    vehicle.max_tilt = fixed(0.3);
    start_on(steepening, &vehicle, placement_of(2, 10, 0, 0));
    assert_int_equal(go(12, 0.02, 0), TRUNDLE_TILTED);
    assert_near(drive.pose.pitch * LSB, 0.2995, 0.0006);
    assert_int_equal(go(-1, -0.02, 0), TRUNDLE_OK);

    /* From beyond the limit, it can drive out but no further in. */
    start_on(steepening, &vehicle, placement_of(9, 10, 0, 0));
    assert_int_equal(go(1, 0.1, 0), TRUNDLE_TILTED);
    assert_int_equal(go(-7, -0.1, 0), TRUNDLE_OK);

    vehicle = car;
    vehicle.max_twist = fixed(0.15);
    start_on(twisting, &vehicle, placement_of(1, 10, 0, 0));
    assert_int_equal(go(12, 0.02, 0), TRUNDLE_JOINT_AT_LIMIT);
    assert_near(drive.pose.twist * LSB, 0.1495, 0.0006);

    /* It tips over backward where tan(pitch) is x / y. */
    vehicle = car;
    vehicle.centre_of_mass = (trundle_point){fixed(0.4), fixed(1.3)};
    start_on(steepening, &vehicle, placement_of(2, 10, 0, 0));
    assert_int_equal(go(12, 0.02, 0), TRUNDLE_TIPS);
    assert_near(drive.pose.pitch * LSB, atan(0.4 / 1.0) - 0.0005, 0.0006);
    assert_int_equal(go(-1, -0.02, 0), TRUNDLE_OK);
}

static void a_trailer_stops_a_train(void **state) {
    (void)state;
    trundle_vehicle tug = car;
    tug.hitch = (trundle_point){fixed(-1), fixed(0.4)};
    trundle_trailer trailer = {
        .radius = fixed(0.2), .track = fixed(1.4), .coupling = {fixed(2), fixed(0.4)}};
    static const struct {
        double max_step, max_tilt;
        int is_tandem;
        trundle_status status;
    } cases[] = {{0, 0, 0, TRUNDLE_STEP_TOO_HIGH},
                 {0.3, 0, 0, TRUNDLE_OK},
                 {0.3, 0.05, 0, TRUNDLE_TILTED},
                 {0.3, 0, 1, TRUNDLE_JOINT_AT_LIMIT}};
    for (size_t i = 0; i < COUNT(cases) * COUNT(cells); i++) {
        const size_t kind = i / COUNT(cells);
        trailer.max_step = fixed(cases[kind].max_step);
        trailer.max_tilt = fixed(cases[kind].max_tilt);
        trailer.suspension = cases[kind].is_tandem ? &trundle_tandem : NULL;
        trailer.tandem = cases[kind].is_tandem ? fixed(0.6) : 0;
        trailer.max_bogie = cases[kind].is_tandem ? fixed(0.2) : 0;
        start_before(0.25, cells[i % COUNT(cells)], tug, placement_of(4.5, 8, 0, 0));
        trundle_surface_train train;
        trundle_surface_train_drive rig;
        assert_int_equal(trundle_surface_train_prepare(&train, &scene, &trailer, 1), TRUNDLE_OK);
        trundle_status status =
            trundle_surface_train_start(&train, &drive.pose.placement, NULL, &rig);
        for (int step = 0; step < 16 && status == TRUNDLE_OK; step++) {
            status = trundle_surface_train_step(&train, &rig, Q16_ONE / 2, 0);
        }
        assert_int_equal(status, cases[kind].status);
        const uint32_t last = rig.trailers[0].wheel_count - 1;
        assert_near((double)rig.spins[0][last] * LSB * 0.2, (double)rig.car.distance * LSB, 0.15);
        assert_int_equal(trundle_surface_train_step(&train, &rig, -Q16_ONE / 2, 0), TRUNDLE_OK);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) {
        drive_count = strtoul(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_runs_from_the_wheel_to_the_top),
        cmocka_unit_test(a_narrow_ledge_or_a_crack_does_not_end_a_face),
        cmocka_unit_test(only_ground_over_45_degrees_is_a_face),
        cmocka_unit_test(the_corner_of_a_battered_post_is_a_face),
        cmocka_unit_test(the_top_of_a_rock_is_its_summit),
        cmocka_unit_test(the_flank_of_a_low_ridge_is_no_tall_step),
        cmocka_unit_test(a_kerb_blocks_just_when_it_is_too_high),
        cmocka_unit_test(a_small_wheel_is_blocked_on_coarse_cells),
        cmocka_unit_test(a_wheel_that_grazes_a_kerb_is_blocked),
        cmocka_unit_test(a_drive_stops_at_a_wall_and_backs_away),
        cmocka_unit_test(a_wall_of_any_height_is_never_cut),
        cmocka_unit_test(square_on_to_a_step_the_sides_are_alike),
        cmocka_unit_test(no_step_jumps_a_thin_wall_or_a_trench),
        cmocka_unit_test(a_wheel_stands_beside_a_fence_under_the_body),
        cmocka_unit_test(a_knife_edge_stops_at_a_wall_with_no_thickness),
        cmocka_unit_test(one_sheet_over_another_is_a_kerb),
        cmocka_unit_test(a_drive_never_sticks_at_a_ledge),
        cmocka_unit_test(out_and_back_ends_where_it_began),
        cmocka_unit_test(a_drive_stops_at_each_limit_and_backs_away),
        cmocka_unit_test(a_trailer_stops_a_train),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
