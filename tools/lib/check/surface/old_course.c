/* A body whose drawbar is d long, dragged by a point with velocity v, has the heading h:
 *
 *     h' = (v . left) / d        axle' = (v . ahead) ahead        hitch' = axle' + k h' left
 *
 * where its hitch is k ahead of its axle. Classical Runge-Kutta steps of d / 16 solve that to under
 * 1e-6 rad, and the error dies away as the body falls into line. */
#include "lib/check/surface/course.h"

#include "lib/base/array.h"
#include "lib/base/search.h"

#include <stdlib.h>

#define STEPS_IN_A_DRAWBAR 16

/* rad: the most that the front wheels turn in a step. */
#define LONGEST_TURN 0.125

static struct vector unit_at(double angle) {
    return (struct vector){cos(angle), sin(angle)};
}

static double wrapped(double angle) {
    return remainder(angle, 2 * M_PI);
}

/* A hitch that is not at the coupling's height tilts a trailer, which shortens it in plan. */
static bool measure_bodies(struct course *course, const trundle_vehicle *vehicle,
                           const trundle_trailer *trailers, struct diagnostics *diagnostics) {
    course->drawbars[0] = metres_of(vehicle->wheelbase);
    struct vector hitch = vector_of(vehicle->hitch);
    course->hitches[0] = hitch.x;
    for (size_t body = 1; body < course->body_count; body++) {
        const trundle_trailer *trailer = &trailers[body - 1];
        struct vector axle = {0, metres_of(trailer->radius)};
        struct vector spine = minus(vector_of(trailer->coupling), axle);
        double rise = hitch.y - axle.y;
        if (fabs(rise) >= norm(spine)) {
            return diag_fail(diagnostics,
                             "trailer %zu cannot reach level ground from a hitch %.3f m high", body,
                             hitch.y);
        }
        course->drawbars[body] = sqrt(dot(spine, spine) - rise * rise);
        double pitch = atan2(rise, course->drawbars[body]) - atan2(spine.y, spine.x);
        hitch = plus(axle, turned(minus(vector_of(trailer->hitch), axle), unit_at(pitch)));
        course->hitches[body] = hitch.x;
    }
    return true;
}

/* A hitch far from its axle swings faster than the point that drags that axle. */
static double longest_step(const struct course *course) {
    double step = INFINITY;
    double speed = 1;
    for (size_t body = 0; body < course->body_count; body++) {
        step = lesser(step, course->drawbars[body] / speed / STEPS_IN_A_DRAWBAR);
        speed *= greater(1, fabs(course->hitches[body]) / course->drawbars[body]);
    }
    return step;
}

/* The rates h' at the headings `from + ahead * last_rates`, which they replace. */
static void find_rates(const struct course *course, const struct course_knot *from, double ahead,
                       double rates[COURSE_MAX_BODIES]) {
    struct vector velocity = unit_at(from->direction);
    for (size_t body = 0; body < course->body_count; body++) {
        struct vector along = unit_at(from->headings[body] + ahead * rates[body]);
        rates[body] = cross(along, velocity) / course->drawbars[body];
        struct vector own = {dot(along, velocity), course->hitches[body] * rates[body]};
        velocity = turned(own, along);
    }
}

static struct course_knot advanced(const struct course *course, const struct course_knot *from,
                                   double length) {
    static const struct {
        double share, weight;
    } stages[] = {{0, 1.0 / 6}, {0.5, 1.0 / 3}, {0.5, 1.0 / 3}, {1, 1.0 / 6}};
    struct course_knot to = *from;
    to.distance += length;
    to.front = plus(from->front, scaled(unit_at(from->direction), length));
    double rates[COURSE_MAX_BODIES] = {0};
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        find_rates(course, from, stages[stage].share * length, rates);
        for (size_t body = 0; body < course->body_count; body++) {
            to.headings[body] += stages[stage].weight * length * rates[body];
        }
    }
    return to;
}

static bool add_step(struct course *course, struct course_knot end,
                     struct diagnostics *diagnostics) {
    if (course->step_count == COURSE_MAX_STEPS) {
        return diag_fail(diagnostics,
                         "the path is too long for this vehicle: the limit is %d steps, each a "
                         "corner or %.3g m; check it in parts",
                         COURSE_MAX_STEPS, longest_step(course));
    }
    if (!ARRAY_RESERVE(course->knots, course->knot_capacity, course->step_count + 2)) {
        return diag_no_memory(diagnostics);
    }
    course->knots[++course->step_count] = end;
    course->length = end.distance;
    return true;
}

static bool add_leg(struct course *course, struct vector leg, struct diagnostics *diagnostics) {
    struct course_knot knot = course->knots[course->step_count];
    double turn = wrapped(atan2(leg.y, leg.x) - knot.direction);
    size_t turns = (size_t)ceil(fabs(turn) / LONGEST_TURN);
    for (size_t i = 0; i < turns; i++) {
        knot.direction += turn / (double)turns;
        if (!add_step(course, knot, diagnostics)) {
            return false;
        }
    }
    double steps = ceil(norm(leg) / longest_step(course));
    for (size_t i = 0; (double)i < steps; i++) {
        knot = advanced(course, &knot, norm(leg) / steps);
        if (!add_step(course, knot, diagnostics)) {
            return false;
        }
    }
    return true;
}

bool course_make(struct course *course, const struct vector *points, size_t count,
                 const trundle_vehicle *vehicle, const trundle_trailer *trailers,
                 size_t trailer_count, struct diagnostics *diagnostics) {
    *course = (struct course){.body_count = 1 + trailer_count};
    if (!measure_bodies(course, vehicle, trailers, diagnostics)) {
        return false;
    }
    if (!ARRAY_RESERVE(course->knots, course->knot_capacity, 1)) {
        return diag_no_memory(diagnostics);
    }
    double start = atan2(points[1].y - points[0].y, points[1].x - points[0].x);
    course->knots[0] = (struct course_knot){0, points[0], start, {start, start, start, start}};
    for (size_t i = 1; i < count; i++) {
        if (!add_leg(course, minus(points[i], points[i - 1]), diagnostics)) {
            return false;
        }
    }
    return true;
}

void course_free(struct course *course) {
    free(course->knots);
    *course = (struct course){0};
}

struct course_pose course_at(const struct course *course, double progress) {
    progress = greater(0, lesser(progress, (double)course->step_count));
    size_t step = (size_t)lesser(progress, (double)course->step_count - 1);
    double share = progress - (double)step;
    const struct course_knot *from = &course->knots[step];
    const struct course_knot *to = from + 1;
    struct course_knot at = advanced(course, from, share * (to->distance - from->distance));
    double direction = from->direction + share * (to->direction - from->direction);

    struct course_pose pose = {
        .distance = at.distance, .front = at.front, .steer = wrapped(direction - at.headings[0])};
    struct vector dragged_by = at.front;
    for (size_t body = 0; body < course->body_count; body++) {
        struct vector along = unit_at(at.headings[body]);
        pose.headings[body] = wrapped(at.headings[body]);
        pose.axles[body] = minus(dragged_by, scaled(along, course->drawbars[body]));
        dragged_by = plus(pose.axles[body], scaled(along, course->hitches[body]));
    }
    return pose;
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
