/* One method on one scene or routine, as a meter sees it: a list of calls to make.
 *
 * Each of the three trials in methods/ defines the trial_ functions, and a program links one. */
#ifndef BENCHMARK_TRIAL_H
#define BENCHMARK_TRIAL_H

#include "verify/benchmark/scenes.h"

enum { RESULT_MAX_VALUES = 17 };

/* Values count 2^-32, so that a float's result loses nothing to Q16.16. */
struct trial_result {
    uint32_t count; /* 0 if the call failed */
    int64_t values[RESULT_MAX_VALUES];
};

static inline void result_add(struct trial_result *result, int64_t value_in_q16) {
    result->values[result->count++] = value_in_q16 * Q16_ONE;
}

/* The order of a frame's results. */
enum {
    FRAME_REAR_X,
    FRAME_REAR_Y,
    FRAME_FRONT_X,
    FRAME_FRONT_Y,
    FRAME_PITCH,
    FRAME_CLEARANCE,
    FRAME_REAR_SPIN,
    FRAME_FRONT_SPIN,
    FRAME_VALUES
};

struct trial {
    const char *task; /* what the results are: one of the tasks in judge.c */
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

/* ---- What a call costs: instructions on an emulated chip, picoseconds on the host ---- */

void meter_open(const struct trial *opened);

/* Makes the loaded call. */
uint64_t meter_call(void);

/* The entry point of each platform calls this with the names of the scenes wanted, or "all", and
 * perhaps "first=N" to make only so many calls on each. */
void run_trials(const char *wanted, void (*write)(const char *text));

#endif
