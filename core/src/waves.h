/* Ground that is a sum of sine waves. */
#ifndef TRUNDLE_WAVES_H
#define TRUNDLE_WAVES_H

#include "path.h"

typedef struct wave_sum {
    int32_t height; /* Q23 m */
    int32_t slope;  /* Q25 */
    int32_t bend;   /* Q29: -R d2y/dx2, on gentle ground */
} wave_sum;

/* The ground at x plus `fraction` 256ths of an LSB. */
void trundle_sum_waves(const trundle_scene *scene, q16 x, int32_t fraction, wave_sum *sum);

/* Q32 turns */
ALWAYS_INLINE uint32_t phase_at(const trundle_prepared_wave *wave, q16 x) {
    return wave->phase + (uint32_t)x * (uint32_t)wave->rate_high +
           (uint32_t)mul_high(x, wave->rate_low);
}

/* The fast path for gentle waves. These serve as members of a trundle_ground_kind. */
void trundle_gentle_rest(const trundle_scene *scene, fine x, spot *wheel);
int32_t trundle_gentle_touch(const trundle_scene *scene, q16 x, spot *wheel);
uint32_t trundle_gentle_front(const trundle_scene *scene, const spot *rear, spot *front);

#endif
