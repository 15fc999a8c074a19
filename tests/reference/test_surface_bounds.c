/* Holds the core to every promise on seeded surfaces, vehicles and trailers.
 *
 * Usage: test_surface_bounds [SCENES [FIRST_SEED [TEST_NAME]]] */
#include "lib/base/array.h"
#include "near.h"
#include "seeded_surface.h"
#include "verify/reference/reference.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { SIDE = 65, POSES_IN_A_SCENE = 6, MOST_FAULTS_SHOWN = 12 };
enum { GENTLE, MODERATE, STEEP, SLOPE_CLASSES };

static uint32_t scene_count = 240;
static uint32_t first_seed = 1;
static struct seeded_surface made;
static trundle_surface_scene scene;
static trundle_surface_train train;

struct tally {
    size_t poses, steep;
    double error, gap, shape, clearance;
};

enum { BEAMS, LINKAGES, TRAILERS, BODY_CLASSES };

static struct tally tallies[BODY_CLASSES][SLOPE_CLASSES];
static size_t fault_count, off_count;

static double spacing_of(const trundle_height_map *map) {
    return (double)map->spacing * 0x1p-32;
}

/* ---- Scenes ---- */

enum { MOST_TRIANGLES = 2 * SIDE * SIDE };

static trundle_point3 points[SIDE * SIDE];
static trundle_triangle triangles[MOST_TRIANGLES];
static trundle_mesh mesh;

static q16 share_of(q16 length, double low, double high) {
    return (q16)lround(length * made_between(&made, low, high));
}

static void prepare(bool is_mesh) {
    static int32_t index[TRUNDLE_MESH_INDEX_LENGTH(MOST_TRIANGLES)];
    if (is_mesh) {
        assert_int_equal(trundle_mesh_index(&mesh, index, COUNT_OF(index)), TRUNDLE_OK);
    }
    assert_int_equal(is_mesh ? trundle_surface_prepare_mesh(&scene, &mesh, &made.vehicle)
                             : trundle_surface_prepare(&scene, &made.map, &made.vehicle),
                     TRUNDLE_OK);
    assert_int_equal(
        trundle_surface_train_prepare(&train, &scene, made.trailers, made.trailer_count),
        TRUNDLE_OK);
}

/* Every fourth node of the grid, with the cells split either way and the corners in either order.
 */
static void mesh_the_grid(void) {
    enum { MESH_SIDE = (SIDE + 3) / 4 };
    mesh = (trundle_mesh){.points = points, .triangles = triangles};
    for (uint32_t i = 0; i < MESH_SIDE * MESH_SIDE; i++) {
        uint32_t column = i % MESH_SIDE * 4;
        uint32_t row = i / MESH_SIDE * 4;
        points[mesh.point_count++] =
            (trundle_point3){(q16)((made.map.x + column * made.map.spacing) / Q16_ONE),
                             made.heights[row * SIDE + column],
                             (q16)((made.map.z + row * made.map.spacing) / Q16_ONE)};
        bool is_hole = points[i].y == TRUNDLE_NO_HEIGHT;
        if (is_hole) {
            points[i].y = i > 0 ? points[i - 1].y : 0;
        }
        if (column > 0 && row > 0 && !is_hole) {
            const uint32_t round[] = {i, i - 1, i - 1 - MESH_SIDE, i - MESH_SIDE, i};
            const uint32_t *from = round + made_chance(&made, 0.5);
            triangles[mesh.triangle_count++] = (trundle_triangle){{from[0], from[1], from[2]}};
            triangles[mesh.triangle_count++] = (trundle_triangle){{from[0], from[3], from[2]}};
        }
    }
}

static void give_rockers(trundle_vehicle *vehicle, bool has_bogies) {
    q16 length = vehicle->wheelbase;
    vehicle->suspension = has_bogies ? &trundle_rocker_bogie : &trundle_rocker;
    vehicle->pivot = (trundle_point){share_of(length, 0.4, 0.6), share_of(length, 0.2, 0.5)};
    if (has_bogies) {
        vehicle->middle_axle = share_of(length, 0.45, 0.55);
        vehicle->middle_track = share_of(vehicle->track, 1, 1.4);
        q16 forward = share_of(length, 0.68, 0.8);
        vehicle->bogie.x = made_chance(&made, 0.5) ? forward : length - forward;
        vehicle->bogie.y = share_of(length, 0.15, 0.3);
    }
}

/* Tyres, a suspension, a way of steering and a centre of mass. */
static void equip(void) {
    trundle_vehicle *vehicle = &made.vehicle;
    if (made_chance(&made, 0.6) && vehicle->radius > 0) {
        vehicle->tyre = &trundle_wide_tyre;
        vehicle->tyre_width =
            (q16)lesser(share_of(vehicle->radius, 0.2, 1.2), vehicle->track / 2.0);
    }
    int linkage = (int)made_between(&made, 0, 5);
    if (linkage == 2) {
        vehicle->suspension = &trundle_tandem;
        vehicle->tandem = 2 * vehicle->radius + share_of(vehicle->wheelbase, 0.15, 0.3);
    } else if (linkage > 2) {
        give_rockers(vehicle, linkage == 4);
    }
    vehicle->steering = linkage == 2 ? TRUNDLE_STEER_FRONT : (int32_t)made_between(&made, 0, 3);
    vehicle->centre_of_mass = (trundle_point){share_of(vehicle->wheelbase, 0.3, 0.7),
                                              share_of(vehicle->wheelbase, 0.15, 0.6)};
    for (uint32_t i = 0; i < made.trailer_count; i++) {
        trundle_trailer *trailer = &made.trailers[i];
        if (made_chance(&made, 0.5) && trailer->radius > 0) {
            trailer->tyre = &trundle_wide_tyre;
            trailer->tyre_width =
                (q16)lesser(share_of(trailer->radius, 0.2, 1), trailer->track / 2.0);
        }
        if (made_chance(&made, 0.3)) {
            trailer->suspension = &trundle_tandem;
            trailer->tandem = 2 * trailer->radius + share_of(trailer->coupling.x, 0.15, 0.3);
        }
    }
}

/* From a toy to a mining truck, on cells from a twentieth of a wheelbase to a whole one, anywhere
 * in the span, and in each form of storage. */
static void make_scene(uint32_t seed, bool may_be_mesh) {
    made_seed(&made, seed);
    double wheelbase = exp(made_between(&made, log(0.1), log(20)));
    uint32_t trailers = made_chance(&made, 0.4) ? (uint32_t)made_between(&made, 1, 4) : 0;
    made_train(&made, wheelbase, trailers);
    if (made_chance(&made, 0.7)) {
        equip();
    }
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
    bool is_mesh = made_chance(&made, 0.25) && may_be_mesh;
    if (is_mesh) {
        mesh_the_grid();
    }
    prepare(is_mesh);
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

/* ---- Holding a pose to the reference ---- */

/* What the core said of one body, beyond its claim. */
struct details {
    const trundle_wheel3 *wheels;
    q16 angles[6]; /* pitch, roll, twist, rocker and the bogies */
    double tip_margin;
};

/* The angles and contacts must be those of the centres. */
static const char *detail_fault(const struct stance_problem *problem,
                                const struct exact_stance *exact, const struct details *details) {
    const double wanted[] = {exact->pitch,  exact->roll,      exact->twist,
                             exact->rocker, exact->bogies[0], exact->bogies[1]};
    double lever = lesser(problem->wheelbase, problem->track);
    for (size_t i = 2; i < problem->wheel_count; i++) {
        lever = lesser(lever, norm3(minus3(exact->wheels[i].centre, exact->wheels[i % 2].centre)));
    }
    double most_error = (1 + 4 * stance_most_error(problem) / lever) / Q16_ONE;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (fabs(metres_of(details->angles[i]) - wanted[i]) > most_error) {
            return "an angle is too far from exact";
        }
    }
    double slack = 2 * stance_most_error(problem) / Q16_ONE;
    if (details->tip_margin < stance_tip_margin(problem, exact, slack) - 2 * most_error ||
        details->tip_margin > stance_tip_margin(problem, exact, -slack) + 2 * most_error) {
        return "the tip margin is too far from exact";
    }
    for (size_t i = 0; i < problem->wheel_count; i++) {
        double miss = triangles_contact_miss(problem->ground, &exact->wheels[i],
                                             stance_point_of(details->wheels[i].contact));
        if (miss * Q16_ONE > stance_most_error(problem) + STANCE_MOST_GAP) {
            return "a contact is not on both the rim and the ground";
        }
        if (details->wheels[i].step != 0) {
            return "a wheel has a step, with no face near";
        }
    }
    return NULL;
}

static void count_fault(uint32_t seed, const struct stance_problem *problem, const char *fault) {
    if (fault && fault_count++ < MOST_FAULTS_SHOWN) {
        printf("seed %u, %s with linkage %d, radius %.4f, tyres %.4f, on a %s at %.5f %.5f, "
               "heading %.5f, steer %.5f: %s\n",
               seed, problem->is_towed ? "trailer" : "vehicle", problem->linkage, problem->radius,
               metres_of(problem->vehicle.tyre_width), problem->ground.mesh ? "mesh" : "map",
               problem->anchor.x, problem->anchor.y, problem->heading, problem->steer, fault);
    }
}

static struct stance_truth hold(uint32_t seed, const struct stance_problem *problem,
                                const struct stance_claim *claim, const struct details *details) {
    struct stance_truth truth = stance_truth_of(problem, claim);
    struct stance_finding finding = stance_judge(problem, &truth, claim);
    const char *fault = finding.broken_promise;
    if (!fault && claim->status == TRUNDLE_OK && truth.found && truth.slope <= GENTLE_SLOPE) {
        fault = detail_fault(problem, &truth.stance, details);
    }
    count_fault(seed, problem, fault);
    if (fault && fault_count <= MOST_FAULTS_SHOWN) {
        printf("    status %d, slope %.2f; error %.2f, gap %.2f, depth %.2f, shape %.2f, "
               "clearance %.2f LSB\n",
               claim->status, truth.slope, finding.error, finding.gap, finding.depth, finding.shape,
               finding.clearance);
    }
    if (claim->status == TRUNDLE_OFF_SURFACE) {
        off_count++;
        return truth;
    }
    int class = truth.slope <= MODERATE_SLOPE ? truth.slope > GENTLE_SLOPE : STEEP;
    int body = problem->linkage == STANCE_BEAMS ? BEAMS : LINKAGES;
    struct tally *tally = &tallies[problem->is_towed ? TRAILERS : body][class];
    tally->poses++;
    tally->steep += claim->status != TRUNDLE_OK;
    tally->error = fmax(tally->error, finding.error);
    tally->gap = isfinite(finding.gap) ? fmax(tally->gap, finding.gap) : tally->gap;
    tally->shape = fmax(tally->shape, finding.shape);
    tally->clearance = fmax(tally->clearance, finding.clearance);
    return truth;
}

static int clear_tallies(void **state) {
    (void)state;
    memset(tallies, 0, sizeof tallies);
    fault_count = off_count = 0;
    return 0;
}

static void print_tallies(void) {
    static const char *const bodies[] = {"beams", "linkage", "trailer"};
    static const char *const slopes[] = {"to 1/2", "to 1", "over 1"};
    printf("%-8s %-7s %7s %6s %8s %6s %6s %9s\n", "body", "slopes", "poses", "steep", "centre",
           "gap", "shape", "clearance");
    for (int i = 0; i < BODY_CLASSES * SLOPE_CLASSES; i++) {
        const struct tally *tally = &tallies[i / SLOPE_CLASSES][i % SLOPE_CLASSES];
        if (tally->poses > 0) {
            printf("%-8s %-7s %7zu %6zu %8.2f %6.2f %6.2f %9.2f\n", bodies[i / SLOPE_CLASSES],
                   slopes[i % SLOPE_CLASSES], tally->poses, tally->steep, tally->error, tally->gap,
                   tally->shape, tally->clearance);
        }
    }
    printf("%zu were off, and %zu broke a promise.\n", off_count, fault_count);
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
        struct stance_claim claim = stance_claim_of(status, poses[i].wheels, poses[i].wheel_count);
        if (status == TRUNDLE_OK) {
            trundle_gap3 gap;
            stance_claim_gap(&claim, trundle_surface_trailer_clearance(&train, i, &poses[i], &gap),
                             &gap);
            assert_memory_equal(&poses[i].hitch, &hitch, sizeof hitch);
        }
        struct stance_problem problem =
            stance_of_trailer(exact_surface_of(&scene), &made.trailers[i], stance_point_of(hitch),
                              metres_of(headings[i]));
        const trundle_surface_trailer_pose *pose = &poses[i];
        hold(seed, &problem, &claim,
             &(struct details){pose->wheels,
                               {pose->pitch, pose->roll, 0, 0, pose->bogies[0], pose->bogies[1]},
                               NAN});
        if (status != TRUNDLE_OK) {
            return;
        }
        assert_hitch(&poses[i].body, made.trailers[i].hitch, &hitch);
    }
}

struct attempt {
    trundle_status status;
    trundle_surface_pose pose;
    struct stance_problem problem;
    struct stance_truth truth;
};

static struct attempt try_pose(uint32_t seed, trundle_placement at) {
    trundle_surface_pose pose = {0};
    trundle_status status = trundle_surface_place(&scene, &at, &pose);
    assert_true(status == TRUNDLE_OK || status == TRUNDLE_STEEP || status == TRUNDLE_OFF_SURFACE);
    struct stance_claim claim = stance_claim_of(status, pose.wheels, pose.wheel_count);
    struct details details = {
        pose.wheels,
        {pose.pitch, pose.roll, pose.twist, pose.rocker, pose.bogies[0], pose.bogies[1]},
        NAN};
    if (status == TRUNDLE_OK) {
        trundle_gap3 gap;
        q16 margin;
        stance_claim_gap(&claim, trundle_surface_clearance(&scene, &pose, &gap), &gap);
        if (made.vehicle.centre_of_mass.y != 0) {
            assert_int_equal(trundle_surface_tip_margin(&scene, &pose, &margin), TRUNDLE_OK);
            details.tip_margin = metres_of(margin);
        }
        try_trailers(seed, &pose);
    }
    struct stance_problem problem = stance_of_vehicle(
        exact_surface_of(&scene), &made.vehicle, (struct vector){metres_of(at.x), -metres_of(at.z)},
        metres_of(at.heading), metres_of(at.steer));
    return (struct attempt){status, pose, problem, hold(seed, &problem, &claim, &details)};
}

static void every_promise_holds(void **state) {
    (void)state;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count; seed++) {
        make_scene(seed, true);
        for (int i = 0; i < POSES_IN_A_SCENE; i++) {
            try_pose(seed, random_placement());
        }
    }
    print_tallies();
    for (int i = 0; i < BODY_CLASSES * SLOPE_CLASSES; i++) {
        const struct tally *tally = &tallies[i / SLOPE_CLASSES][i % SLOPE_CLASSES];
        assert_true(tally->poses - tally->steep >= scene_count / 20);
    }
    assert_true(off_count >= scene_count / 20);
    assert_int_equal(fault_count, 0);
}

/* ---- Kerbs, steps and ledges ---- */

/* Level ground, which is `height` higher on the side of a line that `across` points to. */
static struct {
    struct vector through, across;
    double height;
} kerb;

static double kerb_level(double east, double north) {
    return dot(kerb.across, minus((struct vector){east, north}, kerb.through)) > 0 ? kerb.height
                                                                                   : 0;
}

static void mesh_the_kerb(double reach) {
    static const trundle_triangle strip[] = {{{0, 1, 2}}, {{1, 2, 3}}, {{2, 3, 4}},
                                             {{3, 4, 5}}, {{4, 5, 6}}, {{5, 6, 7}}};
    for (int i = 0; i < 8; i++) {
        struct vector own = {i < 2 ? -reach : i < 6 ? 0 : reach, i % 2 ? reach : -reach};
        struct vector at = plus(kerb.through, turned(own, kerb.across));
        points[i] =
            (trundle_point3){rounded(at.x), i < 4 ? 0 : rounded(kerb.height), rounded(-at.y)};
    }
    mesh = (trundle_mesh){
        .points = points, .triangles = strip, .point_count = 8, .triangle_count = COUNT_OF(strip)};
}

/* Half are about as high as a wheel's radius, and the rest up to the most that is promised. */
static void make_kerb(uint32_t seed) {
    made_seed(&made, seed);
    double wheelbase = exp(made_between(&made, log(0.2), log(6)));
    made_train(&made, wheelbase, 0);
    equip();
    made.vehicle.front_radius = 0;
    double most = 2.0 / 3 * lesser(wheelbase, metres_of(made.vehicle.track));
    double low = lesser(most, greater(metres_of(made.vehicle.radius), 0.05 * wheelbase));
    kerb.height = metres_of(rounded(made_between(&made, 0.1, 1) * (seed % 2 ? low : most)));
    double angle = made_chance(&made, 0.3) ? 0 : made_between(&made, -M_PI, M_PI);
    kerb.across = (struct vector){cos(angle), sin(angle)};
    kerb.through = (struct vector){3 * wheelbase, 3 * wheelbase};
    bool is_mesh = made_chance(&made, 0.5);
    if (is_mesh) {
        mesh_the_kerb(8 * wheelbase);
    } else {
        uint32_t side = (uint32_t)made_between(&made, 60, 200);
        made_grid(&made, side, 6 * wheelbase / side, kerb_level);
    }
    prepare(is_mesh);
}

/* Most have a wheel at the face, and some run along it or square to it. */
static trundle_placement placement_at_kerb(void) {
    const trundle_vehicle *vehicle = &made.vehicle;
    double askew = made_between(&made, -M_PI, M_PI);
    if (made_chance(&made, 0.25)) {
        askew = M_PI / 2 * round(askew / (M_PI / 2)) + made_between(&made, -0.02, 0.02);
    }
    double heading = askew + atan2(kerb.across.y, kerb.across.x);
    struct vector wheel = {made_chance(&made, 0.5) ? metres_of(vehicle->wheelbase) : 0,
                           metres_of(vehicle->track) / (made_chance(&made, 0.5) ? 2 : -2)};
    double near = metres_of(vehicle->radius + vehicle->wheelbase / 20);
    struct vector at =
        plus(kerb.through, scaled(kerb.across, made_between(&made, -near, near / 2)));
    at = minus(at, turned(wheel, (struct vector){cos(heading), sin(heading)}));
    double steer = made_chance(&made, 0.3) ? made_between(&made, -0.6, 0.6) : 0;
    return (trundle_placement){rounded(at.x), rounded(-at.y), rounded(heading), rounded(steer)};
}

/* A wheel that the reference finds on the face must say so, and no step is above the kerb's top. */
static const char *step_fault(const struct attempt *attempt) {
    double step = 0;
    for (size_t i = 0; i < attempt->pose.wheel_count; i++) {
        step = greater(step, metres_of(attempt->pose.wheels[i].step));
    }
    double slack = 0.001;
    if (attempt->truth.found && step < attempt->truth.step - slack) {
        return "a step is too low";
    }
    return step > attempt->truth.step_nearby + slack ? "a step is too high" : NULL;
}

static void every_pose_at_a_kerb_rests(void **state) {
    (void)state;
    size_t steps = 0;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count / 4; seed++) {
        make_kerb(seed);
        for (int i = 0; i < POSES_IN_A_SCENE; i++) {
            struct attempt attempt = try_pose(seed, placement_at_kerb());
            count_fault(seed, &attempt.problem,
                        attempt.status == TRUNDLE_OK ? step_fault(&attempt) : "it has no pose");
            steps += attempt.truth.step > 0;
        }
    }
    print_tallies();
    assert_true(steps >= scene_count / 8);
    assert_int_equal(fault_count, 0);
}

/* ---- Two things that need no reference ---- */

static void moving_the_map_moves_the_pose(void **state) {
    (void)state;
    size_t placed = 0;
    for (uint32_t seed = first_seed; seed < first_seed + scene_count / 2; seed++) {
        make_scene(seed, false);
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
        for (uint32_t i = 0; i < pose.wheel_count; i++) {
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
static void extrude(trundle_point profile[SIDE]) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        made.heights[i] = made.heights[i % SIDE];
    }
    for (int i = 0; i < SIDE; i++) {
        profile[i] = (trundle_point){(q16)(made.map.spacing / Q16_ONE) * i, made.heights[i]};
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
        trundle_point profile[SIDE];
        extrude(profile);
        trundle_ground ground = {.kind = &trundle_profile_kind, .points = profile, .count = SIDE};
        trundle_scene line;
        assert_int_equal(
            trundle_prepare(&line, &ground, &made.vehicle, pieces, 2 * TRUNDLE_PIECES_FOR(SIDE)),
            TRUNDLE_OK);
        assert_int_equal(trundle_surface_prepare(&scene, &made.map, &made.vehicle), TRUNDLE_OK);

        q16 x = (q16)(profile[SIDE - 1].x * made_between(&made, 0.3, 0.6));
        trundle_placement at = {.x = x, .z = -profile[SIDE / 2].x};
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
    setlinebuf(stdout);
    cmocka_set_test_filter(argc > 3 ? argv[3] : "*");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_promise_holds, clear_tallies),
        cmocka_unit_test_setup(every_pose_at_a_kerb_rests, clear_tallies),
        cmocka_unit_test(moving_the_map_moves_the_pose),
        cmocka_unit_test(an_extruded_profile_gives_the_pose_along_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
