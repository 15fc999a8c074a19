/* exact.h for the tasks on a terrain, which is opened first. */
#ifndef BENCHMARK_SURFACE_EXACT_H
#define BENCHMARK_SURFACE_EXACT_H

#include "verify/benchmark/trial.h"

enum { STANCE_VALUES = 12 }; /* x, y and z of each wheel's centre */

bool terrain_open(const char *name);

double stance_error(uint32_t call, const struct trial_result *result);

double stance_depth(uint32_t call, const struct trial_result *result);

double underside_error(uint32_t call, const struct trial_result *result);

#endif
