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

#include "lib/base/diagnostics.h"
#include "lib/base/vector.h"
#include "lib/check/line/verdict.h"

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
    q16 max_step;
    struct vector top[2]; /* level, from tail to nose */
};

struct sweep_body sweep_body(const struct sweep_train *train, uint32_t index);

/* Its wheels on one side, in its own frame, with its bogie so far nose up. Each is the centre, and
 * the radius as z. Returns how many. */
size_t sweep_wheels(const struct sweep_train *train, uint32_t index, double bogie,
                    struct vector3 wheels[3]);

/* The least height of the underside above level ground; INFINITY if there is none. */
double sweep_ride_height(const struct sweep_body *body);

/* How far any part can be from the rear centre, with the undersides raised by `lift`. */
double train_reach(const struct sweep_train *train, double lift);

/* The most by which a corner can magnify an error in the height of the ground. */
double train_leverage(const struct sweep_train *train);

/* How far a point of a body can stray when its anchor and its wheel stray so far. */
double body_stray(const struct sweep_body *body, struct vector point, double anchor_stray,
                  double wheel_stray);

/* ---- The sweep ---- */

/* Backward is the vehicle turned round, driving nose first towards lower x. */
enum sweep_direction { SWEEP_FORWARD, SWEEP_BACKWARD, SWEEP_DIRECTIONS };

struct sweep_request {
    trundle_ground ground; /* waves or a profile */
    struct sweep_train train;
    double from, to; /* the rear centre's x; from <= to in both directions */
    bool drives[SWEEP_DIRECTIONS];
    double margin;   /* a gap below this scrapes */
    double max_step; /* the most that any wheel can climb, or NAN for each body's own limit */

    const trundle_point *ceiling; /* in order of x, with open sky beyond its ends; or NULL */
    uint32_t ceiling_count;
    double headroom; /* a gap below this strikes */

    bool wants_lift;
};

/* Both directions, from wholly before a profile to wholly past it, or over the longest wavelength.
 * No margin, no ceiling, and the usual steps. It borrows what the ground and the train point at. */
struct sweep_request sweep_whole_drive(const trundle_ground *ground,
                                       const struct sweep_train *train);

/* Sets the drive to run from wholly before one x to wholly past another. */
void sweep_cover(struct sweep_request *request, double from, double to);

/* Sets the drive to cover so many metres of waves: from 0, or either side of it if it must. */
void sweep_cover_waves(struct sweep_request *request, double length);

/* How many metres of the request's waves can be followed with so many points. */
double sweep_wave_length_for(const struct sweep_request *request, double points);

struct sweep_pose {
    enum sweep_direction direction;
    struct vector rear, front; /* the vehicle's centres */
    double pitch;              /* radians; nose up is positive */
    struct {
        struct vector centre;
        double pitch;
    } trailers[TRUNDLE_MAX_TRAILERS];
    float bogies[MAX_BODIES]; /* radians, nose up; 0 for a body that has none */

    double clearance;        /* INFINITY where there is no ceiling to measure to */
    uint32_t body;           /* that has the least gap */
    struct vector on_body;   /* where, in that body's frame */
    struct vector on_ground; /* or on the ceiling */
};

/* Rear positions with too small a gap. Those less than a sixteenth of a wheelbase apart may be
 * joined. */
struct sweep_stretch {
    double from, to;               /* the rear centre's x */
    double ground_from, ground_to; /* the ground that had the least gap meanwhile */
    struct sweep_pose worst;
};

/* The gaps on one side. */
struct sweep_gaps {
    struct sweep_pose worst; /* its clearance is within 0.1 mm of the least */
    q16 worst_position;      /* the x at which trundle_place comes nearest to that clearance */
    struct sweep_stretch *stretches;
    size_t stretch_count;
};

struct sweep_wall {
    double x, y;   /* of its foot */
    double height; /* its step: from the wheel's lowest point, as it meets the face, to the top */
    double limit;  /* what that wheel can climb */
    double radius; /* of that wheel */
    uint32_t body;
};

/* The first pose in which a trailer's wheel, or a front wheel of another size, hangs in the air.
 * With a linkage, it may instead be the first with no pose, or that which most passes a limit. */
struct sweep_stranding {
    enum stop_cause cause;
    bool tips;           /* if it is an angle: the vehicle's, rather than a bogie's */
    double angle, limit; /* radians */
    uint32_t body;
    struct sweep_pose pose;
};

/* One direction. The lists are in the order of driving. */
struct sweep_drive {
    enum verdict verdict;
    struct sweep_gaps under, over;
    struct sweep_pose steepest; /* its pitch is within 0.01 degrees of the steepest, up or down */
    struct sweep_wall *walls;
    size_t wall_count;
    struct sweep_stranding stranding; /* it blocks, and gaps near it are only sampled */
};

struct sweep_result {
    struct sweep_drive drives[SWEEP_DIRECTIONS]; /* zeroed if not asked for */
    enum sweep_direction worst_direction, steepest_direction;
    /* If wanted: how much higher the undersides must sit on the wheels to keep the margin all the
     * way. INFINITY if a wheelbase more than the margin is not enough. */
    double lift;
};

/* After a failure there is nothing to free. */
bool sweep_run(const struct sweep_request *request, struct sweep_result *result,
               struct diagnostics *diagnostics);
void sweep_free(struct sweep_result *result);

/* Only the pose with the least gap to the ground, for a caller that asks again and again. It stops
 * at the first gap below `give_up_below`, which may be -INFINITY. Walls are not looked for. A wheel
 * that cannot reach the ground gives a clearance of -INFINITY. */
bool sweep_least_gap(const struct sweep_request *request, double give_up_below,
                     struct sweep_pose *worst, struct diagnostics *diagnostics);

/* For drawing: `count` poses, two or more, evenly from request->from to request->to. */
bool sweep_trace(const struct sweep_request *request, enum gap_side side,
                 enum sweep_direction direction, struct sweep_pose *poses, size_t count,
                 struct diagnostics *diagnostics);

/* Where a point of a body's frame is in the world. */
struct vector sweep_body_to_world(const struct sweep_train *train, const struct sweep_pose *pose,
                                  uint32_t body, struct vector on_body);

/* The least that any wheel can climb, as trundle_vehicle's max_step has it. */
double sweep_least_step(const struct sweep_request *request);

/* ---- Waves ----
 *
 * Waves as the sweep sees them: as chords. */

double waves_height(const trundle_ground *ground, double x);

/* The sum of the amplitudes. */
double waves_amplitude(const trundle_ground *ground);

/* 2 pi on level ground. */
double waves_longest_wavelength(const trundle_ground *ground);

/* A whole number of LSBs, in metres, over which a chord strays from the waves by `sagitta`. */
double waves_chord(const trundle_ground *ground, double sagitta);

/* ---- Linkages ----
 *
 * Along a line, rockers, bogies and tandems are the surface solver on the ground drawn out
 * sideways. The sweep does that by itself, and its gaps are then within 0.25 mm. */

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
