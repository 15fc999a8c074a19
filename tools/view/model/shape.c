#include "view/model/model.h"

/* Where nothing is checked, the body stays high and rises towards its ends. */
static float free_underside(const struct body_shape *form, float x) {
    const struct axle_shape *axle = &form->axles[x > form->wheelbase && !form->is_trailer];
    const float overhang = fmaxf(-x, x - form->wheelbase);
    return axle->height * (overhang > 0 ? 0.95F + 0.15F * overhang / axle->arch : 0.8F);
}

float shape_underside(const struct body_shape *form, float x) {
    const trundle_point *points = form->underside;
    const uint32_t count = form->underside_count;
    for (uint32_t i = 1; i < count; i++) {
        const float from = to_metres(points[i - 1].x);
        const float to = to_metres(points[i].x);
        if (from <= x && x <= to && from < to) {
            return glm_lerp(to_metres(points[i - 1].y), to_metres(points[i].y),
                            (x - from) / (to - from));
        }
    }
    const float nearest = count > 0 ? to_metres(points[x < 0 ? 0 : count - 1].y) : 0;
    return fmaxf(nearest, free_underside(form, x));
}

float shape_size(struct body_extent extent) {
    return fmaxf(fmaxf(extent.nose - extent.tail, 1.5F * extent.height), 3 * extent.half_width);
}

static vec2s in_metres(trundle_point point) {
    return xy(to_metres(point.x), to_metres(point.y));
}

/* A thin tyre is drawn with a usual width. */
static void add_axle(struct body_shape *form, float x, q16 radius, q16 tyre_width) {
    const float height = radius > 0 ? to_metres(radius) : 0.11F * form->module;
    const float tyre = tyre_width > 0 ? to_metres(tyre_width) : 0.68F * height;
    form->axles[form->axle_count++] =
        (struct axle_shape){x, form->track, to_metres(radius), height, 1.15F * height, tyre};
}

static bool is_heavy(const struct body_shape *form) {
    return form->style == STYLE_LORRY || form->style == STYLE_TRACTOR_UNIT ||
           form->style == STYLE_BUS;
}

/* Long enough to cover the wheels, and high enough to cover the underside. */
static void fit_body(struct body_shape *form, q16 width, float height) {
    const float m = form->module;
    const struct axle_shape *rear = &form->axles[0];
    const struct axle_shape *last = &form->axles[form->is_trailer ? REAR_AXLE : FRONT_AXLE];
    const float spare = (form->underside_count > 0 ? 0.07F : 0.15F) * m;
    const float arches = fmaxf(rear->height + rear->arch, last->height + last->arch);
    struct body_extent *extent = &form->extent;
    extent->tail = rear->x - rear->arch - spare;
    extent->nose = form->wheelbase + (form->is_trailer ? 0 : last->arch + spare);
    form->belt = fmaxf(arches + 0.085F * m, 0.3F * m);
    for (uint32_t i = 0; i < form->underside_count; i++) {
        const vec2s point = in_metres(form->underside[i]);
        extent->tail = fminf(extent->tail, point.x);
        extent->nose = fmaxf(extent->nose, point.x);
        form->belt = fmaxf(form->belt, point.y + 0.17F * m);
    }
    form->belt += is_heavy(form) ? 0.12F * m : 0;
    const float cabin = fmaxf((is_heavy(form) ? 0.3F : 0.2F) * m, 1.1F * rear->height);
    extent->height = height > 0 ? fmaxf(height, form->belt + 0.1F * m) : form->belt + cabin;
    extent->half_width =
        fmaxf(fmaxf(form->track / 2 + 0.28F * rear->tyre, 0.16F * m), to_metres(width) / 2);
    extent->size = shape_size(*extent);
}

static enum body_style guess_vehicle(const trundle_vehicle *vehicle, float breadth, bool tows) {
    const float wheelbase = to_metres(vehicle->wheelbase);
    if (vehicle->pivot.y > 0) {
        return STYLE_ROVER;
    }
    if (to_metres(trundle_front_radius(vehicle)) < 0.85F * to_metres(vehicle->radius)) {
        return STYLE_FARM_TRACTOR;
    }
    if (tows && vehicle->hitch.x > -vehicle->radius / 2) {
        return STYLE_TRACTOR_UNIT;
    }
    if (wheelbase > 3.6F * breadth) {
        return STYLE_LORRY;
    }
    return wheelbase < 0.8F ? STYLE_ROVER : STYLE_CAR;
}

struct body_shape shape_of_vehicle(const trundle_vehicle *vehicle, struct body_looks looks,
                                   bool tows) {
    struct body_shape form = {.style = looks.style,
                              .underside = vehicle->underside,
                              .underside_count = vehicle->underside_count,
                              .wheelbase = to_metres(vehicle->wheelbase),
                              .track = to_metres(vehicle->track),
                              .hitch = in_metres(vehicle->hitch),
                              .tandem = to_metres(vehicle->tandem),
                              .has_rockers = vehicle->suspension != NULL && vehicle->tandem == 0,
                              .pivot = in_metres(vehicle->pivot),
                              .bogie = in_metres(vehicle->bogie),
                              .tows = tows};
    const float radius = to_metres(vehicle->radius);
    const float breadth = fmaxf(fmaxf(form.track, 2.4F * radius), 0.12F * form.wheelbase);
    if (form.style == STYLE_UNSAID || form.style >= STYLE_FLAT_TRAILER) {
        form.style = guess_vehicle(vehicle, breadth, tows);
    }
    form.module = is_heavy(&form) ? 1.5F * breadth : fmaxf(form.wheelbase, 3 * radius);
    form.has_forks = form.has_rockers && vehicle->steering != TRUNDLE_STEER_SKID;
    add_axle(&form, -form.tandem / 2, vehicle->radius, vehicle->tyre_width);
    add_axle(&form, form.wheelbase, trundle_front_radius(vehicle), vehicle->tyre_width);
    if (form.tandem > 0) {
        add_axle(&form, form.tandem / 2, vehicle->radius, vehicle->tyre_width);
    } else if (form.has_rockers && vehicle->middle_axle != 0) {
        add_axle(&form, to_metres(vehicle->middle_axle), vehicle->radius, vehicle->tyre_width);
        form.axles[MIDDLE_AXLE].track =
            vehicle->middle_track > 0 ? to_metres(vehicle->middle_track) : form.track;
    }
    fit_body(&form, vehicle->width, looks.height);
    return form;
}

static enum body_style guess_trailer(const struct body_shape *form) {
    const float wheel = form->axles[0].height;
    if (form->coupling.y < 2 * wheel || form->wheelbase < 10 * wheel) {
        return STYLE_FLAT_TRAILER;
    }
    const bool low =
        form->underside_count > 0 && shape_underside(form, form->wheelbase / 2) < wheel;
    return low ? STYLE_LOW_LOADER : STYLE_BOX_TRAILER;
}

struct body_shape shape_of_trailer(const trundle_trailer *trailer, struct body_looks looks,
                                   bool tows) {
    struct body_shape form = {.style = looks.style,
                              .underside = trailer->underside,
                              .underside_count = trailer->underside_count,
                              .wheelbase = to_metres(trailer->coupling.x),
                              .track = to_metres(trailer->track),
                              .coupling = in_metres(trailer->coupling),
                              .hitch = in_metres(trailer->hitch),
                              .tandem = to_metres(trailer->tandem),
                              .is_trailer = true,
                              .tows = tows};
    form.module =
        1.5F * fmaxf(fmaxf(form.track, 2.4F * to_metres(trailer->radius)), 0.12F * form.wheelbase);
    add_axle(&form, -form.tandem / 2, trailer->radius, trailer->tyre_width);
    if (form.tandem > 0) {
        add_axle(&form, form.tandem / 2, trailer->radius, trailer->tyre_width);
    }
    const enum body_style guess = guess_trailer(&form);
    if (form.style < STYLE_FLAT_TRAILER ||
        (form.style == STYLE_LOW_LOADER && guess == STYLE_FLAT_TRAILER)) {
        form.style = guess; /* on a drawbar there is no gooseneck */
    }
    const bool boxed = form.style == STYLE_BOX_TRAILER || form.style == STYLE_CARAVAN;
    const float usual = boxed ? form.coupling.y + 0.75F * form.module : 0;
    fit_body(&form, trailer->width, looks.height > 0 ? looks.height : usual);
    return form;
}
