/* How a list of poses becomes a course.
 *
 * The course goes through every pose exactly. What the file's rounding excuses is only the steer
 * and the slide that this seems to need. Rounding moves the ends of a run of moves no more than
 * those of one move, so runs of every scale up to a wheelbase are judged: poses that are very close
 * together cannot hide a turn that is too tight, or a crab. */
#include "lib/check/surface/search.h"

#include <stdlib.h>

/* The range of rounding that is allowed for. */
#define LEAST_ROUNDING 1e-9
#define MOST_LENGTH_ROUNDING 0.005
#define MOST_ANGLE_ROUNDING (0.5 * M_PI / 180)

/* In wheelbases: a slide that no tyre would notice. */
#define SLIGHT_SLIDE 0.001

/* rad: a steer that rounding leaves as sure as this is the one that the wheels are given. */
#define SURE_STEER 0.02

/* Sums over the moves before a pose. */
struct move_sums {
    double length; /* whichever way */
    double turn;   /* but for turns that are freely made on the spot */
    double lock;   /* the same, with the sign of the steer */
    double slide;  /* to the left */
};

struct reading {
    const struct kinematics *kinematics;
    const struct waypoint *poses;
    size_t move_count;
    struct move_sums *tallies;
    double angle_doubt;  /* of the turn between two poses */
    double length_doubt; /* of the way between them */
};

static struct plan_move move_after(const struct reading *reading, size_t index) {
    struct waypoint from = reading->poses[index];
    struct waypoint to = reading->poses[index + 1];
    /* Half a turn goes the way that it is written. */
    double turn = to.heading - from.heading;
    turn = fabs(turn) <= M_PI + reading->angle_doubt + 1e-3 ? turn : wrapped(turn);
    double half = turn / 2;
    struct vector swing = minus(unit_at(to.heading), unit_at(from.heading));
    struct vector chord =
        plus(minus(to.rear, from.rear), scaled(swing, reading->kinematics->turning_line));
    struct vector shift = turned(chord, unit_at(-from.heading - half));
    return (struct plan_move){.shift = scaled(shift, half == 0 ? 1 : half / sin(half)),
                              .turn = turn};
}

static bool is_on_the_spot(const struct reading *reading, struct plan_move move) {
    return reading->kinematics->turns_on_the_spot && move.turn != 0 &&
           fabs(move.shift.x) <= reading->length_doubt;
}

static void add_up(struct reading *reading) {
    double slight = SLIGHT_SLIDE * reading->kinematics->drawbars[0];
    for (size_t i = 0; i < reading->move_count; i++) {
        struct plan_move move = move_after(reading, i);
        double turn = is_on_the_spot(reading, move) ? 0 : move.turn;
        /* Poses sampled from a curve whose steer changes between them seem to slide a little. */
        double excused = lesser(fabs(move.shift.x * move.turn) / 2, slight);
        struct move_sums sum = reading->tallies[i];
        reading->tallies[i + 1] = (struct move_sums){
            sum.length + fabs(move.shift.x), sum.turn + turn,
            sum.lock + (move.shift.x < 0 ? -turn : turn),
            sum.slide + copysign(greater(0, fabs(move.shift.y) - excused), move.shift.y)};
    }
}

/* Over the moves within `reach` of one. */
static struct move_sums run_about(const struct reading *reading, size_t index, size_t reach) {
    size_t end = index + 1 + reach;
    struct move_sums from = reading->tallies[index > reach ? index - reach : 0];
    struct move_sums to = reading->tallies[end < reading->move_count ? end : reading->move_count];
    return (struct move_sums){to.length - from.length, to.turn - from.turn, to.lock - from.lock,
                              to.slide - from.slide};
}

struct demand {
    double steer, needed_steer;
    double slide; /* 0 if rounding explains it */
};

static struct demand demand_of(const struct reading *reading, size_t index, struct plan_move move) {
    const struct kinematics *kinematics = reading->kinematics;
    double wheelbase = kinematics->drawbars[0];
    struct demand demand = {0};
    bool is_sure = false;
    for (size_t reach = 0;; reach = reach == 0 ? 1 : 2 * reach) {
        struct move_sums run = run_about(reading, index, reach);
        double turn = greater(0, fabs(run.turn) - reading->angle_doubt);
        demand.needed_steer = greater(
            demand.needed_steer, steer_for(kinematics, run.length + reading->length_doubt, turn));
        if (!is_sure) {
            demand.steer = steer_for(kinematics, run.length, run.lock);
            is_sure = reading->angle_doubt * wheelbase <= SURE_STEER * run.length;
        }
        double doubt = reading->length_doubt + run.length * reading->angle_doubt / 2;
        if (demand.slide == 0 && fabs(run.slide) > doubt + SLIGHT_SLIDE * wheelbase) {
            demand.slide = fabs(run.slide);
        }
        if (run.length >= wheelbase || reach >= reading->move_count) {
            break;
        }
    }
    if (is_on_the_spot(reading, move)) {
        demand.steer = copysign(M_PI / 2, move.turn);
    }
    if (is_on_the_spot(reading, move) || kinematics->skids) {
        demand.needed_steer = 0;
    }
    return demand;
}

static bool add_moves(struct course *course, const struct reading *reading,
                      struct diagnostics *diagnostics) {
    for (size_t i = 0; i < reading->move_count; i++) {
        struct plan_move move = move_after(reading, i);
        struct demand demand = demand_of(reading, i, move);
        if (i == 0) {
            course->knots[0].steer = demand.steer;
        }
        /* A slide is laid at the door of a move that has a fair share in it. */
        if (demand.slide > 0 && isinf(course->slides_at) && fabs(move.shift.y) > 1e-9) {
            course->slides_at = (double)course->step_count;
            course->slide = demand.slide;
        }
        bool is_still = norm(move.shift) == 0 && move.turn == 0;
        if (!is_still &&
            !course_add(course, move, demand.steer, demand.needed_steer, diagnostics)) {
            return false;
        }
    }
    return course->step_count > 0 || course_add(course, (struct plan_move){0}, 0, 0, diagnostics);
}

bool course_of_poses(struct course *course, const trundle_surface_train *train,
                     const struct manoeuvre *manoeuvre, struct diagnostics *diagnostics) {
    *course = (struct course){.slides_at = INFINITY};
    if (manoeuvre->count == 0) {
        return diag_fail(diagnostics, "a manoeuvre needs one or more poses");
    }
    struct course_knot first = {.rear = manoeuvre->poses[0].rear};
    for (size_t body = 0; body <= train->count; body++) {
        bool is_given = body > 0 && manoeuvre->trailer_headings;
        first.headings[body] =
            is_given ? manoeuvre->trailer_headings[body - 1] : manoeuvre->poses[0].heading;
    }
    if (!kinematics_make(&course->kinematics, train, diagnostics) ||
        !course_begin(course, first, diagnostics)) {
        return false;
    }
    struct reading reading = {.kinematics = &course->kinematics,
                              .poses = manoeuvre->poses,
                              .move_count = manoeuvre->count - 1,
                              .tallies = calloc(manoeuvre->count, sizeof(struct move_sums))};
    if (!reading.tallies) {
        return diag_no_memory(diagnostics);
    }
    reading.angle_doubt = 2 * held(manoeuvre->angle_rounding, LEAST_ROUNDING, MOST_ANGLE_ROUNDING);
    reading.length_doubt =
        2 * M_SQRT2 * held(manoeuvre->length_rounding, LEAST_ROUNDING, MOST_LENGTH_ROUNDING) +
        reading.angle_doubt * course->kinematics.turning_line;
    add_up(&reading);
    bool is_laid = add_moves(course, &reading, diagnostics);
    free(reading.tallies);
    return is_laid;
}
