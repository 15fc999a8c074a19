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
#include "lib/check/line/train.h"
#include "lib/check/line/verdict.h"

/* Backward is the vehicle turned round, driving nose first towards lower x. */
enum sweep_direction { SWEEP_FORWARD, SWEEP_BACKWARD, SWEEP_DIRECTIONS };

/* Between the undersides and the ground, or between the tops and the ceiling. */
enum sweep_side { SWEEP_UNDER, SWEEP_OVER };

struct sweep_request {
    trundle_ground ground; /* waves or a profile */
    struct sweep_train train;
    double from, to; /* the rear centre's x; from <= to in both directions */
    bool drives[SWEEP_DIRECTIONS];
    double margin;   /* a gap below this scrapes */
    double max_step; /* the most that any wheel can climb, or NAN for each wheel's usual limit */

    const trundle_point *ceiling; /* in order of x, with open sky beyond its ends; or NULL */
    uint32_t ceiling_count;
    double headroom; /* a gap below this strikes */

    bool wants_lift;
    void (*on_progress)(double share); /* or NULL; called on the caller's thread */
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
    double height; /* that the wheel must climb: less than the face where it bridges the foot */
    double limit;  /* what that wheel can climb */
    double radius; /* of that wheel */
    uint32_t body;
};

/* The first pose in which a trailer's wheel, or a front wheel of another size, hangs in the air. */
struct sweep_stranding {
    bool happens;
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
    enum verdict verdict;
    enum sweep_direction worst_direction, lowest_direction, steepest_direction;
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
bool sweep_trace(const struct sweep_request *request, enum sweep_side side,
                 enum sweep_direction direction, struct sweep_pose *poses, size_t count,
                 struct diagnostics *diagnostics);

/* Where a point of a body's frame is in the world. */
struct vector sweep_body_to_world(const struct sweep_train *train, const struct sweep_pose *pose,
                                  uint32_t body, struct vector on_body);

/* The least that any wheel can climb. A wheel's usual limit is its radius, or on a knife edge its
 * body's ride height. */
double sweep_least_step(const struct sweep_request *request);

#endif
