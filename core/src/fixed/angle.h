/* From an angle to its sine and cosine, and back.
 *
 * A phase is an angle in Q32 turns. Whole turns fall away as overflow, so it is as exact after a
 * million of them as in the first. */
#ifndef TRUNDLE_FIXED_ANGLE_H
#define TRUNDLE_FIXED_ANGLE_H

#include "multiply.h"
#include "root.h"
#include "sine_table.h"

#define PI_Q29 INT32_C(1686629713)
#define PI_Q13 round_to(PI_Q29, 29, 13)
#define QUARTER_TURN UINT32_C(0x40000000)

/* The table's angles are 2^-10 turns apart. */
#define TABLE_BITS 10

/* The direction of the table's nearest angle. */
ALWAYS_INLINE void nearest_in_table(uint32_t phase, struct direction *nearest) {
    const uint32_t rounded = phase + (UINT32_C(1) << (31 - TABLE_BITS));
    const uint32_t index = (rounded >> (32 - TABLE_BITS)) % QUARTER_STEPS;
    int32_t sine = trundle_quarter_sine[index];
    int32_t cosine = trundle_quarter_sine[QUARTER_STEPS - index];
    if (rounded & QUARTER_TURN) {
        const int32_t turned = -sine;
        sine = cosine;
        cosine = turned;
    }
    if (rounded & 2 * QUARTER_TURN) {
        sine = -sine;
        cosine = -cosine;
    }
    nearest->sine = sine;
    nearest->cosine = cosine;
}

/* How far a phase is past that angle, in Q42 turns, which are Q41 half turns. */
ALWAYS_INLINE int32_t past_table(uint32_t phase) {
    return (int32_t)(phase << TABLE_BITS);
}

/* With a the table's angle and d the rest, by the midpoint rule:
 *
 *     sin(a + d) = sin a + d (cos a - d/2 sin a)        within 2^-26
 */
ALWAYS_INLINE int32_t sine_past(int32_t sine, int32_t cosine, int32_t d_q38) {
    int32_t d_q23 = rescale(d_q38, 38, 23);
    int32_t mid_cosine = cosine - rescale(rescale(sine, 30, 15) * d_q23, 15 + 23 + 1, 30);
    return sine + rescale(mul_high_rough(mid_cosine, d_q38), 36, 30);
}

/* That, and with a shorter product:
 *
 *     cos(a + d) = cos a - d (sin a + d/2 cos a)        within 2^-22
 */
ALWAYS_INLINE void sine_and_cosine(uint32_t phase, struct direction *result) {
    struct direction a;
    nearest_in_table(phase, &a);
    int32_t d_q38 = mul_short(past_table(phase), PI_Q13);
    int32_t d_q23 = rescale(d_q38, 38, 23);
    int32_t mid_sine = a.sine + rescale(rescale(a.cosine, 30, 15) * d_q23, 15 + 23 + 1, 30);
    result->cosine = a.cosine - rescale(mul_short(mid_sine, d_q23), 37, 30);
    result->sine = sine_past(a.sine, a.cosine, d_q38);
}

/* The same as a call, and with both within 2^-26. */
void trundle_direction_of(uint32_t phase, struct direction *result);

/* The phase of an angle in Q16 radians, within 1. */
uint32_t trundle_phase_of(q16 radians);

/* The angle of (x, y) in Q29 radians, in [-pi, pi], within 2^-27. That of (0, 0) is 0. */
int32_t trundle_angle_of(int32_t x, int32_t y);

/* An angle in Q29 as a q16, with ties away from zero. */
ALWAYS_INLINE q16 round_angle(int32_t angle_q29) {
    return with_sign(round_off(magnitude(angle_q29), 29 - 16), angle_q29);
}

/* 2^16 / 2 pi, the phase in one LSB of angle: its whole part, and the rest in Q32. */
#define PHASE_PER_LSB UINT32_C(10430)
#define PHASE_PER_LSB_FRACTION INT32_C(1625002897)

#endif
