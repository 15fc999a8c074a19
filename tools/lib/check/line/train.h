/* A vehicle and its trailers, as the sweep takes them. Body 0 is the vehicle. */
#ifndef TRUNDLE_SWEEP_TRAIN_H
#define TRUNDLE_SWEEP_TRAIN_H

#include "lib/base/vector.h"

#include <stdbool.h>

enum { SWEEP_MAX_BODIES = 1 + TRUNDLE_MAX_TRAILERS };

/* It borrows the undersides. A body may have none. */
struct sweep_train {
    trundle_vehicle vehicle;
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t trailer_count;
    double heights[SWEEP_MAX_BODIES]; /* of each body's top; needed only under a ceiling */
};

/* Any body, in its own frame. Each is a rigid link from an anchor, whose place is already known, to
 * a wheel that must find the ground: from the vehicle's rear centre to its front centre, or from a
 * trailer's coupling to its own centre. */
struct sweep_body {
    struct vector anchor, wheel, hitch;
    double length;      /* from the anchor to the wheel */
    double axle_radius; /* of the wheel at x = 0; the other's radius is wheel.y */
    const trundle_point *underside;
    uint32_t underside_count;
    struct vector top[2]; /* level, from tail to nose */
};

struct sweep_body sweep_body(const struct sweep_train *train, uint32_t index);

/* The least height of the underside above level ground; INFINITY if there is none. */
double sweep_ride_height(const struct sweep_body *body);

/* "nose", "belly" or "tail" for an x of the body's frame. A trailer's belly reaches its coupling.
 */
const char *sweep_part_name(const struct sweep_train *train, uint32_t index, double x);

/* How far any part can be from the rear centre, with the undersides raised by `lift`. */
double train_reach(const struct sweep_train *train, double lift);

/* The most by which a corner can magnify an error in the height of the ground. */
double train_leverage(const struct sweep_train *train);

/* How far a point of a body can stray when its anchor and its wheel stray so far. */
double body_stray(const struct sweep_body *body, struct vector point, double anchor_stray,
                  double wheel_stray);

#endif
