#include "lib/check/line/sweep.h"

/* As the core reads one, where 0 stands for the usual. */
static double limit_of(q16 limit, double usual) {
    return limit == 0 ? usual : limit == TRUNDLE_NO_LIMIT ? INFINITY : metres_of(limit);
}

static struct sweep_body body_of_vehicle(const trundle_vehicle *vehicle) {
    return (struct sweep_body){
        .anchor = {0, metres_of(vehicle->radius)},
        .wheel = {metres_of(vehicle->wheelbase), metres_of(trundle_front_radius(vehicle))},
        .hitch = vector_of(vehicle->hitch),
        .axle_radius = metres_of(vehicle->radius),
        .underside = vehicle->underside,
        .underside_count = vehicle->underside_count,
        .max_step = limit_of(vehicle->max_step, NAN),
        .max_tilt = limit_of(vehicle->max_tilt, INFINITY),
        .mass = vector_of(vehicle->centre_of_mass)};
}

static struct sweep_body body_of_trailer(const trundle_trailer *trailer) {
    return (struct sweep_body){.anchor = vector_of(trailer->coupling),
                               .wheel = {0, metres_of(trailer->radius)},
                               .hitch = vector_of(trailer->hitch),
                               .axle_radius = metres_of(trailer->radius),
                               .underside = trailer->underside,
                               .underside_count = trailer->underside_count,
                               .max_step = limit_of(trailer->max_step, NAN),
                               .max_tilt = limit_of(trailer->max_tilt, INFINITY)};
}

struct sweep_body sweep_body(const struct sweep_train *train, uint32_t index) {
    struct sweep_body body = index == 0 ? body_of_vehicle(&train->vehicle)
                                        : body_of_trailer(&train->trailers[index - 1]);
    body.length = norm(minus(body.wheel, body.anchor));
    body.top[0] = (struct vector){0, train->heights[index]};
    body.top[1] = (struct vector){
        body.underside_count ? body.wheel.x : body.wheel.x + body.anchor.x, train->heights[index]};
    body.ride_height = INFINITY;
    for (uint32_t i = 0; i < body.underside_count; i++) {
        struct vector corner = vector_of(body.underside[i]);
        body.top[0].x = lesser(body.top[0].x, corner.x);
        body.top[1].x = greater(body.top[1].x, corner.x);
        body.ride_height = lesser(body.ride_height, corner.y);
    }
    return body;
}

double step_limit(const struct sweep_body *body, double radius) {
    if (!isnan(body->max_step)) {
        return body->max_step;
    }
    return radius > 0 ? radius : greater(body->ride_height, 0);
}

struct vector sweep_body_to_world(const struct sweep_train *train, const struct finding *moment,
                                  uint32_t body, struct vector on_body) {
    const struct side_pose *pose = &moment->bodies[body];
    on_body.y -= metres_of(body == 0 ? train->vehicle.radius : train->trailers[body - 1].radius);
    struct vector offset = turned(on_body, (struct vector){cos(pose->pitch), sin(pose->pitch)});
    offset.x = moment->direction == SWEEP_FORWARD ? offset.x : -offset.x;
    return plus(pose->axle, offset);
}

static double tandem_of(const struct sweep_train *train, uint32_t index) {
    return metres_of(index == 0 ? train->vehicle.tandem : train->trailers[index - 1].tandem);
}

bool train_has_linkage(const struct sweep_train *train) {
    bool has_bogie = train->vehicle.middle_axle != 0;
    for (uint32_t i = 0; i <= train->trailer_count; i++) {
        has_bogie = has_bogie || tandem_of(train, i) > 0;
    }
    return has_bogie;
}

static void turn_about(struct vector3 wheels[2], struct vector pivot, double angle) {
    for (size_t i = 0; i < 2; i++) {
        struct vector arm = minus((struct vector){wheels[i].x, wheels[i].y}, pivot);
        arm = plus(pivot, turned(arm, (struct vector){cos(angle), sin(angle)}));
        wheels[i] = (struct vector3){arm.x, arm.y, wheels[i].z};
    }
}

size_t sweep_wheels(const struct sweep_train *train, uint32_t index, double bogie,
                    struct vector3 wheels[3]) {
    const trundle_vehicle *vehicle = &train->vehicle;
    struct sweep_body body = sweep_body(train, index);
    double radius = body.axle_radius;
    double half = tandem_of(train, index) / 2;
    double middle = index == 0 && vehicle->middle_axle ? metres_of(vehicle->middle_axle) : half;
    size_t count = 0;
    wheels[count++] = (struct vector3){-half, radius, radius};
    if (middle > 0) {
        wheels[count++] = (struct vector3){middle, radius, radius};
    }
    if (index == 0) {
        wheels[count++] = (struct vector3){body.wheel.x, body.wheel.y, body.wheel.y};
    }
    if (middle > 0) {
        struct vector pivot = half > 0 ? (struct vector){0, radius} : vector_of(vehicle->bogie);
        turn_about(&wheels[pivot.x > middle], pivot, bogie);
    }
    return count;
}

static double reach_from_anchor(const struct sweep_body *body, double lift) {
    double reach = greater(body->length + body->wheel.y, body->axle_radius);
    for (uint32_t i = 0; i < body->underside_count; i++) {
        struct vector offset = minus(vector_of(body->underside[i]), body->anchor);
        reach = greater(reach,
                        norm((struct vector){offset.x, fabs(offset.y) + lift}) + body->axle_radius);
    }
    for (int i = 0; i < 2 && body->top[i].y > 0; i++) {
        reach = greater(reach, norm(minus(body->top[i], body->anchor)));
    }
    return reach;
}

double train_reach(const struct sweep_train *train, double lift) {
    double reach = 0;
    double to_anchor = 0;
    for (uint32_t i = 0; i <= train->trailer_count; i++) {
        struct sweep_body body = sweep_body(train, i);
        reach =
            greater(reach, to_anchor + reach_from_anchor(&body, lift) + tandem_of(train, i) / 2);
        to_anchor += norm(minus(body.hitch, body.anchor));
    }
    return reach;
}

/* With points as complex numbers, p = (a (w0 - p0) + w (p0 - a0)) / (w0 - a0), where a and w are
 * the anchor and the wheel, and 0 marks the body's own frame. */
double body_stray(const struct sweep_body *body, struct vector point, double anchor_stray,
                  double wheel_stray) {
    return (anchor_stray * norm(minus(point, body->wheel)) +
            wheel_stray * norm(minus(point, body->anchor))) /
           body->length;
}

double train_leverage(const struct sweep_train *train) {
    double most = 1;
    double at_anchor = 1;
    for (uint32_t i = 0; i <= train->trailer_count; i++) {
        struct sweep_body body = sweep_body(train, i);
        for (uint32_t corner = 0; corner < body.underside_count; corner++) {
            most =
                greater(most, body_stray(&body, vector_of(body.underside[corner]), at_anchor, 1));
        }
        for (int end = 0; end < 2; end++) {
            most = greater(most, body_stray(&body, body.top[end], at_anchor, 1));
        }
        at_anchor = body_stray(&body, body.hitch, at_anchor, 1);
    }
    return most;
}
