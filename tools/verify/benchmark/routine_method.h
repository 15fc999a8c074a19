/* A library of arithmetic. Each file in methods/ that has one calls it `routines`. */
#ifndef BENCHMARK_ROUTINE_METHOD_H
#define BENCHMARK_ROUTINE_METHOD_H

#include "verify/benchmark/operands.h"

struct bench_routine {
    const char *symbol; /* NULL if the library lacks the routine */
    q16 (*unary)(q16 a);
    q16 (*binary)(q16 a, q16 b);
};

#define UNARY(function) .symbol = #function, .unary = (function)
#define BINARY(function) .symbol = #function, .binary = (function)

extern const struct bench_routine routines[ROUTINE_COUNT];

/* What parsing reads and printing writes. */
extern char routine_text[32];

#endif
