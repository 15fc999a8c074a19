/* `blocked` against a brute force, and verdicts against the way that a profile is cut into
 * segments. An argument sets how many grounds of each kind are tried. */
#include "world.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

/* m */
#define CLIMB_TOLERANCE 2e-4
#define JITTER 2e-4

/* A verdict must survive the jitter if it is this many metres from changing, and its face is
 * this many degrees steep. */
#define DECISIVE 0.01
#define DECISIVELY_STEEP 55

enum { MOST_CUTS = 12 };

static unsigned seed_count = 60;

static void limit_steps(struct random_world *world) {
    struct sweep_train *train = &world->request.train;
    train->vehicle.max_step = fixed(uniform(world, 0.05, 0.3));
    for (uint32_t i = 0; i < train->trailer_count; i++) {
        train->trailers[i].max_step = train->vehicle.max_step;
    }
}

static double highest_wall(const struct drive *drive) {
    double highest = 0;
    for (size_t i = 0; i < drive->climbs.count; i++) {
        highest = fmax(highest, drive->climbs.items[i].value);
    }
    return highest;
}

static double climb_of_any_wheel(const struct random_world *world, enum sweep_direction direction,
                                 double degrees) {
    static struct brute brute;
    brute_start(&brute, &world->request, direction);
    const struct sweep_train *train = &world->request.train;
    double most =
        fmax(brute_climb(&brute.ground, metres_of(train->vehicle.radius), degrees),
             brute_climb(&brute.ground, metres_of(trundle_front_radius(&train->vehicle)), degrees));
    for (uint32_t i = 0; i < train->trailer_count; i++) {
        most =
            fmax(most, brute_climb(&brute.ground, metres_of(train->trailers[i].radius), degrees));
    }
    return most;
}

static void walls_are_what_a_wheel_must_climb(void **state) {
    (void)state;
    static struct random_world world;
    unsigned blocked = 0;
    for (unsigned seed = 0; seed < seed_count; seed++) {
        world_make(&world, seed % 3 ? LEDGES : KERBS, seed % 5 == 0, seed);
        limit_steps(&world);
        struct drive result[SWEEP_DIRECTIONS];
        world_sweep(&world, result);
        for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
            const struct drive *drive = &result[direction];
            double climb = climb_of_any_wheel(&world, direction, 45);
            if (drive->climbs.count > 0) {
                expect(&world, fabs(highest_wall(drive) - climb) < CLIMB_TOLERANCE, climb);
                assert_int_equal(drive->verdict, VERDICT_BLOCKED);
                blocked++;
            } else {
                expect(&world,
                       climb < metres_of(world.request.train.vehicle.max_step) + CLIMB_TOLERANCE,
                       climb);
            }
        }
        drives_free(result);
    }
    assert_in_range(blocked, seed_count / 4, 2 * seed_count - seed_count / 4);
}

/* Cuts each segment in a few, and moves each point by up to `jitter` each way. */
static void recut(struct random_world *world, double jitter) {
    trundle_point whole[WORLD_POINTS];
    memcpy(whole, world->points, sizeof whole);
    uint32_t count = 1;
    for (size_t i = 1; i < WORLD_POINTS; i++) {
        int cuts = 1 + (int)uniform(world, 0, MOST_CUTS);
        for (int cut = 1; cut <= cuts; cut++, count++) {
            struct vector point =
                between(vector_of(whole[i - 1]), vector_of(whole[i]), (double)cut / cuts);
            point.x += uniform(world, -jitter, jitter);
            point.y += uniform(world, -jitter, jitter);
            world->points[count] = (trundle_point){
                fixed(fmax(point.x, metres_of(world->points[count - 1].x))), fixed(point.y)};
        }
    }
    world->request.ground.count = count;
}

static void expect_verdict_to_stand(struct random_world *world, double wall, double gap,
                                    const struct drive *after, unsigned *decisive) {
    if (wall > metres_of(world->request.train.vehicle.max_step) + DECISIVE) {
        expect(world, after->verdict == VERDICT_BLOCKED, wall);
        decisive[VERDICT_BLOCKED]++;
    } else if (gap < world->request.margins[GAP_UNDER] - DECISIVE) {
        expect(world, after->verdict != VERDICT_CLEAR, gap);
        decisive[VERDICT_SCRAPES]++;
    }
}

static void splitting_and_jitter_never_make_it_clear(void **state) {
    (void)state;
    static const enum world_terrain terrains[] = {LEDGES, KERBS, LEDGES, GENTLE, CRAGS};
    static struct random_world world;
    unsigned decisive[VERDICT_BLOCKED + 1] = {0};
    for (unsigned seed = 0; seed < seed_count; seed++) {
        world_make(&world, terrains[seed % COUNT_OF(terrains)], seed % 7 == 0, seed);
        limit_steps(&world);
        struct drive whole[SWEEP_DIRECTIONS];
        world_sweep(&world, whole);
        double walls[] = {climb_of_any_wheel(&world, SWEEP_FORWARD, DECISIVELY_STEEP),
                          climb_of_any_wheel(&world, SWEEP_BACKWARD, DECISIVELY_STEEP)};
        recut(&world, seed % 3 ? JITTER : 0);
        struct drive cut[SWEEP_DIRECTIONS];
        world_sweep(&world, cut);
        for (size_t i = 0; i < SWEEP_DIRECTIONS; i++) {
            expect_verdict_to_stand(&world, walls[i], whole[i].gaps[GAP_UNDER].least.value, &cut[i],
                                    decisive);
        }
        drives_free(whole);
        drives_free(cut);
    }
    assert_true(decisive[VERDICT_BLOCKED] > seed_count / 8);
    assert_true(decisive[VERDICT_SCRAPES] > seed_count / 8);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        seed_count = (unsigned)strtoul(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_are_what_a_wheel_must_climb),
        cmocka_unit_test(splitting_and_jitter_never_make_it_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
