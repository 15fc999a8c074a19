/* A path to follow, and what `trundle check` finds along it. */
#ifndef VIEW_SURFACE_REPLAY_H
#define VIEW_SURFACE_REPLAY_H

#include "lib/site/route_job.h"
#include "view/surface/ride.h"

/* Start from zero. */
struct replay {
    bool given;
    struct route_job path;
    bool checked; /* some body has an underside, so there is a result */
    struct route_result result;
    double worst; /* m along the path, where the clearance is least */
};

/* Reads the path, makes the job's map cover it, and checks it. Free it either way. */
bool replay_load(struct replay *replay, struct surface_job *job, const char *name,
                 const struct read_options *options);
void replay_free(struct replay *replay);

/* Puts the ride at a progress along the course, or leaves it where it was. Every wheel is turned by
 * the distance that the front axle has come, so that a frame depends on nothing before it. */
trundle_status replay_place(const struct replay *replay, double progress, struct ride *ride);

#endif
