/* The reference for surfaces, against poses that were worked out apart from this project. */
#include "near.h"
#include "seeded_surface.h"
#include "verify/reference/reference.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define LSB (1.0 / Q16_ONE)
#define SIX_DECIMALS 6e-7

static struct seeded_surface made;
static const struct exact_surface grid = {.map = &made.map};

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
    struct stance_problem problem = stance_of_vehicle(grid, vehicle, at, heading, steer);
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
        const struct exact_tyre *wheels = stance.wheels;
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

/* ---- Tyres and triangles ---- */

static double rock_at_edge(double e, double n) {
    return e == 12.75 && n == 11 ? 0.125 : 0;
}

/* Level ground from 0 to 20 m each way, with an upright face at east 12.5. Without the last two of
 * its six triangles, the face is only implied. */
static struct exact_surface upright_kerb(double height, uint32_t triangle_count) {
    static trundle_point3 points[8];
    static const trundle_triangle triangles[] = {{{0, 1, 2}}, {{1, 2, 3}}, {{4, 5, 6}},
                                                 {{5, 6, 7}}, {{2, 3, 4}}, {{3, 4, 5}}};
    static trundle_mesh mesh = {.points = points, .triangles = triangles, .point_count = 8};
    static const double easts[] = {0, 12.5, 12.5, 20};
    for (int i = 0; i < 8; i++) {
        points[i] = (trundle_point3){rounded(easts[i / 2]), i < 4 ? 0 : rounded(height),
                                     i % 2 * Q16_INT(-20)};
    }
    mesh.triangle_count = triangle_count;
    return (struct exact_surface){.mesh = &mesh};
}

static void known_poses_of_wide_tyres(void **state) {
    (void)state;
    static const struct {
        double (*ground)(double, double);
        double kerb, east, heading, elevation, pitch, roll, twist, front_left[3], clearance, step;
    } cases[] = {
        // clang-format off
        {crossfall, 0, 10, 0, 2.822118, 0, 0.244979, 0, {12.75, 10.727607, 3.004019}, 0.128847, 0},
        {saddle, 0, 10, 0, 0.313110, 0.001658, 0.085107, 0.170213,
         {12.749786, 10.739162, 0.444714}, 0.051931, 0},
        {rock_at_edge, 0, 10, 0, 0.3125, 0.012325, 0.019510, 0.039020,
         {12.749431, 10.749429, 0.375648}, 0.107981, 0},
        {NULL, 0.125, 9.625, 0, 0.3125, 0.035695, 0, 0,
         {12.373248, 10.75, 0.410640}, 0.122702, 0.026860},
        {NULL, 0.125, 10, 0.5, 0.3125, 0.026123, -0.041729, -0.083459,
         {12.055644, 11.974649, 0.321830}, 0.078986, NAN},
        {NULL, 1, 9.5, 0, 0.3125, 0.213607, 0, 0, {12.1875, 10.75, 0.895461}, NAN, 0.417039},
        // clang-format on
    };
    trundle_vehicle wide = car;
    wide.tyre_width = Q16_RATIO(1, 4);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        made_grid(&made, 81, 0.25, cases[i].ground);
        struct stance_problem problem =
            stance_of_vehicle(cases[i].ground ? grid : upright_kerb(cases[i].kerb, 6), &wide,
                              (struct vector){cases[i].east, 10}, cases[i].heading, 0);
        const struct stance_claim none = {.status = TRUNDLE_STEEP};
        struct stance_truth truth = stance_truth_of(&problem, &none);
        const struct exact_stance *stance = &truth.stance;
        assert_true(truth.found && truth.wheels == STANCE_ON && truth.body == STANCE_ON);
        assert_near(stance->axle.z, cases[i].elevation, SIX_DECIMALS);
        assert_near(stance->pitch, cases[i].pitch, SIX_DECIMALS);
        assert_near(stance->roll, cases[i].roll, SIX_DECIMALS);
        assert_near(stance->twist, cases[i].twist, SIX_DECIMALS);
        assert_near(stance->wheels[2].centre.x, cases[i].front_left[0], SIX_DECIMALS);
        assert_near(stance->wheels[2].centre.y, cases[i].front_left[1], SIX_DECIMALS);
        assert_near(stance->wheels[2].centre.z, cases[i].front_left[2], SIX_DECIMALS);
        if (!isnan(cases[i].clearance)) {
            assert_near(truth.clearance, cases[i].clearance, SIX_DECIMALS);
        }
        if (!isnan(cases[i].step)) {
            assert_near(truth.step, cases[i].step, SIX_DECIMALS);
        }
    }
}

/* Each tyre runs north, and hangs 50 mm above the road with its side near the face. */
static void a_tyre_that_leans_with_its_side_is_resting(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        struct exact_surface ground = upright_kerb(0.125, i % 2 ? 4 : 6);
        double width = i < 2 ? 0.25 : 0;
        for (int into = -9; into <= 9; into += 2) {
            const struct exact_tyre tyre = {
                {12.5 - width / 2 + into * LSB, 10, 0.35}, {-1, 0, 0}, 0.3, width};
            assert_near(triangles_tyre_gap_all_round(ground, &tyre) / LSB, -into, 0.1);
        }
    }
}

static void a_tyre_touches_the_top_edge_of_a_kerb(void **state) {
    (void)state;
    const struct exact_tyre tyre = {{12.5 - 0.15, 10, 0.125 + 0.2}, {0, 1, 0}, 0.25, 0};
    struct vector3 contact = triangles_contact(upright_kerb(0.125, 6), &tyre);
    assert_near(norm3(minus3(contact, (struct vector3){12.5, 10, 0.125})), 0, 1e-9);
}

static double two_risers(double e, double n) {
    return 0 * n + (e >= 1 ? 0.0625 : 0) + (e >= 1.125 ? 0.125 : 0);
}

/* The ledge is 109 mm wide, and each wheel is just short of the lower edge's top. */
static void only_a_narrow_ledge_joins_two_faces(void **state) {
    (void)state;
    made_grid(&made, 129, 1.0 / 64, two_risers);
    const struct exact_tyre small = {{1 - 0.06, 1, 0.0625 + 0.08}, {0, 1, 0}, 0.1, 0};
    const struct exact_tyre large = {{1 - 0.15, 1, 0.0625 + 0.2}, {0, 1, 0}, 0.25, 0};
    const struct exact_tyre clear = {{0.5, 1, 0.25}, {0, 1, 0}, 0.25, 0};
    assert_near(triangles_step(grid, &small, LSB), 0.02, 1e-9);
    assert_near(triangles_step(grid, &large, LSB), 0.05 + 0.125, 1e-9);
    assert_near(triangles_step(grid, &clear, LSB), 0, 0);
}

static void a_body_is_off_where_a_triangle_is_missing(void **state) {
    (void)state;
    const struct plate plate = {4, {{12, 1, 1}, {14, 1, 1}, {14, 19, 1}, {12, 19, 1}}};
    for (uint32_t count = 3; count <= 6; count++) {
        struct footprint footprint = footprint_empty();
        footprint_add(&footprint, upright_kerb(0.125, count), &plate);
        assert_int_equal(footprint.off, count == 3);
        assert_near(footprint.gap, 0.875, 1e-9);
        assert_true(isinf(footprint.slope));
    }
}

/* ---- Suspensions. The reference only asks whether one is named. ---- */

#define ANY_SUSPENSION ((const trundle_suspension *)&made)

static const trundle_vehicle rocker = {.radius = Q16_RATIO(1, 16),
                                       .wheelbase = Q16_RATIO(5, 16),
                                       .track = Q16_RATIO(3, 8),
                                       .suspension = ANY_SUSPENSION,
                                       .pivot = {Q16_RATIO(5, 32), Q16_RATIO(5, 32)},
                                       .centre_of_mass = {Q16_RATIO(5, 32), Q16_RATIO(1, 4)}};
static const trundle_vehicle rocker_bogie = {
    .radius = Q16_RATIO(5, 64),
    .wheelbase = Q16_RATIO(37, 64),
    .track = Q16_RATIO(3, 8),
    .suspension = ANY_SUSPENSION,
    .pivot = {Q16_RATIO(5, 16), Q16_RATIO(17, 64)},
    .bogie = {Q16_RATIO(13, 32), Q16_RATIO(11, 64)},
    .middle_axle = Q16_RATIO(5, 16),
    .middle_track = Q16_RATIO(1, 2),
    .centre_of_mass = {Q16_RATIO(37, 128), Q16_RATIO(1, 4)}};

static double small_saddle(double e, double n) {
    return (e - 1) * (n - 1);
}

static double block(double e, double n) {
    return e >= 1.25 && n >= 1.0625 ? 0.0625 : 0;
}

static double low_step(double e, double n) {
    return e >= 1.5 ? 0.0625 : 0 * n;
}

static double slab_to_the_left(double e, double n) {
    return e >= 10.25 && n >= 10 ? 0.125 : 0;
}

static void known_poses_of_rovers(void **state) {
    (void)state;
    static const struct {
        const trundle_vehicle *vehicle;
        double (*ground)(double, double);
        double heading, elevation, pitch, roll, rocker, bogies[2], tip_margin;
    } cases[] = {
        // clang-format off
        {&rocker, crossfall, 0, 0.314424, 0, 0.244979, 0, {0, 0}, 0.398522},
        {&rocker, small_saddle, 0.5, 0.048338, 0.138782, 0.080710, 0.110646, {0, 0}, 0.448235},
        {&rocker, block, 0, 0.061754, 0.100682, 0.078746, 0.100993, {0, 0}, 0.478911},
        {&rocker_bogie, low_step, 0, 0.078125, 0.048105, 0, 0, {0.189416, 0.189416}, 0.730276},
        {&rocker_bogie, small_saddle, 0.5, 0.063261, 0.184583, 0.163538, 0.117761,
         {0.214596, 0.258251}, 0.566501},
        {&rocker_bogie, block, 0, 0.077187, 0.078354, 0.107686, 0.068141,
         {-0.121590, -0.036027}, 0.669293},
        // clang-format on
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        made_grid(&made, 65, 1.0 / 32, cases[i].ground);
        struct exact_stance stance;
        struct stance_problem problem =
            solved(cases[i].vehicle, (struct vector){1, 1}, cases[i].heading, 0, &stance);
        assert_near(stance.axle.z, cases[i].elevation, SIX_DECIMALS);
        assert_near(stance.pitch, cases[i].pitch, SIX_DECIMALS);
        assert_near(stance.roll, cases[i].roll, SIX_DECIMALS);
        assert_near(stance.rocker, cases[i].rocker, SIX_DECIMALS);
        assert_near(stance.bogies[0], cases[i].bogies[0], SIX_DECIMALS);
        assert_near(stance.bogies[1], cases[i].bogies[1], SIX_DECIMALS);
        assert_near(stance_tip_margin(&problem, &stance, 1e-9), cases[i].tip_margin, SIX_DECIMALS);
    }
}

static void a_known_pose_of_a_tandem(void **state) {
    (void)state;
    const trundle_vehicle truck = {.radius = Q16_RATIO(1, 2),
                                   .wheelbase = Q16_INT(4),
                                   .track = Q16_INT(2),
                                   .suspension = ANY_SUSPENSION,
                                   .tandem = Q16_RATIO(5, 4)};
    made_grid(&made, 81, 0.25, slab_to_the_left);
    struct exact_stance stance;
    solved(&truck, (struct vector){10, 10}, 0, 0, &stance);
    assert_near(stance.axle.z, 0.531006, SIX_DECIMALS);
    assert_near(stance.pitch, 0.007629, SIX_DECIMALS);
    assert_near(stance.roll, 0.046899, SIX_DECIMALS);
    assert_near(stance.twist, 0.031287, SIX_DECIMALS);
    assert_near(stance.bogies[0], 0.092584, SIX_DECIMALS);
    assert_near(stance.bogies[1], -0.007633, SIX_DECIMALS);
}

static void corners_face_the_centre_of_the_turn_and_skids_do_not_steer(void **state) {
    (void)state;
    made_grid(&made, 3, 1, NULL);
    trundle_vehicle rover = rocker_bogie;
    const struct vector3 centre = {1 + 0.3125, 1 + (0.578125 - 0.3125) / tan(0.5), 0.078125};
    struct exact_stance corners;
    struct exact_stance skid;
    rover.steering = TRUNDLE_STEER_CORNERS;
    solved(&rover, (struct vector){1, 1}, 0, 0.5, &corners);
    rover.steering = TRUNDLE_STEER_SKID;
    solved(&rover, (struct vector){1, 1}, 0, 0.5, &skid);
    for (int i = 0; i < 6; i++) {
        const struct exact_tyre *tyre = &corners.wheels[i];
        assert_near(norm3(cross3(tyre->axis, minus3(centre, tyre->centre))), 0, 1e-8);
        assert_near(skid.wheels[i].axis.y, 1, 1e-9);
    }
}

/* ---- Trailers, the shortcut and the judge ---- */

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
    struct stance_problem towed = stance_of_trailer(grid, &trailer, hitch, 0);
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
        const struct exact_tyre *disc = &stance.wheels[i];
        assert_near(norm3(cross3(disc->axis, minus3(centre, disc->centre))), 0, 1e-8);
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
    assert_true(triangles_tyre_gap(grid, &fitted.wheels[2]) < -0.02);
}

static const char *fault_of(struct vector at, const struct stance_claim *claim) {
    struct stance_problem problem = stance_of_vehicle(grid, &car, at, 0, 0);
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
    struct stance_claim wrong[] = {right, right, right, right, right, right, right, right};
    wrong[0].centres[3].z -= 3.5 * LSB;
    wrong[1].centres[0].z += 3.5 * LSB;
    wrong[2].centres[2].y += 3.5 * LSB;
    wrong[3].clearance += 8.5 * LSB;
    wrong[4].status = TRUNDLE_STEEP;
    wrong[5].status = TRUNDLE_OFF_SURFACE;
    wrong[6].body_is_off = true;
    wrong[7].axes[2] = (struct vector3){0.001, 1, 0};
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
        cmocka_unit_test(known_poses_of_wide_tyres),
        cmocka_unit_test(a_tyre_that_leans_with_its_side_is_resting),
        cmocka_unit_test(a_tyre_touches_the_top_edge_of_a_kerb),
        cmocka_unit_test(only_a_narrow_ledge_joins_two_faces),
        cmocka_unit_test(a_body_is_off_where_a_triangle_is_missing),
        cmocka_unit_test(known_poses_of_rovers),
        cmocka_unit_test(a_known_pose_of_a_tandem),
        cmocka_unit_test(corners_face_the_centre_of_the_turn_and_skids_do_not_steer),
        cmocka_unit_test(a_trailer_at_the_foot_of_a_ramp),
        cmocka_unit_test(unequal_wheels_stand_level_at_any_steer),
        cmocka_unit_test(the_shortcut_is_exact_on_a_plane_and_blind_to_a_rock),
        cmocka_unit_test(the_judge_sees_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
