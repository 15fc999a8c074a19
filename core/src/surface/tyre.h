/* One tyre against the ground: how far is it from resting, and which way does the ground push?
 *
 * A tyre is a cylinder with centre C, axis a, radius R and half-width w; a thin disc has w = 0. It
 * knows the ground in two ways.
 *
 * - A search finds the nearest of all the triangles. Only a search can say that a tyre rests.
 * - Between searches it follows a plane, which is quick. With that plane's normal n and a point P
 *   of it, and c = n . a,
 *
 *       gap = n . (C - P) - R sqrt(1 - c^2) - w |c|
 */
#ifndef TRUNDLE_SURFACE_TYRE_H
#define TRUNDLE_SURFACE_TYRE_H

#include "vector.h"

/* Units, at most 1 LSB: how far from resting a tyre may be. */
#define TOLERANCE 32

/* Units: ground that is this much further than the nearest touches too. */
#define TIE (2 * TOLERANCE)

/* Units: more than the rounding of a point of a tyre. */
#define NOISE 16

struct tyre {
    struct xyz centre;      /* C */
    trundle_direction axis; /* a, to the right */
    int32_t radius, half_width;
    const trundle_tyre_kind *kind; /* NULL for a thin disc */

    trundle_direction normal; /* n, out of the ground */
    struct xyz anchor;        /* P */
    struct facet facet;       /* on a height map, the triangle that the plane came from */
    struct xyz contact;
    int32_t facing; /* Q30: sqrt(1 - c^2), which is small if it leans on its side */
    int32_t gap;    /* along n; negative if it is in the ground */

    uint8_t does_rest;       /* on its plane, or after a search, on the ground */
    uint8_t is_searched;     /* since it last moved */
    uint8_t is_pinned;       /* its plane is a tangent that a search found, and not a facet's */
    uint8_t is_rough;        /* the slopes under it have proved too varied to narrow a search */
    uint8_t is_near_verge;   /* the ground may end under it */
    uint8_t may_touch_face;  /* 0 if no slope near the contact is over 1 */
    uint8_t may_touch_twice; /* 1 if ground away from the contact is about as near */
    int8_t free_side;        /* 1 or -1 along a, if it leans on its other side; else 0 */
};

/* Takes the plane under (x, z), and returns the height of the centre of a wheel that stood there.
 * TRUNDLE_NO_HEIGHT if there is no ground. */
int32_t trundle_tyre_start(struct tyre *tyre, struct patch *patch, int32_t x, int32_t z);

/* After the tyre has moved, finds its gap from its plane. On smooth ground that plane goes with it
 * from facet to facet. Where there is no ground, the last plane carries on. */
void trundle_tyre_follow(struct tyre *tyre, struct patch *patch);

/* After that, finds its gap from the ground itself. The work grows with the triangles under it. */
void trundle_tyre_search(struct tyre *tyre, struct patch *patch);

/* After a search, takes instead the plane of any face that is much nearer to its side. That is
 * slow.
 */
void trundle_tyre_feel(struct tyre *tyre, struct patch *patch);

/* For a tyre that rests. Moves it, and takes the steepest of its contacts. Returns 0 if what it
 * took was not touching. */
int32_t trundle_tyre_take_steepest(struct tyre *tyre, struct patch *patch);

/* Whether it is in the ground, by however little. That is quicker to tell than its gap. Returns
 * `otherwise` if there is no ground under its centre. */
int32_t trundle_tyre_cuts_ground(struct tyre *tyre, struct patch *patch, int32_t otherwise);

/* TRUNDLE_OK if there is ground under all of it. */
trundle_status trundle_tyre_status(const struct tyre *tyre, struct patch *patch);

#endif
