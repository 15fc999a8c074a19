#include "piece.h"

#include "../fixed/angle.h"
#include "../fixed/divide.h"

HOT fine trundle_start_x(const trundle_piece *piece) {
    return fine_of(piece->x, piece->x_low);
}

HOT fine trundle_start_y(const trundle_piece *piece) {
    return fine_of(piece->y, piece->y_low);
}

COMPACT int32_t trundle_line_spoke(q16 radius, int32_t sine) {
    int32_t size = mul_high(rescale(radius, 16, FINE_Q + 2), (int32_t)magnitude(sine));
    return with_sign((uint32_t)greatest(size - 1, 0), sine);
}

HOT const trundle_piece *trundle_piece_at(const trundle_piece *pieces, uint32_t count, fine x) {
    const q16 whole = whole_part(x);
    while (count > 1) {
        uint32_t half = count / 2;
        if (pieces[half].x <= whole) {
            pieces += half;
        }
        count -= half;
    }
    while (pieces->x == whole && pieces->x_low > fraction_part(x)) {
        pieces--;
    }
    return pieces;
}

/* Doubles its stride until it passes, then halves it: the work depends on how far it goes. */
HOT const trundle_piece *trundle_piece_at_length(const trundle_path *path,
                                                 const trundle_piece *from, int32_t direction,
                                                 int64_t length) {
    const int32_t first_stride = 16;
    const trundle_piece *pieces = path->prepared.pieces;
    /* Forward it seeks the last joint that is not beyond the length, and backward the first that
     * is. Neither the first joint nor the last, at the span's ends, has a piece on both sides. */
    const int32_t is_backward = direction < 0;
    const trundle_piece *joint = from + is_backward;
    int32_t room =
        (int32_t)(is_backward ? from - pieces : pieces + path->prepared.piece_count - 2 - from);
    int32_t has_passed = 0;
    for (int32_t stride = first_stride; stride > 0; stride = has_passed ? stride / 2 : stride * 2) {
        if (stride <= room && (joint[stride * direction].length > length) == is_backward) {
            joint += stride * direction;
            room -= stride;
        } else {
            has_passed = 1;
        }
    }
    return joint - is_backward;
}

/* A line's slope is good to 2^-30, which is enough for 128 m. So go most of a longer way as a
 * fraction of the whole line. Returns the rise, and leaves the rest of the run. */
COMPACT static fine cross_most_of_line(const trundle_piece *line, fine *run) {
    const fine whole_run = trundle_start_x(line + 1) - trundle_start_x(line);
    /* No line is 2^17 m long, so in Q14 both fit. */
    const int32_t fraction = trundle_muldiv((int32_t)(*run >> (FINE_Q - 14)), ONE(30),
                                            (int32_t)(whole_run >> (FINE_Q - 14)) + 1);
    *run -= trundle_mul_wide_q30(whole_run, fraction);
    return trundle_mul_wide_q30(trundle_start_y(line + 1) - trundle_start_y(line), fraction);
}

HOT fine trundle_piece_height(const trundle_piece *piece, q16 radius, fine x) {
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        int32_t offset = (int32_t)(x - fine_of(piece->u, 0));
        return fine_of(piece->v, trundle_other_leg(fine_length(radius), offset));
    }
    fine run = x - trundle_start_x(piece);
    fine y = trundle_start_y(piece);
    if (run > INT32_MAX && piece->slope != 0) {
        y += cross_most_of_line(piece, &run);
    }
    return y + (trundle_product((int32_t)run, piece->slope) >> piece->slope_shift);
}

/* How far clockwise of straight up a centre is from an arc's pivot, in Q29 radians. */
COMPACT static int32_t angle_on_arc(const trundle_piece *arc, fine x, fine y) {
    return trundle_angle_of((int32_t)(y - fine_of(arc->v, 0)), (int32_t)(x - fine_of(arc->u, 0)));
}

/* A line's length is the way travelled, projected on its direction. An arc's is R times its angle.
 * The error is 2^-28 of a line's length, or 2^-26 R. */
HOT int64_t trundle_length_on_piece(const trundle_piece *piece, q16 radius, fine x, fine y) {
    const fine start_x = trundle_start_x(piece);
    const fine start_y = trundle_start_y(piece);
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        int32_t turn_q29 = angle_on_arc(piece, x, y) - angle_on_arc(piece, start_x, start_y);
        return piece->length + (trundle_product(radius, turn_q29) >> (16 + 29 - 32));
    }
    return piece->length + trundle_mul_wide_q30((x - start_x) * ONE(32 - FINE_Q), piece->u) +
           trundle_mul_wide_q30((y - start_y) * ONE(32 - FINE_Q), piece->v);
}

HOT void trundle_go_to_start(const struct search *s, const trundle_piece *piece,
                             struct local_wheel *wheel) {
    wheel->x = parts_to_local(piece->x, piece->x_low, s->origin.x);
    wheel->y = parts_to_local(piece->y, piece->y_low, s->origin.y);
}

/* A steep piece is a part of its upper neighbour, if an arc's side could be that tall within 1/2
 * LSB of x: rise^2 < R. A taller one is steep enough to be upright. */
COMPACT static const trundle_piece *piece_of_contact(const trundle_piece *steep, q16 radius) {
    uint32_t rise = magnitude(wrapping_sub(steep[1].y, steep->y));
    if (rise < ONE(12) && rise * rise < (uint32_t)radius) {
        return steep->v > 0 ? steep + 1 : steep - 1;
    }
    return steep;
}

HOT void trundle_put_on_piece(const struct search *s, const trundle_piece *piece,
                              struct local_wheel *wheel) {
    const q16 radius = s->path->radius;
    wheel->piece = (uint32_t)(piece - s->path->prepared.pieces);
    wheel->on_wall = piece->shape == TRUNDLE_PIECE_WALL;
    if (piece->shape == TRUNDLE_PIECE_STEEP) {
        piece = piece_of_contact(piece, radius);
    }
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        wheel->spoke_x = trundle_to_local(piece->u, s->origin.x) - wheel->x;
        wheel->spoke_y = trundle_to_local(piece->v, s->origin.y) - wheel->y;
    } else {
        const int32_t radius_q26 = rescale(radius, 16, 26);
        wheel->spoke_x = round_to(mul_high_rough(radius_q26, piece->v), 24, LOCAL_Q);
        wheel->spoke_y = -round_to(mul_high_rough(radius_q26, piece->u), 24, LOCAL_Q);
    }
}
