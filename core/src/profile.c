/* Ground that is a profile of points: its height, and one wheel on its prepared centre path. */
#include "piece.h"

/* How far the x of a line's contact may be off, from rounding the line's ends. */
#define CONTACT_SLACK 8

COMPACT uint32_t trundle_points_up_to(const trundle_ground *ground, fine x) {
    uint32_t low = 0;
    uint32_t high = ground->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (ground->points[middle].x <= (q16)(x >> 8)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

COMPACT static void sample(const trundle_scene *scene, fine x, ground_sample *result) {
    const trundle_point *points = scene->ground.points;
    uint32_t next = trundle_points_up_to(&scene->ground, x);
    const trundle_point *last = &points[next > 0 ? next - 1 : 0];
    result->height = to_fine(last->y);
    result->slope = 0;
    if (next > 0 && next < scene->ground.count) {
        fine run = to_fine(points[next].x) - to_fine(last->x);
        fine rise = to_fine(points[next].y) - result->height;
        result->height += trundle_share(rise, x - to_fine(last->x), run);
        fine slope = (fine)((uint64_t)wide_magnitude(rise) * Q16_ONE / (uint64_t)(run >> 8));
        result->slope = rise < 0 ? -slope : slope;
    }
    for (; next > 0 && to_fine(points[next - 1].x) == x; next--) {
        if (to_fine(points[next - 1].y) > result->height) {
            result->height = to_fine(points[next - 1].y);
        }
    }
}

static void rest(const trundle_scene *scene, fine x, spot *wheel) {
    const trundle_piece *pieces = scene->prepared.pieces;
    uint32_t index = wheel->piece;
    if (index == 0 || x < start_x(&pieces[index]) || x >= start_x(&pieces[index + 1])) {
        index = trundle_piece_at(pieces, scene->prepared.piece_count - 1, x);
    }
    const trundle_piece *piece = &pieces[index];
    wheel->x = x;
    wheel->y = trundle_piece_height(piece, scene->vehicle.radius, x);
    trundle_put_on_piece(scene, index, wheel);
    if (index > 0 && piece[-1].shape == TRUNDLE_PIECE_WALL && x == start_x(piece)) {
        wheel->on_wall = 1; /* its top */
    }
}

/* The x of the contact when the centre is at the start (0) or end (1) of a line or arc. */
COMPACT static fine contact_at(const trundle_scene *scene, const trundle_piece *piece,
                               int32_t end) {
    return piece->shape == TRUNDLE_PIECE_ARC
               ? to_fine(piece->u)
               : start_x(piece + end) + line_lean(scene->vehicle.radius, piece->v);
}

/* Contacts only move forward along the path, so the first piece to reach x is found by halving. */
COMPACT static int32_t touch(const trundle_scene *scene, q16 x, spot *wheel) {
    const trundle_piece *pieces = scene->prepared.pieces;
    fine contact = to_fine(x);
    uint32_t low = 0;
    uint32_t high = scene->prepared.piece_count - 2;
    wheel->piece = 0;
    if (scene->vehicle.radius == 0) {
        rest(scene, contact, wheel);
        return 1;
    }
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        /* A wall's face is not the ground at its station, so it counts as the piece before it. */
        if (contact_at(scene, &pieces[middle - (uint32_t)is_vertical(&pieces[middle])], 1) <
            contact - CONTACT_SLACK) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    /* Of the points at a station, the highest is the ground there, and its arc comes last. */
    const trundle_piece *piece = &pieces[low];
    for (const trundle_piece *next = piece + 1;
         is_vertical(next) || (next->shape == TRUNDLE_PIECE_ARC && next->u == x); next++) {
        piece = is_vertical(next) ? piece : next;
    }
    fine past_start = contact - contact_at(scene, piece, 0);
    if (past_start < -CONTACT_SLACK) {
        return 0;
    }
    fine centre = start_x(piece) + (past_start > 0 ? past_start : 0);
    rest(scene, centre < start_x(piece + 1) ? centre : start_x(piece + 1), wheel);
    return 1;
}

const trundle_ground_kind trundle_profile_kind = {
    .prepare = trundle_profile_prepare,
    .sample = sample,
    .rest = rest,
    .touch = touch,
    .enclose = trundle_profile_enclose,
    .front = trundle_profile_front,
};
