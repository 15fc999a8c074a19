/* Prepares a sum of waves, and sends gentle ones down the fast path. */
#include "waves.h"
#include "smooth.h"

/* 2^32 / 2 pi = TURNS_HIGH + TURNS_LOW / 2^32 */
#define TURNS_HIGH 683565276
#define TURNS_LOW (-1819212470)

/* Rounding A and K to Q16.16 may lift a slope of exactly 8 a little. */
#define SLOPE_SLACK (Q16_ONE / 128)

/* The most that radius times curvature may be on gentle ground. */
#define GENTLE_TIGHTNESS Q16_RATIO(3, 4)

COMPACT static void set_rate(trundle_prepared_wave *wave, q16 wavenumber) {
    int64_t rate =
        trundle_product(wavenumber, TURNS_HIGH) + (trundle_product(wavenumber, TURNS_LOW) >> 32);
    wave->rate_low = (int32_t)rate;
    wave->rate_high = (int32_t)(rate >> 32) + (wave->rate_low < 0);
}

/* a * b / 2^16, rounded up, since it is to be a limit. */
COMPACT static q16 limit_of_product(q16 a, q16 b) {
    return (q16)((trundle_product(a, b) + 0xFFFF) >> 16);
}

static trundle_status add_wave(trundle_scene *scene, const trundle_wave *given,
                               trundle_prepared_wave *wave) {
    uint32_t wavenumber = magnitude(given->wavenumber);
    if (magnitude(given->amplitude) > TRUNDLE_MAX_AMPLITUDE) {
        return TRUNDLE_BAD_AMPLITUDE;
    }
    if (wavenumber > TRUNDLE_MAX_WAVENUMBER) {
        return TRUNDLE_BAD_WAVENUMBER;
    }
    q16 slope = limit_of_product((q16)magnitude(given->amplitude), (q16)wavenumber);
    if (slope > TRUNDLE_MAX_WAVE_SLOPE + SLOPE_SLACK) {
        return TRUNDLE_BAD_WAVE_SLOPE;
    }
    scene->prepared.max_slope += slope;
    scene->prepared.max_curvature += limit_of_product(slope, (q16)wavenumber);
    q16 grain = trundle_ratio(Q16_ONE, wavenumber) >> 8;
    if (slope != 0 && grain < scene->prepared.grain) {
        scene->prepared.grain = grain;
    }

    /* In turns, the phase is what a wavenumber of 1 would gain over that many metres. */
    set_rate(wave, Q16_ONE);
    wave->phase = (uint32_t)given->phase * (uint32_t)wave->rate_high +
                  (uint32_t)(trundle_product(given->phase, wave->rate_low) >> 32);
    set_rate(wave, given->wavenumber);
    wave->height = given->amplitude * 512;
    wave->slope = (int32_t)(trundle_product(given->amplitude, given->wavenumber) >> 5);
    return TRUNDLE_OK;
}

/* A step s along the tangent misses by about s^2 times a sum of curvatures: the path's, the
 * contact's as it slips round the wheel, and the wheelbase circle's. The last step keeps that to
 * 0.2 LSB. */
static void prepare_gentle(trundle_scene *scene, q16 tightness) {
    trundle_prepared *prepared = &scene->prepared;
    q16 wheelbase = scene->vehicle.wheelbase;
    q16 bending = prepared->max_curvature + (trundle_ratio(tightness, prepared->grain) >> 8);
    q16 curvature =
        trundle_ratio(bending >> 8, Q16_ONE - tightness) + (trundle_ratio(Q16_ONE, wheelbase) >> 8);
    int32_t step = trundle_root(trundle_ratio(Q16_RATIO(4, 5), curvature));
    prepared->last_step = clamp(step, 32, 1 << 12);
    prepared->wheelbase_squared =
        (int32_t)(trundle_product(wheelbase << prepared->shift, wheelbase << prepared->shift) >>
                  30);
    /* The mean chord's slope costs about S^2 / 8 of its length. */
    prepared->first_guess =
        wheelbase * 32 -
        limit_of_product(wheelbase * 4, limit_of_product(prepared->max_slope, prepared->max_slope));
    for (uint32_t i = 0; i < scene->ground.count; i++) {
        trundle_prepared_wave *wave = &prepared->waves[i];
        int32_t curve = (int32_t)(trundle_product(wave->slope, scene->ground.waves[i].wavenumber) >>
                                  19); /* Q24 */
        wave->bend = (int32_t)(trundle_product(curve, scene->vehicle.radius) >> 25);
    }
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
    prepared->noise = FINE_LSB / 32;
    prepared->grain = Q16_INT(16);
    prepared->max_curvature = 1; /* never 0, since steps are divided by it */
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
        prepared->reach = clamp(prepared->reach, 0, prepared->grain * 804);
    }
    return TRUNDLE_OK;
}

COMPACT static void sample(const trundle_scene *scene, fine x, ground_sample *result) {
    wave_sum sum;
    trundle_sum_waves(scene, (q16)(x >> 8), (int32_t)(x & 255), &sum);
    result->height = (fine)sum.height * 2;
    result->slope = sum.slope >> 1;
}

static void rest(const trundle_scene *scene, fine x, spot *wheel) {
    (scene->prepared.last_step != 0 ? trundle_gentle_rest : trundle_smooth_rest)(scene, x, wheel);
}

static int32_t touch(const trundle_scene *scene, q16 x, spot *wheel) {
    return (scene->prepared.last_step != 0 ? trundle_gentle_touch : trundle_smooth_touch)(scene, x,
                                                                                          wheel);
}

static uint32_t front(const trundle_scene *scene, const spot *rear, spot *wheel) {
    return (scene->prepared.last_step != 0 ? trundle_gentle_front
                                           : trundle_smooth_front)(scene, rear, wheel);
}

const trundle_ground_kind trundle_waves_kind = {
    .prepare = prepare,
    .sample = sample,
    .rest = rest,
    .touch = touch,
    .enclose = trundle_smooth_enclose,
    .front = front,
};
