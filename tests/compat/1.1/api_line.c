/* The names that release 1.1 adds along a line, used as a program would. Expected values come
 * from geometry: the ground is level up to x = 0 and then climbs 3 in 4, as in 1.0/ramp.csv. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <trundle/trundle.h>

#define assert_ok(call) assert_int_equal(call, TRUNDLE_OK)
#define assert_near(value, expected) assert_true(fabs((double)(value) - (expected)*65536.0) <= 4)

extern const trundle_scene baked_tractor, baked_hills;
extern const trundle_train baked_tractor_train;

static const trundle_point ramp[] = {
    {Q16_INT(-20), 0}, {0, 0}, {Q16_INT(16), Q16_INT(12)}, {Q16_INT(30), Q16_INT(12)}};
static const trundle_ground ground = {.kind = &trundle_profile_kind, .points = ramp, .count = 4};
static const trundle_point floor_pan[] = {{0, Q16_RATIO(1, 4)}, {Q16_INT(2), Q16_RATIO(1, 4)}};
static const trundle_vehicle tractor = {.radius = Q16_RATIO(3, 4),
                                        .wheelbase = Q16_RATIO(9, 4),
                                        .underside = floor_pan,
                                        .underside_count = 2,
                                        .front_radius = Q16_RATIO(3, 8),
                                        .width = Q16_INT(2),
                                        .hitch = {Q16_INT(-1), Q16_RATIO(1, 2)}};
static const trundle_trailer cart = {.radius = Q16_RATIO(1, 4),
                                     .track = Q16_ONE,
                                     .underside = floor_pan,
                                     .underside_count = 2,
                                     .width = Q16_ONE,
                                     .coupling = {Q16_INT(3), Q16_RATIO(1, 2)},
                                     .hitch = {0, 0}};

static void statuses_keep_their_numbers(void **state) {
    (void)state;
    const trundle_status in_order[] = {TRUNDLE_OUT_OF_REACH,
                                       TRUNDLE_BAD_HITCH,
                                       TRUNDLE_BAD_TRAILER_COUNT,
                                       TRUNDLE_BAD_HEIGHTS,
                                       TRUNDLE_BAD_WIDTH,
                                       TRUNDLE_BAD_DISTANCE,
                                       TRUNDLE_STEEP,
                                       TRUNDLE_OFF_SURFACE,
                                       TRUNDLE_JACKKNIFE,
                                       TRUNDLE_BAD_STEER,
                                       TRUNDLE_CELLS_TOO_SMALL,
                                       TRUNDLE_TOO_BIG_FOR_SURFACE,
                                       TRUNDLE_TRACK_TOO_NARROW,
                                       TRUNDLE_CANNOT_BAKE};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        assert_int_equal(in_order[i], 21 + i);
    }
}

static void descriptions(void **state) {
    (void)state;
    const trundle_vehicle sledge = {.radius = Q16_ONE, .front_radius = TRUNDLE_KNIFE_EDGE};
    const trundle_trailer trailers[TRUNDLE_MAX_TRAILERS] = {{.radius = Q16_ONE}};
    const trundle_q32 tenth = TRUNDLE_Q32_RATIO(1, 10);
    const trundle_heights heights = {.form = TRUNDLE_HEIGHTS_Q16, .scale = tenth};
    assert_int_equal(trundle_front_radius(&sledge), trailers[2].radius);
    assert_int_equal(heights.scale, 429496730);
    assert_int_not_equal(TRUNDLE_HEIGHTS_U8, TRUNDLE_HEIGHTS_U16);
}

static void paths(void **state) {
    (void)state;
    trundle_piece pieces[TRUNDLE_PIECES_FOR(4)];
    trundle_path path;
    trundle_wheel wheel;
    trundle_q48 length = 0;
    assert_ok(trundle_path_prepare(&path, &ground, Q16_RATIO(1, 2), pieces, TRUNDLE_PIECES_FOR(4)));
    assert_near(path.radius, 0.5);
    assert_ok(trundle_path_rest(&path, Q16_INT(4), &wheel));
    assert_near(wheel.centre.y, 3.625);
    assert_ok(trundle_path_reach(&path, wheel.centre, Q16_RATIO(-5, 2), &wheel));
    assert_near(wheel.centre.x, 2);
    assert_int_equal(trundle_path_reach(&path, wheel.centre, TRUNDLE_MAX_REACH + 1, &wheel),
                     TRUNDLE_BAD_DISTANCE);
    assert_ok(trundle_path_rest_at_contact(&path, Q16_RATIO(43, 10), &wheel));
    assert_near(wheel.centre.x, 4);
    assert_ok(trundle_path_rest_at_distance(&path, NULL, Q16_INT(3), &wheel));
    assert_ok(trundle_path_length(&path, NULL, &wheel, &length));
    assert_ok(trundle_path_spin(&path, length, &length));
    assert_near(length, 6);

    trundle_segment segment = {.shape = TRUNDLE_PIECE_WALL};
    uint32_t arcs = 0;
    for (uint32_t i = 0; i < trundle_path_segment_count(&path); i++) {
        assert_ok(trundle_path_segment(&path, i, &segment));
        assert_true(segment.shape != TRUNDLE_PIECE_WALL && segment.shape != TRUNDLE_PIECE_STEEP);
        if (segment.shape == TRUNDLE_PIECE_ARC) {
            const trundle_point_q32 start = segment.start;
            assert_near(segment.pivot.x, 16);
            assert_near(start.x >> 16, 15.7);
            assert_near(segment.end.y >> 16, 12.5);
            assert_near((segment.end_length - segment.start_length) >> 16, 0.5 * atan2(3, 4));
            arcs++;
        }
    }
    assert_int_equal(arcs, 1);
    assert_int_equal(segment.shape, TRUNDLE_PIECE_LINE);
}

static void count_round(void *context, const trundle_round *round) {
    assert_int_equal(round->number, ++*(uint32_t *)context);
}

static void assert_tractor(const trundle_scene *scene) {
    uint32_t rounds = 0;
    trundle_pose pose;
    trundle_q48 distance = 0;
    assert_ok(trundle_place_observed(scene, Q16_INT(-10), &(trundle_observer){count_round, &rounds},
                                     &pose));
    assert_true(rounds > 0 && pose.front.is_front);
    assert_near(pose.front.centre.y, 0.375);
    assert_near(pose.level.y, -0.375);
    assert_near(trundle_pitch(&pose), 0);
    assert_ok(trundle_distance(scene, NULL, &pose.front, &distance));
    assert_ok(trundle_front_spin(scene, distance, &distance));
    assert_near(distance, 12.25 / 0.375);

    trundle_transform body;
    trundle_point hitch;
    assert_ok(trundle_place(scene, Q16_INT(8), &pose));
    assert_ok(trundle_body_transform(scene, &pose, &body));
    assert_near(body.sine >> 14, 0.6);
    assert_ok(trundle_transform_point(&body, scene->vehicle.hitch, &hitch));
    assert_near(hitch.x, 8 - 0.8 + 0.25 * 0.6);

    q16 heights[3];
    trundle_path front;
    assert_ok(trundle_ground_heights(scene, Q16_INT(-4), Q16_INT(4), 3, heights));
    assert_near(heights[2], 3);
    assert_ok(trundle_scene_paths(scene, NULL, &front));
    assert_near(front.radius, 0.375);
}

static void assert_train(const trundle_train *train) {
    trundle_train_drive drive;
    trundle_trailer_pose behind;
    trundle_gap gap;
    assert_ok(trundle_train_start(train, Q16_INT(8), &drive));
    assert_ok(trundle_train_step(train, &drive, Q16_RATIO(5, 4)));
    assert_near(drive.car.pose.rear.centre.x, 9);
    assert_true(fabs((double)drive.wheels[0].spin / 65536 - 5) < 1e-3);
    assert_ok(trundle_tow(train, &drive.car.pose, &behind));
    assert_near(behind.wheel.centre.x, drive.trailers[0].wheel.centre.x / 65536.0);
    assert_near(behind.hitch.x, 9 - 0.8 + 0.25 * 0.6);
    assert_near(trundle_trailer_pitch(&behind), atan2(3, 4));
    assert_ok(trundle_trailer_clearance(train, 0, &behind, &gap));
    assert_near(gap.clearance, 0.25 / 0.8);
    assert_near(train->paths[0].radius, 0.25);
}

static void count_text(void *context, const char *text) {
    *(size_t *)context += strlen(text);
}

static void a_tractor_and_trailer(void **state) {
    (void)state;
    enum { PIECES = 3 * TRUNDLE_PIECES_FOR(4) };
    trundle_piece pieces[PIECES];
    trundle_scene scene;
    trundle_train train;
    size_t written = 0;
    assert_ok(trundle_prepare(&scene, &ground, &tractor, pieces, PIECES));
    const uint32_t used = trundle_pieces_used(&scene);
    assert_ok(trundle_train_prepare(&train, &scene, &cart, 1, pieces + used, PIECES - used));
    assert_tractor(&scene);
    assert_train(&train);
    assert_ok(trundle_bake(&train, "name", &(trundle_writer){count_text, &written}));
    assert_true(written > 0);
}

static void baked_scenes(void **state) {
    (void)state;
    trundle_pose pose;
    assert_tractor(&baked_tractor);
    assert_train(&baked_tractor_train);
    assert_ok(trundle_place(&baked_hills, Q16_ONE, &pose));
    assert_near(pose.front.centre.x, 2.97751);
}

static void a_drive_round_a_loop(void **state) {
    (void)state;
    static const uint8_t level[8] = {4, 4, 4, 4, 4, 4, 4, 4};
    const trundle_strip strip = {.heights = {.values = level,
                                             .form = TRUNDLE_HEIGHTS_U8,
                                             .offset = Q16_ONE,
                                             .scale = TRUNDLE_Q32_RATIO(1, 4)},
                                 .spacing = Q16_ONE,
                                 .loops = 1};
    const trundle_ground loop = {.kind = &trundle_strip_kind, .strip = &strip, .count = 8};
    trundle_scene scene;
    trundle_drive drive;
    assert_true(TRUNDLE_MIN_STRIP_SPACING <= 64 && TRUNDLE_MAX_STRIP_SPACING >= Q16_INT(100));
    assert_true(TRUNDLE_MAX_STRIP_EXTENT >= Q16_INT(16000));
    assert_ok(trundle_prepare(&scene, &loop, &tractor, NULL, 0));
    assert_ok(trundle_drive_start(&scene, 0, &drive));
    assert_ok(trundle_drive_step(&scene, &drive, Q16_INT(9)));
    assert_int_equal(drive.laps, 1);
    assert_near(drive.pose.rear.centre.x, 1);
    assert_near(drive.pose.rear.centre.y, 2.75);
    assert_near(drive.distance, 9);
    const trundle_turning rear = drive.rear;
    assert_near(rear.spin, 12);
    assert_near((double)drive.front.spin * 3 / 8, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_keep_their_numbers),
        cmocka_unit_test(descriptions),
        cmocka_unit_test(paths),
        cmocka_unit_test(a_tractor_and_trailer),
        cmocka_unit_test(baked_scenes),
        cmocka_unit_test(a_drive_round_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
