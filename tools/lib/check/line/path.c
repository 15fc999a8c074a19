#include "lib/check/line/leg.h"

#include <stdlib.h>

/* So few points are quicker to visit than to look up. */
enum { SHORT_RUN = 128 };

/* ---- Building ---- */

static struct vector unscaled_q32(const struct scaled_profile *profile, trundle_point_q32 point) {
    return unscaled(profile, (struct vector){(double)point.x * 0x1p-32, (double)point.y * 0x1p-32});
}

/* Rounding must not take the path backwards, or leave a line with no length. */
static void add_point(struct centre_path *path, struct vector point) {
    struct vector last = path->chain.points[path->chain.count - 1];
    point.x = greater(point.x, last.x);
    if (point.x != last.x || point.y != last.y) {
        chain_add(&path->chain, point);
    }
}

/* The points strictly inside an arc, which turns clockwise. */
static void add_arc(struct centre_path *path, const struct scaled_profile *profile,
                    const trundle_segment *arc) {
    struct vector pivot = unscaled(profile, vector_of(arc->pivot));
    struct vector spoke = minus(unscaled_q32(profile, arc->start), pivot);
    struct vector end = minus(unscaled_q32(profile, arc->end), pivot);
    double longest_chord = sqrt(8 * path->sagitta * path->radius);
    if (norm(minus(end, spoke)) <= longest_chord) {
        return;
    }
    double angle = atan2(fabs(cross(spoke, end)), dot(spoke, end));
    size_t chords = (size_t)ceil(angle * path->radius / longest_chord);
    struct vector turn = {cos(angle / (double)chords), -sin(angle / (double)chords)};
    for (size_t i = 1; i < chords; i++) {
        spoke = turned(spoke, turn);
        struct vector point = plus(pivot, spoke);
        point.x = lesser(point.x, pivot.x + end.x);
        add_point(path, point);
    }
}

/* The first and last segments are level, and reach the ends of Q16.16's span. */
static void add_segments(struct centre_path *path, const struct scaled_profile *profile,
                         double left, double right) {
    trundle_segment segment;
    trundle_path_segment(&path->exact, 0, &segment);
    struct vector first = unscaled_q32(profile, segment.end);
    path->chain.count = 0;
    chain_add(&path->chain, (struct vector){lesser(left, first.x) - 1, first.y});
    for (uint32_t i = 1, count = trundle_path_segment_count(&path->exact); i < count; i++) {
        trundle_path_segment(&path->exact, i, &segment);
        add_point(path, unscaled_q32(profile, segment.start));
        if (segment.shape == TRUNDLE_PIECE_ARC) {
            add_arc(path, profile, &segment);
        }
    }
    struct vector last = unscaled_q32(profile, segment.start);
    add_point(path, (struct vector){greater(right, last.x) + 1, last.y});
}

static void mirror_chain(struct centre_path *path) {
    struct vector *points = path->chain.points;
    for (size_t low = 0, high = path->chain.count; low < high--; low++) {
        struct vector swapped = path_mirror(path, points[low]);
        points[low] = path_mirror(path, points[high]);
        points[high] = swapped;
    }
}

static void measure(struct centre_path *path) {
    const struct chain *chain = &path->chain;
    ARRAY_FIT(path->lengths, path->length_capacity, chain->count);
    path->lengths[0] = 0;
    for (size_t i = 1; i < chain->count; i++) {
        path->lengths[i] =
            path->lengths[i - 1] + norm(minus(chain->points[i], chain->points[i - 1]));
    }
}

trundle_status path_build(struct centre_path *path, const struct scaled_profile *profile,
                          double left, double right) {
    size_t pieces = TRUNDLE_PIECES_FOR(profile->count);
    ARRAY_FIT(path->pieces, path->piece_capacity, pieces);
    trundle_ground ground = {
        .kind = &trundle_profile_kind, .points = profile->items, .count = (uint32_t)profile->count};
    q16 radius = (q16)lround(path->radius * profile->scale * Q16_ONE);
    trundle_status status =
        trundle_path_prepare(&path->exact, &ground, radius, path->pieces, (uint32_t)pieces);
    if (status == TRUNDLE_OK) {
        add_segments(path, profile, left, right);
        if (path->is_mirrored) {
            mirror_chain(path);
        }
        chain_build(&path->chain);
        measure(path);
    }
    return status;
}

void path_free(struct centre_path *path) {
    chain_free(&path->chain);
    free(path->lengths);
    free(path->pieces);
}

/* ---- Questions ---- */

/* The contact never moves back as the centre moves on, so this is a bisection. */
struct vector path_before_touching(const struct centre_path *path,
                                   const struct scaled_profile *profile, double x) {
    int64_t target = llround((x - profile->origin) * profile->scale * Q16_ONE);
    int64_t before = target - path->exact.radius - 2;
    int64_t after = target + path->exact.radius + 2;
    trundle_wheel wheel = {0};
    while (after - before > 1) {
        int64_t middle = before + (after - before) / 2;
        bool touches = trundle_path_rest(&path->exact, (q16)middle, &wheel) == TRUNDLE_OK &&
                       wheel.contact.x >= target;
        *(touches ? &after : &before) = middle;
    }
    trundle_path_rest(&path->exact, (q16)before, &wheel);
    return unscaled(profile, vector_of(wheel.centre));
}

static struct path_point point_on_line(const struct centre_path *path, size_t index, double share) {
    const double *lengths = path->lengths + index;
    return (struct path_point){
        between(path->chain.points[index], path->chain.points[index + 1], share),
        lengths[0] + share * (lengths[1] - lengths[0]), index};
}

struct path_point path_at_x(const struct centre_path *path, double x) {
    const struct vector *points = path->chain.points;
    size_t next = chain_find(&path->chain, x);
    if (points[next].x > x) {
        return point_on_line(path, next - 1,
                             (x - points[next - 1].x) / (points[next].x - points[next - 1].x));
    }
    size_t top = next;
    for (; points[next].x == x; next++) {
        top = points[next].y > points[top].y ? next : top;
    }
    return point_on_line(path, top, 0);
}

struct path_point path_between(const struct centre_path *path, const struct path_point *from,
                               const struct path_point *to, double along) {
    size_t index = from->index;
    for (size_t count = to->index - index + 1; count > 1;) {
        size_t half = count / 2;
        index += path->lengths[index + half] <= along ? half : 0;
        count -= half;
    }
    const double *lengths = path->lengths + index;
    double length = lengths[1] - lengths[0];
    return point_on_line(path, index, length > 0 ? (along - lengths[0]) / length : 0);
}

struct path_point path_leave_circle(const struct centre_path *path, struct path_point start,
                                    struct vector centre, double radius) {
    struct vector offset = minus(start.at, centre);
    if (dot(offset, offset) >= radius * radius) {
        return start;
    }
    size_t outside = chain_first_outside(&path->chain, start.index + 1, centre, radius);
    if (outside > start.index + 1) {
        start = (struct path_point){path->chain.points[outside - 1], path->lengths[outside - 1],
                                    outside - 1};
        offset = minus(start.at, centre);
    }
    struct vector line = minus(path->chain.points[outside], path->chain.points[outside - 1]);
    struct vector direction = scaled(line, 1 / norm(line));
    double ahead = dot(offset, direction);
    double step = sqrt(ahead * ahead + greater(0, radius * radius - dot(offset, offset))) - ahead;
    return (struct path_point){plus(start.at, scaled(direction, step)), start.along + step,
                               start.index};
}

static inline void widen(struct path_box *box, struct vector offset, struct vector ahead) {
    struct vector place = {dot(ahead, offset), cross(ahead, offset)};
    box->low = (struct vector){lesser(box->low.x, place.x), lesser(box->low.y, place.y)};
    box->high = (struct vector){greater(box->high.x, place.x), greater(box->high.y, place.y)};
}

struct path_box path_extent(const struct centre_path *path, const struct path_point *from,
                            const struct path_point *to, struct vector ahead) {
    struct path_box box = {{0, 0}, {0, 0}};
    widen(&box, minus(to->at, from->at), ahead);
    if (to->index <= from->index + SHORT_RUN) {
        for (size_t i = from->index + 1; i <= to->index; i++) {
            widen(&box, minus(path->chain.points[i], from->at), ahead);
        }
        return box;
    }
    struct vector direction = ahead;
    for (int side = 0; side < 4; side++) {
        struct vector farthest =
            chain_farthest(&path->chain, from->index + 1, to->index + 1, direction, from->at);
        widen(&box, minus(farthest, from->at), ahead);
        direction = (struct vector){-direction.y, direction.x};
    }
    return box;
}
