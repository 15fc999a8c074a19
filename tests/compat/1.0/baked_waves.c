/* Written by `trundle bake`. Bake it again rather than edit it.
 * Ground: 0.5 sin(x + 0.25) + 0.0625 sin(2 x)
 * Vehicle: Outline
 */
#include <trundle/trundle.h>

#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= 1 && 1 <= TRUNDLE_BAKE_FORMAT)
#error "This release of trundle cannot read baked format 1: run trundle bake again"
#endif

/* Declare these where you use them. The scene needs no trundle_prepare. */
extern const trundle_scene baked_waves;
extern const int64_t baked_waves_origin_x, baked_waves_origin_y;

/* Whole metres: add them to the scene's x and y for the file's own coordinates. */
const int64_t baked_waves_origin_x = 0;
const int64_t baked_waves_origin_y = 0;

static const trundle_wave baked_waves_waves[] = {
    {
        .amplitude = 32768,
        .wavenumber = 65536,
        .phase = 16384,
    },
    {
        .amplitude = 4096,
        .wavenumber = 131072,
    },
};

static const trundle_point baked_waves_underside[] = {
    {-65536, 32768},
    {65536, 16384},
    {229376, 32768},
};

const trundle_scene baked_waves = {
    .ground =
        {
            .kind = &trundle_waves_kind,
            .count = 2,
            .waves = baked_waves_waves,
        },
    .vehicle =
        {
            .radius = 32768,
            .wheelbase = 163840,
            .track = 98304,
            .underside_count = 3,
            .underside = baked_waves_underside,
        },
    .prepared =
        {
            .format = 1,
            .shift = 7,
            .max_slope = 40960,
            .max_curvature = 49155,
            .reach = 555744,
            .noise = 2,
            .grain = 32768,
            .single_peak = 1,
            .last_step = 2189,
            .first_guess = 4986880,
            .wheelbase_squared = 419430400,
            .waves[0] =
                {
                    .height = 16777216,
                    .phase = 170891319,
                    .rate_high = 10430,
                    .rate_low = 1625002897,
                    .slope = 67108864,
                    .bend = 8192,
                },
            .waves[1] =
                {
                    .height = 2097152,
                    .rate_high = 20861,
                    .rate_low = -1044961502,
                    .slope = 16777216,
                    .bend = 4096,
                },
        },
};
