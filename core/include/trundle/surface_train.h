/* Trailers on a height map. A program that calls none of this links none of it.
 *
 * A trailer hangs on a ball at the hitch ahead. Its spine joins the middle of its axle to its
 * coupling, and points along its heading in plan. Its axle and body roll about the spine. */
#ifndef TRUNDLE_SURFACE_TRAIN_H
#define TRUNDLE_SURFACE_TRAIN_H

#include "surface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A trailer is jack-knifed once its heading is this far from that of the body ahead. */
#define TRUNDLE_JACKKNIFE_ANGLE (Q16_PI / 2)

#define TRUNDLE_MAX_TRAILER_WHEELS 4

/* It borrows the scene, and the trailers' undersides. */
typedef struct trundle_surface_train {
    const trundle_surface_scene *scene;
    uint32_t count;
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    trundle_linkage linkages[TRUNDLE_MAX_TRAILERS]; /* private */
} trundle_surface_train;

/* `count` may be 0. */
trundle_status trundle_surface_train_prepare(trundle_surface_train *train,
                                             const trundle_surface_scene *scene,
                                             const trundle_trailer *trailers, uint32_t count);

typedef struct trundle_surface_trailer_pose {
    trundle_point3 hitch;                              /* the one that holds it, in the world */
    uint32_t wheel_count;                              /* 2, or 4 with a tandem */
    trundle_wheel3 wheels[TRUNDLE_MAX_TRAILER_WHEELS]; /* left, then right; the forward pair of a
                                                          tandem follows */
    trundle_transform3 body;
    q16 heading, pitch, roll; /* rad, as for a car */
    q16 bogies[2];
} trundle_surface_trailer_pose;

/* Fills train->count poses behind the car's, at the given headings, or in line with the car if
 * `headings` is NULL. Statuses are those of trundle_surface_place, and TRUNDLE_OUT_OF_REACH for a
 * trailer that cannot reach the ground. */
trundle_status trundle_surface_tow(const trundle_surface_train *train,
                                   const trundle_surface_pose *car, const q16 *headings,
                                   trundle_surface_trailer_pose *trailers);

trundle_status trundle_surface_trailer_clearance(const trundle_surface_train *train, uint32_t index,
                                                 const trundle_surface_trailer_pose *pose,
                                                 trundle_gap3 *gap);

typedef struct trundle_surface_train_drive {
    trundle_surface_drive car;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    int64_t spins[TRUNDLE_MAX_TRAILERS][TRUNDLE_MAX_TRAILER_WHEELS]; /* Q16 rad, as for the car */
    /* Private: */
    int64_t rolled[TRUNDLE_MAX_TRAILERS][TRUNDLE_MAX_TRAILER_WHEELS]; /* Q22 m */
    q16 feet[TRUNDLE_MAX_TRAILERS][TRUNDLE_MAX_TRAILER_WHEELS];
    uint32_t headings[TRUNDLE_MAX_TRAILERS]; /* Q32 turns */
} trundle_surface_train_drive;

/* `headings` is as for trundle_surface_tow. */
trundle_status trundle_surface_train_start(const trundle_surface_train *train,
                                           const trundle_placement *placement, const q16 *headings,
                                           trundle_surface_train_drive *drive);

/* Steps the car, and drags each trailer's axle in plan without side slip, forward or in reverse.
 * TRUNDLE_JACKKNIFE if that would fold a trailer further past TRUNDLE_JACKKNIFE_ANGLE. Each
 * trailer's own limits stop it too. A step that fails leaves the drive where it was, so it can pull
 * out again. */
trundle_status trundle_surface_train_step(const trundle_surface_train *train,
                                          trundle_surface_train_drive *drive, q16 distance,
                                          q16 steer);

#ifdef __cplusplus
}
#endif

#endif
