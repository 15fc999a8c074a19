/* A vehicle and its trailers, complete: from their files, the settings that override the vehicle's,
 * and defaults. */
#ifndef SITE_RIG_H
#define SITE_RIG_H

#include "lib/read/vehicle.h"

enum { RIG_MAX_POINTS = 64 };

struct rig_request {
    const char *name; /* of a built-in or a file; NULL for the classic car */
    struct vehicle_sizes sizes;
    const char *title, *body, *caveat; /* in place of its name and the rest; or NULL */
    const char *trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t trailer_count;
    const char *points[RIG_MAX_POINTS]; /* of an underside that replaces the vehicle's */
    uint32_t point_count;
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

/* The same for one that has been read. `file` is for messages, and may be NULL. */
bool vehicle_complete(struct vehicle *vehicle, const char *file,
                      const struct vehicle_sizes *settings, struct diagnostics *diagnostics);
bool trailer_complete(struct vehicle *trailer, const char *file, struct diagnostics *diagnostics);

struct limit {
    double radians;  /* INFINITY for none, as for a joint that the body does not have */
    bool is_assumed; /* nobody gave it, so a verdict should name it */
};

struct limits {
    struct limit steer, tilt, twist, rocker, bogie;
    double step; /* m; INFINITY for none, or NaN for the default that trundle_vehicle describes */
};

struct limits body_limits(const struct vehicle *body);

/* For the core. They point into the body. */
trundle_vehicle vehicle_rounded(const struct vehicle *vehicle);
trundle_trailer trailer_rounded(const struct vehicle *trailer);

/* No part of it, in any pose, is further than this from the vehicle's rear centre. */
trundle_q48 rig_reach(const struct rig *rig);

/* As a brochure gives them, in radians. Each is NAN where no part of the underside limits it. */
struct ramp_angles {
    double approach;   /* the steepest ramp that the front tyre meets before the nose does */
    double break_over; /* the sharpest crest that passes between the tyres */
    double departure;
};

/* Of a body of a loaded rig. A trailer has a departure angle only. */
struct ramp_angles ramp_angles_of(const struct vehicle *body);

#endif
