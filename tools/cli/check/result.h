/* What `trundle check` found along a line. The text, the JSON and the drawing each read this. */
#ifndef CLI_CHECK_RESULT_H
#define CLI_CHECK_RESULT_H

#include "cli/check/quantity.h"
#include "lib/site/job.h"
#include "lib/check/line/grades.h"
#include "lib/check/line/sweep.h"

/* Start from zero: both directions, the usual steps, and no margin, ceiling or rule. */
struct check_settings {
    bool skips[SWEEP_DIRECTIONS];
    struct given_length margin, max_step;
    const struct profile *ceiling; /* or NULL */
    struct given_length headroom;
    struct grade_rules rules;
    void (*on_progress)(double share); /* or NULL */
};

struct check_result {
    const struct job *job; /* borrowed, like the settings */
    const struct check_settings *settings;
    struct report_units units;
    struct sweep_request request;
    struct sweep_result sweep;
    struct grade_breaches breaches;
    enum verdict verdict;

    /* Its notes are all that must stand beside the verdict, but for the vehicle's caveat. */
    struct diagnostics warnings;

    trundle_point *ceiling; /* private: what the request borrows */
};

static inline const struct sweep_pose *worst_pose(const struct check_result *result) {
    return &result->sweep.drives[result->sweep.worst_direction].under.worst;
}

/* With the least headroom, if there is a ceiling. */
static inline const struct sweep_pose *lowest_pose(const struct check_result *result) {
    return &result->sweep.drives[result->sweep.lowest_direction].over.worst;
}

static inline const struct sweep_pose *steepest_pose(const struct check_result *result) {
    return &result->sweep.drives[result->sweep.steepest_direction].steepest;
}

static inline const struct vehicle *body_of(const struct check_result *result, uint32_t body) {
    const struct rig *rig = result->job->rig;
    return body == 0 ? &rig->vehicle : &rig->trailers[body - 1];
}

#endif
