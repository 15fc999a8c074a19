/* A reach on a profile: find the piece on which the path first leaves the circle, then the point. A
 * line meets the circle by Pythagoras, and an arc by false position. Both are within 1/8 LSB. */
#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "piece.h"

/* The joints at which the search enters a piece and leaves it. */
ALWAYS_INLINE const trundle_piece *entry_of(const struct search *s, const trundle_piece *piece) {
    return s->direction > 0 ? piece : piece + 1;
}

ALWAYS_INLINE const trundle_piece *exit_of(const struct search *s, const trundle_piece *piece) {
    return s->direction > 0 ? piece + 1 : piece;
}

/* Puts the centre of s->low where the search came onto a piece. */
HOT static void go_to_entry(struct search *s, const trundle_piece *piece) {
    if (piece == &s->path->prepared.pieces[s->start.piece]) {
        s->low.x = s->start.x;
        s->low.y = s->start.y;
    } else {
        trundle_go_to_start(s, entry_of(s, piece), &s->low);
    }
}

/* An arc can swing out of the circle and back between its ends. It is furthest out in line with the
 * two centres, which can be on it only if its own is the higher. If so, s->high is moved there. */
COMPACT static int32_t bulges_out(struct search *s, const trundle_piece *arc) {
    const local radius = local_length(s->path->radius);
    const local dx = trundle_to_local(arc->u, s->origin.x) - s->pivot_x;
    const local dy = trundle_to_local(arc->v, s->origin.y) - s->pivot_y;
    if (dy <= 0) {
        return 0;
    }
    const local distance = trundle_hypotenuse(dx, dy);
    if (distance + radius < s->link->length) {
        return 0;
    }
    const local x = s->pivot_x + dx + trundle_muldiv(radius, dx, distance);
    go_to_entry(s, arc);
    if ((x - s->low.x) * s->direction <= 0 || (s->high.x - x) * s->direction <= 0) {
        return 0;
    }
    s->high.x = x;
    s->high.y = s->pivot_y + dy + trundle_muldiv(radius, dy, distance);
    return 1;
}

/* A point that is a gap short of the circle cannot reach it in less path than that gap, so whole
 * runs of pieces are passed over by their length. Leaves the centre of s->high on the piece that it
 * returns, outside the circle. */
HOT static const trundle_piece *find_exit(struct search *s) {
    const trundle_piece *piece = &s->path->prepared.pieces[s->start.piece];
    /* Gaps count from a piece's entry, and the start is at least this far past the first. */
    local behind =
        (local)magnitude(s->start.x - trundle_to_local(entry_of(s, piece)->x, s->origin.x));
    local gap =
        least(behind, ONE(30) - 1) + s->link->length - (local)magnitude(s->start.y - s->pivot_y);
    for (;; piece += s->direction) {
        const int64_t safe_q32 =
            (int64_t)((gap - 3 * LOCAL_LSB) * s->direction) * ONE(32 - LOCAL_Q);
        piece = trundle_piece_at_length(s->path, piece, s->direction,
                                        entry_of(s, piece)->length + safe_q32);
        trundle_go_to_start(s, exit_of(s, piece), &s->high);
        const local excess = excess_of(s, &s->high);
        if (excess >= 0 || (piece->shape == TRUNDLE_PIECE_ARC && bulges_out(s, piece))) {
            return piece;
        }
        s->rounds++;
        gap = -excess / 2;
    }
}

COMPACT static void complete_bracket(struct search *s, const trundle_piece *piece) {
    const local furthest = s->pivot_x + (s->link->length + 1) * s->direction;
    go_to_entry(s, piece);
    trundle_put_on_piece(s, piece, &s->low);
    trundle_put_on_piece(s, piece, &s->high);
    if ((s->high.x - furthest) * s->direction > 0) {
        solver_of(s->path)->rest_in_bracket(s, furthest);
        trundle_copy_wheel(&s->high, &s->trial);
    }
}

HOT void trundle_profile_enclose(struct search *s) {
    complete_bracket(s, find_exit(s));
}

/* With the line's direction t and its normal n, it passes aside = (entry - pivot) . n from the
 * pivot, and leaves the circle at pivot + aside n +- sqrt(L^2 - aside^2) t. Returns 0 if it so
 * nearly grazes the circle that this is too sensitive to trust. */
ALWAYS_INLINE int32_t cross_line(struct search *s, const trundle_piece *line) {
    const local length = s->link->length;
    go_to_entry(s, line);
    const local aside =
        trundle_dot_q30(s->low.y - s->pivot_y, line->u, s->pivot_x - s->low.x, line->v);
    if (magnitude(aside) >= (uint32_t)(length - length / 32)) {
        return 0;
    }
    const local along = (aside == 0 ? length : trundle_other_leg(length, aside)) * s->direction;
    s->trial.x = s->pivot_x + trundle_dot_q30(along, line->u, -aside, line->v);
    s->trial.y = s->pivot_y + trundle_dot_q30(along, line->v, aside, line->u);
    trundle_put_on_piece(s, line, &s->trial);
    note_trial(s);
    return 1;
}

HOT void trundle_profile_reach(struct search *s) {
    const trundle_piece *piece = find_exit(s);
    if (piece->shape == TRUNDLE_PIECE_ARC || !cross_line(s, piece)) {
        complete_bracket(s, piece);
        trundle_close_in(s);
    }
}
