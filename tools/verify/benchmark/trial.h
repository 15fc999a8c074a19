/* One method on one scene or routine, as a meter sees it: a list of calls to make.
 *
 * scene_trial.c and routine_trial.c each define these functions, and a program links one. */
#ifndef BENCHMARK_TRIAL_H
#define BENCHMARK_TRIAL_H

#include <stdbool.h>
#include <stdint.h>
#include <trundle/q16.h>

enum { RESULT_MAX_VALUES = 12 };

/* Values count 2^-32, so that a float's result loses nothing to Q16.16. */
struct trial_result {
    uint32_t count; /* 0 if the call failed */
    int64_t values[RESULT_MAX_VALUES];
};

static inline void result_add(struct trial_result *result, int64_t value_in_q16) {
    result->values[result->count++] = value_in_q16 * Q16_ONE;
}

struct trial {
    const char *task; /* what the results are: pose, spin, clearance or routine */
    uint32_t calls;
    uint32_t ram_bytes;
    const char *symbols[2];     /* what a program must link to do this, for the flash column */
    uint32_t idle_instructions; /* in the empty function of trial_idle */
};

/* NULL past the last. */
const char *trial_name(uint32_t index);

/* False if the method does not apply. */
bool trial_open(const char *name, struct trial *opened);

/* Only the second of these three is measured. */
void trial_load(uint32_t call);
void trial_call(void);
void trial_store(struct trial_result *result);

/* Puts an empty function in the method's place, to find what measuring itself costs. */
void trial_idle(bool idle);

#endif
