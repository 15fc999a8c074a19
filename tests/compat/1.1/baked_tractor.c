/* Written by trundle_bake: the tractor and the trailer of api_line.c, on its ramp. */
#include <trundle/trundle.h>

static const trundle_point baked_tractor_points[] = {
    {-1310720, 0},
    {0, 0},
    {1048576, 786432},
    {1966080, 786432},
};

static const trundle_point baked_tractor_underside[] = {
    {0, 16384},
    {131072, 16384},
};

static const trundle_piece baked_tractor_pieces[] = {
    TRUNDLE_PIECE_2(-140651589009408, -2147483648, 49152, 1073741824, 0, 0, 0, 0, 0, 0),
    TRUNDLE_PIECE_2(0, -1310720, 49152, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(84825604352, -16384, 49152, 858993459, 644245094, 805306368, 1, 0, 30, 0),
    TRUNDLE_PIECE_2(169651208673, 1019084, 825753, 1048576, 786432, 0, 206, 155, 0, 1),
    TRUNDLE_PIECE_2(171724070373, 1048576, 835584, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(231853612517, 1966080, 835584, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(140840492883429, 2147483647, 835584, 1073741824, 0, 0, 0, 0, 0, 0),
};

static const trundle_piece baked_tractor_front_pieces[] = {
    TRUNDLE_PIECE_2(-140651589009408, -2147483648, 24576, 1073741824, 0, 0, 0, 0, 0, 0),
    TRUNDLE_PIECE_2(0, -1310720, 24576, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(85362475520, -8192, 24576, 858993459, 644245094, 805306368, 2, 0, 30, 0),
    TRUNDLE_PIECE_2(170724950598, 1033830, 806092, 1048576, 786432, 0, 104, 206, 0, 1),
    TRUNDLE_PIECE_2(171761381166, 1048576, 811008, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(231890923310, 1966080, 811008, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(140840530194222, 2147483647, 811008, 1073741824, 0, 0, 0, 0, 0, 0),
};

extern const trundle_scene baked_tractor;
const trundle_scene baked_tractor = TRUNDLE_SCENE_2(
    TRUNDLE_GROUND_2(&trundle_profile_kind, 0, baked_tractor_points, 4),
    TRUNDLE_VEHICLE_2(baked_tractor_underside, 2, 49152, 147456, 0, 24576, 131072, -65536, 32768),
    TRUNDLE_LINK_2(4783679, 7, 349175793, 147456, -24576),
    TRUNDLE_PATH_2(49152, 2147319807, 0, 0, 0, baked_tractor_pieces, 7,
                   TRUNDLE_GROUND_2(&trundle_profile_kind, 0, baked_tractor_points, 4), 0, 0, 0, 0,
                   0, 0, TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0), TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0)),
    TRUNDLE_PATH_2(24576, 2147368959, 0, 0, 0, baked_tractor_front_pieces, 7,
                   TRUNDLE_GROUND_2(&trundle_profile_kind, 0, baked_tractor_points, 4), 0, 0, 0, 0,
                   0, 0, TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0), TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0)));

static const trundle_point baked_tractor_underside_1[] = {
    {0, 16384},
    {131072, 16384},
};

static const trundle_piece baked_tractor_pieces_1[] = {
    TRUNDLE_PIECE_2(-140651589009408, -2147483648, 16384, 1073741824, 0, 0, 0, 0, 0, 0),
    TRUNDLE_PIECE_2(0, -1310720, 16384, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(85541432576, -5462, 16384, 858993459, 644245094, 805306368, 173, 0, 30, 0),
    TRUNDLE_PIECE_2(171082864454, 1038745, 799539, 1048576, 786432, 0, 155, 52, 0, 1),
    TRUNDLE_PIECE_2(171773818098, 1048576, 802816, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(231903360242, 1966080, 802816, 1073741824, 0, 0, 0, 0, 30, 0),
    TRUNDLE_PIECE_2(140840542631154, 2147483647, 802816, 1073741824, 0, 0, 0, 0, 0, 0),
};

extern const trundle_train baked_tractor_train;
const trundle_train baked_tractor_train = TRUNDLE_TRAIN_2(
    &baked_tractor, 1,
    TRUNDLE_TRAILER_2(baked_tractor_underside_1, 2, 16384, 65536, 65536, 196608, 32768, 0, 0),
    TRUNDLE_LINK_2(6313264, 7, 608174168, 196608, 16384),
    TRUNDLE_PATH_2(16384, 2147385343, 0, 0, 0, baked_tractor_pieces_1, 7,
                   TRUNDLE_GROUND_2(&trundle_profile_kind, 0, baked_tractor_points, 4), 0, 0, 0, 0,
                   0, 0, TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0), TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0)),
    TRUNDLE_NO_TRAILER_2, TRUNDLE_NO_LINK_2, TRUNDLE_NO_PATH_2, TRUNDLE_NO_TRAILER_2,
    TRUNDLE_NO_LINK_2, TRUNDLE_NO_PATH_2);
