/* The places where a profile breaks limits on its grades, which is how councils state them. */
#include "lib/check/report.h"

/* m: how far rounding can take a point off the line through two others. */
#define ROUNDING (1.5 / Q16_ONE)

/* m: a shorter run is a vertical face, as a cut through a surface gives it. */
#define UPRIGHT 1e-6

/* m: changes of grade that are closer than this act on a tyre as one. */
#define USUAL_TRANSITION 0.25

/* A straight run of one or more segments. */
struct tangent {
    double from, to; /* x */
    double grade;
    double least, most; /* what the grade may have been before rounding */
};

/* ---- Tangents ---- */

static double grade_at(double angle) {
    return tan(greater(-M_PI / 2, lesser(angle, M_PI / 2)));
}

static struct tangent tangent_between(struct vector from, struct vector to) {
    struct vector line = minus(to, from);
    line.x = line.x < UPRIGHT ? 0 : line.x;
    double angle = atan2(line.y, line.x);
    double play = 2 * ROUNDING / norm(line);
    return (struct tangent){from.x, to.x, line.y / line.x, grade_at(angle - play),
                            grade_at(angle + play)};
}

/* The last point to which a line from point `first` passes within rounding of all between. Each
 * point narrows the fan of directions that are still possible. */
static size_t end_of_tangent(const struct vector *points, size_t count, size_t first) {
    double lowest = -INFINITY;
    double highest = INFINITY;
    double reached = 0;
    for (size_t i = first + 1; i < count; i++) {
        struct vector line = minus(points[i], points[first]);
        double angle = atan2(line.y, line.x);
        if (angle < lowest || angle > highest || norm(line) < reached) {
            return i - 1;
        }
        reached = norm(line);
        if (reached > 0) {
            lowest = greater(lowest, angle - ROUNDING / reached);
            highest = lesser(highest, angle + ROUNDING / reached);
        }
    }
    return count - 1;
}

/* Returns how many, which is fewer than the points. */
static size_t find_tangents(const struct vector *points, size_t count, struct tangent *tangents) {
    size_t found = 0;
    for (size_t first = 0, last = 0; first + 1 < count; first = last) {
        last = end_of_tangent(points, count, first);
        tangents[found] = tangent_between(points[first], points[last]);
        found += isnan(tangents[found].grade) ? 0 : 1;
    }
    return found;
}

/* ---- Rules ---- */

/* Breaches of one rule that touch are one place. */
static void add_breach(struct grade_breaches *breaches, struct grade_breach breach) {
    size_t count = breaches->count;
    if (count == 0 || breaches->items[count - 1].rule != breach.rule ||
        breach.from > breaches->items[count - 1].to) {
        LIST_ADD(breaches, breach);
        return;
    }
    struct grade_breach *latest = &breaches->items[count - 1];
    latest->to = breach.to;
    latest->grade = greater(latest->grade, breach.grade);
}

static void check_steepness(const struct tangent *tangents, size_t count, double limit,
                            struct grade_breaches *breaches) {
    for (const struct tangent *tangent = tangents; tangent < tangents + count; tangent++) {
        if (tangent->least > limit || tangent->most < -limit) {
            add_breach(breaches, (struct grade_breach){RULE_GRADE, tangent->from, tangent->to,
                                                       fabs(tangent->grade)});
        }
    }
}

/* A crest is a sag upside down. */
static struct tangent as_for_sag(struct tangent tangent, enum grade_rule rule) {
    return rule == RULE_SAG ? tangent
                            : (struct tangent){tangent.from, tangent.to, -tangent.grade,
                                               -tangent.most, -tangent.least};
}

/* Each tangent is compared with the lowest grade that ends less than a transition before it starts.
 * That is a sliding minimum: the queue holds the candidates, in rising order of grade. */
static void check_changes(const struct tangent *tangents, size_t count, struct tangent *queue,
                          const struct check_settings *settings, enum grade_rule rule,
                          struct grade_breaches *breaches) {
    const double transition = settings->transition.given
                                  ? decimal_to_double(settings->transition.metres)
                                  : USUAL_TRANSITION;
    for (size_t i = 0, head = 0, tail = 0; settings->grades[rule].given && i < count; i++) {
        struct tangent tangent = as_for_sag(tangents[i], rule);
        while (head < tail &&
               tangent.from - queue[head].to > greater(0, transition - 2 * ROUNDING)) {
            head++;
        }
        if (head < tail && tangent.least - queue[head].most > settings->grades[rule].grade) {
            add_breach(breaches, (struct grade_breach){rule, queue[head].to, tangent.from,
                                                       tangent.grade - queue[head].grade});
        }
        while (head < tail && queue[tail - 1].most >= tangent.most) {
            tail--;
        }
        queue[tail++] = tangent;
    }
}

bool grades_check(const struct polyline *profile, const struct check_settings *settings,
                  struct grade_breaches *breaches, struct diagnostics *diagnostics) {
    g_autofree struct tangent *tangents =
        diag_allocate(diagnostics, profile->count, sizeof *tangents);
    size_t count = tangents ? find_tangents(profile->points, profile->count, tangents) : 0;
    g_autofree struct tangent *queue = diag_allocate(diagnostics, count, sizeof *queue);
    if (!tangents || !queue) {
        return false;
    }
    if (settings->grades[RULE_GRADE].given) {
        check_steepness(tangents, count, settings->grades[RULE_GRADE].grade, breaches);
    }
    check_changes(tangents, count, queue, settings, RULE_SAG, breaches);
    check_changes(tangents, count, queue, settings, RULE_CREST, breaches);
    return true;
}
