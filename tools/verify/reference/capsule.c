#include "capsule.h"

struct capsule capsule_between(struct vector a, struct vector b, double radius) {
    struct capsule shape = {
        a, b, radius, distance_between(a, b), {1, 0}, atan2(b.y - a.y, b.x - a.x)};
    if (shape.length > 0) {
        shape.direction = (struct vector){(b.x - a.x) / shape.length, (b.y - a.y) / shape.length};
    }
    return shape;
}

/* NULL if the wheel is on the line. */
static const struct vector *pivot_at(const struct capsule *shape, double x) {
    double lean = -shape->radius * shape->direction.y;
    if (x - shape->a.x <= lean) {
        return &shape->a;
    }
    return x - shape->b.x >= lean ? &shape->b : NULL;
}

double capsule_height(const struct capsule *shape, double x) {
    const struct vector *pivot = pivot_at(shape, x);
    if (pivot) {
        return pivot->y + half_chord(shape->radius, x - pivot->x);
    }
    /* a.y + slope (x - a.x) + R / cos, arranged so that nothing cancels on a cliff. */
    double run = shape->b.x - shape->a.x;
    double rise = shape->b.y - shape->a.y;
    return shape->a.y + rise * (x - shape->a.x + copysign(shape->radius, rise)) / run +
           shape->radius * run / (shape->length + fabs(rise));
}

double capsule_place_heading(const struct capsule *shape, const struct vector *pivot,
                             double angle) {
    return (pivot == &shape->a ? 0 : shape->length) + shape->radius * (shape->angle - angle);
}

double capsule_place(const struct capsule *shape, double x) {
    const struct vector *pivot = pivot_at(shape, x);
    if (pivot) {
        double behind = pivot->x - x;
        return capsule_place_heading(shape, pivot,
                                     atan2(behind, half_chord(shape->radius, behind)));
    }
    return (x - shape->a.x) * shape->direction.x +
           (capsule_height(shape, x) - shape->a.y) * shape->direction.y;
}

struct reference_wheel capsule_wheel(const struct capsule *shape, double s) {
    struct reference_wheel wheel = {.shape = REFERENCE_LINE, .a = shape->a, .b = shape->b};
    struct vector heading = shape->direction;
    if (shape->length == 0 || (shape->radius > 0 && (s < 0 || s > shape->length))) {
        double on_arc = s < 0 ? s : s - shape->length;
        double angle = shape->radius > 0 ? shape->angle - on_arc / shape->radius : 0;
        heading = (struct vector){cos(angle), sin(angle)};
        wheel.shape = REFERENCE_ARC;
        wheel.contact = wheel.a = s < 0 ? shape->a : shape->b;
    } else {
        wheel.contact = (struct vector){shape->a.x + s * heading.x, shape->a.y + s * heading.y};
    }
    wheel.centre = (struct vector){wheel.contact.x - shape->radius * heading.y,
                                   wheel.contact.y + shape->radius * heading.x};
    return wheel;
}
