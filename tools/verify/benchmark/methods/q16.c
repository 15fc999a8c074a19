/* The core's arithmetic. */
#include "verify/benchmark/methods/method.h"

static q16 parse(q16 unused) {
    (void)unused;
    q16 value = 0;
    q16_parse(routine_text, &value);
    return value;
}

static q16 print(q16 value) {
    return (q16)q16_print(value, routine_text);
}

const struct bench_routine q16_method[ROUTINE_COUNT] = {
    [ROUTINE_ADD] = {BINARY(q16_add)},
    [ROUTINE_SUB] = {BINARY(q16_sub)},
    [ROUTINE_MUL] = {BINARY(q16_mul)},
    [ROUTINE_DIV] = {BINARY(q16_div)},
    [ROUTINE_SQRT] = {UNARY(q16_sqrt)},
    [ROUTINE_HYPOT] = {BINARY(q16_hypot)},
    [ROUTINE_SIN] = {UNARY(q16_sin)},
    [ROUTINE_COS] = {UNARY(q16_cos)},
    [ROUTINE_ATAN2] = {BINARY(q16_atan2)},
    [ROUTINE_PARSE] = {.symbol = "q16_parse", .unary = parse},
    [ROUTINE_PRINT] = {.symbol = "q16_print", .unary = print},
};
