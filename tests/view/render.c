/* The renderer alone: wheels in perspective against a pinhole camera worked out here, and the
 * ground's outline. */
#include "display/display.h"
#include "render/private.h"
#include "view/model/model.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { WIDTH = 480, HEIGHT = 320 };

static const trundle_vehicle vehicle = {
    .radius = Q16_RATIO(1, 2), .wheelbase = Q16_INT(2), .track = Q16_RATIO(6, 5)};
static const struct rig no_rig;
static struct rgba pixels[WIDTH * HEIGHT];

/* The eye stands at (1, 0.5, side * 6) from the rear axle's middle and looks straight across, with
 * 2 m showing above the middle of the picture at z = 0. */
static void pinhole(double x, double y, double z, double side, double pixel[2]) {
    const double scale = HEIGHT / 4.0 * 6 / (6 - side * z);
    pixel[0] = WIDTH / 2.0 + side * (x - 1) * scale;
    pixel[1] = HEIGHT / 2.0 + (y - 0.5) * scale;
}

static void assert_hub_at(const double expected[2]) {
    double sum[2] = {0, 0};
    double count = 0;
    for (int32_t y = (int32_t)expected[1] - 25; y <= (int32_t)expected[1] + 25; y++) {
        for (int32_t x = (int32_t)expected[0] - 25; x <= (int32_t)expected[0] + 25; x++) {
            const struct rgba pixel = pixels[y * WIDTH + x];
            if (pixel.b > 130 && pixel.b > pixel.g + 60 && pixel.r < 70) {
                sum[0] += x + 0.5;
                sum[1] += y + 0.5;
                count++;
            }
        }
    }
    assert_true(count > 60);
    assert_true(hypot(sum[0] / count - expected[0], sum[1] / count - expected[1]) < 1);
}

static void check_both_sides(struct renderer *painter, struct drawn_ground *road,
                             const struct model *model, const trundle_scene *scene, q16 x) {
    trundle_pose pose;
    trundle_point3 centres[4];
    struct render_frame frame = {.view = {.half_height = 2, .width = WIDTH, .height = HEIGHT},
                                 .ground = road};
    assert_int_equal(trundle_place(scene, x, &pose), TRUNDLE_OK);
    assert_int_equal(trundle_wheel_centres(scene, &pose, centres), TRUNDLE_OK);
    const float pitch = to_metres(trundle_pitch(&pose));
    struct body_pose body = {.axle = {pose.rear.centre.x, pose.rear.centre.y, 0},
                             .forward = xyz(cosf(pitch), sinf(pitch), 0),
                             .up = xyz(-sinf(pitch), cosf(pitch), 0)};
    for (int32_t wheel = 0; wheel < 4; wheel++) {
        body.wheels[wheel] = (struct wheel_pose){.centre = centres[wheel], .axis = xyz(0, 0, 1)};
    }
    frame.view.anchor = body.axle;
    frame.parts = model_place(model, &frame.view, &body, 1);
    frame.view.target = xyz(1, 0.5F, 0);
    for (int32_t wheel = 0; wheel < 4; wheel++) {
        const trundle_point3 centre = centres[wheel];
        const double side = wheel == TRUNDLE_REAR_LEFT || wheel == TRUNDLE_FRONT_LEFT ? -1 : 1;
        const double hub_offset = 0.17; /* half the tyre's width */
        double expected[2];
        frame.view.eye = xyz(1, 0.5F, (float)side * 6);
        render_draw(painter, &frame);
        assert_true(gpu_read_pixels(WIDTH, HEIGHT, pixels));
        pinhole((centre.x - pose.rear.centre.x) / 65536.0,
                (centre.y - pose.rear.centre.y) / 65536.0, centre.z / 65536.0 + side * hub_offset,
                side, expected);
        assert_hub_at(expected);
    }
}

static void all_four_wheels_are_where_the_core_put_them(void **state) {
    const trundle_wave wave = {.amplitude = Q16_RATIO(1, 2), .wavenumber = Q16_ONE};
    const trundle_ground ground = {.kind = &trundle_waves_kind, .waves = &wave, .count = 1};
    trundle_scene scene;
    struct display_error error;
    (void)state;
    assert_int_equal(trundle_prepare(&scene, &ground, &vehicle, NULL, 0), TRUNDLE_OK);
    struct display *screen = display_open(
        &(struct display_options){.backend = "headless", .width = WIDTH, .height = HEIGHT}, &error);
    if (screen == NULL) {
        fail_msg("%s", error.text);
    }
    static struct mesh shapes;
    struct gpu device = {0};
    struct renderer *painter = render_create(&device);
    struct drawn_ground *road = road_create(&device);
    assert_string_equal(device.problem, "");
    const struct model model = model_of(&vehicle, &no_rig);
    for (int32_t plain = 0; plain < 2; plain++) {
        model_build(&model, plain, &shapes);
        render_set_parts(painter, &shapes);
    }
    road_set(road, &(struct road_plan){.ground = {.scene = &scene, .curvature = 0.5F},
                                       .scale = 4,
                                       .half_width = 1.4F});
    check_both_sides(painter, road, &model, &scene, Q16_RATIO(-1, 2));
    check_both_sides(painter, road, &model, &scene, Q16_INT(2));
    check_both_sides(painter, road, &model, &scene, Q16_INT(-30000));
    free(road);
    free(painter);
    display_close(screen);
}

static void trace(struct outline *line, const trundle_point *points, uint32_t count, q16 from,
                  q16 length) {
    const struct line_ground ground = {.points = points, .count = count};
    outline_trace(line, &ground, from, length, OUTLINE_COLUMNS);
}

static void a_kerb_between_two_pieces_is_drawn_once(void **state) {
    const trundle_point kerb[] = {{Q16_INT(-9), 0}, {0, 0}, {0, Q16_ONE}, {Q16_INT(9), Q16_ONE}};
    struct outline line;
    (void)state;
    trace(&line, kerb, 4, Q16_INT(-4), Q16_INT(4));
    assert_int_equal(line.count, 2);
    assert_true(line.y == 0 && line.points[1].x == 4 && line.points[1].y == 0);
    trace(&line, kerb, 4, 0, Q16_INT(4));
    assert_int_equal(line.count, 3);
    assert_true(line.y == 0 && line.points[1].x == 0 && line.points[1].y == 1);
    assert_true(line.points[2].x == 4 && line.points[2].y == 1);
}

static void a_dense_profile_is_thinned_but_keeps_a_spike(void **state) {
    enum { POINTS = 8000, SPIKE = 4321 };
    static trundle_point points[POINTS];
    struct outline line;
    (void)state;
    for (int32_t i = 0; i < POINTS; i++) {
        points[i] = (trundle_point){i * 32, i == SPIKE ? Q16_ONE : i % 3};
    }
    trace(&line, points, POINTS, 0, Q16_INT(4));
    assert_in_range(line.count, OUTLINE_COLUMNS, OUTLINE_POINTS);
    uint32_t spikes = 0;
    for (uint32_t i = 1; i < line.count; i++) {
        assert_true(line.points[i].x >= line.points[i - 1].x);
        spikes += line.points[i].y == 1 && line.points[i].x == SPIKE / 2048.0F;
    }
    assert_int_equal(spikes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_four_wheels_are_where_the_core_put_them),
        cmocka_unit_test(a_kerb_between_two_pieces_is_drawn_once),
        cmocka_unit_test(a_dense_profile_is_thinned_but_keeps_a_spike)};
    setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
