/* Prepares a profile's centre path.
 *
 * Each line of the ground offers a line one radius above it, and each point an arc around it. The
 * path is their upper envelope. A later offer that is the higher at some x stays so from there on.
 * So offers are laid in order on a stack, each from the x at which it wins, which bisection finds
 * to 2^-24 m. That takes O(n log n) for n points. */
#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "../ground/profile.h"
#include "piece.h"

/* A jump in height between neighbouring values of x that takes a vertical piece of its own. */
#define LEAST_JUMP (FINE_LSB / 2)

/* Beyond every x at which two offers can compete. */
#define FAR Q16_INT(64)

/* A station makes up to three offers, each with a vertical piece, and the end takes one more. */
#define ROOM_FOR_STATION 7

#define NO_FACE INT32_MAX

/* Its x are Q24 offsets from the station in hand. */
struct piece_stack {
    trundle_piece *floor; /* no offer can now reach back past this piece */
    trundle_piece *top;
    trundle_piece *limit; /* the last that there is room for */
    q16 radius;
    trundle_point point;    /* the ground point that the offer belongs to */
    int32_t end;            /* the last x that the stack covers */
    int32_t face;           /* where a wheel meets this station's face, if it has one that rises */
    trundle_piece offer[2]; /* an arc, or a line and its end */
};

COMPACT static void set_start(trundle_piece *piece, fine x, fine y) {
    piece->x = whole_part(x);
    piece->x_low = fraction_part(x);
    piece->y = whole_part(y);
    piece->y_low = fraction_part(y);
}

COMPACT static void set_shape(trundle_piece *piece, int32_t shape, int32_t u, int32_t v) {
    piece->shape = (uint8_t)shape;
    piece->u = u;
    piece->v = v;
    piece->slope = 0;
    piece->slope_shift = 0;
}

/* fine_of, as a call. */
COMPACT static fine offset_from(q16 whole, int32_t offset) {
    return fine_of(whole, offset);
}

COMPACT static trundle_piece *piece_at(const struct piece_stack *path, int32_t x) {
    uint32_t count = (uint32_t)(path->top - path->floor) + 1;
    const trundle_piece *found =
        trundle_piece_at(path->floor, count, offset_from(path->point.x, x));
    return path->floor + (found - path->floor);
}

COMPACT static fine height_at(const struct piece_stack *path, const trundle_piece *piece,
                              int32_t x) {
    return trundle_piece_height(piece, path->radius, offset_from(path->point.x, x));
}

COMPACT static int32_t wins_at(const struct piece_stack *path, int32_t x) {
    const trundle_piece *old = piece_at(path, x);
    fine height = height_at(path, path->offer, x);
    /* A line is tangent to the arc that it leaves, where rounding could not tell them apart. */
    if (old->shape == TRUNDLE_PIECE_ARC && old->u == path->point.x && old->v == path->point.y) {
        height += FINE_LSB;
    }
    return height >= height_at(path, old, x);
}

/* The first x from `first` on at which the offer wins, which is past `last` if there is none.
 * Beyond the stack's end it has no rival. */
ALWAYS_INLINE int32_t first_win(const struct piece_stack *path, int32_t first, int32_t last) {
    int32_t loses = first - 1;
    int32_t wins = least(last, path->end) + 1;
    for (int32_t x = first; wins - loses > 1; x = loses + (wins - loses) / 2) {
        if (wins_at(path, x)) {
            wins = x;
        } else {
            loses = x;
        }
    }
    return wins;
}

COMPACT static trundle_piece *push(struct piece_stack *path, int32_t x, fine y) {
    TRUNDLE_ASSERT(path->top < path->limit);
    set_start(++path->top, offset_from(path->point.x, x), y);
    return path->top;
}

/* Whether x is the last on an arc, where the wheel drops off the edge that it pivots on. */
ALWAYS_INLINE int32_t is_side_of_arc(const struct piece_stack *path, const trundle_piece *piece,
                                     int32_t x) {
    return piece->shape == TRUNDLE_PIECE_ARC &&
           offset_from(path->point.x, x) == offset_from(piece->u + path->radius, 0);
}

/* Lays the offer, which runs from `first` to `last`, from where it wins. */
COMPACT static void lay(struct piece_stack *path, int32_t first, int32_t last) {
    const int32_t x = first_win(path, first, last);
    if (x > last) {
        return;
    }
    trundle_piece *old = piece_at(path, x - 1);
    if (is_vertical(old)) {
        old--;
    }
    path->top = old;
    const fine before = height_at(path, old, x - 1);
    const fine after = height_at(path, path->offer, x);
    if (after - before >= LEAST_JUMP || before - after >= LEAST_JUMP) {
        int32_t is_wall = after > before ? x == path->face : is_side_of_arc(path, old, x - 1);
        set_shape(push(path, x - 1, before), is_wall ? TRUNDLE_PIECE_WALL : TRUNDLE_PIECE_STEEP, 0,
                  after > before ? ONE(30) : -ONE(30));
    }
    trundle_piece *piece = push(path, x, after);
    set_shape(piece, path->offer->shape, path->offer->u, path->offer->v);
    piece->slope = path->offer->slope;
    piece->slope_shift = path->offer->slope_shift;
    /* A long line's height is read from its end, so that waits just above the top of the stack. */
    set_start(piece + 1, trundle_start_x(path->offer + 1), trundle_start_y(path->offer + 1));
    path->end = last;
}

COMPACT static void lay_arc(struct piece_stack *path, q16 y, int32_t first) {
    path->point.y = y;
    set_shape(path->offer, TRUNDLE_PIECE_ARC, path->point.x, y);
    lay(path, first, fine_length(path->radius));
}

/* Gives a line its direction and its slope, each to 30 bits. The run and the size of the rise are
 * unsigned, since two points may be further apart than a q16 holds. */
COMPACT static void set_line(trundle_piece *line, uint32_t run, uint32_t rise, int32_t sign) {
    for (; (run | rise) <= INT32_MAX; rise *= 2) {
        run *= 2;
    }
    int32_t length = trundle_hypotenuse((int32_t)(run / 4), (int32_t)(rise / 4));
    set_shape(line, TRUNDLE_PIECE_LINE, trundle_muldiv((int32_t)(run / 4), ONE(30), length),
              trundle_muldiv((int32_t)(rise / 4), sign * ONE(30), length));
    uint32_t shift = 30;
    while (shift > 0 && rise >> (30 - shift) >= run) {
        shift--;
    }
    uint32_t slope = trundle_muldiv_unsigned(rise, UINT32_C(1) << shift, run);
    line->slope = with_sign(slope < INT32_MAX ? slope : INT32_MAX, sign);
    line->slope_shift = (uint8_t)shift;
}

/* Lays the line from the point in hand to the next, and moves there. Returns the x where it ends.
 */
COMPACT static int32_t lay_line(struct piece_stack *path, q16 x, q16 y) {
    trundle_piece *line = path->offer;
    const int32_t sign = y < path->point.y ? -1 : 1;
    const uint32_t run = (uint32_t)x - (uint32_t)path->point.x;
    set_line(line, run, (uint32_t)with_sign((uint32_t)y - (uint32_t)path->point.y, sign), sign);

    const int32_t shift_x = -trundle_line_spoke(path->radius, line->v);
    const int32_t shift_y = trundle_mul_q30(fine_length(path->radius), line->u);
    const int32_t advance = fine_length(run < FAR ? (q16)run : FAR);
    set_start(line, offset_from(path->point.x, shift_x), offset_from(path->point.y, shift_y));
    set_start(line + 1, offset_from(x, shift_x), offset_from(y, shift_y));
    lay(path, shift_x, shift_x + advance - 1);
    path->end -= advance;
    path->point.x = x;
    return shift_x;
}

/* Lays the arcs of the points at one station: round the one that the ground arrives at, from the x
 * where its line ended, and round the top of a face that rises. Returns the next station's point.
 */
ALWAYS_INLINE const trundle_point *lay_station(struct piece_stack *path, const trundle_point *point,
                                               const trundle_point *end, int32_t arrival) {
    const q16 first = point->y;
    q16 highest = first;
    path->face = NO_FACE;
    lay_arc(path, first, arrival);
    for (; point != end && point->x == path->point.x; point++) {
        highest = greatest(highest, point->y);
    }
    if (highest > first) {
        path->face = -fine_length(path->radius);
        lay_arc(path, highest, path->face);
    }
    path->point.y = point[-1].y;
    return point;
}

/* Returns 0 if it runs out of room. */
COMPACT static int32_t lay_profile(struct piece_stack *path, const trundle_point *point,
                                   const trundle_point *end) {
    int32_t arrival = 0;
    set_start(path->top, offset_from(Q16_MIN, 0), offset_from(point->y + path->radius, 0));
    set_shape(path->top, TRUNDLE_PIECE_LINE, ONE(30), 0);
    set_start(path->offer + 1, 0, 0);
    path->point.x = point->x;
    path->end = -1;
    while (point != end) {
        if (path->limit - path->top < ROOM_FOR_STATION) {
            return 0;
        }
        while (path->floor != path->top && path->floor[1].x < point->x - path->radius - 1) {
            path->floor++;
        }
        point = lay_station(path, point, end, arrival);
        arrival = point != end ? lay_line(path, point->x, point->y)
                               : lay_line(path, Q16_MAX, path->point.y);
    }
    set_shape(++path->top, TRUNDLE_PIECE_LINE, ONE(30), 0);
    return 1;
}

/* Gives each piece its distance from the first station. */
ALWAYS_INLINE trundle_status measure(struct piece_stack *path, trundle_piece *pieces,
                                     q16 first_station) {
    pieces->length = 0;
    for (trundle_piece *piece = pieces; piece != path->top; piece++) {
        int64_t length = trundle_length_on_piece(piece, path->radius, trundle_start_x(piece + 1),
                                                 trundle_start_y(piece + 1));
        if (length >> 61 != 0) {
            return TRUNDLE_PROFILE_TOO_LONG;
        }
        /* Rounding must not give a tiny piece a negative length: searches rely on the order. */
        piece[1].length = length > piece->length ? length : piece->length;
    }
    path->floor = pieces;
    path->point.x = first_station;
    const trundle_piece *at = piece_at(path, 0);
    const int64_t zero = trundle_length_on_piece(at, path->radius, offset_from(first_station, 0),
                                                 height_at(path, at, 0));
    for (trundle_piece *piece = pieces; piece <= path->top; piece++) {
        piece->length -= zero;
    }
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_lay_pieces(trundle_path *path, trundle_piece *pieces,
                                          uint32_t capacity) {
    const trundle_ground *profile = &path->ground.given;
    struct piece_stack envelope;
    RETURN_IF_FAILED(trundle_profile_check(profile, path->radius));
    if (pieces == NULL || capacity == 0) {
        return TRUNDLE_TOO_FEW_PIECES;
    }
    envelope.floor = pieces;
    envelope.top = pieces;
    envelope.limit = pieces + (capacity - 1);
    envelope.radius = path->radius;
    if (!lay_profile(&envelope, profile->points, profile->points + profile->count)) {
        return TRUNDLE_TOO_FEW_PIECES;
    }
    path->prepared.pieces = pieces;
    path->prepared.piece_count = (uint32_t)(envelope.top - pieces) + 1;
    return measure(&envelope, pieces, profile->points->x);
}
