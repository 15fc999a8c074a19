/* The rule for steps, as the core has it on a surface.
 *
 * A face is ground that rises by more than 45 degrees. It goes on across a ledge or a crack that is
 * narrower than half the wheel's radius or a quarter of the step so far, if the step beyond that is
 * still higher than the whole run from the wheel's contact. A wheel's step is the height from its
 * lowest point to the top of the face, and so is greatest as it first touches. */
#include "lib/check/line/leg.h"

#include "lib/base/array.h"

/* m. A height is the difference of two rounded elevations, so it may be one LSB out. */
#define ROUNDING (1.25 / Q16_ONE)

struct climbing_wheel {
    const struct centre_path *path;
    uint32_t body;
    double limit;
    struct vector first, last; /* its centre, at the ends of the leg */
    size_t blocked_to;         /* the top of the latest face that was too high for it */
};

double step_limit(const struct sweep_request *request, const struct sweep_body *body,
                  double radius) {
    if (!isnan(request->max_step)) {
        return request->max_step;
    }
    if (body->max_step) {
        return body->max_step == TRUNDLE_NO_LIMIT ? INFINITY : metres_of(body->max_step);
    }
    return radius > 0 ? radius : greater(sweep_ride_height(body), 0);
}

/* ---- Faces ---- */

/* By more than rounding can explain. */
static bool is_steep(const struct vector *segment) {
    struct vector line = minus(segment[1], segment[0]);
    return line.y > line.x + (line.x > 0 ? 2 * ROUNDING : 0);
}

/* The last point of the face that is steep up to point `top`, for a wheel with this contact's x and
 * this lowest level. */
static size_t top_of_face(const struct chain *ground, size_t top, double radius,
                          struct vector wheel) {
    const struct vector *points = ground->points;
    for (size_t i = top; i + 1 < ground->count; i++) {
        double ledge = points[i].x - points[top].x;
        if (ledge > greater(radius / 2, (points[top].y - wheel.y) / 4)) {
            break;
        }
        struct vector step = minus(points[i + 1], wheel);
        if (points[i + 1].y > points[top].y && is_steep(&points[i]) &&
            (ledge == 0 || step.y > step.x)) {
            top = i + 1;
        }
    }
    return top;
}

/* Whether the step could be too high. On gravel, this spares nearly all the work. */
static bool may_block(const struct chain *ground, const struct climbing_wheel *wheel, size_t foot,
                      size_t top) {
    const struct vector *points = ground->points;
    double radius = wheel->path->radius;
    size_t first = chain_find(ground, points[foot].x - radius);
    double lowest =
        chain_farthest(ground, first - (first > 0), top, (struct vector){0, -1}, points[foot]).y;
    size_t end = chain_find(ground, points[top].x + radius + 2 * wheel->limit);
    double highest =
        chain_farthest(ground, top, end + (end < ground->count), (struct vector){0, 1}, points[top])
            .y;
    return highest - lowest > wheel->limit;
}

/* The wheel's centre as it first touches the ground at or past point `foot`. */
static struct vector meeting(const struct sweep_leg *leg, const struct centre_path *path,
                             size_t foot) {
    const struct vector *points = leg->ground.points;
    if (path->radius == 0) { /* not even a knife edge enters a slot with no width */
        double edge = points[chain_find(&leg->ground, points[foot].x)].y;
        return (struct vector){points[foot].x, greater(points[foot].y, edge)};
    }
    return path_before_touching(path, &leg->profile, points[foot].x);
}

/* The x at which a wheel with this centre touches the ground from point `foot` to point `top`, or
 * INFINITY if it passes over all that. */
static double contact_on(const struct vector *points, size_t foot, size_t top, struct vector centre,
                         double radius) {
    for (size_t i = foot; i < top && points[i].x <= centre.x + radius + 4 * ROUNDING; i++) {
        struct vector line = minus(points[i + 1], points[i]);
        double share = dot(minus(centre, points[i]), line) / dot(line, line);
        struct vector nearest = between(points[i], points[i + 1], greater(0, lesser(share, 1)));
        if (norm(minus(nearest, centre)) <= radius + 4 * ROUNDING && nearest.x >= centre.x) {
            return nearest.x;
        }
    }
    return INFINITY;
}

/* ---- Walls ---- */

/* Of faces that overlap, the wall is the one that passes a wheel's limit by most. A face that ends
 * before the latest wall was listed by an earlier leg, for a wheel further ahead. */
static bool add_wall(struct wall_search *search, const struct sweep_leg *leg,
                     struct sweep_wall wall, double top_x) {
    struct sweep_drive *drive = search->drive;
    if (drive->wall_count == 0 || leg_reflect(leg, wall.x) > search->latest_top) {
        search->latest_top = top_x;
        return ARRAY_PUSH(drive->walls, search->wall_capacity, drive->wall_count, wall);
    }
    struct sweep_wall *latest = &drive->walls[drive->wall_count - 1];
    if (top_x >= leg_reflect(leg, latest->x)) {
        search->latest_top = greater(search->latest_top, top_x);
        *latest = wall.height - wall.limit > latest->height - latest->limit ? wall : *latest;
    }
    return true;
}

/* The ground from point `foot` to point `top` is steep all the way, and no further. */
static bool judge_rise(struct wall_search *search, const struct sweep_leg *leg,
                       struct climbing_wheel *wheel, size_t foot, size_t top) {
    const struct vector *points = leg->ground.points;
    double radius = wheel->path->radius;
    if (isinf(wheel->limit) || top <= wheel->blocked_to ||
        !may_block(&leg->ground, wheel, foot, top)) {
        return true;
    }
    struct vector centre = meeting(leg, wheel->path, foot);
    if (wheel->last.x < centre.x - ROUNDING) {
        return true;
    }
    if (wheel->first.x > centre.x || (wheel->first.x == centre.x && wheel->first.y > centre.y)) {
        centre = wheel->first;
    }
    struct vector touch = {contact_on(points, foot, top, centre, radius), centre.y - radius};
    size_t summit = isfinite(touch.x) ? top_of_face(&leg->ground, top, radius, touch) : top;
    struct sweep_wall wall = {.x = leg_reflect(leg, points[foot].x),
                              .y = points[foot].y,
                              .height = points[summit].y - touch.y,
                              .limit = wheel->limit,
                              .radius = radius,
                              .body = wheel->body};
    if (isinf(touch.x) || wall.height <= wall.limit + ROUNDING) {
        return true;
    }
    wheel->blocked_to = summit;
    return add_wall(search, leg, wall, points[summit].x);
}

/* The vehicle's rear wheel, and then each body's other one. */
static void list_wheels(const struct sweep_leg *leg, struct climbing_wheel *wheels) {
    struct stance first;
    struct stance last;
    stance_at_x(leg, leg->from, &first);
    stance_at_x(leg, leg->to, &last);
    wheels[0] =
        (struct climbing_wheel){.path = leg->paths,
                                .limit = step_limit(leg->request, leg->bodies, leg->paths->radius),
                                .first = first.rear.at,
                                .last = last.rear.at};
    for (uint32_t i = 0; i < leg->body_count; i++) {
        const struct centre_path *path = leg_wheel_path(leg, i);
        wheels[i + 1] = (struct climbing_wheel){
            .path = path,
            .body = i,
            .limit = step_limit(leg->request, &leg->bodies[i], path->radius),
            .first = path_mirror(path, first.bodies[i].wheel.at),
            .last = path_mirror(path, last.bodies[i].wheel.at)};
    }
}

bool walls_of_leg(struct wall_search *search, const struct sweep_leg *leg) {
    const struct vector *points = leg->ground.points;
    struct climbing_wheel wheels[MAX_BODIES + 1];
    list_wheels(leg, wheels);
    bool judged = true;
    for (size_t foot = 0, i = 0; judged && i + 1 < leg->ground.count; i++) {
        struct vector line = minus(points[i + 1], points[i]);
        if (fabs(line.y) > search->steepest_slope * line.x) {
            search->steepest_slope = fabs(line.y) / greater(line.x, 1e-12);
        }
        if (is_steep(&points[i])) {
            continue;
        }
        for (uint32_t wheel = 0; judged && foot < i && wheel <= leg->body_count; wheel++) {
            judged = judge_rise(search, leg, &wheels[wheel], foot, i);
        }
        foot = i + 1;
    }
    return judged;
}
