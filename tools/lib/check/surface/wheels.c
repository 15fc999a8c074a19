#include "lib/check/surface/wheels.h"

#include "lib/check/surface/gradients.h"
#include "lib/check/surface/walls.h"

/* The angles that depend on the ground. */
enum { TILT, TWIST, PITCH, GROUND_ANGLES };

struct wheel_pass {
    struct route_search *search;
    struct route_peak *peaks[GROUND_ANGLES];
    double limits[GROUND_ANGLES];
    struct climb climbs[ROUTE_MAX_WHEELS];
};

static double angle_of(const struct route_pose *pose, size_t body, int angle) {
    if (angle == TILT) {
        struct vector3 up = vector3_of_direction(route_frame(pose, body)->up);
        return atan2(hypot(up.x, up.z), up.y);
    }
    return body > 0 ? 0 : fabs(metres_of(angle == TWIST ? pose->car.twist : pose->car.pitch));
}

static void raise_peak(struct route_peak *peak, double progress, double value, size_t body) {
    if (value > peak->value) {
        *peak = (struct route_peak){progress, value, body};
    }
}

static struct route_pose place(struct wheel_pass *pass, double progress) {
    const struct route *route = pass->search->route;
    struct route_pose pose = route_place(route, progress);
    search_note_status(pass->search, progress, pose.status);
    struct route_peak *peaks = pass->search->result->peaks;
    raise_peak(&peaks[ROUTE_STEER], progress, fabs(pose.plan.steer), 0);
    for (size_t body = 1; body <= route->train->count; body++) {
        double fold = remainder(pose.plan.headings[body] - pose.plan.headings[body - 1], 2 * M_PI);
        raise_peak(&peaks[ROUTE_ARTICULATION], progress, fabs(fold), body);
    }
    for (size_t body = 0; body <= route->train->count && pose.status == TRUNDLE_OK; body++) {
        for (int angle = 0; angle < GROUND_ANGLES; angle++) {
            raise_peak(pass->peaks[angle], progress, angle_of(&pose, body, angle), body);
        }
    }
    return pose;
}

/* Whether an angle between the poses may be well over its peak, or be the first over its limit. */
static bool may_hide_angle(const struct wheel_pass *pass, const struct span *span, size_t body,
                           int angle, double wander) {
    double from = angle_of(span->from, body, angle);
    double middle = angle_of(span->middle, body, angle);
    double to = angle_of(span->to, body, angle);
    double bound = greater(middle, greater(from, to)) + fabs(from + to - 2 * middle) / 4 + wander;
    double peak = pass->peaks[angle]->value;
    return bound > peak + ROUTE_ANGLE_TOLERANCE ||
           (peak <= pass->limits[angle] && bound > pass->limits[angle]);
}

/* On slopes up to 1 there is always a pose. Steeper ground, and the edge of a hole, are crossed in
 * small parts of a cell. */
static bool needs_halving(const struct wheel_pass *pass, const struct span *span,
                          const struct wheel_bounds *wheels) {
    const struct route *route = pass->search->route;
    double stride = WALL_CELLS * cell_size(&route->train->scene->map);
    for (size_t wheel = 0; wheel < route_wheel_count(route); wheel++) {
        if (wheels[wheel].slope > 1 && wheels[wheel].travel > stride) {
            return true;
        }
    }
    struct body_wander wanders[COURSE_MAX_BODIES];
    span_body_wanders(route, wheels, wanders);
    for (size_t body = 0; body <= route->train->count; body++) {
        for (int angle = 0; angle < (body == 0 ? GROUND_ANGLES : TILT + 1); angle++) {
            if (may_hide_angle(pass, span, body, angle, wanders[body].angle)) {
                return true;
            }
        }
    }
    return false;
}

/* Takes the span as it is, or says that it must be halved. */
static bool settle(struct wheel_pass *pass, const struct span *span) {
    const struct route *route = pass->search->route;
    double length = old_span_length(route, span);
    if (span_found(span) < 3) {
        bool is_off = pass->search->result->off <= span->to->progress;
        return length <= PLACE_TOLERANCE || (span_found(span) == 0 && !is_off);
    }
    struct wheel_bounds wheels[ROUTE_MAX_WHEELS] = {0};
    for (size_t wheel = 0; wheel < route_wheel_count(route); wheel++) {
        wheels[wheel] = span_wheel(route, span, wheel);
    }
    if (length > SHORTEST_SPAN && needs_halving(pass, span, wheels)) {
        return false;
    }
    for (size_t wheel = 0; wheel < route_wheel_count(route); wheel++) {
        const struct route_pose *poses[] = {span->from, span->middle, span->to};
        for (size_t i = pass->climbs[wheel].has_begun ? 1 : 0; i < 3; i++) {
            climb_follow(pass->search, &pass->climbs[wheel], poses[i], wheel,
                         wheels[wheel].slope > WALL_SLOPE);
        }
    }
    return true;
}

static void walk(struct wheel_pass *pass, const struct route_pose *from,
                 const struct route_pose *to) {
    if (from->progress >= pass->search->result->off) {
        return;
    }
    struct route_pose middle = place(pass, (from->progress + to->progress) / 2);
    if (!settle(pass, &(struct span){from, &middle, to})) {
        walk(pass, from, &middle);
        walk(pass, &middle, to);
    }
}

void search_wheels(struct route_search *search) {
    struct route_result *result = search->result;
    const double *limits = search->request->limits;
    struct wheel_pass pass = {
        .search = search,
        .peaks = {&result->peaks[ROUTE_TILT], &result->peaks[ROUTE_TWIST], &result->steepest},
        .limits = {limits[ROUTE_TILT], limits[ROUTE_TWIST], INFINITY}};
    size_t steps = search->route->course->step_count;

    /* Knowing the peaks roughly spares a close look at every rise on the way to them. */
    for (size_t step = 0; step <= steps && (double)step < result->off; step++) {
        place(&pass, (double)step);
    }
    struct route_pose from = place(&pass, 0);
    for (size_t step = 1; step <= steps && from.progress < result->off; step++) {
        struct route_pose to = place(&pass, (double)step);
        walk(&pass, &from, &to);
        from = to;
        search_show_progress(search, step, 0, 0.2);
    }
}
