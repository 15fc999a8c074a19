/* libfixmath's arithmetic. Built with its sine table, only the routines that use it are listed. */
#include "verify/benchmark/routine_method.h"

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

const struct bench_routine routines[ROUTINE_COUNT] = {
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
