/* Distance along the centre path, the spin that it makes, and the wheel at a given distance. */
#include "odometer.h"
#include "piece.h"

/* Whether a distance is within 2^30 m, which no path is as long as. */
ALWAYS_INLINE int32_t is_in_range(trundle_wide distance) {
    return magnitude((int32_t)(distance >> 32)) < 1 << 14;
}

/* In Q32: on a profile from its first station, and on smooth ground from the origin. */
COMPACT static int64_t rolled(search *s, const spot *wheel) {
    const trundle_scene *scene = s->scene;
    if (scene->prepared.pieces == NULL) {
        return trundle_measure(s, wheel->x);
    }
    return trundle_along_piece(&scene->prepared.pieces[wheel->piece], scene->vehicle.radius,
                               trundle_fine(s->x, 0) + (fine)wheel->x * 8,
                               trundle_fine(s->y, 0) + (fine)wheel->y * 8);
}

COMPACT static local miss(search *s, const spot *wheel) {
    int64_t missed = rolled(s, wheel) - s->wanted;
    int32_t metres = (int32_t)(missed >> 32);
    return magnitude(metres) < 500 ? (local)(missed >> 11) / 2 : metres < 0 ? -Q30_ONE : Q30_ONE;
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
                             trundle_dot(piece->x, Q30_ONE - fraction, piece[1].x, fraction), s)) {
        s->y = trundle_dot(piece->y, Q30_ONE - fraction, piece[1].y, fraction);
        trundle_go_to_start(s, piece, &s->low);
        trundle_put_on_piece(s, piece, &s->low);
        trundle_go_to_start(s, piece + 1, &s->high);
        trundle_put_on_piece(s, piece, &s->high);
    }
}

/* Winds the caller's odometer, or a new one. Returns its reading. */
COMPACT static int64_t wind(search *s, trundle_odometer *odometer, q16 x, const int64_t *length) {
    trundle_odometer own;
    own.length = 0;
    own.x = 0;
    odometer = odometer != NULL ? odometer : &own;
    trundle_wind(s, odometer, x, length);
    return odometer->length;
}

COMPACT void trundle_roll_to(search *s, trundle_odometer *odometer, trundle_wide distance) {
    if (!is_in_range(distance)) {
        s->status = TRUNDLE_OUT_OF_SPAN;
        return;
    }
    s->wanted = distance * Q16_ONE;
    if (s->scene->prepared.pieces != NULL) {
        enclose_piece(s);
    } else {
        s->wanted -= wind(s, odometer, 0, &s->wanted);
        trundle_copy_spot(&s->low, &s->rear);
        s->scene->ground.kind->rest(s, trundle_cell_width(s->scene) * LOCAL_LSB, &s->high);
    }
    if (s->status == TRUNDLE_OK) {
        trundle_close_in(s, miss);
        trundle_copy_spot(&s->rear, &s->trial);
    }
}

COMPACT trundle_status trundle_place_at_distance(const trundle_scene *scene,
                                                 trundle_odometer *odometer, trundle_wide distance,
                                                 trundle_pose *pose) {
    search s;
    if (!trundle_begin(&s, scene, 0, pose)) {
        return s.status;
    }
    trundle_roll_to(&s, odometer, distance);
    return trundle_finish(&s, scene->ground.kind->front, pose);
}

/* Whether the origin could be a rounded centre on this piece. */
ALWAYS_INLINE int32_t is_near(const search *s, const trundle_piece *piece) {
    local reach = (s->scene->vehicle.radius + 2) * LOCAL_LSB;
    return s->x >= piece->x && trundle_to_local(s->x, piece[1].x) <= LOCAL_LSB &&
           (piece->shape != TRUNDLE_PIECE_ARC ||
            magnitude(trundle_to_local(s->y, piece->v)) <= (uint32_t)reach);
}

COMPACT trundle_status trundle_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                        const trundle_wheel *wheel, trundle_wide *distance) {
    search s;
    int64_t length = 0;
    if (wheel == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (!trundle_begin(&s, scene, 0, distance)) {
        return s.status;
    }
    s.x = wheel->centre.x;
    s.y = wheel->centre.y;
    s.trial.y = 0;
    s.trial.piece = wheel->piece;
    if (scene->prepared.pieces == NULL) {
        length = wind(&s, odometer, s.x, NULL);
    } else if (wheel->piece >= scene->prepared.piece_count - 1 ||
               !is_near(&s, &scene->prepared.pieces[wheel->piece])) {
        return TRUNDLE_BAD_POSE;
    }
    if (s.status == TRUNDLE_OK) {
        s.trial.x = (wheel->centre.x - s.x) * LOCAL_LSB;
        *distance = (length + rolled(&s, &s.trial) + Q16_ONE / 2) >> 16;
    }
    return s.status;
}

COMPACT trundle_status trundle_spin(const trundle_scene *scene, trundle_wide distance,
                                    trundle_wide *spin) {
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
