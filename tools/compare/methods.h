/* The methods under test, behind one call. */
#ifndef COMPARE_METHODS_H
#define COMPARE_METHODS_H

#include "options/shared.h"
#include "verify/newton/newton.h"
#include "verify/reference/reference.h"
#include "verify/textbook/textbook.h"

enum method {
    METHOD_FAST,
    METHOD_BISECT,
    METHOD_NEWTON,
    METHOD_FLOAT,
    METHOD_DOUBLE,
    METHOD_SCAN,
    METHOD_UNMENDED,
    METHOD_COUNT
};

extern const struct method_words { const char *name, *explanation; } method_words[METHOD_COUNT];

/* One scene, in the form that each method and the reference take. */
struct contest {
    struct job job; /* borrows all that it points at */
    trundle_odometer odometer;
    struct newton_scene newton;
    struct textbook_float_scene in_float;
    struct textbook_double_scene in_double;
    struct reference *model;
    void *float_points, *double_points;
};

/* Close it either way. */
bool contest_open(struct contest *contest, const struct job *job);
void contest_close(struct contest *contest);

/* Of a position as the job's --by means it. */
struct reference_pose contest_exact(struct contest *contest, trundle_q48 position);

/* One method's go at one position. */
struct attempt {
    trundle_q48 position;
    double contact; /* where the textbook starts */
    const struct reference_pose *exact;
    trundle_status status;
    trundle_pose pose; /* from the core alone */
    struct judge_claim claim;
    uint32_t rounds;
};

/* The textbook needs a rear contact. Finding one is not the method, so is not timed or counted.
 * `exact` must outlive the attempt. */
struct attempt attempt_prepare(struct contest *contest, enum method method, trundle_q48 position,
                               const struct reference_pose *exact);
void attempt_run(struct contest *contest, enum method method, struct attempt *attempt);

enum { TRACE_MOST_ROUNDS = 3000 };

/* For each round, how far its trial front wheel was from the wheelbase, in LSB. The fast
 * solver works out its answer from its last trial, so that answer is one more entry. */
struct round_trace {
    size_t count;
    double misses[TRACE_MOST_ROUNDS];
};

void attempt_trace(struct contest *contest, enum method method, struct attempt *attempt,
                   struct round_trace *trace);

#endif
