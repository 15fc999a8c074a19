/* Points and vectors in double precision, in metres. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <trundle/trundle.h>

struct vector {
    double x, y;
};

struct vector3 {
    double x, y, z;
};

/* fmin and fmax are calls, for the sake of NaNs that never come here. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double metres_of(trundle_q48 length) {
    return (double)length / Q16_ONE;
}

/* ---- In the plane ---- */

static inline struct vector vector_of(trundle_point point) {
    return (struct vector){metres_of(point.x), metres_of(point.y)};
}

static inline struct vector plus(struct vector a, struct vector b) {
    return (struct vector){a.x + b.x, a.y + b.y};
}

static inline struct vector minus(struct vector a, struct vector b) {
    return (struct vector){a.x - b.x, a.y - b.y};
}

static inline struct vector scaled(struct vector a, double factor) {
    return (struct vector){a.x * factor, a.y * factor};
}

static inline struct vector between(struct vector a, struct vector b, double share) {
    return plus(a, scaled(minus(b, a), share));
}

static inline double dot(struct vector a, struct vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(struct vector a, struct vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double norm(struct vector a) {
    return sqrt(dot(a, a));
}

/* Whether a side crosses the ray east from 0. A ring round 0 has an odd number that do. */
static inline bool crosses_ray_east(struct vector from, struct vector to) {
    return (from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0);
}

/* Turned by the angle of a unit vector. */
static inline struct vector turned(struct vector a, struct vector by) {
    return (struct vector){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

/* ---- In space ---- */

static inline struct vector3 vector3_of(trundle_point3 point) {
    return (struct vector3){metres_of(point.x), metres_of(point.y), metres_of(point.z)};
}

static inline struct vector3 plus3(struct vector3 a, struct vector3 b) {
    return (struct vector3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vector3 minus3(struct vector3 a, struct vector3 b) {
    return (struct vector3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vector3 scaled3(struct vector3 a, double factor) {
    return (struct vector3){a.x * factor, a.y * factor, a.z * factor};
}

static inline struct vector3 between3(struct vector3 a, struct vector3 b, double share) {
    return plus3(a, scaled3(minus3(b, a), share));
}

static inline double dot3(struct vector3 a, struct vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector3 cross3(struct vector3 a, struct vector3 b) {
    return (struct vector3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm3(struct vector3 a) {
    return sqrt(dot3(a, a));
}

#endif
