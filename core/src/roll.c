/* Distance along the centre path, the spin that it makes, and the wheel at a given distance. */
#include "odometer.h"
#include "piece.h"

/* Whether a distance is within 2^30 m, which no path is as long as. */
ALWAYS_INLINE int32_t is_in_range(trundle_q48 distance) {
    return magnitude((int32_t)(distance >> 32)) < 1 << 14;
}

/* The distance rolled at a wheel on a profile, less s->wanted. */
ALWAYS_INLINE int64_t overshoot(const search *s, const spot *wheel) {
    return trundle_along_piece(&s->scene->prepared.pieces[wheel->piece], s->scene->vehicle.radius,
                               trundle_fine(s->x, 0) + (fine)wheel->x * 8,
                               trundle_fine(s->y, 0) + (fine)wheel->y * 8) -
           s->wanted;
}

COMPACT static local miss(search *s, const spot *wheel) {
    int64_t missed = overshoot(s, wheel);
    int32_t metres = (int32_t)(missed >> 32);
    return magnitude(metres) < 1000 ? (local)(missed >> 12) : metres < 0 ? -Q30_ONE : Q30_ONE;
}

/* Brackets the piece that holds the distance, with the origin near the place. */
COMPACT static void enclose_piece(search *s) {
    const trundle_piece *piece =
        trundle_piece_within(s->scene, s->scene->prepared.pieces, s->wanted);
    int32_t fraction =
        (int32_t)trundle_share((uint32_t)((s->wanted - piece->length) >> 18), Q30_ONE,
                               (uint32_t)((piece[1].length - piece->length) >> 18) + 1);
    if (s->wanted < piece->length || s->wanted >= piece[1].length) {
        s->status = TRUNDLE_OUT_OF_SPAN;
    } else if (trundle_begin(s, s->scene,
                             trundle_dot(piece->x, Q30_ONE - fraction, piece[1].x, fraction),
                             s) == TRUNDLE_OK) {
        s->y = trundle_dot(piece->y, Q30_ONE - fraction, piece[1].y, fraction);
        trundle_go_to_start(s, piece, &s->low);
        trundle_put_on_piece(s, piece, &s->low);
        trundle_go_to_start(s, piece + 1, &s->high);
        trundle_put_on_piece(s, piece, &s->high);
    }
}

COMPACT void trundle_roll_to(search *s, trundle_odometer *odometer, trundle_q48 distance) {
    trundle_odometer own;
    own.length = 0;
    own.x = 0;
    const spot *found = &s->trial;
    if (!is_in_range(distance)) {
        s->status = TRUNDLE_OUT_OF_SPAN;
        return;
    }
    s->wanted = distance * Q16_ONE;
    if (s->scene->prepared.pieces != NULL) {
        enclose_piece(s);
        if (s->status != TRUNDLE_OK) {
            return;
        }
        trundle_close_in(s, miss);
    } else {
        int64_t length = s->wanted;
        odometer = odometer != NULL ? odometer : &own;
        local width = trundle_wind(s, odometer, 0, &length);
        if (s->status != TRUNDLE_OK) {
            return;
        }
        s->wanted = length - odometer->length;
        trundle_roll_in_cell(s, width);
        found = &s->low;
    }
    trundle_copy_spot(&s->rear, found);
    s->rounds = 0;
}

COMPACT trundle_status trundle_place_at_distance(const trundle_scene *scene,
                                                 trundle_odometer *odometer, trundle_q48 distance,
                                                 trundle_pose *pose) {
    search s;
    if (trundle_begin(&s, scene, 0, pose) != TRUNDLE_OK) {
        return s.status;
    }
    trundle_roll_to(&s, odometer, distance);
    return trundle_finish(&s, scene->ground.kind->front, pose);
}

/* Whether a wheel could be a rounded one on the piece that it names. */
ALWAYS_INLINE int32_t holds(const trundle_scene *scene, const trundle_wheel *wheel) {
    if (wheel->piece >= scene->prepared.piece_count - 1) {
        return 0;
    }
    const trundle_piece *piece = &scene->prepared.pieces[wheel->piece];
    uint32_t above = (uint32_t)wheel->centre.y - (uint32_t)piece->v + 2;
    return wheel->centre.x >= piece->x &&
           trundle_to_local(wheel->centre.x, piece[1].x) <= LOCAL_LSB &&
           (piece->shape != TRUNDLE_PIECE_ARC || above <= (uint32_t)scene->vehicle.radius + 4);
}

COMPACT trundle_status trundle_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                        const trundle_wheel *wheel, trundle_q48 *distance) {
    search s;
    int64_t length = 0;
    if (wheel == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (trundle_begin(&s, scene, 0, distance) != TRUNDLE_OK) {
        return s.status;
    }
    q16 x = wheel->centre.x;
    if (scene->prepared.pieces == NULL) {
        trundle_odometer own;
        own.length = 0;
        own.x = 0;
        odometer = odometer != NULL ? odometer : &own;
        trundle_wind(&s, odometer, x, NULL);
        if (s.status != TRUNDLE_OK) {
            return s.status;
        }
        s.wanted = UNLIMITED;
        trundle_roll_in_cell(&s, (x - s.x) * LOCAL_LSB);
        length = odometer->length + (UNLIMITED - s.wanted);
    } else if (holds(scene, wheel)) {
        length = trundle_along_piece(&scene->prepared.pieces[wheel->piece], scene->vehicle.radius,
                                     trundle_fine(x, 0), trundle_fine(wheel->centre.y, 0));
    } else {
        return TRUNDLE_BAD_POSE;
    }
    *distance = (length + Q16_ONE / 2) >> 16;
    return s.status;
}

COMPACT trundle_status trundle_spin(const trundle_scene *scene, trundle_q48 distance,
                                    trundle_q48 *spin) {
    trundle_status status = check_call(scene, spin);
    if (status != TRUNDLE_OK) {
        return status;
    }
    uint32_t radius = (uint32_t)scene->vehicle.radius;
    if (radius == 0 || !is_in_range(distance)) {
        return radius == 0 ? TRUNDLE_NO_SPIN : TRUNDLE_OUT_OF_SPAN;
    }
    /* Long division: the dividend shifts out at the top as the quotient shifts in. */
    uint64_t bits = ((uint64_t)(distance < 0 ? -distance : distance) << 16) + radius / 2;
    uint32_t remainder = 0;
    for (int32_t i = 0; i < 64; i++) {
        remainder = remainder << 1 | (uint32_t)(bits >> 63);
        bits <<= 1;
        if (remainder >= radius) {
            remainder -= radius;
            bits |= 1;
        }
    }
    *spin = distance < 0 ? -(int64_t)bits : (int64_t)bits;
    return TRUNDLE_OK;
}
