/* A course as a list of short steps, and how a path becomes one. */
#include "lib/base/array.h"
#include "lib/base/search.h"
#include "lib/check/surface/search.h"

#include <stdlib.h>

/* rad: the most that the wheels are steered in a step, and what they may be while they roll. */
#define LONGEST_STEER 0.125
#define ROLLING_STEER 0.01

/* ---- Steps ---- */

bool course_begin(struct course *course, struct course_knot first,
                  struct diagnostics *diagnostics) {
    if (!ARRAY_RESERVE(course->knots, course->knot_capacity, 1)) {
        return diag_no_memory(diagnostics);
    }
    course->knots[0] = first;
    return true;
}

bool course_add(struct course *course, struct plan_move move, double steer, double needed_steer,
                struct diagnostics *diagnostics) {
    const struct kinematics *kinematics = &course->kinematics;
    struct course_knot knot = course->knots[course->step_count];
    double change = steer - knot.steer;
    bool stands = move.drags ? fabs(change) > 1e-9 : fabs(change) > ROLLING_STEER;
    double standing = stands && !kinematics->skids ? ceil(fabs(change) / LONGEST_STEER) : 0;
    double moving = greater(1, move_steps(kinematics, move));
    if (!((double)course->step_count + standing + moving <= (double)COURSE_MAX_STEPS)) {
        return diag_fail(diagnostics,
                         "the drive is too long for this vehicle: the limit is %d steps, each a "
                         "corner or %.3g m; check it in parts",
                         COURSE_MAX_STEPS,
                         1e6 / move_steps(kinematics, (struct plan_move){.shift = {1e6, 0}}));
    }
    size_t count = course->step_count + (size_t)(standing + moving);
    if (!ARRAY_RESERVE(course->knots, course->knot_capacity, count + 1)) {
        return diag_no_memory(diagnostics);
    }
    knot.move = (struct plan_move){.drags = move.drags};
    knot.needed_steer = 0;
    for (size_t i = 0; (double)i < standing; i++) {
        knot.steer += change / standing;
        course->knots[++course->step_count] = knot;
    }
    knot.steer = steer;
    knot.needed_steer = needed_steer;
    while (course->step_count < count) {
        knot = knot_moved(kinematics, &knot, move_part(move, 1 / moving));
        course->knots[++course->step_count] = knot;
    }
    course->length = knot.distance;
    return true;
}

void course_free(struct course *course) {
    free(course->knots);
    *course = (struct course){0};
}

struct course_pose course_at(const struct course *course, double progress) {
    progress = held(progress, 0, (double)course->step_count);
    size_t step = (size_t)lesser(progress, (double)course->step_count - 1);
    double share = progress - (double)step;
    const struct course_knot *to = &course->knots[step + 1];
    struct course_knot from = to[-1];
    from.steer += share * (to->steer - from.steer);
    from.needed_steer = to->needed_steer;
    struct course_knot at = knot_moved(&course->kinematics, &from, move_part(to->move, share));
    at.move = to->move;
    return knot_pose(&course->kinematics, &at);
}

static double distance_of_knot(const void *knots, size_t index) {
    return ((const struct course_knot *)knots)[index].distance;
}

double course_progress_at(const struct course *course, double distance) {
    distance = lesser(distance, course->length);
    size_t next = count_before(course->knots, course->step_count + 1, distance_of_knot, distance);
    if (next == 0) {
        return 0;
    }
    const struct course_knot *to = &course->knots[next];
    return (double)next - (to->distance - distance) / (to->distance - to[-1].distance);
}

/* ---- Jitter ----
 *
 * A point is left out if the path then stays within a few millimetres of it, and the leg to it is
 * either no longer than such an error, or is short and zigzags. A true curve bends one way, so it
 * keeps its shape. */

#define MOST_JITTER 0.005

static double distance_aside(struct segment leg, struct vector point) {
    return norm(minus(point, nearest_on(leg, point)));
}

static double bend_at(const struct vector *point) {
    return cross(minus(point[0], point[-1]), minus(point[1], point[0]));
}

/* Copies the points that count, and returns how many they are. */
static size_t drop_jitter(const struct vector *points, size_t count, double wheelbase,
                          struct vector *kept) {
    double jitter = lesser(MOST_JITTER, wheelbase / 100);
    size_t last = 0;
    kept[0] = points[0];
    struct vector furthest = points[0]; /* from the leg in hand, of those left out of it */
    for (size_t i = 1; i + 1 < count; i++) {
        struct segment shortcut = {kept[last], points[i + 1]};
        if (distance_aside(shortcut, points[i]) > distance_aside(shortcut, furthest)) {
            furthest = points[i];
        }
        kept[last + 1] = points[i];
        kept[last + 2] = points[i + 1];
        double bend = bend_at(&kept[last + 1]);
        bool zigzags = (last > 0 && bend * bend_at(&kept[last]) < 0) ||
                       (i + 2 < count && bend * bend_at(&points[i + 1]) < 0);
        double leg = norm(minus(points[i], kept[last]));
        if (i + 2 == count) {
            leg = lesser(leg, norm(minus(points[i + 1], points[i])));
        }
        bool is_short = leg < 2 * jitter || (zigzags && leg < wheelbase / 16);
        if (leg > 0 && !(is_short && distance_aside(shortcut, furthest) <= jitter)) {
            furthest = kept[++last];
        }
    }
    kept[++last] = points[count - 1];
    return last + 1;
}

/* ---- Paths ---- */

static bool add_leg(struct course *course, struct vector leg, struct diagnostics *diagnostics) {
    const struct course_knot *end = &course->knots[course->step_count];
    double turn = wrapped(atan2(leg.y, leg.x) - end->headings[0]);
    if (!course->kinematics.turns_on_the_spot) {
        double steer = end->steer + wrapped(turn - end->steer);
        return course_add(course, (struct plan_move){.drags = true, .shift = leg}, steer, 0,
                          diagnostics);
    }
    /* The slight corners of a curve are not worth swinging the wheels round for. */
    double steer = fabs(turn) > LONGEST_STEER ? copysign(M_PI / 2, turn) : 0;
    return (fabs(turn) < 1e-9 ||
            course_add(course, (struct plan_move){.turn = turn}, steer, 0, diagnostics)) &&
           course_add(course, (struct plan_move){.shift = {norm(leg), 0}}, 0, 0, diagnostics);
}

static bool follow(struct course *course, const struct vector *points, size_t count,
                   struct diagnostics *diagnostics) {
    const struct kinematics *kinematics = &course->kinematics;
    double heading = atan2(points[1].y - points[0].y, points[1].x - points[0].x);
    double lead =
        kinematics->turns_on_the_spot ? kinematics->turning_line : kinematics->drawbars[0];
    struct course_knot first = {.rear = minus(points[0], scaled(unit_at(heading), lead))};
    for (size_t body = 0; body < kinematics->body_count; body++) {
        first.headings[body] = heading;
    }
    bool is_laid = course_begin(course, first, diagnostics);
    for (size_t i = 1; i < count && is_laid; i++) {
        is_laid = add_leg(course, minus(points[i], points[i - 1]), diagnostics);
    }
    return is_laid;
}

bool course_of_path(struct course *course, const trundle_surface_train *train,
                    const struct vector *points, size_t count, struct diagnostics *diagnostics) {
    *course = (struct course){.slides_at = INFINITY};
    if (count < 2) {
        return diag_fail(diagnostics, "a path needs two or more points");
    }
    if (!kinematics_make(&course->kinematics, train, diagnostics)) {
        return false;
    }
    struct vector *kept = calloc(count, sizeof *kept);
    if (!kept) {
        return diag_no_memory(diagnostics);
    }
    count = drop_jitter(points, count, course->kinematics.drawbars[0], kept);
    bool is_laid = follow(course, kept, count, diagnostics);
    free(kept);
    return is_laid;
}

bool course_of_turntable(struct course *course, const trundle_surface_train *train,
                         struct vector centre, struct diagnostics *diagnostics) {
    *course = (struct course){.slides_at = INFINITY};
    if (!kinematics_make(&course->kinematics, train, diagnostics)) {
        return false;
    }
    double half = course->kinematics.drawbars[0] / 2;
    struct plan_move turn = {.shift = {0, (course->kinematics.turning_line - half) * 2 * M_PI},
                             .turn = 2 * M_PI,
                             .is_rigid = true};
    struct course_knot first = {.rear = {centre.x - half, centre.y}};
    return course_begin(course, first, diagnostics) && course_add(course, turn, 0, 0, diagnostics);
}
