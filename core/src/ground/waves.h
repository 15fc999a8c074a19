/* Ground that is a sum of sine waves. */
#ifndef TRUNDLE_GROUND_WAVES_H
#define TRUNDLE_GROUND_WAVES_H

#include "../fixed/angle.h"
#include "ground.h"

trundle_status trundle_waves_prepare(trundle_prepared_ground *ground);

/* The height is within 1/4 LSB, and the slope within 2^-22 of max_slope. The base is 0. */
void trundle_waves_sample(const trundle_prepared_ground *ground, q16 origin, local x,
                          struct ground_sample *sum);

/* The same to 13 bits, for a third of the work. It leaves the base unset. With a the table's
 * nearest angle and d the rest, sin(a + d) = sin a + d cos a, and cos(a + d) = cos a - d sin a. */
ALWAYS_INLINE void sample_waves_roughly(const trundle_prepared_ground *ground, q16 x,
                                        struct ground_sample *sum) {
    const trundle_wave_term *wave = ground->waves;
    sum->height = 0;
    sum->slope_q25 = 0;
    sum->bend_q28 = 0;
    for (uint32_t left = ground->given.count; left > 0; left--, wave++) {
        struct direction a;
        uint32_t phase = wave->phase + (uint32_t)x * (uint32_t)wave->rate_high +
                         (uint32_t)((x >> 16) * (wave->rate_low >> 16));
        nearest_in_table(phase, &a);
        int32_t d_q20 = rescale(past_table(phase), 41, 17) * round_to(PI_Q29, 29, 3);
        int32_t cosine_q14 = rescale(a.cosine - rescale(a.sine, 30, 10) * d_q20, 30, 14);
        int32_t sine_q14 = rescale(a.sine + rescale(cosine_q14 * d_q20, 34, 30), 30, 14);
        sum->slope_q25 += rescale(rescale(wave->slope, 27, 14) * cosine_q14, 28, 25);
        sum->bend_q28 += wave->curvature * sine_q14;
        sum->height += rescale(mul_short(wave->amplitude, sine_q14), 23, LOCAL_Q);
    }
}

#endif
