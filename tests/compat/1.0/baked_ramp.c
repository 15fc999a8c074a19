/* Written by `trundle bake`. Bake it again rather than edit it.
 * Ground: ramp.csv
 * Vehicle: Outline
 */
#include <trundle/trundle.h>

#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= 1 && 1 <= TRUNDLE_BAKE_FORMAT)
#error "This release of trundle cannot read baked format 1: run trundle bake again"
#endif

/* Declare these where you use them. The scene needs no trundle_prepare. */
extern const trundle_scene baked_ramp;
extern const int64_t baked_ramp_origin_x, baked_ramp_origin_y;

/* Whole metres: add them to the scene's x and y for the file's own coordinates. */
const int64_t baked_ramp_origin_x = 0;
const int64_t baked_ramp_origin_y = 0;

static const trundle_point baked_ramp_points[] = {
    {-1310720, 0},
    {0, 0},
    {1048576, 786432},
    {1966080, 786432},
};

static const trundle_piece baked_ramp_pieces[] = {
    {
        .length = -140651589009408,
        .x = -2147483648,
        .y = 32768,
        .u = 1073741824,
    },
    {
        .length = 0,
        .x = -1310720,
        .y = 32768,
        .u = 1073741824,
        .slope_shift = 30,
    },
    {
        .length = 85183518720,
        .x = -10923,
        .y = 32768,
        .u = 858993459,
        .v = 644245094,
        .slope = 805306368,
        .x_low = 88,
        .slope_shift = 30,
    },
    {
        .length = 170367036800,
        .x = 1028915,
        .y = 812646,
        .u = 1048576,
        .v = 786432,
        .x_low = 53,
        .y_low = 104,
        .shape = 1,
    },
    {
        .length = 171748944112,
        .x = 1048576,
        .y = 819200,
        .u = 1073741824,
        .slope_shift = 30,
    },
    {
        .length = 231878486256,
        .x = 1966080,
        .y = 819200,
        .u = 1073741824,
        .slope_shift = 30,
    },
    {
        .length = 140840517757168,
        .x = 2147483647,
        .y = 819200,
        .u = 1073741824,
    },
};

static const trundle_point baked_ramp_underside[] = {
    {-65536, 32768},
    {65536, 16384},
    {229376, 32768},
};

const trundle_scene baked_ramp = {
    .ground =
        {
            .kind = &trundle_profile_kind,
            .count = 4,
            .points = baked_ramp_points,
        },
    .vehicle =
        {
            .radius = 32768,
            .wheelbase = 163840,
            .track = 98304,
            .underside_count = 3,
            .underside = baked_ramp_underside,
        },
    .prepared =
        {
            .format = 1,
            .shift = 7,
            .piece_count = 7,
            .wheelbase_squared = 419430400,
            .pieces = baked_ramp_pieces,
        },
};
