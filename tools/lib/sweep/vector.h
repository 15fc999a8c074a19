/* Points of the plane as vectors. */
#ifndef TRUNDLE_SWEEP_VECTOR_H
#define TRUNDLE_SWEEP_VECTOR_H

#include "lib/sweep/sweep.h"

#include <math.h>

typedef struct sweep_point vector;

/* fmin and fmax are calls, for the sake of NaNs that never come here. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline vector vector_of(trundle_point point) {
    return (vector){sweep_metres(point.x), sweep_metres(point.y)};
}

static inline vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y};
}

static inline vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y};
}

static inline vector scaled(vector a, double factor) {
    return (vector){a.x * factor, a.y * factor};
}

static inline vector between(vector a, vector b, double share) {
    return plus(a, scaled(minus(b, a), share));
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(vector a, vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double norm(vector a) {
    return sqrt(dot(a, a));
}

/* Turned by the angle of a unit vector. */
static inline vector turned(vector a, vector by) {
    return (vector){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

#endif
