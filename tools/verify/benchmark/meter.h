/* What a call costs: instructions on an emulated chip, picoseconds on the host. */
#ifndef BENCHMARK_METER_H
#define BENCHMARK_METER_H

#include "verify/benchmark/trial.h"

void meter_open(const struct trial *opened);

/* Makes the loaded call. */
uint64_t meter_call(void);

/* The entry point of each platform calls this with the names of the scenes wanted, or "all", and
 * perhaps "first=N" to make only so many calls on each. */
void run_trials(const char *wanted, void (*write)(const char *text));

#endif
