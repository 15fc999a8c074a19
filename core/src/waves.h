/* Ground that is a sum of sine waves. */
#ifndef TRUNDLE_WAVES_H
#define TRUNDLE_WAVES_H

#include "search.h"
#include "sine_table.h"

#define QUARTER_PI_Q15 25736

/* The sine and cosine, in Q30, of the nearest of the table's 1,024 angles to a phase in Q32 turns.
 */
ALWAYS_INLINE void look_up(uint32_t phase, int32_t *sine, int32_t *cosine) {
    phase += 1U << 21;
    uint32_t index = phase << 2 >> 24;
    int32_t rising = trundle_quarter_sine[index];
    int32_t falling = trundle_quarter_sine[QUARTER_STEPS - index];
    if (phase >> 31 != 0) {
        rising = -rising;
        falling = -falling;
    }
    *sine = phase << 1 >> 31 != 0 ? falling : rising;
    *cosine = phase << 1 >> 31 != 0 ? -rising : falling;
}

/* How far the centre moves in x as the contact does, in Q13: 1/4 to 7/4 on gentle ground. */
ALWAYS_INLINE int32_t stretch_of(int32_t cosine_q15, int32_t bend) {
    int32_t cubed = (((cosine_q15 * cosine_q15) >> 15) * cosine_q15) >> 15;
    return (1 << 13) + ((cubed * (bend >> 14)) >> 17);
}

/* The ground at origin + x. */
void trundle_sum_waves(const trundle_scene *scene, q16 origin, local x, ground_sample *sum);

/* The fast path for gentle waves. These serve as members of a trundle_ground_kind. */
void trundle_gentle_rest(search *s, local x, spot *wheel);
void trundle_gentle_touch(search *s);
void trundle_gentle_front(search *s);

/* A guess at the front contact, most often within prepared.last_step. */
local trundle_aim_front(const search *s, local contact);

#endif
