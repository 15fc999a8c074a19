/* The least change to a vertical alignment that lets vehicles clear it.
 *
 * Each change of grade that is to blame for a scrape is given a curve. Where curves alone cannot
 * do, PVIs may move: first those under the scrape, then their neighbours, and last the ends. At
 * each stage a series of linear programs (optimise.h) brings cut and fill to a local least, and at
 * the end each curve is cut down to the shortest that the full sweep passes (shorten.h). */
#ifndef FIX_FIX_H
#define FIX_FIX_H

#include "lib/fix/brief.h"
#include "lib/fix/changes.h"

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
