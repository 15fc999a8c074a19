/* The gap under or over the train: at one stance, and the least that it can be between two. */
#ifndef TRUNDLE_SWEEP_GAP_H
#define TRUNDLE_SWEEP_GAP_H

#include "lib/check/line/motion.h"

struct gap_sample {
    struct stance stance;
    enum sweep_side side;
    double lift; /* of the undersides on the wheels */

    double gap; /* INFINITY under open sky */
    uint32_t body;
    struct vector on_ground; /* where the gap is least */
};

/* Fills in the rest of a sample from its stance, side and lift. */
void gap_measure(const struct sweep_leg *leg, struct gap_sample *sample);

/* Whether the train only slides along straight lines from one sample to the other, so that its gap
 * changes evenly, however far apart they are. */
bool gap_is_linear(const struct sweep_leg *leg, const struct gap_sample *a,
                   const struct gap_sample *b);

/* Whether it is certain that no stance between two like samples has a gap below `floor`. */
bool gap_stays_above(const struct sweep_leg *leg, const struct gap_sample *a,
                     const struct gap_sample *b, const struct stray *strays, double floor);

/* A sample with no lift, in the request's coordinates. */
struct sweep_pose gap_pose(const struct sweep_leg *leg, const struct gap_sample *sample);

#endif
