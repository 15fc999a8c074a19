/* Plans a short, smooth manoeuvre that keeps every margin and limit, on the core's own poses. The
 * same input always gives the same route. Points and angles are as in passage.h.
 *
 * search.c grows trees of moves, which trial.c tries on the ground and guide.c leads round
 * obstacles. link.c joins a tree to the other end and smooths the result, and route.c proves it. */
#ifndef ROUTE_ROUTE_H
#define ROUTE_ROUTE_H

#include "lib/check/report.h"

struct route_ends {
    struct waypoint from, to;
    const double *trailer_headings; /* at the start; NULL if they are in line, as at the goal */
    bool any_heading;               /* at the goal, for the vehicle and its trailers */
    bool no_reverse;
};

/* It borrows the job that it was planned for, and points into itself. */
struct planned_route {
    struct phrase summary; /* what was found, or why nothing was */
    size_t count;          /* 0 if there is no route, and then the rest means nothing */
    struct course_pose *poses;
    char *table;          /* the same poses, as a file for --poses */
    struct report report; /* of that table, which is clear. Its one drive has the course */
    struct job job;       /* private */
};

/* With the job's rig, walls, ceiling and margins. To find no route is no failure, but to be
 * cancelled is. Free the route either way. */
bool route_plan(struct planned_route *route, const struct job *job, const struct route_ends *ends,
                struct diagnostics *diagnostics);
void route_free(struct planned_route *route);

#endif
