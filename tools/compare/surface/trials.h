/* The poses that a comparison on a surface judges: asked for, seeded, or read from a file. */
#ifndef COMPARE_SURFACE_TRIALS_H
#define COMPARE_SURFACE_TRIALS_H

#include "lib/site/job.h"
#include "verify/reference/reference.h"

struct surface_trial {
    trundle_placement placement;
    size_t line; /* these two are of a file's row */
    struct stance_claim claim;
};

/* Start from zero, and free it either way. */
struct surface_trials {
    char file[256]; /* empty unless they are a file's */
    bool are_seeded;
    struct surface_trial *items; /* at least one */
    size_t count, capacity;
};

/* The job's own poses, or if it has none, `count` spread over the map at any heading and steer. */
bool trials_choose(struct surface_trials *trials, const struct job *job, size_t count,
                   struct diagnostics *diagnostics);

/* In the columns of `trundle place`. Rows have the given steer unless a column says otherwise. */
bool trials_read(struct surface_trials *trials, const struct job *job, const char *path,
                 double steer, struct diagnostics *diagnostics);

void trials_free(struct surface_trials *trials);

#endif
