/* The routines of q16.h and the ground's derivatives, each beside its definition. */
#include "compare/primitives/primitives.h"

#include <mpfr.h>
#include <stdlib.h>

#ifdef HAVE_LIBFIXMATH
#include <libfixmath/fix16.h>
#endif

#define PRECISION 96
#define PRINTED_STEPS 100000 /* in a unit, with five decimals */
#define NUMERICAL_BOUND 27   /* what scene.h promises on sin x */
#define SEGMENT_POINTS 2

double routine_call(const struct implementation *code, struct routine_input in) {
    return code->other   ? code->other(in)
           : code->unary ? code->unary(in.a)
                         : code->binary(in.a, in.b);
}

/* ---- The definitions ---- */

/* clang-format off */
static double exact_add(double a, double b)   { return a + b; }
static double exact_sub(double a, double b)   { return a - b; }
static double exact_mul(double a, double b)   { return a * b; }
static double exact_div(double a, double b)   { return a / b; }
static double exact_sqrt(double a, double b)  { (void)b; return sqrt(a); }
static double exact_sin(double a, double b)   { (void)b; return sin(a); }
static double exact_cos(double a, double b)   { (void)b; return cos(a); }
static double exact_atan2(double a, double b) { return a == 0 && b == 0 ? NAN : atan2(a, b); }
static double exact_print(double a, double b) { (void)b; return a; }
/* clang-format on */

static double by_mpfr(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), q16 radians) {
    MPFR_DECL_INIT(value, PRECISION);
    mpfr_set_si_2exp(value, radians, -16, MPFR_RNDN);
    function(value, value, MPFR_RNDN);
    return mpfr_get_d(value, MPFR_RNDN) * Q16_ONE;
}

static double confirm_sin(struct routine_input in) {
    return by_mpfr(mpfr_sin, in.a);
}

static double confirm_cos(struct routine_input in) {
    return by_mpfr(mpfr_cos, in.a);
}

static double confirm_atan2(struct routine_input in) {
    MPFR_DECL_INIT(y, PRECISION);
    MPFR_DECL_INIT(x, PRECISION);
    mpfr_set_si(y, in.a, MPFR_RNDN);
    mpfr_set_si(x, in.b, MPFR_RNDN);
    mpfr_atan2(y, y, x, MPFR_RNDN);
    return mpfr_get_d(y, MPFR_RNDN) * Q16_ONE;
}

/* ---- Exact tests of rounding ---- */

/* To the nearest integer, ties away from zero. */
static int64_t rounded_ratio(int64_t dividend, int64_t divisor) {
    int64_t quotient = dividend / divisor;
    if (2 * llabs(dividend % divisor) < llabs(divisor)) {
        return quotient;
    }
    return (dividend < 0) == (divisor < 0) ? quotient + 1 : quotient - 1;
}

static bool is_saturated(int64_t exact, double result) {
    return (int64_t)result == (exact > Q16_MAX ? Q16_MAX : exact < Q16_MIN ? Q16_MIN : exact);
}

/* (r - 1/2)^2 < square < (r + 1/2)^2, with no lower limit for 0 and no upper one for Q16_MAX. */
static bool is_root(uint64_t square, double result) {
    if (result < 0) {
        return false;
    }
    uint64_t root = (uint64_t)result;
    return (root == 0 || square > root * root - root) &&
           (root == Q16_MAX || square <= root * root + root);
}

static bool mul_is_rounded(struct routine_input in, double result) {
    return is_saturated(rounded_ratio((int64_t)in.a * in.b, Q16_ONE), result);
}

static bool div_is_rounded(struct routine_input in, double result) {
    if (in.b == 0) {
        return is_saturated((int64_t)in.a * UINT32_MAX, result);
    }
    return is_saturated(rounded_ratio((int64_t)in.a * Q16_ONE, in.b), result);
}

static bool sqrt_is_rounded(struct routine_input in, double result) {
    return is_root(in.a < 0 ? 0 : (uint64_t)in.a * Q16_ONE, result);
}

static bool hypot_is_rounded(struct routine_input in, double result) {
    return is_root((uint64_t)((int64_t)in.a * in.a) + (uint64_t)((int64_t)in.b * in.b), result);
}

/* ---- Text ---- */

/* The number to parse is a, and the low half of b as a fraction of an LSB. */
static double exact_parse(double a, double b) {
    return a + (b - floor(b)) * LSB;
}

static char *text_to_parse(struct routine_input in) {
    return g_strdup_printf("%.32f", exact_parse(metres_of(in.a), metres_of(in.b)));
}

/* A refusal counts as saturation, which is right only for a number that does not fit. */
static double call_parse(struct routine_input in) {
    g_autofree char *text = text_to_parse(in);
    q16 value = Q16_MAX;
    q16_parse(text, &value);
    return value;
}

static bool parse_is_rounded(struct routine_input in, double result) {
    return is_saturated(llround(exact_parse(metres_of(in.a), metres_of(in.b)) * Q16_ONE), result);
}

static double call_print(struct routine_input in) {
    char text[Q16_TEXT_SIZE];
    q16_print(in.a, text);
    return strtod(text, NULL) * Q16_ONE;
}

static bool print_is_rounded(struct routine_input in, double result) {
    return llround(result / Q16_ONE * PRINTED_STEPS) ==
           rounded_ratio((int64_t)in.a * PRINTED_STEPS, Q16_ONE);
}

/* ---- The ground's derivative, analytic and numerical, as trundle_ground_at gives it ---- */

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

static double wave_slope(q16 amplitude, q16 x) {
    trundle_wave wave = {.amplitude = amplitude, .wavenumber = Q16_ONE};
    return slope_at((trundle_ground){&trundle_waves_kind, .waves = &wave, .count = 1}, x);
}

static double call_sine(struct routine_input in) {
    return wave_slope(Q16_ONE, in.a);
}

static double call_half_sine(struct routine_input in) {
    return wave_slope(Q16_ONE / 2, in.a);
}

static double exact_half_sine(double a, double b) {
    return exact_cos(a, b) / 2;
}

/* A profile's line from the origin rises a / 4 over a run of |b| / 4 + 1. */
static trundle_point segment_end(struct routine_input in) {
    return (trundle_point){.x = (in.b < 0 ? -(in.b / 4) : in.b / 4) + 1, .y = in.a / 4};
}

static double call_profile(struct routine_input in) {
    trundle_point points[SEGMENT_POINTS] = {{0, 0}, segment_end(in)};
    trundle_ground ground = {&trundle_profile_kind, .points = points, .count = SEGMENT_POINTS};
    return slope_at(ground, points[1].x / 2);
}

static double exact_profile(double a, double b) {
    trundle_point end = segment_end((struct routine_input){(q16)(a * Q16_ONE), (q16)(b * Q16_ONE)});
    return (double)end.y / end.x;
}

static q16 sine_height(void *context, q16 x) {
    (void)context;
    return q16_sin(x);
}

/* A central difference needs a step's room on both sides. */
static q16 within_span(q16 x) {
    return CLAMP(x, Q16_ONE / 32 - Q16_MAX, Q16_MAX - Q16_ONE / 32);
}

static double call_numerical(struct routine_input in) {
    static const trundle_function sine = {sine_height, .max_slope = Q16_ONE,
                                          .max_curvature = Q16_ONE};
    return slope_at((trundle_ground){&trundle_function_kind, .function = &sine}, within_span(in.a));
}

static double exact_numerical(double a, double b) {
    return exact_cos(metres_of(within_span((q16)(a * Q16_ONE))), b);
}

/* ---- libfixmath, through its saturating calls ---- */

#ifdef HAVE_LIBFIXMATH
#define PEER(...)                                                                                  \
    { __VA_ARGS__ }

/* It has none, so this is what its users write. */
static double peer_hypot(struct routine_input in) {
    return fix16_sqrt(fix16_sadd(fix16_smul(in.a, in.a), fix16_smul(in.b, in.b)));
}

static double peer_parse(struct routine_input in) {
    g_autofree char *text = text_to_parse(in);
    return fix16_from_str(text);
}

static double peer_print(struct routine_input in) {
    char text[Q16_TEXT_SIZE];
    fix16_to_str(in.a, text, 5);
    return strtod(text, NULL) * Q16_ONE;
}

#else
#define PEER(...)                                                                                  \
    { NULL }
#endif

/* clang-format off */
const struct routine routines[] = {
    {"add",   2, 0,    {.binary = q16_add},   PEER(.binary = fix16_sadd),  .exact = exact_add},
    {"sub",   2, 0,    {.binary = q16_sub},   PEER(.binary = fix16_ssub),  .exact = exact_sub},
    {"mul",   2, 0.5,  {.binary = q16_mul},   PEER(.binary = fix16_smul),  exact_mul,
     .is_rounded = mul_is_rounded},
    {"div",   2, 0.5,  {.binary = q16_div},   PEER(.binary = fix16_sdiv),  exact_div,
     .is_rounded = div_is_rounded},
    {"sqrt",  1, 0.5,  {.unary = q16_sqrt},   PEER(.unary = fix16_sqrt),   exact_sqrt,
     .is_rounded = sqrt_is_rounded, .sweepable = true},
    {"hypot", 2, 0.5,  {.binary = q16_hypot}, PEER(.other = peer_hypot),   hypot,
     .is_rounded = hypot_is_rounded},
    {"sin",   1, 0.51, {.unary = q16_sin},    PEER(.unary = fix16_sin),    exact_sin,
     .confirm = confirm_sin, .sweepable = true},
    {"cos",   1, 0.51, {.unary = q16_cos},    PEER(.unary = fix16_cos),    exact_cos,
     .confirm = confirm_cos, .sweepable = true},
    {"atan2", 2, 0.51, {.binary = q16_atan2}, PEER(.binary = fix16_atan2), exact_atan2,
     .confirm = confirm_atan2},
    {"parse", 2, 0.5,  {.other = call_parse}, PEER(.other = peer_parse),   exact_parse,
     .is_rounded = parse_is_rounded},
    {"print", 1, 0.5 * Q16_ONE / PRINTED_STEPS, {.other = call_print}, PEER(.other = peer_print),
     exact_print, .is_rounded = print_is_rounded},
    {"slope-sine",      1, 1,               {.other = call_sine},      .exact = exact_cos},
    {"slope-half-sine", 1, 1,               {.other = call_half_sine}, .exact = exact_half_sine},
    {"slope-profile",   2, 1,               {.other = call_profile},   .exact = exact_profile},
    {"slope-numerical", 1, NUMERICAL_BOUND, {.other = call_numerical}, .exact = exact_numerical},
    {.name = NULL},
};
/* clang-format on */
