/* Poses, gaps and climbs on a profile, straight from their definitions and with no regard for
 * speed. It uses nothing of the core or the sweep but their types. */
#ifndef TESTS_CHECK_BRUTE_H
#define TESTS_CHECK_BRUTE_H

#include "lib/check/line/sweep.h"

enum { BRUTE_MAX_POINTS = 400 };

struct brute_line {
    struct vector points[BRUTE_MAX_POINTS + 2];
    size_t count;
};

/* The train faces higher x. Backward, the ground and the ceiling are reflected. */
struct brute {
    struct sweep_train train;
    struct brute_line ground, mirrored_ground, ceiling;
};

/* The centres of the wheels, and the pitches. */
struct brute_pose {
    struct vector rear, front;
    double pitch;
    struct {
        struct vector centre;
        double pitch;
    } trailers[TRUNDLE_MAX_TRAILERS];
};

void brute_start(struct brute *brute, const struct sweep_request *request,
                 enum sweep_direction direction);

double brute_centre_height(const struct brute_line *ground, double radius, double x);

/* Fills in the centres and pitches. False if a wheel cannot reach the ground. */
bool brute_place(const struct brute *brute, double x, struct brute_pose *pose);

/* Where a point of a body's frame is. */
struct vector brute_point(const struct brute *brute, const struct brute_pose *pose, uint32_t body,
                          struct vector point);

/* Each underside is `move` from where the wheels put it: x along the ground, and y up its body. */
double brute_gap(const struct brute *brute, const struct brute_pose *pose, struct vector move);
double brute_headroom(const struct brute *brute, const struct brute_pose *pose, double shift);

/* The most that a wheel must climb at any one face steeper than so many degrees. */
double brute_climb(const struct brute_line *ground, double radius, double degrees);

#endif
