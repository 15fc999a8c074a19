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

static struct vector facing(const struct finding *reported, struct vector point) {
    return (struct vector){reported->direction == SWEEP_FORWARD ? point.x : -point.x, point.y};
}

static struct brute_pose facing_higher_x(const struct sweep_train *train,
                                         const struct finding *reported) {
    struct vector front = sweep_body_to_world(train, reported, 0, sweep_body(train, 0).wheel);
    struct brute_pose pose = {facing(reported, reported->bodies[0].axle), facing(reported, front),
                              .pitch = reported->bodies[0].pitch};
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        pose.trailers[i].centre = facing(reported, reported->bodies[i + 1].axle);
        pose.trailers[i].pitch = reported->bodies[i + 1].pitch;
    }
    return pose;
}

static double gap_on(enum gap_side side, const struct brute *brute, const struct brute_pose *pose,
                     double shift) {
    return side == GAP_UNDER ? brute_gap(brute, pose, (struct vector){shift, 0})
                             : brute_headroom(brute, pose, shift);
}

static struct brute_pose expect_real_pose(struct random_world *world, const struct brute *brute,
                                          const struct finding *reported) {
    const struct sweep_train *train = &world->request.train;
    struct brute_pose pose = facing_higher_x(train, reported);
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
    return pose;
}

static void expect_real(struct random_world *world, const struct brute *brute, enum gap_side side,
                        const struct finding *reported) {
    struct brute_pose pose = expect_real_pose(world, brute, reported);
    double gap = fmin(gap_on(side, brute, &pose, -TOUCHING), gap_on(side, brute, &pose, TOUCHING));
    expect(world, fabs(gap - reported->value) < TOLERANCE, gap - reported->value);
    struct vector rise = {0, side == GAP_UNDER ? reported->value : -reported->value};
    expect_joined(world, plus(side_of(reported->on_site), rise),
                  sweep_body_to_world(&world->request.train, reported, reported->body,
                                      side_of(reported->on_body)));
}

/* ---- No pose is worse ---- */

static void expect_covered(struct random_world *world, const struct gaps *gaps, double wanted,
                           double x, double gap) {
    expect(world, gap > gaps->least.value - TOLERANCE, x);
    double deepest = wanted;
    for (size_t i = 0; i < gaps->count; i++) {
        if (x > gaps->items[i].from - TOLERANCE && x < gaps->items[i].to + TOLERANCE) {
            deepest = fmin(deepest, gaps->items[i].worst.value);
        }
    }
    expect(world, deepest < gap + TOLERANCE, x);
}

static void expect_no_worse(struct random_world *world, const struct brute *brute,
                            enum sweep_direction direction, double x) {
    const struct sweep_request *request = &world->request;
    const struct drive *drive = &world->drives[direction];
    if (x < request->from || x > request->to) {
        return;
    }
    struct brute_pose pose;
    expect(world, brute_place(brute, direction == SWEEP_FORWARD ? x : -x, &pose), x);
    expect(world, fabs(pose.pitch) < fabs(drive->peaks[PASSAGE_PITCH].value) + PITCH_TOLERANCE, x);
    expect_covered(world, &drive->gaps[GAP_UNDER], request->margins[GAP_UNDER], x,
                   gap_on(GAP_UNDER, brute, &pose, 0));
    if (request->ceiling) {
        expect_covered(world, &drive->gaps[GAP_OVER], request->margins[GAP_OVER], x,
                       brute_headroom(brute, &pose, 0));
    }
    if (isfinite(world->drives[0].lift)) {
        double lifted = brute_gap(brute, &pose, (struct vector){0, world->drives[0].lift});
        expect(world, lifted > request->margins[GAP_UNDER] - TOLERANCE, x);
    }
}

static void check_side(struct random_world *world, const struct brute *brute, enum gap_side side,
                       const struct gaps *gaps) {
    double wanted = world->request.margins[side];
    expect_real(world, brute, side, &gaps->least);
    for (size_t i = 0; i < gaps->count; i++) {
        const struct finding *worst = &gaps->items[i].worst;
        expect_real(world, brute, side, worst);
        expect(world, worst->value < wanted, worst->value);
    }
    /* Anything a little worse than the worst is likeliest beside it. */
    for (int i = 0; i < TRIALS / 10; i++) {
        expect_no_worse(world, brute, gaps->least.direction,
                        gaps->least.station + pow(10, uniform(world, -6, -1)) * (i % 2 ? 1 : -1));
    }
}

/* The brute force cannot put the rear wheel part of the way up a wall, so the pose is taken on
 * trust as far as the anchor of the stranded wheel. */
static void expect_stranded(struct random_world *world, const struct brute *brute,
                            const struct stop *stranding) {
    struct brute_pose pose = facing_higher_x(&world->request.train, &stranding->at);
    struct sweep_body body = sweep_body(&world->request.train, stranding->at.body);
    struct vector anchor = brute_point(brute, &pose, stranding->at.body, body.anchor);
    double to_path = brute_centre_height(&brute->ground, body.wheel.y, anchor.x) - anchor.y;
    expect(world, fabs(to_path) > body.length - TOLERANCE, to_path);
    assert_int_equal(world->drives[stranding->at.direction].verdict, VERDICT_BLOCKED);
}

static void check_direction(struct random_world *world, enum sweep_direction direction) {
    const struct drive *drive = &world->drives[direction];
    static struct brute brute;
    brute_start(&brute, &world->request, direction);
    if (drive->stranding.cause != STOPPED_BY_NOTHING) {
        expect_stranded(world, &brute, &drive->stranding);
        return;
    }
    const struct finding *steepest = &drive->peaks[PASSAGE_PITCH];
    expect(world, expect_real_pose(world, &brute, steepest).pitch == steepest->value,
           steepest->value);
    check_side(world, &brute, GAP_UNDER, &drive->gaps[GAP_UNDER]);
    if (world->request.ceiling) {
        check_side(world, &brute, GAP_OVER, &drive->gaps[GAP_OVER]);
    }
    double step = (world->request.to - world->request.from) / TRIALS;
    for (int i = 0; i < TRIALS; i++) {
        expect_no_worse(world, &brute, direction,
                        world->request.from + step * (i + uniform(world, 0, 1)));
    }
}

/* ---- The other answers ---- */

static const struct finding *least_gap(const struct drive drives[SWEEP_DIRECTIONS]) {
    const struct finding *first = &drives[0].gaps[GAP_UNDER].least;
    const struct finding *last = &drives[1].gaps[GAP_UNDER].least;
    return last->value < first->value ? last : first;
}

static bool quickly_keeps(struct random_world *world, double margin) {
    const struct sweep_request kept = world->request;
    struct drive drives[SWEEP_DIRECTIONS];
    world->request.margins[GAP_UNDER] = margin;
    world->request.wants_first_scrape = true;
    world->request.wants_lift = false;
    world_sweep(world, drives);
    world->request = kept;
    bool keeps = drives[0].verdict == VERDICT_CLEAR && drives[1].verdict == VERDICT_CLEAR;
    drives_free(drives);
    return keeps;
}

static void expect_quick_call_to_agree(struct random_world *world) {
    double least = least_gap(world->drives)->value;
    bool is_stranded = world->drives[SWEEP_FORWARD].stranding.cause != STOPPED_BY_NOTHING ||
                       world->drives[SWEEP_BACKWARD].stranding.cause != STOPPED_BY_NOTHING;
    expect(world, quickly_keeps(world, least - TOLERANCE) == !is_stranded, least);
    expect(world, !quickly_keeps(world, least + TOLERANCE), least);
}

/* The library's own pose, at the position that the sweep names, has the gap that it reports. */
static void expect_library_to_agree(struct random_world *world) {
    enum { ROOM = 2 * TRUNDLE_PIECES_FOR(WORLD_POINTS), TRAIN_ROOM = 2 * ROOM };
    const struct drive *drive = &world->drives[SWEEP_FORWARD];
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
    assert_int_equal(trundle_place(&scene, fixed(drive->gaps[GAP_UNDER].least.station), &pose),
                     TRUNDLE_OK);
    assert_int_equal(trundle_tow(&train, &pose, towed), TRUNDLE_OK);
    uint32_t body = drive->gaps[GAP_UNDER].least.body;
    assert_int_equal(body == 0
                         ? trundle_clearance(&scene, &pose, &gap)
                         : trundle_trailer_clearance(&train, body - 1, &towed[body - 1], &gap),
                     TRUNDLE_OK);
    double error = metres_of(gap.clearance) - drive->gaps[GAP_UNDER].least.value;
    expect(world, fabs(error) < TOLERANCE, error);
}

static void expect_lift_is_needed(struct random_world *world) {
    double less = world->drives[0].lift - 2 * TOLERANCE;
    if (less < 0 || isinf(less)) {
        return;
    }
    for (size_t body = 0; body < MAX_BODIES; body++) {
        for (size_t i = 0; i < WORLD_CORNERS; i++) {
            world->undersides[body][i].y += fixed(less);
        }
    }
    struct drive lifted[SWEEP_DIRECTIONS];
    world->request.wants_lift = false;
    world_sweep(world, lifted);
    const struct finding worst = *least_gap(lifted);
    drives_free(lifted);
    static struct brute brute;
    brute_start(&brute, &world->request, worst.direction);
    expect_real(world, &brute, GAP_UNDER, &worst);
    expect(world, worst.value < world->request.margins[GAP_UNDER] + TOLERANCE / 2, less);
}

static void check_terrain(void **state) {
    static struct random_world world;
    for (unsigned seed = 0; seed < 2 * seed_count; seed++) {
        world_make(&world, *(enum world_terrain *)*state, seed >= seed_count, seed);
        world.request.wants_lift = true;
        world_sweep(&world, world.drives);
        check_direction(&world, SWEEP_FORWARD);
        check_direction(&world, SWEEP_BACKWARD);
        expect_quick_call_to_agree(&world);
        if (*(enum world_terrain *)*state == GENTLE) { /* elsewhere it may be part way up a wall */
            expect_library_to_agree(&world);
        }
        expect_lift_is_needed(&world);
        drives_free(world.drives);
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
