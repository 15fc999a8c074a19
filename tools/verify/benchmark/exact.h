/* The right answers to a trial, from libm and trundle-compare's reference. */
#ifndef BENCHMARK_EXACT_H
#define BENCHMARK_EXACT_H

#include "verify/benchmark/trial.h"

/* False if there is no such task, or no such scene or routine for it. */
bool exact_open(const char *name, const char *task);

/* Each is NAN where the task has no such figure. */
struct call_finding {
    /* LSB from the right result. For a pose, that is its worst centre coordinate. It is NAN only if
     * the result has the wrong shape. */
    double error;
    double drift; /* m that a wheel's spin is from what it has rolled, at its rim */
    double depth; /* m that the deepest wheel is in a surface */
};

struct call_finding exact_judge(uint32_t call, const struct trial_result *result);

#endif
