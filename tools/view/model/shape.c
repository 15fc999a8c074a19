/* Chooses the style and the proportions of each body. */
#include "view/model/bodies.h"

static float in_modules(const struct body_shape *form, q16 length) {
    return to_metres(length) / form->module;
}

static vec2s point_in_modules(const struct body_shape *form, trundle_point point) {
    return xy(in_modules(form, point.x), in_modules(form, point.y));
}

vec2s shape_point(const struct body_shape *form, uint32_t index) {
    return point_in_modules(form, form->underside[index]);
}

/* Where nothing is checked, the body stays high and rises towards its ends. */
float shape_underside(const struct body_shape *form, float x) {
    const uint32_t count = form->underside_count;
    for (uint32_t i = 1; i < count; i++) {
        const vec2s from = shape_point(form, i - 1);
        const vec2s to = shape_point(form, i);
        if (from.x <= x && x <= to.x && from.x < to.x) {
            return glm_lerp(from.y, to.y, (x - from.x) / (to.x - from.x));
        }
    }
    const struct axle_shape *axle = &form->axles[x > form->wheelbase && !form->is_trailer];
    const float overhang = fmaxf(-x, x - form->wheelbase);
    return fmaxf(count > 0 ? shape_point(form, x < 0 ? 0 : count - 1).y : 0,
                 axle->height * (overhang > 0 ? 0.95F + 0.15F * overhang / axle->arch : 0.8F));
}

/* A thin tyre is drawn with a usual width. */
static void add_axle(struct body_shape *form, float x, q16 radius, q16 tyre_width) {
    const float height = radius > 0 ? in_modules(form, radius) : 0.11F;
    const float tyre = tyre_width > 0 ? in_modules(form, tyre_width) : 0.68F * height;
    form->axles[form->axle_count++] =
        (struct axle_shape){x, form->track, in_modules(form, radius), height, 1.15F * height, tyre};
}

static bool is_heavy(body_style *style) {
    return style == add_lorry || style == add_tractor_unit || style == add_bus;
}

/* Long enough to cover the wheels, and high enough to cover the underside. The usual height serves
 * if the body gives none, and may be 0. */
static void fit_body(struct body_shape *form, const struct vehicle *body, q16 width, float usual) {
    const struct axle_shape *rear = &form->axles[REAR_AXLE];
    const struct axle_shape *last = &form->axles[form->is_trailer ? REAR_AXLE : FRONT_AXLE];
    const float spare = form->underside_count > 0 ? 0.07F : 0.15F;
    form->tail = rear->x - rear->arch - spare;
    form->nose = form->wheelbase + (form->is_trailer ? 0 : last->arch + spare);
    form->belt = fmaxf(fmaxf(rear->height + rear->arch, last->height + last->arch) + 0.085F, 0.3F);
    for (uint32_t i = 0; i < form->underside_count; i++) {
        const vec2s point = shape_point(form, i);
        form->tail = fminf(form->tail, point.x);
        form->nose = fmaxf(form->nose, point.x);
        form->belt = fmaxf(form->belt, point.y + 0.17F);
    }
    form->belt += is_heavy(form->build) ? 0.12F : 0;
    const struct given_length given = body->sizes.height;
    const float height = given.given ? in_modules(form, decimal_to_q16(given.metres)) : usual;
    const float cabin = fmaxf(is_heavy(form->build) ? 0.3F : 0.2F, 1.1F * rear->height);
    form->height = height > 0 ? fmaxf(height, form->belt + 0.1F) : form->belt + cabin;
    form->half_width =
        fmaxf(fmaxf(form->track / 2 + 0.28F * rear->tyre, 0.16F), in_modules(form, width) / 2);
}

static float breadth_of(q16 track, q16 radius, q16 length) {
    return fmaxf(fmaxf(to_metres(track), 2.4F * to_metres(radius)), 0.12F * to_metres(length));
}

/* A file that names no kind is a car, so that goes by its proportions. */
static body_style *vehicle_style(const trundle_vehicle *vehicle, const struct rig *rig) {
    static body_style *const named[BODY_FLATBED + 1] = {[BODY_SPORTS] = add_car,
                                                        [BODY_ROVER] = add_rover,
                                                        [BODY_TRACTOR] = add_farm_tractor,
                                                        [BODY_TRUCK] = add_tractor_unit,
                                                        [BODY_BUS] = add_bus};
    const float wheelbase = to_metres(vehicle->wheelbase);
    if (named[rig->vehicle.body] != NULL) {
        return named[rig->vehicle.body];
    }
    if (vehicle->pivot.y > 0) {
        return add_rover;
    }
    if (trundle_front_radius(vehicle) < 0.85 * vehicle->radius) {
        return add_farm_tractor;
    }
    if (rig->trailer_count > 0 && vehicle->hitch.x > -vehicle->radius / 2) {
        return add_tractor_unit;
    }
    if (wheelbase > 3.6F * breadth_of(vehicle->track, vehicle->radius, vehicle->wheelbase)) {
        return add_lorry;
    }
    return wheelbase < 0.8F ? add_rover : add_car;
}

static void shape_vehicle(struct body_shape *form, const trundle_vehicle *vehicle,
                          const struct rig *rig) {
    form->build = vehicle_style(vehicle, rig);
    form->module = is_heavy(form->build)
                       ? 1.5F * breadth_of(vehicle->track, vehicle->radius, vehicle->wheelbase)
                       : fmaxf(to_metres(vehicle->wheelbase), 3 * to_metres(vehicle->radius));
    form->underside = vehicle->underside;
    form->underside_count = vehicle->underside_count;
    form->wheelbase = in_modules(form, vehicle->wheelbase);
    form->track = in_modules(form, vehicle->track);
    form->tandem = in_modules(form, vehicle->tandem);
    form->hitch = point_in_modules(form, vehicle->hitch);
    form->pivot = point_in_modules(form, vehicle->pivot);
    form->bogie = point_in_modules(form, vehicle->bogie);
    form->has_rockers = vehicle->suspension != NULL && vehicle->tandem == 0;
    form->has_forks = form->has_rockers && vehicle->steering != TRUNDLE_STEER_SKID;
    add_axle(form, -form->tandem / 2, vehicle->radius, vehicle->tyre_width);
    add_axle(form, form->wheelbase, trundle_front_radius(vehicle), vehicle->tyre_width);
    if (form->tandem > 0) {
        add_axle(form, form->tandem / 2, vehicle->radius, vehicle->tyre_width);
    } else if (form->has_rockers && vehicle->middle_axle != 0) {
        add_axle(form, in_modules(form, vehicle->middle_axle), vehicle->radius,
                 vehicle->tyre_width);
        form->axles[MIDDLE_AXLE].track =
            vehicle->middle_track > 0 ? in_modules(form, vehicle->middle_track) : form->track;
    }
    fit_body(form, &rig->vehicle, vehicle->width, 0);
}

/* One that names no kind is a box. On a drawbar, there is no room for that or for a gooseneck. */
static body_style *trailer_style(const struct body_shape *form, const struct vehicle *body) {
    const float wheel = form->axles[REAR_AXLE].height;
    if (body->body == BODY_BOAT || body->body == BODY_CARAVAN) {
        return body->body == BODY_BOAT ? add_boat_trailer : add_caravan;
    }
    if (form->coupling.y < 2 * wheel || form->wheelbase < 10 * wheel) {
        return add_flat_trailer;
    }
    const bool is_low =
        form->underside_count > 0 && shape_underside(form, form->wheelbase / 2) < wheel;
    return is_low || body->body == BODY_FLATBED ? add_low_loader : add_box_trailer;
}

static void shape_trailer(struct body_shape *form, const struct vehicle *body) {
    const trundle_trailer trailer = trailer_rounded(body);
    form->is_trailer = true;
    form->module = 1.5F * breadth_of(trailer.track, trailer.radius, trailer.coupling.x);
    form->underside = trailer.underside;
    form->underside_count = trailer.underside_count;
    form->wheelbase = in_modules(form, trailer.coupling.x);
    form->track = in_modules(form, trailer.track);
    form->tandem = in_modules(form, trailer.tandem);
    form->hitch = point_in_modules(form, trailer.hitch);
    form->coupling = point_in_modules(form, trailer.coupling);
    add_axle(form, -form->tandem / 2, trailer.radius, trailer.tyre_width);
    if (form->tandem > 0) {
        add_axle(form, form->tandem / 2, trailer.radius, trailer.tyre_width);
    }
    form->build = trailer_style(form, body);
    const bool is_boxed = form->build == add_box_trailer || form->build == add_caravan;
    fit_body(form, body, trailer.width, is_boxed ? form->coupling.y + 0.75F : 0);
}

static struct body_extent extent_of(float tail, float nose, float height, float half_width) {
    return (struct body_extent){tail, nose, height, half_width,
                                fmaxf(fmaxf(nose - tail, 1.5F * height), 3 * half_width)};
}

static struct body_extent in_metres(const struct body_shape *form) {
    const float m = form->module;
    return extent_of(m * form->tail, m * form->nose, m * form->height, m * form->half_width);
}

struct model model_of(const trundle_vehicle *vehicle, const struct rig *rig) {
    struct model model = {.count = 1 + rig->trailer_count,
                          .has_underside = vehicle->underside_count > 0,
                          .radius = to_metres(vehicle->radius),
                          .wheelbase = to_metres(vehicle->wheelbase)};
    struct body_extent *all = &model.extent;
    float axle = 0;
    shape_vehicle(model.bodies, vehicle, rig);
    *all = model.own[0] = in_metres(model.bodies);
    for (uint32_t i = 1; i < model.count; i++) {
        struct body_shape *form = &model.bodies[i];
        shape_trailer(form, &rig->trailers[i - 1]);
        const struct body_extent own = model.own[i] = in_metres(form);
        model.has_underside |= form->underside_count > 0;
        axle += form[-1].hitch.x * form[-1].module - form->coupling.x * form->module;
        *all = extent_of(fminf(all->tail, axle + own.tail), all->nose,
                         fmaxf(all->height, own.height), fmaxf(all->half_width, own.half_width));
    }
    return model;
}
