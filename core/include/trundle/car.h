/* The car along a line: its pose, its spin and its clearance.
 *
 * Work. Preparing n points takes O(n log n). On gentle waves, a pose is usually three rounds of
 * Newton's method. On a profile it is a binary search, a step for each piece inside the wheelbase,
 * and up to 80 rounds on an arc. On other ground it marches along the path, in one step where the
 * slope is at most 1 and never by less than 1/32 LSB, and then takes up to 80 rounds. A distance is
 * a binary search on a profile, and otherwise grows with the way from x = 0 or from the odometer's
 * last call. A clearance grows with the points or the wavelengths under the body. */
#ifndef TRUNDLE_CAR_H
#define TRUNDLE_CAR_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The pose ---- */

typedef struct trundle_pose {
    trundle_wheel rear;
    trundle_wheel front; /* a reach forward from the rear centre */
    uint32_t rounds;     /* the work that the front wheel took; it may differ between releases */
    trundle_point level; /* from the rear centre to the front one, on level ground */
} trundle_pose;

/* The fast solver, given the x of the rear centre or of the rear contact. A front wheel of another
 * size may be TRUNDLE_OUT_OF_REACH, beside a cliff. */
trundle_status trundle_place(const trundle_scene *scene, q16 x, trundle_pose *pose);
trundle_status trundle_place_at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose);

/* Radians; nose up is positive, and level ground gives 0. That of NULL is 0. */
q16 trundle_pitch(const trundle_pose *pose);

/* Left is z = -track / 2. */
enum { TRUNDLE_REAR_LEFT, TRUNDLE_REAR_RIGHT, TRUNDLE_FRONT_LEFT, TRUNDLE_FRONT_RIGHT };

trundle_status trundle_wheel_centres(const trundle_scene *scene, const trundle_pose *pose,
                                     trundle_point3 centres[4]);

/* The rear wheel alone, as trundle_path_rest and trundle_path_rest_at_contact give it. */
trundle_status trundle_rest(const trundle_scene *scene, q16 x, trundle_wheel *wheel);
trundle_status trundle_rest_at_contact(const trundle_scene *scene, q16 x, trundle_wheel *wheel);

/* ---- Rolling ---- */

/* trundle_path_length, for either wheel of a pose that this scene gave. */
trundle_status trundle_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                const trundle_wheel *wheel, trundle_q48 *distance);

/* trundle_path_spin, for the rear wheels and for the front ones. */
trundle_status trundle_spin(const trundle_scene *scene, trundle_q48 distance, trundle_q48 *spin);
trundle_status trundle_front_spin(const trundle_scene *scene, trundle_q48 distance,
                                  trundle_q48 *spin);

/* The fast solver, given the distance that the rear wheel has rolled. */
trundle_status trundle_place_at_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                         trundle_q48 distance, trundle_pose *pose);

/* ---- The body ---- */

/* From a body's frame to the world: a turn about its axle. */
typedef struct trundle_transform {
    trundle_point axle;   /* in the world */
    q16 radius;           /* in the frame, the axle is at (0, radius) */
    int32_t cosine, sine; /* of the pitch, counting 2^-30 */
} trundle_transform;

/* Work it out once for a pose, and then move any number of points. */
trundle_status trundle_body_transform(const trundle_scene *scene, const trundle_pose *pose,
                                      trundle_transform *transform);
trundle_status trundle_transform_point(const trundle_transform *transform, trundle_point on_body,
                                       trundle_point *in_world);

/* Both of those, for one point. */
trundle_status trundle_body_to_world(const trundle_scene *scene, const trundle_pose *pose,
                                     trundle_point on_body, trundle_point *in_world);

typedef struct trundle_gap {
    q16 clearance;           /* m, vertical; negative is a scrape */
    trundle_point on_body;   /* in the vehicle's frame, like the underside */
    trundle_point on_ground; /* in the world, straight below that */
} trundle_gap;

/* The least gap between the ground and the whole of the vehicle's underside. */
trundle_status trundle_clearance(const trundle_scene *scene, const trundle_pose *pose,
                                 trundle_gap *gap);

/* ---- Watching a solver ---- */

typedef struct trundle_round {
    uint32_t number;     /* from 1 */
    trundle_point low;   /* a front centre known to be too near */
    trundle_point high;  /* one known to be too far */
    trundle_wheel trial; /* the wheel tried between them */
    q16 excess;          /* m: the trial's distance from the rear centre, less the wheelbase */
} trundle_round;

/* Told of each round. Pass NULL for none. */
typedef struct trundle_observer {
    void (*on_round)(void *context, const trundle_round *round);
    void *context;
} trundle_observer;

/* trundle_place, telling of each front wheel that it tries. It shows no bracket: `low` and `high`
 * are the trial's centre. */
trundle_status trundle_place_observed(const trundle_scene *scene, q16 x,
                                      const trundle_observer *observer, trundle_pose *pose);

/* Plain bisection: the same poses, by the method that is easiest to follow. */
trundle_status trundle_bisect(const trundle_scene *scene, q16 x, const trundle_observer *observer,
                              trundle_pose *pose);
trundle_status trundle_bisect_at_contact(const trundle_scene *scene, q16 x,
                                         const trundle_observer *observer, trundle_pose *pose);
trundle_status trundle_bisect_at_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                          trundle_q48 distance, const trundle_observer *observer,
                                          trundle_pose *pose);

#ifdef __cplusplus
}
#endif

#endif
