#include "piece.h"

uint32_t trundle_piece_at(const trundle_piece *pieces, uint32_t count, fine x) {
    const trundle_piece *found = pieces;
    q16 whole = (q16)(x >> 8);
    while (count > 1) {
        uint32_t half = count / 2;
        if (found[half].x <= whole) {
            found += half;
        }
        count -= half;
    }
    while (found->x == whole && found->x_low > (uint8_t)x) {
        found--;
    }
    return (uint32_t)(found - pieces);
}

/* Doubles its stride until it passes, then halves it: the work depends on how far it goes. */
uint32_t trundle_piece_within(const trundle_scene *scene, uint32_t first, int64_t length) {
    const trundle_piece *found = scene->prepared.pieces + first;
    uint32_t ahead = scene->prepared.piece_count - 2 - first;
    uint32_t stride = 16;
    while (stride <= ahead && found[stride].length <= length) {
        found += stride;
        ahead -= stride;
        stride *= 2;
    }
    while ((stride /= 2) > 0) {
        if (stride <= ahead && found[stride].length <= length) {
            found += stride;
            ahead -= stride;
        }
    }
    return (uint32_t)(found - scene->prepared.pieces);
}

fine trundle_piece_height(const trundle_piece *piece, q16 radius, fine x) {
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        int32_t offset = (int32_t)(x - to_fine(piece->u));
        int32_t reach = radius * FINE_LSB;
        return to_fine(piece->v) + trundle_root(trundle_product(reach - offset, reach + offset));
    }
    fine run = x - start_x(piece);
    fine y = start_y(piece);
    if (piece->slope == 0) {
        return y;
    }
    if (fits_32_bits(run) && piece->slope_shift != 0) {
        return y + (trundle_product((int32_t)run, piece->slope) >> piece->slope_shift);
    }
    return y + trundle_share(start_y(piece + 1) - y, run, start_x(piece + 1) - start_x(piece));
}

void trundle_put_on_piece(const trundle_scene *scene, uint32_t index, spot *wheel) {
    const trundle_piece *piece = &scene->prepared.pieces[index];
    q16 radius = scene->vehicle.radius;
    wheel->piece = index;
    wheel->on_wall = piece->shape == TRUNDLE_PIECE_WALL;
    if (piece->shape == TRUNDLE_PIECE_STEEP) {
        /* A short one is part of its upper neighbour. A long one is steep enough to be upright. */
        uint32_t rise = magnitude(saturate((int64_t)piece[1].y - piece->y));
        if (rise < 4096 && rise * rise < (uint32_t)radius) {
            piece += piece->v > 0 ? 1 : -1;
        }
    }
    if (piece->shape == TRUNDLE_PIECE_ARC) {
        wheel->lean_x = (int32_t)(to_fine(piece->u) - wheel->x);
        wheel->lean_y = (int32_t)(to_fine(piece->v) - wheel->y);
    } else {
        wheel->lean_x = line_lean(radius, piece->v);
        wheel->lean_y = -mul_high(radius * 1024, piece->u);
    }
}

COMPACT void trundle_piece_ends(const trundle_scene *scene, uint32_t index, bracket *ends) {
    for (uint32_t i = 0; i < 2; i++) {
        spot *end = i == 0 ? &ends->low : &ends->high;
        end->x = start_x(&scene->prepared.pieces[index + i]);
        end->y = start_y(&scene->prepared.pieces[index + i]);
        trundle_put_on_piece(scene, index, end);
    }
}

/* An arc is halved until its chord c is under R / 8, and is then c (1 + q / 24 + 3 q^2 / 640),
 * where q = (c / R)^2. Relative error 2^-27, apart from that of its ends. */
COMPACT int64_t trundle_along_piece(const trundle_piece *piece, q16 radius, fine x, fine y) {
    x -= start_x(piece);
    y -= start_y(piece);
    int64_t chord = trundle_length(x, y);
    int32_t halvings = 0;
    if (piece->shape != TRUNDLE_PIECE_ARC) {
        return chord;
    }
    fine pivot_x = to_fine(piece->u) - start_x(piece);
    fine pivot_y = to_fine(piece->v) - start_y(piece);
    for (; chord > (int64_t)radius << 13 && halvings < 5; halvings++) {
        /* Both the sum of the ends' radii and the chord's normal point at the middle, and never
         * are both of them short. */
        direction out = trundle_direction(x - 2 * pivot_x - y, y - 2 * pivot_y + x);
        x = pivot_x + (trundle_product(radius, out.x) >> 22);
        y = pivot_y + (trundle_product(radius, out.y) >> 22);
        chord = trundle_length(x, y);
    }
    int32_t ratio = clamp(trundle_ratio(chord, (int64_t)radius << 10), 0, 1 << 28); /* Q30 */
    int32_t q = (int32_t)(trundle_product(ratio, ratio) >> 28);                     /* Q32 */
    int32_t factor = 178956971 + (int32_t)(trundle_product(q, 20132659) >> 32); /* 1/24, 3/640 */
    int32_t surplus = (int32_t)(trundle_product(q, factor) >> 28);              /* Q36 */
    return (chord + ((trundle_product((int32_t)(chord >> 6), surplus) + (1 << 29)) >> 30))
           << halvings;
}
