/* The path on a profile: resting a wheel on its prepared pieces. */
#include "../ground/profile.h"
#include "piece.h"

/* How far the x of a line's contact may be off, from rounding the line's ends: as a local, and as
 * the finer limit that holds on a line steeper than 8. */
#define CONTACT_SLACK 1
#define STEEP_SLACK_Q24 3
#define STEEP_SLOPE_SHIFT (30 - 4)

/* Fills in a wheel, but for its x, from its centre on a piece. */
ALWAYS_INLINE void put_at(const struct search *s, const trundle_piece *piece, fine x, fine y,
                          struct local_wheel *wheel) {
    wheel->y = fine_to_local(y, s->origin.y);
    trundle_put_on_piece(s, piece, wheel);
    if (wheel->piece > 0 && piece[-1].shape == TRUNDLE_PIECE_WALL && x == trundle_start_x(piece)) {
        wheel->on_wall = 1; /* its top */
    }
}

HOT static void rest_on(const struct search *s, const trundle_piece *piece, local x,
                        struct local_wheel *wheel) {
    const fine at = local_to_fine(x, s->origin.x);
    wheel->x = x;
    put_at(s, piece, at, trundle_piece_height(piece, s->path->radius, at), wheel);
}

HOT static void begin_on(struct search *s, const trundle_piece *piece, fine x) {
    const fine y = trundle_piece_height(piece, s->path->radius, x);
    s->origin.y = whole_part(y);
    put_at(s, piece, x, y, &s->start);
}

ALWAYS_INLINE const trundle_piece *piece_at(const struct search *s, fine x) {
    return trundle_piece_at(s->path->prepared.pieces, s->path->prepared.piece_count - 1, x);
}

HOT static void rest(const struct search *s, local x, struct local_wheel *wheel) {
    rest_on(s, piece_at(s, local_to_fine(x, s->origin.x)), x, wheel);
}

/* A bracket never spans more than one piece. */
HOT static void rest_in_bracket(struct search *s, local x) {
    rest_on(s, &s->path->prepared.pieces[s->low.piece], x, &s->trial);
}

HOT static trundle_status begin_at_centre(struct search *s) {
    const fine x = fine_of(s->origin.x, 0);
    s->start.x = 0;
    begin_on(s, piece_at(s, x), x);
    return TRUNDLE_OK;
}

/* How far past the origin the contact is, with the centre at the start of `joint`, on `piece`. */
COMPACT static local contact_at(struct search *s, const trundle_piece *piece,
                                const trundle_piece *joint) {
    trundle_go_to_start(s, joint, &s->low);
    trundle_put_on_piece(s, piece, &s->low);
    return contact_x(&s->low);
}

/* Contacts only move forward along the path, so the first piece whose contact gets to the origin's
 * x is found by halving. */
COMPACT static const trundle_piece *first_to_touch(struct search *s) {
    const trundle_piece *piece = s->path->prepared.pieces;
    for (uint32_t count = s->path->prepared.piece_count - 2; count > 0; count /= 2) {
        /* A wall's face is not the ground at its station, so it counts as the piece before it. */
        const trundle_piece *middle = piece + count / 2;
        if (is_vertical(middle)) {
            middle--;
        }
        if (contact_at(s, middle, middle + 1) < -CONTACT_SLACK) {
            piece += count / 2 + 1;
            count--;
        }
    }
    /* Of the points at a station, the highest is the ground there, and its arc comes last. */
    for (const trundle_piece *next = piece + 1;; next++) {
        if (next->shape == TRUNDLE_PIECE_ARC && next->u == s->origin.x) {
            piece = next;
        } else if (!is_vertical(next)) {
            return piece;
        }
    }
}

COMPACT static trundle_status begin_at_contact(struct search *s) {
    const q16 radius = s->path->radius;
    if (radius == 0) {
        return begin_at_centre(s);
    }
    const trundle_piece *piece = first_to_touch(s);
    if (contact_at(s, piece, piece) > CONTACT_SLACK) {
        return TRUNDLE_UNREACHABLE;
    }
    fine x = trundle_start_x(piece);
    if (piece->shape == TRUNDLE_PIECE_LINE) {
        const fine wanted = fine_of(s->origin.x, -trundle_line_spoke(radius, piece->v));
        const fine last = trundle_start_x(piece + 1) - 1;
        if (wanted > x) {
            x = wanted < last ? wanted : last;
        }
        if (piece->slope_shift <= STEEP_SLOPE_SHIFT &&
            magnitude((int32_t)(wanted - x)) > STEEP_SLACK_Q24) {
            return TRUNDLE_UNREACHABLE;
        }
    }
    s->start.x = fine_to_local(x, s->origin.x);
    begin_on(s, piece, x);
    return TRUNDLE_OK;
}

static const struct path_solver solver = {
    .begin_at_centre = begin_at_centre,
    .begin_at_contact = begin_at_contact,
    .rest = rest,
    .rest_in_bracket = rest_in_bracket,
    .enclose = trundle_profile_enclose,
    .reach = trundle_profile_reach,
    .lay = trundle_lay_pieces,

    .meter = METER_PIECES,
};

const trundle_ground_kind trundle_profile_kind = {
    .solver = &solver,
    .family = GROUND_POLYLINE,
    .baked_name = "trundle_profile_kind",
    .prepare = trundle_profile_prepare,
    .seek = trundle_profile_seek,
    .next = trundle_profile_next,
    .pass = trundle_profile_pass,
};
