/* Running a routine over many inputs. */
#ifndef COMPARE_PRIMITIVES_MEASURE_H
#define COMPARE_PRIMITIVES_MEASURE_H

#include "routine.h"

struct routine_tally {
    uint64_t inputs;
    uint64_t failures; /* results that are over the bound or wrongly rounded */
    double total_error, worst_error;
    struct routine_input worst, first_failure;
};

/* Uses every core, and gives the same figures however many there are. */
struct routine_tally measure(const struct routine *subject, input_source *source, uint64_t count);

/* The worst error of another library's version, on the inputs that have a true answer. */
double measure_peer(const struct routine *subject, evaluator *peer, input_source *source,
                    uint64_t count);

#endif
