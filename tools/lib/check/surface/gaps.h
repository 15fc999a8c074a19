/* The clearance at one pose, and a bound on it over a span, with the undersides raised or not. */
#ifndef ROUTE_GAPS_H
#define ROUTE_GAPS_H

#include "lib/check/surface/old_search.h"

struct gauge {
    const struct route *route;
    double lift;
    trundle_point *points; /* private: room for any body's swayed underside */
};

/* False if memory is short. Close it either way. */
bool gauge_open(struct gauge *gauge, const struct route *route);
void gauge_close(struct gauge *gauge);

struct gauged_pose {
    struct route_pose pose;
    struct route_gap gap;
};

struct gauged_pose gauge_at(const struct gauge *gauge, double progress);

/* True only if no pose of the span has less clearance than `least`, or is off the surface. */
bool gauge_stays_above(const struct gauge *gauge, const struct span *span, double least);

#endif
