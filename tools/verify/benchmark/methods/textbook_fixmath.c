/* The textbook method on libfixmath, in the form that suits fixed point best: the normal is
 * (-k, 1) / sqrt(1 + k^2), and distances are compared by their squares. */
#include "verify/benchmark/scene_method.h"

#include <libfixmath/fix16.h>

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

const struct scene_method method = {.open = open_scene};
