/* The right answers to a trial, from libm and trundle-compare's reference. */
#ifndef BENCHMARK_EXACT_H
#define BENCHMARK_EXACT_H

#include "benchmark/trial.h"

/* False if there is no such task, or no such scene or routine for it. */
bool exact_open(const char *name, const char *task);

/* How far a call's result is from the right one, in LSB. For a pose, that is its worst centre
 * coordinate. NAN if the result has the wrong shape. */
double exact_error(uint32_t call, const struct trial_result *result);

#endif
