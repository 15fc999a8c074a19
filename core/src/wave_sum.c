/* Sine and cosine together: the nearest table angle, then a second-order step. The sine is within
 * 2^-26 and the cosine within 2^-22. The phase is a fraction of a turn, so it wraps by itself, and
 * it is as exact 30 km out as at the origin. */
#include "waves.h"

void trundle_sum_waves(const trundle_scene *scene, q16 origin, local x, ground_sample *sum) {
    const trundle_prepared_wave *wave = scene->prepared.waves;
    const trundle_prepared_wave *end = wave + scene->ground.count;
    int32_t whole = (int32_t)((uint32_t)origin + (uint32_t)(x >> 5));
    int32_t height = 0;
    int32_t slope = 0;
    int32_t bend = 0;
    for (; wave != end; wave++) {
        int32_t sine;
        int32_t cosine;
        uint32_t phase = wave->phase + (uint32_t)whole * (uint32_t)wave->rate_high +
                         (uint32_t)(((x & 31) * wave->rate_high) >> 5) +
                         (uint32_t)mul_high(whole, wave->rate_low);
        look_up(phase, &sine, &cosine);
        int32_t step = mul_short((int32_t)(phase << 10), QUARTER_PI_Q15); /* Q38 rad */
        int32_t short_step = step >> 15;
        int32_t mid_sine = sine + (((cosine >> 15) * short_step) >> 9);
        int32_t mid_cosine = cosine - (((sine >> 15) * short_step) >> 9);
        cosine -= mul_short(mid_sine, short_step) >> 7;
        slope += mul_high(wave->slope, cosine);
        sine += mul_high(mid_cosine, step) >> 6;
        bend += wave->bend * (sine >> 16);
        height += mul_high(wave->height, sine);
    }
    sum->height = height;
    sum->slope = slope;
    sum->bend = bend;
}
