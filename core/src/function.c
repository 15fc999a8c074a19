/* Ground given by the caller's own function. */
#include "smooth.h"

/* The central difference that scene.h describes. At the span's ends it is taken a step in. */
ALWAYS_INLINE q16 numerical_slope(const trundle_function *function, q16 x) {
    q16 step = Q16_ONE / 32;
    int32_t per_step = 16;
    for (q16 curvature = Q16_ONE; curvature < function->max_curvature; curvature *= 4) {
        step >>= 1;
        per_step *= 2;
    }
    q16 middle = clamp(x, Q16_MIN + step, Q16_MAX - step);
    uint32_t rise = (uint32_t)function->height(function->context, middle + step);
    rise -= (uint32_t)function->height(function->context, middle - step);
    return (q16)(rise * (uint32_t)per_step);
}

/* The function takes whole LSB, and its tangent covers the rest of the way. */
COMPACT static void sample(const trundle_scene *scene, q16 origin, local x, ground_sample *result) {
    const trundle_function *function = scene->ground.function;
    q16 nearest = from_local(x, origin);
    q16 slope = function->slope != NULL ? function->slope(function->context, nearest)
                                        : numerical_slope(function, nearest);
    /* The searches' arithmetic relies on this range, whatever the function returns. */
    slope = clamp(slope, -TRUNDLE_MAX_FUNCTION_SLOPE, TRUNDLE_MAX_FUNCTION_SLOPE);
    result->slope = slope * 512;
    result->height = (slope * (int8_t)((uint32_t)x * 8)) >> 17;
    result->base.height = function->height(function->context, nearest);
}

/* A function may be at any height, so the origin goes to the ground before the rear wheel is
 * sought. */
COMPACT static void go_to_ground(search *s) {
    const trundle_function *function = s->scene->ground.function;
    s->y = function->height(function->context, s->x);
    if (magnitude(s->y) > Q16_MAX - 3 * LOCAL_LIMIT) {
        s->status = TRUNDLE_OUT_OF_SPAN;
    }
}

/* Moves the origin up to the rear wheel. */
COMPACT static void go_to_rear(search *s) {
    s->y = from_local(s->rear.y & -LOCAL_LSB, s->y);
    s->rear.y &= LOCAL_LSB - 1;
}

COMPACT static void rest(search *s, local x, spot *wheel) {
    if (wheel == &s->rear) {
        go_to_ground(s);
    }
    trundle_smooth_rest(s, x, wheel);
    if (wheel == &s->rear) {
        go_to_rear(s);
    }
}

COMPACT static void touch(search *s) {
    go_to_ground(s);
    trundle_smooth_touch(s);
    go_to_rear(s);
}

static void front(search *s) {
    smooth_front(s);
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
    scene->prepared.noise = LOCAL_LSB + LOCAL_LSB / 8;
    scene->prepared.grain = trundle_scale(function->max_slope, Q16_ONE, function->max_curvature);
    trundle_smooth_prepare(scene);
    return TRUNDLE_OK;
}

const trundle_ground_kind trundle_function_kind = {
    .prepare = prepare,
    .sample = sample,
    .rest = rest,
    .touch = touch,
    .enclose = trundle_smooth_enclose,
    .front = front,
};
