/* Every method's findings on a surface, and what they add up to. Lengths are in LSB. */
#ifndef COMPARE_SURFACE_MARKS_H
#define COMPARE_SURFACE_MARKS_H

#include "compare/results/series.h"
#include "compare/surface/trials.h"

/* One method at one pose. */
struct surface_mark {
    bool was_tried; /* a trailer is not, behind a body that has no pose */
    trundle_status status;
    double slope;
    struct stance_finding finding;
};

/* Of the poses in some range of slopes. Each figure is the worst, or NaN. */
struct mark_totals {
    size_t ok, steep, off, sinks, broken;
    double error, gap, depth, shape, clearance;
};

struct surface_score {
    const char *name;
    bool is_bound; /* by the promises, unlike the shortcut */
    struct surface_mark *marks;
    struct series errors; /* infinite where the status is wrong */
    struct mark_totals totals;
    size_t first_broken; /* the index of a pose that breaks a promise, if any does */
};

/* The core, or a file, comes first; then each trailer; then the shortcut. */
enum { SURFACE_MOST_SCORES = 2 + TRUNDLE_MAX_TRAILERS };

struct surface_comparison {
    const struct job *job;
    const struct surface_trials *trials;
    struct surface_score scores[SURFACE_MOST_SCORES];
    size_t score_count;
};

/* Free it either way. */
bool marks_make(struct surface_comparison *comparison, const struct job *job,
                const struct surface_trials *trials);
void marks_free(struct surface_comparison *comparison);

/* Over slopes above `low`, up to and including `high`. A pose whose slope is unknown is steepest.
 */
struct mark_totals marks_total(const struct surface_comparison *comparison,
                               const struct surface_score *score, double low, double high);

#endif
