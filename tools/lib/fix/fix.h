/* The least change to a vertical alignment that lets vehicles clear it.
 *
 * Each change of grade that is to blame for a scrape is given a curve. Where curves alone cannot
 * do, PVIs may move: first those under the scrape, then their neighbours, and last the ends. At
 * each stage a series of linear programs (optimise.c) brings cut and fill to a local least, and at
 * the end each curve is cut down to the shortest that the full sweep passes (shorten.c). */
#ifndef FIX_FIX_H
#define FIX_FIX_H

#include "lib/check/line/sweep.h"
#include "lib/read/design/design.h"

/* ---- The brief ----
 *
 * What a design must achieve. Lengths are metres, at the file's own stations and levels. */

struct station_range {
    double from, to;
};

struct fix_brief {
    const struct alignment *ground; /* with no curves that overlap */
    bool extends;                   /* beyond its ends it keeps its grades, and is not level */

    /* A check for each vehicle. Their own grounds are not used, and they count from `origin`. */
    const struct sweep_request *checks;
    size_t check_count;
    struct vector origin;

    const struct station_range *holds; /* where levels must not change */
    size_t hold_count;
    double max_grade; /* or INFINITY */

    enum curve_shape shape; /* of new curves: parabolas or straight transitions */
    double resolution;      /* new stations and lengths are multiples of it; levels, of a tenth */
};

/* ---- What a design changes ---- */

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

struct fix_changes {
    struct fix_change *items;
    size_t count, capacity;
    struct earthworks earthworks;
};

/* ---- The search ---- */

enum fix_outcome {
    FIX_FOUND,
    FIX_HELD,           /* `check` scrapes in `pose`, and all the ground that it bears on is held */
    FIX_STILL_SCRAPES,  /* `check` still scrapes, in `pose` */
    FIX_STILL_TOO_STEEP /* `steep` still has the grade `grade` */
};

struct fix_result {
    enum fix_outcome outcome;
    struct alignment design; /* of symmetric parabolas and transitions */
    struct fix_changes changes;

    /* What is wrong with the best attempt, if no design was found. */
    size_t check;
    struct sweep_pose pose;
    struct station_range steep;
    double grade;
};

/* To find no design is an outcome, not a failure. Free the result either way. */
bool fix_find(const struct fix_brief *brief, struct fix_result *result,
              struct diagnostics *diagnostics);
void fix_free(struct fix_result *result);

#endif
