/* The front wheel on a profile: find the piece on which the path first leaves the wheelbase's
 * circle, then the point. A line meets the circle by Pythagoras, and an arc by false position. */
#include "piece.h"

/* An arc can swing out of the circle and back between its ends. It is furthest from the rear centre
 * in line with its pivot, which it can only be if that pivot is the higher of the two. */
COMPACT static int32_t bulges_out(search *s, const trundle_piece *arc) {
    local radius = s->scene->vehicle.radius * LOCAL_LSB;
    local dx = trundle_to_local(arc->u, s->x) - s->rear.x;
    local dy = trundle_to_local(arc->v, s->y) - s->rear.y;
    local distance = hypotenuse(dx, dy);
    if (distance + radius < s->scene->vehicle.wheelbase * LOCAL_LSB) {
        return 0;
    }
    local x = s->rear.x + dx + trundle_scale(radius, dx, distance);
    trundle_go_to_start(s, arc, &s->low);
    if (x <= s->low.x || x >= s->high.x) {
        return 0;
    }
    s->high.x = x;
    s->high.y = s->rear.y + dy + trundle_scale(radius, dy, distance);
    return 1;
}

/* A point that is a gap short of the circle cannot reach it in less path than that gap, so whole
 * runs of pieces are passed over by their length. Leaves the centre of s->high on the piece,
 * outside. */
COMPACT static const trundle_piece *find_exit(search *s) {
    const trundle_piece *piece = &s->scene->prepared.pieces[s->rear.piece];
    local behind = s->rear.x - trundle_to_local(piece->x, s->x);
    local gap = (behind < Q30_ONE ? behind : 0) + (s->scene->vehicle.wheelbase - 2) * LOCAL_LSB;
    for (;; piece++) {
        s->rounds++;
        piece = trundle_piece_within(s->scene, piece, piece->length + (int64_t)gap * 2048);
        trundle_go_to_start(s, piece + 1, &s->high);
        local excess = trundle_excess(s, &s->high);
        if (excess >= 0 ||
            (piece->shape == TRUNDLE_PIECE_ARC && piece->v > s->y && bulges_out(s, piece))) {
            return piece;
        }
        gap = -excess / 2 - LOCAL_LSB;
    }
}

COMPACT static void complete_bracket(search *s, const trundle_piece *piece) {
    local furthest = s->rear.x + s->scene->vehicle.wheelbase * LOCAL_LSB + 1;
    if (piece == &s->scene->prepared.pieces[s->rear.piece]) {
        trundle_copy_spot(&s->low, &s->rear);
    } else {
        trundle_go_to_start(s, piece, &s->low);
    }
    trundle_put_on_piece(s, piece, &s->low);
    trundle_put_on_piece(s, piece, &s->high);
    if (s->high.x > furthest) {
        s->scene->ground.kind->rest(s, furthest, &s->high);
    }
}

void trundle_profile_enclose(search *s) {
    complete_bracket(s, find_exit(s));
}

COMPACT void trundle_profile_front(search *s) {
    const trundle_piece *piece = find_exit(s);
    if (piece->shape != TRUNDLE_PIECE_ARC) {
        /* The line passes `aside` from the rear centre, and meets the circle `along` further on. */
        local wheelbase = s->scene->vehicle.wheelbase * LOCAL_LSB;
        local aside = 0;
        if (piece != &s->scene->prepared.pieces[s->rear.piece]) {
            trundle_go_to_start(s, piece, &s->low);
            aside = trundle_dot(s->low.y - s->rear.y, piece->u, s->rear.x - s->low.x, piece->v);
        }
        /* Where it nearly grazes, that is too sensitive to trust. */
        if (magnitude(aside) < (uint32_t)(wheelbase - wheelbase / 32)) {
            local along = root_of_product(wheelbase - aside, wheelbase + aside);
            s->trial.x = s->rear.x + trundle_dot(along, piece->u, -aside, piece->v);
            s->trial.y = s->rear.y + trundle_dot(along, piece->v, aside, piece->u);
            trundle_put_on_piece(s, piece, &s->trial);
            return;
        }
    }
    complete_bracket(s, piece);
    trundle_close_in(s, trundle_excess);
}
