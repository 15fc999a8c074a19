/* The ground that can affect a drive: all that a wheel or an underside passes over, and a little
 * more. Points are east and north, as in a course. */
#ifndef ROUTE_SWATH_H
#define ROUTE_SWATH_H

#include "lib/check/surface/route.h"

/* A body's centre line in plan, at the height of its axle, from end to end. */
struct spine {
    struct vector tail, nose;
};

struct swath_trail {
    struct spine *spines; /* at each step that has a pose */
    double reach;         /* from them */
    double stride;        /* the most that one moves to the next */
};

struct swath {
    struct swath_trail trails[COURSE_MAX_BODIES];
    size_t trail_count, spine_count;
};

/* False if memory runs out. Free it either way. */
bool swath_make(struct swath *swath, const struct route *route);
void swath_free(struct swath *swath);

/* True of every point of every cell of the map that the drive passes over. */
bool swath_holds(const struct swath *swath, struct vector point);

#endif
