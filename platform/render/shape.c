#include "render/shape.h"

/* Where nothing is checked, the body stays high and rises towards its ends. */
static float free_underside(const struct car_shape *form, float x) {
    const float overhang = fmaxf(-x, x - form->wheelbase);
    return form->axle * (overhang > 0 ? 0.95F + 0.15F * overhang / form->arch : 0.8F);
}

float shape_underside(const struct car_shape *form, float x) {
    const trundle_point *points = form->vehicle->underside;
    const uint32_t count = form->vehicle->underside_count;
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

/* Long enough to cover the wheels, and high enough to cover the underside. */
static void fit_body(struct car_shape *form) {
    const trundle_vehicle *vehicle = form->vehicle;
    const float overhang =
        form->arch + (vehicle->underside_count > 0 ? 0.07F : 0.15F) * form->module;
    struct render_extent *extent = &form->extent;
    extent->tail = -overhang;
    extent->nose = form->wheelbase + overhang;
    form->belt = fmaxf(form->axle + form->arch + 0.085F * form->module, 0.3F * form->module);
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        extent->tail = fminf(extent->tail, to_metres(vehicle->underside[i].x));
        extent->nose = fmaxf(extent->nose, to_metres(vehicle->underside[i].x));
        form->belt = fmaxf(form->belt, to_metres(vehicle->underside[i].y) + 0.17F * form->module);
    }
    form->belt += form->lorry ? 0.12F * form->module : 0;
    extent->height =
        form->belt + fmaxf((form->lorry ? 0.3F : 0.2F) * form->module, 1.1F * form->axle);
    extent->half_width = fmaxf(form->track / 2 + 0.28F * form->tyre, 0.16F * form->module);
    extent->size =
        fmaxf(fmaxf(extent->nose - extent->tail, 1.5F * extent->height), 3 * extent->half_width);
}

struct car_shape shape_for(const trundle_vehicle *vehicle) {
    struct car_shape form = {.vehicle = vehicle,
                             .wheelbase = to_metres(vehicle->wheelbase),
                             .track = to_metres(vehicle->track),
                             .radius = to_metres(vehicle->radius)};
    const float breadth = fmaxf(fmaxf(form.track, 2.4F * form.radius), 0.12F * form.wheelbase);
    form.lorry = form.wheelbase > 3.6F * breadth;
    form.module = form.lorry ? 1.5F * breadth : fmaxf(form.wheelbase, 3 * form.radius);
    form.axle = form.radius > 0 ? form.radius : 0.11F * form.module;
    form.arch = 1.15F * form.axle;
    form.tyre = 0.68F * form.axle;
    fit_body(&form);
    return form;
}
