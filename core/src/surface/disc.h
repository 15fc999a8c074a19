/* A wheel over a height map: how far must a thin disc be lifted, straight up, to rest on it?
 *
 * A point of the rim is P = C + R (a f + b u), for centre C, a unit pair (a, b), and the disc's
 * forward and up directions f and u. With G the height of the ground,
 *
 *     lift = the greatest G(P.x, P.z) - P.y over the rim.
 *
 * Any point of the rim gives a lower bound, so a point that is found roughly costs only a
 * second-order error. Over a plane with slopes (g.x, g.z), whose normal is n = (-g.x, 1, -g.z), the
 * greatest is where (a, b) points along -(n . f, n . u). Over triangles, it is either at such a
 * point for one of them, or where the rim crosses an edge. */
#ifndef TRUNDLE_SURFACE_DISC_H
#define TRUNDLE_SURFACE_DISC_H

#include "../ground/patch.h"
#include "vector.h"

#define SLOPE_Q 20

struct slope {
    int32_t x, z; /* dy/dx and dy/dz, in Q20 */
};

/* A point of the rim, and the ground under it. */
struct touch {
    struct direction spoke; /* (a, b) */
    struct xyz point;       /* P */
    int32_t ground;         /* G, in units */
    struct slope slope;     /* of the plane that touches the rim at P */
    /* Q20: the length of (n . f, n . u). Lift over this is the gap in the disc's own plane. */
    int32_t facing;
    int32_t is_on_edge;
};

struct disc {
    const struct axes *axes;
    struct xyz centre;
    int32_t radius;

    struct touch touch;       /* the best so far */
    struct facet facet;       /* the last one under the rim */
    struct slope facet_slope; /* its slopes */
    int32_t is_searched;      /* 1 once the touch is known to be the best there is */
    trundle_status status;    /* then, whether it can rest like this */
};

ALWAYS_INLINE int32_t lift_of(const struct touch *touch) {
    return touch->ground - touch->point.y;
}

/* Starts a disc on the facet under (x, z). Returns 0 if there is none. */
int32_t trundle_disc_start(struct disc *disc, struct patch *patch, int32_t x, int32_t z);

/* After the disc has moved, finds a touch near the last one: quick, but maybe not the best. Where
 * there is no ground, it takes the last that it saw to carry on level. */
void trundle_disc_follow(struct disc *disc, struct patch *patch);

/* After that, finds the best touch of all, and returns 1 if that is another. Its work grows with
 * the cells under the disc. */
int32_t trundle_disc_search(struct disc *disc, struct patch *patch);

/* ---- For the search ---- */

/* Moves disc->facet under (x, z). Returns 0 if there is none, or it is all but a wall. */
int32_t trundle_disc_move_facet(struct disc *disc, struct patch *patch, int32_t x, int32_t z);

/* From the touch's slope: its spoke and facing. */
void trundle_disc_aim(const struct disc *disc, struct touch *touch);

/* From the touch's spoke: its point and ground. Returns 0 if there is no ground there. */
int32_t trundle_disc_sample(struct disc *disc, struct patch *patch, struct touch *touch);

/* n . direction, in Q20, to 2^-15 of the slope. */
int32_t trundle_along_normal(const struct slope *slope, const trundle_direction *direction);

/* Q20: at least the slope's length. */
ALWAYS_INLINE uint32_t steepness_of(const struct slope *slope) {
    return magnitude(slope->x) + magnitude(slope->z);
}

ALWAYS_INLINE int32_t is_same_slope(const struct slope *a, const struct slope *b) {
    return a->x == b->x && a->z == b->z;
}

ALWAYS_INLINE void copy_slope(struct slope *to, const struct slope *from) {
    to->x = from->x;
    to->z = from->z;
}

#endif
