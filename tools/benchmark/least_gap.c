#include "benchmark/least_gap.h"

#include <math.h>

#define TOLERANCE (REFERENCE_LSB / 1000)

static struct reference_point in_world(trundle_point on_body, double radius,
                                       const struct reference_pose *pose) {
    struct reference_point rear = pose->rear.centre;
    double pitch = atan2(pose->front.centre.y - rear.y, pose->front.centre.x - rear.x);
    double forward = on_body.x * REFERENCE_LSB;
    double up = on_body.y * REFERENCE_LSB - radius;
    return (struct reference_point){rear.x + forward * cos(pitch) - up * sin(pitch),
                                    rear.y + forward * sin(pitch) + up * cos(pitch)};
}

static double gap_under(const struct reference *model, struct reference_point point) {
    return point.y - reference_ground_at(model, point.x).height;
}

/* Two chains of straight lines are nearest at a corner of one of them. */
static double over_points(const struct reference_input *ground, struct reference_point a,
                          struct reference_point b) {
    double least = INFINITY;
    for (size_t i = 0; i < ground->point_count; i++) {
        struct reference_point point = ground->points[i];
        if (point.x > a.x && point.x < b.x) {
            least = fmin(least, a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) - point.y);
        }
    }
    return least;
}

/* Halves the edge for as long as the waves' curvature could hide a gap below `least`. */
static double over_waves(const struct reference *model, double curvature, struct reference_point a,
                         struct reference_point b, double least) {
    double at_ends = fmin(gap_under(model, a), gap_under(model, b));
    least = fmin(least, at_ends);
    if (at_ends - curvature * (b.x - a.x) * (b.x - a.x) / 8 >= least - TOLERANCE) {
        return least;
    }
    struct reference_point middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    return over_waves(model, curvature, middle, b, over_waves(model, curvature, a, middle, least));
}

double least_gap(const struct reference *model, const trundle_vehicle *vehicle,
                 const struct reference_pose *pose) {
    const struct reference_input *ground = reference_input_of(model);
    double curvature = 0;
    for (size_t i = 0; i < ground->wave_count; i++) {
        curvature += fabs(ground->waves[i].amplitude) * pow(ground->waves[i].wavenumber, 2);
    }

    double least = INFINITY;
    for (uint32_t i = 1; i < vehicle->underside_count; i++) {
        struct reference_point a = in_world(vehicle->underside[i - 1], ground->radius, pose);
        struct reference_point b = in_world(vehicle->underside[i], ground->radius, pose);
        least = over_waves(model, curvature, a, b, fmin(least, over_points(ground, a, b)));
    }
    return least;
}
