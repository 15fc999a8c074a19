/* Forms of height map, their edges and holes, and what each call refuses. */
#include "terrain.h"

#define assert_status(call, status) assert_int_equal(call, TRUNDLE_##status)

static trundle_surface_scene scene;
static trundle_surface_pose pose;
static trundle_gap3 gap;

static double level(double east, double north) {
    return 0 * (east + north);
}

static double tilted(double east, double north) {
    return east / 4 + north / 8;
}

static trundle_status place(const trundle_height_map *map, double east, double north) {
    scene = scene_of(map, &saloon);
    const trundle_placement at = placement_of(east, north, 0, 0);
    return trundle_surface_place(&scene, &at, &pose);
}

static void heights_are_read_in_every_form(void **state) {
    (void)state;
    enum { SIDE = 21 };
    static uint8_t bytes[SIDE * SIDE];
    static uint16_t words[SIDE * SIDE];
    trundle_height_map map = map_of(tilted, SIDE, 1);
    for (size_t i = 0; i < COUNT(bytes); i++) {
        words[i] = bytes[i] = (uint8_t)(map_heights[i] / (Q16_ONE / 8));
    }
    bytes[0] = UINT8_MAX;
    words[0] = UINT16_MAX;
    for (uint32_t form = TRUNDLE_HEIGHTS_U8; form <= TRUNDLE_HEIGHTS_U16; form++) {
        map.heights = (trundle_heights){form == TRUNDLE_HEIGHTS_U8 ? (void *)bytes : (void *)words,
                                        form, Q16_INT(100), TRUNDLE_Q32_RATIO(1, 8)};
        q16 height;
        map.has_holes = 0;
        assert_status(trundle_height_map_node(&map, 0, 0, &height), OK);
        assert_near(height * LSB, 100 + (form == TRUNDLE_HEIGHTS_U8 ? 255 : 65535) / 8.0, 0);
        map.has_holes = 1;
        assert_status(trundle_height_map_node(&map, 0, 0, &height), OFF_SURFACE);
        assert_status(trundle_height_map_at(&map, fixed(3.25), fixed(-7.5), &height), OK);
        assert_near(height * LSB, 100 + tilted(3.25, 7.5), 0);
        assert_status(place(&map, 10, 10), OK);
        assert_near(pose.pitch * LSB, atan(0.25), 2 * LSB);
        assert_status(trundle_surface_clearance(&scene, &pose, &gap), OK);
        assert_near(gap.clearance * LSB, 0.125 * sqrt(1 + 1.0 / 16 + 1.0 / 64), 3 * LSB);
    }
}

static void edges_and_holes(void **state) {
    (void)state;
    trundle_height_map map = map_of(level, 81, 0.25);
    q16 height;
    assert_status(trundle_height_map_at(&map, Q16_INT(20), 0, &height), OK);
    assert_status(trundle_height_map_at(&map, Q16_INT(20) + 4, 0, &height), OFF_SURFACE);
    assert_status(trundle_height_map_at(&map, Q16_INT(30), 0, &height), OFF_SURFACE);
    assert_status(trundle_height_map_node(&map, 0, 81, &height), OFF_SURFACE);
    assert_status(place(&map, 10, 0.75), OK); /* flush with the edge */
    assert_status(trundle_surface_clearance(&scene, &pose, &gap), OFF_SURFACE);
    assert_status(place(&map, 10, 0.74), OFF_SURFACE);
    assert_status(place(&map, 10, 0.875), OK);
    assert_status(trundle_surface_clearance(&scene, &pose, &gap), OK);

    *node_at(&map, 11.5, 10) = TRUNDLE_NO_HEIGHT;
    assert_status(place(&map, 10, 10), OK);
    assert_status(trundle_surface_clearance(&scene, &pose, &gap), OFF_SURFACE);
    assert_status(place(&map, 11.5, 10.75), OFF_SURFACE);
    *node_at(&map, 11.5, 10) = Q16_INT(300);
    assert_status(place(&map, 10, 10), OK);
    assert_status(trundle_surface_clearance(&scene, &pose, &gap), STEEP);
    assert_status(trundle_height_map_at(&map, fixed(11.4), fixed(-10.01), &height), STEEP);
    *node_at(&map, 11.5, 10) = Q16_INT(32001);
    assert_status(place(&map, 11.5, 10), OUT_OF_SPAN);
    assert_status(place(&map, 32001, 10), OUT_OF_SPAN);
    assert_status(place(&map, 10, 32001), OUT_OF_SPAN);

    map.repeats = 1;
    assert_status(trundle_height_map_node(&map, 46 - 81, 40 + 5 * 81, &height), OK);
    assert_int_equal(height, Q16_INT(32001));
}

static void maps_out_of_range(void **state) {
    (void)state;
    const trundle_height_map good = map_of(level, 81, 0.25);
    trundle_height_map maps[12];
    for (size_t i = 0; i < COUNT(maps); i++) {
        maps[i] = good;
    }
    maps[0].columns = maps[1].rows = 1;
    maps[2].columns = maps[3].rows = TRUNDLE_MAX_MAP_SIDE + 1;
    maps[4].columns = maps[4].rows = 16385;
    maps[5].spacing = TRUNDLE_MIN_MAP_SPACING - 1;
    maps[6].spacing = TRUNDLE_MAX_MAP_SPACING + 1;
    maps[7].x = maps[8].z = INT64_MAX;
    maps[9].x = maps[10].z = INT64_MIN;
    maps[11].heights.form = 3;
    for (size_t i = 0; i < COUNT(maps); i++) {
        q16 height;
        assert_status(trundle_surface_prepare(&scene, &maps[i], &saloon), BAD_HEIGHTS);
        assert_status(trundle_height_map_at(&maps[i], 0, 0, &height), BAD_HEIGHTS);
        assert_status(trundle_height_map_node(&maps[i], 0, 0, &height), BAD_HEIGHTS);
    }
    assert_status(trundle_surface_place(&scene, &pose.placement, &pose), NOT_PREPARED);
}

static void vehicles_out_of_range(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 81, 1.0 / 512);
    static const struct {
        q16 radius, wheelbase, track;
        trundle_status status;
    } cases[] = {{Q16_ONE, Q16_INT(8), TRUNDLE_MIN_SURFACE_TRACK, TRUNDLE_OK},
                 {-2, Q16_ONE, Q16_ONE, TRUNDLE_BAD_RADIUS},
                 {0, Q16_ONE, TRUNDLE_MIN_SURFACE_TRACK - 1, TRUNDLE_TRACK_TOO_NARROW},
                 {0, Q16_INT(64) + 1, Q16_ONE, TRUNDLE_TOO_BIG_FOR_SURFACE},
                 {0, Q16_INT(8) + 1, Q16_ONE, TRUNDLE_CELLS_TOO_SMALL},
                 {Q16_ONE + 1, Q16_ONE, Q16_ONE, TRUNDLE_CELLS_TOO_SMALL}};
    const trundle_surface_scene good = scene_of(&map, &saloon);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const trundle_vehicle vehicle = {
            .radius = cases[i].radius, .wheelbase = cases[i].wheelbase, .track = cases[i].track};
        const trundle_trailer trailer = {
            .radius = vehicle.radius, .track = vehicle.track, .coupling = {vehicle.wheelbase, 0}};
        trundle_surface_train train;
        assert_int_equal(trundle_surface_prepare(&scene, &map, &vehicle), cases[i].status);
        assert_int_equal(trundle_surface_train_prepare(&train, &good, &trailer, 1),
                         cases[i].status);
    }
}

static void poses_that_no_scene_gave(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 81, 0.25);
    assert_status(place(&map, 10, 10), OK);
    trundle_surface_pose poses[12];
    for (size_t i = 0; i < COUNT(poses); i++) {
        poses[i] = pose;
    }
    poses[0].body.radius = -1;
    poses[1].body.radius = TRUNDLE_MAX_RADIUS + 1;
    poses[2].body.forward.x = poses[3].body.up.y = poses[4].body.right.z = INT32_MIN;
    poses[5].body.up = poses[6].body.right = pose.body.forward;
    poses[7].body.right = pose.body.up;
    trundle_point3 point = {0, 0, 0};
    for (size_t i = 0; i < 8; i++) {
        assert_status(trundle_surface_clearance(&scene, &poses[i], &gap), BAD_POSE);
        assert_status(trundle_transform3_point(&poses[i].body, &point, &point), BAD_POSE);
    }
    poses[8].body.axle.y = Q16_MAX;
    poses[9].body.axle.y = Q16_MIN;
    poses[10].body.axle.x = Q16_MAX;
    assert_status(trundle_surface_clearance(&scene, &poses[8], &gap), STEEP);
    assert_status(trundle_surface_clearance(&scene, &poses[9], &gap), STEEP);
    assert_status(trundle_surface_clearance(&scene, &poses[10], &gap), OUT_OF_SPAN);
    static const trundle_point3 far[] = {{Q16_MAX, 0, 0}, {0, Q16_MIN, 0}, {0, 0, Q16_MIN}};
    for (size_t i = 0; i < COUNT(far); i++) {
        assert_status(trundle_transform3_point(&pose.body, &far[i], &point), OUT_OF_SPAN);
    }
    assert_status(trundle_transform3_point(&poses[9].body, &point, &point), OUT_OF_SPAN);
    scene.vehicle.underside_count = 0;
    assert_status(trundle_surface_clearance(&scene, &pose, &gap), NO_UNDERSIDE);
}

static void trains_that_cannot_stand(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 81, 0.25);
    const trundle_trailer cart = {.track = Q16_ONE, .coupling = {Q16_ONE, 0}};
    trundle_surface_train train;
    trundle_surface_train_drive drive;
    assert_status(place(&map, 10, 10), OK);
    assert_status(trundle_surface_train_prepare(&train, &scene, &cart, 4), BAD_TRAILER_COUNT);
    assert_status(trundle_surface_tow(&train, &pose, NULL, drive.trailers), NOT_PREPARED);
    assert_status(trundle_surface_train_prepare(&train, &scene, NULL, 0), OK);
    assert_status(trundle_surface_tow(&train, &pose, NULL, NULL), OK);
    assert_status(trundle_surface_train_prepare(&train, &scene, &cart, 1), OK);
    assert_status(trundle_surface_trailer_clearance(&train, 1, drive.trailers, &gap),
                  BAD_TRAILER_COUNT);
    static const q16 heights[] = {Q16_INT(2), Q16_INT(200), Q16_INT(-200)};
    for (size_t i = 0; i < COUNT(heights); i++) {
        pose.body.axle.y = heights[i];
        assert_status(trundle_surface_tow(&train, &pose, NULL, drive.trailers), OUT_OF_REACH);
    }
    pose.body.radius = -1;
    assert_status(trundle_surface_tow(&train, &pose, NULL, drive.trailers), BAD_POSE);
    trundle_placement at = placement_of(1, 10, 0, 0);
    assert_status(trundle_surface_train_start(&train, &at, NULL, &drive), OFF_SURFACE);
    at.steer = TRUNDLE_MAX_STEER + 1;
    assert_status(trundle_surface_train_start(&train, &at, NULL, &drive), BAD_STEER);
    assert_status(trundle_surface_drive_start(&scene, &at, &drive.car), BAD_STEER);
}

static void null_arguments(void **state) {
    (void)state;
    const trundle_height_map map = map_of(level, 81, 0.25);
    const trundle_trailer cart = {.track = Q16_ONE, .coupling = {Q16_ONE, 0}};
    trundle_surface_scene other;
    trundle_surface_train train;
    trundle_surface_train spare;
    trundle_surface_train_drive drive = {0};
    trundle_point3 point = {0, 0, 0};
    assert_status(place(&map, 10, 10), OK);
    assert_status(trundle_surface_train_prepare(&train, &scene, &cart, 1), OK);
    for (int missing = 0; missing < 3; missing++) {
#define UNLESS(index, pointer) (missing == (index) ? NULL : (pointer))
#define UNLESS_ODD(pointer) (missing % 2 == 1 ? NULL : (pointer))
#define UNLESS_EVEN(pointer) (missing % 2 == 0 ? NULL : (pointer))
        const trundle_surface_scene *in = UNLESS(0, &scene);
        const trundle_surface_train *towing = UNLESS(0, &train);
        const trundle_placement *at = UNLESS(1, &pose.placement);
        const trundle_status statuses[] = {
            trundle_surface_prepare(UNLESS(0, &other), UNLESS(1, &map), UNLESS(2, &saloon)),
            trundle_surface_place(in, at, UNLESS(2, &pose)),
            trundle_surface_clearance(in, UNLESS(1, &pose), UNLESS(2, &gap)),
            trundle_surface_drive_start(in, at, UNLESS(2, &drive.car)),
            trundle_surface_drive_step(UNLESS_ODD(&scene), UNLESS_EVEN(&drive.car), 0, 0),
            trundle_surface_train_prepare(UNLESS(1, &spare), in, UNLESS(2, &cart), 1),
            trundle_surface_tow(towing, UNLESS(1, &pose), NULL, UNLESS(2, drive.trailers)),
            trundle_surface_trailer_clearance(towing, 0, UNLESS(1, drive.trailers),
                                              UNLESS(2, &gap)),
            trundle_surface_train_start(towing, at, NULL, UNLESS(2, &drive)),
            trundle_surface_train_step(UNLESS_ODD(&train), UNLESS_EVEN(&drive), 0, 0),
            trundle_transform3_point(UNLESS(0, &pose.body), UNLESS(1, &point), UNLESS(2, &point)),
            trundle_height_map_at(UNLESS_ODD(&map), 0, 0, UNLESS_EVEN(&point.y)),
            trundle_height_map_node(UNLESS_ODD(&map), 0, 0, UNLESS_EVEN(&point.y))};
        for (size_t i = 0; i < COUNT(statuses); i++) {
            assert_status(statuses[i], NULL_ARGUMENT);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_are_read_in_every_form),
        cmocka_unit_test(edges_and_holes),
        cmocka_unit_test(maps_out_of_range),
        cmocka_unit_test(vehicles_out_of_range),
        cmocka_unit_test(poses_that_no_scene_gave),
        cmocka_unit_test(trains_that_cannot_stand),
        cmocka_unit_test(null_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
