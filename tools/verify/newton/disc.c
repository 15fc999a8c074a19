/* How far a thin disc must be lifted to rest on a height map: the greatest G(P) - P.y, for ground G
 * and a point of the rim P = C + R (a forward + b up). Over a plane with normal n, that is where
 * the spoke (a, b) points along -(n . forward, n . up), whose length is the facing. Over triangles
 * it is such a point for one of them, or where the rim crosses an edge, and the search tries all
 * those.
 *
 * If no slope under the disc differs by over k from that of the touch so far, the best spoke is
 * within asin(k / facing) of this one. That leaves fewer cells, with a smaller k, and so on. */
#include "verify/newton/surface.h"

#include <math.h>

#define LEAST_FACING 0.875F
#define MOST_SPREAD 0.375F

/* Cells: more than the rounding of a point. */
#define NOISE 1e-4F

enum { FAMILY_X, FAMILY_Z, FAMILY_DIAGONAL, FAMILIES };

/* Across one family of lines: the best touch is over these cells, or between. */
struct float_span {
    float reach;
    int32_t first, last;
};

struct disc_search {
    struct newton_disc *disc;
    struct float_span spans[FAMILIES];
    struct newton_touch first; /* that the search began with */
    bool is_narrowed, has_improved;
};

static inline float across(int family, struct float_vector3 vector) {
    if (family == FAMILY_DIAGONAL) {
        return vector.x + vector.z;
    }
    return family == FAMILY_X ? vector.x : vector.z;
}

static inline float along_normal(struct newton_slope slope, struct float_vector3 direction) {
    return direction.y - slope.x * direction.x - slope.z * direction.z;
}

static inline bool is_same(struct newton_slope a, struct newton_slope b) {
    return a.x == b.x && a.z == b.z;
}

/* fmaxf is a call, for the sake of NaNs that never come here. */
static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static float length_at_most(float a, float b) {
    return a > b ? a + 0.5F * b : b + 0.5F * a;
}

/* ---- Following ---- */

static float ground_at(struct newton_disc *disc, float x, float z) {
    const struct newton_map *map = disc->map;
    const int32_t column = (int32_t)x;
    const int32_t row = (int32_t)z;
    if (signbit(x) || signbit(z) || column >= map->columns - 1 || row >= map->rows - 1) {
        disc->is_off = true;
        return 0;
    }
    const float east = x - (float)column;
    const float south = z - (float)row;
    const bool is_far = east + south > 1;
    const int32_t index = row * map->columns + column;
    if (disc->facet != 2 * index + is_far) {
        const float *upper = map->heights + index;
        const float *lower = upper + map->columns;
        disc->facet = 2 * index + is_far;
        disc->facet_height = is_far ? lower[1] : upper[0];
        disc->facet_slope = is_far
                                ? (struct newton_slope){lower[1] - lower[0], lower[1] - upper[1]}
                                : (struct newton_slope){upper[1] - upper[0], lower[0] - upper[0]};
    }
    return disc->facet_height + disc->facet_slope.x * (is_far ? east - 1 : east) +
           disc->facet_slope.z * (is_far ? south - 1 : south);
}

static void aim(const struct newton_disc *disc, struct newton_touch *touch) {
    const float a = -along_normal(touch->slope, disc->forward);
    const float b = -along_normal(touch->slope, disc->up);
    touch->facing = sqrtf(a * a + b * b);
    touch->a = a / touch->facing;
    touch->b = b / touch->facing;
    touch->is_on_edge = false;
}

static void sample(struct newton_disc *disc, struct newton_touch *touch) {
    touch->point = float_advance(disc->centre, disc->radius * touch->a, disc->forward);
    touch->point = float_advance(touch->point, disc->radius * touch->b, disc->up);
    touch->lift = ground_at(disc, touch->point.x, touch->point.z) - touch->point.y;
}

float newton_disc_start(struct newton_disc *disc, float x, float z) {
    disc->facet = -1;
    const float height = ground_at(disc, x, z);
    disc->touch.slope = disc->facet_slope;
    return height;
}

void newton_disc_follow(struct newton_disc *disc) {
    struct newton_touch *touch = &disc->touch;
    disc->is_searched = false;
    for (int planes = touch->is_on_edge ? 1 : 2;; touch->slope = disc->facet_slope) {
        aim(disc, touch);
        sample(disc, touch);
        if (is_same(touch->slope, disc->facet_slope)) {
            return;
        }
        if (--planes == 0) {
            newton_disc_search(disc);
            return;
        }
    }
}

/* ---- Narrowing ---- */

/* Returns the lines that are left. */
static int32_t keep_near(struct float_span *span, float middle, float distance) {
    const int32_t first = (int32_t)(middle - distance);
    const int32_t last = (int32_t)(middle + distance);
    span->first = first > span->first ? first : span->first;
    span->last = last < span->last ? last : span->last;
    return span->last - span->first;
}

static void cover_disc(struct disc_search *search) {
    struct newton_disc *disc = search->disc;
    for (int family = 0; family < FAMILIES; family++) {
        struct float_span *span = &search->spans[family];
        const float width =
            length_at_most(fabsf(across(family, disc->forward)), fabsf(across(family, disc->up)));
        *span = (struct float_span){disc->radius * width, INT32_MIN, INT32_MAX};
        keep_near(span, across(family, disc->centre), span->reach + NOISE);
    }
    disc->is_off |= search->spans[FAMILY_X].first < 1 || search->spans[FAMILY_Z].first < 1 ||
                    search->spans[FAMILY_X].last >= disc->map->columns - 1 ||
                    search->spans[FAMILY_Z].last >= disc->map->rows - 1;
}

/* k, over the cells that are left. */
static float spread_of_slopes(const struct disc_search *search) {
    const struct newton_map *map = search->disc->map;
    const struct float_span *columns = &search->spans[FAMILY_X];
    const struct float_span *rows = &search->spans[FAMILY_Z];
    const struct newton_slope slope = search->disc->touch.slope;
    float in_x = 0;
    float in_z = 0;
    for (int32_t row = rows->first; row <= rows->last + 1; row++) {
        for (int32_t column = columns->first; column <= columns->last + 1; column++) {
            const float *node = &map->heights[row * map->columns + column];
            if (column > columns->first) {
                in_x = larger(in_x, fabsf(node[0] - node[-1] - slope.x));
            }
            if (row > rows->first) {
                in_z = larger(in_z, fabsf(node[0] - node[-map->columns] - slope.z));
            }
        }
    }
    return length_at_most(in_x, in_z);
}

static int32_t cells_left(const struct disc_search *search) {
    return (search->spans[FAMILY_X].last - search->spans[FAMILY_X].first + 1) *
           (search->spans[FAMILY_Z].last - search->spans[FAMILY_Z].first + 1);
}

static void narrow(struct disc_search *search) {
    const struct newton_touch *touch = &search->disc->touch;
    if (touch->facing < LEAST_FACING) {
        return;
    }
    const float chord_for_spread = 1.04F + 1.25F * larger(1 - touch->facing, 0);
    for (;;) {
        const int32_t cells = cells_left(search);
        const float spread = spread_of_slopes(search);
        if (spread > MOST_SPREAD) {
            return;
        }
        search->is_narrowed = true;
        const float chord = spread * chord_for_spread;
        int32_t lines = 0;
        for (int family = 0; family < FAMILIES; family++) {
            struct float_span *span = &search->spans[family];
            lines += keep_near(span, across(family, touch->point), span->reach * chord + NOISE);
        }
        if (lines == 0 || cells_left(search) > cells / 2) {
            return;
        }
    }
}

/* ---- Trying points of the rim ---- */

static bool try_spoke(struct disc_search *search, struct newton_touch *trial) {
    sample(search->disc, trial);
    if (trial->lift <= search->disc->touch.lift) {
        return false;
    }
    search->disc->touch = *trial;
    search->has_improved = true;
    return true;
}

static void try_plane(struct disc_search *search, struct newton_slope slope) {
    if (!is_same(slope, search->first.slope)) {
        struct newton_touch trial = {.slope = slope};
        aim(search->disc, &trial);
        try_spoke(search, &trial);
    }
}

static void try_crossing(struct disc_search *search, int family, float a, float b) {
    struct newton_disc *disc = search->disc;
    struct newton_touch trial = {.a = a, .b = b, .is_on_edge = true};
    const bool is_best = try_spoke(search, &trial);
    const struct float_vector3 tangent = float_advance(
        (struct float_vector3){a * disc->up.x, a * disc->up.y, a * disc->up.z}, -b, disc->forward);

    /* The triangles ahead and behind, and how fast the lift grows on the way into each. */
    const float aside = copysignf(NOISE, across(family, tangent));
    struct newton_slope sides[2];
    float rates[2];
    for (int side = 0; side < 2; side++) {
        const float step = side == 0 ? aside : -aside;
        ground_at(disc, family == FAMILY_Z ? trial.point.x : trial.point.x + step,
                  family == FAMILY_X ? trial.point.z : trial.point.z + step);
        sides[side] = disc->facet_slope;
        const float rise = along_normal(sides[side], tangent);
        rates[side] = side == 0 ? -rise : rise;
    }
    if (is_best) {
        const float fall = larger(-rates[0], 0);
        const float both = fall + larger(-rates[1], 0);
        const float share = both > 0 ? fall / both : 0;
        const struct newton_slope blend = {sides[0].x + (sides[1].x - sides[0].x) * share,
                                           sides[0].z + (sides[1].z - sides[0].z) * share};
        disc->touch.slope = blend;
        disc->touch.facing =
            -a * along_normal(blend, disc->forward) - b * along_normal(blend, disc->up);
    }
    for (int side = 0; side < 2; side++) {
        if (rates[side] > 0) {
            try_plane(search, sides[side]);
        }
    }
}

static void cross_family(struct disc_search *search, int family) {
    const struct newton_disc *disc = search->disc;
    const struct float_span *span = &search->spans[family];
    const float f = across(family, disc->forward);
    const float u = across(family, disc->up);
    const float per_width = 1 / sqrtf(f * f + u * u);
    const float cosine_t0 = f * per_width;
    const float sine_t0 = u * per_width;
    const float per_reach = per_width / disc->radius;
    for (int32_t line = span->first + 1; line <= span->last; line++) {
        const float cosine = ((float)line - across(family, disc->centre)) * per_reach;
        if (fabsf(cosine) >= 1) {
            continue;
        }
        const float root = sqrtf(1 - cosine * cosine);
        for (int way = 0; way < 2; way++) {
            const float sine = way == 0 ? root : -root;
            const float a = cosine_t0 * cosine - sine_t0 * sine;
            const float b = sine_t0 * cosine + cosine_t0 * sine;
            if (!search->is_narrowed || a * search->first.a + b * search->first.b > 0) {
                try_crossing(search, family, a, b);
            }
        }
    }
}

bool newton_disc_search(struct newton_disc *disc) {
    if (disc->is_searched) {
        return false;
    }
    disc->is_searched = true;
    struct disc_search search = {.disc = disc, .first = disc->touch};
    cover_disc(&search);
    if (disc->is_off) {
        return false;
    }
    narrow(&search);
    try_plane(&search, disc->facet_slope);
    for (int family = 0; family < FAMILIES; family++) {
        if (search.spans[family].first < search.spans[family].last) {
            cross_family(&search, family);
        }
    }
    return search.has_improved;
}
