/* The fast path, for waves with no slope over 1 and no trough as tight as the wheel.
 *
 * There, every contact has one centre, found along the normal, and there is one front wheel.
 * Newton's method moves the contact, inside a bracket, and the last short step follows the tangent
 * with no new sample. Centres are within 0.4 LSB before rounding. */
#include "waves.h"

#define AIMED_ROUNDS 6

/* The wheel on a contact. The normal is (-slope, 1) times 1 / sqrt(1 + slope^2), which is a table's
 * seed and a Newton step. Leaves the slope in Q14 and the stretch in `ground`. */
NEVER_INLINE static void touch(const search *s, local contact, spot *wheel, ground_sample *ground) {
    trundle_sum_waves(s->scene, s->x, contact, ground);
    int32_t slope = ground->slope * 32; /* Q30 */
    int32_t cosine =
        rough_inverse_root(Q30_ONE + (uint32_t)((slope >> 15) * (slope >> 15))) >> 1; /* Q15 */
    ground->slope = slope >> 16;
    ground->bend = stretch_of(cosine, ground->bend);
    int32_t error = Q30_ONE - cosine * cosine - square(mul_short(slope, cosine) * 2);
    int32_t drop = mul_short(s->scene->vehicle.radius * 1024, cosine); /* Q25 */
    drop += ((drop >> 15) * (error >> 4)) >> 12;
    wheel->y = (ground->height + (drop >> 2) + 3) >> 2;
    wheel->lean_y = -(drop >> 4);
    wheel->lean_x = mul_high(drop >> 2, slope);
    wheel->x = contact - wheel->lean_x;
    wheel->piece = 0;
    wheel->on_wall = 0;
}

/* miss * 2^27 / rate / 2^shift, to 12 bits, for a rate in [2^22, 2^31). A huge step comes out
 * short. */
ALWAYS_INLINE local newton_step(int32_t miss, uint32_t rate, int32_t shift) {
    for (shift += 2; rate >> 30 == 0; shift -= 2) {
        rate <<= 2;
    }
    if (shift < 0) {
        miss = clamp(miss, -(1 << 24), 1 << 24) * (1 << -shift);
        shift = 0;
    }
    uint32_t seed = (uint32_t)rough_inverse_root(rate);
    return mul_short(miss, (int32_t)((seed * seed) >> 17)) >> shift;
}

/* Moves the contact until the wheel's centre is at x; or for NO_X, a wheelbase from the rear one.
 */
#define NO_X INT32_MIN
static void solve(search *s, local x, spot *wheel) {
    const trundle_scene *scene = s->scene;
    local wheelbase = scene->vehicle.wheelbase * LOCAL_LSB;
    local reach = scene->prepared.reach + 2 * LOCAL_LSB;
    local low;
    local high;
    local contact = x;
    if (x == NO_X) {
        low = s->rear.x + s->rear.lean_x;
        high = s->rear.x + wheelbase + reach;
        contact = scene->prepared.first_guess +
                  (scene->vehicle.wheelbase < scene->prepared.grain ? low : s->rear.x);
        contact = clamp(trundle_aim_front(s, contact), low, high);
    } else {
        low = x - reach;
        high = x + reach;
    }
    for (int32_t round = 1;; round++) {
        ground_sample ground;
        touch(s, contact, wheel, &ground);
        int32_t miss;
        int32_t rate = 1 << 14;
        int32_t shift = 0;
        if (x == NO_X) {
            TRUNDLE_TRACE(from_local(wheel->x, s->x), from_local(wheel->y, s->y));
            s->rounds++;
            local dx = wheel->x - s->rear.x;
            miss = Q30_ONE;
            if (dx <= wheelbase + (wheelbase >> 3)) {
                /* Squares, in a unit that makes the wheelbase 30 bits long. */
                shift = (int32_t)scene->prepared.shift;
                dx = (int32_t)((uint32_t)dx << shift);
                local dy = (int32_t)((uint32_t)(wheel->y - s->rear.y) << shift);
                miss = square(dx) - scene->prepared.wheelbase_squared + square(dy);
                rate = (dx >> 15) + (((dy >> 15) * ground.slope) >> 14);
                rate = rate > 1 << 12 ? rate : 1 << 12;
            }
        } else {
            miss = wheel->x - x;
        }
        local step = newton_step(-miss, (uint32_t)(rate * ground.bend), shift);
        if (magnitude(step) <= (uint32_t)scene->prepared.last_step) {
            local move =
                x == NO_X ? (step * ground.bend + (1 << 12)) >> 13 : -miss; /* the centre's */
            wheel->x += move;
            wheel->y += (move * ground.slope + (1 << 13)) >> 14;
            wheel->lean_x += step - move;
            wheel->lean_y += ((step - move) * ground.slope) >> 14;
            return;
        }
        if (miss < 0) {
            low = contact;
        } else {
            high = contact;
        }
        if (round > AIMED_ROUNDS || step <= low - contact || step >= high - contact) {
            step = low - contact + ((high - low) >> 1);
        }
        contact += step;
    }
}

void trundle_gentle_rest(search *s, local x, spot *wheel) {
    solve(s, x, wheel);
}

void trundle_gentle_touch(search *s) {
    ground_sample ground;
    touch(s, 0, &s->rear, &ground);
}

void trundle_gentle_front(search *s) {
    solve(s, NO_X, &s->trial);
}
