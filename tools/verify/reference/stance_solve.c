/* Finds the freedoms q at which some residuals r(q) are least: the wheels' gaps, or how far their
 * centres are from given points or from a plane.
 *
 * Gauss and Newton's method, with the Jacobian by differences and each step halved until |r| falls.
 * The ground has kinks, so where no such step helps, every wheel is lowered by half its own gap.
 * It stops when |r| is under 1e-10 m. */
#include "reference.h"

#define SOLVED 1e-10 /* m */
#define NUDGE 1e-7   /* m or rad, for differences */

enum { FREEDOMS = STANCE_MOST_WHEELS, RESIDUALS = 3 * FREEDOMS };
enum { MOST_ROUNDS = 60, MOST_HALVINGS = 10 };

/* What the wheels are brought to. */
struct stance_goal {
    enum { GOAL_GROUND, GOAL_POINTS, GOAL_PLANES } kind;
    const struct vector3 *points; /* one for each wheel's centre */
    struct vector3 normal;        /* of the planes through those points */
};

struct iterate {
    double freedoms[FREEDOMS], residuals[RESIDUALS];
    double size; /* |r|; NaN if it is overturned, or has no ground under it */
    struct exact_stance stance;
};

static void evaluate(const struct stance_problem *problem, const struct stance_goal *goal,
                     struct iterate *at) {
    stance_at(problem, at->freedoms, &at->stance);
    struct vector3 ahead = {cos(problem->heading), sin(problem->heading), 0};
    at->size = at->stance.body.up.z > 0 && dot3(at->stance.body.forward, ahead) > 0 ? 0 : NAN;
    for (size_t i = 0; i < problem->wheel_count && !isnan(at->size); i++) {
        const struct exact_tyre *tyre = &at->stance.wheels[i];
        struct vector3 miss = {0};
        if (goal->kind == GOAL_GROUND) {
            miss.z = triangles_tyre_gap(problem->ground, tyre);
        } else if (goal->kind == GOAL_PLANES) {
            miss.z = dot3(goal->normal, minus3(tyre->centre, goal->points[i]));
        } else {
            miss = minus3(tyre->centre, goal->points[i]);
        }
        at->residuals[3 * i] = miss.x;
        at->residuals[3 * i + 1] = miss.y;
        at->residuals[3 * i + 2] = miss.z;
        at->size = hypot(at->size, norm3(miss));
    }
}

static double sum_of_products(const double a[RESIDUALS], const double b[RESIDUALS]) {
    double sum = 0;
    for (size_t i = 0; i < RESIDUALS; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Solves J'J step = J'r by Gauss and Jordan's method. J'J is positive, so it needs no pivoting. */
static void least_squares(double columns[FREEDOMS][RESIDUALS], const double residuals[RESIDUALS],
                          size_t count, double step[FREEDOMS]) {
    double rows[FREEDOMS][FREEDOMS + 1];
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i <= count; i++) {
            rows[row][i] = sum_of_products(columns[row], i < count ? columns[i] : residuals);
        }
    }
    for (size_t pivot = 0; pivot < count; pivot++) {
        for (size_t row = 0; row < count; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (size_t i = 0; i <= count; i++) {
                rows[row][i] -= factor * rows[pivot][i];
            }
        }
    }
    for (size_t row = 0; row < count; row++) {
        step[row] = rows[row][count] / rows[row][row];
    }
}

/* False if no step helps. */
static bool take_step(const struct stance_problem *problem, const struct stance_goal *goal,
                      struct iterate *at) {
    size_t count = problem->wheel_count;
    double columns[FREEDOMS][RESIDUALS];
    for (size_t column = 0; column < count; column++) {
        struct iterate nudged = *at;
        nudged.freedoms[column] += NUDGE;
        evaluate(problem, goal, &nudged);
        for (size_t row = 0; row < RESIDUALS; row++) {
            columns[column][row] = (nudged.residuals[row] - at->residuals[row]) / NUDGE;
        }
    }
    double step[FREEDOMS];
    least_squares(columns, at->residuals, count, step);
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        struct iterate next = *at;
        for (size_t i = 0; i < count; i++) {
            next.freedoms[i] -= ldexp(step[i], -halvings);
        }
        evaluate(problem, goal, &next);
        if (next.size < at->size - SOLVED / 100) {
            *at = next;
            return true;
        }
    }
    return false;
}

static void approach(const struct stance_problem *problem, struct stance_goal goal,
                     struct iterate *at) {
    evaluate(problem, &goal, at);
    for (int round = 0; round < MOST_ROUNDS && at->size > SOLVED; round++) {
        if (!take_step(problem, &goal, at)) {
            return;
        }
    }
}

/* Lowers each wheel's centre by so much. */
static void lower(const struct stance_problem *problem, const double *drops, struct iterate *at) {
    struct vector3 points[FREEDOMS];
    for (size_t i = 0; i < problem->wheel_count; i++) {
        points[i] = at->stance.wheels[i].centre;
        points[i].z -= drops[i];
    }
    approach(problem, (struct stance_goal){GOAL_PLANES, points, {0, 0, 1}}, at);
}

static bool settle(const struct stance_problem *problem, struct iterate at,
                   struct exact_stance *stance) {
    const struct stance_goal ground = {.kind = GOAL_GROUND};
    evaluate(problem, &ground, &at);
    for (int round = 0; round < MOST_ROUNDS && at.size > SOLVED; round++) {
        if (!take_step(problem, &ground, &at)) {
            double drops[FREEDOMS];
            for (size_t i = 0; i < problem->wheel_count; i++) {
                drops[i] = at.residuals[3 * i + 2] / 2;
            }
            lower(problem, drops, &at);
            evaluate(problem, &ground, &at);
        }
    }
    *stance = at.stance;
    return at.size <= SOLVED;
}

/* ---- Where to start ---- */

static struct iterate standing_level(const struct stance_problem *problem) {
    struct iterate at = {0};
    stance_at(problem, at.freedoms, &at.stance);
    return at;
}

static struct iterate nearest_to(const struct stance_problem *problem,
                                 const struct vector3 *centres) {
    struct iterate at = standing_level(problem);
    at.freedoms[0] = problem->is_towed ? 0 : centres[0].z;
    approach(problem, (struct stance_goal){.kind = GOAL_POINTS, .points = centres}, &at);
    return at;
}

void stance_nearest(const struct stance_problem *problem, const struct vector3 *centres,
                    struct exact_stance *stance) {
    *stance = nearest_to(problem, centres).stance;
}

/* The ground under the wheels of a vehicle that stands level, and for a trailer, where it would be
 * under the hitch. A missing height is the mean of the others. Returns how many there are. */
static size_t sample_ground(const struct stance_problem *problem, const struct exact_stance *level,
                            struct vector3 *samples) {
    size_t count = problem->wheel_count;
    double sum = 0;
    double known = 0;
    for (size_t i = 0; i < count; i++) {
        samples[i] = level->wheels[i].centre;
        samples[i].z = triangles_height(problem->ground, samples[i].x, samples[i].y);
        sum += isnan(samples[i].z) ? 0 : samples[i].z;
        known += isnan(samples[i].z) ? 0 : 1;
    }
    for (size_t i = 0; i < count; i++) {
        samples[i].z = isnan(samples[i].z) ? sum / known : samples[i].z;
    }
    if (problem->is_towed) {
        samples[count] = problem->anchor;
        samples[count++].z -= problem->front_radius;
    }
    return count;
}

/* On the least-squares plane, with its slope times `share`. The samples lie evenly to the left and
 * the right, so the slopes along the heading and across it can be fitted one at a time. */
static struct iterate on_fitted_plane(const struct stance_problem *problem, double share) {
    struct iterate at = standing_level(problem);
    struct vector3 samples[FREEDOMS + 1];
    size_t count = sample_ground(problem, &at.stance, samples);
    struct vector3 mean = {0};
    for (size_t i = 0; i < count; i++) {
        mean = between3(mean, samples[i], 1 / (double)(i + 1));
    }
    const struct vector3 ways[] = {at.stance.body.forward, at.stance.body.left};
    struct vector3 normal = {0, 0, 1};
    for (size_t way = 0; way < 2; way++) {
        double product = 0;
        double square = 0;
        for (size_t i = 0; i < count; i++) {
            double along = dot3(minus3(samples[i], mean), ways[way]);
            product += along * (samples[i].z - mean.z);
            square += along * along;
        }
        normal = minus3(normal, scaled3(ways[way], share * product / square));
    }
    normal = scaled3(normal, 1 / norm3(normal));
    for (size_t i = 0; i < problem->wheel_count; i++) {
        samples[i] = plus3(mean, scaled3(normal, at.stance.wheels[i].radius));
    }
    at.freedoms[0] = problem->is_towed ? 0 : mean.z;
    approach(problem, (struct stance_goal){GOAL_PLANES, samples, normal}, &at);
    return at;
}

bool stance_on_fitted_plane(const struct stance_problem *problem, struct exact_stance *stance) {
    struct iterate at = on_fitted_plane(problem, 1);
    *stance = at.stance;
    return at.size <= SOLVED;
}

/* A wheel that is sunk in a wall gains nothing by rising a little, so this lifts each one onto the
 * highest ground near it. */
static struct iterate from_above(const struct stance_problem *problem) {
    struct iterate at = on_fitted_plane(problem, 0);
    double drops[FREEDOMS];
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct stance_problem one = *problem;
        one.wheel_count = 1;
        const struct exact_stance alone = {.wheels = {at.stance.wheels[i]}};
        drops[i] = tyre_bottom(alone.wheels).z - stance_around_tyres(&one, &alone, 0).highest;
    }
    lower(problem, drops, &at);
    return at;
}

bool stance_solve(const struct stance_problem *problem, const struct vector3 *near,
                  struct exact_stance *stance) {
    if (near) {
        return settle(problem, nearest_to(problem, near), stance);
    }
    static const double shares[] = {1, 0.5, 0, 1.5};
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        if (settle(problem, on_fitted_plane(problem, shares[i]), stance)) {
            return true;
        }
    }
    return settle(problem, from_above(problem), stance);
}
