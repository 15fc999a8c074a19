/* Prepares a profile's centre path.
 *
 * Each segment offers a line one radius above it, and each point an arc around it. The path is the
 * highest of them all. A later offer that is the higher at some x stays so from there on, so offers
 * are laid in order on a stack, each burying the pieces that it beats: n points take O(n log n). */
#include "piece.h"

/* A jump in height between neighbouring values of x that takes a vertical piece of its own. */
#define LEAST_JUMP (FINE_LSB / 2)

typedef struct envelope {
    trundle_piece *pieces;
    uint32_t count, capacity;
    uint32_t overflowed;
    q16 radius;
    fine end;  /* the last x that the stack covers */
    fine face; /* where a wheel meets the latest face that rises */
} envelope;

/* A line with its end in piece[1], or an arc. It starts where piece[0] says. */
typedef struct offer {
    trundle_piece piece[2];
    trundle_point from; /* the ground point that a line leaves */
} offer;

COMPACT static void set_start(trundle_piece *piece, fine x, fine y) {
    piece->x = (q16)(x >> 8);
    piece->x_low = (uint8_t)x;
    piece->y = (q16)(y >> 8);
    piece->y_low = (uint8_t)y;
}

COMPACT static void set_shape(trundle_piece *piece, int32_t shape, int32_t u, int32_t v) {
    piece->shape = (uint8_t)shape;
    piece->u = u;
    piece->v = v;
    piece->slope = 0;
    piece->slope_shift = 0;
}

/* Once the stack is full, its top is written over, so that the work can run to its end. */
COMPACT static trundle_piece *push(envelope *path, fine x, fine y) {
    if (path->count < path->capacity) {
        path->count++;
    } else {
        path->overflowed = 1;
    }
    set_start(&path->pieces[path->count - 1], x, y);
    return &path->pieces[path->count - 1];
}

COMPACT static int32_t beats(const envelope *path, const offer *next, const trundle_piece *old,
                             fine x) {
    /* A line is tangent to the arc that it leaves, where rounding could not tell them apart. */
    if (x > path->end ||
        (old->shape == TRUNDLE_PIECE_ARC && old->u == next->from.x && old->v == next->from.y)) {
        return 1;
    }
    return trundle_piece_height(next->piece, path->radius, x) >=
           trundle_piece_height(old, path->radius, x);
}

/* Drops the pieces that the offer beats all along, and returns the first x at which it is on top.
 */
COMPACT static fine bury(envelope *path, const offer *next, fine last) {
    fine first = start_x(next->piece);
    fine wins = last <= path->end ? last : path->end + 1;
    const trundle_piece *top = &path->pieces[path->count - 1];
    while (is_vertical(top) || start_x(top) >= wins ||
           (start_x(top) >= first && top != path->pieces && beats(path, next, top, start_x(top)))) {
        if (!is_vertical(top) && start_x(top) < wins) {
            wins = start_x(top);
        }
        top--;
    }
    path->count = (uint32_t)(top - path->pieces) + 1;
    fine loses = start_x(top);
    if (first > loses) {
        if (first >= wins || beats(path, next, top, first)) {
            return first;
        }
        loses = first;
    }
    while (wins - loses > 1) {
        fine middle = loses + ((wins - loses) >> 1);
        *(beats(path, next, top, middle) ? &wins : &loses) = middle;
    }
    return wins;
}

/* Lays an offer that reaches as far as `last`, unless it is hidden even there. */
COMPACT static void lay(envelope *path, const offer *next, fine last) {
    if (path->overflowed ||
        (last <= path->end &&
         !beats(path, next, &path->pieces[trundle_piece_at(path->pieces, path->count, last)],
                last))) {
        return;
    }
    fine x = bury(path, next, last);
    const trundle_piece *old = &path->pieces[path->count - 1];
    fine before = trundle_piece_height(old, path->radius, x - 1);
    fine after = trundle_piece_height(next->piece, path->radius, x);
    if (wide_magnitude(after - before) >= LEAST_JUMP) {
        int32_t rises = after > before;
        int32_t wall =
            rises ? x == path->face
                  : old->shape == TRUNDLE_PIECE_ARC && x - 1 == to_fine(old->u + path->radius);
        set_shape(push(path, x - 1, before), wall ? TRUNDLE_PIECE_WALL : TRUNDLE_PIECE_STEEP, 0,
                  rises ? 1 << 30 : -(1 << 30));
    }
    trundle_piece *piece = push(path, x, after);
    set_shape(piece, next->piece->shape, next->piece->u, next->piece->v);
    piece->slope = next->piece->slope;
    piece->slope_shift = next->piece->slope_shift;
    path->end = last;
    /* A line's height may be read from its end, so that waits just above the top of the stack. */
    push(path, start_x(next->piece + 1), start_y(next->piece + 1));
    path->count--;
}

/* The arc around a point, from x on. */
COMPACT static void lay_arc(envelope *path, const trundle_point *pivot, fine x, offer *arc) {
    set_shape(arc->piece, TRUNDLE_PIECE_ARC, pivot->x, pivot->y);
    set_start(arc->piece, x, 0);
    arc->from.x = Q16_MIN; /* no point is there */
    lay(path, arc, to_fine(pivot->x + path->radius));
}

/* The line over a segment. Returns the x at which it ends. */
COMPACT static fine lay_line(envelope *path, const trundle_point *from, const trundle_point *to,
                             offer *line) {
    fine run = to_fine(to->x) - to_fine(from->x);
    fine rise = to_fine(to->y) - to_fine(from->y);
    direction along = trundle_direction(run, rise);
    int32_t lean = line_lean(path->radius, along.y);
    int32_t lift = (int32_t)(trundle_product(path->radius, along.x) >> 22);
    set_shape(line->piece, TRUNDLE_PIECE_LINE, along.x, along.y);
    set_start(line->piece, to_fine(from->x) - lean, to_fine(from->y) + lift);
    set_start(line->piece + 1, to_fine(to->x) - lean, to_fine(to->y) + lift);
    line->from.x = from->x;
    line->from.y = from->y;

    /* The slope, as 30 bits and a shift. A shift of 0 says that it is too steep for that. */
    uint32_t shift = 30;
    for (; shift > 0 && wide_magnitude(rise) > run; shift--) {
        run *= 2;
    }
    line->piece->slope = shift == 0 ? 1
                                    : (int32_t)trundle_share(rise < 0 ? -(1 << 30) : 1 << 30,
                                                             wide_magnitude(rise), run);
    line->piece->slope_shift = (uint8_t)shift;
    lay(path, line, start_x(line->piece + 1) - 1);
    return start_x(line->piece + 1);
}

COMPACT static void lay_profile(envelope *path, const trundle_point *point,
                                const trundle_point *end) {
    offer next;
    trundle_point far = {Q16_MAX, end[-1].y};
    fine arrival = to_fine(point->x);
    set_shape(push(path, to_fine(Q16_MIN), to_fine(point->y + path->radius)), TRUNDLE_PIECE_LINE,
              1 << 30, 0);
    set_start(next.piece + 1, 0, 0);
    path->end = arrival - 1;
    for (; point != end; point++) {
        const trundle_point *first = point;
        const trundle_point *top = point;
        for (; point + 1 != end && point[1].x == first->x; point++) {
            top = point[1].y > top->y ? point + 1 : top;
        }
        lay_arc(path, first, arrival, &next);
        if (top != first) {
            path->face = to_fine(top->x - path->radius);
            lay_arc(path, top, path->face, &next);
        }
        arrival = lay_line(path, point, point + 1 != end ? point + 1 : &far, &next);
    }
    set_shape(push(path, arrival, start_y(next.piece + 1)), TRUNDLE_PIECE_LINE, 1 << 30, 0);
}

static trundle_status check_points(const trundle_ground *ground, q16 radius) {
    const trundle_point *points = ground->points;
    if (ground->count > TRUNDLE_MAX_POINTS) {
        return TRUNDLE_PROFILE_TOO_LONG;
    }
    for (uint32_t i = 0; i < ground->count; i++) {
        if (i > 0 && points[i].x < points[i - 1].x) {
            return TRUNDLE_UNSORTED_STATIONS;
        }
        if (magnitude(points[i].x) >= (uint32_t)(Q16_MAX - radius) ||
            points[i].y >= Q16_MAX - radius) {
            return TRUNDLE_OUT_OF_SPAN;
        }
    }
    return ground->count < 2 || points[0].x == points[ground->count - 1].x
               ? TRUNDLE_TOO_FEW_STATIONS
               : TRUNDLE_OK;
}

/* Gives each piece its distance from the first station. */
static trundle_status measure(const envelope *path, fine origin) {
    trundle_piece *pieces = path->pieces;
    pieces[0].length = 0;
    for (trundle_piece *piece = pieces; piece != &pieces[path->count - 1]; piece++) {
        piece[1].length =
            piece->length +
            trundle_along_piece(piece, path->radius, start_x(piece + 1), start_y(piece + 1));
        if (piece[1].length >> 61 != 0) {
            return TRUNDLE_PROFILE_TOO_LONG;
        }
    }
    const trundle_piece *at = &pieces[trundle_piece_at(pieces, path->count, origin)];
    int64_t zero = at->length + trundle_along_piece(at, path->radius, origin,
                                                    trundle_piece_height(at, path->radius, origin));
    for (uint32_t i = 0; i < path->count; i++) {
        pieces[i].length -= zero;
    }
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_profile_prepare(trundle_scene *scene, trundle_piece *pieces,
                                               uint32_t capacity) {
    const trundle_ground *ground = &scene->ground;
    envelope path;
    if (ground->points == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = check_points(ground, scene->vehicle.radius);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (pieces == NULL || capacity == 0) {
        return TRUNDLE_TOO_FEW_PIECES;
    }
    path.pieces = pieces;
    path.count = 0;
    path.capacity = capacity;
    path.overflowed = 0;
    path.radius = scene->vehicle.radius;
    path.face = to_fine(Q16_MIN);
    lay_profile(&path, ground->points, ground->points + ground->count);
    if (path.overflowed) {
        return TRUNDLE_TOO_FEW_PIECES;
    }
    scene->prepared.pieces = pieces;
    scene->prepared.piece_count = path.count;
    return measure(&path, to_fine(ground->points[0].x));
}
