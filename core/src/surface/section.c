/* Cutting triangles for a tyre's section. Each point is right to a few units along each axis. Where
 * an edge all but lies in the tyre's plane, its crossing is that of a plane a few units aside. */
#include "section.h"

#include "../fixed/divide.h"

HOT void trundle_section_open(struct section *section, const struct tyre *tyre) {
    const trundle_direction *axis = &tyre->axis;
    struct direction across; /* the axle, in plan */
    trundle_normalise(axis->x, axis->z, &across);
    set_direction(&section->axes.forward, across.sine, 0, -across.cosine);
    set_direction(&section->axes.up, -trundle_scale_q30(across.cosine, axis->y),
                  trundle_mix_q30(axis->x, across.cosine, axis->z, across.sine),
                  -trundle_scale_q30(across.sine, axis->y));
    copy_direction(&section->axes.right, axis);
    section->tyre = tyre;
    section->is_too_steep = 0;
    section->is_tied = 0;
    section->found = FOUND_NOTHING;
}

void trundle_section_limit(struct section *section, int32_t bound) {
    TRUNDLE_ASSERT(bound >= 0 && bound <= SECTION_REACH);
    section->distance = bound;
    bound += TIE;
    section->shift = 32 - 15 - (int32_t)count_leading_zeros((uint32_t)bound | ONE(14));
    const uint32_t rough = (uint32_t)(bound >> section->shift) + 1;
    section->rough_square = rough * rough;
}

HOT int32_t trundle_section_view(struct section *section, int32_t x, int32_t y, int32_t z,
                                 struct xyz *in_view) {
    const struct axes *axes = &section->axes;
    x -= section->tyre->centre.x;
    y = wrapping_sub(y, section->tyre->centre.y);
    z -= section->tyre->centre.z;
    if (magnitude(y) >= SECTION_REACH) {
        section->is_too_steep = 1;
        return 0;
    }
    TRUNDLE_ASSERT(magnitude(x) < SECTION_REACH && magnitude(z) < SECTION_REACH);
    set_xyz(in_view, trundle_mix_q30(x, axes->forward.x, z, axes->forward.z),
            trundle_dot(x, y, z, &axes->up), trundle_dot(x, y, z, &axes->right));
    return 1;
}

HOT void trundle_section_unview(const struct section *section, const struct xyz *base,
                                const struct xyz *vector, struct xyz *result) {
    trundle_advance(result, base, vector->x, &section->axes.forward);
    trundle_advance(result, result, vector->y, &section->axes.up);
    if (vector->z != 0) {
        trundle_advance(result, result, vector->z, &section->axes.right);
    }
}

/* ---- Lines ---- */

/* In the view's x and y alone. */
static int64_t flat_dot(const struct xyz *a, const struct xyz *b) {
    return trundle_product(a->x, b->x) + trundle_product(a->y, b->y);
}

/* A quick test of whether a point, whose x and y are at least these sizes, can be the nearest. */
static inline int32_t is_beyond(const struct section *section, uint32_t x, uint32_t y) {
    x >>= section->shift;
    y >>= section->shift;
    return (x | y) >> 15 != 0 || x * x + y * y >= section->rough_square;
}

/* How far from 0 the nearest value between the three is. */
NEVER_INLINE static uint32_t least_size(int32_t a, int32_t b, int32_t c) {
    if ((a ^ b) < 0 || (a ^ c) < 0) {
        return 0;
    }
    return (uint32_t)(a < 0 ? -greatest(a, greatest(b, c)) : least(a, least(b, c)));
}

/* Takes the distance of a point at this x, if it is the least so far. */
static int32_t take_distance(struct section *section, int32_t distance, int32_t x) {
    if (section->found != FOUND_NOTHING && magnitude(distance - section->distance) <= TIE &&
        magnitude(x - section->nearest.x) > (uint32_t)distance / 16) {
        section->is_tied = 1;
    }
    if (distance >= section->distance) {
        return 0;
    }
    trundle_section_limit(section, distance);
    return 1;
}

static int32_t offer_point(struct section *section, const struct xyz *point) {
    if (is_beyond(section, magnitude(point->x), magnitude(point->y)) ||
        !take_distance(section, trundle_hypotenuse(point->x, point->y), point->x)) {
        return 0;
    }
    section->found = FOUND_POINT;
    copy_xyz(&section->nearest, point);
    return 1;
}

HOT int32_t trundle_section_offer(struct section *section, const struct xyz *from,
                                  const struct xyz *to) {
    if (is_beyond(section, least_size(from->x, to->x, to->x), least_size(from->y, to->y, to->y))) {
        return NOT_NEARER;
    }
    struct xyz run;
    subtract(&run, to, from);
    const int32_t is_at_from = flat_dot(from, &run) >= 0;
    if (is_at_from || flat_dot(to, &run) <= 0) {
        if (!offer_point(section, is_at_from ? from : to)) {
            return NOT_NEARER;
        }
        return is_at_from ? AT_FROM : AT_TO;
    }
    struct direction along;
    trundle_normalise(run.x, run.y, &along);
    const int32_t distance = trundle_mix_q30(from->y, along.cosine, from->x, -along.sine);
    const int32_t x = trundle_scale_q30(distance, -along.sine);
    if (!take_distance(section, (int32_t)magnitude(distance), x)) {
        return NOT_NEARER;
    }
    section->found = FOUND_LINE;
    section->along.cosine = along.cosine;
    section->along.sine = along.sine;
    section->nearest.x = x;
    section->nearest.y = trundle_scale_q30(distance, along.cosine);
    return BETWEEN;
}

/* ---- Triangles ---- */

/* Units: a corner this near to a plane may be on either side of it. */
#define IN_PLANE (NOISE / 2)

/* Where an edge whose ends are on either side of a plane z = side crosses it. */
HOT static void cross_edge(const struct xyz *from, const struct xyz *to, int32_t side,
                           struct xyz *crossing) {
    /* Always from the left, so that two triangles cut the edge that they share alike. */
    const struct xyz *left = from->z < to->z ? from : to;
    const struct xyz *right = from->z < to->z ? to : from;
    TRUNDLE_ASSERT(left->z <= side && side <= right->z && left->z < right->z);
    const int32_t share_q30 = (int32_t)trundle_scaled_quotient((uint32_t)(side - left->z),
                                                               (uint32_t)(right->z - left->z), 30);
    set_xyz(crossing, left->x + trundle_scale_q30(right->x - left->x, share_q30),
            left->y + trundle_scale_q30(right->y - left->y, share_q30), side);
}

HOT void trundle_section_cut(struct section *section, const struct xyz *const corners[3],
                             int32_t side, struct xyz crossings[3]) {
    /* One corner is alone on its side of the plane, and its two edges cross. */
    const int32_t is_left[3] = {corners[0]->z < side, corners[1]->z < side, corners[2]->z < side};
    if (is_left[0] == is_left[1] && is_left[1] == is_left[2]) {
        return;
    }
    const int32_t alone = is_left[0] == is_left[1] ? 2 : is_left[0] == is_left[2];
    const struct xyz *apex = corners[alone];
    const int32_t after = next_corner(alone);
    const int32_t before = next_corner(after);
    const struct xyz *const ends[2] = {corners[after], corners[before]};
    cross_edge(apex, ends[AT_FROM], side, &crossings[alone]);
    cross_edge(apex, ends[AT_TO], side, &crossings[before]);
    int32_t where = trundle_section_offer(section, &crossings[alone], &crossings[before]);
    if (where == NOT_NEARER) {
        return;
    }
    section->nearest.z = side;
    if (where == BETWEEN) { /* either edge is in the plane, and the more slanting one says more */
        where = magnitude(ends[AT_TO]->z - apex->z) > magnitude(ends[AT_FROM]->z - apex->z);
    } else if (magnitude(apex->z - side) <= IN_PLANE ||
               magnitude(ends[where]->z - side) <= IN_PLANE) {
        /* It may be a corner, whose other edges are as good as this one. */
        set_xyz(&section->slant, 0, 0, 1);
        return;
    }
    subtract(&section->slant, ends[where], apex);
}

void trundle_section_add(struct section *section, const struct xyz *a, const struct xyz *b,
                         const struct xyz *c) {
    const struct tyre *tyre = section->tyre;
    if (least_size(a->z, b->z, c->z) > (uint32_t)tyre->half_width ||
        is_beyond(section, least_size(a->x, b->x, c->x), least_size(a->y, b->y, c->y))) {
        return;
    }
    const struct xyz *const corners[3] = {a, b, c};
    if (tyre->kind != NULL) {
        tyre->kind->cut(section, corners);
    } else {
        struct xyz crossings[3];
        trundle_section_cut(section, corners, 0, crossings);
    }
}

/* ---- Walls and boxes ---- */

COMPACT void trundle_section_add_wall(struct section *section, const struct xyz *a,
                                      const struct xyz *b) {
    const struct tyre *tyre = section->tyre;
    const int32_t foot =
        section->tyre->centre.y - 2 * (tyre->radius + tyre->half_width + 4 * TOLERANCE);
    struct xyz tops[2];
    struct xyz feet[2];
    if (greatest(a->y, b->y) > foot && trundle_section_view(section, a->x, a->y, a->z, &tops[0]) &&
        trundle_section_view(section, b->x, b->y, b->z, &tops[1]) &&
        trundle_section_view(section, a->x, least(a->y, foot), a->z, &feet[0]) &&
        trundle_section_view(section, b->x, least(b->y, foot), b->z, &feet[1])) {
        trundle_section_add(section, &tops[0], &tops[1], &feet[0]);
        trundle_section_add(section, &tops[1], &feet[1], &feet[0]);
    }
}

void trundle_section_box(struct section *section, int32_t margin) {
    const int32_t reach = section->tyre->radius + section->tyre->half_width + margin;
    section->query.west = section->tyre->centre.x - reach;
    section->query.north = section->tyre->centre.z - reach;
    section->query.east = section->tyre->centre.x + reach;
    section->query.south = section->tyre->centre.z + reach;
}
