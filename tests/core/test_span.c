/* At the ends of Q16.16's span, on level ground of each kind, a call is right or is refused. */
#include "support.h"

enum { KINDS = 4 };

static q16 level(void *context, q16 x) {
    (void)context;
    (void)x;
    return 0;
}

/* R is 0.5 and L is 2. The underside is 0.25 up, and reaches 8 m beyond each axle. */
static const trundle_scene *level_scene(int kind) {
    static const q16 zeros[2] = {0};
    static const trundle_strip strip = {.heights = {.values = zeros}, .spacing = Q16_ONE / 4};
    static const trundle_function function = {.height = level, .max_slope = 1, .max_curvature = 1};
    static const trundle_wave wave = {.wavenumber = Q16_ONE};
    static const trundle_point points[] = {{0, 0}, {Q16_ONE, 0}};
    static const trundle_ground grounds[KINDS] = {
        {.kind = &trundle_waves_kind, .waves = &wave, .count = 1},
        {.kind = &trundle_profile_kind, .points = points, .count = 2},
        {.kind = &trundle_strip_kind, .strip = &strip, .count = 2},
        {.kind = &trundle_function_kind, .function = &function}};
    struct world *w = new_world(0.5, 2);
    add_underside(w, -8, 0.25);
    add_underside(w, 10, 0.25);
    assert_ok(trundle_prepare(&w->scene, &grounds[kind], &w->vehicle, w->pieces, COUNT(w->pieces)));
    return &w->scene;
}

/* Returns 1 if there is a pose. */
static int check_pose(trundle_status status, const trundle_pose *pose, double x, double tolerance) {
    if (status != TRUNDLE_OK) {
        assert_status(status, TRUNDLE_OUT_OF_SPAN);
        return 0;
    }
    assert_near(real(pose->rear.centre.x), x, tolerance);
    assert_near(real(pose->front.centre.x) - real(pose->rear.centre.x), 2, 2 * LSB);
    assert_near(real(pose->rear.centre.y), 0.5, LSB);
    assert_near(real(pose->front.centre.y), 0.5, LSB);
    return 1;
}

static void check_results(const trundle_scene *scene, trundle_odometer *odometer,
                          const trundle_pose *pose) {
    trundle_gap gap;
    trundle_q48 distance;
    const double x = real(pose->rear.centre.x);
    const trundle_status status = trundle_clearance(scene, pose, &gap);
    if (status == TRUNDLE_OK) {
        assert_true(x > -32760.001 && x < 32758.001);
        assert_near(real(gap.clearance), 0.25, LSB);
    } else {
        assert_status(status, TRUNDLE_OUT_OF_SPAN);
    }
    if (trundle_distance(scene, odometer, &pose->rear, &distance) == TRUNDLE_OK) {
        assert_near(real(distance), x, 2 * LSB);
    }
}

static void poses_near_the_ends(void **state) {
    (void)state;
    for (int i = 0; i < 2 * KINDS; i++) {
        const trundle_scene *scene = level_scene(i / 2);
        trundle_odometer odometer = {0};
        trundle_pose pose;
        int placed = 0;
        for (q16 room = Q16_INT(16); room >= 0; room -= Q16_ONE / 4) {
            const q16 x = i % 2 ? Q16_MAX - room : Q16_MIN + room;
            check_pose(trundle_place_at_contact(scene, x, &pose), &pose, real(x), 0);
            check_pose(trundle_bisect(scene, x, NULL, &pose), &pose, real(x), 0);
            check_pose(trundle_bisect_at_contact(scene, x, NULL, &pose), &pose, real(x), 0);
            check_pose(trundle_place_at_distance(scene, &odometer, x, &pose), &pose, real(x),
                       2 * LSB);
            check_pose(trundle_bisect_at_distance(scene, &odometer, x, NULL, &pose), &pose, real(x),
                       2 * LSB);
            if (check_pose(trundle_place(scene, x, &pose), &pose, real(x), 0)) {
                check_results(scene, &odometer, &pose);
                placed++;
            }
        }
        /* A pose needs two radii and a metre of room, and two wheelbases more ahead. */
        assert_in_range(placed, 4 * (16 - 7), 4 * (16 - 1));
    }
}

static void a_drive_stops_short_of_the_ends(void **state) {
    (void)state;
    for (int i = 0; i < 2 * KINDS; i++) {
        const trundle_scene *scene = level_scene(i / 2);
        const int way = i % 2 ? 1 : -1;
        trundle_drive drive;
        assert_status(trundle_drive_start(scene, way * Q16_MAX, &drive), TRUNDLE_OUT_OF_SPAN);
        assert_ok(trundle_drive_start(scene, way * Q16_INT(32750), &drive));
        assert_status(trundle_drive_step(scene, &drive, way * Q16_INT(30)), TRUNDLE_OUT_OF_SPAN);
        assert_true(way * drive.distance > Q16_INT(10));
        check_pose(TRUNDLE_OK, &drive.pose, way * 32750 + real(drive.distance), 8 * LSB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(poses_near_the_ends),
                                       cmocka_unit_test(a_drive_stops_short_of_the_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
