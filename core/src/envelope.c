/* Prepares a profile's centre path.
 *
 * Each segment offers a line one radius above it, and each point an arc around it. The path is the
 * highest of them all. A later offer that is the higher at some x stays so from there on, so offers
 * are laid in order on a stack, each from the x at which it wins: n points take O(n log n). */
#include "piece.h"

/* A jump in height between neighbouring values of x that takes a vertical piece of its own. */
#define LEAST_JUMP (FINE_LSB / 2)

/* Beyond every x at which two offers can compete. */
#define FAR Q16_INT(64)

/* Its x are Q24 offsets from the station in hand. */
typedef struct envelope {
    trundle_piece *floor; /* no offer can now reach back past this piece */
    trundle_piece *top;
    trundle_piece *limit; /* the last that there is room for */
    q16 radius;
    trundle_point point;    /* the ground point that the offer belongs to */
    int32_t end;            /* the last x that the stack covers */
    int32_t face;           /* where a wheel meets this station's face, if it has one that rises */
    trundle_piece offer[2]; /* an arc, or a line and its end */
} envelope;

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

COMPACT static trundle_piece *piece_at(const envelope *path, int32_t x) {
    const trundle_piece *found = trundle_piece_at(
        path->floor, (uint32_t)(path->top - path->floor) + 1, trundle_fine(path->point.x, x));
    return path->floor + (found - path->floor);
}

COMPACT static fine height_at(const envelope *path, const trundle_piece *piece, int32_t x) {
    return trundle_piece_height(piece, path->radius, trundle_fine(path->point.x, x));
}

COMPACT static int32_t wins_at(const envelope *path, int32_t x) {
    const trundle_piece *old = piece_at(path, x);
    /* A line is tangent to the arc that it leaves, where rounding could not tell them apart. */
    int32_t is_tangent =
        old->shape == TRUNDLE_PIECE_ARC && old->u == path->point.x && old->v == path->point.y;
    return height_at(path, path->offer, x) + is_tangent * FINE_LSB >= height_at(path, old, x);
}

COMPACT static trundle_piece *push(envelope *path, int32_t x, fine y) {
    set_start(++path->top, trundle_fine(path->point.x, x), y);
    return path->top;
}

/* Lays the offer, which runs from `first` to `last`, from where it wins. Returns whether it does.
 */
COMPACT static int32_t lay(envelope *path, int32_t first, int32_t last) {
    int32_t loses = first - 1;
    int32_t wins = (last < path->end ? last : path->end) + 1;
    for (int32_t x = first; wins - loses > 1; x = loses + (wins - loses) / 2) {
        *(wins_at(path, x) ? &wins : &loses) = x;
    }
    if (wins > last) {
        return 0;
    }
    trundle_piece *old = piece_at(path, wins - 1);
    old -= is_vertical(old);
    path->top = old;
    fine before = height_at(path, old, wins - 1);
    fine after = height_at(path, path->offer, wins);
    if (after - before >= LEAST_JUMP) {
        set_shape(push(path, wins - 1, before),
                  wins == path->face ? TRUNDLE_PIECE_WALL : TRUNDLE_PIECE_STEEP, 0, Q30_ONE);
    } else if (before - after >= LEAST_JUMP) {
        int32_t is_edge = old->shape == TRUNDLE_PIECE_ARC && (uint8_t)wins == 1 &&
                          old->u + path->radius == path->point.x + (wins >> 8);
        set_shape(push(path, wins - 1, before), is_edge ? TRUNDLE_PIECE_WALL : TRUNDLE_PIECE_STEEP,
                  0, -Q30_ONE);
    }
    trundle_piece *piece = push(path, wins, after);
    set_shape(piece, path->offer->shape, path->offer->u, path->offer->v);
    piece->slope = path->offer->slope;
    piece->slope_shift = path->offer->slope_shift;
    /* A long line's height is read from its end, so that waits just above the top of the stack. */
    set_start(piece + 1, start_x(path->offer + 1), start_y(path->offer + 1));
    path->end = last;
    return 1;
}

COMPACT static void lay_arc(envelope *path, q16 y, int32_t first) {
    path->point.y = y;
    set_shape(path->offer, TRUNDLE_PIECE_ARC, path->point.x, y);
    lay(path, first, path->radius * FINE_LSB);
}

/* Lays the line from the point in hand to the next, and moves there. Returns the x where it ends.
 */
COMPACT static int32_t lay_line(envelope *path, q16 x, q16 y) {
    /* Unsigned, since two points may be further apart than a q16 holds. */
    int32_t sign = y < path->point.y ? -1 : 1;
    uint32_t run = (uint32_t)x - (uint32_t)path->point.x;
    uint32_t rise = ((uint32_t)y - (uint32_t)path->point.y) * (uint32_t)sign;
    int32_t advance = (run < FAR ? (int32_t)run : FAR) * FINE_LSB;
    for (; (run | rise) >> 31 == 0; rise *= 2) {
        run *= 2;
    }
    int32_t length = hypotenuse((int32_t)(run / 4), (int32_t)(rise / 4));
    trundle_piece *line = path->offer;
    set_shape(line, TRUNDLE_PIECE_LINE, trundle_scale((int32_t)(run / 4), Q30_ONE, length),
              trundle_scale((int32_t)(rise / 4), sign * Q30_ONE, length));
    uint32_t shift = 30;
    while (shift > 0 && rise >> (30 - shift) >= run) {
        shift--;
    }
    uint32_t slope = trundle_share(rise, 1U << shift, run);
    line->slope = (slope >> 31 != 0 ? INT32_MAX : (int32_t)slope) * sign;
    line->slope_shift = (uint8_t)shift;

    int32_t back = -trundle_line_lean(path->radius, line->v);
    int32_t lift = mul_q30(path->radius * FINE_LSB, line->u);
    set_start(line, trundle_fine(path->point.x, back), trundle_fine(path->point.y, lift));
    set_start(line + 1, trundle_fine(x, back), trundle_fine(y, lift));
    lay(path, back, back + advance - 1);
    path->end -= advance;
    path->point.x = x;
    return back;
}

/* Returns 0 if it runs out of room. */
COMPACT static int32_t lay_profile(envelope *path, const trundle_point *point,
                                   const trundle_point *end) {
    int32_t arrival = 0;
    set_start(path->top, trundle_fine(Q16_MIN, 0), trundle_fine(point->y + path->radius, 0));
    set_shape(path->top, TRUNDLE_PIECE_LINE, Q30_ONE, 0);
    set_start(path->offer + 1, 0, 0);
    path->point.x = point->x;
    path->end = -1;
    while (point != end) {
        /* Three offers, each with a vertical piece, and the end marker. */
        if (path->limit - path->top < 7) {
            return 0;
        }
        while (path->floor != path->top && path->floor[1].x < point->x - path->radius - 1) {
            path->floor++;
        }
        path->face = INT32_MAX;
        q16 highest = point->y;
        lay_arc(path, highest, arrival);
        for (; point != end && point->x == path->point.x; point++) {
            if (point->y > highest) {
                highest = point->y;
                path->face = -path->radius * FINE_LSB;
            }
        }
        if (path->face != INT32_MAX) {
            lay_arc(path, highest, path->face);
        }
        path->point.y = point[-1].y;
        arrival = point != end ? lay_line(path, point->x, point->y)
                               : lay_line(path, Q16_MAX, path->point.y);
    }
    set_shape(++path->top, TRUNDLE_PIECE_LINE, Q30_ONE, 0);
    return 1;
}

ALWAYS_INLINE trundle_status check_points(const trundle_ground *ground, q16 radius) {
    const trundle_point *points = ground->points;
    if (points == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (ground->count > TRUNDLE_MAX_POINTS) {
        return TRUNDLE_PROFILE_TOO_LONG;
    }
    q16 last = Q16_MIN;
    for (const trundle_point *point = points; point != points + ground->count; point++) {
        if (magnitude(point->x) >= (uint32_t)(Q16_MAX - radius) ||
            magnitude(point->y) >= (uint32_t)(Q16_MAX - radius)) {
            return TRUNDLE_OUT_OF_SPAN;
        }
        if (point->x < last) {
            return TRUNDLE_UNSORTED_STATIONS;
        }
        last = point->x;
    }
    return ground->count == 0 || points->x == last ? TRUNDLE_TOO_FEW_STATIONS : TRUNDLE_OK;
}

/* Gives each piece its distance from the first station. */
ALWAYS_INLINE trundle_status measure(envelope *path, trundle_piece *pieces, q16 first_station) {
    pieces->length = 0;
    for (trundle_piece *piece = pieces; piece != path->top; piece++) {
        piece[1].length =
            trundle_along_piece(piece, path->radius, start_x(piece + 1), start_y(piece + 1));
        if (piece[1].length >> 61 != 0) {
            return TRUNDLE_PROFILE_TOO_LONG;
        }
    }
    path->floor = pieces;
    path->point.x = first_station;
    const trundle_piece *at = piece_at(path, 0);
    int64_t zero = trundle_along_piece(at, path->radius, trundle_fine(first_station, 0),
                                       height_at(path, at, 0));
    for (trundle_piece *piece = pieces; piece <= path->top; piece++) {
        piece->length -= zero;
    }
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_profile_prepare(trundle_scene *scene, trundle_piece *pieces,
                                               uint32_t capacity) {
    const trundle_ground *ground = &scene->ground;
    envelope path;
    trundle_status status = check_points(ground, scene->vehicle.radius);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (pieces == NULL || capacity == 0) {
        return TRUNDLE_TOO_FEW_PIECES;
    }
    path.floor = pieces;
    path.top = pieces;
    path.limit = pieces + (capacity - 1);
    path.radius = scene->vehicle.radius;
    if (!lay_profile(&path, ground->points, ground->points + ground->count)) {
        return TRUNDLE_TOO_FEW_PIECES;
    }
    scene->prepared.pieces = pieces;
    scene->prepared.piece_count = (uint32_t)(path.top - pieces) + 1;
    return measure(&path, pieces, ground->points->x);
}
