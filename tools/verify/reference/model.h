/* What the parts of the reference share. */
#ifndef TRUNDLE_REFERENCE_MODEL_H
#define TRUNDLE_REFERENCE_MODEL_H

#include "reference.h"

#include <math.h>

/* One kind of ground. */
struct reference_ground_kind {
    bool (*prepare)(struct reference *model);
    struct reference_sample (*sample)(const struct reference *model, double x);
    double (*distance_to)(const struct reference *model, struct vector point);
    struct reference_wheel (*rest)(const struct reference *model, double x);
    bool (*touch)(const struct reference *model, double x, struct reference_wheel *wheel);
    /* Where the path first leaves a circle about `from`, which `start` is inside and not behind. */
    struct reference_wheel (*ahead)(const struct reference *model,
                                    const struct reference_wheel *start, struct vector from,
                                    double reach);
    double (*rolled)(struct reference *model, const struct reference_wheel *wheel);
    struct reference_wheel (*roll)(struct reference *model, double distance);
};

extern const struct reference_ground_kind reference_waves_kind;
extern const struct reference_ground_kind reference_profile_kind;

/* The lengths of the centre path from x = 0 to each milestone on one side of it. */
struct reference_milestones {
    double *lengths;
    size_t known;
};

struct reference {
    const struct reference_ground_kind *kind;
    struct reference_input input;
    struct reference *front; /* owned, unless it is this one */
    double axle_distance;

    /* Waves */
    double bounds[5]; /* of the height's size, and of its first four derivatives' */
    double milestone_spacing;
    struct reference_milestones ahead, behind;

    /* A profile */
    struct vector *points;
    struct capsule *capsules;
    size_t capsule_count;
    struct reference_span *spans;
    size_t span_count;
    struct reference_piece *pieces;
    size_t piece_count;
    double origin; /* `along` at the first station */
};

static inline double distance_between(struct vector a, struct vector b) {
    return norm(minus(a, b));
}

/* Half the chord that passes `offset` from a circle's centre. */
static inline double half_chord(double radius, double offset) {
    return sqrt(fmax(0, (radius - offset) * (radius + offset)));
}

static inline double distance_to_line(struct vector point, struct vector a, struct vector b) {
    double run = b.x - a.x;
    double rise = b.y - a.y;
    double square = run * run + rise * rise;
    double share = square > 0 ? ((point.x - a.x) * run + (point.y - a.y) * rise) / square : 0;
    share = fmin(1, fmax(0, share));
    return distance_between(point, (struct vector){a.x + share * run, a.y + share * rise});
}

/* ---- What the searches on waves share ---- */

struct waves_sample {
    double height, slope, bend, twist; /* f, f', f'' and f''' */
};

struct waves_sample waves_sample(const struct reference *model, double x);

/* The most that the ground can stray, up or down, from a chord this wide. */
double waves_bulge(const struct reference *model, double width);

/* The greatest f'' can be over a stretch this wide, given the sample at its middle. */
double waves_most_bend(const struct reference *model, struct waves_sample middle, double width);

struct reference_wheel waves_rest(const struct reference *model, double x);
struct reference_wheel waves_ahead(const struct reference *model,
                                   const struct reference_wheel *start, struct vector from,
                                   double reach);

bool waves_prepare_milestones(struct reference *model);
double waves_rolled(struct reference *model, const struct reference_wheel *wheel);
struct reference_wheel waves_roll(struct reference *model, double distance);

#endif
