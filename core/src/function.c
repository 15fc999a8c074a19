/* Ground given by the caller's own function. */
#include "smooth.h"

/* The central difference that scene.h describes, in Q24. At the span's ends it is taken a step in.
 */
static int64_t numerical_slope(const trundle_function *function, q16 x) {
    int32_t halvings = 0;
    while (function->max_curvature > Q16_ONE << (2 * halvings)) {
        halvings++;
    }
    q16 step = Q16_ONE / 32 >> halvings;
    q16 middle = clamp(x, Q16_MIN + step, Q16_MAX - step);
    int64_t rise = function->height(function->context, middle + step);
    rise -= function->height(function->context, middle - step);
    return trundle_product(saturate(rise), 1 << (12 + halvings));
}

/* The function takes whole LSB, and its tangent covers the rest of the way. */
COMPACT static void sample(const trundle_scene *scene, fine x, ground_sample *result) {
    const trundle_function *function = scene->ground.function;
    q16 nearest = (q16)round_fine(x);
    int64_t slope = function->slope == NULL ? numerical_slope(function, nearest)
                                            : to_fine(function->slope(function->context, nearest));
    /* The searches' arithmetic relies on this range, whatever the function returns. */
    int32_t limit = TRUNDLE_MAX_FUNCTION_SLOPE * FINE_LSB;
    int32_t held = clamp(saturate(slope), -limit, limit);
    result->slope = held;
    result->height =
        to_fine(function->height(function->context, nearest)) + (((held >> 8) * (int8_t)x) >> 16);
}

COMPACT static trundle_status prepare(trundle_scene *scene, trundle_piece *pieces,
                                      uint32_t capacity) {
    const trundle_function *function = scene->ground.function;
    (void)pieces;
    (void)capacity;
    if (function == NULL || function->height == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (function->max_slope <= 0 || function->max_slope > TRUNDLE_MAX_FUNCTION_SLOPE ||
        function->max_curvature <= 0 || function->max_curvature > TRUNDLE_MAX_FUNCTION_CURVATURE) {
        return TRUNDLE_BAD_SMOOTHNESS;
    }
    scene->prepared.max_slope = function->max_slope;
    scene->prepared.max_curvature = function->max_curvature;
    scene->prepared.noise = FINE_LSB + FINE_LSB / 8;
    scene->prepared.grain = trundle_ratio(function->max_slope, function->max_curvature) >> 8;
    trundle_smooth_prepare(scene);
    return TRUNDLE_OK;
}

const trundle_ground_kind trundle_function_kind = {
    .prepare = prepare,
    .sample = sample,
    .rest = trundle_smooth_rest,
    .touch = trundle_smooth_touch,
    .enclose = trundle_smooth_enclose,
    .front = trundle_smooth_front,
};
