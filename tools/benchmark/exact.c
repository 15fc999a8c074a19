#include "benchmark/exact.h"

#include "benchmark/operands.h"

#include <math.h>
#include <string.h>

static routine_id routine;
static operands pairs[OPERAND_PAIRS];

static double routine_answer(double a, double b) {
    switch (routine) {
    case ROUTINE_ADD:
        return a + b;
    case ROUTINE_SUB:
        return a - b;
    case ROUTINE_MUL:
        return a * b;
    case ROUTINE_DIV:
        return fmax(-32768, fmin(a / b, (double)Q16_MAX / Q16_ONE));
    case ROUTINE_SQRT:
        return sqrt(a);
    case ROUTINE_HYPOT:
        return hypot(a, b);
    case ROUTINE_SIN:
        return sin(a);
    case ROUTINE_COS:
        return cos(a);
    case ROUTINE_ATAN2:
        return atan2(a, b);
    default:
        return a; /* through text and back */
    }
}

bool exact_open(const char *name, const char *task) {
    routine = routine_named(name);
    operands_fill(routine, pairs);
    return strcmp(task, "routine") != 0 || routine != ROUTINE_COUNT;
}

double exact_error(uint32_t call, const trial_result *result) {
    if (routine == ROUTINE_COUNT) {
        return result->count ? -1 : NAN;
    }
    if (call >= OPERAND_PAIRS || result->count != 1) {
        return NAN;
    }
    double right = routine_answer((double)pairs[call].a / Q16_ONE, (double)pairs[call].b / Q16_ONE);
    return fabs((double)result->values[0] / Q16_ONE - right * Q16_ONE);
}
