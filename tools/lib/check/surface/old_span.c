/* A wheel rests at the greatest of ground less rim, taken over its rim. So while the rim moves by
 * v + w in plan, where v is the motion of the centre and w the rest, the wheel's height changes by
 * g . (v + w) for some mean g of the gradients under it. A function whose rate stays within a range
 * is within a quarter of that range of its chord:
 *
 *     wander <= (max g . v - min g . v) / 4 + |w| diameter(g) / 2
 *
 * It is zero on a plane, and large where a needle or a kerb lies in the way, seen or not. */
#include "lib/check/surface/span.h"

#include "lib/check/surface/gradients.h"

/* m: motion this small is only the rounding of poses. */
#define ROUNDING (2.0 / Q16_ONE)

/* m, times 1 + slope: how far the core may leave a wheel from resting. */
#define REST_ERROR (3.0 / Q16_ONE)

/* A wheel that rises tilts the vehicle, which moves the wheels in plan and so changes their heights
 * again. This covers that while slope times the tangent of the tilt is at most a half. */
#define FEEDBACK 2.0

double old_span_length(const struct route *route, const struct span *span) {
    const struct course_pose *from = &span->from->plan;
    const struct course_pose *to = &span->to->plan;
    double turn = fabs(remainder(to->steer - from->steer, 2 * M_PI));
    return to->distance - from->distance + route_wheel_radius(route, 2) * turn;
}

int span_found(const struct span *span) {
    return (span->from->status == TRUNDLE_OK) + (span->middle->status == TRUNDLE_OK) +
           (span->to->status == TRUNDLE_OK);
}

static double beyond_rounding(double motion) {
    return greater(0, motion - ROUNDING);
}

/* ---- Wheels. Here a vector in the plane is the core's x and z. ---- */

static struct vector level_part(struct vector3 point) {
    return (struct vector){point.x, point.z};
}

static double wander_over(struct gradient_range range, double w) {
    return FEEDBACK * (range.along / 4 + beyond_rounding(w) * range.diameter / 2);
}

struct wheel_bounds span_wheel(const struct route *route, const struct span *span, size_t wheel) {
    const trundle_wheel3 *middle = route_wheel(span->middle, wheel);
    struct vector3 axis = vector3_of_direction(middle->axis);
    struct vector centre = level_part(vector3_of(middle->centre));
    double radius = route_wheel_radius(route, wheel);

    struct vector moves[2];
    q16 lowest = middle->centre.y;
    double swing = 0; /* of the rim about the centre */
    for (int end = 0; end < 2; end++) {
        const trundle_wheel3 *other = route_wheel(end == 0 ? span->from : span->to, wheel);
        moves[end] = minus(level_part(vector3_of(other->centre)), centre);
        lowest = other->centre.y < lowest ? other->centre.y : lowest;
        swing = greater(swing, radius * norm3(minus3(vector3_of_direction(other->axis), axis)));
    }
    struct vector v = scaled(minus(moves[1], moves[0]), 0.5);
    double w = swing + norm(plus(moves[0], moves[1])) / 2;

    struct strip strip = {.centre = centre,
                          .radius = radius,
                          .lowest_centre = -INFINITY,
                          .across = scaled(level_part(axis), 1 / norm(level_part(axis)))};
    strip.half_length = radius + fabs(cross(strip.across, v)) + w + ROUNDING;
    strip.half_width = radius * fabs(axis.y) + fabs(dot(strip.across, v)) + w + ROUNDING;
    const trundle_height_map *map = &route->train->scene->map;
    struct gradient_range range = gradients_under(map, &strip, v);
    struct wheel_bounds bounds = {wander_over(range, w), range.steepest, norm(v) + w};

    /* That limits how low the wheel goes, and ground that stays under its rim does not count. */
    if (radius > 0 && bounds.wander > ROUNDING) {
        strip.lowest_centre =
            metres_of(lowest) - bounds.wander - swing - REST_ERROR * (1 + range.steepest);
        bounds.wander = wander_over(gradients_under(map, &strip, v), w);
    }
    return bounds;
}

/* ---- Bodies ---- */

/* Of a point x forward of the axle and so far to one side: the ends of the spine carry it as a
 * lever, and the axles roll it. */
static double point_wander(const struct route_body *body, const struct body_wander *wander,
                           double x, double side) {
    double share = x / body->length;
    return wander->rear * fabs(1 - share) + wander->front * fabs(share) +
           2 * greater(wander->rear, wander->front) * side / body->track;
}

void span_body_wanders(const struct route *route, const struct wheel_bounds *wheels,
                       struct body_wander wanders[COURSE_MAX_BODIES]) {
    double front = greater(wheels[2].wander, wheels[3].wander);
    for (size_t index = 0; index <= route->train->count; index++) {
        struct route_body body = route_body(route, index);
        const struct wheel_bounds *axle = wheels + (index == 0 ? 0 : 2 + 2 * index);
        double rear = greater(axle[0].wander, axle[1].wander);
        wanders[index] =
            (struct body_wander){rear, front, 2 * (rear + front) / lesser(body.length, body.track)};
        front = point_wander(&body, &wanders[index], body.hitch.x, 0);
    }
}

/* Motion is linear across a rigid body, so it is greatest at a corner of a box that holds it. */
static void box_corners(const struct route_body *body, struct vector3 corners[8]) {
    double low = route_ride_height(body);
    double high = -INFINITY;
    for (uint32_t i = 0; i < body->underside_count; i++) {
        high = greater(high, metres_of(body->underside[i].y));
    }
    for (int i = 0; i < 8; i++) {
        trundle_point end = body->underside[i & 1 ? body->underside_count - 1 : 0];
        corners[i] = (struct vector3){metres_of(end.x), i & 2 ? high : low,
                                      (i & 4 ? 1 : -1) * body->width / 2};
    }
}

/* The further of two moves along one axis, and an allowance for the curve through them, which for a
 * parabola would be an eighth of their sum. */
static double furthest(double from, double to) {
    return greater(fabs(from), fabs(to)) + fabs(from + to) / 4;
}

struct sway span_sway(const struct route *route, const struct span *span, size_t body,
                      const struct body_wander *wander) {
    struct route_body shape = route_body(route, body);
    const trundle_transform3 *middle = route_frame(span->middle, body);
    struct vector3 corners[8];
    box_corners(&shape, corners);
    struct vector3 most = {0};
    for (int i = 0; i < 8; i++) {
        struct vector3 from = frame_to_world(route_frame(span->from, body), corners[i]);
        struct vector3 to = frame_to_world(route_frame(span->to, body), corners[i]);
        from = minus3(frame_from_world(middle, from), corners[i]);
        to = minus3(frame_from_world(middle, to), corners[i]);
        double unseen = point_wander(&shape, wander, corners[i].x, shape.width / 2);
        double tipped = wander->angle * fabs(corners[i].y - metres_of(middle->radius));
        most.x = greater(most.x, furthest(from.x, to.x) + tipped);
        most.y = greater(most.y, furthest(from.y, to.y) + unseen);
        most.z = greater(most.z, furthest(from.z, to.z) + tipped);
    }
    /* Rising or falling along a tilted body's own upright moves it in plan too. */
    double rise = 2 * most.y / greater(fabs(vector3_of_direction(middle->up).y), 0.1);
    return (struct sway){
        beyond_rounding(most.x + rise * fabs(vector3_of_direction(middle->forward).y)),
        beyond_rounding(most.z + rise * fabs(vector3_of_direction(middle->right).y)),
        beyond_rounding(most.y)};
}
