/* Ground known only by its samples and by limits on its slope and curvature: waves and functions.
 */
#ifndef TRUNDLE_SMOOTH_H
#define TRUNDLE_SMOOTH_H

#include "path.h"

/* Something lowered onto the ground: a wheel's rim, or with radius 0 a straight edge. */
typedef struct shape {
    const trundle_scene *scene;
    fine x;         /* the wheel's centre, or the edge's middle */
    int32_t reach;  /* Q24 m: how far it extends to each side, up to 32 m */
    int32_t radius; /* Q24 m */
    int32_t slope;  /* Q24: the edge's */
    uint32_t single_peak;
} shape;

/* A shape held so that it meets the ground at one offset from its x. */
typedef struct probe {
    fine height;    /* of the wheel's centre, or the edge's middle */
    int32_t offset; /* Q24 m */
    int32_t gain;   /* Q24: d height / d offset */
    int32_t drop;   /* Q24 m: how far the wheel's rim is below its centre there */
} probe;

/* Where the shape first meets the ground on its way down: the highest of all probes. */
void trundle_lower(const shape *body, probe *best);

/* Derives the rest of scene->prepared from max_slope and max_curvature. Returns radius times
 * max_curvature in Q16: at 1, a trough may be as tight as the wheel. */
q16 trundle_smooth_prepare(trundle_scene *scene);

/* These serve as members of a trundle_ground_kind. */
void trundle_smooth_rest(const trundle_scene *scene, fine x, spot *wheel);
int32_t trundle_smooth_touch(const trundle_scene *scene, q16 x, spot *wheel);
uint32_t trundle_smooth_enclose(const trundle_scene *scene, const spot *rear, bracket *ends);
uint32_t trundle_smooth_front(const trundle_scene *scene, const spot *rear, spot *front);

#endif
