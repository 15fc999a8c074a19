#include "lib/check/line/sweep.h"

#include "lib/base/search.h"

#include <stdbool.h>

/* m: how far each way a rim is looked for, and the least depth that is worth a mention. */
#define RIM_REACH 0.5
#define SHALLOWEST 0.01

/* The profile's points on one side of the slot's bottom, going outward. */
struct slot_side {
    const trundle_ground *profile;
    struct vector bottom;
    ptrdiff_t first, step;
};

static bool is_near(const struct slot_side *side, ptrdiff_t index) {
    return index >= 0 && (size_t)index < side->profile->count &&
           fabs(metres_of(side->profile->points[index].x) - side->bottom.x) <= RIM_REACH;
}

static double rim_level(const struct slot_side *side) {
    double level = side->bottom.y;
    for (ptrdiff_t i = side->first; is_near(side, i); i += side->step) {
        level = greater(level, metres_of(side->profile->points[i].y));
    }
    return level;
}

/* The x at which the side first rises to a level between the bottom's and the rim's. */
static double crossing(const struct slot_side *side, double level) {
    struct vector below = side->bottom;
    for (ptrdiff_t i = side->first;; i += side->step) {
        struct vector next = vector_of(side->profile->points[i]);
        if (next.y >= level) {
            return between(below, next, (level - below.y) / (next.y - below.y)).x;
        }
        below = next;
    }
}

double slot_width(const trundle_ground *profile, struct vector point, double least_depth) {
    /* At a wall, the two sides part at the lowest of the points that share its station. */
    size_t right = points_before(profile->points, profile->count, point.x - 0.5 / Q16_ONE);
    while (right + 1 < profile->count && profile->points[right + 1].x == profile->points[right].x &&
           profile->points[right + 1].y < profile->points[right].y &&
           metres_of(profile->points[right].x) < point.x + 0.5 / Q16_ONE) {
        right++;
    }
    struct slot_side before = {profile, point, (ptrdiff_t)right - 1, -1};
    struct slot_side after = {profile, point, (ptrdiff_t)right, 1};
    double depth = lesser(rim_level(&before), rim_level(&after)) - point.y;
    if (depth < greater(least_depth, SHALLOWEST)) {
        return NAN;
    }
    double width = crossing(&after, point.y + depth / 2) - crossing(&before, point.y + depth / 2);
    double sink = USUAL_TYRE_RADIUS - sqrt(pow(USUAL_TYRE_RADIUS, 2) - pow(width / 2, 2));
    return sink < depth / 2 ? width : NAN;
}
