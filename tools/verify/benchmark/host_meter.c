/* Times the host. One call is too short for its clock, so each is given the mean of many passes. */
#include "verify/benchmark/trial.h"

#include <stdio.h>
#include <time.h>

#define PICOSECONDS_A_BATCH 5e9
enum { BATCHES = 5 };

static double processor_picoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e12 + (double)now.tv_nsec * 1e3;
}

static double time_batch(uint32_t calls, uint32_t passes) {
    double before = processor_picoseconds();
    for (uint32_t pass = 0; pass < passes; pass++) {
        for (uint32_t call = 0; call < calls; call++) {
            trial_load(call);
            trial_call();
        }
    }
    return processor_picoseconds() - before;
}

/* The quickest batch is the one that other programs disturbed least. */
static double time_call(uint32_t calls) {
    uint32_t passes = 1;
    double best = time_batch(calls, passes);
    while (best < PICOSECONDS_A_BATCH) {
        passes *= 2;
        best = time_batch(calls, passes);
    }
    for (int batch = 1; batch < BATCHES; batch++) {
        double time = time_batch(calls, passes);
        best = time < best ? time : best;
    }
    return best / passes / calls;
}

static double picoseconds;

void meter_open(uint32_t calls) {
    trial_idle(true);
    double overhead = time_call(calls);
    trial_idle(false);
    picoseconds = time_call(calls) - overhead;
}

uint64_t meter_call(void) {
    trial_call();
    return picoseconds > 0 ? (uint64_t)picoseconds : 0;
}

static void write_out(const char *text) {
    fputs(text, stdout);
}

int main(int argc, char **argv) {
    run_trials(argc > 1 ? argv[1] : "", write_out);
    return fflush(stdout) == 0 ? 0 : 2;
}
