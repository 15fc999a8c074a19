/* What the reference is given, and the wheels that it finds. Lengths are metres. */
#ifndef TRUNDLE_REFERENCE_WHEEL_H
#define TRUNDLE_REFERENCE_WHEEL_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stddef.h>

#define REFERENCE_LSB (1.0 / Q16_ONE)

struct reference_wave {
    double amplitude, wavenumber, phase;
};

/* The ground is the profile if there are points, else the sum of the waves. */
struct reference_input {
    struct reference_wave waves[TRUNDLE_MAX_WAVES];
    size_t wave_count;
    const struct vector *points; /* in order of x; copied */
    size_t point_count;
    double radius, wheelbase;
    double front_rise; /* the front wheel's radius less the rear's */
};

struct reference_sample {
    double height; /* where profile points share a station, the highest */
    double slope;  /* at a profile's point, that of the line ahead */
};

enum reference_shape {
    REFERENCE_WAVE,
    REFERENCE_LINE, /* rolls on the line from `a` to `b` */
    REFERENCE_ARC,  /* pivots on `a` */
    REFERENCE_WALL  /* hangs on a vertical piece of the path, short of its top */
};

struct reference_wheel {
    struct vector centre, contact;
    enum reference_shape shape;
    struct vector a, b;
    double along; /* private: on a profile, the length of path behind it */
};

#endif
