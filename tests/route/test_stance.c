/* The reference for surfaces, against poses that were worked out apart from this project. */
#include "verify/reference/stance_judge.h"
#include "near.h"
#include "seeded_surface.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define LSB (1.0 / Q16_ONE)
#define SIX_DECIMALS 6e-7

static struct seeded_surface made;

static const trundle_point underside[] = {{-Q16_ONE, Q16_RATIO(1, 4)},
                                          {0, Q16_RATIO(1, 8)},
                                          {Q16_RATIO(11, 4), Q16_RATIO(1, 8)},
                                          {Q16_RATIO(7, 2), Q16_RATIO(1, 4)}};
static const trundle_vehicle car = {.radius = Q16_RATIO(5, 16),
                                    .wheelbase = Q16_RATIO(11, 4),
                                    .track = Q16_RATIO(3, 2),
                                    .width = Q16_RATIO(7, 4),
                                    .underside = underside,
                                    .underside_count = 4,
                                    .hitch = {-Q16_RATIO(9, 8), Q16_RATIO(7, 16)}};

static double crossfall(double e, double n) {
    return 0 * e + n / 4;
}

static double plane(double e, double n) {
    return e / 4 + n / 8;
}

static double saddle(double e, double n) {
    return (e - 10) * (n - 10) / 16;
}

static double rock_between(double e, double n) {
    return e == 11.5 && n == 10 ? 0.1875 : 0;
}

static double rock_under(double e, double n) {
    return e == 12.75 && n == 10.75 ? 0.125 : 0;
}

static double kerb_ahead(double e, double n) {
    return e >= 12.5 ? 0.125 : 0 * n;
}

static double kerb_beside(double e, double n) {
    return n >= 11 ? 0.125 : 0 * e;
}

static double ramp(double e, double n) {
    return fmax(0 * n, (e - 10) / 5);
}

static struct stance_problem solved(const trundle_vehicle *vehicle, struct vector at,
                                    double heading, double steer, struct exact_stance *stance) {
    struct stance_problem problem = stance_of_vehicle(&made.map, vehicle, at, heading, steer);
    assert_true(stance_solve(&problem, NULL, stance));
    return problem;
}

static void known_poses(void **state) {
    (void)state;
    static const struct {
        double (*ground)(double, double);
        double north, heading, elevation, pitch, roll, twist, front_left[3], clearance;
    } cases[] = {
        // clang-format off
        {crossfall, 10, 0, 2.822118, 0, 0.244979, 0, {12.75, 10.727607, 3.004019}, 0.128847},
        {plane, 10, 0.5, 4.074477, 0.272382, -0.009784, 0,
         {11.966559, 11.928916, 4.807232}, 0.129791},
        {saddle, 10, 0, 0.312843, 0.001708, 0.085191, 0.170382,
         {12.749779, 10.739140, 0.444709}, 0.051592},
        {rock_between, 10, 0, 0.3125, 0, 0, 0, {12.75, 10.75, 0.3125}, -0.0625},
        {rock_under, 10, 0, 0.3125, 0.020433, 0.038107, 0.076215,
         {12.748259, 10.747823, 0.425781}, 0.084624},
        {kerb_ahead, 10, 0.5, 0.3125, 0.022334, -0.041725, -0.083451,
         {12.055658, 11.974657, 0.311413}, 0.068585},
        {kerb_beside, 9.9375, 0, 0.3125, 0, 0, 0, {12.75, 10.6875, 0.3125}, 0.09375},
        // clang-format on
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        made_grid(&made, 81, 0.25, cases[i].ground);
        struct exact_stance stance;
        struct stance_problem problem =
            solved(&car, (struct vector){10, cases[i].north}, cases[i].heading, 0, &stance);
        const struct exact_disc *wheels = stance.wheels;
        assert_near((wheels[0].centre.z + wheels[1].centre.z) / 2, cases[i].elevation,
                    SIX_DECIMALS);
        assert_near(stance.pitch, cases[i].pitch, SIX_DECIMALS);
        assert_near(stance.roll, cases[i].roll, SIX_DECIMALS);
        assert_near(stance.twist, cases[i].twist, SIX_DECIMALS);
        assert_near(wheels[2].centre.x, cases[i].front_left[0], SIX_DECIMALS);
        assert_near(wheels[2].centre.y, cases[i].front_left[1], SIX_DECIMALS);
        assert_near(wheels[2].centre.z, cases[i].front_left[2], SIX_DECIMALS);
        assert_near(stance_underside(&problem, &stance).gap, cases[i].clearance, SIX_DECIMALS);
    }
}

static void a_trailer_at_the_foot_of_a_ramp(void **state) {
    (void)state;
    made_grid(&made, 5, 5, ramp);
    struct exact_stance stance;
    solved(&car, (struct vector){11, 10}, 0, 0, &stance);
    struct vector3 hitch = stance_point(&stance, car.hitch, 0);
    assert_near(hitch.x, 10 - 0.127668, SIX_DECIMALS);
    assert_near(hitch.z, 0.420631, SIX_DECIMALS);

    trundle_trailer trailer = {
        .radius = Q16_RATIO(1, 4), .track = Q16_ONE, .coupling = {Q16_INT(4), Q16_RATIO(7, 16)}};
    struct stance_problem towed = stance_of_trailer(&made.map, &trailer, hitch, 0);
    assert_true(stance_solve(&towed, NULL, &stance));
    assert_near(stance.wheels[0].centre.x, 10 - 4.128423, SIX_DECIMALS);
    assert_near(stance.pitch, -0.004217, SIX_DECIMALS);
}

static void unequal_wheels_stand_level_at_any_steer(void **state) {
    (void)state;
    made_grid(&made, 5, 5, NULL);
    trundle_vehicle tractor = car;
    tractor.front_radius = Q16_RATIO(1, 8);
    struct exact_stance stance;
    struct stance_problem problem = solved(&tractor, (struct vector){10, 10}, 0, 0.5, &stance);
    assert_near(stance.pitch, 0, 1e-9);
    assert_near(stance.wheels[2].centre.x, 12.75, 1e-9);
    assert_near(stance_underside(&problem, &stance).gap, 0.125, 1e-9);

    /* Both front discs face the centre of the turn, on the line of the rear axle. */
    struct vector3 centre = {10, 10 + 2.75 / tan(0.5), 0.125};
    for (int i = 2; i < 4; i++) {
        const struct exact_disc *disc = &stance.wheels[i];
        assert_near(norm3(cross3(disc->normal, minus3(centre, disc->centre))), 0, 1e-8);
    }
}

static void the_shortcut_is_exact_on_a_plane_and_blind_to_a_rock(void **state) {
    (void)state;
    made_grid(&made, 81, 0.25, plane);
    struct exact_stance exact;
    struct exact_stance fitted;
    struct stance_problem problem = solved(&car, (struct vector){10, 10}, 2, 0, &exact);
    assert_true(stance_on_fitted_plane(&problem, &fitted));
    for (int i = 0; i < 4; i++) {
        assert_near(norm3(minus3(fitted.wheels[i].centre, exact.wheels[i].centre)), 0, 1e-9);
    }
    made_grid(&made, 81, 0.25, rock_under);
    problem = solved(&car, (struct vector){10, 10}, 0, 0, &exact);
    assert_true(stance_on_fitted_plane(&problem, &fitted));
    assert_near(fitted.twist, 0, 1e-9);
    assert_true(triangles_disc_gap(&made.map, &fitted.wheels[2]) < -0.02);
}

static const char *fault_of(struct vector at, const struct stance_claim *claim) {
    struct stance_problem problem = stance_of_vehicle(&made.map, &car, at, 0, 0);
    struct stance_truth truth = stance_truth_of(&problem, claim);
    return stance_judge(&problem, &truth, claim).broken_promise;
}

static void the_judge_sees_each_fault(void **state) {
    (void)state;
    made_grid(&made, 81, 0.25, NULL);
    struct vector at = {10, 10};
    const struct stance_claim right = {.centres = {{10, 10.75, 0.3125},
                                                   {10, 9.25, 0.3125},
                                                   {12.75, 10.75, 0.3125},
                                                   {12.75, 9.25, 0.3125}},
                                       .clearance = 0.125};
    assert_null(fault_of(at, &right));
    struct stance_claim wrong[] = {right, right, right, right, right, right, right};
    wrong[0].centres[3].z -= 3.5 * LSB;
    wrong[1].centres[0].z += 3.5 * LSB;
    wrong[2].centres[2].y += 3.5 * LSB;
    wrong[3].clearance += 8.5 * LSB;
    wrong[4].status = TRUNDLE_STEEP;
    wrong[5].status = TRUNDLE_OFF_SURFACE;
    wrong[6].body_is_off = true;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_non_null(fault_of(at, &wrong[i]));
    }
    assert_non_null(fault_of((struct vector){10.001, 10}, &right));

    made.heights[40 * 81 + 45] = TRUNDLE_NO_HEIGHT;
    assert_non_null(fault_of(at, &right));
    assert_null(fault_of(at, &wrong[5]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_poses),
        cmocka_unit_test(a_trailer_at_the_foot_of_a_ramp),
        cmocka_unit_test(unequal_wheels_stand_level_at_any_steer),
        cmocka_unit_test(the_shortcut_is_exact_on_a_plane_and_blind_to_a_rock),
        cmocka_unit_test(the_judge_sees_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
