/* A ramp that touches a tyre of radius R, and passes through a point at distance d and elevation
 * angle phi from its centre, rises at phi + asin(R / d). An end's angle is the least of these over
 * its corners. The break-over is the least sum of the two tyres' ramps to one point between them,
 * which may lie within a line, so each line is sampled. */
#include "lib/base/vector.h"
#include "lib/site/rig.h"

#define SAMPLES_PER_LINE 1000

/* `run` is from the axle towards the point. NAN for a point behind the axle or within the tyre. */
static double ramp_to(double run, double height, double radius) {
    struct vector from_centre = {run, height - radius};
    if (run <= 0 || norm(from_centre) <= radius) {
        return NAN;
    }
    return fmin(atan2(from_centre.y, run) + asin(radius / norm(from_centre)), M_PI_2);
}

struct ramp_angles ramp_angles_of(const struct vehicle *body) {
    trundle_vehicle vehicle = vehicle_rounded(body);
    double wheelbase = metres_of(vehicle.wheelbase);
    double rear = metres_of(vehicle.radius);
    double front = metres_of(trundle_front_radius(&vehicle));
    struct ramp_angles angles = {NAN, NAN, NAN};
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        struct vector corner = vector_of(vehicle.underside[i]);
        angles.departure = fmin(angles.departure, ramp_to(-corner.x, corner.y, rear));
        if (body->sizes.coupling.given) {
            continue;
        }
        angles.approach = fmin(angles.approach, ramp_to(corner.x - wheelbase, corner.y, front));
        for (int j = 0; i > 0 && j <= SAMPLES_PER_LINE; j++) {
            struct vector point =
                between(vector_of(vehicle.underside[i - 1]), corner, (double)j / SAMPLES_PER_LINE);
            double crest =
                ramp_to(point.x, point.y, rear) + ramp_to(wheelbase - point.x, point.y, front);
            angles.break_over = fmin(angles.break_over, crest);
        }
    }
    return angles;
}
