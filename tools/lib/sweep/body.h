/* The gap under the body: at one stance, and the least that it can be between two. */
#ifndef TRUNDLE_SWEEP_BODY_H
#define TRUNDLE_SWEEP_BODY_H

#include "lib/sweep/motion.h"

struct sample {
    struct stance stance;
    double lift; /* of the underside on the wheels */
    double gap;
    struct vector on_ground; /* where the gap is least */
};

struct sample body_sample(const struct leg *leg, struct stance stance, double lift);

/* Whether it is certain that no stance between two samples of one lift has a gap below `floor`. */
bool body_stays_above(const struct leg *leg, const struct sample *a, const struct sample *b,
                      const struct wander *wander, double floor);

/* A sample with no lift, in the request's coordinates. */
struct sweep_pose body_pose(const struct leg *leg, const struct sample *sample);

#endif
