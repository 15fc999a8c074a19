/* Reading a profile's prepared centre path: lines, arcs and vertical pieces, in order of x. */
#ifndef TRUNDLE_PIECE_H
#define TRUNDLE_PIECE_H

#include "search.h"

/* Q24 metres from x = 0 or y = 0. Pieces are this exact because steep ones magnify an error in x.
 */
typedef int64_t fine;

#define FINE_LSB 256

/* whole + offset, where the offset is in Q24 too. */
fine trundle_fine(q16 whole, int32_t offset);

ALWAYS_INLINE fine start_x(const trundle_piece *piece) {
    return trundle_fine(piece->x, piece->x_low);
}

ALWAYS_INLINE fine start_y(const trundle_piece *piece) {
    return trundle_fine(piece->y, piece->y_low);
}

ALWAYS_INLINE int32_t is_vertical(const trundle_piece *piece) {
    return piece->shape >= TRUNDLE_PIECE_WALL;
}

/* R times the sine of a line's angle in Q24, a little short, so that a line never overlaps its
 * arcs. */
int32_t trundle_line_lean(q16 radius, int32_t sine);

/* The last of `count` pieces that starts at or before x. */
const trundle_piece *trundle_piece_at(const trundle_piece *pieces, uint32_t count, fine x);

/* The last piece, from `first` on and short of the end marker, that starts within a Q32 length. */
const trundle_piece *trundle_piece_within(const trundle_scene *scene, const trundle_piece *first,
                                          int64_t length);

/* The centre's height at an x within the piece. A long line reads its end from the next piece. */
fine trundle_piece_height(const trundle_piece *piece, q16 radius, fine x);

/* Puts a wheel's centre at the start of a piece, or if that is far, in its direction. */
void trundle_go_to_start(const search *s, const trundle_piece *piece, spot *wheel);

/* Fills in the rest of a wheel whose centre lies on a piece. */
void trundle_put_on_piece(const search *s, const trundle_piece *piece, spot *wheel);

/* The length of (x, y), for coordinates up to 2^41, times 256. Relative error 2^-28. */
int64_t trundle_length(fine x, fine y);

/* The distance rolled, in Q32, at a point on a piece. */
int64_t trundle_along_piece(const trundle_piece *piece, q16 radius, fine x, fine y);

/* These serve as members of trundle_profile_kind. */
trundle_status trundle_profile_prepare(trundle_scene *scene, trundle_piece *pieces,
                                       uint32_t capacity);
void trundle_profile_enclose(search *s);
void trundle_profile_front(search *s);

/* The first of a profile's points that lies beyond x, or the end of them. */
const trundle_point *trundle_point_after(const trundle_ground *ground, q16 x);

#endif
