/* A face runs from the start of one steep segment to the end of the same or a later one, and is
 * itself steeper than 80 degrees from foot to top. Ledges and dips on the way do not divide it.
 *
 * A wheel must climb from where its bottom is as it first touches the face, or anything past the
 * foot, up to the top. That is less than the face where it bridges the foot, and more where it has
 * yet to finish an earlier step. A mere slope before the foot adds nothing: the climb is at most
 * the face and the steep rises within a radius before it. */
#include "lib/sweep/walls.h"

#include "lib/base/array.h"
#include "lib/base/search.h"

#include <stdlib.h>

/* m. A face's height is the difference of two rounded elevations, so it may be one LSB out. */
#define ROUNDING (1.25 / Q16_ONE)

/* One wheel, and where its centre is at the start and the end of the leg. */
struct wheel_travel {
    const struct centre_path *path;
    uint32_t body;
    double limit;
    struct vector first, last;
};

double step_limit(const struct sweep_request *request, const struct sweep_body *body,
                  double radius) {
    if (!isnan(request->max_step)) {
        return request->max_step;
    }
    double ride_height = body->underside_count > 0 ? sweep_ride_height(body) : 0;
    return radius > 0 ? radius : greater(ride_height, 0);
}

/* ---- Faces ---- */

/* This grows from one point to another exactly when the line between them is steep. */
static double steep_level(struct vector point) {
    return point.y - TAN_80_DEGREES * point.x;
}

/* The feet are kept with y rising and steep_level falling: any other is beaten by one of them. */
static void add_foot(struct wall_search *search, const struct vector *points, size_t foot) {
    while (search->foot_count > 0 &&
           points[search->feet[search->foot_count - 1]].y >= points[foot].y) {
        search->foot_count--;
    }
    if (search->foot_count == 0 ||
        steep_level(points[foot]) < steep_level(points[search->feet[search->foot_count - 1]])) {
        search->feet[search->foot_count++] = foot;
    }
}

struct foot_list {
    const size_t *feet;
    const struct vector *points;
};

static double falling_level(const void *list, size_t index) {
    const struct foot_list *feet = list;
    return -steep_level(feet->points[feet->feet[index]]);
}

/* The lowest foot from which the line to `top` is steep. The last always is. */
static size_t lowest_foot(const struct wall_search *search, const struct vector *points,
                          struct vector top) {
    struct foot_list list = {search->feet, points};
    return search
        ->feet[count_before(&list, search->foot_count - 1, falling_level, -steep_level(top))];
}

/* ---- Climbs ---- */

/* The sum of the steep rises from `x` up to a point that has been passed. */
static double risen_since(const struct wall_search *search, const struct chain *ground, double x,
                          size_t point) {
    size_t next = chain_find(ground, x);
    double risen = search->risen[point] - search->risen[next];
    if (next > 0) {
        double share =
            (ground->points[next].x - x) / (ground->points[next].x - ground->points[next - 1].x);
        risen += share * (search->risen[next] - search->risen[next - 1]);
    }
    return risen;
}

/* The centre as the wheel meets a face. Not even a knife edge enters a slot with no width. */
static struct vector meeting(const struct sweep_leg *leg, const struct centre_path *path,
                             struct vector foot) {
    if (path->radius > 0) {
        return path_before_touching(path, &leg->profile, foot.x);
    }
    double edge = leg->ground.points[chain_find(&leg->ground, foot.x)].y;
    return (struct vector){foot.x, greater(foot.y, edge)};
}

/* What the wheel must climb if that may pass its limit within the leg, or else 0. */
static double climb(const struct wall_search *search, const struct sweep_leg *leg,
                    const struct wheel_travel *wheel, size_t foot_index, struct vector top) {
    struct vector foot = leg->ground.points[foot_index];
    double radius = wheel->path->radius;
    double most = top.y - foot.y;
    if (radius > 0) {
        most += risen_since(search, &leg->ground, foot.x - radius, foot_index);
    }
    bool starts_past = wheel->first.x > top.x ||
                       (wheel->first.x == top.x && wheel->first.y > top.y + radius - ROUNDING);
    if (most <= wheel->limit + ROUNDING || starts_past) {
        return 0;
    }
    struct vector centre = meeting(leg, wheel->path, foot);
    return wheel->last.x < centre.x - ROUNDING ? 0 : lesser(most, top.y - (centre.y - radius));
}

static uint32_t list_wheels(const struct sweep_leg *leg, struct wheel_travel *wheels) {
    struct stance first;
    struct stance last;
    stance_at_x(leg, leg->from, &first);
    stance_at_x(leg, leg->to, &last);
    wheels[0] = (struct wheel_travel){leg->paths, 0, 0, first.rear.at, last.rear.at};
    for (uint32_t i = 0; i < leg->body_count; i++) {
        const struct centre_path *path = leg_wheel_path(leg, i);
        wheels[i + 1] =
            (struct wheel_travel){path, i, 0, path_mirror(path, first.bodies[i].wheel.at),
                                  path_mirror(path, last.bodies[i].wheel.at)};
    }
    for (uint32_t i = 0; i <= leg->body_count; i++) {
        wheels[i].limit =
            step_limit(leg->request, &leg->bodies[wheels[i].body], wheels[i].path->radius);
    }
    return leg->body_count + 1;
}

/* ---- Walls ---- */

/* Of faces that overlap, the wall is the one that passes a wheel's limit by most. A face that ends
 * before the latest wall was listed by an earlier leg, or for another wheel. */
static bool add_wall(struct wall_search *search, const struct sweep_leg *leg,
                     struct sweep_wall wall, double top_x) {
    struct sweep_drive *drive = search->drive;
    struct sweep_wall *latest = drive->wall_count > 0 ? &drive->walls[drive->wall_count - 1] : NULL;
    if (!latest || leg_reflect(leg, wall.x) > search->latest_top) {
        search->latest_top = top_x;
        return ARRAY_PUSH(drive->walls, search->wall_capacity, drive->wall_count, wall);
    }
    if (top_x >= leg_reflect(leg, latest->x)) {
        search->latest_top = greater(search->latest_top, top_x);
        *latest = wall.height - wall.limit > latest->height - latest->limit ? wall : *latest;
    }
    return true;
}

static bool judge_face(struct wall_search *search, const struct sweep_leg *leg,
                       const struct wheel_travel *wheels, uint32_t wheel_count, struct vector top) {
    size_t foot = lowest_foot(search, leg->ground.points, top);
    for (uint32_t i = 0; i < wheel_count; i++) {
        struct sweep_wall wall = {.x = leg_reflect(leg, leg->ground.points[foot].x),
                                  .height = climb(search, leg, &wheels[i], foot, top),
                                  .limit = wheels[i].limit,
                                  .radius = wheels[i].path->radius,
                                  .body = wheels[i].body};
        if (wall.height > wall.limit + ROUNDING && !add_wall(search, leg, wall, top.x)) {
            return false;
        }
    }
    return true;
}

bool walls_of_leg(struct wall_search *search, const struct sweep_leg *leg) {
    const struct vector *points = leg->ground.points;
    if (!ARRAY_RESERVE(search->risen, search->risen_capacity, leg->ground.count) ||
        !ARRAY_RESERVE(search->feet, search->foot_capacity, leg->ground.count)) {
        return false;
    }
    struct wheel_travel wheels[SWEEP_MAX_BODIES + 1];
    uint32_t wheel_count = list_wheels(leg, wheels);
    search->foot_count = 0;
    search->risen[0] = 0;
    for (size_t i = 1; i < leg->ground.count; i++) {
        struct vector line = minus(points[i], points[i - 1]);
        if (fabs(line.y) > search->steepest_slope * line.x) {
            search->steepest_slope = fabs(line.y) / greater(line.x, 1e-12);
        }
        bool is_steep = steep_level(line) > 0;
        search->risen[i] = search->risen[i - 1] + (is_steep ? line.y : 0);
        if (is_steep) {
            add_foot(search, points, i - 1);
            if (!judge_face(search, leg, wheels, wheel_count, points[i])) {
                return false;
            }
        }
    }
    return true;
}

void walls_free(struct wall_search *search) {
    free(search->risen);
    free(search->feet);
}
