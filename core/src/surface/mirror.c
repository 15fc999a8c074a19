/* Square on to a step, a linkage can also rest with one side up it and the other down. Rounding
 * alone must not choose that, so the sides are kept alike for as long as their ground is. Only a
 * suspension names this, since two beams have no such pose. */
#include "chassis.h"

/* Q32 turns, 0.0015 rad: a first guess that leans by less may do so through rounding. */
#define HARDLY_LEANS ONE(20)

/* Whether the last left and right gaps differed by little, beside what is still to close. */
static int32_t are_gaps_alike(const struct chassis *chassis) {
    uint32_t unlike = 0;
    uint32_t allowed = TOLERANCE;
    for (int32_t i = 0; i < chassis->linkage->wheel_count; i += 2) {
        const int32_t left = chassis->tyres[i + LEFT].gap;
        unlike |= magnitude(wrapping_sub(left, chassis->tyres[i + RIGHT].gap));
        allowed += magnitude(left) / 64;
    }
    return unlike < allowed;
}

COMPACT void trundle_chassis_mirror(struct chassis *chassis) {
    int32_t *unknowns = chassis->unknowns;
    if (chassis->rounds == 0 ? magnitude(unknowns[ROLL]) >= HARDLY_LEANS
                             : !are_gaps_alike(chassis)) {
        chassis->mirrored = NULL;
        return;
    }
    const int32_t bogie = first_bogie(chassis->linkage);
    unknowns[ROLL] = unknowns[bogie - 1] = 0; /* and so any twist or rocker */
    if (bogie < chassis->linkage->unknown_count) {
        unknowns[bogie + RIGHT] = unknowns[bogie + LEFT];
    }
}
