/* Reading a profile's prepared centre path: lines, arcs and vertical pieces, in order of x. */
#ifndef TRUNDLE_PIECE_H
#define TRUNDLE_PIECE_H

#include "path.h"

ALWAYS_INLINE fine start_x(const trundle_piece *piece) {
    return to_fine(piece->x) | piece->x_low;
}

ALWAYS_INLINE fine start_y(const trundle_piece *piece) {
    return to_fine(piece->y) | piece->y_low;
}

ALWAYS_INLINE int32_t is_vertical(const trundle_piece *piece) {
    return piece->shape >= TRUNDLE_PIECE_WALL;
}

/* The last of `count` pieces that starts at or before x. */
uint32_t trundle_piece_at(const trundle_piece *pieces, uint32_t count, fine x);

/* The last piece, from `first` on and short of the end marker, that starts within `length`. */
uint32_t trundle_piece_within(const trundle_scene *scene, uint32_t first, int64_t length);

/* The centre's height at an x within the piece. A long line reads its end from the next piece. */
fine trundle_piece_height(const trundle_piece *piece, q16 radius, fine x);

/* Fills in the rest of a wheel whose centre lies on a piece. */
void trundle_put_on_piece(const trundle_scene *scene, uint32_t index, spot *wheel);

/* A piece's two ends. */
void trundle_piece_ends(const trundle_scene *scene, uint32_t index, bracket *ends);

/* The path's length in Q32 from the start of a piece to a point on it. */
int64_t trundle_along_piece(const trundle_piece *piece, q16 radius, fine x, fine y);

/* R times the sine of a line's angle, a little short, so that a line never overlaps its arcs. */
ALWAYS_INLINE int32_t line_lean(q16 radius, int32_t sine) {
    int32_t lean = mul_high(radius * 1024, (int32_t)magnitude(sine));
    lean -= lean > 0;
    return sine < 0 ? -lean : lean;
}

/* These serve as members of trundle_profile_kind. */
trundle_status trundle_profile_prepare(trundle_scene *scene, trundle_piece *pieces,
                                       uint32_t capacity);
uint32_t trundle_profile_enclose(const trundle_scene *scene, const spot *rear, bracket *ends);
uint32_t trundle_profile_front(const trundle_scene *scene, const spot *rear, spot *front);

/* How many of a profile's points lie at or before x. */
uint32_t trundle_points_up_to(const trundle_ground *ground, fine x);

#endif
