#include "lib/check/line/leg.h"

#include <stdlib.h>
#include <string.h>

/* A node of level k covers LEAF << k points, and starts at a multiple of that. */
enum { LEAF = 8 };
enum { UPPER, LOWER, SIDES };

struct chain_hull {
    uint32_t start, count; /* in the chain's `hulls` */
};

struct chain_node {
    struct chain_hull hulls[SIDES];
    double low, high; /* of y */
};

void chain_add(struct chain *chain, struct vector point) {
    ARRAY_FIT(chain->points, chain->capacity, chain->count + 1);
    chain->points[chain->count++] = point;
}

void chain_free(struct chain *chain) {
    free(chain->points);
    free(chain->nodes);
    free(chain->hulls);
}

/* Andrew's monotone chain, onto the hull at the end of the store. */
static void extend_hull(struct chain *chain, struct chain_hull *hull, int side,
                        const struct vector *points, size_t count) {
    double up = side == UPPER ? 1 : -1;
    struct vector *kept = chain->hulls + hull->start;
    uint32_t size = hull->count;
    for (size_t i = 0; i < count; i++) {
        struct vector next = points[i];
        if (size > 0 && next.x == kept[size - 1].x) {
            if (up * next.y <= up * kept[size - 1].y) {
                continue;
            }
            size--;
        }
        while (size > 1 &&
               up * cross(minus(kept[size - 1], kept[size - 2]), minus(next, kept[size - 1])) >=
                   0) {
            size--;
        }
        kept[size++] = next;
    }
    hull->count = size;
    chain->hull_count = hull->start + size;
}

static struct chain_node make_leaf(struct chain *chain, const struct vector *points) {
    struct chain_node node = {.low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < LEAF; i++) {
        node.low = lesser(node.low, points[i].y);
        node.high = greater(node.high, points[i].y);
    }
    for (int side = 0; side < SIDES; side++) {
        node.hulls[side].start = (uint32_t)chain->hull_count;
        extend_hull(chain, &node.hulls[side], side, points, LEAF);
    }
    return node;
}

static struct chain_node make_parent(struct chain *chain, const struct chain_node children[2]) {
    struct chain_node node = {.low = lesser(children[0].low, children[1].low),
                              .high = greater(children[0].high, children[1].high)};
    for (int side = 0; side < SIDES; side++) {
        struct chain_hull left = children[0].hulls[side];
        struct chain_hull right = children[1].hulls[side];
        node.hulls[side] = (struct chain_hull){(uint32_t)chain->hull_count, left.count};
        memcpy(chain->hulls + chain->hull_count, chain->hulls + left.start,
               left.count * sizeof(struct vector));
        extend_hull(chain, &node.hulls[side], side, chain->hulls + right.start, right.count);
    }
    return node;
}

void chain_build(struct chain *chain) {
    ARRAY_FIT(chain->nodes, chain->node_capacity, 2 * (chain->count / LEAF));
    double span = chain->points[chain->count - 2].x - chain->points[1].x;
    chain->points_per_metre = span > 0 ? (double)(chain->count - 3) / span : 0;
    chain->hull_count = 0;
    size_t made = 0;
    for (size_t level = 0, size = LEAF; size <= chain->count; level++, size *= 2) {
        chain->level_start[level] = made;
        for (size_t i = 0; i < chain->count / size; i++) {
            ARRAY_FIT(chain->hulls, chain->hull_capacity, chain->hull_count + SIDES * size);
            chain->nodes[made++] =
                level == 0
                    ? make_leaf(chain, chain->points + i * LEAF)
                    : make_parent(chain, chain->nodes + chain->level_start[level - 1] + 2 * i);
        }
    }
}

/* Most surveys are evenly spaced, so the search spreads out from where that would put x. */
size_t chain_find(const struct chain *chain, double x) {
    const struct vector *points = chain->points;
    size_t low = (size_t)lesser(greater(0, (x - points[1].x) * chain->points_per_metre + 2),
                                (double)chain->count);
    size_t high = low;
    for (size_t stride = 1; low > 0 && points[low - 1].x >= x; stride *= 4) {
        high = low - 1;
        low -= stride < low ? stride : low;
    }
    for (size_t stride = 1; high < chain->count && points[high].x < x; stride *= 4) {
        low = high + 1;
        high = stride < chain->count - high ? high + stride : chain->count;
    }
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (points[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* How many levels have a node that starts at `first` and stops by `end`. */
static unsigned levels_at(size_t first, size_t end) {
    if (first % LEAF != 0 || end - first < LEAF) {
        return 0;
    }
    unsigned fitting = 32 - (unsigned)__builtin_clz((unsigned)((end - first) / LEAF));
    return 1 + (unsigned)__builtin_ctz((unsigned)(first / LEAF) | 1U << (fitting - 1));
}

static const struct chain_node *node_at(const struct chain *chain, size_t first, unsigned level) {
    return &chain->nodes[chain->level_start[level] + (first / LEAF >> level)];
}

static const struct vector *farthest_of_hull(const struct chain *chain, struct chain_hull hull,
                                             struct vector direction) {
    const struct vector *points = chain->hulls + hull.start;
    for (uint32_t count = hull.count; count > 1;) {
        uint32_t half = count / 2;
        points += dot(minus(points[half], points[half - 1]), direction) > 0 ? half : 0;
        count -= half;
    }
    return points;
}

struct vector chain_farthest(const struct chain *chain, size_t first, size_t end,
                             struct vector direction, struct vector rival) {
    int side = direction.y >= 0 ? UPPER : LOWER;
    const struct vector *farthest = &rival;
    double best = dot(rival, direction);
    while (first < end) {
        unsigned levels = levels_at(first, end);
        const struct vector *point = &chain->points[first];
        if (levels > 0) {
            const struct chain_node *node = node_at(chain, first, levels - 1);
            point = farthest_of_hull(chain, node->hulls[side], direction);
        }
        first += levels > 0 ? (size_t)LEAF << (levels - 1) : 1;
        double reach = dot(*point, direction);
        farthest = reach > best ? point : farthest;
        best = greater(reach, best);
    }
    return *farthest;
}

static bool node_is_inside(const struct chain *chain, size_t first, unsigned level,
                           struct vector centre, double radius) {
    const struct chain_node *node = node_at(chain, first, level);
    double right = chain->points[first + ((size_t)LEAF << level) - 1].x;
    struct vector corner = {greater(right - centre.x, centre.x - chain->points[first].x),
                            greater(node->high - centre.y, centre.y - node->low)};
    return dot(corner, corner) < radius * radius;
}

size_t chain_first_outside(const struct chain *chain, size_t first, struct vector centre,
                           double radius) {
    size_t last = chain->count - 1;
    while (first < last) {
        struct vector offset = minus(chain->points[first], centre);
        if (dot(offset, offset) >= radius * radius) {
            break;
        }
        unsigned levels = levels_at(first, last);
        while (levels > 0 && !node_is_inside(chain, first, levels - 1, centre, radius)) {
            levels--;
        }
        first += levels > 0 ? (size_t)LEAF << (levels - 1) : 1;
    }
    return first;
}
