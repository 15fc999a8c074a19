#include "function.h"

#include "peak.h"

/* The numerical derivative's step h is 2^-bits m, as ground.h says. */
COMPACT static int32_t step_bits(const trundle_function *function) {
    int32_t bits = 5;
    for (q16 curvature = Q16_ONE; curvature < function->max_curvature; curvature *= 4) {
        bits++;
    }
    return bits;
}

/* (height(x + h) - height(x - h)) / 2h. At the span's ends it is taken a step in. */
COMPACT static q16 central_difference(const trundle_function *function, q16 x) {
    int32_t bits = step_bits(function);
    q16 h = Q16_ONE >> bits;
    q16 middle = clamp(x, Q16_MIN + h, Q16_MAX - h);
    q16 ahead = function->height(function->context, middle + h);
    q16 rise = wrapping_sub(ahead, function->height(function->context, middle - h));
    return (q16)((uint32_t)rise << (bits - 1));
}

/* The function takes whole LSB, and its tangent covers the rest of the way. */
COMPACT void trundle_function_sample(const trundle_prepared_ground *ground, q16 origin, local x,
                                     struct ground_sample *sample) {
    const trundle_function *function = ground->given.function;
    q16 nearest = from_local(x, origin);
    local rest = x - local_length(round_to(x, LOCAL_Q, 16));
    q16 slope = function->slope != NULL ? function->slope(function->context, nearest)
                                        : central_difference(function, nearest);
    /* The searches' arithmetic relies on this range, whatever the function returns. */
    slope = clamp(slope, -TRUNDLE_MAX_FUNCTION_SLOPE, TRUNDLE_MAX_FUNCTION_SLOPE);
    sample->slope_q25 = rescale(slope, 16, 25);
    sample->height = round_to(slope * rest, 16 + LOCAL_Q, LOCAL_Q);
    sample->base = function->height(function->context, nearest);
}

COMPACT trundle_status trundle_function_prepare(trundle_prepared_ground *ground) {
    const trundle_function *function = ground->given.function;
    if (function == NULL || function->height == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (function->max_slope <= 0 || function->max_slope > TRUNDLE_MAX_FUNCTION_SLOPE ||
        function->max_curvature <= 0 || function->max_curvature > TRUNDLE_MAX_FUNCTION_CURVATURE) {
        return TRUNDLE_BAD_SMOOTHNESS;
    }
    ground->max_slope = function->max_slope;
    ground->max_curvature = function->max_curvature;
    ground->height_noise = LOCAL_LSB + LOCAL_LSB / 8;
    ground->slope_noise = function->slope != NULL ? 1 : ONE(step_bits(function));
    /* The limits say nothing of ripples. Half of this is a few of the derivative's steps. */
    ground->feature_size = 8 * (Q16_ONE >> step_bits(function));
    trundle_prepare_peaks(ground, 0);
    return TRUNDLE_OK;
}
