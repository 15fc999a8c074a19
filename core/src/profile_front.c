/* The front wheel on a profile: find the piece on which the path first leaves the wheelbase's
 * circle, then the point. A line meets the circle by Pythagoras, and an arc by false position. */
#include "piece.h"

/* An arc can swing out of the circle and back between its ends. It is furthest from the rear centre
 * in line with its pivot, which it can only be if that pivot is the higher of the two. */
COMPACT static int32_t find_bulge(const trundle_scene *scene, const spot *rear,
                                  const trundle_piece *arc, spot *end) {
    q16 radius = scene->vehicle.radius;
    int32_t dx = saturate((to_fine(arc->u) - rear->x) >> 4);
    int32_t dy = saturate((to_fine(arc->v) - rear->y) >> 4);
    int32_t distance = trundle_root(trundle_product(dx, dx) + trundle_product(dy, dy));
    fine x =
        to_fine(arc->u) + trundle_ratio(trundle_product(radius, dx) >> 8, (int64_t)distance << 8);
    if (x <= start_x(arc) || x >= end->x) {
        return 0;
    }
    fine y = trundle_piece_height(arc, radius, x);
    if (trundle_excess(scene, rear, x, y) < 0) {
        return 0;
    }
    end->x = x;
    end->y = y;
    return 1;
}

/* A point that is a gap short of the circle cannot reach it in less path than that gap, so whole
 * runs of pieces are passed over by their length. Sets the piece and the centre of `end`, a point
 * on it that is outside the circle, and returns how many pieces it looked at. */
static uint32_t find_exit(const trundle_scene *scene, const spot *rear, spot *end) {
    const trundle_piece *pieces = scene->prepared.pieces;
    uint32_t index = rear->piece;
    fine safe = rear->x - start_x(&pieces[index]) + to_fine(scene->vehicle.wheelbase);
    for (uint32_t rounds = 1;; rounds++) {
        index = trundle_piece_within(scene, index, pieces[index].length + (safe - FINE_LSB) * 256);
        const trundle_piece *piece = &pieces[index];
        end->piece = index;
        end->x = start_x(piece + 1);
        end->y = start_y(piece + 1);
        int64_t excess = trundle_excess(scene, rear, end->x, end->y);
        if (excess >= 0 || (piece->shape == TRUNDLE_PIECE_ARC && to_fine(piece->v) > rear->y &&
                            find_bulge(scene, rear, piece, end))) {
            return rounds;
        }
        /* (L^2 - d^2) / 2L is less than the gap L - d. The shift divides by more than 2L. */
        safe = -excess >> (35 - scene->prepared.shift);
        index++;
    }
}

static void complete_bracket(const trundle_scene *scene, const spot *rear, bracket *ends) {
    uint32_t index = ends->high.piece;
    const trundle_piece *piece = &scene->prepared.pieces[index];
    fine furthest = rear->x + to_fine(scene->vehicle.wheelbase);
    if (ends->high.x > furthest) {
        ends->high.x = furthest;
        ends->high.y = trundle_piece_height(piece, scene->vehicle.radius, furthest);
    }
    ends->low.x = index == rear->piece ? rear->x : start_x(piece);
    ends->low.y = index == rear->piece ? rear->y : start_y(piece);
    trundle_put_on_piece(scene, index, &ends->low);
    trundle_put_on_piece(scene, index, &ends->high);
}

uint32_t trundle_profile_enclose(const trundle_scene *scene, const spot *rear, bracket *ends) {
    uint32_t rounds = find_exit(scene, rear, &ends->high);
    complete_bracket(scene, rear, ends);
    return rounds;
}

/* (a u + b v) / 2^30 */
NEVER_INLINE static int32_t dot(int32_t a, int32_t u, int32_t b, int32_t v) {
    return (int32_t)((trundle_product(a, u) + trundle_product(b, v) + (1 << 29)) >> 30);
}

/* The line passes `aside` from the rear centre, so it meets the circle sqrt(L^2 - aside^2) further
 * on. Where it nearly grazes, that is too sensitive to trust, and this returns 0. In Q22. */
static int32_t meet_line(const trundle_scene *scene, const spot *rear, uint32_t index,
                         spot *front) {
    const trundle_piece *line = &scene->prepared.pieces[index];
    int32_t wheelbase = scene->vehicle.wheelbase * 64;
    int32_t aside = 0;
    if (index != rear->piece) {
        aside = dot((int32_t)((start_y(line) - rear->y) >> 2), line->u,
                    (int32_t)((start_x(line) - rear->x) >> 2), -line->v);
    }
    int32_t along =
        trundle_root(trundle_product(wheelbase, wheelbase) - trundle_product(aside, aside));
    if (along < wheelbase / 4) {
        return 0;
    }
    front->x = rear->x + (fine)dot(along, line->u, aside, -line->v) * 4;
    front->y = rear->y + (fine)dot(along, line->v, aside, line->u) * 4;
    trundle_put_on_piece(scene, index, front);
    return 1;
}

uint32_t trundle_profile_front(const trundle_scene *scene, const spot *rear, spot *front) {
    bracket ends;
    uint32_t rounds = find_exit(scene, rear, &ends.high);
    uint32_t index = ends.high.piece;
    if (scene->prepared.pieces[index].shape != TRUNDLE_PIECE_ARC &&
        meet_line(scene, rear, index, front)) {
        return rounds;
    }
    complete_bracket(scene, rear, &ends);
    return rounds + trundle_close_in_on_front(scene, rear, &ends, front);
}
