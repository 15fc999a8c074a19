/* The ground's derivative, analytic and numerical, as trundle_ground_at gives it. */
#include <math.h>

#include "routine.h"
#include "trundle/trundle.h"

/* What scene.h promises on sin x. */
#define NUMERICAL_BOUND 27

#define SEGMENT_POINTS 2

/* A ground that is refused counts as infinitely wrong. */
static double slope_at(trundle_ground ground, q16 x) {
    static const trundle_vehicle knife_edges = {.wheelbase = Q16_ONE, .track = Q16_ONE};
    trundle_piece pieces[TRUNDLE_PIECES_FOR(SEGMENT_POINTS)];
    trundle_scene scene;
    trundle_sample sample;
    if (trundle_prepare(&scene, &ground, &knife_edges, pieces,
                        TRUNDLE_PIECES_FOR(SEGMENT_POINTS)) != TRUNDLE_OK ||
        trundle_ground_at(&scene, x, &sample) != TRUNDLE_OK) {
        return INFINITY;
    }
    return sample.slope;
}

/* ---- A wave, at x = a ---- */

static double wave_slope(q16 amplitude, q16 x) {
    trundle_wave wave = {.amplitude = amplitude, .wavenumber = Q16_ONE};
    return slope_at((trundle_ground){&trundle_waves_kind, .waves = &wave, .count = 1}, x);
}

static double call_sine(struct routine_input in) {
    return wave_slope(Q16_ONE, in.a);
}

static double exact_sine(struct routine_input in) {
    return cos((double)in.a / Q16_ONE) * Q16_ONE;
}

static double call_half_sine(struct routine_input in) {
    return wave_slope(Q16_ONE / 2, in.a);
}

static double exact_half_sine(struct routine_input in) {
    return exact_sine(in) / 2;
}

/* ---- A profile's line from the origin, rising a / 4 over a run of |b| / 4 + 1 ---- */

static trundle_point segment_end(struct routine_input in) {
    return (trundle_point){.x = (in.b < 0 ? -(in.b / 4) : in.b / 4) + 1, .y = in.a / 4};
}

static double call_profile(struct routine_input in) {
    trundle_point points[SEGMENT_POINTS] = {{0, 0}, segment_end(in)};
    trundle_ground ground = {&trundle_profile_kind, .points = points, .count = SEGMENT_POINTS};
    return slope_at(ground, points[1].x / 2);
}

static double exact_profile(struct routine_input in) {
    trundle_point end = segment_end(in);
    return (double)end.y * Q16_ONE / end.x;
}

/* ---- sin x as a caller's function with no derivative, at x = a ---- */

static q16 sine_height(void *context, q16 x) {
    (void)context;
    return q16_sin(x);
}

/* A central difference needs a step's room on both sides. */
static struct routine_input within_span(struct routine_input in) {
    const q16 limit = Q16_MAX - Q16_ONE / 32;
    return (struct routine_input){in.a > limit ? limit : in.a < -limit ? -limit : in.a, 0};
}

static double call_numerical(struct routine_input in) {
    static const trundle_function sine = {sine_height, .max_slope = Q16_ONE,
                                          .max_curvature = Q16_ONE};
    return slope_at((trundle_ground){&trundle_function_kind, .function = &sine}, within_span(in).a);
}

static double exact_numerical(struct routine_input in) {
    return exact_sine(within_span(in));
}

const struct routine slope_routines[] = {
    {"slope-sine", 1, .bound = 1, call_sine, .exact = exact_sine},
    {"slope-half-sine", 1, .bound = 1, call_half_sine, .exact = exact_half_sine},
    {"slope-profile", 2, .bound = 1, call_profile, .exact = exact_profile},
    {"slope-numerical", 1, .bound = NUMERICAL_BOUND, call_numerical, .exact = exact_numerical},
    {.name = NULL},
};
