/* The exact pose, as nearly as double precision holds it: about a thousandth of an LSB.
 *
 * It solves the definition by methods of its own and calls nothing in core/. On waves it bounds
 * and subdivides, so no bump or root can be stepped over. On a profile it takes the upper envelope
 * of one capsule for each line. Lengths are metres. */
#ifndef TRUNDLE_REFERENCE_H
#define TRUNDLE_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>

#include <trundle/scene.h>

#define REFERENCE_LSB (1.0 / Q16_ONE)

typedef struct reference_point {
    double x, y;
} reference_point;

typedef struct reference_wave {
    double amplitude, wavenumber, phase;
} reference_wave;

/* The ground is the profile if there are points, else the sum of the waves. */
typedef struct reference_input {
    reference_wave waves[TRUNDLE_MAX_WAVES];
    size_t wave_count;
    const reference_point *points; /* in order of x; copied */
    size_t point_count;
    double radius, wheelbase;
} reference_input;

typedef struct reference reference;

/* Each gives NULL if memory is short. The second reads only the scene's ground and vehicle, and
 * also gives NULL for a caller's function. */
reference *reference_create(const reference_input *input);
reference *reference_of_scene(const trundle_scene *scene);

/* Takes NULL too. */
void reference_destroy(reference *model);

const reference_input *reference_input_of(const reference *model);

static inline reference_point reference_point_of(trundle_point point) {
    return (reference_point){point.x * REFERENCE_LSB, point.y * REFERENCE_LSB};
}

/* ---- The ground ---- */

typedef struct reference_sample {
    double height; /* where profile points share a station, the highest */
    double slope;  /* at a profile's point, that of the line ahead */
} reference_sample;

reference_sample reference_ground_at(const reference *model, double x);

/* The shortest way from the ground to a wheel with this centre. Negative is a depth. */
double reference_gap(const reference *model, reference_point centre);

/* ---- Wheels and poses ---- */

typedef enum reference_shape {
    REFERENCE_WAVE,
    REFERENCE_LINE, /* rolls on the line from `a` to `b` */
    REFERENCE_ARC,  /* pivots on `a` */
    REFERENCE_WALL  /* hangs on a vertical piece of the path, short of its top */
} reference_shape;

typedef struct reference_wheel {
    reference_point centre, contact;
    reference_shape shape;
    reference_point a, b;
    double along; /* private: on a profile, the length of path behind it */
} reference_wheel;

/* The wheel whose centre is at x. */
reference_wheel reference_rest(const reference *model, double x);

/* The first wheel ahead of `rear` whose centre is `reach` from it. */
reference_wheel reference_ahead(const reference *model, const reference_wheel *rear, double reach);

/* The distance rolled to a wheel. The model remembers what it has measured, so two threads may not
 * ask this of one model, nor place by distance on it. */
double reference_distance(reference *model, const reference_wheel *wheel);

typedef enum reference_by {
    REFERENCE_BY_CENTRE,
    REFERENCE_BY_CONTACT,
    REFERENCE_BY_DISTANCE
} reference_by;

typedef struct reference_pose {
    reference_by by;
    double position;
    bool reachable; /* if not, there are no wheels */
    reference_wheel rear, front;
} reference_pose;

reference_pose reference_place(reference *model, reference_by by, double position);

/* The same pose, with both centres solved again in 256-bit MPFR from where `pose` left them. That
 * confirms the digits, not the choice of root. A rear wheel placed by distance, or by contact on
 * an edge, keeps its place along the path. */
reference_pose reference_confirm(const reference *model, const reference_pose *pose);

#endif
