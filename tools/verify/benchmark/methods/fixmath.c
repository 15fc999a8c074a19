/* libfixmath's arithmetic. Built with its sine table, only the routines that use it are listed. */
#include "verify/benchmark/trial.h"

#include <libfixmath/fix16.h>

#ifdef FIXMATH_SIN_LUT
#define NAME "libfixmath-table"
#else
#define NAME "libfixmath"

/* libfixmath has none, so this is what its users write. It overflows above 181. */
q16 fixmath_hypot(q16 x, q16 y);
q16 fixmath_hypot(q16 x, q16 y) {
    return fix16_sqrt(fix16_sq(x) + fix16_sq(y));
}

static q16 parse(q16 unused) {
    (void)unused;
    return fix16_from_str(trial_text);
}

static q16 print(q16 value) {
    fix16_to_str(value, trial_text, 5);
    return 0;
}
#endif

/* The textbook method on libfixmath, in the form that suits fixed point best: the normal is
 * (-k, 1) / sqrt(1 + k^2), and distances are compared by their squares. */

#define DISTANCE_TOLERANCE Q16_RATIO(1, 10000)

static trundle_wheel wheel_at(q16 amplitude, q16 radius, q16 x) {
    q16 y = fix16_mul(amplitude, fix16_sin(x));
    q16 slope = fix16_mul(amplitude, fix16_cos(x));
    q16 rise = fix16_div(radius, fix16_sqrt(fix16_one + fix16_sq(slope)));
    return (trundle_wheel){.centre = {x - fix16_mul(slope, rise), y + rise}, .contact = {x, y}};
}

line_call fixmath_place;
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

const struct method methods[] = {
    {"textbook-" NAME, "pose", "fixmath_place", IS_CLASSIC, .is_peer = true,
     .along = fixmath_place},
#ifndef FIXMATH_SIN_LUT
    {NAME, BINARY("add", fix16_sadd)},
    {NAME, BINARY("sub", fix16_ssub)},
    {NAME, BINARY("mul", fix16_mul)},
    {NAME, BINARY("div", fix16_div)},
    {NAME, UNARY("sqrt", fix16_sqrt)},
    {NAME, BINARY("hypot", fixmath_hypot)},
    {NAME, BINARY("atan2", fix16_atan2)},
    {NAME, "routine", "fix16_from_str", .only = "parse", .unary = parse, .load = load_text},
    {NAME, "routine", "fix16_to_str", .only = "print", .unary = print, .store = store_text},
#endif
    {NAME, UNARY("sin", fix16_sin)},
    {NAME, UNARY("cos", fix16_cos)},
    {0}};
