/* Holds both solvers to every promised bound, on seeded scenes across the whole ranges.
 *
 *     bounds [SCENES [FIRST_SEED]]
 *
 * It prints the worst of each kind, and for each broken bound a command that shows it. */
#include <math.h>
#include <stdlib.h>

#include "compare/reference/judge.h"
#include "random_scene.h"

#define LSB REFERENCE_LSB
#define MOST_SAMPLE_ERROR 1.0
#define NEAR_ENOUGH_TO_ROLL 30.0 /* m from 0, on waves where rolling takes work */

enum { DEFAULT_SCENES = 1800, POSITIONS = 12, MOST_TOLD = 3, SOLVERS = 2, MEANINGS = 3 };

static const char *const solver_names[SOLVERS] = {"fast", "bisect"};
static const double most_errors[SOLVERS] = {1, 2};
static const char *const meaning_names[MEANINGS] = {"centre", "contact", "distance"};
static const char *const ground_names[RANDOM_GROUND_COUNT] = {
    "classic", "gentle profile", "wild profile", "grid profile", "mild waves", "wild waves"};

enum { STATUS, ROOT, REAR, ERROR, TANGENCY, WHEELBASE, HEIGHT, SLOPE, CHECKS };

static const char *const check_names[CHECKS] = {"status",   "root",      "rear",   "error",
                                                "tangency", "wheelbase", "height", "slope"};

typedef struct tally {
    size_t poses;
    double worst[CHECKS];
    size_t broken[CHECKS][MEANINGS];
} tally;

typedef struct trial {
    random_scene made;
    random_ground ground;
    uint32_t seed;
    trundle_scene scene;
    trundle_piece pieces[TRUNDLE_PIECES_FOR(RANDOM_MOST_POINTS)];
    trundle_odometer odometer;
    reference *model;
    reference_by by;
    trundle_wide position;
    int solver;
} trial;

static tally tallies[RANDOM_GROUND_COUNT][SOLVERS];
static size_t failures;

static void hold(const trial *now, int check, double value, double bound) {
    tally *sum = &tallies[now->ground][now->solver];
    sum->worst[check] = fmax(sum->worst[check], value);
    if (value <= bound) {
        return;
    }
    failures++;
    if (sum->broken[check][now->by]++ < MOST_TOLD) {
        printf("BROKEN %s is %.3f, over %g (%s, seed %u):\n  ", check_names[check], value, bound,
               ground_names[now->ground], (unsigned)now->seed);
        random_scene_print(&now->made, stdout);
        printf(" --solver %s --by %s --at %.6f\n", solver_names[now->solver],
               meaning_names[now->by], (double)now->position * LSB);
    }
}

static trundle_status place(trial *now, trundle_pose *pose) {
    const trundle_scene *scene = &now->scene;
    q16 x = (q16)now->position;
    if (now->by == REFERENCE_BY_DISTANCE) {
        return now->solver
                   ? trundle_bisect_at_distance(scene, &now->odometer, now->position, NULL, pose)
                   : trundle_place_at_distance(scene, &now->odometer, now->position, pose);
    }
    if (now->by == REFERENCE_BY_CONTACT) {
        return now->solver ? trundle_bisect_at_contact(scene, x, NULL, pose)
                           : trundle_place_at_contact(scene, x, pose);
    }
    return now->solver ? trundle_bisect(scene, x, NULL, pose) : trundle_place(scene, x, pose);
}

static void check_pose(trial *now, const reference_pose *exact) {
    trundle_pose pose = {.rounds = 0};
    trundle_status status = place(now, &pose);
    judge_claim claim = {status == TRUNDLE_OK, reference_point_of(pose.rear.centre),
                         reference_point_of(pose.front.centre)};
    judge_finding finding = judge(now->model, exact, &claim);
    hold(now, STATUS, finding.refused ? status : 0, 0);
    if (!claim.placed) {
        return;
    }
    tallies[now->ground][now->solver].poses++;
    hold(now, ROOT, finding.other_root, 0);
    hold(now, TANGENCY, finding.tangency, JUDGE_MOST_GAP);
    hold(now, WHEELBASE, finding.wheelbase, JUDGE_MOST_WHEELBASE_ERROR);
    if (!exact->reachable) {
        hold(now, STATUS, finding.error > JUDGE_MOST_GAP, 0);
        return;
    }
    /* On any ground the rear wheel is the one asked for, such as that at the top of a wall. */
    claim.front = exact->front.centre;
    hold(now, REAR, judge_plain_error(exact, &claim), JUDGE_MOST_GAP);
    hold(now, ERROR, finding.error,
         now->ground <= RANDOM_GENTLE_PROFILE ? most_errors[now->solver] : INFINITY);
}

static void check_position(trial *now, reference_by by, trundle_wide position) {
    now->by = by;
    now->position = position;
    reference_pose exact = reference_place(now->model, by, (double)position * LSB);
    for (now->solver = 0; now->solver < SOLVERS; now->solver++) {
        check_pose(now, &exact);
    }
}

static void check_ground(trial *now, q16 x) {
    now->by = REFERENCE_BY_CONTACT;
    now->position = x;
    now->solver = 0;
    trundle_sample sample = {0, 0};
    hold(now, STATUS, trundle_ground_at(&now->scene, x, &sample), 0);
    reference_sample exact = reference_ground_at(now->model, x * LSB);
    double slope = fmin(Q16_MAX, fmax(Q16_MIN, exact.slope / LSB));
    double bound = now->ground < RANDOM_MILD_WAVES ? MOST_SAMPLE_ERROR : INFINITY;
    hold(now, HEIGHT, fabs(sample.height - exact.height / LSB), bound);
    hold(now, SLOPE, fabs(sample.slope - slope), bound);
}

static void check_distance(trial *now, q16 x) {
    if (now->ground == RANDOM_WILD_WAVES) {
        x /= 10;
    }
    if (now->scene.ground.points || fabs(x * LSB) < NEAR_ENOUGH_TO_ROLL) {
        reference_wheel wheel = reference_rest(now->model, x * LSB);
        double short_by = random_between(&now->made, 0, 0.2) * (now->made.to - now->made.from) / 40;
        check_position(now, REFERENCE_BY_DISTANCE,
                       llround((reference_distance(now->model, &wheel) - short_by) / LSB));
    }
}

static void check_scene(uint32_t seed) {
    trial now = {.ground = (random_ground)(seed % RANDOM_GROUND_COUNT), .seed = seed};
    random_scene_make(&now.made, now.ground, seed);
    trundle_ground ground = now.made.scene.ground;
    ground.kind = ground.points ? &trundle_profile_kind : &trundle_waves_kind;
    trundle_status status = trundle_prepare(&now.scene, &ground, &now.made.scene.vehicle,
                                            now.pieces, TRUNDLE_PIECES_FOR(ground.count));
    hold(&now, STATUS, status, 0);
    now.model = reference_of_scene(&now.made.scene);
    for (int i = 0; status == TRUNDLE_OK && i < POSITIONS; i++) {
        q16 x = random_position(&now.made);
        check_ground(&now, x);
        check_position(&now, REFERENCE_BY_CENTRE, x);
        check_position(&now, REFERENCE_BY_CONTACT, x);
        if (i % 4 == 0) {
            check_distance(&now, x);
        }
    }
    reference_destroy(now.model);
}

static void print_tallies(void) {
    printf("Worst in LSB\n%-15s %-7s %9s", "ground", "solver", "poses");
    for (int check = REAR; check < CHECKS; check++) {
        printf(" %10s", check_names[check]);
    }
    for (int ground = 0; ground < RANDOM_GROUND_COUNT; ground++) {
        for (int solver = 0; solver < SOLVERS; solver++) {
            const tally *sum = &tallies[ground][solver];
            printf("\n%-15s %-7s %9zu", ground_names[ground], solver_names[solver], sum->poses);
            for (int check = REAR; check < (solver == 0 ? CHECKS : HEIGHT); check++) {
                printf(" %10.2f", sum->worst[check]);
            }
        }
    }
    printf("\nBounds broken: %zu\n", failures);
}

int main(int argc, char **argv) {
    uint32_t scenes = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : DEFAULT_SCENES;
    uint32_t first = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    for (uint32_t i = 0; i < scenes; i++) {
        check_scene(first + i);
    }
    print_tallies();
    return failures > 0 || scenes == 0;
}
