/* The exact pose on a surface, to about a ten-thousandth of an LSB.
 *
 * It solves the definition with a general root finder, and calls nothing in core/. Points are east,
 * north and elevation, in metres. */
#ifndef TRUNDLE_REFERENCE_STANCE_H
#define TRUNDLE_REFERENCE_STANCE_H

#include "verify/reference/triangles.h"

#include <trundle/vehicle.h>

enum { STANCE_MOST_WHEELS = 4 };

/* What is to be stood on the ground: a vehicle, or a trailer. */
struct stance_problem {
    const trundle_height_map *map;
    size_t wheel_count;
    /* Of a vehicle, the east and north of the middle of the rear axle. Of a trailer, the hitch. */
    struct vector3 anchor;
    double heading, steer;
    /* For a trailer, the coupling's x and height stand for the wheelbase and the front radius. */
    double radius, front_radius, wheelbase, track, width;
    const trundle_point *underside;
    size_t underside_count;
};

struct stance_problem stance_of_vehicle(const trundle_height_map *map,
                                        const trundle_vehicle *vehicle, struct vector position,
                                        double heading, double steer);
struct stance_problem stance_of_trailer(const trundle_height_map *map,
                                        const trundle_trailer *trailer, struct vector3 hitch,
                                        double heading);

struct exact_stance {
    /* Rear left, rear right, front left, front right. A trailer has the first two. */
    struct exact_disc wheels[STANCE_MOST_WHEELS];
    struct vector3 origin, forward, left, up; /* the body's frame */
    double pitch, roll, twist;
};

/* The stance whose wheel centres have these elevations, whether or not they touch. False if the
 * spine or an axle is too short for that. */
bool stance_at_elevations(const struct stance_problem *problem, const double *elevations,
                          struct exact_stance *stance);

/* Discs at these centres, facing as the spine and axles between them say. */
void stance_discs_at(const struct stance_problem *problem, const struct vector3 *centres,
                     struct exact_disc discs[STANCE_MOST_WHEELS]);

/* The stance in which every wheel touches. `start` is NULL, or the elevations to try first. False
 * if none is found, as when a centre is over no ground. */
bool stance_solve(const struct stance_problem *problem, const double *start,
                  struct exact_stance *stance);

/* The usual shortcut: a plane fitted to the heights under the wheels, and the wheels put on it. */
bool stance_on_fitted_plane(const struct stance_problem *problem, struct exact_stance *stance);

/* A point of the body's frame, so far to the left of its middle. */
struct vector3 stance_point(const struct exact_stance *stance, trundle_point on_body, double left);

/* What lies under the underside, whose gap is the clearance. */
struct footprint stance_underside(const struct stance_problem *problem,
                                  const struct exact_stance *stance);

/* What lies under the discs. */
struct footprint stance_wheels(const struct stance_problem *problem,
                               const struct exact_stance *stance);

/* What lies under the whole vehicle, wheels and all, and as far as `margin` around it. */
struct footprint stance_surroundings(const struct stance_problem *problem,
                                     const struct exact_stance *stance, double margin);

#endif
