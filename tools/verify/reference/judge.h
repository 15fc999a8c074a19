/* Judges a pose, from any source, against the exact one. */
#ifndef TRUNDLE_REFERENCE_JUDGE_H
#define TRUNDLE_REFERENCE_JUDGE_H

#include "train.h"

/* What the core promises on any ground, in LSB. */
#define JUDGE_MOST_GAP 2.0
#define JUDGE_MOST_WHEELBASE_ERROR 3.0
#define JUDGE_MOST_TONGUE_ERROR 4.0 /* from a trailer's axle to the hitch, which is rounded */

/* Where the wheelbase's circle comes this many LSB from grazing the path, either root is right. */
#define JUDGE_GRAZING 2.0

struct judge_claim {
    bool placed; /* false says that there is no such pose */
    struct vector rear, front;
};

/* Lengths are in LSB, and never negative. */
struct judge_finding {
    /* The worst centre coordinate against exact. At a graze, the front wheel is held only to the
     * path and the circle. If the contact is unreachable, there is no exact pose, and this is the
     * least that would explain the residuals. */
    double error;
    double tangency;  /* the greater of the wheels' gaps to, or depths in, the ground */
    double wheelbase; /* the distance between the centres against the wheelbase */
    bool sinks;       /* deeper than JUDGE_MOST_GAP */
    bool other_root;  /* the front wheel is on the ground, but past the first root or behind */
    bool refused; /* a contact well within reach was called unreachable; the error is infinite */
};

struct judge_finding judge(struct reference *model, const struct reference_pose *exact,
                           const struct judge_claim *claim);

/* The same for a trailer's axle, given where its hitch is; `wheelbase` is then the distance between
 * those. An axle of NULL says that the trailer cannot reach the ground. */
struct judge_finding judge_trailer(const struct reference_trailer *trailer, struct vector hitch,
                                   const struct vector *axle);

/* The sine of the angle at which the wheelbase's circle crosses the front wheel's path: an LSB over
 * how far the front wheel moves if the circle grows or shrinks by one. It is near 0 at a graze. */
double judge_crossing(const struct reference *model, const struct reference_pose *exact);

/* The worst centre coordinate of a claim against a pose, in LSB, with no allowance. */
double judge_plain_error(const struct reference_pose *exact, const struct judge_claim *claim);

struct judge_claim judge_claim_of(const struct reference_pose *pose);

#endif
