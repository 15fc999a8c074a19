/* Ground that is a sum of sine waves. */
#ifndef TRUNDLE_GROUND_WAVES_H
#define TRUNDLE_GROUND_WAVES_H

#include "../fixed/angle.h"
#include "ground.h"

trundle_status trundle_waves_prepare(trundle_prepared_ground *ground);

/* The height is within 1/4 LSB, and the slope within 2^-22 of max_slope. The base is 0. */
void trundle_waves_sample(const trundle_prepared_ground *ground, q16 origin, local x,
                          struct ground_sample *sum);

/* The same from the table's nearest angles, which are up to 0.003 rad off, for a third of the work.
 * It leaves the base unset. */
ALWAYS_INLINE void sample_waves_roughly(const trundle_prepared_ground *ground, q16 x,
                                        struct ground_sample *sum) {
    const trundle_wave_term *wave = ground->waves;
    const trundle_wave_term *end = wave + ground->given.count;
    sum->height = 0;
    sum->slope_q25 = 0;
    sum->bend_q28 = 0;
    for (; wave != end; wave++) {
        struct direction unit;
        nearest_in_table(wave->phase + (uint32_t)x * (uint32_t)wave->rate_high +
                             (uint32_t)((x >> 16) * (wave->rate_low >> 16)),
                         &unit);
        const int32_t sine_q14 = rescale(unit.sine, 30, 14);
        sum->slope_q25 += rescale(wave->slope, 27, 11) * rescale(unit.cosine, 30, 14);
        sum->bend_q28 += wave->curvature * sine_q14;
        sum->height += mul_short(rescale(wave->amplitude, 25, 23), sine_q14);
    }
}

#endif
