#include "train.h"

#include <math.h>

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
