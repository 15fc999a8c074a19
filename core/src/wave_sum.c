/* Sine and cosine together: the nearest of 1,024 table angles, then a second-order step.
 * The sine is within 2^-26 and the cosine within 2^-23. The phase is a fraction of a turn, so it
 * wraps by itself, and it is as exact 30 km out as at the origin. */
#include "sine_table.h"
#include "waves.h"

#define QUARTER_PI_Q15 25736

void trundle_sum_waves(const trundle_scene *scene, q16 x, int32_t fraction, wave_sum *sum) {
    const trundle_prepared_wave *wave = scene->prepared.waves;
    const trundle_prepared_wave *end = wave + scene->ground.count;
    sum->height = 0;
    sum->slope = 0;
    sum->bend = 0;
    for (; wave != end; wave++) {
        uint32_t phase = phase_at(wave, x) + (uint32_t)((fraction * wave->rate_high) >> 8);
        int32_t step = mul_short((int32_t)(phase << 10), QUARTER_PI_Q15); /* Q38 rad */
        phase += 1U << 21;
        uint32_t index = phase << 2 >> 24;
        int32_t sine = trundle_quarter_sine[index];
        int32_t cosine = trundle_quarter_sine[QUARTER_STEPS - index];
        if (phase & 1U << 30) {
            int32_t turned = cosine;
            cosine = -sine;
            sine = turned;
        }
        if (phase & 1U << 31) {
            sine = -sine;
            cosine = -cosine;
        }
        int32_t short_step = step >> 15;
        int32_t mid_sine = sine + (((cosine >> 15) * short_step) >> 9);
        int32_t mid_cosine = cosine - (((sine >> 15) * short_step) >> 9);
        cosine -= mul_short(mid_sine, short_step) >> 7;
        sum->slope += mul_high(wave->slope, cosine);
        sine += mul_high(mid_cosine, step) >> 6;
        sum->bend += wave->bend * (sine >> 16);
        sum->height += mul_high(wave->height, sine);
    }
}
