/* A face runs from the start of one steep segment to the end of the same or a later one, and is
 * itself steeper than 80 degrees from foot to top. Ledges and dips on the way do not divide it.
 *
 * A wheel must climb from where its bottom is as it first touches any ground at or past the foot,
 * up to the top. That is less than the face where it bridges the foot, and more where it has yet to
 * finish an earlier step. A mere slope before the foot adds nothing: the climb is at most the face
 * and the steep rises within a radius before it. */
#include "lib/check/line/walls.h"

#include "lib/base/array.h"
#include "lib/base/search.h"

#include <stdlib.h>
#include <string.h>

/* m. A face's height is the difference of two rounded elevations, so it may be one LSB out. */
#define ROUNDING (1.25 / Q16_ONE)

struct face_foot {
    struct vector at;
    struct vector meeting; /* the centre's x as the wheel meets it, and the level it climbs from */
};

struct climbing_wheel {
    const struct centre_path *path;
    uint32_t body;
    double limit;
    struct vector first, last; /* its centre, at the ends of the leg */

    /* The feet that may yet give the highest climb: in order, each is met at a higher level but is
     * steep to more tops. Any other foot is beaten both ways by one of these. */
    struct face_foot *feet;
    size_t foot_count, foot_capacity;
};

double step_limit(const struct sweep_request *request, const struct sweep_body *body,
                  double radius) {
    if (!isnan(request->max_step)) {
        return request->max_step;
    }
    double ride_height = body->underside_count > 0 ? sweep_ride_height(body) : 0;
    return radius > 0 ? radius : greater(ride_height, 0);
}

/* ---- Feet ---- */

/* This falls from one point to a later one exactly when the line between them is steep. */
static double setback(struct vector point) {
    return point.x - point.y / TAN_80_DEGREES;
}

static bool is_steep(const struct vector *segment) {
    return setback(minus(segment[1], segment[0])) < 0;
}

static double setback_of_foot(const void *feet, size_t index) {
    return setback(((const struct face_foot *)feet)[index].at);
}

/* The sum of the steep rises within `reach` before a point, or `enough` if that is less. */
static double risen_before(const struct vector *points, size_t point, double reach, double enough) {
    double from = points[point].x - reach;
    double risen = 0;
    for (size_t i = point; i > 0 && points[i].x >= from && risen < enough; i--) {
        if (is_steep(&points[i - 1])) {
            struct vector line = minus(points[i], points[i - 1]);
            risen += line.y * (points[i - 1].x < from ? (points[i].x - from) / line.x : 1);
        }
    }
    return lesser(risen, enough);
}

static struct vector meeting(const struct sweep_leg *leg, const struct centre_path *path,
                             size_t foot) {
    const struct vector *points = leg->ground.points;
    if (path->radius == 0) { /* not even a knife edge enters a slot with no width */
        double edge = points[chain_find(&leg->ground, points[foot].x)].y;
        return (struct vector){points[foot].x, greater(points[foot].y, edge)};
    }
    struct vector centre = path_before_touching(path, &leg->profile, points[foot].x);
    double below_foot = points[foot].y - (centre.y - path->radius);
    return (struct vector){centre.x,
                           points[foot].y - risen_before(points, foot, path->radius, below_foot)};
}

static bool add_foot(struct climbing_wheel *wheel, struct face_foot foot) {
    if (!ARRAY_RESERVE(wheel->feet, wheel->foot_capacity, wheel->foot_count + 1)) {
        return false;
    }
    struct face_foot *feet = wheel->feet;
    size_t next = count_before(feet, wheel->foot_count, setback_of_foot, setback(foot.at));
    if (next < wheel->foot_count && feet[next].meeting.y <= foot.meeting.y) {
        return true;
    }
    size_t place = next;
    while (place > 0 && feet[place - 1].meeting.y >= foot.meeting.y) {
        place--;
    }
    memmove(feet + place + 1, feet + next, (wheel->foot_count - next) * sizeof *feet);
    feet[place] = foot;
    wheel->foot_count = place + 1 + wheel->foot_count - next;
    return true;
}

/* Of the feet from which the line to `top` is steep, the one met lowest. The last always is. */
static const struct face_foot *lowest_foot(const struct climbing_wheel *wheel, struct vector top) {
    return &wheel->feet[count_before(wheel->feet, wheel->foot_count - 1, setback_of_foot,
                                     setback(top))];
}

/* ---- Walls ---- */

static bool is_climbed_in_leg(const struct climbing_wheel *wheel, const struct face_foot *foot,
                              struct vector top) {
    bool starts_past =
        wheel->first.x > top.x ||
        (wheel->first.x == top.x && wheel->first.y > top.y + wheel->path->radius - ROUNDING);
    bool stops_short = wheel->last.x < foot->meeting.x - ROUNDING;
    bool passes_over = foot->meeting.x > top.x;
    return !starts_past && !stops_short && !passes_over;
}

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
    if (!add_foot(wheel, (struct face_foot){points[foot], meeting(leg, wheel->path, foot)})) {
        return false;
    }
    const struct face_foot *lowest = lowest_foot(wheel, points[top]);
    struct sweep_wall wall = {.x = leg_reflect(leg, lowest->at.x),
                              .y = lowest->at.y,
                              .height = points[top].y - lowest->meeting.y,
                              .limit = wheel->limit,
                              .radius = wheel->path->radius,
                              .body = wheel->body};
    return wall.height <= wall.limit + ROUNDING || !is_climbed_in_leg(wheel, lowest, points[top]) ||
           add_wall(search, leg, wall, points[top].x);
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
    struct climbing_wheel wheels[SWEEP_MAX_BODIES + 1];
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
    for (uint32_t wheel = 0; wheel <= leg->body_count; wheel++) {
        free(wheels[wheel].feet);
    }
    return judged;
}
