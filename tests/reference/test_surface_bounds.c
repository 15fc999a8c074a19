/* Holds the core to every promise on seeded surfaces, vehicles and trailers.
 *
 * Usage: test_surface_bounds [SCENES [FIRST_SEED]] */
#include "near.h"
#include "seeded_surface.h"
#include "verify/reference/reference.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SIDE = 65, POSES_IN_A_SCENE = 6, MOST_FAULTS_SHOWN = 12 };
enum { GENTLE, MODERATE, STEEP, SLOPE_CLASSES };

static uint32_t scene_count = 420;
static uint32_t first_seed = 1;
static struct seeded_surface made;
static trundle_surface_scene scene;
static trundle_surface_train train;

struct tally {
    size_t poses, steep;
    double error, gap, shape, clearance;
};

/* For vehicles, then for trailers. */
static struct tally tallies[2][SLOPE_CLASSES];
static size_t fault_count, off_count;

static double spacing_of(const trundle_height_map *map) {
    return (double)map->spacing * 0x1p-32;
}

/* From a toy to a mining truck, on cells from a twentieth of a wheelbase to a whole one, anywhere
 * in the span, and in each form of storage. */
static void make_scene(uint32_t seed) {
    made_seed(&made, seed);
    double wheelbase = exp(made_between(&made, log(0.1), log(20)));
    uint32_t trailers = made_chance(&made, 0.4) ? (uint32_t)made_between(&made, 1, 4) : 0;
    made_train(&made, wheelbase, trailers);
    double least_cell = 0.05 * (1 + trailers);
    made_grid(&made, SIDE, wheelbase * exp(made_between(&made, log(least_cell), 0)), NULL);
    made_relief(&made, seed % RELIEF_COUNT, 0.08 * wheelbase);
    if (made_chance(&made, 0.3)) {
        made_narrow(&made, made_chance(&made, 0.5) ? TRUNDLE_HEIGHTS_U8 : TRUNDLE_HEIGHTS_U16);
    }
    made.map.repeats = made_chance(&made, 0.15);
    if (made_chance(&made, 0.5)) {
        made.map.x += llround(made_between(&made, -29000, 29000) * 0x1p32);
        made.map.z += llround(made_between(&made, -29000, 29000) * 0x1p32);
    }
    assert_int_equal(trundle_surface_prepare(&scene, &made.map, &made.vehicle), TRUNDLE_OK);
    assert_int_equal(trundle_surface_train_prepare(&train, &scene, made.trailers, trailers),
                     TRUNDLE_OK);
}

/* Mostly near the middle; some square to the grid and on its nodes, where things coincide. */
static trundle_placement random_placement(void) {
    double spread = made_chance(&made, 0.2) ? 0.52 : 0.15;
    struct vector cells;
    cells.x = (SIDE - 1) * (0.5 + made_between(&made, -spread, spread));
    cells.y = (SIDE - 1) * (0.5 + made_between(&made, -spread, spread));
    double heading = made_between(&made, -2 * M_PI, 2 * M_PI);
    if (made_chance(&made, 0.15)) {
        cells = (struct vector){round(cells.x), round(cells.y)};
        heading = M_PI / 4 * round(heading / (M_PI / 4));
    }
    double lock = made_chance(&made, 0.2) ? 1.57 : 0.7;
    double steer = made_chance(&made, 0.6) ? made_between(&made, -lock, lock) : 0;
    return (trundle_placement){
        rounded((double)made.map.x * 0x1p-32 + cells.x * spacing_of(&made.map)),
        rounded((double)made.map.z * 0x1p-32 + cells.y * spacing_of(&made.map)), rounded(heading),
        rounded(steer)};
}

/* The angles, contacts and body's frame must be those of the centres. */
static const char *detail_fault(const struct stance_problem *problem,
                                const struct exact_stance *exact, const trundle_wheel3 *wheels,
                                const q16 angles[3]) {
    const double wanted[3] = {exact->pitch, exact->roll, exact->twist};
    double lever =
        metres_of(problem->vehicle.wheelbase < problem->vehicle.track ? problem->vehicle.wheelbase
                                                                      : problem->vehicle.track);
    for (int i = 0; i < 3; i++) {
        if (fabs(angles[i] - wanted[i] * Q16_ONE) > 1 + 4 * STANCE_MOST_ERROR / lever) {
            return "an angle is too far from exact";
        }
    }
    for (size_t i = 0; i < problem->wheel_count; i++) {
        double miss = triangles_contact_miss(problem->ground, &exact->wheels[i],
                                             stance_point_of(wheels[i].contact));
        if (miss * Q16_ONE > STANCE_MOST_ERROR + STANCE_MOST_GAP) {
            return "a contact is not on both the rim and the ground";
        }
    }
    return NULL;
}

static void hold(uint32_t seed, const struct stance_problem *problem,
                 const struct stance_claim *claim, const trundle_wheel3 *wheels,
                 const q16 angles[3]) {
    struct stance_truth truth = stance_truth_of(problem, claim);
    struct stance_finding finding = stance_judge(problem, &truth, claim);
    const char *fault = finding.broken_promise;
    if (!fault && claim->status == TRUNDLE_OK && truth.found && truth.slope <= GENTLE_SLOPE) {
        fault = detail_fault(problem, &truth.stance, wheels, angles);
    }
    if (fault && fault_count++ < MOST_FAULTS_SHOWN) {
        printf("seed %u, %s at %.5f %.5f, heading %.5f, steer %.5f, status %d, slope %.2f: %s "
               "(error %.2f, gap %.2f, shape %.2f, clearance %.2f LSB)\n",
               seed, problem->wheel_count == 2 ? "trailer" : "vehicle", problem->anchor.x,
               problem->anchor.y, problem->heading, problem->steer, claim->status, truth.slope,
               fault, finding.error, finding.gap, finding.shape, finding.clearance);
    }
    if (claim->status == TRUNDLE_OFF_SURFACE) {
        off_count++;
        return;
    }
    int class = truth.slope <= MODERATE_SLOPE ? truth.slope > GENTLE_SLOPE : STEEP;
    struct tally *tally = &tallies[problem->wheel_count == 2][class];
    tally->poses++;
    tally->steep += claim->status != TRUNDLE_OK;
    tally->error = fmax(tally->error, finding.error);
    double gap = finding.gap;
    tally->gap = isfinite(gap) ? fmax(tally->gap, gap) : tally->gap;
    tally->shape = fmax(tally->shape, finding.shape);
    tally->clearance = fmax(tally->clearance, finding.clearance);
}

static void assert_hitch(const trundle_transform3 *ahead, trundle_point hitch,
                         trundle_point3 *held) {
    assert_int_equal(trundle_transform3_point(ahead, &(trundle_point3){hitch.x, hitch.y, 0}, held),
                     TRUNDLE_OK);
}

/* Each trailer is judged from the rounded hitch that holds it. */
static void try_trailers(uint32_t seed, const trundle_surface_pose *car) {
    q16 headings[TRUNDLE_MAX_TRAILERS];
    trundle_surface_trailer_pose poses[TRUNDLE_MAX_TRAILERS] = {0};
    trundle_point3 hitch;
    assert_hitch(&car->body, made.vehicle.hitch, &hitch);
    for (uint32_t i = 0; i < made.trailer_count; i++) {
        headings[i] = (i > 0 ? headings[i - 1] : car->placement.heading) +
                      rounded(made_between(&made, -1.2, 1.2));
        trundle_surface_train first = train;
        first.count = i + 1;
        trundle_status status = trundle_surface_tow(&first, car, headings, poses);
        struct stance_claim claim = stance_claim_of(status, poses[i].wheels, 2);
        if (status == TRUNDLE_OK) {
            trundle_gap3 gap;
            stance_claim_gap(&claim, trundle_surface_trailer_clearance(&train, i, &poses[i], &gap),
                             &gap);
            assert_memory_equal(&poses[i].hitch, &hitch, sizeof hitch);
        }
        struct stance_problem problem =
            stance_of_trailer(exact_surface_of(&scene), &made.trailers[i], stance_point_of(hitch),
                              metres_of(headings[i]));
        hold(seed, &problem, &claim, poses[i].wheels, (q16[]){poses[i].pitch, poses[i].roll, 0});
        if (status != TRUNDLE_OK) {
            return;
        }
        assert_hitch(&poses[i].body, made.trailers[i].hitch, &hitch);
    }
}

static void try_pose(uint32_t seed) {
    trundle_placement at = random_placement();
    trundle_surface_pose pose = {0};
    trundle_status status = trundle_surface_place(&scene, &at, &pose);
    assert_true(status == TRUNDLE_OK || status == TRUNDLE_STEEP || status == TRUNDLE_OFF_SURFACE);
    struct stance_claim claim = stance_claim_of(status, pose.wheels, 4);
    if (status == TRUNDLE_OK) {
        trundle_gap3 gap;
        stance_claim_gap(&claim, trundle_surface_clearance(&scene, &pose, &gap), &gap);
    }
    struct stance_problem problem = stance_of_vehicle(
        exact_surface_of(&scene), &made.vehicle, (struct vector){metres_of(at.x), -metres_of(at.z)},
        metres_of(at.heading), metres_of(at.steer));
    hold(seed, &problem, &claim, pose.wheels, (q16[]){pose.pitch, pose.roll, pose.twist});
    if (status == TRUNDLE_OK) {
        try_trailers(seed, &pose);
    }
}

static void every_promise_holds(void **state) {
    (void)state;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count; seed++) {
        make_scene(seed);
        for (int i = 0; i < POSES_IN_A_SCENE; i++) {
            try_pose(seed);
        }
    }
    static const char *const slopes[] = {"to 1/2", "to 1", "over 1"};
    printf("%-8s %-7s %7s %6s %8s %6s %6s %9s\n", "body", "slopes", "poses", "steep", "centre",
           "gap", "shape", "clearance");
    for (int i = 0; i < 2 * SLOPE_CLASSES; i++) {
        const struct tally *tally = &tallies[i / SLOPE_CLASSES][i % SLOPE_CLASSES];
        printf("%-8s %-7s %7zu %6zu %8.2f %6.2f %6.2f %9.2f\n",
               i < SLOPE_CLASSES ? "vehicle" : "trailer", slopes[i % SLOPE_CLASSES], tally->poses,
               tally->steep, tally->error, tally->gap, tally->shape, tally->clearance);
        assert_true(tally->poses - tally->steep >= scene_count / 20);
    }
    printf("%zu were off.\n", off_count);
    assert_true(off_count >= scene_count / 20);
    assert_int_equal(fault_count, 0);
}

/* ---- Two things that need no reference ---- */

static void moving_the_map_moves_the_pose(void **state) {
    (void)state;
    size_t placed = 0;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count / 2; seed++) {
        make_scene(seed);
        made.map.spacing -= made.map.spacing % Q16_ONE; /* so that a cell is whole LSBs */
        trundle_height_map map = made.map;
        trundle_placement at = random_placement();
        trundle_placement moved_at = at;
        q16 east = (q16)(map.spacing / Q16_ONE) * (q16)made_between(&made, -60, 60);
        q16 south = (q16)(map.spacing / Q16_ONE) * (q16)made_between(&made, -60, 60);
        map.x += (trundle_q32)east * Q16_ONE;
        map.z += (trundle_q32)south * Q16_ONE;
        moved_at.x += east;
        moved_at.z += south;

        trundle_surface_scene moved_scene;
        assert_int_equal(trundle_surface_prepare(&scene, &made.map, &made.vehicle), TRUNDLE_OK);
        assert_int_equal(trundle_surface_prepare(&moved_scene, &map, &made.vehicle), TRUNDLE_OK);
        trundle_surface_pose pose;
        trundle_surface_pose moved;
        trundle_status status = trundle_surface_place(&scene, &at, &pose);
        assert_int_equal(trundle_surface_place(&moved_scene, &moved_at, &moved), status);
        if (status != TRUNDLE_OK) {
            continue;
        }
        placed++;
        for (int i = 0; i < 4; i++) {
            assert_int_equal(moved.wheels[i].centre.x, pose.wheels[i].centre.x + east);
            assert_int_equal(moved.wheels[i].centre.y, pose.wheels[i].centre.y);
            assert_int_equal(moved.wheels[i].centre.z, pose.wheels[i].centre.z + south);
        }
        trundle_gap3 gap = {0};
        trundle_gap3 moved_gap = {0};
        assert_int_equal(trundle_surface_clearance(&moved_scene, &moved, &moved_gap),
                         trundle_surface_clearance(&scene, &pose, &gap));
        assert_int_equal(moved_gap.clearance, gap.clearance);
    }
    assert_true(placed >= scene_count / 8);
}

/* Makes every row the same as the first, and gives that as a profile. */
static void extrude(trundle_point points[SIDE]) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        made.heights[i] = made.heights[i % SIDE];
    }
    for (int i = 0; i < SIDE; i++) {
        points[i] = (trundle_point){(q16)(made.map.spacing / Q16_ONE) * i, made.heights[i]};
    }
}

static void an_extruded_profile_gives_the_pose_along_a_line(void **state) {
    (void)state;
    static trundle_piece pieces[2 * TRUNDLE_PIECES_FOR(SIDE)];
    for (uint32_t seed = first_seed; seed < first_seed + scene_count / 2; seed++) {
        made_seed(&made, seed);
        double wheelbase = exp(made_between(&made, log(0.1), log(20)));
        made_train(&made, wheelbase, 0);
        made_grid(&made, SIDE, metres_of(rounded(wheelbase * made_between(&made, 0.1, 1))), NULL);
        made_relief(&made, RELIEF_GENTLE, 0);
        trundle_point points[SIDE];
        extrude(points);
        trundle_ground ground = {.kind = &trundle_profile_kind, .points = points, .count = SIDE};
        trundle_scene line;
        assert_int_equal(
            trundle_prepare(&line, &ground, &made.vehicle, pieces, 2 * TRUNDLE_PIECES_FOR(SIDE)),
            TRUNDLE_OK);
        assert_int_equal(trundle_surface_prepare(&scene, &made.map, &made.vehicle), TRUNDLE_OK);

        q16 x = (q16)(points[SIDE - 1].x * made_between(&made, 0.3, 0.6));
        trundle_placement at = {.x = x, .z = -points[SIDE / 2].x};
        trundle_pose flat;
        trundle_surface_pose pose;
        trundle_gap flat_gap;
        trundle_gap3 gap;
        assert_int_equal(trundle_place(&line, x, &flat), TRUNDLE_OK);
        assert_int_equal(trundle_clearance(&line, &flat, &flat_gap), TRUNDLE_OK);
        assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
        assert_int_equal(trundle_surface_clearance(&scene, &pose, &gap), TRUNDLE_OK);
        for (int i = 0; i < 4; i++) {
            trundle_point centre = i < 2 ? flat.rear.centre : flat.front.centre;
            assert_near(pose.wheels[i].centre.x, centre.x, STANCE_MOST_ERROR);
            assert_near(pose.wheels[i].centre.y, centre.y, STANCE_MOST_ERROR);
        }
        assert_near(gap.clearance, flat_gap.clearance, STANCE_MOST_CLEARANCE_ERROR);
    }
}

int main(int argc, char **argv) {
    scene_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : scene_count;
    first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_promise_holds),
        cmocka_unit_test(moving_the_map_moves_the_pose),
        cmocka_unit_test(an_extruded_profile_gives_the_pose_along_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
