/* Poses along the path, to draw: evenly spread, with the worst of each scrape among them. */
#ifndef CLI_ROUTE_TRACE_H
#define CLI_ROUTE_TRACE_H

#include "cli/route/findings.h"

struct traced_pose {
    struct route_pose pose;
    struct route_gap gap;
};

struct route_trace {
    struct traced_pose *poses; /* in the order of driving; free them */
    size_t count;
};

/* False if memory is short. */
bool route_trace_make(struct route_trace *trace, const struct route_findings *findings);

#endif
