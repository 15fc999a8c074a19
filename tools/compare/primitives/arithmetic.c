/* The routines of q16.h, each beside its definition. */
#include <math.h>
#include <stdlib.h>

#include <mpfr.h>

#include "routine.h"

#define PRECISION 96
#define PRINTED_STEPS 100000 /* in a unit, with five decimals */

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

/* ---- Sums, products and quotients ---- */

static double call_add(struct routine_input in) {
    return q16_add(in.a, in.b);
}

static double exact_add(struct routine_input in) {
    return (double)in.a + in.b;
}

static double call_sub(struct routine_input in) {
    return q16_sub(in.a, in.b);
}

static double exact_sub(struct routine_input in) {
    return (double)in.a - in.b;
}

static double call_mul(struct routine_input in) {
    return q16_mul(in.a, in.b);
}

static double exact_mul(struct routine_input in) {
    return (double)in.a * in.b / Q16_ONE;
}

static bool mul_is_rounded(struct routine_input in, double result) {
    return is_saturated(rounded_ratio((int64_t)in.a * in.b, Q16_ONE), result);
}

static double call_div(struct routine_input in) {
    return q16_div(in.a, in.b);
}

static double exact_div(struct routine_input in) {
    return in.a == 0 ? 0 : (double)in.a * Q16_ONE / in.b;
}

static bool div_is_rounded(struct routine_input in, double result) {
    if (in.b == 0) {
        return is_saturated((int64_t)in.a * UINT32_MAX, result);
    }
    return is_saturated(rounded_ratio((int64_t)in.a * Q16_ONE, in.b), result);
}

static bool div_is_defined(struct routine_input in) {
    return in.b != 0;
}

/* ---- Roots ---- */

static double call_sqrt(struct routine_input in) {
    return q16_sqrt(in.a);
}

static double exact_sqrt(struct routine_input in) {
    return in.a < 0 ? 0 : sqrt((double)in.a * Q16_ONE);
}

static bool sqrt_is_rounded(struct routine_input in, double result) {
    return is_root(in.a < 0 ? 0 : (uint64_t)in.a * Q16_ONE, result);
}

static bool sqrt_is_defined(struct routine_input in) {
    return in.a >= 0;
}

static double call_hypot(struct routine_input in) {
    return q16_hypot(in.a, in.b);
}

static double exact_hypot(struct routine_input in) {
    return hypot(in.a, in.b);
}

static bool hypot_is_rounded(struct routine_input in, double result) {
    return is_root((uint64_t)((int64_t)in.a * in.a) + (uint64_t)((int64_t)in.b * in.b), result);
}

/* ---- Angles ---- */

static double by_mpfr(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), q16 radians) {
    MPFR_DECL_INIT(value, PRECISION);
    mpfr_set_si_2exp(value, radians, -16, MPFR_RNDN);
    function(value, value, MPFR_RNDN);
    return mpfr_get_d(value, MPFR_RNDN) * Q16_ONE;
}

static double call_sin(struct routine_input in) {
    return q16_sin(in.a);
}

static double exact_sin(struct routine_input in) {
    return sin((double)in.a / Q16_ONE) * Q16_ONE;
}

static double confirm_sin(struct routine_input in) {
    return by_mpfr(mpfr_sin, in.a);
}

static double call_cos(struct routine_input in) {
    return q16_cos(in.a);
}

static double exact_cos(struct routine_input in) {
    return cos((double)in.a / Q16_ONE) * Q16_ONE;
}

static double confirm_cos(struct routine_input in) {
    return by_mpfr(mpfr_cos, in.a);
}

static double call_atan2(struct routine_input in) {
    return q16_atan2(in.a, in.b);
}

static double exact_atan2(struct routine_input in) {
    return atan2(in.a, in.b) * Q16_ONE;
}

static double confirm_atan2(struct routine_input in) {
    MPFR_DECL_INIT(y, PRECISION);
    MPFR_DECL_INIT(x, PRECISION);
    mpfr_set_si(y, in.a, MPFR_RNDN);
    mpfr_set_si(x, in.b, MPFR_RNDN);
    mpfr_atan2(y, y, x, MPFR_RNDN);
    return mpfr_get_d(y, MPFR_RNDN) * Q16_ONE;
}

static bool atan2_is_defined(struct routine_input in) {
    return in.a != 0 || in.b != 0;
}

/* ---- Text ---- */

/* A refusal counts as saturation, which is right only for a number that does not fit. */
static double call_parse(struct routine_input in) {
    char text[DECIMAL_INPUT_SIZE];
    decimal_input_text(in, text);
    q16 value = Q16_MAX;
    q16_parse(text, &value);
    return value;
}

static bool parse_is_rounded(struct routine_input in, double result) {
    return is_saturated(llround(decimal_input_value(in)), result);
}

static double call_print(struct routine_input in) {
    char text[Q16_TEXT_SIZE];
    q16_print(in.a, text);
    return strtod(text, NULL) * Q16_ONE;
}

static double exact_print(struct routine_input in) {
    return in.a;
}

static bool print_is_rounded(struct routine_input in, double result) {
    return llround(result / Q16_ONE * PRINTED_STEPS) ==
           rounded_ratio((int64_t)in.a * PRINTED_STEPS, Q16_ONE);
}

/* clang-format off */
const struct routine arithmetic_routines[] = {
    {"add",   2, .bound = 0,    call_add,   exact_add,   .is_rounded = NULL},
    {"sub",   2, .bound = 0,    call_sub,   exact_sub,   .is_rounded = NULL},
    {"mul",   2, .bound = 0.5,  call_mul,   exact_mul,   .is_rounded = mul_is_rounded},
    {"div",   2, .bound = 0.5,  call_div,   exact_div,   .is_rounded = div_is_rounded,
     .is_defined = div_is_defined},
    {"sqrt",  1, .bound = 0.5,  call_sqrt,  exact_sqrt,  .is_rounded = sqrt_is_rounded,
     .is_defined = sqrt_is_defined, .sweepable = true},
    {"hypot", 2, .bound = 0.5,  call_hypot, exact_hypot, .is_rounded = hypot_is_rounded},
    {"sin",   1, .bound = 0.51, call_sin,   exact_sin,   .confirm = confirm_sin, .sweepable = true},
    {"cos",   1, .bound = 0.51, call_cos,   exact_cos,   .confirm = confirm_cos, .sweepable = true},
    {"atan2", 2, .bound = 0.51, call_atan2, exact_atan2, .confirm = confirm_atan2,
     .is_defined = atan2_is_defined},
    {"parse", 2, .bound = 0.5,  call_parse, decimal_input_value, .is_rounded = parse_is_rounded},
    {"print", 1, .bound = 0.5 * Q16_ONE / PRINTED_STEPS, call_print, exact_print,
     .is_rounded = print_is_rounded},
    {.name = NULL},
};
/* clang-format on */
