#include "lib/check/surface/route.h"

static q16 rounded(double value) {
    return (q16)llround(value * Q16_ONE);
}

struct route_pose route_place(const struct route *route, double progress) {
    struct route_pose pose = {.progress = progress, .plan = course_at(route->course, progress)};
    struct vector rear = pose.plan.axles[0];
    if (greater(fabs(rear.x), fabs(rear.y)) >= metres_of(Q16_MAX)) {
        pose.status = TRUNDLE_OFF_SURFACE;
        return pose;
    }
    double lock = metres_of(TRUNDLE_MAX_STEER);
    trundle_placement placement = {rounded(rear.x), rounded(-rear.y),
                                   rounded(pose.plan.headings[0]),
                                   rounded(greater(-lock, lesser(pose.plan.steer, lock)))};
    pose.status = trundle_surface_place(route->train->scene, &placement, &pose.car);
    if (pose.status == TRUNDLE_OK && route->train->count > 0) {
        q16 headings[TRUNDLE_MAX_TRAILERS];
        for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
            headings[i] = rounded(pose.plan.headings[i + 1]);
        }
        pose.status = trundle_surface_tow(route->train, &pose.car, headings, pose.trailers);
    }
    if (pose.status == TRUNDLE_OUT_OF_SPAN) {
        pose.status = TRUNDLE_OFF_SURFACE;
    }
    return pose;
}

size_t route_wheel_count(const struct route *route) {
    return 4 + 2 * (size_t)route->train->count;
}

const trundle_wheel3 *route_wheel(const struct route_pose *pose, size_t wheel) {
    return wheel < 4 ? &pose->car.wheels[wheel] : &pose->trailers[wheel / 2 - 2].wheels[wheel % 2];
}

double route_wheel_radius(const struct route *route, size_t wheel) {
    const trundle_vehicle *vehicle = &route->train->scene->vehicle;
    if (wheel < 4) {
        return metres_of(wheel < 2 ? vehicle->radius : trundle_front_radius(vehicle));
    }
    return metres_of(route->train->trailers[wheel / 2 - 2].radius);
}

const trundle_transform3 *route_frame(const struct route_pose *pose, size_t body) {
    return body == 0 ? &pose->car.body : &pose->trailers[body - 1].body;
}

struct route_body route_body(const struct route *route, size_t body) {
    if (body == 0) {
        const trundle_vehicle *vehicle = &route->train->scene->vehicle;
        return (struct route_body){metres_of(vehicle->wheelbase),
                                   metres_of(vehicle->track),
                                   metres_of(vehicle->width ? vehicle->width : vehicle->track),
                                   vector_of(vehicle->hitch),
                                   vehicle->underside,
                                   vehicle->underside_count};
    }
    const trundle_trailer *trailer = &route->train->trailers[body - 1];
    return (struct route_body){metres_of(trailer->coupling.x),
                               metres_of(trailer->track),
                               metres_of(trailer->width ? trailer->width : trailer->track),
                               vector_of(trailer->hitch),
                               trailer->underside,
                               trailer->underside_count};
}

double route_ride_height(const struct route_body *body) {
    double least = INFINITY;
    for (uint32_t i = 0; i < body->underside_count; i++) {
        least = lesser(least, metres_of(body->underside[i].y));
    }
    return least;
}

double route_step_limit(const struct route *route, double max_step, size_t wheel) {
    if (!isnan(max_step)) {
        return max_step;
    }
    struct route_body body = route_body(route, wheel < 4 ? 0 : wheel / 2 - 1);
    double radius = route_wheel_radius(route, wheel);
    return radius > 0 ? radius : greater(0, route_ride_height(&body));
}

/* ---- Clearance ---- */

static trundle_status vehicle_gap(const struct route *route, const struct route_pose *pose,
                                  const struct route_body *shape, trundle_gap3 *gap) {
    trundle_vehicle vehicle = route->train->scene->vehicle;
    vehicle.underside = shape->underside;
    vehicle.underside_count = shape->underside_count;
    vehicle.width = rounded(shape->width);
    trundle_surface_scene scene;
    trundle_status status = trundle_surface_prepare(&scene, &route->train->scene->map, &vehicle);
    return status == TRUNDLE_OK ? trundle_surface_clearance(&scene, &pose->car, gap) : status;
}

static trundle_status trailer_gap(const struct route *route, const struct route_pose *pose,
                                  size_t index, const struct route_body *shape, trundle_gap3 *gap) {
    trundle_trailer trailer = route->train->trailers[index];
    trailer.underside = shape->underside;
    trailer.underside_count = shape->underside_count;
    trailer.width = rounded(shape->width);
    trundle_surface_train train;
    trundle_status status = trundle_surface_train_prepare(&train, route->train->scene, &trailer, 1);
    return status == TRUNDLE_OK
               ? trundle_surface_trailer_clearance(&train, 0, &pose->trailers[index], gap)
               : status;
}

struct route_gap route_body_clearance(const struct route *route, const struct route_pose *pose,
                                      size_t body, const struct route_body *shape) {
    trundle_gap3 gap = {0};
    trundle_status status = pose->status;
    if (status == TRUNDLE_OK) {
        status = body == 0 ? vehicle_gap(route, pose, shape, &gap)
                           : trailer_gap(route, pose, body - 1, shape, &gap);
    }
    return (struct route_gap){status, body, status == TRUNDLE_OK ? metres_of(gap.clearance) : NAN,
                              vector3_of(gap.on_body), vector3_of(gap.on_ground)};
}

struct route_gap route_clearance(const struct route *route, const struct route_pose *pose) {
    struct route_gap least = {.status = TRUNDLE_NO_UNDERSIDE, .clearance = NAN};
    for (size_t body = 0; body <= route->train->count; body++) {
        struct route_body shape = route_body(route, body);
        if (shape.underside_count == 0) {
            continue;
        }
        struct route_gap gap = route_body_clearance(route, pose, body, &shape);
        if (gap.status != TRUNDLE_OK) {
            return gap;
        }
        least = least.clearance <= gap.clearance ? least : gap;
    }
    return least;
}

/* ---- Frames ---- */

struct vector3 frame_to_world(const trundle_transform3 *frame, struct vector3 on_body) {
    struct vector3 point = vector3_of(frame->axle);
    double above_axle = on_body.y - metres_of(frame->radius);
    point = plus3(point, scaled3(vector3_of_direction(frame->forward), on_body.x));
    point = plus3(point, scaled3(vector3_of_direction(frame->up), above_axle));
    return plus3(point, scaled3(vector3_of_direction(frame->right), on_body.z));
}

struct vector3 frame_from_world(const trundle_transform3 *frame, struct vector3 in_world) {
    struct vector3 offset = minus3(in_world, vector3_of(frame->axle));
    return (struct vector3){dot3(offset, vector3_of_direction(frame->forward)),
                            dot3(offset, vector3_of_direction(frame->up)) +
                                metres_of(frame->radius),
                            dot3(offset, vector3_of_direction(frame->right))};
}
