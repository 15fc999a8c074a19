/* Holds both solvers to every promised bound, on seeded scenes across the whole ranges.
 *
 *     bounds [SCENES [FIRST_SEED]]
 *
 * It prints the worst of each kind, and for each broken bound a command that shows it. */
#include <math.h>
#include <stdlib.h>

#include "tally.h"
#include "verify/reference/reference.h"

#define LSB REFERENCE_LSB
#define MOST_SAMPLE_ERROR 1.0
#define MOST_ERROR_ACROSS 2.0
#define CLIFF 100.0              /* a slope */
#define SHALLOW 0.02             /* rad */
#define NEAR_ENOUGH_TO_ROLL 30.0 /* m from 0, on waves where rolling takes work */

enum { DEFAULT_SCENES = 2100, POSITIONS = 12, SOLVERS = 2, MEANINGS = 3 };

static const char *const solver_names[2][SOLVERS] = {{"fast", "bisect"},
                                                     {"fast, unequal", "bisect, unequal"}};
static const double most_errors[SOLVERS] = {1, 2};
static const char *const meaning_names[MEANINGS] = {"centre", "contact", "distance"};

struct bounds_trial {
    struct random_scene made;
    trundle_scene scene;
    trundle_piece pieces[RANDOM_PIECES];
    trundle_odometer odometer;
    struct reference *model;
    enum reference_by by;
    trundle_q48 position;
    int solver;
};

static bool is_unequal(const struct bounds_trial *now) {
    return now->made.scene.vehicle.front_radius != 0;
}

static void hold(const struct bounds_trial *now, const char *check, double value, double bound) {
    const char *solver = solver_names[is_unequal(now)][now->solver];
    tally_hold(&(struct tally_case){&now->made, solver, meaning_names[now->by], now->position},
               check, value, bound);
}

static trundle_status place(struct bounds_trial *now, trundle_pose *pose) {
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

/* The slope of the face that ends at point `to`, if it is a cliff, else 0. A wall's is infinite. */
static double cliff_slope(const trundle_point *to) {
    double run = to->x - to[-1].x;
    double rise = abs(to->y - to[-1].y);
    return rise > CLIFF * run ? rise / run : 0;
}

/* The core holds a path's x to 1/256 LSB. At a wheel's very side, that is this much of y. */
static double slide_at_side(const struct bounds_trial *now) {
    return sqrt(now->scene.vehicle.radius / 32.0);
}

/* On a cliff it is much of y too. */
static double slide_on_cliffs(const struct bounds_trial *now, double x) {
    const trundle_ground *ground = &now->made.scene.ground;
    double slide = 0;
    for (uint32_t i = 1; ground->points && i < ground->count; i++) {
        const trundle_point *to = &ground->points[i];
        double slope = cliff_slope(to);
        if (slope > 0 && to->x > x - 1 && to[-1].x < x + 1) {
            slide += slide_at_side(now) + (isfinite(slope) ? slope / 128 : 0);
        }
    }
    return slide;
}

/* Where a cliff faces another within a wheel's width, the bottom of the path between them is cut
 * off by what 1/256 LSB of x makes of y, on the way down and on the way up. */
static double slide_in_notch(const struct bounds_trial *now, const trundle_point *to) {
    const trundle_ground *ground = &now->made.scene.ground;
    const q16 width = 2 * now->scene.vehicle.radius + 1;
    for (const trundle_point *other = ground->points + 1; other < ground->points + ground->count;
         other++) {
        const trundle_point *down = other < to ? other : to;
        const trundle_point *up = other < to ? to : other;
        if (cliff_slope(other) > 0 && down->y < down[-1].y && up->y > up[-1].y &&
            up[-1].x - down->x <= width) {
            return isfinite(cliff_slope(to)) ? cliff_slope(to) / 128 : 0;
        }
    }
    return 0;
}

/* Distance counts from the centre over the first point. On a cliff, that x leaves y loose. */
static double slide_of_zero(const struct bounds_trial *now, const trundle_point *to) {
    const int64_t reach = (int64_t)to[-1].x - now->made.scene.ground.points[0].x;
    return reach <= now->scene.vehicle.radius && isfinite(cliff_slope(to)) ? cliff_slope(to) / 128
                                                                           : 0;
}

/* Distance rolled is good to a few LSB and a millimetre a kilometre, and loses more in notches. */
static double slide_of_distance(const struct bounds_trial *now,
                                const struct reference_pose *exact) {
    const trundle_ground *ground = &now->made.scene.ground;
    double slide = 5 + 1e-6 * fabs((double)now->position);
    for (uint32_t i = 0; !ground->points && i < ground->count; i++) {
        slide += fabs(ground->waves[i].amplitude * LSB * ground->waves[i].wavenumber * LSB);
    }
    if (!ground->points) {
        return slide;
    }
    double last = fmax(exact->rear.centre.x / LSB, ground->points[0].x);
    for (uint32_t i = 1; i < ground->count; i++) {
        if (cliff_slope(&ground->points[i]) > 0 &&
            ground->points[i - 1].x <= last + 2 * now->scene.vehicle.radius + 1) {
            slide += slide_at_side(now) + slide_in_notch(now, &ground->points[i]) +
                     slide_of_zero(now, &ground->points[i]);
        }
    }
    return slide;
}

/* The first wheel on a vertex is where two pieces of the path cross. If they do so at a shallow
 * angle, their heights agree to 1/256 LSB over some way. */
static double slide_at_shallow_joint(const struct bounds_trial *now,
                                     const struct reference_pose *exact) {
    if (exact->by != REFERENCE_BY_CONTACT || exact->rear.shape != REFERENCE_ARC) {
        return 0;
    }
    struct reference_wheel before = reference_rest(now->model, exact->rear.centre.x - LSB / 1000);
    double angle = (exact->rear.contact.x - before.contact.x) / LSB / now->scene.vehicle.radius;
    return angle > 1e-7 && angle < SHALLOW ? 1 / (128 * angle) : 0;
}

/* ---- The checks ---- */

/* Where the circle crosses the path at a shallow angle, a small miss moves the wheel far. */
static void check_error(const struct bounds_trial *now, const struct reference_pose *exact,
                        double error) {
    if (now->made.ground <= RANDOM_GENTLE_PROFILE && !is_unequal(now)) {
        hold(now, "error", error, most_errors[now->solver]);
    } else {
        double sine = error > 1 ? judge_crossing(now->model, exact) : 1;
        hold(now, "error * sine", error * sine, MOST_ERROR_ACROSS);
    }
}

static void check_coordinates(const struct bounds_trial *now, const struct reference_pose *exact,
                              struct judge_claim claim, double error) {
    /* On any ground the rear wheel is the one asked for, such as that at the top of a wall. */
    claim.front = exact->front.centre;
    double rear_error = judge_plain_error(exact, &claim);
    double contact = exact->rear.contact.x / LSB;
    double slide = slide_on_cliffs(now, contact) + slide_at_shallow_joint(now, exact);
    if (now->by == REFERENCE_BY_DISTANCE) {
        hold(now, "rolled", rear_error, slide_of_distance(now, exact));
    } else if (slide > 0) {
        hold(now, "slid", rear_error, most_errors[now->solver] + slide);
    } else {
        hold(now, "rear", rear_error, JUDGE_MOST_GAP);
        check_error(now, exact, error);
    }
}

/* Against what the rounded centres give. */
static void check_pitch(const struct bounds_trial *now, const trundle_pose *pose) {
    const struct reference_pose centres = {.rear.centre = vector_of(pose->rear.centre),
                                           .front.centre = vector_of(pose->front.centre)};
    struct vector heading = reference_car_body(now->model, &centres).heading;
    double error = metres_of(trundle_pitch(pose)) - atan2(heading.y, heading.x);
    hold(now, "pitch", fabs(remainder(error, 2 * M_PI)) / LSB, 1);
}

static void check_pose(struct bounds_trial *now, const struct reference_pose *exact) {
    trundle_pose pose = {.rounds = 0};
    trundle_status status = place(now, &pose);
    struct judge_claim claim = {status == TRUNDLE_OK, vector_of(pose.rear.centre),
                                vector_of(pose.front.centre)};
    struct judge_finding finding = judge(now->model, exact, &claim);
    hold(now, "status", finding.refused ? status : 0, 0);
    if (!claim.placed) {
        return;
    }
    hold(now, "root", finding.other_root, 0);
    hold(now, "tangency", finding.tangency, JUDGE_MOST_GAP);
    hold(now, "wheelbase", finding.wheelbase, JUDGE_MOST_WHEELBASE_ERROR);
    check_pitch(now, &pose);
    if (exact->reachable) {
        check_coordinates(now, exact, claim, finding.error);
    } else {
        /* The foot of a cliff may be answered with a wheel that has slid up it. */
        double x = (double)now->position;
        hold(now, "status", finding.error > JUDGE_MOST_GAP + slide_on_cliffs(now, x), 0);
    }
}

static void check_position(struct bounds_trial *now, enum reference_by by, trundle_q48 position) {
    now->by = by;
    now->position = position;
    struct reference_pose exact = reference_place(now->model, by, (double)position * LSB);
    for (now->solver = 0; now->solver < SOLVERS; now->solver++) {
        check_pose(now, &exact);
    }
}

static void check_ground(struct bounds_trial *now, q16 x) {
    now->by = REFERENCE_BY_CONTACT;
    now->position = x;
    now->solver = 0;
    trundle_sample sample = {0, 0};
    hold(now, "status", trundle_ground_at(&now->scene, x, &sample), 0);
    struct reference_sample exact = reference_ground_at(now->model, x * LSB);
    double slope = fmin(Q16_MAX, fmax(Q16_MIN, exact.slope / LSB));
    hold(now, "height", fabs(sample.height - exact.height / LSB), MOST_SAMPLE_ERROR);
    hold(now, "slope", fabs(sample.slope - slope), MOST_SAMPLE_ERROR);
}

static void check_columns(struct bounds_trial *now, q16 x) {
    enum { COLUMNS = 6 };
    q16 step =
        (q16)(random_between(&now->made, -0.02, 0.05) * (now->made.to - now->made.from) / LSB);
    q16 heights[COLUMNS] = {0};
    hold(now, "status", trundle_ground_heights(&now->scene, x, step, COLUMNS, heights), 0);
    for (q16 i = 0; i < COLUMNS; i++) {
        double exact = reference_ground_at(now->model, (x + i * step) * LSB).height;
        hold(now, "height", fabs(heights[i] - exact / LSB), MOST_SAMPLE_ERROR);
    }
}

static void check_distance(struct bounds_trial *now, q16 x) {
    if (now->made.ground == RANDOM_WILD_WAVES) {
        x /= 10;
    }
    if (now->made.scene.ground.points || fabs(x * LSB) < NEAR_ENOUGH_TO_ROLL) {
        struct reference_wheel wheel = reference_rest(now->model, x * LSB);
        double short_by = random_between(&now->made, 0, 0.2) * (now->made.to - now->made.from) / 40;
        check_position(now, REFERENCE_BY_DISTANCE,
                       llround((reference_distance(now->model, &wheel) - short_by) / LSB));
    }
}

static void check_scene(uint32_t seed) {
    struct bounds_trial now = {.solver = 0};
    random_scene_make(&now.made, (enum random_ground)(seed % RANDOM_GROUND_COUNT), seed);
    if (seed / RANDOM_GROUND_COUNT % 4 == 3) {
        random_front_wheel(&now.made);
    }
    trundle_status status = random_scene_prepare(&now.made, &now.scene, now.pieces);
    hold(&now, "status", status, 0);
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
    if (status == TRUNDLE_OK) {
        now.solver = 0;
        check_columns(&now, random_position(&now.made));
    }
    reference_destroy(now.model);
}

int main(int argc, char **argv) {
    return tally_main(argc, argv, DEFAULT_SCENES, check_scene);
}
