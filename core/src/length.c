/* Lengths of lines and arcs, exact enough that a million of them add up to the millimetre. */
#include "piece.h"

/* Rounds up where it drops bits, so that a long stretch of path is never measured short. */
COMPACT int64_t trundle_length(fine x, fine y) {
    int32_t shift = 31;
    int32_t spare = 0;
    x = x < 0 ? -x : x;
    if (y == 0) {
        return x * 256;
    }
    y = y < 0 ? -y : y;
    for (; (x | y) >> 30 != 0; spare = 2) {
        x >>= 1;
        y >>= 1;
        shift++;
    }
    int32_t a = (int32_t)x;
    int32_t b = (int32_t)y;
    for (; (a | b) >> 29 == 0; shift--) {
        a *= 2;
        b *= 2;
    }
    uint64_t length = (uint32_t)(hypotenuse(a, b) + spare);
    return (int64_t)(((length << 20 >> (42 - shift)) + 1) >> 1);
}

/* An arc is halved until its chord c is under R / 8, and is then c (1 + q / 24 + 3 q^2 / 640),
 * where q = (c / R)^2. Relative error 2^-27, apart from that of its ends. */
COMPACT int64_t trundle_along_piece(const trundle_piece *piece, q16 radius, fine x, fine y) {
    x -= start_x(piece);
    y -= start_y(piece);
    if (piece->shape != TRUNDLE_PIECE_ARC) {
        return piece->length + trundle_length(x, piece->v == 0 ? 0 : y);
    }
    /* All in Q24, from the arc's start. */
    int32_t reach = radius * FINE_LSB;
    int32_t pivot_x = (piece->u - piece->x) * FINE_LSB - piece->x_low;
    int32_t pivot_y = (piece->v - piece->y) * FINE_LSB - piece->y_low;
    int32_t end_x = (int32_t)x;
    int32_t end_y = (int32_t)y;
    int32_t chord = hypotenuse(end_x, end_y);
    int32_t parts = 1;
    for (; chord > reach / 8 && parts < 32; parts *= 2) {
        /* Both the sum of the ends' radii and the chord's normal point at the middle, and never are
         * both of them short. */
        int32_t out_x = end_x - 2 * pivot_x - end_y;
        int32_t out_y = end_y - 2 * pivot_y + end_x;
        int32_t out = hypotenuse(out_x, out_y);
        end_x = pivot_x + trundle_scale(reach, out_x, out);
        end_y = pivot_y + trundle_scale(reach, out_y, out);
        chord = hypotenuse(end_x, end_y);
    }
    int32_t ratio = trundle_scale(chord, Q30_ONE, reach);
    int32_t q = mul_q30(ratio, ratio);
    int32_t surplus = mul_q30(q, Q30_ONE / 3 + mul_q30(q, Q30_ONE / 80 * 3)); /* Q33 */
    int64_t part = trundle_length(end_x, end_y) + mul_q30(chord * 32, surplus);
    for (; parts > 1; parts /= 2) {
        part *= 2;
    }
    return piece->length + part;
}
