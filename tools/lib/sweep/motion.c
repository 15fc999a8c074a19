#include "lib/sweep/motion.h"

/* m of the rear wheel's path. Beside a jump the front wheel moves as the square root of this. */
#define NARROWEST 1e-8

enum { FEW_CORNERS = 4, MOST_ROUNDS = 8 };

static double wheelbase_of(const struct leg *leg) {
    return metres_of(leg->scene.vehicle.wheelbase);
}

static struct stance stance_at(const struct leg *leg, struct spot rear) {
    struct spot front = path_leave_circle(&leg->path, rear, rear.at, wheelbase_of(leg));
    return (struct stance){rear, front, scaled(minus(front.at, rear.at), 1 / wheelbase_of(leg))};
}

struct stance stance_at_x(const struct leg *leg, double x) {
    return stance_at(leg, path_at_x(&leg->path, x));
}

bool stances_meet(const struct stance *a, const struct stance *b) {
    return b->rear.along - a->rear.along <= NARROWEST;
}

/* The share of the way from one spot to a later one at which the path has a corner, or 0. */
static double corner_share(const struct path *path, const struct spot *a, const struct spot *b) {
    if (b->index <= a->index || b->index > a->index + FEW_CORNERS) {
        return 0;
    }
    for (size_t index = (a->index + b->index + 1) / 2; index > a->index; index--) {
        double share = (path->lengths[index] - a->along) / (b->along - a->along);
        if (share > 0.02 && share < 0.98) {
            return share;
        }
    }
    return 0;
}

struct stance stance_between(const struct leg *leg, const struct stance *a,
                             const struct stance *b) {
    double width = b->rear.along - a->rear.along;
    double share = corner_share(&leg->path, &a->rear, &b->rear);
    bool may_jump = b->front.along - a->front.along > 4 * width;
    if (share == 0 && !may_jump) {
        share = corner_share(&leg->path, &a->front, &b->front);
    }
    double along = a->rear.along + width * (share > 0 ? share : 0.5);
    return stance_at(leg, path_between(&leg->path, &a->rear, &b->rear, along));
}

static struct vector direction_from(const struct spot *from, const struct spot *to) {
    struct vector chord = minus(to->at, from->at);
    double length = norm(chord);
    return length > 0 ? scaled(chord, 1 / length) : (struct vector){1, 0};
}

/* How far the path between two spots gets from the line that joins them. */
static double distance_from_chord(const struct path *path, const struct spot *from,
                                  const struct spot *to) {
    if (from->index == to->index) {
        return 0;
    }
    struct vector ahead = direction_from(from, to);
    struct extent box = path_extent(path, from, to, ahead);
    struct vector off = {greater(box.high.x - dot(minus(to->at, from->at), ahead), -box.low.x),
                         greater(box.high.y, -box.low.y)};
    return norm(off);
}

/* The part of the path that holds the front wheel while the rear is within `stray` of its chord.
 * Before `first`, all of the path is nearer than a wheelbase to every such place; `last` is farther
 * than that from them all. Any jump, ahead or back, therefore stays between the two. */
static bool bracket_front(const struct leg *leg, const struct stance *a, const struct stance *b,
                          double stray, struct spot *first, struct spot *last) {
    const struct path *path = &leg->path;
    double near = wheelbase_of(leg) - stray;
    struct spot from_a = stray > 0 ? path_leave_circle(path, a->rear, a->rear.at, near) : a->front;
    struct spot from_b = stray > 0 ? path_leave_circle(path, b->rear, b->rear.at, near) : b->front;
    *first = from_a.along < from_b.along ? from_a : from_b;

    double half_chord = norm(minus(b->rear.at, a->rear.at)) / 2;
    double far = norm((struct vector){wheelbase_of(leg) + stray, half_chord});
    *last = a->front.along > b->front.along ? a->front : b->front;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        *last = path_leave_circle(path, *last, b->rear.at, far);
        if (norm(minus(last->at, a->rear.at)) >= far * (1 - 1e-12)) {
            return true;
        }
        *last = path_leave_circle(path, *last, a->rear.at, far);
    }
    return false;
}

/* The front wheel is held two ways: in a strip round its part of the path, and in a ring round the
 * rear wheel. Where these cross squarely they pin it down. The ring is straight only over a short
 * way, so each bound found gives a better one. */
static double front_wander(const struct leg *leg, const struct stance *a, const struct stance *b,
                           const struct wander *wander, const struct spot *first,
                           const struct spot *last) {
    const struct path *path = &leg->path;
    double bound = last->along - first->along;
    struct vector ahead = direction_from(first, last);
    double squareness = lesser(dot(ahead, a->heading), dot(ahead, b->heading));
    if (squareness <= 0) {
        return bound;
    }
    struct extent box = path_extent(path, first, last, ahead);
    double a_side = cross(ahead, minus(a->front.at, first->at));
    double b_side = cross(ahead, minus(b->front.at, first->at));
    double across =
        greater(box.high.y - lesser(a_side, b_side), greater(a_side, b_side) - box.low.y);
    double skew = sqrt(greater(0, 1 - squareness * squareness));
    double slid = wheelbase_of(leg) * wander->half_turn_cosine; /* the shortest that it gets */
    double ring = wander->rear + (wheelbase_of(leg) - slid) + across * skew;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double along = (ring + bound * bound / (2 * slid)) / squareness;
        double better = norm((struct vector){along, across});
        if (better > 0.9 * bound) {
            return lesser(bound, better);
        }
        bound = better;
    }
    return bound;
}

bool wander_between(const struct leg *leg, const struct stance *a, const struct stance *b,
                    double use, struct wander *wander) {
    double limit = wheelbase_of(leg) / 2;
    double chord = norm(minus(b->rear.at, a->rear.at));
    if (chord > limit || dot(a->heading, b->heading) < 0.5) {
        return false;
    }
    wander->half_turn_cosine = lesser(1, norm(plus(a->heading, b->heading)) / 2);
    wander->rear = distance_from_chord(&leg->path, &a->rear, &b->rear);
    struct spot first;
    struct spot last;
    if (wander->rear > lesser(use, limit / 4) ||
        !bracket_front(leg, a, b, wander->rear, &first, &last)) {
        return false;
    }
    wander->front = front_wander(leg, a, b, wander, &first, &last);
    return wander->front < limit / 2;
}
