/* A vehicle and its trailers, standing at one place on a surface. */
#ifndef SITE_STANDING_H
#define SITE_STANDING_H

#include "lib/site/surface_job.h"

enum standing_status {
    STANDING_OK,
    STANDING_STEEP, /* no pose was found, or a trailer cannot reach the ground */
    STANDING_OFF    /* a wheel or a body is beyond the edge, or over a missing height */
};

/* The rest means nothing unless the status is STANDING_OK. */
struct standing {
    enum standing_status status;
    trundle_surface_pose car;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    bool has_clearance; /* some body has an underside */
    q16 clearance;      /* the least of all the bodies' */
};

/* The trailers are in line with the car if `trailer_headings` is NULL. */
void stand_at(const struct surface_job *job, const trundle_placement *placement,
              const q16 *trailer_headings, struct standing *standing);

void stand_as_asked(const struct surface_job *job, const struct asked_pose *asked,
                    struct standing *standing);

/* Whether each body keeps to its limit of tilt, and the car to that of twist. */
bool standing_is_within_limits(const struct standing *standing, const struct rig *rig);

#endif
