/* The least clearance of a vehicle and its trailers over a whole drive, and all that goes with it.
 *
 * Nothing is sampled at a fixed step. The drive is halved again and again until a bound on the
 * bodies' motion proves that no pose in a part is worse than one already seen, so a 1 mm spike, a
 * nose passing a kerb's edge and both sides of a jump are all found. The rear wheel also goes up
 * and down every wall. Lengths are metres, in the ground's own coordinates whichever way the
 * vehicle faces. Memory does not grow with the drive, but for the lists of results. Any number of
 * sweeps may run at once. */
#ifndef TRUNDLE_SWEEP_SWEEP_H
#define TRUNDLE_SWEEP_SWEEP_H

#include "lib/check/result.h"

/* ---- The train ----
 *
 * A vehicle and its trailers, as the sweep takes them. Body 0 is the vehicle. */

/* It borrows the undersides. A body may have none. */
struct sweep_train {
    trundle_vehicle vehicle;
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t trailer_count;
    double heights[MAX_BODIES]; /* of each body's top; needed only under a ceiling */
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
    double ride_height;   /* the least of the underside; INFINITY if there is none */
    struct vector top[2]; /* level, from tail to nose */
    double max_step;      /* NaN for the usual */
    double max_tilt;      /* INFINITY for no limit */
    struct vector mass;   /* its centre; 0, 0 if that is not known */
};

struct sweep_body sweep_body(const struct sweep_train *train, uint32_t index);

/* Its wheels on one side, in its own frame, with its bogie so far nose up. Each is the centre, and
 * the radius as z. Returns how many. */
size_t sweep_wheels(const struct sweep_train *train, uint32_t index, double bogie,
                    struct vector3 wheels[3]);

/* What a wheel of this radius under this body can climb. */
double step_limit(const struct sweep_body *body, double radius);

/* Where a point of a body's frame is in the world, at the moment of a finding. */
struct vector sweep_body_to_world(const struct sweep_train *train, const struct finding *moment,
                                  uint32_t body, struct vector on_body);

/* How far any part can be from the rear centre, with the undersides raised by `lift`. */
double train_reach(const struct sweep_train *train, double lift);

/* The most by which a corner can magnify an error in the height of the ground. */
double train_leverage(const struct sweep_train *train);

/* How far a point of a body can stray when its anchor and its wheel stray so far. */
double body_stray(const struct sweep_body *body, struct vector point, double anchor_stray,
                  double wheel_stray);

/* ---- The sweep ---- */

struct sweep_request {
    trundle_ground ground; /* waves or a profile */
    struct sweep_train train;
    double from, to; /* the rear centre's x; from <= to in both directions */
    enum sweep_direction first;
    size_t drive_count;        /* 2 for forward and then backward */
    double margins[GAP_SIDES]; /* a smaller gap scrapes or strikes */

    const trundle_point *ceiling; /* in order of x, with open sky beyond its ends; or NULL */
    uint32_t ceiling_count;

    bool wants_lift;
    bool wants_first_scrape; /* it stops there, and need look for nothing else */
};

/* Both directions, from wholly before a profile to wholly past it, or over the longest wavelength.
 * No margin and no ceiling. It borrows what the ground and the train point at. */
struct sweep_request sweep_whole_drive(const trundle_ground *ground,
                                       const struct sweep_train *train);

/* Sets the drive to run from wholly before one x to wholly past another. */
void sweep_cover(struct sweep_request *request, double from, double to);

/* Sets the drive to cover so many metres of waves: from 0, or either side of it if it must. */
void sweep_cover_waves(struct sweep_request *request, double length);

/* How many metres of the request's waves can be followed with so many points. */
double sweep_wave_length_for(const struct sweep_request *request, double points);

/* Fills in the first `drive_count` drives; free them either way. Gaps are right to 0.1 mm, and
 * angles to 0.01 degrees. At the station of a least gap, trundle_place comes nearest to it. */
bool sweep_run(const struct sweep_request *request, struct drive *drives,
               struct diagnostics *diagnostics);

/* The gap at `count` stations, two or more, evenly from request->from to request->to. */
bool sweep_trace(const struct sweep_request *request, enum gap_side side,
                 enum sweep_direction direction, struct finding *gaps, size_t count,
                 struct diagnostics *diagnostics);

/* ---- Waves ---- */

double waves_height(const trundle_ground *ground, double x);

/* 2 pi on level ground. */
double waves_longest_wavelength(const trundle_ground *ground);

/* ---- Linkages ----
 *
 * Along a line, bogies and tandems are the surface solver on the ground drawn out sideways. The
 * sweep does that by itself, and its gaps are then within 0.25 mm. Rockers alone never turn there,
 * so their vehicle is as rigid as any other. */

bool train_has_linkage(const struct sweep_train *train);

struct drawn_out {
    trundle_surface_scene scene;
    trundle_mesh mesh; /* this and the rest are what the scene borrows */
    trundle_point3 *points;
    trundle_triangle *triangles;
    int32_t *index;
};

/* It points into itself. East is x, and the vehicle stands at north 0. */
struct sideways {
    trundle_surface_train train;
    struct drawn_out ground, ceiling;
};

/* For the request's range of positions. Free it either way. */
bool sideways_open(struct sideways *sideways, const struct sweep_request *request,
                   struct diagnostics *diagnostics);
void sideways_free(struct sideways *sideways);

#endif
