/* What the parts of the reference share. */
#ifndef TRUNDLE_REFERENCE_MODEL_H
#define TRUNDLE_REFERENCE_MODEL_H

#include "reference.h"

#include <math.h>

/* One kind of ground. */
typedef struct ground_kind {
    bool (*prepare)(reference *model);
    reference_sample (*sample)(const reference *model, double x);
    double (*distance_to)(const reference *model, reference_point point);
    reference_wheel (*rest)(const reference *model, double x);
    bool (*touch)(const reference *model, double x, reference_wheel *wheel);
    reference_wheel (*ahead)(const reference *model, const reference_wheel *rear, double reach);
    double (*rolled)(reference *model, const reference_wheel *wheel);
    reference_wheel (*roll)(reference *model, double distance);
} ground_kind;

extern const ground_kind reference_waves_kind;
extern const ground_kind reference_profile_kind;

/* The lengths of the centre path from x = 0 to each milestone on one side of it. */
typedef struct milestones {
    double *lengths;
    size_t known;
} milestones;

struct reference {
    const ground_kind *kind;
    reference_input input;

    /* Waves */
    double bounds[5]; /* of the height's size, and of its first four derivatives' */
    double milestone_spacing;
    milestones ahead, behind;

    /* A profile */
    reference_point *points;
    struct capsule *capsules;
    size_t capsule_count;
    struct span *spans;
    size_t span_count;
    struct piece *pieces;
    size_t piece_count;
    double origin; /* `along` at the first station */
};

static inline double distance_between(reference_point a, reference_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Half the chord that passes `offset` from a circle's centre. */
static inline double half_chord(double radius, double offset) {
    return sqrt(fmax(0, (radius - offset) * (radius + offset)));
}

static inline double distance_to_line(reference_point point, reference_point a, reference_point b) {
    double run = b.x - a.x;
    double rise = b.y - a.y;
    double square = run * run + rise * rise;
    double share = square > 0 ? ((point.x - a.x) * run + (point.y - a.y) * rise) / square : 0;
    share = fmin(1, fmax(0, share));
    return distance_between(point, (reference_point){a.x + share * run, a.y + share * rise});
}

#endif
