/* The full check of one ground with each of several vehicles. */
#ifndef CLI_FIX_FLEET_H
#define CLI_FIX_FLEET_H

#include "lib/check/report.h"

enum { FLEET_MAX = 16 };

struct fleet_names {
    const char *names[FLEET_MAX];
    size_t count; /* 0 for the request's own vehicle alone */
};

struct fleet_member {
    struct job job;
    struct report result;
};

/* Start from zero, and free it either way. */
struct fleet {
    struct fleet_member *members;
    size_t count;
};

/* Only the first vehicle's notes go to `diagnostics`, since they are the same for all. */
bool fleet_check(struct fleet *fleet, const struct request *request,
                 const struct fleet_names *vehicles, struct diagnostics *diagnostics);
void fleet_free(struct fleet *fleet);

/* With the worst verdict, and of those the least clearance. */
const struct report *fleet_worst(const struct fleet *fleet);

#endif
