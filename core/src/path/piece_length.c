/* Length on a profile, whose pieces know how far along they start. */
#include "../fixed/angle.h"
#include "../fixed/divide.h"
#include "length.h"
#include "piece.h"

/* It must be on the piece that it names. */
HOT int32_t trundle_could_be_on_pieces(const trundle_path *path, const trundle_wheel *wheel) {
    const uint32_t slack = 2;
    if (wheel->piece >= path->prepared.piece_count - 1) {
        return 0;
    }
    const trundle_piece *piece = &path->prepared.pieces[wheel->piece];
    const uint32_t above_pivot = (uint32_t)wheel->centre.y - (uint32_t)piece->v + slack;
    return wheel->centre.x >= piece->x &&
           trundle_to_local(wheel->centre.x, piece[1].x) <= LOCAL_LSB &&
           (piece->shape != TRUNDLE_PIECE_ARC || above_pivot <= (uint32_t)path->radius + 2 * slack);
}

HOT trundle_status trundle_measure_by_pieces(const trundle_path *path, trundle_odometer *odometer,
                                             const trundle_wheel *wheel, int64_t *length) {
    (void)odometer;
    if (!trundle_could_be_on_pieces(path, wheel)) {
        return TRUNDLE_BAD_POSE;
    }
    *length = trundle_length_on_piece(&path->prepared.pieces[wheel->piece], path->radius,
                                      fine_of(wheel->centre.x, 0), fine_of(wheel->centre.y, 0));
    return TRUNDLE_OK;
}

struct fine_point {
    fine x, y;
};

/* A line's direction is too coarse to follow for kilometres. So go most of the way as a fraction of
 * the whole piece, which stays on it, and only the rest along the direction. */
COMPACT static void go_along_line(const trundle_piece *line, int64_t along_q32,
                                  struct fine_point *at) {
    const int64_t whole_q32 = line[1].length - line->length;
    /* No piece is 2^17 m long, so in Q14 each fits. */
    const int32_t fraction =
        trundle_muldiv((int32_t)(along_q32 >> 18), ONE(30), (int32_t)(whole_q32 >> 18) + 1);
    const fine rest = (along_q32 - trundle_mul_wide_q30(whole_q32, fraction)) >> (32 - FINE_Q);
    at->x += trundle_mul_wide_q30(trundle_start_x(line + 1) - at->x, fraction) +
             trundle_mul_wide_q30(rest, line->u);
    at->y += trundle_mul_wide_q30(trundle_start_y(line + 1) - at->y, fraction) +
             trundle_mul_wide_q30(rest, line->v);
}

/* Turns the start clockwise about the pivot, by along / R. */
COMPACT static void go_along_arc(const trundle_piece *arc, q16 radius, int64_t along_q32,
                                 struct fine_point *at) {
    const int32_t x = (int32_t)(at->x - fine_of(arc->u, 0));
    const int32_t y = (int32_t)(at->y - fine_of(arc->v, 0));
    const int32_t angle_q29 =
        (int32_t)trundle_divide_wide((uint64_t)along_q32 << (29 + 16 - 32), (uint32_t)radius);
    struct direction turn;
    trundle_direction_of(trundle_muldiv_unsigned((uint32_t)angle_q29, 2 * QUARTER_TURN, PI_Q29),
                         &turn);
    at->x = fine_of(arc->u, trundle_dot_q30(x, turn.cosine, y, turn.sine));
    at->y = fine_of(arc->v, trundle_dot_q30(y, turn.cosine, -x, turn.sine));
}

COMPACT trundle_status trundle_locate_by_pieces(struct search *s, const trundle_path *path,
                                                trundle_odometer *odometer, int64_t length) {
    const trundle_piece *piece = trundle_piece_at_length(path, path->prepared.pieces, 1, length);
    (void)odometer;
    if (length < piece->length || length >= piece[1].length) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    struct fine_point at = {trundle_start_x(piece), trundle_start_y(piece)};
    if (piece->shape == TRUNDLE_PIECE_ARC && path->radius > 0) {
        go_along_arc(piece, path->radius, length - piece->length, &at);
    } else if (piece->shape != TRUNDLE_PIECE_ARC) {
        go_along_line(piece, length - piece->length, &at);
    }
    RETURN_IF_FAILED(begin_search(s, path, whole_part(at.x)));
    s->origin.y = whole_part(at.y);
    s->start.x = fine_to_local(at.x, s->origin.x);
    s->start.y = fine_to_local(at.y, s->origin.y);
    trundle_put_on_piece(s, piece, &s->start);
    return TRUNDLE_OK;
}
