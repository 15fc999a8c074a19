/* A vehicle and its trailers, placed on a surface anywhere along a course. Body 0 is the vehicle.
 *
 * The course's east and north are the core's x and -z. Points in space are the core's. */
#ifndef ROUTE_ROUTE_H
#define ROUTE_ROUTE_H

#include "lib/check/surface/course.h"

#include <trundle/surface_train.h>

struct route {
    const trundle_surface_train *train;
    const struct course *course;
};

struct route_pose {
    double progress;
    struct course_pose plan;
    trundle_status status; /* the rest means nothing unless this is TRUNDLE_OK */
    trundle_surface_pose car;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
};

struct route_pose route_place(const struct route *route, double progress);

/* The vehicle's four wheels come first, and then two for each trailer. */
enum { ROUTE_MAX_WHEELS = 4 + 2 * TRUNDLE_MAX_TRAILERS };

size_t route_wheel_count(const struct route *route);
const trundle_wheel3 *route_wheel(const struct route_pose *pose, size_t wheel);
double route_wheel_radius(const struct route *route, size_t wheel);

const trundle_transform3 *route_frame(const struct route_pose *pose, size_t body);

/* What a vehicle and a trailer have in common, in metres. */
struct route_body {
    double length; /* the wheelbase, or from the axle to the coupling */
    double track, width;
    struct vector hitch;
    const trundle_point *underside;
    uint32_t underside_count;
};

struct route_body route_body(const struct route *route, size_t body);

/* The least height of the underside above level ground; INFINITY if there is none. */
double route_ride_height(const struct route_body *body);

/* The tallest face that a wheel may climb: `max_step`, unless that is NaN. */
double route_step_limit(const struct route *route, double max_step, size_t wheel);

struct route_gap {
    trundle_status status; /* of the pose, or else of this; the clearance is NaN unless it is OK */
    size_t body;
    double clearance;
    struct vector3 on_body, on_ground;
};

/* The least under any body. */
struct route_gap route_clearance(const struct route *route, const struct route_pose *pose);

/* Under one body, as if it had the underside and the width of `shape`. */
struct route_gap route_body_clearance(const struct route *route, const struct route_pose *pose,
                                      size_t body, const struct route_body *shape);

/* Between the world and a body's frame. */
struct vector3 frame_to_world(const trundle_transform3 *frame, struct vector3 on_body);
struct vector3 frame_from_world(const trundle_transform3 *frame, struct vector3 in_world);

static inline struct vector3 vector3_of_direction(trundle_direction direction) {
    return scaled3((struct vector3){direction.x, direction.y, direction.z}, 0x1p-30);
}

/* East and north. */
static inline struct vector plan_of(struct vector3 point) {
    return (struct vector){point.x, -point.z};
}

#endif
