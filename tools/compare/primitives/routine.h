/* A routine to be measured, and how to tell whether it is right. Results are counted in LSB. */
#ifndef COMPARE_PRIMITIVES_ROUTINE_H
#define COMPARE_PRIMITIVES_ROUTINE_H

#include <stdbool.h>

#include "inputs.h"

typedef double evaluator(struct routine_input in);

struct routine {
    const char *name;
    uint32_t arity;
    bool sweepable; /* --exhaustive tries every input */
    double bound;
    evaluator *call;
    evaluator *exact; /* in double precision, and not yet saturated */

    /* Each of these may be NULL. */
    bool (*is_rounded)(struct routine_input in,
                       double result);           /* in exact integers; then no bound is needed */
    evaluator *confirm;                          /* `exact` again, by MPFR */
    bool (*is_defined)(struct routine_input in); /* by mathematics, not just by convention */
};

/* Each list ends with an entry that has no name. */
extern const struct routine arithmetic_routines[];
extern const struct routine slope_routines[];

/* libfixmath's version of a routine, or NULL. Its caches make it unsafe in threads. */
evaluator *peer_of(const struct routine *ours);

#endif
