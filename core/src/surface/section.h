/* A tyre's section: the ground between the planes of its two sides, seen along its axle.
 *
 * There each triangle is a few straight lines and the tyre is a circle, so the tyre rests when the
 * nearest line is one radius from the centre. In this view x is level and forward, y is up the
 * tyre and z is along the axle, all from the centre. */
#ifndef TRUNDLE_SURFACE_SECTION_H
#define TRUNDLE_SURFACE_SECTION_H

#include "tyre.h"

/* Units. Ground that is further than this above or below a centre is too steep to measure. */
#define SECTION_REACH ONE(29)

struct section {
    struct triangle_query query; /* first, so that a pointer to it points to the whole */
    const struct tyre *tyre;
    struct axes axes; /* in the patch: the view's x, y and z */
    uint8_t is_too_steep;
    uint8_t is_tied; /* 1 if two points that are well apart may both be the nearest, to a TIE */

    int32_t distance;      /* the least so far, or the bound */
    int32_t shift;         /* that leaves it 15 bits */
    uint32_t rough_square; /* of that and a TIE, rounded up */
    enum { FOUND_NOTHING, FOUND_POINT, FOUND_LINE, FOUND_AXLE } found;
    struct xyz nearest;
    struct direction along; /* of a line, in the view */
    /* In the view: a vector in the ground there, that leaves the tyre's plane. Where the axle
     * itself meets the ground, the normal. */
    struct xyz slant;
};

/* What a tyre with width does in its own way. */
struct trundle_tyre_kind {
    /* Offers the lines of a triangle that is near enough to matter. */
    void (*cut)(struct section *section, const struct xyz *const corners[3]);
};

void trundle_section_open(struct section *section, const struct tyre *tyre);

/* Looks only within a bound from now on. */
void trundle_section_limit(struct section *section, int32_t bound);

/* From the patch to the view. Returns 0, and notes it, for a point beyond SECTION_REACH. */
int32_t trundle_section_view(struct section *section, int32_t x, int32_t y, int32_t z,
                             struct xyz *in_view);

/* Takes in a triangle whose corners are in the view. */
void trundle_section_add(struct section *section, const struct xyz *a, const struct xyz *b,
                         const struct xyz *c);

/* Takes in an upright wall that hangs from the line between two points of the patch. */
void trundle_section_add_wall(struct section *section, const struct xyz *a, const struct xyz *b);

/* Sets the query's box to the tyre's shadow, and a margin. */
void trundle_section_box(struct section *section, int32_t margin);

/* From the view to the patch: base + vector. */
void trundle_section_unview(const struct section *section, const struct xyz *base,
                            const struct xyz *vector, struct xyz *result);

/* ---- On a mesh: see struct trundle_mesh_calls ---- */

/* How far beyond a tyre it looks, to show Newton's method a wall before the tyre is in it. */
static inline int32_t mesh_margin(const struct tyre *tyre) {
    return tyre->radius / 8 + 256 * TOLERANCE;
}

/* Takes in its triangles. Returns 0 if the ground may end under the tyre. */
int32_t trundle_section_add_mesh(struct section *section, struct patch *patch);

/* The ground's height at a point, or TRUNDLE_NO_HEIGHT, and its normal. A face's is given as level.
 */
int32_t trundle_mesh_plane(struct patch *patch, int32_t x, int32_t z, trundle_direction *normal);

/* ---- For the kinds of tyre ---- */

/* Offers the line in which a triangle meets the plane z = side. For each edge that crosses that
 * plane, from a corner to the next, sets the crossing. */
void trundle_section_cut(struct section *section, const struct xyz *const corners[3], int32_t side,
                         struct xyz crossings[3]);

enum { NOT_NEARER = -1, AT_FROM, AT_TO, BETWEEN };

/* Offers a line. If some of it is the nearest so far, says where, and leaves the caller to set
 * `slant` and the z of `nearest`. */
int32_t trundle_section_offer(struct section *section, const struct xyz *from,
                              const struct xyz *to);

#endif
