/* Ground that is a sum of sine waves. */
#ifndef TRUNDLE_WAVES_H
#define TRUNDLE_WAVES_H

#include "fixed/sine_table.h"
#include "search.h"

#define QUARTER_PI_Q15 25736

/* The sine and cosine, in Q30, of the nearest of the table's 1,024 angles to a phase in Q32 turns.
 */
ALWAYS_INLINE void look_up(uint32_t phase, int32_t *sine, int32_t *cosine) {
    uint32_t angle = ((phase >> 21) + 1) >> 1;
    int32_t rising = trundle_quarter_sine[angle % QUARTER_STEPS];
    int32_t falling = trundle_quarter_sine[QUARTER_STEPS - angle % QUARTER_STEPS];
    if (angle & 2 * QUARTER_STEPS) {
        rising = -rising;
        falling = -falling;
    }
    *sine = angle & QUARTER_STEPS ? falling : rising;
    *cosine = angle & QUARTER_STEPS ? -rising : falling;
}

/* How far the centre moves in x as the contact does, in Q13: 1/4 to 7/4 on gentle ground. */
ALWAYS_INLINE int32_t stretch_of(int32_t cosine_q15, int32_t bend) {
    int32_t cubed = (((cosine_q15 * cosine_q15) >> 15) * cosine_q15) >> 15;
    return (1 << 13) + ((cubed * (bend >> 14)) >> 17);
}

/* The ground at origin + x. */
void trundle_sum_waves(const trundle_scene *scene, q16 origin, local x, ground_sample *sum);

/* These serve as members of a trundle_ground_kind. */
void trundle_waves_rest(search *s, local x, spot *wheel);
void trundle_waves_touch(search *s);
void trundle_waves_front(search *s);

/* A guess at the front contact, most often within prepared.last_step. */
local trundle_aim_front(const search *s);

#endif
