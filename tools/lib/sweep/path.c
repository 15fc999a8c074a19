#include "lib/sweep/path.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

/* m: the most that a chord lies inside the arc that it stands for. */
#define SAGITTA 4e-6

/* So few points are quicker to visit than to look up. */
enum { SHORT_RUN = 128 };

static struct vector piece_start(const trundle_piece *piece) {
    return (struct vector){(piece->x + piece->x_low / 256.0) / Q16_ONE,
                           (piece->y + piece->y_low / 256.0) / Q16_ONE};
}

/* Rounding must not take the path backwards, or leave a line with no length. */
static bool add_point(struct path *path, struct vector point) {
    struct vector last = path->chain.points[path->chain.count - 1];
    point.x = greater(point.x, last.x);
    return (point.x == last.x && point.y == last.y) || chain_add(&path->chain, point);
}

/* The points strictly inside an arc, which turns clockwise. */
static bool add_arc(struct path *path, const trundle_piece *arc, double radius) {
    struct vector pivot = vector_of((trundle_point){arc->u, arc->v});
    struct vector spoke = minus(piece_start(arc), pivot);
    struct vector end = minus(piece_start(arc + 1), pivot);
    double longest_chord = sqrt(8 * SAGITTA * radius);
    if (norm(minus(end, spoke)) <= longest_chord) {
        return true;
    }
    double angle = atan2(fabs(cross(spoke, end)), dot(spoke, end));
    size_t chords = (size_t)ceil(angle * radius / longest_chord);
    struct vector turn = {cos(angle / (double)chords), -sin(angle / (double)chords)};
    for (size_t i = 1; i < chords; i++) {
        spoke = turned(spoke, turn);
        struct vector point = plus(pivot, spoke);
        point.x = lesser(point.x, pivot.x + end.x);
        if (!add_point(path, point)) {
            return false;
        }
    }
    return true;
}

static bool add_pieces(struct path *path, const trundle_scene *scene, double left, double right) {
    const trundle_piece *pieces = scene->prepared.pieces;
    size_t count = scene->prepared.piece_count;
    double radius = metres_of(scene->vehicle.radius);
    /* The first and last pieces are level, and reach the ends of Q16.16's span. */
    struct vector first = {lesser(left, piece_start(&pieces[1]).x) - 1, piece_start(&pieces[0]).y};
    if (!chain_add(&path->chain, first)) {
        return false;
    }
    for (size_t i = 1; i + 1 < count; i++) {
        if (!add_point(path, piece_start(&pieces[i])) ||
            (pieces[i].shape == TRUNDLE_PIECE_ARC && !add_arc(path, &pieces[i], radius))) {
            return false;
        }
    }
    struct vector last = path->chain.points[path->chain.count - 1];
    return add_point(
        path, (struct vector){greater(right, last.x) + 1, piece_start(&pieces[count - 1]).y});
}

bool path_build(struct path *path, const trundle_scene *scene, double left, double right) {
    struct chain *chain = &path->chain;
    chain->count = 0;
    if (!add_pieces(path, scene, left, right) || !chain_build(chain) ||
        !ARRAY_RESERVE(path->lengths, path->length_room, chain->count)) {
        return false;
    }
    path->lengths[0] = 0;
    for (size_t i = 1; i < chain->count; i++) {
        path->lengths[i] =
            path->lengths[i - 1] + norm(minus(chain->points[i], chain->points[i - 1]));
    }
    return true;
}

void path_free(struct path *path) {
    chain_free(&path->chain);
    free(path->lengths);
}

static struct spot spot_on_line(const struct path *path, size_t index, double share) {
    const double *lengths = path->lengths + index;
    return (struct spot){between(path->chain.points[index], path->chain.points[index + 1], share),
                         lengths[0] + share * (lengths[1] - lengths[0]), index};
}

struct spot path_at_x(const struct path *path, double x) {
    const struct vector *points = path->chain.points;
    size_t next = chain_find(&path->chain, x);
    if (points[next].x > x) {
        return spot_on_line(path, next - 1,
                            (x - points[next - 1].x) / (points[next].x - points[next - 1].x));
    }
    size_t top = next;
    for (; points[next].x == x; next++) {
        top = points[next].y > points[top].y ? next : top;
    }
    return spot_on_line(path, top, 0);
}

struct spot path_between(const struct path *path, const struct spot *from, const struct spot *to,
                         double along) {
    size_t index = from->index;
    for (size_t count = to->index - index + 1; count > 1;) {
        size_t half = count / 2;
        index += path->lengths[index + half] <= along ? half : 0;
        count -= half;
    }
    const double *lengths = path->lengths + index;
    double length = lengths[1] - lengths[0];
    return spot_on_line(path, index, length > 0 ? (along - lengths[0]) / length : 0);
}

struct spot path_leave_circle(const struct path *path, struct spot start, struct vector centre,
                              double radius) {
    struct vector offset = minus(start.at, centre);
    if (dot(offset, offset) >= radius * radius) {
        return start;
    }
    size_t outside = chain_first_outside(&path->chain, start.index + 1, centre, radius);
    if (outside > start.index + 1) {
        start =
            (struct spot){path->chain.points[outside - 1], path->lengths[outside - 1], outside - 1};
        offset = minus(start.at, centre);
    }
    struct vector line = minus(path->chain.points[outside], path->chain.points[outside - 1]);
    struct vector direction = scaled(line, 1 / norm(line));
    double ahead = dot(offset, direction);
    double step = sqrt(ahead * ahead + greater(0, radius * radius - dot(offset, offset))) - ahead;
    return (struct spot){plus(start.at, scaled(direction, step)), start.along + step, start.index};
}

static inline void widen(struct extent *box, struct vector offset, struct vector ahead) {
    struct vector place = {dot(ahead, offset), cross(ahead, offset)};
    box->low = (struct vector){lesser(box->low.x, place.x), lesser(box->low.y, place.y)};
    box->high = (struct vector){greater(box->high.x, place.x), greater(box->high.y, place.y)};
}

struct extent path_extent(const struct path *path, const struct spot *from, const struct spot *to,
                          struct vector ahead) {
    struct extent box = {{0, 0}, {0, 0}};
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
