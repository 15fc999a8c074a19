/* Ground known only by its samples and by limits on its slope and curvature: waves and functions.
 */
#ifndef TRUNDLE_SMOOTH_H
#define TRUNDLE_SMOOTH_H

#include "search.h"

/* A shape held so that it meets the ground at one offset from its x. */
typedef struct probe {
    local offset;
    local height; /* of the wheel's centre, or of the edge at offset 0 */
    local drop;   /* how far the wheel's rim is below its centre there; for an edge, Q24_ONE */
    int32_t pull; /* d height / d offset, times the drop */
} probe;

/* Something lowered onto the ground: a wheel's rim, or with radius 0 a straight edge. */
typedef struct shape {
    const trundle_scene *scene;
    q16 origin_x, origin_y;
    local x;
    local from, to; /* the offsets that may touch, at most 32 m apart */
    local radius;
    int32_t slope; /* Q24: the edge's */
    probe best;    /* the result */
    probe trial;
} shape;

/* A wave's height is rounded down twice on the way here, which the 3 makes up for. */
ALWAYS_INLINE local local_height(const ground_sample *ground, q16 origin) {
    return trundle_to_local(ground->base.height, origin) + ((ground->height + 3) >> 2);
}

/* Finds where the shape first meets the ground on its way down: the highest of all probes. */
void trundle_lower(shape *body);

/* Derives the rest of scene->prepared from max_slope and max_curvature. Returns radius times
 * max_curvature in Q16: at 1, a trough may be as tight as the wheel. */
q16 trundle_smooth_prepare(trundle_scene *scene);

/* These serve as members of a trundle_ground_kind. */
void trundle_smooth_rest(search *s, local x, spot *wheel);
void trundle_smooth_touch(search *s);
void trundle_smooth_enclose(search *s);

ALWAYS_INLINE void smooth_front(search *s) {
    trundle_smooth_enclose(s);
    trundle_close_in(s, trundle_excess);
}

#endif
