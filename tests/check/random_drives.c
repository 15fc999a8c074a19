/* The sweep on seeded random grounds and vehicles. No pose that a brute force tries may be worse
 * than what it reports, and every pose that it reports must be real. An argument sets how many
 * grounds of each kind are tried. */
#include "brute.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define TOLERANCE 1e-4
#define PITCH_TOLERANCE (0.01 * M_PI / 180)

enum { POINTS = 14, CORNERS = 6, TRIALS = 1200 };
enum terrain { GENTLE, KERBS, SPIKES, CRAGS };

static unsigned seed_count = 15;

struct world {
    unsigned seed;
    unsigned short random[3];
    trundle_point points[POINTS], underside[CORNERS];
    trundle_piece pieces[TRUNDLE_PIECES_FOR(POINTS)];
    trundle_scene scene;
    struct sweep_request request;
    struct sweep_result result;
};

#define expect(world, condition, value)                                                            \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %u: %s, with %s = %.7f", (world)->seed, #condition, #value, value);     \
    } while (0)

static double uniform(struct world *world, double low, double high) {
    return low + (high - low) * erand48(world->random);
}

static q16 fixed(double metres) {
    return (q16)lround(metres * 65536);
}

static trundle_point next_step(struct world *world, enum terrain terrain, size_t index) {
    double run = uniform(world, 0.05, 1.5);
    double slope = uniform(world, -1, 1) * (terrain == CRAGS ? 2 : 0.25);
    if (terrain == KERBS && uniform(world, 0, 1) < 0.4) {
        return (trundle_point){0, fixed(uniform(world, -0.35, 0.35))};
    }
    if (terrain == SPIKES && index % 3 == 1) {
        return (trundle_point){fixed(0.0005), fixed(uniform(world, 0.01, 0.15))};
    }
    if (terrain == SPIKES && index % 3 == 2) {
        return (trundle_point){fixed(0.0005),
                               world->points[index - 2].y - world->points[index - 1].y};
    }
    run *= terrain == CRAGS ? 0.3 : 1;
    return (trundle_point){fixed(run), fixed(run * slope)};
}

static trundle_vehicle make_vehicle(struct world *world) {
    double wheelbase = uniform(world, 1.5, 3);
    double tail = -uniform(world, 0, 1.2);
    double nose = wheelbase + uniform(world, 0, 1.2);
    uint32_t corners = world->seed % 2 ? 2 : CORNERS;
    for (uint32_t i = 0; i < corners; i++) {
        double x = tail + (nose - tail) * i / (corners - 1);
        world->underside[i] = (trundle_point){fixed(x), fixed(uniform(world, 0.1, 0.3))};
    }
    if (corners > 2 && world->seed % 5 == 0) { /* a step in the underside */
        world->underside[3].x = world->underside[2].x;
    }
    return (trundle_vehicle){.radius = world->seed % 3 ? fixed(uniform(world, 0.05, 0.45)) : 0,
                             .wheelbase = fixed(wheelbase),
                             .underside = world->underside,
                             .underside_count = corners};
}

static void prepare(struct world *world, const trundle_vehicle *vehicle) {
    trundle_ground ground = {
        .kind = &trundle_profile_kind, .points = world->points, .count = POINTS};
    assert_int_equal(
        trundle_prepare(&world->scene, &ground, vehicle, world->pieces, TRUNDLE_PIECES_FOR(POINTS)),
        TRUNDLE_OK);
}

static void make_world(struct world *world, enum terrain terrain, unsigned seed) {
    *world = (struct world){.seed = seed, .random = {0x330e, (unsigned short)seed, terrain}};
    for (size_t i = 1; i < POINTS; i++) {
        trundle_point step = next_step(world, terrain, i);
        world->points[i] =
            (trundle_point){world->points[i - 1].x + step.x, world->points[i - 1].y + step.y};
    }
    trundle_vehicle vehicle = make_vehicle(world);
    prepare(world, &vehicle);
    world->request = sweep_whole_drive(&world->scene);
    world->request.margin = seed % 4 ? 0 : 0.05;
    world->request.wants_lift = true;
    assert_null(sweep_run(&world->request, &world->result));
}

/* Beside a wall or on a steep face, a centre may be anywhere that a tiny step would take it. */
static void expect_on_path(struct world *world, const struct brute *brute, struct vector centre) {
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int step = -16; step <= 16; step++) {
        double height = brute_centre_height(brute, centre.x + step / 65536.0 / 16);
        lowest = fmin(lowest, height);
        highest = fmax(highest, height);
    }
    double exact = brute_centre_height(brute, round(centre.x * 65536) / 65536);
    expect(world, centre.y > lowest - 2e-5 && centre.y < fmax(highest, exact) + 2e-5, centre.x);
}

static void expect_real(struct world *world, const struct brute *brute,
                        const struct sweep_pose *pose) {
    double sign = pose->direction == SWEEP_FORWARD ? 1 : -1;
    struct vector rear = {sign * pose->rear.x, pose->rear.y};
    struct vector front = {sign * pose->front.x, pose->front.y};
    expect_on_path(world, brute, rear);
    expect_on_path(world, brute, front);
    double length = hypot(front.x - rear.x, front.y - rear.y);
    expect(world, fabs(length - brute->wheelbase) < 1e-6, length);
    for (int i = 1; i < 200 && front.x - rear.x > 1e-3; i++) {
        double x = rear.x + (front.x - rear.x) * i / 200;
        double distance = hypot(x - rear.x, brute_centre_height(brute, x) - rear.y);
        expect(world, distance < brute->wheelbase + 3e-5, distance);
    }
    double gap =
        fmin(brute_gap(brute, rear, front, 0, -2.5e-7), brute_gap(brute, rear, front, 0, 2.5e-7));
    expect(world, fabs(gap - pose->clearance) < TOLERANCE, gap - pose->clearance);
}

static void expect_in_a_stretch(struct world *world, const struct sweep_drive *drive, double x,
                                double gap) {
    double deepest = INFINITY;
    for (size_t i = 0; i < drive->under.stretch_count; i++) {
        if (x > drive->under.stretches[i].from - TOLERANCE &&
            x < drive->under.stretches[i].to + TOLERANCE) {
            deepest = fmin(deepest, drive->under.stretches[i].worst.clearance);
        }
    }
    expect(world, deepest < gap + TOLERANCE, x);
}

static void expect_no_worse(struct world *world, const struct brute *brute,
                            enum sweep_direction direction, double x) {
    if (x < world->request.from || x > world->request.to) {
        return;
    }
    const struct sweep_drive *drive = &world->result.drives[direction];
    struct vector rear = {direction == SWEEP_FORWARD ? x : -x, 0};
    rear.y = brute_centre_height(brute, rear.x);
    struct vector front = brute_front(brute, rear);
    double gap = brute_gap(brute, rear, front, 0, 0);
    double pitch = atan2(front.y - rear.y, front.x - rear.x);
    expect(world, gap > drive->under.worst.clearance - TOLERANCE, x);
    expect(world, fabs(pitch) < fabs(drive->steepest.pitch) + PITCH_TOLERANCE, x);
    if (gap < world->request.margin - TOLERANCE) {
        expect_in_a_stretch(world, drive, x, gap);
    }
    if (isfinite(world->result.lift)) {
        double lifted = brute_gap(brute, rear, front, world->result.lift, 0);
        expect(world, lifted > world->request.margin - TOLERANCE, x);
    }
}

static void check_direction(struct world *world, enum sweep_direction direction) {
    const struct sweep_drive *drive = &world->result.drives[direction];
    struct brute brute = brute_of(&world->scene, direction);
    expect_real(world, &brute, &drive->under.worst);
    expect_real(world, &brute, &drive->steepest);
    for (size_t i = 0; i < drive->under.stretch_count; i++) {
        const struct sweep_pose *worst = &drive->under.stretches[i].worst;
        expect_real(world, &brute, worst);
        expect(world, worst->clearance < world->request.margin, worst->clearance);
    }
    double step = (world->request.to - world->request.from) / TRIALS;
    for (int i = 0; i < TRIALS; i++) {
        expect_no_worse(world, &brute, direction,
                        world->request.from + step * (i + uniform(world, 0, 1)));
    }
    /* Anything a little worse than the worst is likeliest beside it. */
    for (int i = 0; i < TRIALS / 10; i++) {
        expect_no_worse(world, &brute, direction,
                        drive->under.worst.rear.x +
                            pow(10, uniform(world, -6, -1)) * (i % 2 ? 1 : -1));
    }
}

static void expect_lift_is_needed(struct world *world) {
    double less = world->result.lift - 2 * TOLERANCE;
    if (less < 0 || isinf(less)) {
        return;
    }
    trundle_vehicle vehicle = world->scene.vehicle;
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        world->underside[i].y += fixed(less);
    }
    prepare(world, &vehicle);
    struct sweep_result lifted;
    assert_null(sweep_run(&world->request, &lifted));
    const struct sweep_pose *worst = &lifted.drives[lifted.worst_direction].under.worst;
    struct brute brute = brute_of(&world->scene, worst->direction);
    expect_real(world, &brute, worst);
    expect(world, worst->clearance < world->request.margin + TOLERANCE / 2, less);
    sweep_free(&lifted);
}

static void check_terrain(enum terrain terrain) {
    static struct world world;
    for (unsigned seed = 0; seed < seed_count; seed++) {
        make_world(&world, terrain, seed);
        check_direction(&world, SWEEP_FORWARD);
        check_direction(&world, SWEEP_BACKWARD);
        expect_lift_is_needed(&world);
        sweep_free(&world.result);
    }
}

static void gentle_slopes(void **state) {
    (void)state;
    check_terrain(GENTLE);
}

static void kerbs_and_drops(void **state) {
    (void)state;
    check_terrain(KERBS);
}

static void spikes_a_millimetre_wide(void **state) {
    (void)state;
    check_terrain(SPIKES);
}

static void crags_where_the_pose_jumps(void **state) {
    (void)state;
    check_terrain(CRAGS);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        seed_count = (unsigned)strtoul(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gentle_slopes),
        cmocka_unit_test(kerbs_and_drops),
        cmocka_unit_test(spikes_a_millimetre_wide),
        cmocka_unit_test(crags_where_the_pose_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
