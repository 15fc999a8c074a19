/* y = sum of A sin(K x + phase). Each derivative is at most the sum of |A| K^n. */
#include "waves.h"

#include "../fixed/divide.h"
#include "peak.h"

/* 2^32 / 2 pi, the Q32 turns in a radian: its nearest whole number, and the rest in Q30. */
#define TURNS_PER_RADIAN INT32_C(683565276)
#define TURNS_PER_RADIAN_REST INT32_C(-454803117)

/* Rounding A and K to Q16.16 may lift a slope of exactly 8 a little. */
#define SLOPE_SLACK (Q16_ONE / 128)

/* As good as any larger size. */
#define LARGEST_FEATURE Q16_INT(16)

/* a b, never too low. */
COMPACT static q16 mul_up(q16 a, q16 b) {
    return (q16)(trundle_product(a, b) >> 16) + 1;
}

/* Adds the wave to the ground's limits, and to a Q32 limit on its fourth derivative. */
ALWAYS_INLINE trundle_status add_wave(trundle_prepared_ground *ground, const trundle_wave *given,
                                      trundle_wave_term *wave, int64_t *max_fourth) {
    if (magnitude(given->amplitude) > TRUNDLE_MAX_AMPLITUDE) {
        return TRUNDLE_BAD_AMPLITUDE;
    }
    if (magnitude(given->wavenumber) > TRUNDLE_MAX_WAVENUMBER) {
        return TRUNDLE_BAD_WAVENUMBER;
    }
    wave->amplitude = rescale(given->amplitude, 16, 25);
    wave->slope = trundle_muldiv(given->amplitude, given->wavenumber, ONE(32 - 27));
    q16 slope = (q16)((magnitude(wave->slope) + ONE(27 - 16) - 1) >> (27 - 16)); /* rounded up */
    if (slope > TRUNDLE_MAX_WAVE_SLOPE + SLOPE_SLACK) {
        return TRUNDLE_BAD_WAVE_SLOPE;
    }
    q16 wavenumber = (q16)magnitude(given->wavenumber);
    q16 curvature = mul_up(slope, wavenumber);
    ground->max_slope += slope;
    ground->max_curvature += curvature;
    *max_fourth += trundle_product(curvature, mul_up(wavenumber, wavenumber));
    ground->feature_size =
        least(ground->feature_size, trundle_muldiv(Q16_ONE, Q16_ONE, wavenumber));
    wave->curvature = with_sign((uint32_t)curvature, given->amplitude); /* Q16, until all are in */

    int64_t rate_q64 = trundle_product(given->wavenumber, TURNS_PER_RADIAN) +
                       trundle_mul_q30(given->wavenumber, TURNS_PER_RADIAN_REST);
    wave->rate_low = (int32_t)rate_q64;
    wave->rate_high = (int32_t)((rate_q64 - wave->rate_low) >> 32);
    wave->phase = trundle_phase_of(given->phase) + 1; /* which a rough product will lose */
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_waves_prepare(trundle_prepared_ground *ground) {
    const uint32_t count = ground->given.count;
    int64_t max_fourth = 1;
    if (count > TRUNDLE_MAX_WAVES) {
        return TRUNDLE_BAD_WAVE_COUNT;
    }
    if (count > 0 && ground->given.waves == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    ground->height_noise = LOCAL_LSB / 16;

    ground->feature_size = LARGEST_FEATURE;
    ground->max_curvature = 1; /* never 0, since it is divided by */
    for (uint32_t i = 0; i < count; i++) {
        trundle_status status =
            add_wave(ground, &ground->given.waves[i], &ground->waves[i], &max_fourth);
        if (status != TRUNDLE_OK) {
            return status;
        }
    }
    for (trundle_wave_term *wave = ground->waves; wave != ground->waves + count; wave++) {
        wave->curvature = trundle_muldiv(wave->curvature, ONE(14), ground->max_curvature);
    }
    trundle_prepare_peaks(ground, max_fourth);
    return TRUNDLE_OK;
}

HOT void trundle_waves_sample(const trundle_prepared_ground *ground, q16 origin, local x,
                              struct ground_sample *sum) {
    const trundle_wave_term *wave = ground->waves;
    const trundle_wave_term *end = wave + ground->given.count;
    const q16 whole = wrapping_add(origin, rescale(x, LOCAL_Q, 16));
    /* Each rough product is about 1 short. */
    int32_t height_q23 = (int32_t)ground->given.count;
    sum->slope_q25 = height_q23;
    sum->bend_q28 = 0;
    sum->base = 0;
    for (; wave != end; wave++) {
        struct direction unit;
        sine_and_cosine(
            wave->phase + (uint32_t)whole * (uint32_t)wave->rate_high +
                (uint32_t)rescale((x & (LOCAL_LSB - 1)) * wave->rate_high, LOCAL_Q, 16) +
                (uint32_t)mul_high_rough(whole, wave->rate_low),
            &unit);
        sum->slope_q25 += mul_high_rough(wave->slope, unit.cosine);
        sum->bend_q28 += wave->curvature * rescale(unit.sine, 30, 14);
        height_q23 += mul_high_rough(wave->amplitude, unit.sine);
    }
    sum->height = round_to(height_q23, 23, LOCAL_Q);
}
