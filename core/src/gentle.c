/* The fast path, for waves with no slope over 1 and no trough as tight as the wheel.
 *
 * There, every contact has one centre, found along the normal, and there is one front wheel.
 * Newton's method moves the contact, and its last short step follows the tangent with no new
 * sample. Centres are within 0.4 LSB before rounding. On other waves, or if Newton's method strays,
 * smooth.c takes over. */
#include "smooth.h"
#include "waves.h"

#define MOST_ROUNDS 16

/* The ground under a trial wheel. */
typedef struct footing {
    ground_sample ground;
    int32_t cosine; /* Q15: of the ground's angle, roughly */
} footing;

/* The wheel on a contact. The normal is (-slope, 1) times 1 / sqrt(1 + slope^2), which is a table's
 * seed and a Newton step. */
HOT_PART void touch(const search *s, local contact, spot *wheel, footing *under) {
    wheel->x = contact;
    wheel->piece = 0;
    wheel->on_wall = 0;
    trundle_sum_waves(s->scene, s->x, contact, &under->ground);
    int32_t slope = under->ground.slope >> 10;                                     /* Q15 */
    int32_t cosine = rough_inverse_root(Q30_ONE + (uint32_t)(slope * slope)) >> 1; /* Q15 */
    under->cosine = cosine;
    slope = under->ground.slope * 32; /* Q30 */
    int32_t error = ((Q30_ONE - cosine * cosine - square(mul_short(slope, cosine) * 2)) >> 4);
    int32_t drop = mul_short(s->scene->vehicle.radius * 1024, cosine); /* Q25 */
    drop = (drop + (((drop >> 15) * error) >> 12)) >> 2;               /* Q23 */
    wheel->y = (under->ground.height + drop + 3) >> 2;
    wheel->lean_y = -(drop >> 2);
    local lean = mul_high(drop, slope);
    wheel->lean_x = lean;
    wheel->x -= lean;
}

/* miss * 2^27 / (divisor * 2^shift), to 12 bits, for a divisor in (0, 2^30). */
ALWAYS_INLINE local newton_step(int32_t miss, uint32_t divisor, int32_t shift) {
    for (divisor <<= 2; divisor >> 30 == 0; shift -= 2) {
        divisor <<= 2;
    }
    for (; shift < 0; shift++) {
        miss = magnitude(miss) >> 29 == 0 ? miss * 2 : miss; /* a huge step may come out short */
    }
    uint32_t seed = (uint32_t)rough_inverse_root(divisor);
    return mul_short(miss, (int32_t)((seed * seed) >> 17)) >> shift;
}

/* The miss falls by `rate` / 2^14 as the centre moves in x, and is 2^shift times too large. Returns
 * Newton's step for the contact; or if that is short enough to be the last, takes it and returns 0.
 */
HOT_PART local take_step(const search *s, spot *wheel, const footing *under, int32_t miss,
                         int32_t rate, int32_t shift) {
    int32_t stretch = stretch_of(under->cosine, under->ground.bend);
    local step = newton_step(miss, (uint32_t)(rate * stretch), shift);
    if (magnitude(step) > (uint32_t)s->scene->prepared.last_step) {
        return step;
    }
    int32_t slope = under->ground.slope >> 11;
    local move = (step * stretch) >> 13; /* the centre's */
    wheel->x += move;
    wheel->y += (move * slope) >> 14;
    wheel->lean_x += step - move;
    wheel->lean_y += ((step - move) * slope) >> 14;
    return 0;
}

/* Returns 0 if Newton's method strays. */
HOT NEVER_INLINE static int32_t gentle_rest(const search *s, local x, spot *wheel) {
    local contact = x;
    for (int32_t left = MOST_ROUNDS; left != 0; left--) {
        footing under;
        touch(s, contact, wheel, &under);
        local step = take_step(s, wheel, &under, x - wheel->x, 1 << 14, 0);
        if (step == 0) {
            wheel->x = x;
            return 1;
        }
        contact += step;
    }
    return 0;
}

/* Returns the step for the front contact, or 0 once the wheel is found. */
ALWAYS_INLINE local try_front(search *s, local contact) {
    footing under;
    touch(s, contact, &s->trial, &under);
    TRUNDLE_TRACE(from_local(s->trial.x, s->x), from_local(s->trial.y, s->y));
    const trundle_prepared *prepared = &s->scene->prepared;
    local dx = s->trial.x - s->rear.x;
    local off = prepared->first_guess - dx;
    if (magnitude(off) > (uint32_t)prepared->first_guess / 4) {
        return off; /* too far for the squares to fit */
    }
    /* Squares, in a unit that makes the wheelbase 30 bits long. */
    int32_t shift = (int32_t)prepared->shift;
    dx <<= shift;
    local dy = (local)((uint32_t)(s->trial.y - s->rear.y) << shift);
    int32_t rate = (dx >> 15) + (((dy >> 15) * (under.ground.slope >> 11)) >> 14);
    return take_step(s, &s->trial, &under, prepared->wheelbase_squared - square(dx) - square(dy),
                     rate | 1, shift);
}

/* Returns 0 if Newton's method strays. */
HOT NEVER_INLINE static int32_t gentle_front(search *s) {
    local contact = trundle_aim_front(s);
    do {
        local step = try_front(s, contact);
        s->rounds++;
        if (step == 0) {
            return 1;
        }
        contact += step;
    } while (s->rounds < MOST_ROUNDS);
    return 0;
}

ALWAYS_INLINE int32_t is_gentle(const search *s) {
    return s->scene->prepared.last_step != 0;
}

HOT void trundle_waves_rest(search *s, local x, spot *wheel) {
    if (!is_gentle(s) || !gentle_rest(s, x, wheel)) {
        trundle_smooth_rest(s, x, wheel);
    }
}

HOT void trundle_waves_touch(search *s) {
    footing under;
    is_gentle(s) ? touch(s, 0, &s->rear, &under) : trundle_smooth_touch(s);
}

HOT void trundle_waves_front(search *s) {
    if (!is_gentle(s) || !gentle_front(s)) {
        smooth_front(s);
    }
}
