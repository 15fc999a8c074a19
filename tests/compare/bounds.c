/* Holds both solvers to every promised bound, on seeded scenes across the whole ranges.
 *
 *     bounds [SCENES [FIRST_SEED]]
 *
 * It prints the worst of each kind, and for each broken bound a command that shows it. */
#include <math.h>
#include <stdlib.h>

#include "lib/reference/judge.h"
#include "random_scene.h"

#define LSB REFERENCE_LSB
#define MOST_SAMPLE_ERROR 1.0
#define CLIFF 100.0              /* a slope */
#define SHALLOW 0.02             /* rad */
#define NEAR_ENOUGH_TO_ROLL 30.0 /* m from 0, on waves where rolling takes work */

enum { DEFAULT_SCENES = 1800, POSITIONS = 12, MOST_TOLD = 3, SOLVERS = 2, MEANINGS = 3 };

static const char *const solver_names[SOLVERS] = {"fast", "bisect"};
static const double most_errors[SOLVERS] = {1, 2};
static const char *const meaning_names[MEANINGS] = {"centre", "contact", "distance"};
static const char *const ground_names[RANDOM_GROUND_COUNT] = {
    "classic", "gentle profile", "wild profile", "grid profile", "mild waves", "wild waves"};

enum { STATUS, ROOT, ERROR, REAR, TANGENCY, WHEELBASE, ROLLED, SLID, HEIGHT, SLOPE, CHECKS };

static const char *const check_names[CHECKS] = {"status",   "root",      "error",  "rear",
                                                "tangency", "wheelbase", "rolled", "slid",
                                                "height",   "slope"};

struct tally {
    size_t poses;
    double worst[CHECKS];
    size_t broken[CHECKS][MEANINGS];
};

struct trial {
    struct random_scene made;
    enum random_ground ground;
    uint32_t seed;
    trundle_scene scene;
    trundle_piece pieces[TRUNDLE_PIECES_FOR(RANDOM_MOST_POINTS)];
    trundle_odometer odometer;
    struct reference *model;
    enum reference_by by;
    trundle_q48 position;
    int solver;
};

static struct tally tallies[RANDOM_GROUND_COUNT][SOLVERS];
static size_t failures;

static void hold(const struct trial *now, int check, double value, double bound) {
    struct tally *sum = &tallies[now->ground][now->solver];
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

static trundle_status place(struct trial *now, trundle_pose *pose) {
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

/* ---- The three stated limits, in LSB. Each lets the rear wheel slide along its path. ---- */

/* The core holds a path's x to 1/256 LSB. On a cliff, or at a wheel's very side, that is much of y.
 * This is for the face that ends at point `to`, or 0 if it is no cliff. */
static double slide_on_face(const struct trial *now, const trundle_point *to) {
    double run = to->x - to[-1].x;
    double rise = abs(to->y - to[-1].y);
    if (rise <= CLIFF * run) {
        return 0;
    }
    return (run > 0 ? rise / run / 128 : 0) + sqrt(now->scene.vehicle.radius / 32.0);
}

static double slide_on_cliffs(const struct trial *now, double from, double to) {
    const trundle_ground *ground = &now->scene.ground;
    double slide = 0;
    for (uint32_t i = 1; ground->points && i < ground->count; i++) {
        if (ground->points[i].x > from - 1 && ground->points[i - 1].x < to + 1) {
            slide += slide_on_face(now, &ground->points[i]);
        }
    }
    return slide;
}

/* Distance rolled is good to a millimetre a kilometre and a few LSB, and adds up the cliffs. */
static double slide_of_distance(const struct trial *now, const struct reference_pose *exact) {
    const trundle_ground *ground = &now->scene.ground;
    double slide = 5 + 1e-6 * fabs((double)now->position);
    for (uint32_t i = 0; !ground->points && i < ground->count; i++) {
        slide += fabs(ground->waves[i].amplitude * LSB * ground->waves[i].wavenumber * LSB);
    }
    if (ground->points) {
        double last = fmax(exact->rear.centre.x / LSB, ground->points[0].x);
        slide += slide_on_cliffs(now, -INFINITY, last + 2 * now->scene.vehicle.radius);
    }
    return slide;
}

/* The first wheel on a vertex is where two pieces of the path cross. If they do so at a shallow
 * angle, their heights agree to 1/256 LSB over some way. */
static double slide_at_shallow_joint(const struct trial *now, const struct reference_pose *exact) {
    if (exact->by != REFERENCE_BY_CONTACT || exact->rear.shape != REFERENCE_ARC) {
        return 0;
    }
    struct reference_wheel before = reference_rest(now->model, exact->rear.centre.x - LSB / 1000);
    double angle = (exact->rear.contact.x - before.contact.x) / LSB / now->scene.vehicle.radius;
    return angle > 1e-7 && angle < SHALLOW ? 1 / (128 * angle) : 0;
}

/* ---- The checks ---- */

static void check_coordinates(const struct trial *now, const struct reference_pose *exact,
                              struct judge_claim claim, double error) {
    /* On any ground the rear wheel is the one asked for, such as that at the top of a wall. */
    claim.front = exact->front.centre;
    double rear_error = judge_plain_error(exact, &claim);
    double contact = exact->rear.contact.x / LSB;
    double slide = slide_on_cliffs(now, contact, contact) + slide_at_shallow_joint(now, exact);
    if (now->by == REFERENCE_BY_DISTANCE) {
        hold(now, ROLLED, rear_error, slide_of_distance(now, exact));
    } else if (slide > 0) {
        hold(now, SLID, rear_error, most_errors[now->solver] + slide);
    } else {
        hold(now, REAR, rear_error, JUDGE_MOST_GAP);
        hold(now, ERROR, error,
             now->ground <= RANDOM_GENTLE_PROFILE ? most_errors[now->solver] : INFINITY);
    }
}

static void check_pose(struct trial *now, const struct reference_pose *exact) {
    trundle_pose pose = {.rounds = 0};
    trundle_status status = place(now, &pose);
    struct judge_claim claim = {status == TRUNDLE_OK, vector_of(pose.rear.centre),
                                vector_of(pose.front.centre)};
    struct judge_finding finding = judge(now->model, exact, &claim);
    hold(now, STATUS, finding.refused ? status : 0, 0);
    if (!claim.placed) {
        return;
    }
    tallies[now->ground][now->solver].poses++;
    hold(now, ROOT, finding.other_root, 0);
    hold(now, TANGENCY, finding.tangency, JUDGE_MOST_GAP);
    hold(now, WHEELBASE, finding.wheelbase, JUDGE_MOST_WHEELBASE_ERROR);
    if (exact->reachable) {
        check_coordinates(now, exact, claim, finding.error);
    } else {
        /* The foot of a cliff may be answered with a wheel that has slid up it. */
        double x = (double)now->position;
        hold(now, STATUS, finding.error > JUDGE_MOST_GAP + slide_on_cliffs(now, x, x), 0);
    }
}

static void check_position(struct trial *now, enum reference_by by, trundle_q48 position) {
    now->by = by;
    now->position = position;
    struct reference_pose exact = reference_place(now->model, by, (double)position * LSB);
    for (now->solver = 0; now->solver < SOLVERS; now->solver++) {
        check_pose(now, &exact);
    }
}

static void check_ground(struct trial *now, q16 x) {
    now->by = REFERENCE_BY_CONTACT;
    now->position = x;
    now->solver = 0;
    trundle_sample sample = {0, 0};
    hold(now, STATUS, trundle_ground_at(&now->scene, x, &sample), 0);
    struct reference_sample exact = reference_ground_at(now->model, x * LSB);
    double slope = fmin(Q16_MAX, fmax(Q16_MIN, exact.slope / LSB));
    double bound = now->ground < RANDOM_MILD_WAVES ? MOST_SAMPLE_ERROR : INFINITY;
    hold(now, HEIGHT, fabs(sample.height - exact.height / LSB), bound);
    hold(now, SLOPE, fabs(sample.slope - slope), bound);
}

static void check_distance(struct trial *now, q16 x) {
    if (now->ground == RANDOM_WILD_WAVES) {
        x /= 10;
    }
    if (now->scene.ground.points || fabs(x * LSB) < NEAR_ENOUGH_TO_ROLL) {
        struct reference_wheel wheel = reference_rest(now->model, x * LSB);
        double short_by = random_between(&now->made, 0, 0.2) * (now->made.to - now->made.from) / 40;
        check_position(now, REFERENCE_BY_DISTANCE,
                       llround((reference_distance(now->model, &wheel) - short_by) / LSB));
    }
}

static void check_scene(uint32_t seed) {
    struct trial now = {.ground = (enum random_ground)(seed % RANDOM_GROUND_COUNT), .seed = seed};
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
    for (int check = ERROR; check < CHECKS; check++) {
        printf(" %9s", check_names[check]);
    }
    for (int ground = 0; ground < RANDOM_GROUND_COUNT; ground++) {
        for (int solver = 0; solver < SOLVERS; solver++) {
            const struct tally *sum = &tallies[ground][solver];
            printf("\n%-15s %-7s %9zu", ground_names[ground], solver_names[solver], sum->poses);
            for (int check = ERROR; check < (solver == 0 ? CHECKS : HEIGHT); check++) {
                printf(" %9.2f", sum->worst[check]);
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
