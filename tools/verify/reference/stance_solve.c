/* Finds the elevations z of the wheel centres at which every gap g(z) is zero.
 *
 * Newton's method, with the Jacobian by differences and each step halved until |g| falls. The
 * ground has kinks, so where no such step helps, each wheel in turn is lowered by half its own gap.
 * It stops when |g| is under 1e-10 m. */
#include "verify/reference/stance.h"

#include <math.h>
#include <string.h>

#define SOLVED 1e-10 /* m */
#define NUDGE 1e-7   /* m, for differences */

enum { WHEELS = STANCE_MOST_WHEELS, MOST_ROUNDS = 60, MOST_HALVINGS = 10 };

struct iterate {
    double elevations[WHEELS], gaps[WHEELS];
    double size; /* |g|; NaN if there is no such stance, or no ground under it */
    struct exact_stance stance;
};

static void evaluate(const struct stance_problem *problem, struct iterate *at) {
    at->size = stance_at_elevations(problem, at->elevations, &at->stance) ? 0 : NAN;
    for (size_t i = 0; i < problem->wheel_count && !isnan(at->size); i++) {
        at->gaps[i] = triangles_disc_gap(problem->map, &at->stance.wheels[i]);
        at->size = hypot(at->size, at->gaps[i]);
    }
}

/* Gauss-Jordan with partial pivoting. Column `count` holds the right side, and then the answer. */
static void eliminate(double rows[WHEELS][WHEELS + 1], size_t count) {
    for (size_t column = 0; column < count; column++) {
        size_t pivot = column;
        for (size_t row = column + 1; row < count; row++) {
            pivot = fabs(rows[row][column]) > fabs(rows[pivot][column]) ? row : pivot;
        }
        double divisor = rows[pivot][column];
        for (size_t i = 0; i <= count; i++) {
            double scaled = rows[pivot][i] / divisor;
            rows[pivot][i] = rows[column][i];
            rows[column][i] = scaled;
        }
        for (size_t row = 0; row < count; row++) {
            double factor = row == column ? 0 : rows[row][column];
            for (size_t i = 0; i <= count; i++) {
                rows[row][i] -= factor * rows[column][i];
            }
        }
    }
}

static bool take_newton_step(const struct stance_problem *problem, struct iterate *at) {
    size_t count = problem->wheel_count;
    double rows[WHEELS][WHEELS + 1] = {{0}};
    for (size_t column = 0; column < count; column++) {
        struct iterate nudged = *at;
        nudged.elevations[column] += NUDGE;
        evaluate(problem, &nudged);
        for (size_t row = 0; row < count; row++) {
            rows[row][column] = (nudged.gaps[row] - at->gaps[row]) / NUDGE;
            rows[row][count] = at->gaps[row];
        }
    }
    eliminate(rows, count);
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        struct iterate next = *at;
        for (size_t i = 0; i < count; i++) {
            next.elevations[i] -= ldexp(rows[i][count], -halvings);
        }
        evaluate(problem, &next);
        if (next.size < at->size) {
            *at = next;
            return true;
        }
    }
    return false;
}

static void relax(const struct stance_problem *problem, struct iterate *at) {
    for (size_t i = 0; i < problem->wheel_count && !isnan(at->size); i++) {
        at->elevations[i] -= at->gaps[i] / 2;
        evaluate(problem, at);
    }
}

static bool solve_from(const struct stance_problem *problem, const double *start,
                       struct exact_stance *stance) {
    struct iterate at = {0};
    memcpy(at.elevations, start, problem->wheel_count * sizeof *start);
    evaluate(problem, &at);
    for (int round = 0; round < MOST_ROUNDS && at.size > SOLVED; round++) {
        if (!take_newton_step(problem, &at)) {
            relax(problem, &at);
        }
    }
    *stance = at.stance;
    return at.size <= SOLVED;
}

/* ---- Where to start ---- */

static double radius_of(const struct stance_problem *problem, size_t wheel) {
    return wheel < 2 ? problem->radius : problem->front_radius;
}

/* Under the wheels of a vehicle that stands level. A missing one is the mean of the others. */
static void sample_heights(const struct stance_problem *problem, double heights[WHEELS]) {
    double sum = 0;
    double known = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        double ahead = problem->wheel_count == 2 ? -problem->wheelbase : 0;
        ahead += i < 2 ? 0 : problem->wheelbase;
        double left = (i % 2 == 0 ? 1 : -1) * problem->track / 2;
        double cosine = cos(problem->heading);
        double sine = sin(problem->heading);
        heights[i] =
            triangles_height(problem->map, problem->anchor.x + ahead * cosine - left * sine,
                             problem->anchor.y + ahead * sine + left * cosine);
        sum += isnan(heights[i]) ? 0 : heights[i];
        known += isnan(heights[i]) ? 0 : 1;
    }
    for (size_t i = 0; i < problem->wheel_count; i++) {
        heights[i] = isnan(heights[i]) ? sum / known : heights[i];
    }
}

/* On the least-squares plane, whose slopes are p along the heading and q to its left, times
 * `share`. With m = sqrt(1 + p^2 + q^2), a centre is R m above the plane, and the axle rises by
 * q / (m sqrt(1 + p^2)) for each metre. That is exact for wheels of one size. */
static void fit_plane(const struct stance_problem *problem, double share,
                      double elevations[WHEELS]) {
    double heights[WHEELS] = {0};
    sample_heights(problem, heights);
    bool towed = problem->wheel_count == 2;
    if (towed) {
        double under_hitch = problem->anchor.z - problem->front_radius;
        heights[2] = under_hitch + (heights[0] - heights[1]) / 2;
        heights[3] = under_hitch - (heights[0] - heights[1]) / 2;
    }
    double rear = (heights[0] + heights[1]) / 2;
    double p = share * ((heights[2] + heights[3]) / 2 - rear) / problem->wheelbase;
    double q = share * (heights[0] - heights[1] + heights[2] - heights[3]) / (2 * problem->track);
    double m = sqrt(1 + p * p + q * q);
    double rise = problem->wheelbase * p / hypot(1, p);
    double lean = problem->track / 2 * q / (m * hypot(1, p));
    if (towed) {
        rear = problem->anchor.z - problem->front_radius * m - rise;
    }
    for (size_t i = 0; i < WHEELS; i++) {
        elevations[i] =
            rear + (i < 2 ? 0 : rise) + (i % 2 == 0 ? lean : -lean) + radius_of(problem, i) * m;
    }
}

bool stance_on_fitted_plane(const struct stance_problem *problem, struct exact_stance *stance) {
    double elevations[WHEELS];
    fit_plane(problem, 1, elevations);
    return stance_at_elevations(problem, elevations, stance);
}

bool stance_solve(const struct stance_problem *problem, const double *start,
                  struct exact_stance *stance) {
    if (start && solve_from(problem, start, stance)) {
        return true;
    }
    static const double shares[] = {1, 0.5, 0, 1.5};
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        double elevations[WHEELS];
        fit_plane(problem, shares[i], elevations);
        if (solve_from(problem, elevations, stance)) {
            return true;
        }
    }
    return false;
}
