/* The arithmetic routines that are measured, and their seeded operands. */
#ifndef BENCHMARK_OPERANDS_H
#define BENCHMARK_OPERANDS_H

#include <trundle/q16.h>

enum { OPERAND_PAIRS = 1000 };

enum routine_id {
    ROUTINE_ADD,
    ROUTINE_SUB,
    ROUTINE_MUL,
    ROUTINE_DIV,
    ROUTINE_SQRT,
    ROUTINE_HYPOT,
    ROUTINE_SIN,
    ROUTINE_COS,
    ROUTINE_ATAN2,
    ROUTINE_PARSE,
    ROUTINE_PRINT,
    ROUTINE_COUNT
};

struct operand_pair {
    q16 a, b;
};

/* NULL past the last. */
const char *routine_name(uint32_t id);

/* ROUTINE_COUNT if there is none of that name. */
enum routine_id routine_named(const char *name);

/* Within 16 of zero; angles within pi, and roots of nothing negative. */
void operands_fill(enum routine_id id, struct operand_pair pairs[OPERAND_PAIRS]);

#endif
