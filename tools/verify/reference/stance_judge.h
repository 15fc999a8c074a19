/* Judges a pose on a surface, from any source, against the exact one and the core's promises. */
#ifndef TRUNDLE_REFERENCE_STANCE_JUDGE_H
#define TRUNDLE_REFERENCE_STANCE_JUDGE_H

#include "verify/reference/stance.h"

#include <trundle/surface_train.h>

/* The promises, in LSB. The last two are for slopes up to GENTLE_SLOPE. */
#define STANCE_MOST_GAP 3.0 /* times 1 + slope, on slopes over MODERATE_SLOPE */
#define STANCE_MOST_SHAPE_ERROR 3.0
#define STANCE_MOST_ERROR 4.0
#define STANCE_MOST_CLEARANCE_ERROR 8.0

#define GENTLE_SLOPE 0.5
#define MODERATE_SLOPE 1.0

static inline double stance_most_gap(double slope) {
    return STANCE_MOST_GAP * (slope <= MODERATE_SLOPE ? 1 : 1 + slope);
}

/* From the core's x, y and z. */
static inline struct vector3 stance_point_of(trundle_point3 point) {
    return (struct vector3){metres_of(point.x), -metres_of(point.z), metres_of(point.y)};
}

struct stance_claim {
    trundle_status status; /* of the pose: TRUNDLE_OK, TRUNDLE_STEEP or TRUNDLE_OFF_SURFACE */
    struct vector3 centres[STANCE_MOST_WHEELS];
    bool body_is_off;
    double clearance; /* NaN if none is claimed */
};

/* Of the core's wheels, with no clearance. They are not read unless the status is TRUNDLE_OK. */
struct stance_claim stance_claim_of(trundle_status status, const trundle_wheel3 *wheels,
                                    size_t count);

/* Adds what the core said of the clearance. A body that is too steep for one has no pose. */
void stance_claim_gap(struct stance_claim *claim, trundle_status status, const trundle_gap3 *gap);

/* Close to an edge, either answer is right. */
enum stance_cover { STANCE_ON, STANCE_AT_EDGE, STANCE_OFF };

struct stance_truth {
    bool found; /* if not, the rest is of the claim's own stance, or NaN */
    struct exact_stance stance;
    double slope; /* the steepest under the vehicle */
    enum stance_cover wheels, body;
    double clearance; /* NaN unless there is an underside, and ground under it */
};

/* Where steep ground allows several poses, this is the one nearest to the claim. */
struct stance_truth stance_truth_of(const struct stance_problem *problem,
                                    const struct stance_claim *claim);

/* Lengths are in LSB, never negative, and NaN where there is nothing to measure. */
struct stance_finding {
    double error;     /* the worst centre coordinate against exact */
    double gap;       /* the worst wheel's distance from resting */
    double depth;     /* the deepest wheel's depth in the ground */
    double shape;     /* the spine and axles against their lengths, their squareness and place */
    double clearance; /* against exact */
    const char *broken_promise; /* in words; NULL if all are kept */
};

struct stance_finding stance_judge(const struct stance_problem *problem,
                                   const struct stance_truth *truth,
                                   const struct stance_claim *claim);

#endif
