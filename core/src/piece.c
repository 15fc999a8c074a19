#include "piece.h"

NEVER_INLINE fine trundle_fine(q16 whole, int32_t offset) {
    return (fine)whole * FINE_LSB + offset;
}

COMPACT int32_t trundle_line_lean(q16 radius, int32_t sine) {
    int32_t lean = (int32_t)(trundle_product(radius * 1024, (int32_t)magnitude(sine)) >> 32);
    lean -= lean > 0;
    return sine < 0 ? -lean : lean;
}

const trundle_piece *trundle_piece_at(const trundle_piece *pieces, uint32_t count, fine x) {
    q16 whole = (q16)(x >> 8);
    while (count > 1) {
        uint32_t half = count / 2;
        if (pieces[half].x <= whole) {
            pieces += half;
        }
        count -= half;
    }
    while (pieces->x == whole && pieces->x_low > (uint8_t)x) {
        pieces--;
    }
    return pieces;
}

/* Doubles its stride until it passes, then halves it: the work depends on how far it goes. */
COMPACT const trundle_piece *trundle_piece_within(const trundle_scene *scene,
                                                  const trundle_piece *first, int64_t length) {
    uint32_t ahead = (uint32_t)(scene->prepared.pieces + scene->prepared.piece_count - 2 - first);
    uint32_t growing = 1;
    for (uint32_t stride = 16; stride > 0; stride = growing ? stride * 2 : stride / 2) {
        if (stride <= ahead && first[stride].length <= length) {
            first += stride;
            ahead -= stride;
        } else {
            growing = 0;
        }
    }
    return first;
}

COMPACT fine trundle_piece_height(const trundle_piece *piece, q16 radius, fine x) {
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        int32_t offset = (int32_t)((uint32_t)x - (uint32_t)piece->u * FINE_LSB);
        return trundle_fine(
            piece->v, root_of_product(radius * FINE_LSB - offset, radius * FINE_LSB + offset));
    }
    fine run = x - start_x(piece);
    fine y = start_y(piece);
    /* The slope is good for 128 m, so a longer line is first halved towards x. */
    for (int32_t halvings = 1; run >> 31 != 0 && piece->slope != 0; halvings++) {
        fine half = (start_x(piece + 1) - start_x(piece)) >> halvings;
        if (run >= half) {
            run -= half;
            y += (start_y(piece + 1) - start_y(piece)) >> halvings;
        }
    }
    return y + (trundle_product((int32_t)run, piece->slope) >> piece->slope_shift);
}

COMPACT void trundle_go_to_start(const search *s, const trundle_piece *piece, spot *wheel) {
    wheel->x = trundle_to_local(piece->x, s->x) + ((piece->x_low + 4) >> 3);
    wheel->y = trundle_to_local(piece->y, s->y) + ((piece->y_low + 4) >> 3);
}

COMPACT void trundle_put_on_piece(const search *s, const trundle_piece *piece, spot *wheel) {
    q16 radius = s->scene->vehicle.radius;
    wheel->piece = (uint32_t)(piece - s->scene->prepared.pieces);
    wheel->on_wall = piece->shape == TRUNDLE_PIECE_WALL;
    if (piece->shape == TRUNDLE_PIECE_STEEP) {
        /* A short one is part of its upper neighbour. A long one is steep enough to be upright. */
        uint32_t rise = magnitude(difference(piece[1].y, piece->y));
        if (rise < 4096 && rise * rise < (uint32_t)radius) {
            piece += piece->v > 0 ? 1 : -1;
        }
    }
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        wheel->lean_x = trundle_to_local(piece->u, s->x) - wheel->x;
        wheel->lean_y = trundle_to_local(piece->v, s->y) - wheel->y;
    } else {
        wheel->lean_x = (local)(trundle_product(radius * 128, piece->v) >> 32);
        wheel->lean_y = (local)(trundle_product(radius * -128, piece->u) >> 32);
    }
}
