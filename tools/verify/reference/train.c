#include "model.h"

#include <stdlib.h>

/* The unit vector at the angle from `level` to `now`. */
static struct vector turn_between(struct vector level, struct vector now) {
    struct vector turn = {dot(level, now), cross(level, now)};
    return scaled(turn, 1 / norm(turn));
}

struct reference_body reference_car_body(const struct reference *model,
                                         const struct reference_pose *pose) {
    const struct reference_input *car = &model->input;
    return (struct reference_body){pose->rear.centre, car->radius,
                                   turn_between((struct vector){car->wheelbase, car->front_rise},
                                                minus(pose->front.centre, pose->rear.centre))};
}

struct vector reference_to_world(const struct reference_body *body, struct vector on_body) {
    struct vector from_axle = {on_body.x, on_body.y - body->radius};
    return plus(body->axle, turned(from_axle, body->heading));
}

static struct reference *create_mirror(const struct reference_input *ground, double radius) {
    struct reference_input input = *ground;
    input.radius = radius;
    input.front_rise = 0;
    for (size_t i = 0; i < input.wave_count; i++) {
        input.waves[i].wavenumber = -input.waves[i].wavenumber;
    }
    struct vector *points = calloc(input.point_count + 1, sizeof *points);
    if (!points) {
        return NULL;
    }
    for (size_t i = 0; i < input.point_count; i++) {
        points[i] = mirrored(ground->points[input.point_count - 1 - i]);
    }
    input.points = points;
    struct reference *mirror = reference_create(&input);
    free(points);
    return mirror;
}

bool reference_trailer_open(struct reference_trailer *trailer, const struct reference *model,
                            const trundle_trailer *described) {
    double radius = metres_of(described->radius);
    *trailer = (struct reference_trailer){
        .mirror = create_mirror(&model->input, radius),
        .radius = radius,
        .tongue = minus(vector_of(described->coupling), (struct vector){0, radius}),
        .hitch = vector_of(described->hitch)};
    return trailer->mirror != NULL;
}

void reference_trailer_close(struct reference_trailer *trailer) {
    reference_destroy(trailer->mirror);
    trailer->mirror = NULL;
}

struct reference_body reference_trailer_body(const struct reference_trailer *trailer,
                                             struct vector hitch, struct vector axle) {
    return (struct reference_body){axle, trailer->radius,
                                   turn_between(trailer->tongue, minus(hitch, axle))};
}

bool reference_tow(const struct reference_trailer *trailer, struct vector hitch,
                   struct reference_body *body) {
    struct reference_wheel wheel;
    if (!reference_reach(trailer->mirror, mirrored(hitch), norm(trailer->tongue), &wheel)) {
        return false;
    }
    *body = reference_trailer_body(trailer, hitch, mirrored(wheel.centre));
    return true;
}

/* ---- Clearance ---- */

#define TOLERANCE (REFERENCE_LSB / 1000)

static double gap_under(const struct reference *model, struct vector point) {
    return point.y - reference_ground_at(model, point.x).height;
}

/* Two chains of straight lines are nearest at a corner of one of them. */
static double over_points(const struct reference_input *ground, struct vector a, struct vector b) {
    double least = INFINITY;
    for (size_t i = 0; i < ground->point_count; i++) {
        struct vector point = ground->points[i];
        if (point.x > a.x && point.x < b.x) {
            least = fmin(least, a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) - point.y);
        }
    }
    return least;
}

/* Halves the edge for as long as the waves' curvature could hide a gap below `least`. */
static double over_waves(const struct reference *model, double curvature, struct vector a,
                         struct vector b, double least) {
    double at_ends = fmin(gap_under(model, a), gap_under(model, b));
    least = fmin(least, at_ends);
    if (at_ends - curvature * (b.x - a.x) * (b.x - a.x) / 8 >= least - TOLERANCE) {
        return least;
    }
    struct vector middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    return over_waves(model, curvature, middle, b, over_waves(model, curvature, a, middle, least));
}

double reference_clearance(const struct reference *model, const struct reference_body *body,
                           const trundle_point *underside, size_t count) {
    const struct reference_input *ground = reference_input_of(model);
    double curvature = 0;
    for (size_t i = 0; i < ground->wave_count; i++) {
        curvature += fabs(ground->waves[i].amplitude) * pow(ground->waves[i].wavenumber, 2);
    }

    double least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        struct vector a = reference_to_world(body, vector_of(underside[i - 1]));
        struct vector b = reference_to_world(body, vector_of(underside[i]));
        least = over_waves(model, curvature, a, b, fmin(least, over_points(ground, a, b)));
    }
    return least;
}
