/* Ground that is a profile of points: its height, and one wheel on its prepared centre path. */
#include "piece.h"

/* How far the x of a line's contact may be off, from rounding the line's ends. */
#define CONTACT_SLACK 1

COMPACT const trundle_point *trundle_point_after(const trundle_ground *ground, q16 x) {
    const trundle_point *low = ground->points;
    for (uint32_t count = ground->count; count > 0; count /= 2) {
        if (low[count / 2].x <= x) {
            low += count / 2 + 1;
            count--;
        }
    }
    return low;
}

COMPACT static void sample(const trundle_scene *scene, q16 x, local none, ground_sample *result) {
    const trundle_point *first = scene->ground.points;
    const trundle_point *next = trundle_point_after(&scene->ground, x);
    const trundle_point *last = next != first ? next - 1 : first;
    q16 height = last->y;
    (void)none;
    result->height = 0;
    result->slope = 0;
    if (next != first && next != first + scene->ground.count) {
        /* Unsigned, since two points may be further apart than a q16 holds. */
        uint32_t sign = next->y < last->y ? UINT32_MAX : 1;
        uint32_t rise = ((uint32_t)next->y - (uint32_t)last->y) * sign;
        uint32_t run = (uint32_t)next->x - (uint32_t)last->x;
        uint32_t slope = trundle_share(rise, Q16_ONE, run);
        height = (q16)((uint32_t)height +
                       trundle_share(rise, (uint32_t)x - (uint32_t)last->x, run) * sign);
        result->base.slope = (q16)(slope >> 31 != 0 ? Q16_MAX + (sign >> 31) : slope * sign);
    }
    while (next != first && (--next)->x == x) {
        height = next->y > height ? next->y : height;
    }
    result->base.height = height;
}

/* For the rear wheel, this brings the origin to its height. */
COMPACT static void rest_on(search *s, const trundle_piece *piece, fine x, spot *wheel) {
    fine height = trundle_piece_height(piece, s->scene->vehicle.radius, x);
    if (wheel == &s->rear) {
        s->y = (q16)(height >> 8);
    }
    wheel->y = trundle_to_local((q16)(height >> 8), s->y) + (((uint8_t)height + 4) >> 3);
    trundle_put_on_piece(s, piece, wheel);
    if (wheel->piece > 0 && piece[-1].shape == TRUNDLE_PIECE_WALL && x == start_x(piece)) {
        wheel->on_wall = 1; /* its top */
    }
}

COMPACT static void rest(search *s, local x, spot *wheel) {
    const trundle_prepared *prepared = &s->scene->prepared;
    fine at = trundle_fine(s->x + (x >> 5), (x & (LOCAL_LSB - 1)) * 8);
    wheel->x = x;
    /* A bracket never spans more than one piece. */
    rest_on(s,
            wheel == &s->trial ? &prepared->pieces[s->low.piece]
                               : trundle_piece_at(prepared->pieces, prepared->piece_count - 1, at),
            at, wheel);
}

/* How far past the origin the contact is, with the centre at the start of `end`, on `piece`. */
COMPACT static local contact_at(search *s, const trundle_piece *piece, const trundle_piece *end) {
    trundle_go_to_start(s, end, &s->low);
    trundle_put_on_piece(s, piece, &s->low);
    return s->low.x + s->low.lean_x;
}

/* Contacts only move forward along the path, so the first piece to reach x is found by halving. */
COMPACT static void touch(search *s) {
    const trundle_piece *piece = s->scene->prepared.pieces;
    q16 radius = s->scene->vehicle.radius;
    if (radius == 0) {
        rest(s, 0, &s->rear);
        return;
    }
    for (uint32_t count = s->scene->prepared.piece_count - 2; count > 0; count /= 2) {
        /* A wall's face is not the ground at its station, so it counts as the piece before it. */
        const trundle_piece *middle = piece + count / 2 - is_vertical(piece + count / 2);
        if (contact_at(s, middle, middle + 1) < -CONTACT_SLACK) {
            piece += count / 2 + 1;
            count--;
        }
    }
    /* Of the points at a station, the highest is the ground there, and its arc comes last. */
    for (const trundle_piece *next = piece + 1;
         is_vertical(next) || (next->shape == TRUNDLE_PIECE_ARC && next->u == s->x); next++) {
        piece = is_vertical(next) ? piece : next;
    }
    fine x = start_x(piece);
    int32_t reachable = contact_at(s, piece, piece) <= CONTACT_SLACK;
    if (piece->shape == TRUNDLE_PIECE_LINE) {
        fine wanted = trundle_fine(s->x, -trundle_line_lean(radius, piece->v));
        fine last = start_x(piece + 1) - 1;
        last = wanted < last ? wanted : last;
        x = last > x ? last : x;
        /* On a steep line, the slack in x would be a long way. */
        reachable &= piece->slope_shift > 26 || magnitude((int32_t)(wanted - x)) <= 3;
    }
    if (!reachable) {
        s->status = TRUNDLE_UNREACHABLE;
        return;
    }
    s->rear.x = (int32_t)((uint32_t)x - (uint32_t)s->x * FINE_LSB) >> 3;
    rest_on(s, piece, x, &s->rear);
}

const trundle_ground_kind trundle_profile_kind = {
    .prepare = trundle_profile_prepare,
    .sample = sample,
    .rest = rest,
    .touch = touch,
    .enclose = trundle_profile_enclose,
    .front = trundle_profile_front,
};
