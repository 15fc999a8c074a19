/* What can happen between poses: the bounds that let the search pass over a part of a drive. */
#ifndef ROUTE_SPAN_H
#define ROUTE_SPAN_H

#include "lib/check/surface/route.h"

/* A part of one step of the course, by the poses at its ends and its middle. */
struct span {
    const struct route_pose *from, *middle, *to;
};

/* How far the front axle goes, or the rims of its wheels while they turn at a corner. */
double old_span_length(const struct route *route, const struct span *span);

/* How many of the three poses were found. The calls below need all of them. */
int span_found(const struct span *span);

/* What the ground that a wheel passes over can do to it. */
struct wheel_bounds {
    double wander; /* m: how far its height can be from a straight line between the poses */
    double slope;  /* the steepest under it; infinite if any ground there is missing */
    double travel; /* m: in plan, from one pose to the next */
};

struct wheel_bounds span_wheel(const struct route *route, const struct span *span, size_t wheel);

/* m: how far a body can be from where straight lines between the poses would have it. */
struct body_wander {
    double rear, front; /* of a wheel at either end, or of the hitch at a trailer's front */
    double angle;       /* rad: the same for its pitch, its roll or its twist */
};

void span_body_wanders(const struct route *route, const struct wheel_bounds *wheels,
                       struct body_wander wanders[COURSE_MAX_BODIES]);

/* A box, in a body's frame at the middle pose, by which no point of it moves further. */
struct sway {
    double along, across; /* either way */
    double down;
};

struct sway span_sway(const struct route *route, const struct span *span, size_t body,
                      const struct body_wander *wander);

#endif
