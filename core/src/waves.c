/* Checks and prepares a sum of waves. */
#include "waves.h"
#include "smooth.h"

/* 2^32 / 2 pi = TURNS_HIGH + TURNS_LOW / 2^30, and 2^16 / 2 pi = 10430 + PHASE_LOW / 2^30 */
#define TURNS_HIGH 683565276
#define TURNS_LOW (-454803117)
#define PHASE_LOW 406250724

/* Rounding A and K to Q16.16 may lift a slope of exactly 8 a little. */
#define SLOPE_SLACK (Q16_ONE / 128)

/* The most that radius times curvature may be on gentle ground. */
#define GENTLE_TIGHTNESS Q16_RATIO(3, 4)

ALWAYS_INLINE void set_rate(trundle_prepared_wave *wave, q16 wavenumber) {
    int64_t rate = trundle_product(wavenumber, TURNS_HIGH) + mul_q30(wavenumber, TURNS_LOW);
    wave->rate_low = (int32_t)rate;
    wave->rate_high = (int32_t)(rate >> 32) + (wave->rate_low < 0);
}

ALWAYS_INLINE trundle_status add_wave(trundle_scene *scene, const trundle_wave *given,
                                      trundle_prepared_wave *wave) {
    trundle_prepared *prepared = &scene->prepared;
    uint32_t wavenumber = magnitude(given->wavenumber);
    if (magnitude(given->amplitude) > TRUNDLE_MAX_AMPLITUDE) {
        return TRUNDLE_BAD_AMPLITUDE;
    }
    if (wavenumber > TRUNDLE_MAX_WAVENUMBER) {
        return TRUNDLE_BAD_WAVENUMBER;
    }
    wave->height = given->amplitude * 512;
    wave->slope = trundle_scale(given->amplitude, given->wavenumber, 32);
    uint32_t slope = (magnitude(wave->slope) + 2047) >> 11; /* rounded up, to be a limit */
    if (slope > TRUNDLE_MAX_WAVE_SLOPE + SLOPE_SLACK) {
        return TRUNDLE_BAD_WAVE_SLOPE;
    }
    prepared->max_slope += (q16)slope;
    prepared->max_curvature += (q16)trundle_share(slope, wavenumber, Q16_ONE) + 1;
    uint32_t grain = trundle_share(Q16_ONE, Q16_ONE, wavenumber);
    if (grain < (uint32_t)prepared->grain) {
        prepared->grain = (q16)grain;
    }
    /* Cut to 16 bits, which hold all of it on gentle ground. */
    int32_t curvature = trundle_scale(wave->slope, given->wavenumber, 1 << 19); /* Q24 */
    wave->bend = (int16_t)trundle_scale(curvature, scene->vehicle.radius, 1 << 25);

    /* In turns, the phase is what a wavenumber of 1 would gain over that many metres. */
    wave->phase =
        (uint32_t)given->phase * (TURNS_HIGH >> 16) + (uint32_t)mul_q30(given->phase, PHASE_LOW);
    set_rate(wave, given->wavenumber);
    return TRUNDLE_OK;
}

/* A step s along the tangent misses by about s^2 times a sum of curvatures: the path's, the
 * contact's as it slips round the wheel, and the wheelbase circle's. The last step keeps that to
 * 0.2 LSB. */
ALWAYS_INLINE void prepare_gentle(trundle_scene *scene, q16 tightness) {
    trundle_prepared *prepared = &scene->prepared;
    q16 wheelbase = scene->vehicle.wheelbase;
    q16 bending = prepared->max_curvature + trundle_scale(tightness, Q16_ONE, prepared->grain);
    q16 curvature = trundle_scale(bending, Q16_ONE, Q16_ONE - tightness) +
                    trundle_scale(Q16_ONE, Q16_ONE, wheelbase);
    /* On short waves it is kept to less, or the misses would add up in the distance rolled. */
    q16 share = prepared->grain < Q16_ONE / 8 ? prepared->grain : Q16_ONE / 8;
    int32_t step_squared =
        trundle_scale((1 << 29) / 5, share, curvature > Q16_ONE ? curvature : Q16_ONE);
    prepared->last_step = root_of_product(step_squared, 1);
    /* The mean chord's slope costs about S^2 / 8 of its length. */
    int32_t slope = prepared->max_slope >> 12;
    prepared->first_guess = wheelbase * LOCAL_LSB - (wheelbase >> 6) * slope * slope;
}

COMPACT static trundle_status prepare(trundle_scene *scene, trundle_piece *pieces,
                                      uint32_t capacity) {
    trundle_prepared *prepared = &scene->prepared;
    (void)pieces;
    (void)capacity;
    if (scene->ground.count > TRUNDLE_MAX_WAVES) {
        return TRUNDLE_BAD_WAVE_COUNT;
    }
    if (scene->ground.count > 0 && scene->ground.waves == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    prepared->noise = 2;
    prepared->grain = Q16_INT(16); /* as good as any larger size */
    prepared->max_curvature = 1;   /* never 0, since steps are divided by it */
    for (uint32_t i = 0; i < scene->ground.count; i++) {
        trundle_status status = add_wave(scene, &scene->ground.waves[i], &prepared->waves[i]);
        if (status != TRUNDLE_OK) {
            return status;
        }
    }
    q16 tightness = trundle_smooth_prepare(scene);
    if (prepared->max_slope <= Q16_ONE && tightness <= GENTLE_TIGHTNESS) {
        prepare_gentle(scene, tightness);
    }
    /* On one wave, a wheel always rests on the flank below it. That ends within a half wavelength,
     * pi grains, and nothing else holds the wheel that near. */
    if (scene->ground.count == 1) {
        prepared->single_peak = 1;
        local flank = prepared->grain * 201 >> 1;
        prepared->reach = flank < prepared->reach ? flank : prepared->reach;
    }
    return TRUNDLE_OK;
}

const trundle_ground_kind trundle_waves_kind = {
    .prepare = prepare,
    .sample = trundle_sum_waves,
    .rest = trundle_waves_rest,
    .touch = trundle_waves_touch,
    .enclose = trundle_smooth_enclose,
    .front = trundle_waves_front,
};
