/* The least clearance over a whole drive, and all that goes with it.
 *
 * Nothing is sampled at a fixed step. The drive is halved again and again until a bound on the
 * body's motion proves that no pose in a part is worse than one already seen, so a 1 mm spike, a
 * nose passing a kerb's edge and both sides of a jump are all found. The rear wheel also goes up
 * and down every wall. Lengths are metres, in the scene's own coordinates whichever way the vehicle
 * faces. Memory does not grow with the drive, but for the lists of results. */
#ifndef TRUNDLE_SWEEP_SWEEP_H
#define TRUNDLE_SWEEP_SWEEP_H

#include "lib/base/vector.h"
#include "lib/sweep/verdict.h"

#include <stdbool.h>
#include <stddef.h>
#include <trundle/trundle.h>

/* Backward is the vehicle turned round, driving nose first towards lower x. */
enum sweep_direction { SWEEP_FORWARD, SWEEP_BACKWARD, SWEEP_DIRECTIONS };

struct sweep_train {
    trundle_vehicle vehicle;
};

struct sweep_request {
    struct sweep_train train;
    const trundle_scene *scene; /* waves or a profile, and a vehicle with an underside */
    double from, to;            /* the rear centre's x; from <= to in both directions */
    bool drives[SWEEP_DIRECTIONS];
    double margin;   /* a gap below this scrapes */
    double max_step; /* a taller face that is steeper than 80 degrees blocks */
    bool wants_lift;
    void (*on_progress)(double share); /* or NULL; called on the caller's thread */
};

/* Both directions, from wholly before a profile to wholly past it, or over the longest wavelength.
 * No margin; a step of one radius, or of the ride height on knife edges. */
struct sweep_request sweep_whole_drive(const trundle_scene *scene);

struct sweep_pose {
    enum sweep_direction direction;
    struct vector rear, front; /* centres */
    double pitch;              /* radians; nose up is positive */
    double clearance;
    struct vector on_body; /* where the gap is least, in the vehicle's frame */
    struct vector on_ground;
};

/* Rear positions that scrape. Those less than a sixteenth of a wheelbase apart may be joined. */
struct sweep_stretch {
    double from, to;               /* the rear centre's x */
    double ground_from, ground_to; /* the ground that had the least gap meanwhile */
    struct sweep_pose worst;
};

struct sweep_wall {
    double x;      /* of its foot */
    double height; /* that the wheel must climb: less than the face where it bridges the foot */
};

/* The gaps on one side of the vehicle. */
struct sweep_gaps {
    struct sweep_pose worst; /* its clearance is within 0.1 mm of the least */
    q16 worst_position;      /* the x at which trundle_place comes nearest to that clearance */
    struct sweep_stretch *stretches;
    size_t stretch_count;
};

/* One direction. The lists are in the order of driving. */
struct sweep_drive {
    enum verdict verdict;
    struct sweep_gaps under;
    struct sweep_pose steepest; /* its pitch is within 0.01 degrees of the steepest, up or down */
    struct sweep_wall *walls;
    size_t wall_count;
};

struct sweep_result {
    struct sweep_drive drives[SWEEP_DIRECTIONS]; /* zeroed if not asked for */
    enum verdict verdict;
    enum sweep_direction worst_direction, steepest_direction;
    /* If wanted: how much higher the underside must sit on the wheels to keep the margin all the
     * way. INFINITY if a wheelbase more than the margin is not enough. */
    double lift;
};

/* Each returns NULL, or what went wrong. After a failure there is nothing to free. */
const char *sweep_run(const struct sweep_request *request, struct sweep_result *result);
void sweep_free(struct sweep_result *result);

/* For drawing: `count` poses, two or more, evenly from request->from to request->to. */
const char *sweep_trace(const struct sweep_request *request, enum sweep_direction direction,
                        struct sweep_pose *poses, size_t count);

/* Where a point of the vehicle's frame is in the world. */
struct vector sweep_body_to_world(const trundle_vehicle *vehicle, const struct sweep_pose *pose,
                                  struct vector on_body);

/* The least height of the underside above level ground. */
double sweep_ride_height(const trundle_vehicle *vehicle);

/* "nose" ahead of the front axle, "tail" behind the rear one, else "belly". */
const char *sweep_part_name(const struct sweep_train *train, const struct sweep_pose *pose);

#endif
