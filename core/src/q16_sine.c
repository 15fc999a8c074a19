/* Sine and cosine, within 0.51 LSB. The angle becomes a phase, a 32-bit fraction of a turn, so that
 * whole turns fall away as overflow. The nearest table entry and a second-order step do the rest.
 */
#include "q16_internal.h"
#include "sine_table.h"

#define QUARTER_TURN 0x40000000U
#define HALF_TURN 0x80000000U
#define STEP_BITS 22 /* of phase, between entries of the table */

/* One LSB of angle is 2^16 / (2 pi) counts of phase. With 32 bits of fraction, the phase of the
 * largest angle is still right to 2 counts. */
#define PHASE_PER_LSB 10430U
#define PHASE_PER_LSB_FRACTION 1625002897

#define EIGHTH_PI 25736 /* Q16 */

/* The phase of |radians|, so that the sine is exactly odd and the cosine exactly even. It works on
 * -|radians|, which always fits. */
NEVER_INLINE static uint32_t phase_of_magnitude(q16 radians) {
    int32_t negated = radians < 0 ? radians : -radians;
    return 0U - (uint32_t)negated * PHASE_PER_LSB -
           (uint32_t)mul_high(negated, PHASE_PER_LSB_FRACTION);
}

/* In Q30, up to a quarter turn: sin(a + d) = sin a + d (cos a - d/2 sin a), to within d^3 / 6. */
static uint32_t first_quadrant_sine(uint32_t phase) {
    uint32_t index = round_off(phase, STEP_BITS);
    int32_t sine = trundle_quarter_sine[index];
    int32_t cosine = trundle_quarter_sine[QUARTER_STEPS - index];
    int32_t rest = (int32_t)(phase - (index << STEP_BITS));
    int32_t offset = mul_short(rest * 512, EIGHTH_PI); /* d: radians in Q37 */
    int32_t slope = cosine - (((sine >> 15) * (offset >> 14)) >> 9);
    return (uint32_t)(sine + (mul_high(slope, offset) >> 5));
}

static q16 sine_of_phase(uint32_t phase) {
    uint32_t in_half = phase % HALF_TURN;
    uint32_t folded = in_half > QUARTER_TURN ? HALF_TURN - in_half : in_half;
    return with_sign(round_off(first_quadrant_sine(folded), 14), (int32_t)phase);
}

q16 q16_sin(q16 radians) {
    return sine_of_phase(phase_of_magnitude(radians) + (radians < 0 ? HALF_TURN : 0));
}

q16 q16_cos(q16 radians) {
    return sine_of_phase(phase_of_magnitude(radians) + QUARTER_TURN);
}
