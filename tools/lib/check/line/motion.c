/* The bound passes down the train. The rear wheel strays as far as its path does from its chord.
 * A wheel lies both on its own path and a link's length from its anchor, which pins it down. A
 * hitch is a linear function of the anchor and the wheel ahead of it, and is the next anchor. */
#include "lib/check/line/leg.h"

enum { MOST_ROUNDS = 8 };

/* m: more than a double's rounding at the far end of the span, and far less than any tolerance. */
#define HAIR 1e-10

/* One link's two stances, in its path's coordinates. */
struct link_slide {
    const struct centre_path *path;
    double length;
    struct vector anchors[2];
    const struct path_point *wheels[2];
    double anchor_stray, half_turn_cosine;
};

static struct vector direction_from(const struct path_point *from, const struct path_point *to) {
    struct vector chord = minus(to->at, from->at);
    double length = norm(chord);
    return length > 0 ? scaled(chord, 1 / length) : (struct vector){1, 0};
}

/* How far the path between two points gets from the line that joins them. */
static double distance_from_chord(const struct centre_path *path, const struct path_point *from,
                                  const struct path_point *to) {
    if (from->index == to->index) {
        return 0;
    }
    struct vector ahead = direction_from(from, to);
    struct path_box box = path_extent(path, from, to, ahead);
    struct vector off = {greater(box.high.x - dot(minus(to->at, from->at), ahead), -box.low.x),
                         greater(box.high.y, -box.low.y)};
    return norm(off);
}

/* From the two starts up to this point, the path is nearer than a link to all of the anchor's
 * places. */
static struct path_point earliest_wheel(const struct link_slide *slide, struct path_point start_a,
                                        struct path_point start_b) {
    double near = slide->length - slide->anchor_stray;
    struct path_point from_a = path_leave_circle(slide->path, start_a, slide->anchors[0], near);
    struct path_point from_b = path_leave_circle(slide->path, start_b, slide->anchors[1], near);
    return from_a.along < from_b.along ? from_a : from_b;
}

/* For an anchor that is off the wheel's path. False unless the path is near for every x that the
 * anchor can have, which also proves that the wheel is never stranded. */
static bool earliest_wheel_off_path(const struct link_slide *slide, struct path_point *first) {
    double left = lesser(slide->anchors[0].x, slide->anchors[1].x) - slide->anchor_stray;
    double right = greater(slide->anchors[0].x, slide->anchors[1].x) + slide->anchor_stray;
    struct path_point start = path_at_x(slide->path, left - HAIR);
    *first = earliest_wheel(slide, start, start);
    return first->at.x > right;
}

/* A point that is farther than a link from all of the anchor's places. Any jump of the wheel, ahead
 * or back, therefore stays between the earliest point and this. */
static bool latest_wheel(const struct link_slide *slide, struct path_point *last) {
    double half_chord = norm(minus(slide->anchors[1], slide->anchors[0])) / 2;
    double far = norm((struct vector){slide->length + slide->anchor_stray, half_chord});
    *last = *slide->wheels[slide->wheels[1]->along >= slide->wheels[0]->along];
    for (int round = 0; round < MOST_ROUNDS; round++) {
        *last = path_leave_circle(slide->path, *last, slide->anchors[1], far);
        if (norm(minus(last->at, slide->anchors[0])) >= far - HAIR) {
            return true;
        }
        *last = path_leave_circle(slide->path, *last, slide->anchors[0], far);
    }
    return false;
}

/* The wheel is held two ways: in a strip round its part of the path, and in a ring round the
 * anchor. Where these cross squarely they pin it down. The ring is straight only over a short way,
 * so each bound found gives a better one. */
static double wheel_stray(const struct link_slide *slide, const struct path_point *first,
                          const struct path_point *last) {
    double bound = last->along - first->along;
    struct vector ahead = direction_from(first, last);
    double squareness = lesser(dot(ahead, minus(slide->wheels[0]->at, slide->anchors[0])),
                               dot(ahead, minus(slide->wheels[1]->at, slide->anchors[1]))) /
                        slide->length;
    if (squareness <= 0) {
        return bound;
    }
    struct path_box box = path_extent(slide->path, first, last, ahead);
    double a_side = cross(ahead, minus(slide->wheels[0]->at, first->at));
    double b_side = cross(ahead, minus(slide->wheels[1]->at, first->at));
    double across =
        greater(box.high.y - lesser(a_side, b_side), greater(a_side, b_side) - box.low.y);
    double skew = sqrt(greater(0, 1 - squareness * squareness));
    double slid = slide->length * slide->half_turn_cosine; /* the shortest that it gets */
    double ring = slide->anchor_stray + (slide->length - slid) + across * skew;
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

static bool is_short_move(const struct sweep_leg *leg, const struct stance *a,
                          const struct stance *b, uint32_t index) {
    const struct body_stance *from = &a->bodies[index];
    const struct body_stance *to = &b->bodies[index];
    return norm(minus(to->anchor, from->anchor)) <= leg->bodies[index].length / 2 &&
           dot(from->heading, to->heading) >= 0.5;
}

/* Fills in the rest of a stray whose anchor's part is known. */
static bool bound_link(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                       uint32_t index, struct stray *stray) {
    const struct centre_path *path = leg_wheel_path(leg, index);
    const struct body_stance *from = &a->bodies[index];
    const struct body_stance *to = &b->bodies[index];
    stray->half_turn_cosine = lesser(1, norm(plus(from->heading, to->heading)) / 2);
    struct link_slide slide = {path,
                               leg->bodies[index].length,
                               {path_mirror(path, from->anchor), path_mirror(path, to->anchor)},
                               {&from->wheel, &to->wheel},
                               stray->anchor,
                               stray->half_turn_cosine};
    struct path_point first = from->wheel.along < to->wheel.along ? from->wheel : to->wheel;
    struct path_point last;
    if (stray->anchor > slide.length / 8 ||
        (path != leg->paths && !earliest_wheel_off_path(&slide, &first)) ||
        !latest_wheel(&slide, &last)) {
        return false;
    }
    if (path == leg->paths && stray->anchor > 0) {
        first = earliest_wheel(&slide, a->rear, b->rear);
    }
    stray->wheel = wheel_stray(&slide, &first, &last);
    return stray->wheel < slide.length / 4;
}

bool strays_between(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                    double use, struct stray strays[MAX_BODIES]) {
    for (uint32_t i = 0; i < leg->body_count; i++) {
        if (a->is_stranded || b->is_stranded || !is_short_move(leg, a, b, i)) {
            return false;
        }
    }
    double at_anchor = distance_from_chord(leg->paths, &a->rear, &b->rear);
    if (at_anchor > use) {
        return false;
    }
    for (uint32_t i = 0; i < leg->body_count; i++) {
        strays[i].anchor = at_anchor;
        if (!bound_link(leg, a, b, i, &strays[i])) {
            return false;
        }
        at_anchor = body_stray(&leg->bodies[i], leg->bodies[i].hitch, at_anchor, strays[i].wheel);
    }
    return true;
}

bool is_straight_between(const struct sweep_leg *leg, const struct chain *line,
                         const struct stance *a, const struct stance *b) {
    size_t next = chain_find(line, a->rear.at.x - leg->reach);
    return next == line->count || line->points[next].x > b->rear.at.x + leg->reach;
}
