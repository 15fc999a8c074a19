/* Poses and gaps on a profile, straight from their definitions and with no regard for speed. It
 * uses nothing of the core or the sweep but their types. */
#ifndef TESTS_CHECK_BRUTE_H
#define TESTS_CHECK_BRUTE_H

#include "lib/sweep/sweep.h"

enum { BRUTE_MAX_POINTS = 64 };

struct brute {
    struct vector ground[BRUTE_MAX_POINTS + 2], underside[BRUTE_MAX_POINTS];
    size_t ground_count, underside_count;
    double radius, wheelbase;
};

/* Backward, the ground is reflected. */
struct brute brute_of(const trundle_scene *scene, enum sweep_direction direction);

double brute_centre_height(const struct brute *brute, double x);
struct vector brute_front(const struct brute *brute, struct vector rear);

/* The underside is `lift` higher, and `shift` further along x, than the wheels put it. */
double brute_gap(const struct brute *brute, struct vector rear, struct vector front,
                 double lift, double shift);

#endif
