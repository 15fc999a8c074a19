/* The search for the least gap on one side, and the stretches where the gap is too small. */
#ifndef TRUNDLE_SWEEP_SEARCH_H
#define TRUNDLE_SWEEP_SEARCH_H

#include "lib/check/line/gap.h"

/* m: how much worse than what was found the truth may be. The rest of the promised 0.1 mm is for
 * the chords that stand for arcs and waves, and for rounding. */
#define GAP_TOLERANCE 3e-5

struct gap_search {
    enum sweep_side side;
    double wanted;        /* a smaller gap is part of a stretch; -INFINITY for no stretches */
    double give_up_below; /* a smaller gap ends the search */
    struct diagnostics *diagnostics;

    /* What has been found so far. */
    struct sweep_gaps *gaps;
    struct sweep_pose *steepest; /* or NULL */
    struct sweep_stranding *stranding;

    size_t stretch_capacity;
    struct pose_budget budget;
    bool has_failed;
};

/* Call it once the members above `stretch_capacity` are set, and the rest are zero. */
void search_start(struct gap_search *search);

/* Legs come in order. */
bool search_leg(struct gap_search *search, const struct sweep_leg *leg);

static inline bool search_has_given_up(const struct gap_search *search) {
    return search->gaps->worst.clearance < search->give_up_below;
}

#endif
