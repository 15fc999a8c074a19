/* The rule for steps, as the core has it on a surface.
 *
 * A face is ground that rises by more than 45 degrees. It goes on across a ledge or a crack that is
 * narrower than half the wheel's radius or a quarter of the step so far, if the step beyond that is
 * still higher than the whole run from the wheel's contact. A wheel's step is the height from its
 * lowest point to the top of the face, and so is greatest as it first touches. */
#include "lib/check/line/leg.h"

/* m. A height is the difference of two rounded elevations, so it may be one LSB out. */
#define ROUNDING (1.25 / Q16_ONE)

struct climbing_wheel {
    const struct centre_path *path;
    uint32_t body;
    double limit;
    struct vector first, last; /* its centre, at the ends of the leg */
    size_t blocked_to;         /* the top of the latest face that was too high for it */
};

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

/* ---- Climbs ---- */

/* Of faces that overlap, the one that passes a wheel's limit by most is listed. A face that ends
 * before the latest was listed by an earlier leg, for a wheel further ahead. */
static void add_climb(struct line_search *search, struct finding climb, double top_x) {
    struct findings *climbs = &search->drive->climbs;
    if (climbs->count == 0 || leg_reflect(&search->leg, climb.on_site.x) > search->latest_top) {
        search->latest_top = top_x;
        LIST_ADD(climbs, climb);
        return;
    }
    struct finding *latest = &climbs->items[climbs->count - 1];
    if (top_x >= leg_reflect(&search->leg, latest->on_site.x)) {
        search->latest_top = greater(search->latest_top, top_x);
        *latest = climb.value - climb.limit > latest->value - latest->limit ? climb : *latest;
    }
}

/* The ground from point `foot` to point `top` is steep all the way, and no further. */
static void judge_rise(struct line_search *search, struct climbing_wheel *wheel, size_t foot,
                       size_t top) {
    const struct sweep_leg *leg = &search->leg;
    const struct vector *points = leg->ground.points;
    double radius = wheel->path->radius;
    if (isinf(wheel->limit) || top <= wheel->blocked_to ||
        !may_block(&leg->ground, wheel, foot, top)) {
        return;
    }
    struct vector centre = meeting(leg, wheel->path, foot);
    if (wheel->last.x < centre.x - ROUNDING) {
        return;
    }
    if (wheel->first.x > centre.x || (wheel->first.x == centre.x && wheel->first.y > centre.y)) {
        centre = wheel->first;
    }
    struct vector touch = {contact_on(points, foot, top, centre, radius), centre.y - radius};
    size_t summit = isfinite(touch.x) ? top_of_face(&leg->ground, top, radius, touch) : top;
    double height = points[summit].y - touch.y;
    if (isfinite(touch.x) && height > wheel->limit + ROUNDING) {
        wheel->blocked_to = summit;
        add_climb(search,
                  (struct finding){height, wheel->limit, wheel->body,
                                   .on_site = {leg_reflect(leg, points[foot].x), points[foot].y, 0},
                                   .direction = leg->direction, .station = NAN},
                  points[summit].x);
    }
}

/* The vehicle's rear wheel, and then each body's other one. */
static void list_wheels(const struct sweep_leg *leg, struct climbing_wheel *wheels) {
    struct stance first;
    struct stance last;
    stance_at_x(leg, leg->from, &first);
    stance_at_x(leg, leg->to, &last);
    wheels[0] = (struct climbing_wheel){leg->paths, 0, step_limit(leg->bodies, leg->paths->radius),
                                        .first = first.rear.at, .last = last.rear.at};
    for (uint32_t i = 0; i < leg->body_count; i++) {
        const struct centre_path *path = leg_wheel_path(leg, i);
        wheels[i + 1] = (struct climbing_wheel){path, i, step_limit(&leg->bodies[i], path->radius),
                                                .first = stance_wheel(leg, &first, i),
                                                .last = stance_wheel(leg, &last, i)};
    }
}

void search_steps(struct line_search *search) {
    const struct sweep_leg *leg = &search->leg;
    const struct vector *points = leg->ground.points;
    struct climbing_wheel wheels[MAX_BODIES + 1];
    list_wheels(leg, wheels);
    for (size_t foot = 0, i = 0; i + 1 < leg->ground.count; i++) {
        struct vector line = minus(points[i + 1], points[i]);
        if (fabs(line.y) > search->steepest_slope * line.x) {
            search->steepest_slope = fabs(line.y) / greater(line.x, 1e-12);
        }
        if (is_steep(&points[i])) {
            continue;
        }
        for (uint32_t wheel = 0; foot < i && wheel <= leg->body_count; wheel++) {
            judge_rise(search, &wheels[wheel], foot, i);
        }
        foot = i + 1;
    }
}
