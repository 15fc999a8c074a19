/* The top of the face that a wheel touches.
 *
 * A face is ground steeper than 45 degrees. From the contact, an upright section is taken straight
 * up the face, and followed from one steep triangle to the next for as long as they rise.
 *
 * - The step must stay higher than half of the whole run from the contact. Otherwise the section
 *   has only strayed along the flank of something low, such as a furrow that goes up a hill.
 * - A ledge or a crack is crossed if it is narrower than half the wheel's radius or a quarter of
 *   the step so far, and the step beyond it is still higher than the whole run from the contact.
 * - On a mesh, an open edge with lower ground beside it is the top of an upright face.
 * - Where the section comes out on a ridge that rises by more than 1 in 2, as on the side of a
 *   rock, it starts again from the top of that ridge.
 *
 * All lengths count the patch's units. The top is right to 1 LSB. */
#include "step.h"

#include "../fixed/root.h"

#define UNITS_IN_LSB ONE(HEIGHT_Q - 16) /* at most */

/* A point this near to a triangle touches it. */
#define TOUCH (4 * UNITS_IN_LSB)

/* These bound the work. A face that goes on further is taken to end there. */
#define MOST_LOOKS 2048
#define FURTHEST (192 * ONE(HEIGHT_Q)) /* from the origin */

/* A point of the section. */
struct section_station {
    int32_t along, y;
};

/* Where the section cuts a triangle. */
struct cut {
    struct section_station low, high;
    const struct xyz *summit; /* the upper end of the edge that `high` is on */
};

struct face_climb {
    struct triangle_query query;
    struct patch *patch;
    void (*judge)(struct face_climb *climb, const struct xyz corners[3], int32_t is_hung);
    int32_t least_rise; /* a triangle that spans no more height than this is not steep */

    struct xyz start;        /* of the section */
    struct direction uphill; /* its x and z */
    int32_t lowest;          /* the wheel's lowest point */
    int32_t run;             /* in plan, from the contact to `start`, by the way that it came */
    int32_t horizon;         /* how far along the section is being looked at */

    struct section_station top; /* so far; its y is TRUNDLE_NO_HEIGHT until a face is found */
    struct xyz summit;          /* as in a cut */
};

/* ---- One triangle ---- */

ALWAYS_INLINE int32_t may_be_steep(const struct face_climb *climb, const struct xyz *corners) {
    const int32_t low = least(least(corners[0].y, corners[1].y), corners[2].y);
    return greatest(greatest(corners[0].y, corners[1].y), corners[2].y) - low > climb->least_rise;
}

COMPACT int32_t trundle_is_steep(const struct xyz corners[3], struct xyz *normal) {
    struct xyz u;
    struct xyz v;
    set_xyz(&u, corners[1].x - corners[0].x, corners[1].y - corners[0].y,
            corners[1].z - corners[0].z);
    set_xyz(&v, corners[2].x - corners[0].x, corners[2].y - corners[0].y,
            corners[2].z - corners[0].z);
    const int64_t x = trundle_product(u.y, v.z) - trundle_product(u.z, v.y);
    const int64_t y = trundle_product(u.z, v.x) - trundle_product(u.x, v.z);
    const int64_t z = trundle_product(u.x, v.y) - trundle_product(u.y, v.x);
    const uint32_t size = magnitude(u.x) | magnitude(u.z) | magnitude(v.x) | magnitude(v.z);
    const int64_t doubt = (int64_t)size * (2 * UNITS_IN_LSB);

    /* Each is halved until all are under 2^29. */
    const uint32_t excess =
        (uint32_t)(((x ^ x >> 63) | (y ^ y >> 63) | (z ^ z >> 63) | doubt) >> 29);
    const uint32_t halvings = excess == 0 ? 0 : 32 - count_leading_zeros(excess);
    const int32_t sign = y > 0 ? -1 : 1;
    set_xyz(normal, sign * (int32_t)(x >> halvings), sign * (int32_t)(y >> halvings),
            sign * (int32_t)(z >> halvings));
    const int32_t level = (int32_t)(doubt >> halvings) - normal->y;
    return trundle_product(normal->x, normal->x) + trundle_product(normal->z, normal->z) >
           trundle_product(level, level);
}

static void add_to_cut(struct cut *cut, int32_t along, int32_t y, const struct xyz *summit) {
    if (y < cut->low.y) {
        cut->low.along = along;
        cut->low.y = y;
    }
    if (y > cut->high.y) {
        cut->high.along = along;
        cut->high.y = y;
        cut->summit = summit;
    }
}

/* Returns 0 if a section from `start` misses the triangle. */
COMPACT static int32_t find_cut(const struct xyz *start, const struct direction *uphill,
                                const struct xyz *corners, struct cut *cut) {
    int32_t along[3];
    int32_t aside[3];
    for (int32_t i = 0; i < 3; i++) {
        const int32_t x = corners[i].x - start->x;
        const int32_t z = corners[i].z - start->z;
        along[i] = trundle_mix_q30(x, uphill->cosine, z, uphill->sine);
        aside[i] = trundle_mix_q30(z, uphill->cosine, x, -uphill->sine);
    }
    cut->low.along = 0;
    cut->low.y = INT32_MAX;
    cut->high.along = 0;
    cut->high.y = INT32_MIN;
    cut->summit = corners;
    for (int32_t i = 0; i < 3; i++) {
        const int32_t j = next_corner(i);
        const struct xyz *from = &corners[i];
        const struct xyz *to = &corners[j];
        if (magnitude(aside[i]) <= TOUCH) {
            add_to_cut(cut, along[i], from->y, from);
        }
        if ((aside[i] < 0) != (aside[j] < 0)) {
            const int32_t share_q30 = trundle_share_q30(aside[i], aside[i] - aside[j]);
            add_to_cut(cut, along[i] + trundle_scale_q30(along[j] - along[i], share_q30),
                       from->y + trundle_scale_q30(to->y - from->y, share_q30),
                       to->y > from->y ? to : from);
        }
    }
    return cut->low.y <= cut->high.y;
}

COMPACT static void take_top(struct face_climb *climb, const struct cut *cut) {
    climb->top.along = cut->high.along;
    climb->top.y = cut->high.y;
    set_xyz(&climb->summit, cut->summit->x, cut->summit->y, cut->summit->z);
}

/* ---- Visitors ---- */

static void point_along(const struct xyz *start, const struct direction *uphill, int32_t along,
                        struct xyz *point) {
    point->x = start->x + trundle_scale_q30(along, uphill->cosine);
    point->z = start->z + trundle_scale_q30(along, uphill->sine);
}

/* 1 if the ground goes steeply up across a cut, -1 if it goes down, and otherwise 0. An upright
 * triangle does not say which side of it is the higher, and a hung one may be buried. */
COMPACT static int32_t way_up(struct face_climb *climb, const struct direction *uphill,
                              const struct cut *cut) {
    int32_t heights[2];
    for (int32_t i = 0; i < 2; i++) {
        struct xyz point;
        point_along(&climb->start, uphill, cut->high.along + (i ? 4 : -4) * TOUCH, &point);
        heights[i] = trundle_patch_ground(climb->patch, point.x, point.z);
        if (heights[i] == TRUNDLE_NO_HEIGHT) {
            return 0;
        }
    }
    const int32_t rise = heights[1] - heights[0];
    return (rise > 10 * TOUCH) - (rise < -10 * TOUCH);
}

/* Of the steep triangles that the contact touches, takes the one that rises highest above it. On
 * an edge that is all but upright, rounding in plan can end the cut well below the contact, so it
 * is the edge's summit that must reach it. */
COMPACT static void find_face(struct face_climb *climb, const struct xyz corners[3],
                              int32_t is_hung) {
    struct xyz normal;
    if (!trundle_is_steep(corners, &normal)) {
        return;
    }
    struct direction uphill;
    struct cut cut;
    trundle_normalise(normal.x, normal.z, &uphill);
    if (!find_cut(&climb->start, &uphill, corners, &cut) || cut.high.y <= climb->top.y ||
        cut.low.along > TOUCH || cut.high.along < -TOUCH || cut.low.y > climb->start.y + TOUCH ||
        cut.summit->y < climb->start.y - TOUCH) {
        return;
    }
    const int32_t is_upright =
        climb->patch->mesh != NULL && cut.high.along - cut.low.along <= TOUCH;
    const int32_t way = is_upright ? way_up(climb, &uphill, &cut) : 1;
    if (way != 0 || !is_hung) {
        take_top(climb, &cut);
        climb->uphill.cosine = way < 0 ? -uphill.cosine : uphill.cosine;
        climb->uphill.sine = way < 0 ? -uphill.sine : uphill.sine;
    }
}

/* Takes a steep triangle that carries the face higher. */
COMPACT static void extend_face(struct face_climb *climb, const struct xyz corners[3],
                                int32_t is_hung) {
    struct cut cut;
    if (!find_cut(&climb->start, &climb->uphill, corners, &cut) || cut.high.y <= climb->top.y ||
        cut.high.along < climb->top.along - TOUCH || cut.low.along > climb->horizon) {
        return;
    }
    struct xyz normal;
    const int32_t adjoins = cut.low.along <= climb->top.along + TOUCH;
    const int32_t run = climb->run + cut.high.along;
    if (cut.high.y - (adjoins ? run / 2 : run) > climb->lowest &&
        (is_hung ? way_up(climb, &climb->uphill, &cut) > 0 : trundle_is_steep(corners, &normal))) {
        take_top(climb, &cut);
    }
}

/* Hangs a wall from an open edge. Two triangles that reach far down from it are as good as one. */
COMPACT static void hang_wall(struct face_climb *climb, const struct xyz *from,
                              const struct xyz *to) {
    struct xyz wall[3];
    set_xyz(&wall[0], from->x, from->y, from->z);
    set_xyz(&wall[1], to->x, to->y, to->z);
    for (int32_t i = 0; i < 2; i++) {
        set_xyz(&wall[2], wall[i].x, least(from->y, to->y) - FURTHEST, wall[i].z);
        climb->judge(climb, wall, 1);
    }
}

HOT static void visit(struct triangle_query *query, const struct triangle *triangle) {
    struct face_climb *climb = (struct face_climb *)query;
    const struct xyz *corners = triangle->corners;
    if (may_be_steep(climb, corners)) {
        climb->judge(climb, corners, 0);
    }
    for (int32_t i = 0; triangle->open_edges >> i != 0; i++) {
        if (triangle->open_edges >> i & 1) {
            hang_wall(climb, &corners[i], &corners[next_corner(i)]);
        }
    }
}

/* ---- The climb ---- */

HOT static void look_between(struct face_climb *climb, const struct xyz *from,
                             const struct xyz *to) {
    climb->query.west = least(from->x, to->x) - TOUCH;
    climb->query.north = least(from->z, to->z) - TOUCH;
    climb->query.east = greatest(from->x, to->x) + TOUCH;
    climb->query.south = greatest(from->z, to->z) + TOUCH;
    (void)trundle_patch_triangles(climb->patch, &climb->query);
}

/* Returns 0 if the top is on no ridge that rises steeply. */
static int32_t follow_ridge(struct face_climb *climb) {
    struct xyz top;
    point_along(&climb->start, &climb->uphill, climb->top.along, &top);
    const int32_t rise = climb->summit.y - climb->top.y;
    const int32_t run = trundle_hypotenuse(climb->summit.x - top.x, climb->summit.z - top.z);
    if (rise <= TOUCH || rise <= run / 2) {
        return 0;
    }
    climb->run += climb->top.along + run;
    set_xyz(&climb->start, climb->summit.x, climb->summit.y, climb->summit.z);
    climb->top.along = 0;
    climb->top.y = climb->summit.y;
    return 1;
}

COMPACT static void climb_to_top(struct face_climb *climb, int32_t radius) {
    /* On a height map, short looks keep a slanting section's box from taking in many cells. */
    const int32_t stride = 2 * least(cell_size(climb->patch), ONE(HEIGHT_Q));
    climb->run = 0;
    climb->judge = extend_face;
    int32_t seen = climb->top.along;
    for (int32_t looks = 0; looks < MOST_LOOKS; looks++) {
        const int32_t top_y = climb->top.y;
        const int32_t ledge =
            greatest(greatest(radius / 2, top_y / 4 - climb->lowest / 4), 4 * TOUCH);
        if (seen >= climb->top.along + ledge) {
            if (!follow_ridge(climb)) {
                return;
            }
            seen = 0;
            continue;
        }
        struct xyz from;
        struct xyz to;
        climb->horizon = least(climb->top.along + ledge, seen + stride);
        point_along(&climb->start, &climb->uphill, seen, &from);
        point_along(&climb->start, &climb->uphill, climb->horizon, &to);
        if (magnitude(to.x) + magnitude(to.z) > FURTHEST) {
            return;
        }
        climb->query.floor = top_y + 1;
        look_between(climb, &from, &to);
        seen = climb->top.y > top_y ? climb->top.along : climb->horizon;
    }
}

HOT q16 trundle_step_at(struct patch *patch, const struct xyz *contact, int32_t lowest,
                        int32_t radius) {
    const trundle_status lack = patch->lack; /* what lies beyond the wheel is not its concern */
    struct face_climb climb;
    climb.patch = patch;
    climb.lowest = lowest;
    /* No triangle of a height map is narrower than 0.7 cells. */
    climb.least_rise = patch->mesh != NULL ? 0 : cell_size(patch) / 16 * 11;
    set_xyz(&climb.start, contact->x, contact->y, contact->z);
    climb.top.y = TRUNDLE_NO_HEIGHT;
    climb.query.floor = contact->y - TOUCH;
    climb.query.visit = visit;
    climb.judge = find_face;
    look_between(&climb, contact, contact);
    q16 step = 0;
    if (climb.top.y != TRUNDLE_NO_HEIGHT) {
        climb_to_top(&climb, radius);
        step = greatest(metres_of(patch, climb.top.y) - metres_of(patch, lowest), 0);
    }
    patch->lack = lack;
    return step;
}
