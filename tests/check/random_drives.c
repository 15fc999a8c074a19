/* The sweep on seeded random grounds and trains. No pose that a brute force tries may be worse than
 * what it reports, and every pose that it reports must be real. An argument sets how many grounds
 * of each kind are tried. */
#include "world.h"

#include <stdlib.h>

#define TOLERANCE 1e-4
#define PITCH_TOLERANCE (0.01 * M_PI / 180)

/* m: a corner this near to a wall may count as over it. */
#define TOUCHING 2.5e-7

enum { TRIALS = 400 };

static unsigned seed_count = 6;

/* ---- Reported poses are real ---- */

/* Beside a wall or on a steep face, a centre may be anywhere that a tiny step would take it. */
static void expect_on_path(struct random_world *world, const struct brute *brute, q16 radius,
                           struct vector centre) {
    double lowest = INFINITY;
    double highest =
        brute_centre_height(&brute->ground, metres_of(radius), metres_of(fixed(centre.x)));
    for (int step = -16; step <= 16; step++) {
        double height =
            brute_centre_height(&brute->ground, metres_of(radius), centre.x + metres_of(step) / 16);
        lowest = fmin(lowest, height);
        highest = fmax(highest, height);
    }
    expect(world, centre.y > lowest - 2e-5 && centre.y < highest + 2e-5, centre.x);
}

/* The wheel is on its path, and no earlier place on that is as far from the anchor. */
static void expect_reached(struct random_world *world, const struct brute *brute, q16 radius,
                           struct vector anchor, struct vector centre) {
    expect_on_path(world, brute, radius, centre);
    for (int i = 1; i < 200 && fabs(centre.x - anchor.x) > 1e-3; i++) {
        struct vector earlier = between(anchor, centre, i / 200.0);
        earlier.y = brute_centre_height(&brute->ground, metres_of(radius), earlier.x);
        double distance = norm(minus(earlier, anchor));
        expect(world, distance < norm(minus(centre, anchor)) + 3e-5, distance);
    }
}

static void expect_joined(struct random_world *world, struct vector a, struct vector b) {
    expect(world, norm(minus(a, b)) < 1e-6, norm(minus(a, b)));
}

static struct sweep_pose facing_higher_x(struct sweep_pose pose) {
    double sign = pose.direction == SWEEP_FORWARD ? 1 : -1;
    pose.rear.x *= sign;
    pose.front.x *= sign;
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        pose.trailers[i].centre.x *= sign;
    }
    return pose;
}

static double gap_on(enum gap_side side, const struct brute *brute, const struct sweep_pose *pose,
                     double shift) {
    return side == GAP_UNDER ? brute_gap(brute, pose, (struct vector){shift, 0})
                             : brute_headroom(brute, pose, shift);
}

static void expect_real(struct random_world *world, const struct brute *brute, enum gap_side side,
                        const struct sweep_pose *reported) {
    const struct sweep_train *train = &world->request.train;
    struct sweep_pose pose = facing_higher_x(*reported);
    trundle_point front = {train->vehicle.wheelbase, trundle_front_radius(&train->vehicle)};
    expect_on_path(world, brute, train->vehicle.radius, pose.rear);
    expect_reached(world, brute, front.y, pose.rear, pose.front);
    expect_joined(world, pose.front, brute_point(brute, &pose, 0, vector_of(front)));
    for (uint32_t i = 0; i < train->trailer_count; i++) {
        const trundle_trailer *trailer = &train->trailers[i];
        struct vector hitch =
            brute_point(brute, &pose, i, vector_of(i ? trailer[-1].hitch : train->vehicle.hitch));
        expect_reached(world, brute, trailer->radius, hitch, pose.trailers[i].centre);
        expect_joined(world, hitch, brute_point(brute, &pose, i + 1, vector_of(trailer->coupling)));
    }
    double gap = fmin(gap_on(side, brute, &pose, -TOUCHING), gap_on(side, brute, &pose, TOUCHING));
    expect(world, fabs(gap - pose.clearance) < TOLERANCE, gap - pose.clearance);
    struct vector rise = {0, side == GAP_UNDER ? pose.clearance : -pose.clearance};
    expect_joined(world, plus(reported->on_ground, rise),
                  sweep_body_to_world(train, reported, reported->body, reported->on_body));
}

/* ---- No pose is worse ---- */

static void expect_covered(struct random_world *world, const struct sweep_gaps *gaps, double wanted,
                           double x, double gap) {
    expect(world, gap > gaps->worst.clearance - TOLERANCE, x);
    double deepest = wanted;
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        if (x > gaps->stretches[i].from - TOLERANCE && x < gaps->stretches[i].to + TOLERANCE) {
            deepest = fmin(deepest, gaps->stretches[i].worst.clearance);
        }
    }
    expect(world, deepest < gap + TOLERANCE, x);
}

static void expect_no_worse(struct random_world *world, const struct brute *brute,
                            enum sweep_direction direction, double x) {
    const struct sweep_request *request = &world->request;
    const struct sweep_drive *drive = &world->result.drives[direction];
    if (x < request->from || x > request->to) {
        return;
    }
    struct sweep_pose pose;
    expect(world, brute_place(brute, direction == SWEEP_FORWARD ? x : -x, &pose), x);
    expect(world, fabs(pose.pitch) < fabs(drive->steepest.pitch) + PITCH_TOLERANCE, x);
    expect_covered(world, &drive->under, request->margin, x, gap_on(GAP_UNDER, brute, &pose, 0));
    if (request->ceiling) {
        expect_covered(world, &drive->over, request->headroom, x, brute_headroom(brute, &pose, 0));
    }
    if (isfinite(world->result.lift)) {
        double lifted = brute_gap(brute, &pose, (struct vector){0, world->result.lift});
        expect(world, lifted > request->margin - TOLERANCE, x);
    }
}

static void check_side(struct random_world *world, const struct brute *brute, enum gap_side side,
                       const struct sweep_gaps *gaps) {
    double wanted = side == GAP_UNDER ? world->request.margin : world->request.headroom;
    expect_real(world, brute, side, &gaps->worst);
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        const struct sweep_pose *worst = &gaps->stretches[i].worst;
        expect_real(world, brute, side, worst);
        expect(world, worst->clearance < wanted, worst->clearance);
    }
    /* Anything a little worse than the worst is likeliest beside it. */
    for (int i = 0; i < TRIALS / 10; i++) {
        expect_no_worse(world, brute, gaps->worst.direction,
                        gaps->worst.rear.x + pow(10, uniform(world, -6, -1)) * (i % 2 ? 1 : -1));
    }
}

/* The brute force cannot put the rear wheel part of the way up a wall, so the pose is taken on
 * trust as far as the anchor of the stranded wheel. */
static void expect_stranded(struct random_world *world, const struct brute *brute,
                            const struct sweep_stranding *stranding) {
    struct sweep_pose pose = facing_higher_x(stranding->pose);
    struct sweep_body body = sweep_body(&world->request.train, stranding->body);
    struct vector anchor = brute_point(brute, &pose, stranding->body, body.anchor);
    double to_path = brute_centre_height(&brute->ground, body.wheel.y, anchor.x) - anchor.y;
    expect(world, fabs(to_path) > body.length - TOLERANCE, to_path);
    assert_int_equal(world->result.drives[stranding->pose.direction].verdict, VERDICT_BLOCKED);
}

static void check_direction(struct random_world *world, enum sweep_direction direction) {
    const struct sweep_drive *drive = &world->result.drives[direction];
    static struct brute brute;
    brute_start(&brute, &world->request, direction);
    if (drive->stranding.cause != STOPPED_BY_NOTHING) {
        expect_stranded(world, &brute, &drive->stranding);
        return;
    }
    expect_real(world, &brute, GAP_UNDER, &drive->steepest);
    check_side(world, &brute, GAP_UNDER, &drive->under);
    if (world->request.ceiling) {
        check_side(world, &brute, GAP_OVER, &drive->over);
    }
    double step = (world->request.to - world->request.from) / TRIALS;
    for (int i = 0; i < TRIALS; i++) {
        expect_no_worse(world, &brute, direction,
                        world->request.from + step * (i + uniform(world, 0, 1)));
    }
}

/* ---- The other answers ---- */

static struct sweep_pose least_gap(struct random_world *world, double give_up_below) {
    struct diagnostics diagnostics = {0};
    struct sweep_pose worst;
    assert_true(sweep_least_gap(&world->request, give_up_below, &worst, &diagnostics));
    return worst;
}

static void expect_quick_call_to_agree(struct random_world *world) {
    const struct sweep_drive *drives = world->result.drives;
    double least = least_gap(world, -INFINITY).clearance;
    if (drives[SWEEP_FORWARD].stranding.cause != STOPPED_BY_NOTHING ||
        drives[SWEEP_BACKWARD].stranding.cause != STOPPED_BY_NOTHING) {
        expect(world, least == -INFINITY, least);
        return;
    }
    double whole = drives[world->result.worst_direction].under.worst.clearance;
    expect(world, fabs(least - whole) < TOLERANCE, least);
    expect(world, least_gap(world, whole + 0.01).clearance < whole + 0.01, whole);
}

/* The library's own pose, at the position that the sweep names, has the gap that it reports. */
static void expect_library_to_agree(struct random_world *world) {
    enum { ROOM = 2 * TRUNDLE_PIECES_FOR(WORLD_POINTS), TRAIN_ROOM = 2 * ROOM };
    const struct sweep_drive *drive = &world->result.drives[SWEEP_FORWARD];
    const struct sweep_train *given = &world->request.train;
    static trundle_piece pieces[ROOM + TRAIN_ROOM];
    trundle_scene scene;
    trundle_train train;
    trundle_pose pose;
    trundle_trailer_pose towed[TRUNDLE_MAX_TRAILERS];
    trundle_gap gap;
    assert_int_equal(trundle_prepare(&scene, &world->request.ground, &given->vehicle, pieces, ROOM),
                     TRUNDLE_OK);
    assert_int_equal(trundle_train_prepare(&train, &scene, given->trailers, given->trailer_count,
                                           pieces + ROOM, TRAIN_ROOM),
                     TRUNDLE_OK);
    assert_int_equal(trundle_place(&scene, drive->under.worst_position, &pose), TRUNDLE_OK);
    assert_int_equal(trundle_tow(&train, &pose, towed), TRUNDLE_OK);
    uint32_t body = drive->under.worst.body;
    assert_int_equal(body == 0
                         ? trundle_clearance(&scene, &pose, &gap)
                         : trundle_trailer_clearance(&train, body - 1, &towed[body - 1], &gap),
                     TRUNDLE_OK);
    double error = metres_of(gap.clearance) - drive->under.worst.clearance;
    expect(world, fabs(error) < TOLERANCE, error);
}

static void expect_lift_is_needed(struct random_world *world) {
    double less = world->result.lift - 2 * TOLERANCE;
    if (less < 0 || isinf(less)) {
        return;
    }
    for (size_t body = 0; body < MAX_BODIES; body++) {
        for (size_t i = 0; i < WORLD_CORNERS; i++) {
            world->undersides[body][i].y += fixed(less);
        }
    }
    struct sweep_pose worst = least_gap(world, -INFINITY);
    static struct brute brute;
    brute_start(&brute, &world->request, worst.direction);
    expect_real(world, &brute, GAP_UNDER, &worst);
    expect(world, worst.clearance < world->request.margin + TOLERANCE / 2, less);
}

static void check_terrain(void **state) {
    static struct random_world world;
    for (unsigned seed = 0; seed < 2 * seed_count; seed++) {
        world_make(&world, *(enum world_terrain *)*state, seed >= seed_count, seed);
        world.request.wants_lift = true;
        world.result = world_sweep(&world);
        check_direction(&world, SWEEP_FORWARD);
        check_direction(&world, SWEEP_BACKWARD);
        expect_quick_call_to_agree(&world);
        if (*(enum world_terrain *)*state == GENTLE) { /* elsewhere it may be part way up a wall */
            expect_library_to_agree(&world);
        }
        expect_lift_is_needed(&world);
        sweep_free(&world.result);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) {
        seed_count = (unsigned)strtoul(argv[1], NULL, 10);
    }
    enum world_terrain terrains[] = {GENTLE, KERBS, SPIKES, CRAGS, LEDGES};
    const struct CMUnitTest tests[] = {
        {"gentle slopes", check_terrain, NULL, NULL, &terrains[GENTLE]},
        {"kerbs and drops", check_terrain, NULL, NULL, &terrains[KERBS]},
        {"spikes a millimetre wide", check_terrain, NULL, NULL, &terrains[SPIKES]},
        {"crags where the pose jumps", check_terrain, NULL, NULL, &terrains[CRAGS]},
        {"ledges and slots", check_terrain, NULL, NULL, &terrains[LEDGES]},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
