/* A profile's pieces, as a caller may read them. */
#include "piece.h"

HOT uint32_t trundle_path_segment_count(const trundle_path *path) {
    if (check_path(path, path) != TRUNDLE_OK || path->prepared.piece_count == 0) {
        return 0;
    }
    return path->prepared.piece_count - 1; /* the last only marks the end */
}

HOT static void get_start(const trundle_piece *piece, trundle_point_q32 *start) {
    start->x = trundle_start_x(piece) * ONE(32 - FINE_Q);
    start->y = trundle_start_y(piece) * ONE(32 - FINE_Q);
}

HOT trundle_status trundle_path_segment(const trundle_path *path, uint32_t index,
                                        trundle_segment *segment) {
    RETURN_IF_FAILED(check_path(path, segment));
    if (index >= trundle_path_segment_count(path)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    const trundle_piece *piece = &path->prepared.pieces[index];
    const int32_t is_arc = piece->shape == TRUNDLE_PIECE_ARC;
    segment->shape = piece->shape;
    get_start(piece, &segment->start);
    get_start(piece + 1, &segment->end);
    segment->pivot.x = is_arc ? piece->u : 0;
    segment->pivot.y = is_arc ? piece->v : 0;
    segment->start_length = piece->length;
    segment->end_length = piece[1].length;
    return TRUNDLE_OK;
}
