#include "../include/trundle/status.h"

const char *trundle_status_text(trundle_status status) {
    static const char *const texts[] = {
        [TRUNDLE_OK] = "ok",
        [TRUNDLE_UNREACHABLE] = "the wheel cannot touch there",
        [TRUNDLE_OUT_OF_SPAN] = "too near the limit of +-32768 m",
        [TRUNDLE_NULL_ARGUMENT] = "a pointer is NULL",
        [TRUNDLE_NOT_PREPARED] = "the scene is not prepared",
        [TRUNDLE_BAD_RADIUS] = "radius must be 0 to 20 m",
        [TRUNDLE_BAD_WHEELBASE] = "wheelbase must be 0.01 to 500 m",
        [TRUNDLE_BAD_TRACK] = "track must be 0 to 500 m",
        [TRUNDLE_BAD_UNDERSIDE] = "underside needs 2 or more points, tail first, within 1000 m",
        [TRUNDLE_BAD_WAVE_COUNT] = "more than 4 waves",
        [TRUNDLE_BAD_AMPLITUDE] = "wave amplitude is over 50 m",
        [TRUNDLE_BAD_WAVENUMBER] = "wavenumber is over 50 rad/m",
        [TRUNDLE_BAD_WAVE_SLOPE] = "wave slope is over 8",
        [TRUNDLE_TOO_FEW_STATIONS] = "a profile needs 2 stations",
        [TRUNDLE_UNSORTED_STATIONS] = "stations are out of order",
        [TRUNDLE_PROFILE_TOO_LONG] = "the profile is too long",
        [TRUNDLE_TOO_FEW_PIECES] = "too few pieces",
        [TRUNDLE_BAD_SMOOTHNESS] = "max_slope must be in (0, 16], max_curvature in (0, 1600]",
        [TRUNDLE_BAD_POSE] = "not a pose of this scene",
        [TRUNDLE_NO_UNDERSIDE] = "the vehicle has no underside",
        [TRUNDLE_NO_SPIN] = "radius 0 has no spin",
    };
    return (uint32_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
