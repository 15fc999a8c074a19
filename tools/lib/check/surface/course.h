/* How a vehicle and its trailers follow a path, in plan.
 *
 * The middle of the front axle follows the line, and every other axle is dragged behind without
 * side slip, as on level ground. The vehicle starts in line with the first leg, its front axle on
 * the first point. Points are east and north in metres, and angles are anticlockwise from east.
 *
 * A course is cut into short steps. Each either runs along one leg, or stands at a corner while the
 * front wheels turn. `progress` counts steps, so all changes smoothly between its whole numbers. */
#ifndef ROUTE_COURSE_H
#define ROUTE_COURSE_H

#define course_at old_course_at
#define course_free old_course_free
#define course_progress_at old_course_progress_at
#define frame_to_world old_frame_to_world
#define frame_from_world old_frame_from_world

#include "lib/base/diagnostics.h"
#include "lib/base/vector.h"

enum { COURSE_MAX_BODIES = 1 + TRUNDLE_MAX_TRAILERS, COURSE_MAX_STEPS = 1000000 };

struct course_knot {
    double distance;
    struct vector front;
    double direction; /* in which the front axle moves */
    double headings[COURSE_MAX_BODIES];
};

struct course {
    double length;     /* of the path */
    size_t step_count; /* progress runs from 0 to this */
    size_t body_count; /* the vehicle, then each trailer */

    /* The rest is private. In plan, from each body's axle forward: */
    double drawbars[COURSE_MAX_BODIES]; /* to the point that drags it */
    double hitches[COURSE_MAX_BODIES];  /* to its own hitch */
    struct course_knot *knots;
    size_t knot_capacity;
};

struct course_pose {
    double distance;                        /* that the front axle has come along the path */
    struct vector front;                    /* the middle of the front axle */
    struct vector axles[COURSE_MAX_BODIES]; /* the middle of each rear or only axle */
    double headings[COURSE_MAX_BODIES];     /* from -pi to pi, as is the steer */
    double steer;
};

/* Takes two or more points, no two neighbours the same. Free the course either way. */
bool course_make(struct course *course, const struct vector *points, size_t count,
                 const trundle_vehicle *vehicle, const trundle_trailer *trailers,
                 size_t trailer_count, struct diagnostics *diagnostics);
void course_free(struct course *course);

/* Each holds its argument to the ends of the course. */
struct course_pose course_at(const struct course *course, double progress);
double course_progress_at(const struct course *course, double distance);

#endif
