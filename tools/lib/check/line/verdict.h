/* What a check concludes, along a line or on a surface. */
#ifndef TRUNDLE_SWEEP_VERDICT_H
#define TRUNDLE_SWEEP_VERDICT_H

#include <math.h>
#include <stdbool.h>
#include <trundle/surface_train.h>

/* Body 0 is the vehicle, and the trailers follow. */
enum { MAX_BODIES = 1 + TRUNDLE_MAX_TRAILERS };

/* From the undersides to the ground, from the tops to the ceiling, and from the outlines to the
 * walls. A passage numbers its own in the same order. */
enum gap_side { GAP_UNDER, GAP_OVER, GAP_BESIDE, GAP_SIDES };

/* Gaps that round to the same LSB are a tie. */
static inline bool is_smaller_gap(double a, double b) {
    return round(a * Q16_ONE) < round(b * Q16_ONE);
}

/* What stops a vehicle. */
enum stop_cause {
    STOPPED_BY_NOTHING,
    STOPPED_BY_STEP,
    STOPPED_BY_REACH, /* a wheel hangs in the air */
    STOPPED_BY_STEEPNESS,
    STOPPED_BY_ANGLE,
    STOPPED_BY_SLIDE
};

/* From best to worst. */
enum verdict {
    VERDICT_CLEAR,
    VERDICT_BREAKS,  /* the vehicle clears, but the ground breaks a rule on grades */
    VERDICT_SCRAPES, /* the ground */
    VERDICT_STRIKES, /* the ceiling */
    VERDICT_BLOCKED
};

/* The word that scripts rely on. */
static inline const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {[VERDICT_CLEAR] = "clear",
                                        [VERDICT_BREAKS] = "breaks",
                                        [VERDICT_SCRAPES] = "scrapes",
                                        [VERDICT_STRIKES] = "strikes",
                                        [VERDICT_BLOCKED] = "blocked"};
    return names[verdict];
}

static inline enum verdict verdict_worse(enum verdict a, enum verdict b) {
    return a > b ? a : b;
}

#endif
