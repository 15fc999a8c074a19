/* A profile's prepared centre path: lines, arcs and vertical pieces, in order of x. */
#ifndef TRUNDLE_PATH_PIECE_H
#define TRUNDLE_PATH_PIECE_H

#include "fine.h"
#include "search.h"

fine trundle_start_x(const trundle_piece *piece);
fine trundle_start_y(const trundle_piece *piece);

ALWAYS_INLINE int32_t is_vertical(const trundle_piece *piece) {
    return piece->shape >= TRUNDLE_PIECE_WALL;
}

/* The last of `count` pieces that starts at or before x. */
const trundle_piece *trundle_piece_at(const trundle_piece *pieces, uint32_t count, fine x);

/* The piece that holds a Q32 length, looking one way from `from` and no further than the ends. */
const trundle_piece *trundle_piece_at_length(const trundle_path *path, const trundle_piece *from,
                                             int32_t direction, int64_t length);

/* The centre's height at an x within the piece. A long line reads its end from the next piece. */
fine trundle_piece_height(const trundle_piece *piece, q16 radius, fine x);

/* The Q32 length of the path up to a point on a piece. */
int64_t trundle_length_on_piece(const trundle_piece *piece, q16 radius, fine x, fine y);

/* The x of the spoke to a line, R times the sine of its angle, in Q24. It is a little short, so
 * that a line never overlaps its arcs. */
int32_t trundle_line_spoke(q16 radius, int32_t sine);

/* Puts a wheel's centre at the start of a piece, or if that is far, in its direction. */
void trundle_go_to_start(const struct search *s, const trundle_piece *piece,
                         struct local_wheel *wheel);

/* Fills in the rest of a wheel whose centre lies on a piece. */
void trundle_put_on_piece(const struct search *s, const trundle_piece *piece,
                          struct local_wheel *wheel);

/* These serve as members of the profile's path_solver. */
trundle_status trundle_lay_pieces(trundle_path *path, trundle_piece *pieces, uint32_t capacity);
void trundle_profile_enclose(struct search *s);
void trundle_profile_reach(struct search *s);

#endif
