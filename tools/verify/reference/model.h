/* What the parts of the reference share. */
#ifndef TRUNDLE_REFERENCE_MODEL_H
#define TRUNDLE_REFERENCE_MODEL_H

#include "reference.h"

#include <glib.h>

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

/* That ground under wheels of another radius. */
struct reference *reference_resized(const struct reference_input *ground, double radius);

/* The first wheel ahead of `rear` whose centre is `reach` from it. */
static inline struct reference_wheel
reference_ahead(const struct reference *model, const struct reference_wheel *rear, double reach) {
    return model->kind->ahead(model, rear, rear->centre, reach);
}

/* The first wheel whose centre is `reach` from any point, going forward from that point's x.
 * False if the wheel that rests at that x is already so far from it. */
bool reference_reach(const struct reference *model, struct vector from, double reach,
                     struct reference_wheel *wheel);

static inline struct vector mirrored(struct vector point) {
    return (struct vector){-point.x, point.y};
}

static inline double distance_between(struct vector a, struct vector b) {
    return norm(minus(a, b));
}

/* Half the chord that passes `offset` from a circle's centre. */
static inline double half_chord(double radius, double offset) {
    return sqrt(fmax(0, (radius - offset) * (radius + offset)));
}

static inline double distance_to_line(struct vector point, struct vector a, struct vector b) {
    struct vector along = minus(b, a);
    double share = dot(along, along) > 0 ? dot(minus(point, a), along) / dot(along, along) : 0;
    return distance_between(point, between(a, b, fmin(1, fmax(0, share))));
}

#endif
