/* libfixmath's arithmetic. Built with its sine table, only the routines that use it are listed. */
#include "verify/benchmark/methods/method.h"

#include <libfixmath/fix16.h>

#ifndef FIXMATH_SIN_LUT
/* libfixmath has none, so this is what its users write. It overflows above 181. */
q16 fixmath_hypot(q16 x, q16 y);
q16 fixmath_hypot(q16 x, q16 y) {
    return fix16_sqrt(fix16_sq(x) + fix16_sq(y));
}

static q16 parse(q16 unused) {
    (void)unused;
    return fix16_from_str(routine_text);
}

static q16 print(q16 value) {
    fix16_to_str(value, routine_text, 5);
    return 0;
}
#endif

const struct bench_routine libfixmath_method[ROUTINE_COUNT] = {
    [ROUTINE_SIN] = {UNARY(fix16_sin)},
    [ROUTINE_COS] = {UNARY(fix16_cos)},
#ifndef FIXMATH_SIN_LUT
    [ROUTINE_ADD] = {BINARY(fix16_sadd)},
    [ROUTINE_SUB] = {BINARY(fix16_ssub)},
    [ROUTINE_MUL] = {BINARY(fix16_mul)},
    [ROUTINE_DIV] = {BINARY(fix16_div)},
    [ROUTINE_SQRT] = {UNARY(fix16_sqrt)},
    [ROUTINE_HYPOT] = {BINARY(fixmath_hypot)},
    [ROUTINE_ATAN2] = {BINARY(fix16_atan2)},
    [ROUTINE_PARSE] = {.symbol = "fix16_from_str", .unary = parse},
    [ROUTINE_PRINT] = {.symbol = "fix16_to_str", .unary = print},
#endif
};

/* The textbook method on libfixmath, in the form that suits fixed point best: the normal is
 * (-k, 1) / sqrt(1 + k^2), and distances are compared by their squares. */

#define DISTANCE_TOLERANCE Q16_RATIO(1, 10000)

static trundle_wheel wheel_at(q16 amplitude, q16 radius, q16 x) {
    q16 y = fix16_mul(amplitude, fix16_sin(x));
    q16 slope = fix16_mul(amplitude, fix16_cos(x));
    q16 rise = fix16_div(radius, fix16_sqrt(fix16_one + fix16_sq(slope)));
    return (trundle_wheel){.centre = {x - fix16_mul(slope, rise), y + rise}, .contact = {x, y}};
}

scene_call fixmath_place;
trundle_status fixmath_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    q16 amplitude = scene->ground.waves[0].amplitude;
    q16 radius = scene->vehicle.radius;
    q16 wheelbase = scene->vehicle.wheelbase;
    q16 square = fix16_sq(wheelbase);
    q16 tolerance = fix16_mul(2 * wheelbase, DISTANCE_TOLERANCE);

    pose->rear = wheel_at(amplitude, radius, x);
    q16 low = pose->rear.centre.x;
    q16 high = low + wheelbase + radius;
    while (high - low > 1) {
        q16 middle = low + (high - low) / 2;
        pose->front = wheel_at(amplitude, radius, middle);
        q16 excess = fix16_sq(pose->front.centre.x - pose->rear.centre.x) +
                     fix16_sq(pose->front.centre.y - pose->rear.centre.y) - square;
        if (fix16_abs(excess) < tolerance) {
            break;
        }
        *(excess < 0 ? &low : &high) = middle;
    }
    return TRUNDLE_OK;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->symbols[0] = "fixmath_place";
    opened->symbols[1] = "";
    return is_classic(scene) ? fixmath_place : NULL;
}

const struct scene_method textbook_libfixmath_method = {.open = open_scene};
