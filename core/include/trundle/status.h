/* What a call returns. A value keeps its number in every release. */
#ifndef TRUNDLE_STATUS_H
#define TRUNDLE_STATUS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Not the enum itself, whose size differs between processors. */
typedef int32_t trundle_status;

enum {
    TRUNDLE_OK = 0,
    TRUNDLE_UNREACHABLE = 1,   /* a wheel of this size cannot touch that contact */
    TRUNDLE_OUT_OF_SPAN = 2,   /* a coordinate would leave Q16.16's +-32768 m */
    TRUNDLE_NULL_ARGUMENT = 3, /* a required pointer is NULL */
    TRUNDLE_NOT_PREPARED = 4,  /* the scene is zeroed, or its preparation failed */
    TRUNDLE_BAD_RADIUS = 5,
    TRUNDLE_BAD_WHEELBASE = 6,
    TRUNDLE_BAD_TRACK = 7,
    TRUNDLE_BAD_UNDERSIDE = 8,
    TRUNDLE_BAD_WAVE_COUNT = 9,
    TRUNDLE_BAD_AMPLITUDE = 10,
    TRUNDLE_BAD_WAVENUMBER = 11,
    TRUNDLE_BAD_WAVE_SLOPE = 12,
    TRUNDLE_TOO_FEW_STATIONS = 13,
    TRUNDLE_UNSORTED_STATIONS = 14,
    TRUNDLE_PROFILE_TOO_LONG = 15, /* too many points, or a path too long to measure */
    TRUNDLE_TOO_FEW_PIECES = 16,   /* see TRUNDLE_PIECES_FOR */
    TRUNDLE_BAD_SMOOTHNESS = 17,   /* a function's max_slope or max_curvature */
    TRUNDLE_BAD_POSE = 18,         /* a wheel or pose that this scene cannot have given */
    TRUNDLE_NO_UNDERSIDE = 19,
    TRUNDLE_NO_SPIN = 20,
    TRUNDLE_OUT_OF_REACH = 21, /* no wheel rests at that distance: a trailer hangs in the air */
    TRUNDLE_BAD_HITCH = 22,    /* or coupling */
    TRUNDLE_BAD_TRAILER_COUNT = 23,
    TRUNDLE_BAD_HEIGHTS = 24, /* their form, scale, spacing or count */
    TRUNDLE_BAD_WIDTH = 25,
    TRUNDLE_BAD_DISTANCE = 26, /* of a reach or a step */
    TRUNDLE_STEEP = 27,        /* no pose was found on a surface that is steeper than 1 */
    TRUNDLE_OFF_SURFACE = 28,  /* beyond a height map's edge, or over a missing height */
    TRUNDLE_JACKKNIFE = 29,
    TRUNDLE_BAD_STEER = 30,
    TRUNDLE_CELLS_TOO_SMALL = 31, /* for this vehicle */
    TRUNDLE_TOO_BIG_FOR_SURFACE = 32,
    TRUNDLE_TRACK_TOO_NARROW = 33, /* for a surface */
    TRUNDLE_CANNOT_BAKE = 34,
    TRUNDLE_BAD_MESH = 35,
    TRUNDLE_BAD_TYRE = 36,
    TRUNDLE_BAD_SUSPENSION = 37,
    TRUNDLE_BAD_LIMIT = 38,
    TRUNDLE_NO_CENTRE_OF_MASS = 39,
    /* What stops a drive or an arc on a surface: */
    TRUNDLE_STEP_TOO_HIGH = 40,
    TRUNDLE_TILTED = 41, /* past max_tilt */
    TRUNDLE_TIPS = 42,
    TRUNDLE_JOINT_AT_LIMIT = 43, /* past max_twist, max_rocker or max_bogie */
    TRUNDLE_SCRAPES = 44
};

/* The cause in a few words, with the allowed range where there is one. Never NULL. */
const char *trundle_status_text(trundle_status status);

#ifdef __cplusplus
}
#endif

#endif
