/* The least change to a profile that lets vehicles clear it. fix_run checks the profile as it is,
 * searches for a design, writes that as CSV, and checks those very bytes. Lengths are metres, at
 * the file's own stations and levels. */
#ifndef FIX_FIX_H
#define FIX_FIX_H

#include "lib/check/report.h"

enum { FIX_MAX_VEHICLES = 16, FIX_MAX_HOLDS = 64 };

/* Stations whose levels must not change. Either end may be open. */
struct given_hold {
    struct given_length from, to;
};

/* What a fix is asked, beyond what a check is. */
struct fix_settings {
    const char *vehicles[FIX_MAX_VEHICLES];
    size_t vehicle_count; /* 0 for the request's own vehicle alone */
    struct given_hold holds[FIX_MAX_HOLDS];
    size_t hold_count;
    enum curve_shape shape; /* of new curves: parabolas or straight transitions */
    const char *name;       /* of the new profile, in reports */
};

/* How far the new ground is below and above the old, at most, and where. Neither is negative. */
struct earthworks {
    double cut, cut_station;
    double fill, fill_station;
};

struct fix_change {
    struct pvi was, is;
    bool is_new;
    double grade_change;
    struct earthworks earthworks; /* from halfway to the change before, to halfway to the next */
};

/* Rise over run, without its sign, before and after. Faces are not counted. */
struct regrading {
    double was, is;
    double station; /* where the new grade starts */
};

struct fix_changes {
    struct fix_change *items;
    size_t count, capacity;
    struct earthworks earthworks;
    struct regrading steepest;       /* of the whole profile */
    struct regrading most_steepened; /* of any one grade */
};

/* The full check of one ground with each vehicle. */
struct fleet {
    struct report *reports[FIX_MAX_VEHICLES];
    size_t count;
};

/* Start from zero. */
struct fix {
    bool is_found;
    struct phrase reason; /* why not */
    struct fix_changes changes;
    char *written; /* the new profile */
    size_t written_size;
    struct fleet before, after;

    /* Private: */
    struct source given, new_source;
    struct site ceiling;
    struct alignment ground, design;
};

/* To find no design is an outcome, not a failure. Free the fix either way. */
bool fix_run(struct fix *fix, const struct request *request, const struct fix_settings *settings,
             struct diagnostics *diagnostics);
void fix_free(struct fix *fix);

/* The ground as it was given. */
static inline const struct job *fix_given(const struct fix *fix) {
    return fix->before.reports[0]->job;
}

/* With the worst verdict, and of those the least clearance. */
const struct report *fleet_worst(const struct fleet *fleet);

/* "2 changes, moving no point; greatest cut 52.8 mm at ..." */
struct phrase fix_phrase(const struct fix *fix);

void fix_write_text(const struct fix *fix, FILE *out);

/* NULL if memory is short. */
json_t *fix_json(const struct fix *fix);

#endif
