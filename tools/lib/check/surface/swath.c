/* A body is rigid, so however it tilts, no part of it is further from its spine in plan than it is
 * in space. A stride more covers the poses between two steps. */
#include "lib/check/surface/swath.h"

#include "lib/check/surface/gradients.h"

#include <stdlib.h>

static double axle_radius(const struct route *route, size_t body) {
    return route_wheel_radius(route, body == 0 ? 0 : 2 + 2 * body);
}

static double body_reach(const struct route *route, size_t index) {
    struct route_body body = route_body(route, index);
    double radius = axle_radius(route, index);
    double front = index == 0 ? route_wheel_radius(route, 2) : radius;
    double reach = body.track / 2 + greater(radius, front) + fabs(front - radius);
    for (uint32_t i = 0; i < body.underside_count; i++) {
        reach = greater(reach, hypot(body.width / 2, metres_of(body.underside[i].y) - radius));
    }
    return reach;
}

static struct spine spine_of(const struct route *route, const struct route_pose *pose,
                             size_t index) {
    struct route_body body = route_body(route, index);
    struct vector3 tail = {0, axle_radius(route, index), 0};
    struct vector3 nose = {body.length, tail.y, 0};
    if (body.underside_count > 0) {
        tail.x = lesser(tail.x, metres_of(body.underside[0].x));
        nose.x = greater(nose.x, metres_of(body.underside[body.underside_count - 1].x));
    }
    const trundle_transform3 *frame = route_frame(pose, index);
    return (struct spine){plan_of(frame_to_world(frame, tail)),
                          plan_of(frame_to_world(frame, nose))};
}

static void add_pose(struct swath *swath, const struct route *route,
                     const struct route_pose *pose) {
    size_t count = swath->spine_count++;
    for (size_t i = 0; i < swath->trail_count; i++) {
        struct swath_trail *trail = &swath->trails[i];
        struct spine spine = trail->spines[count] = spine_of(route, pose, i);
        struct spine last = trail->spines[count > 0 ? count - 1 : 0];
        double move =
            greater(norm(minus(spine.tail, last.tail)), norm(minus(spine.nose, last.nose)));
        trail->stride = greater(trail->stride, move);
    }
}

bool swath_make(struct swath *swath, const struct route *route) {
    size_t steps = route->course->step_count;
    *swath = (struct swath){.trail_count = route->course->body_count};
    for (size_t i = 0; i < swath->trail_count; i++) {
        swath->trails[i].spines = calloc(steps + 1, sizeof(struct spine));
        if (!swath->trails[i].spines) {
            return false;
        }
    }
    for (size_t step = 0; step <= steps; step++) {
        struct route_pose pose = route_place(route, (double)step);
        if (pose.status == TRUNDLE_OK) {
            add_pose(swath, route, &pose);
        }
    }
    double diagonal = M_SQRT2 * cell_size(&route->train->scene->map);
    for (size_t i = 0; i < swath->trail_count; i++) {
        swath->trails[i].reach = body_reach(route, i) + swath->trails[i].stride + diagonal;
    }
    return true;
}

void swath_free(struct swath *swath) {
    for (size_t i = 0; i < swath->trail_count; i++) {
        free(swath->trails[i].spines);
    }
    swath->trail_count = 0;
}

static double distance_from(struct spine spine, struct vector point) {
    struct vector along = minus(spine.nose, spine.tail);
    double share = dot(minus(point, spine.tail), along) / greater(dot(along, along), 1e-18);
    return norm(minus(point, between(spine.tail, spine.nose, lesser(greater(share, 0), 1))));
}

bool swath_holds(const struct swath *swath, struct vector point) {
    size_t count = swath->spine_count;
    for (size_t i = 0; i < swath->trail_count; i++) {
        const struct swath_trail *trail = &swath->trails[i];
        for (size_t step = 0; step < count; step++) {
            double beyond = distance_from(trail->spines[step], point) - trail->reach;
            if (beyond <= 0) {
                return true;
            }
            /* So many more steps cannot close the distance. */
            step += (size_t)lesser(beyond / greater(trail->stride, 1e-9), (double)count);
        }
    }
    return false;
}
