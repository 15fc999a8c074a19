/* A reach on waves: where the centre path first leaves a circle.
 *
 * A stretch of x is passed over only when the path is provably inside the circle all along it.
 * Otherwise it is halved, and the nearer half is searched first. */
#include "model.h"

#define NARROWEST 1e-9 /* m */

struct reference_circle {
    const struct reference *model;
    struct vector centre;
    double radius;
};

/* The path is the highest of many shifted copies of the ground. So it bulges above its chord no
 * more than the ground can, and it never falls below the copy that bears wheel a. */
static bool stays_inside(const struct reference_circle *ring, const struct reference_wheel *a,
                         const struct reference_wheel *b) {
    const struct reference *model = ring->model;
    if (distance_between(b->centre, ring->centre) >= ring->radius) {
        return false;
    }
    double width = b->centre.x - a->centre.x;
    double bulge = waves_bulge(model, width);
    double room_a = half_chord(ring->radius, a->centre.x - ring->centre.x);
    double room_b = half_chord(ring->radius, b->centre.x - ring->centre.x);
    double level = model->input.radius - ring->centre.y;
    double y_a = a->centre.y - ring->centre.y;
    double y_b = b->centre.y - ring->centre.y;
    bool under_top =
        level + model->bounds[0] < room_b || (y_a + bulge < room_a && y_b + bulge < room_b);
    if (!under_top || level - model->bounds[0] > -room_b) {
        return under_top;
    }
    double copy_b = y_a + waves_sample(model, a->contact.x + width).height - a->contact.y;
    return y_a - bulge > -room_a && copy_b - bulge > -room_b;
}

/* Wheel a is inside the circle. */
static bool find_exit(const struct reference_circle *ring, const struct reference_wheel *a,
                      const struct reference_wheel *b, struct reference_wheel *exit) {
    double width = b->centre.x - a->centre.x;
    if (width < NARROWEST) {
        double short_by = ring->radius - distance_between(a->centre, ring->centre);
        double over_by = distance_between(b->centre, ring->centre) - ring->radius;
        if (over_by >= 0) {
            *exit = waves_rest(ring->model, a->centre.x + width * short_by / (short_by + over_by));
        }
        return over_by >= 0;
    }
    if (stays_inside(ring, a, b)) {
        return false;
    }
    struct reference_wheel middle = waves_rest(ring->model, a->centre.x + width / 2);
    return find_exit(ring, a, &middle, exit) || find_exit(ring, &middle, b, exit);
}

struct reference_wheel waves_ahead(const struct reference *model,
                                   const struct reference_wheel *start, struct vector from,
                                   double reach) {
    struct reference_circle ring = {model, from, reach};
    struct reference_wheel beyond = waves_rest(model, from.x + reach + REFERENCE_LSB);
    struct reference_wheel exit = beyond;
    find_exit(&ring, start, &beyond, &exit);
    return exit;
}
