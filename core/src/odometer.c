/* The path's length is that of its chords, corrected by a third of what halving them gains. A step
 * is halved while that gain is large, or until a corner in it is between two straight lines.
 * Relative error under 10^-6, or about 1/50 LSB a corner where corners are only centimetres apart.
 */
#include "odometer.h"
#include "piece.h"

/* A quarter of an LSB, in Q32 */
#define NEAR_ENOUGH (1 << 14)

/* Half a step that is straight but for a corner. In shorter ones, rounded heights would zigzag. */
#define SHORT_STEP LOCAL_LSB

/* At most a quarter of the ground's smallest feature, so that none hides between two samples. */
ALWAYS_INLINE q16 cell_width(const trundle_scene *scene) {
    q16 width = Q16_ONE / 2;
    while (width > 64 && width * 4 > scene->prepared.grain) {
        width >>= 1;
    }
    return width;
}

COMPACT static int64_t chord(local run, local rise) {
    return trundle_length(trundle_fine(0, run * 8), trundle_fine(rise >> 5, (rise & 31) * 8));
}

/* The length along the tangents at both ends of a short step, to where they meet. With S the sum of
 * the two, each a radius long, it is 2 R chord.S / S.S. */
ALWAYS_INLINE uint32_t round_corner(const search *s) {
    local sum_x = -s->low.lean_y - s->trial.lean_y;
    local sum_y = s->low.lean_x + s->trial.lean_x;
    local size = hypotenuse(sum_x, sum_y);
    int32_t rise = (int32_t)((uint32_t)difference(s->trial.y, s->low.y) << 11);
    uint32_t along = (uint32_t)trundle_scale((s->trial.x - s->low.x) << 11, sum_x, size) +
                     (uint32_t)trundle_scale(rise, sum_y, size);
    return trundle_share(along, (uint32_t)s->scene->vehicle.radius * 2 * LOCAL_LSB, (uint32_t)size);
}

/* Judges the step from s->low to s->trial by its middle wheel, and takes it if it is sound and not
 * too long. Returns half the width to try next. */
COMPACT static local try_step(search *s, local half, local middle_y, local middle_lean) {
    int64_t length =
        chord(half, difference(middle_y, s->low.y)) + chord(half, difference(s->trial.y, middle_y));
    uint32_t gain =
        (uint32_t)((length - chord(2 * half, difference(s->trial.y, s->low.y)) + 2) >> 2);
    /* Where a wheel changes contact, its lean jumps and the path turns by that over the radius.
     * Chords would cut the corner by about half * angle^2 / 4. */
    uint32_t jump = magnitude(s->low.lean_x - 2 * middle_lean + s->trial.lean_x) / 8;
    uint32_t radius = (uint32_t)s->scene->vehicle.radius * 4 + 1;
    uint32_t noise = (uint32_t)s->scene->prepared.noise;
    int32_t cuts_corner =
        trundle_share(trundle_share((uint32_t)half * 16, jump, radius), jump, radius) > noise;
    if (half > SHORT_STEP && (cuts_corner || gain > (uint32_t)half / 2 + noise * 128)) {
        return half >> 1;
    }
    length = cuts_corner ? round_corner(s) : length + trundle_share(gain, 4, 3);
    if (half > 1 && length > s->wanted) {
        uint32_t part =
            trundle_share((uint32_t)half, (uint32_t)(s->wanted >> 8), (uint32_t)(length >> 8));
        return clamp((local)part, 2, half) - 1;
    }
    s->wanted -= length;
    trundle_copy_spot(&s->low, &s->trial);
    return gain < (uint32_t)half / 8 + noise * 32 ? half * 2 : half;
}

COMPACT void trundle_roll_in_cell(search *s, local x) {
    trundle_copy_spot(&s->low, &s->rear);
    s->scene->ground.kind->rest(s, x, &s->high); /* it bounds the search for each contact */
    for (local half = x; x - s->low.x > 1 && s->wanted > NEAR_ENOUGH;) {
        half = clamp((x - s->low.x) >> 1, 1, half);
        s->scene->ground.kind->rest(s, s->low.x + half, &s->trial);
        local middle_y = s->trial.y;
        local middle_lean = s->trial.lean_x;
        s->scene->ground.kind->rest(s, s->low.x + 2 * half, &s->trial);
        half = try_step(s, half, middle_y, middle_lean);
    }
}

COMPACT local trundle_wind(search *s, trundle_odometer *odometer, q16 x, const int64_t *length) {
    uint32_t width = (uint32_t)cell_width(s->scene);
    if (magnitude((int32_t)(odometer->length >> 32)) >> 28 != 0) {
        odometer->length = 0; /* no drive gave that, and it must not overflow */
        odometer->x = 0;
    }
    for (;;) {
        int32_t is_past = length == NULL ? odometer->x > x : odometer->length > *length;
        if (trundle_begin(s, s->scene, (q16)((uint32_t)odometer->x - (is_past ? width : 0)), s) !=
            TRUNDLE_OK) {
            break;
        }
        s->scene->ground.kind->rest(s, 0, &s->rear);
        if (s->status != TRUNDLE_OK ||
            (!is_past && length == NULL && (uint32_t)x - (uint32_t)s->x < width)) {
            break;
        }
        s->wanted = UNLIMITED;
        trundle_roll_in_cell(s, (local)width * LOCAL_LSB);
        if (is_past) {
            odometer->length += s->wanted - UNLIMITED;
            odometer->x = s->x;
            continue;
        }
        int64_t next = odometer->length + (UNLIMITED - s->wanted);
        if (length != NULL && next > *length) {
            break;
        }
        odometer->length = next;
        odometer->x = (q16)((uint32_t)s->x + width);
    }
    return (local)width * LOCAL_LSB;
}
