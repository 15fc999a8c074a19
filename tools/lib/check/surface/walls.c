/* Walls in plan, in a tree of boxes, and the outlines that are set against them. */
#include "lib/check/surface/search.h"

#include <stdlib.h>
#include <string.h>

struct wall_box {
    struct vector low, high;
};

/* The root of any run of walls is its middle one, whose box holds the whole run. */
struct wall {
    struct segment segment;
    struct wall_box box;
};

struct walls {
    size_t count;
    struct wall walls[];
};

static struct wall_box widened(struct wall_box box, struct vector point) {
    return (struct wall_box){{lesser(box.low.x, point.x), lesser(box.low.y, point.y)},
                             {greater(box.high.x, point.x), greater(box.high.y, point.y)}};
}

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

static int eastward(const void *first, const void *second) {
    const struct segment *a = first;
    const struct segment *b = second;
    return order_of(a->from.x + a->to.x, b->from.x + b->to.x);
}

static int northward(const void *first, const void *second) {
    const struct segment *a = first;
    const struct segment *b = second;
    return order_of(a->from.y + a->to.y, b->from.y + b->to.y);
}

static void build_tree(struct wall *walls, size_t count) {
    if (count == 0) {
        return;
    }
    struct wall_box box = {walls->segment.from, walls->segment.from};
    for (size_t i = 0; i < count; i++) {
        box = widened(widened(box, walls[i].segment.from), walls[i].segment.to);
    }
    struct vector size = minus(box.high, box.low);
    qsort(walls, count, sizeof *walls, size.x > size.y ? eastward : northward);
    size_t root = count / 2;
    walls[root].box = box;
    build_tree(walls, root);
    build_tree(walls + root + 1, count - root - 1);
}

struct walls *walls_make(const struct segment *segments, size_t count) {
    struct walls *walls = malloc(sizeof *walls + count * sizeof(struct wall));
    if (walls) {
        walls->count = count;
        for (size_t i = 0; i < count; i++) {
            walls->walls[i].segment = segments[i];
        }
        build_tree(walls->walls, count);
    }
    return walls;
}

void walls_free(struct walls *walls) {
    free(walls);
}

/* ---- Distance ---- */

enum { MOST_CORNERS = 16 };

struct wall_probe {
    const struct vector *corners;
    size_t count;
    struct wall_box box;
    struct vector outwards[MOST_CORNERS]; /* the unit normal of each side */
    double least;
    struct vector on_wall;
};

static struct segment side_of(const struct wall_probe *probe, size_t index) {
    return (struct segment){probe->corners[index], probe->corners[(index + 1) % probe->count]};
}

static void offer(struct wall_probe *probe, double distance, struct vector on_wall) {
    if (distance < probe->least) {
        probe->least = distance;
        probe->on_wall = on_wall;
    }
}

/* Beyond the line of one side. */
static double distance_outside(const struct wall_probe *probe, size_t side, struct vector point) {
    return dot(minus(point, probe->corners[side]), probe->outwards[side]);
}

static double distance_right(struct segment line, struct vector point) {
    struct vector along = minus(line.to, line.from);
    return cross(minus(point, line.from), along) / greater(norm(along), 1e-30);
}

/* Convex shapes that overlap are parted soonest square to a side of one of them. */
static bool try_overlap(struct wall_probe *probe, struct segment wall) {
    struct interval inside = {0, 1};
    struct interval across = {INFINITY, -INFINITY};
    double parting = -INFINITY;
    for (size_t i = 0; i < probe->count && inside.low <= inside.high; i++) {
        double from = distance_outside(probe, i, wall.from);
        double to = distance_outside(probe, i, wall.to);
        keep_positive(&inside, -from, -to);
        parting = greater(parting, lesser(from, to));
        double corner = distance_right(wall, probe->corners[i]);
        across = (struct interval){lesser(across.low, corner), greater(across.high, corner)};
    }
    if (inside.low > inside.high) {
        return false;
    }
    if (across.low < across.high) {
        parting = greater(parting, greater(across.low, -across.high));
    }
    offer(probe, parting, between(wall.from, wall.to, (inside.low + inside.high) / 2));
    return true;
}

static void try_wall(struct wall_probe *probe, struct segment wall) {
    for (size_t i = 0; i < probe->count; i++) {
        if (lesser(distance_outside(probe, i, wall.from), distance_outside(probe, i, wall.to)) >
            greater(probe->least, 0)) {
            return;
        }
    }
    if (probe->count > 2 && try_overlap(probe, wall)) {
        return;
    }
    for (size_t i = 0; i < probe->count; i++) {
        struct segment side = side_of(probe, i);
        struct vector nearest = nearest_on(wall, side.from);
        offer(probe, norm(minus(nearest, side.from)), nearest);
        offer(probe, norm(minus(wall.from, nearest_on(side, wall.from))), wall.from);
        offer(probe, norm(minus(wall.to, nearest_on(side, wall.to))), wall.to);
    }
}

/* No wall of the run is nearer than this. */
static double distance_of_run(const struct wall_probe *probe, const struct wall *walls,
                              size_t count) {
    if (count == 0) {
        return INFINITY;
    }
    const struct wall_box box = walls[count / 2].box;
    struct vector before = minus(box.low, probe->box.high);
    struct vector after = minus(probe->box.low, box.high);
    double distance = norm((struct vector){greater(0, greater(before.x, after.x)),
                                           greater(0, greater(before.y, after.y))});
    /* The box round a polygon that lies askew may hold many walls that are not near it. */
    for (size_t i = 0; i < probe->count; i++) {
        struct vector out = probe->outwards[i];
        struct vector nearest = {out.x > 0 ? box.low.x : box.high.x,
                                 out.y > 0 ? box.low.y : box.high.y};
        distance = greater(distance, distance_outside(probe, i, nearest));
    }
    return distance;
}

/* The nearer half goes first, since what it finds may spare the other. */
static void try_run(struct wall_probe *probe, const struct wall *walls, size_t count) {
    if (count == 0 || distance_of_run(probe, walls, count) > greater(probe->least, 0)) {
        return;
    }
    size_t root = count / 2;
    try_wall(probe, walls[root].segment);
    const struct wall *halves[2] = {walls, walls + root + 1};
    size_t counts[2] = {root, count - root - 1};
    bool near = distance_of_run(probe, halves[1], counts[1]) < distance_of_run(probe, walls, root);
    try_run(probe, halves[near], counts[near]);
    try_run(probe, halves[!near], counts[!near]);
}

double walls_distance(const struct walls *walls, const struct vector *corners, size_t count,
                      struct vector *on_wall) {
    struct wall_probe probe = {
        corners, count, {corners[0], corners[0]}, .least = INFINITY, .on_wall = corners[0]};
    for (size_t i = 0; i < count; i++) {
        struct vector along = minus(side_of(&probe, i).to, corners[i]);
        probe.outwards[i] =
            scaled((struct vector){along.y, -along.x}, 1 / greater(norm(along), 1e-30));
        probe.box = widened(probe.box, corners[i]);
    }
    try_run(&probe, walls->walls, walls->count);
    if (on_wall) {
        *on_wall = probe.on_wall;
    }
    return probe.least;
}

/* ---- Outlines ---- */

static bool is_before(struct vector a, struct vector b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* m^2. A corner that bends less than this is rounding, and its sides would have no direction. */
#define LEAST_BEND 1e-12

/* Andrew's monotone chain: the south side from west to east, and then the north side back. */
size_t hull_in_plan(const struct vector3 *points, size_t count, struct vector *corners) {
    struct vector sorted[MOST_CORNERS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && is_before(plan_of(points[i]), sorted[place - 1]); place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = plan_of(points[i]);
    }
    struct vector chain[2 * MOST_CORNERS];
    size_t length = 0;
    size_t fixed = 1; /* so many of the chain are sure to stay */
    for (size_t i = 0; i + 1 < 2 * count; i++) {
        struct vector next = sorted[i < count ? i : 2 * count - 2 - i];
        fixed = i == count ? length : fixed;
        while (length > fixed && cross(minus(chain[length - 1], chain[length - 2]),
                                       minus(next, chain[length - 1])) <= LEAST_BEND) {
            length--;
        }
        chain[length++] = next;
    }
    length -= length > 1;
    memcpy(corners, chain, length * sizeof *corners);
    return length;
}
