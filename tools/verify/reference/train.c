#include "model.h"

#include "lib/base/search.h"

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
    for (size_t i = 0; i < input.wave_count; i++) {
        input.waves[i].wavenumber = -input.waves[i].wavenumber;
    }
    struct vector *points = g_try_new(struct vector, input.point_count + 1);
    for (size_t i = 0; points && i < input.point_count; i++) {
        points[i] = mirrored(ground->points[input.point_count - 1 - i]);
    }
    input.points = points;
    struct reference *mirror = points ? reference_resized(&input, radius) : NULL;
    g_free(points);
    return mirror;
}

struct reference_trailer reference_trailer_of(const trundle_trailer *described) {
    return (struct reference_trailer){.radius = metres_of(described->radius),
                                      .tandem = metres_of(described->tandem),
                                      .coupling = vector_of(described->coupling),
                                      .hitch = vector_of(described->hitch)};
}

bool reference_trailer_open(struct reference_trailer *trailer, const struct reference *model) {
    trailer->tongue = minus(trailer->coupling, (struct vector){0, trailer->radius});
    trailer->mirror = create_mirror(&model->input, trailer->radius);
    trailer->path = trailer->tandem > 0 ? reference_resized(&model->input, trailer->radius) : NULL;
    return trailer->mirror && (trailer->path || trailer->tandem == 0);
}

void reference_trailer_close(struct reference_trailer *trailer) {
    g_clear_pointer(&trailer->mirror, reference_destroy);
    g_clear_pointer(&trailer->path, reference_destroy);
}

struct reference_body reference_trailer_body(const struct reference_trailer *trailer,
                                             struct vector hitch, struct vector wheel) {
    struct reference_wheel other = {.centre = wheel};
    if (trailer->tandem > 0) {
        reference_reach(trailer->path, wheel, trailer->tandem, &other);
    }
    struct vector axle = between(wheel, other.centre, 0.5);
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
    size_t i = count_before(ground->points, ground->point_count, reference_station, a.x);
    for (; i < ground->point_count && ground->points[i].x < b.x; i++) {
        struct vector point = ground->points[i];
        if (point.x > a.x) {
            least = fmin(least, a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) - point.y);
        }
    }
    return least;
}

/* Halves the edge for as long as the waves' curvature could hide a gap below `least`. */
static double over_waves(const struct reference *model, struct vector a, struct vector b,
                         double least) {
    double at_ends = fmin(gap_under(model, a), gap_under(model, b));
    least = fmin(least, at_ends);
    if (at_ends - model->bounds[2] * (b.x - a.x) * (b.x - a.x) / 8 >= least - TOLERANCE) {
        return least;
    }
    struct vector middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    return over_waves(model, middle, b, over_waves(model, a, middle, least));
}

double reference_clearance(const struct reference *model, const struct reference_body *body,
                           const trundle_point *underside, size_t count) {
    double least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        struct vector a = reference_to_world(body, vector_of(underside[i - 1]));
        struct vector b = reference_to_world(body, vector_of(underside[i]));
        struct vector west = b.x < a.x ? b : a;
        struct vector east = b.x < a.x ? a : b;
        least = over_waves(model, west, east, fmin(least, over_points(&model->input, west, east)));
    }
    return least;
}
