/* The sweep's poses of unequal wheels and of a trailer, against values worked out apart from it in
 * double precision. */
#include "world.h"

#include "lib/base/array.h"

#define TOLERANCE 2e-5

static const trundle_point underside[] = {{0, Q16_ONE}, {Q16_ONE, Q16_ONE}};
static const trundle_wave half_sine = {.amplitude = Q16_ONE / 2, .wavenumber = Q16_ONE};
static const trundle_ground waves = {.kind = &trundle_waves_kind, .waves = &half_sine, .count = 1};

static struct brute_pose pose_at(const trundle_ground *ground, struct sweep_train train, double x) {
    train.vehicle.underside = underside;
    train.vehicle.underside_count = COUNT_OF(underside);
    struct sweep_request request = sweep_whole_drive(ground, &train);
    request.from = request.to = x;
    struct diagnostics diagnostics = {0};
    struct finding poses[2];
    assert_true(sweep_trace(&request, GAP_UNDER, SWEEP_FORWARD, poses, 2, &diagnostics));
    return (struct brute_pose){
        .front = sweep_body_to_world(&train, poses, 0, sweep_body(&train, 0).wheel),
        .pitch = poses->bodies[0].pitch,
        .trailers[0] = {poses->bodies[1].axle, poses->bodies[1].pitch}};
}

static void expect_wheel(struct vector centre, double pitch, struct vector3 expected) {
    assert_true(norm3(minus3((struct vector3){centre.x, centre.y, pitch}, expected)) < TOLERANCE);
}

static void wheels_of_two_sizes(void **state) {
    (void)state;
    struct sweep_train tractor = {
        .vehicle = {.radius = fixed(0.75), .front_radius = fixed(0.375), .wheelbase = fixed(2.25)}};
    const trundle_point points[] = {
        {fixed(-9), 0}, {fixed(2.3), 0}, {fixed(2.3), fixed(0.15)}, {fixed(9), fixed(0.15)}};
    trundle_ground kerb = {.kind = &trundle_profile_kind, .points = points, .count = 4};
    struct brute_pose pose = pose_at(&kerb, tractor, -5);
    expect_wheel(pose.front, pose.pitch, (struct vector3){-2.75, 0.375, 0});
    pose = pose_at(&kerb, tractor, 0);
    expect_wheel(pose.front, pose.pitch, (struct vector3){2.269790, 0.523775, 0.065809});
    pose = pose_at(&waves, tractor, 1);
    expect_wheel(pose.front, pose.pitch, (struct vector3){3.145588, 0.416906, -0.181195});
}

static void a_trailer(void **state) {
    (void)state;
    struct sweep_train train = {
        .vehicle = {.radius = fixed(0.3125),
                    .wheelbase = fixed(2.75),
                    .hitch = {fixed(-1.125), fixed(0.4375)}},
        .trailers = {{.radius = fixed(0.25), .coupling = {fixed(4), fixed(0.4375)}}},
        .trailer_count = 1};
    const trundle_point points[] = {{fixed(-19), 0}, {0, 0}, {fixed(10), fixed(2)}};
    trundle_ground ramp = {.kind = &trundle_profile_kind, .points = points, .count = 3};
    struct brute_pose pose = pose_at(&ramp, train, 1);
    expect_wheel(pose.trailers[0].centre, pose.trailers[0].pitch,
                 (struct vector3){-4.128423, 0.25, -0.004217});
    pose = pose_at(&waves, train, 1);
    expect_wheel(pose.trailers[0].centre, pose.trailers[0].pitch,
                 (struct vector3){-4.038540, 0.651584, 0.073407});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wheels_of_two_sizes),
        cmocka_unit_test(a_trailer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
