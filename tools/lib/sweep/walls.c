#include "lib/sweep/walls.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

#define TAN_80_DEGREES 5.671281819617709

/* m. A face's height is the difference of two rounded elevations, so it may be one LSB out. */
#define ROUNDING (1.25 / Q16_ONE)

static bool is_face(const struct vector *line) {
    struct vector rise = minus(line[1], line[0]);
    return rise.y > TAN_80_DEGREES * rise.x || (rise.x == 0 && rise.y == 0);
}

/* A wheel that bridges a slot or a gutter does not climb the whole of its far side. So follow the
 * wheel back from the top, for as long as it sinks and is in reach of the face. */
static double height_climbed(const struct leg *leg, struct vector foot, struct vector top) {
    const struct vector *points = leg->path.chain.points;
    double radius = metres_of(leg->scene.vehicle.radius);
    double in_reach = foot.x - radius - ROUNDING;
    struct spot above = path_at_x(&leg->path, top.x);
    struct vector lowest = above.at;
    for (size_t i = above.index + 1; i-- > 0 && points[i].y <= lowest.y + ROUNDING;) {
        if (points[i].x < in_reach) {
            lowest = between(lowest, points[i], (lowest.x - in_reach) / (lowest.x - points[i].x));
            break;
        }
        lowest = points[i];
    }
    return top.y - greater(foot.y, lowest.y - radius);
}

static bool is_met(const struct leg *leg, const struct stance *first, const struct stance *last,
                   struct vector foot, struct vector top) {
    double first_touch = foot.x - metres_of(leg->scene.vehicle.radius) - ROUNDING;
    bool front_is_past = first->front.along >= path_at_x(&leg->path, top.x).along;
    return (first->rear.at.x < top.x && last->rear.at.x >= first_touch) ||
           (!front_is_past && last->front.at.x >= first_touch);
}

static bool add_wall(struct walls *walls, const struct leg *leg, struct vector foot,
                     struct vector top) {
    struct sweep_drive *drive = walls->drive;
    double height = height_climbed(leg, foot, top);
    if (height <= leg->request->max_step + ROUNDING ||
        (drive->wall_count > 0 && foot.x <= walls->latest_top)) {
        return true;
    }
    if (!ARRAY_RESERVE(drive->walls, walls->room, drive->wall_count + 1)) {
        return false;
    }
    drive->walls[drive->wall_count++] = (struct sweep_wall){leg_reflect(leg, foot.x), height};
    walls->latest_top = top.x;
    return true;
}

bool walls_of_leg(struct walls *walls, const struct leg *leg) {
    const struct vector *points = leg->ground.points;
    struct stance first = stance_at_x(leg, leg->from);
    struct stance last = stance_at_x(leg, leg->to);
    for (size_t foot = 0, i = 0; i + 1 < leg->ground.count; i++) {
        struct vector line = minus(points[i + 1], points[i]);
        if (fabs(line.y) > walls->steepest_slope * line.x) {
            walls->steepest_slope = fabs(line.y) / greater(line.x, 1e-12);
        }
        if (is_face(&points[i])) {
            continue;
        }
        if (points[i].y - points[foot].y > leg->request->max_step &&
            is_met(leg, &first, &last, points[foot], points[i]) &&
            !add_wall(walls, leg, points[foot], points[i])) {
            return false;
        }
        foot = i + 1;
    }
    return true;
}
