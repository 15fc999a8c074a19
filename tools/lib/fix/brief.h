/* What a design must achieve. Lengths are metres, at the file's own stations and levels. */
#ifndef FIX_BRIEF_H
#define FIX_BRIEF_H

#include "lib/read/design/alignment.h"
#include "lib/check/line/sweep.h"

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

#endif
