/* One pose of a rig, and its bodies, wheels and angles. */
#include "lib/check/surface/search.h"

struct passage_pose passage_stand(const struct passage *passage, const struct course_pose *plan) {
    struct passage_pose pose = {.plan = *plan};
    double lock = metres_of(TRUNDLE_MAX_STEER);
    trundle_placement placement = {q16_nearest(plan->axles[0].x), q16_nearest(-plan->axles[0].y),
                                   q16_nearest(plan->headings[0]),
                                   q16_nearest(held(plan->steer, -lock, lock))};
    pose.status = trundle_surface_place(passage->train->scene, &placement, &pose.car);
    if (pose.status == TRUNDLE_OK && passage->train->count > 0) {
        q16 headings[TRUNDLE_MAX_TRAILERS];
        for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
            headings[i] = q16_nearest(plan->headings[i + 1]);
        }
        pose.status = trundle_surface_tow(passage->train, &pose.car, headings, pose.trailers);
    }
    if (pose.status == TRUNDLE_OUT_OF_SPAN) {
        pose.status = TRUNDLE_OFF_SURFACE;
    }
    return pose;
}

struct passage_pose passage_place(const struct passage *passage, double progress) {
    struct course_pose plan = course_at(passage->course, progress);
    struct passage_pose pose = passage_stand(passage, &plan);
    pose.progress = progress;
    return pose;
}

/* ---- Bodies and wheels ---- */

/* Takes in a pair of wheels. */
static void add_axle(struct passage_body *body, double x, double track, double radius) {
    body->wheel_count += 2;
    body->low.x = lesser(body->low.x, x - radius);
    body->high.x = greater(body->high.x, x + radius);
    body->low.y = lesser(body->low.y, radius);
    body->high.y = greater(body->high.y, radius);
    body->high.z = greater(body->high.z, (track + body->tyre_width) / 2);
}

static void add_rear_axles(struct passage_body *body, q16 tandem, double radius) {
    add_axle(body, -metres_of(tandem) / 2, body->track, radius);
    if (tandem > 0) {
        add_axle(body, metres_of(tandem) / 2, body->track, radius);
    }
}

static struct passage_body bare_body(q16 length, q16 track, q16 width, q16 tyre_width,
                                     const trundle_point *underside, uint32_t count) {
    struct passage_body body = {.length = metres_of(length),
                                .track = metres_of(track),
                                .width = metres_of(width != 0 ? width : track),
                                .tyre_width = metres_of(tyre_width),
                                .ride_height = INFINITY,
                                .underside = underside,
                                .underside_count = count};
    body.high.z = body.width / 2;
    for (uint32_t i = 0; i < count; i++) {
        struct vector point = vector_of(underside[i]);
        body.ride_height = lesser(body.ride_height, point.y);
        body.low.x = lesser(body.low.x, point.x);
        body.high.x = greater(body.high.x, point.x);
        body.high.y = greater(body.high.y, point.y);
    }
    body.low.y = body.ride_height;
    return body;
}

struct passage_body passage_body(const struct passage *passage, size_t body) {
    double radius = passage_wheel_radius(passage, body, 0);
    struct passage_body shape;
    if (body == 0) {
        const trundle_vehicle *own = &passage->train->scene->vehicle;
        shape = bare_body(own->wheelbase, own->track, own->width, own->tyre_width, own->underside,
                          own->underside_count);
        add_rear_axles(&shape, own->suspension ? own->tandem : 0, radius);
        add_axle(&shape, shape.length, shape.track, metres_of(trundle_front_radius(own)));
        if (own->suspension && own->middle_axle != 0) {
            q16 track = own->middle_track != 0 ? own->middle_track : own->track;
            add_axle(&shape, metres_of(own->middle_axle), metres_of(track), radius);
        }
    } else {
        const trundle_trailer *own = &passage->train->trailers[body - 1];
        shape = bare_body(own->coupling.x, own->track, own->width, own->tyre_width, own->underside,
                          own->underside_count);
        add_rear_axles(&shape, own->suspension ? own->tandem : 0, radius);
    }
    shape.high.y = greater(shape.high.y, passage->heights[body]);
    shape.low.z = -shape.high.z;
    return shape;
}

const trundle_wheel3 *passage_wheel(const struct passage_pose *pose, size_t body, size_t wheel) {
    return body == 0 ? &pose->car.wheels[wheel] : &pose->trailers[body - 1].wheels[wheel];
}

double passage_wheel_radius(const struct passage *passage, size_t body, size_t wheel) {
    if (body > 0) {
        return metres_of(passage->train->trailers[body - 1].radius);
    }
    const trundle_vehicle *vehicle = &passage->train->scene->vehicle;
    bool is_front = wheel == TRUNDLE_FRONT_LEFT || wheel == TRUNDLE_FRONT_RIGHT;
    return metres_of(is_front ? trundle_front_radius(vehicle) : vehicle->radius);
}

/* ---- Angles ---- */

static double greater_bogie(const q16 bogies[2]) {
    return greater(fabs(metres_of(bogies[0])), fabs(metres_of(bogies[1])));
}

static double vehicle_angle(const trundle_surface_scene *scene, const struct passage_pose *pose,
                            enum passage_angle angle) {
    const trundle_surface_pose *car = &pose->car;
    bool has_rockers = scene->vehicle.suspension && scene->vehicle.tandem == 0;
    q16 margin = 0;
    switch (angle) {
    case PASSAGE_STEER:
        return scene->vehicle.steering == TRUNDLE_STEER_SKID ? -INFINITY : pose->plan.needed_steer;
    case PASSAGE_TWIST:
        return has_rockers ? -INFINITY : fabs(metres_of(car->twist));
    case PASSAGE_ROCKER:
        return has_rockers ? fabs(metres_of(car->rocker)) : -INFINITY;
    case PASSAGE_BOGIE:
        return car->wheel_count > 4 ? greater_bogie(car->bogies) : -INFINITY;
    case PASSAGE_TIPPING:
        return trundle_surface_tip_margin(scene, car, &margin) == TRUNDLE_OK ? -metres_of(margin)
                                                                             : -INFINITY;
    case PASSAGE_PITCH:
        return fabs(metres_of(car->pitch));
    default:
        return -INFINITY;
    }
}

double passage_angle(const struct passage *passage, const struct passage_pose *pose, size_t body,
                     enum passage_angle angle) {
    if (angle == PASSAGE_TILT) {
        struct vector3 up = vector3_of_direction(passage_frame(pose, body)->up);
        return atan2(length_in_plan(up), up.y);
    }
    if (body == 0) {
        return vehicle_angle(passage->train->scene, pose, angle);
    }
    if (angle == PASSAGE_ARTICULATION) {
        return fabs(wrapped(pose->plan.headings[body] - pose->plan.headings[body - 1]));
    }
    const trundle_surface_trailer_pose *trailer = &pose->trailers[body - 1];
    return angle == PASSAGE_BOGIE && trailer->wheel_count > 2 ? greater_bogie(trailer->bogies)
                                                              : -INFINITY;
}

/* ---- Frames ---- */

const trundle_transform3 *passage_frame(const struct passage_pose *pose, size_t body) {
    return body == 0 ? &pose->car.body : &pose->trailers[body - 1].body;
}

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

void box_corners(const trundle_transform3 *frame, struct vector3 low, struct vector3 high,
                 struct vector3 corners[8]) {
    for (int i = 0; i < 8; i++) {
        corners[i] = (struct vector3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                                      i & 4 ? high.z : low.z};
        corners[i] = frame ? frame_to_world(frame, corners[i]) : corners[i];
    }
}

size_t passage_outline(const struct passage *passage, const struct passage_pose *pose, size_t body,
                       struct vector corners[8]) {
    struct passage_body shape = passage_body(passage, body);
    struct vector3 box[8];
    box_corners(passage_frame(pose, body), shape.low, shape.high, box);
    return hull_in_plan(box, 8, corners);
}
