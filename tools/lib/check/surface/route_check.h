/* Whether a vehicle can drive a route: the least clearance, what scrapes, and what blocks.
 *
 * Nothing is sampled at a fixed step. Each step of the course is halved until bounds on the motion
 * between its poses show that nothing there is worse than what has been seen. Lengths are metres,
 * and angles radians. Memory does not grow with the drive, but for the lists of results. */
#ifndef ROUTE_ROUTE_CHECK_H
#define ROUTE_ROUTE_CHECK_H

#include "lib/check/surface/route.h"
#include "lib/check/line/verdict.h"

/* Tilt is between a body's upright and the vertical. Articulation is between the headings of a
 * trailer and the body ahead. */
enum route_angle { ROUTE_STEER, ROUTE_ARTICULATION, ROUTE_TILT, ROUTE_TWIST, ROUTE_ANGLES };

/* How far from the truth a result may be, beyond the core's own error. */
#define ROUTE_CLEARANCE_TOLERANCE 0.25e-3
#define ROUTE_MARGIN_TOLERANCE 0.1e-3
#define ROUTE_ANGLE_TOLERANCE (0.05 * M_PI / 180)

struct route_request {
    struct route route; /* one body at least has an underside */
    double margin;      /* a gap below this scrapes */
    /* A taller face that is steeper than 80 degrees blocks. NaN is each wheel's own radius, or for
     * a knife edge the ride height of its body. */
    double max_step;
    double limits[ROUTE_ANGLES]; /* a greater angle blocks; INFINITY for no limit */
    bool wants_lift;
    void (*on_progress)(double share); /* or NULL */
};

/* Each place below is a progress along the course, which route_place turns into a pose. */

struct route_least {
    double progress;
    struct route_gap gap; /* its clearance is NaN if no pose was found */
};

/* Those less than a step of the course apart may be joined. */
struct route_stretch {
    double from, to; /* to 1 mm */
    struct route_least worst;
};

struct route_peak {
    double progress;
    double value; /* never negative */
    size_t body;
};

struct route_wall {
    double progress;
    size_t wheel;
    struct vector3 top;
    double height, limit; /* that the wheel must climb, and that it may */
};

struct route_result {
    /* Where the vehicle first leaves the surface, to 1 mm. Unless this is INFINITY, there is no
     * verdict, and the rest means nothing. */
    double off;

    enum verdict verdict;
    struct route_least worst;
    struct route_peak peaks[ROUTE_ANGLES];
    struct route_peak steepest; /* of the vehicle's pitch, up or down */
    double steep;               /* where there is first no pose, or INFINITY */

    struct route_stretch *stretches; /* these two lists are in the order of driving */
    size_t stretch_count, stretch_capacity;
    struct route_wall *walls;
    size_t wall_count, wall_capacity;

    /* If wanted: how much higher the undersides must sit on the wheels to keep the margin all the
     * way. INFINITY if a wheelbase more than the margin is not enough. */
    double lift;
};

/* Free the result either way. */
bool route_check(const struct route_request *request, struct route_result *result,
                 struct diagnostics *diagnostics);
void route_result_free(struct route_result *result);

struct route_block {
    double progress; /* INFINITY if nothing blocks */
    enum { BLOCKED_BY_STEEPNESS, BLOCKED_BY_ANGLE, BLOCKED_BY_WALL } cause;
    enum route_angle angle;
};

/* The earliest of the first wall, the first place with no pose, and the peaks over their limits. */
struct route_block route_first_block(const struct route_request *request,
                                     const struct route_result *result);

#endif
