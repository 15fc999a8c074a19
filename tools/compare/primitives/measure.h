/* Running a routine over many inputs. */
#ifndef COMPARE_PRIMITIVES_MEASURE_H
#define COMPARE_PRIMITIVES_MEASURE_H

#include "routine.h"

typedef struct tally {
    uint64_t inputs;
    uint64_t failures; /* results that are over the bound or wrongly rounded */
    double total_error, worst_error;
    operands worst, first_failure;
} tally;

/* Uses every core, and gives the same figures however many there are. */
tally measure(const routine *subject, input_source *source, uint64_t count);

/* The worst error of another library's version, on the inputs that have a true answer. */
double measure_peer(const routine *subject, evaluator *peer, input_source *source, uint64_t count);

#endif
