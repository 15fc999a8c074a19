/* What `trundle check` found along a line. The text, the JSON and the drawing each read this. */
#ifndef CLI_CHECK_RESULT_H
#define CLI_CHECK_RESULT_H

#include "cli/check/quantity.h"
#include "lib/options/shared.h"
#include "lib/sweep/sweep.h"

struct check_result {
    const struct job *job; /* borrowed */
    struct report_units units;
    struct sweep_request request;
    struct sweep_result sweep;
    enum verdict verdict;
};

/* Start from zero: both directions, no margin, and the usual step. */
struct check_settings {
    bool skips[SWEEP_DIRECTIONS];
    struct given_length margin, max_step;
    void (*on_progress)(double share); /* or NULL */
};

/* After a failure there is nothing to free. */
bool check_run(const struct job *job, const struct check_settings *settings,
               struct check_result *result);
void check_free(struct check_result *result);

static inline const struct sweep_pose *worst_pose(const struct check_result *result) {
    return &result->sweep.drives[result->sweep.worst_direction].under.worst;
}

static inline const struct sweep_pose *steepest_pose(const struct check_result *result) {
    return &result->sweep.drives[result->sweep.steepest_direction].steepest;
}

#endif
