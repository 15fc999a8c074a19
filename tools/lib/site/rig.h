/* A vehicle and its trailers, complete: from their files, the settings that override the vehicle's,
 * and defaults. */
#ifndef SITE_RIG_H
#define SITE_RIG_H

#include "lib/read/vehicle.h"

struct rig_request {
    const char *name; /* of a built-in or a file; NULL for the classic car */
    struct vehicle_sizes sizes;
    const char *trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t trailer_count;
};

/* Each body has its radius and track, and its underside as an outline if it has one at all. Other
 * sizes may not be `given`. It may be copied, and has nothing to free. */
struct rig {
    struct vehicle vehicle, trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t trailer_count;
    char name[4 * 140];   /* "B85 with Boat trailer" */
    char caveat[4 * 210]; /* those of all its bodies */
};

bool rig_load(struct rig *rig, const struct rig_request *request, struct diagnostics *diagnostics);

/* One vehicle or trailer by itself, complete. */
bool body_load(struct vehicle *body, struct source *source, struct diagnostics *diagnostics);

/* For the core. They point into the body. */
trundle_vehicle vehicle_rounded(const struct vehicle *vehicle);
trundle_trailer trailer_rounded(const struct vehicle *trailer);

/* No part of it, in any pose, is further than this from the vehicle's rear centre. */
trundle_q48 rig_reach(const struct rig *rig);

#endif
