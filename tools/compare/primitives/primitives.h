/* `trundle-compare --primitives`: each arithmetic routine and derivative, against its bound. */
#ifndef COMPARE_PRIMITIVES_H
#define COMPARE_PRIMITIVES_H

#include "compare/results.h"

/* Measures the core's routines, or with --against, the user's own. False after trouble. */
bool primitives_run(struct results *results);

/* ---- The routines: routines.c ---- */

struct routine_input {
    q16 a, b; /* b is 0 for a routine of one operand */
};

/* Its result counts LSB. */
typedef double evaluator(struct routine_input in);

/* One of these, or none. The last outranks the others. */
struct implementation {
    q16 (*unary)(q16 a);
    q16 (*binary)(q16 a, q16 b);
    evaluator *other;
};

struct routine {
    const char *name;
    uint32_t arity;
    double bound;
    struct implementation ours;
    /* libfixmath's, where it was installed. Its caches make it unsafe in threads. */
    struct implementation peer;
    /* In real numbers, not yet saturated. It is not finite where mathematics gives no answer. */
    double (*exact)(double a, double b);

    /* Each of these may be left out. */
    bool (*is_rounded)(struct routine_input in, double result); /* by exact integers */
    evaluator *confirm;                                         /* `exact` again, by MPFR */
    bool sweepable;                                             /* --exhaustive tries every input */
};

/* The first USERS_ROUTINES are plain mathematics. One with no name ends them. */
extern const struct routine routines[];
enum { USERS_ROUTINES = 9 };

double routine_call(const struct implementation *code, struct routine_input in);

/* ---- Measuring one: primitives.c ---- */

/* Numbered inputs, so that any thread can make any of them and every run sees the same ones. */
typedef struct routine_input input_source(uint64_t index, uint32_t arity);

/* A sample holds every pair of edge patterns once it is this long. */
#define EDGE_COUNT 288U
#define EDGE_PAIR_COUNT (EDGE_COUNT * EDGE_COUNT)

/* Edge patterns first, then seeded random values: near zero, of every size, and uniform. */
input_source sampled_input;

/* All 2^32 values of one operand. */
input_source every_input;

struct routine_tally {
    uint64_t inputs;
    uint64_t failures; /* results that are over the bound or wrongly rounded */
    double total_error, worst_error;
    struct routine_input worst, first_failure;
};

/* Uses every core, and gives the same figures however many there are. */
struct routine_tally routine_measure(const struct routine *subject, input_source *source,
                                     uint64_t count);

#endif
