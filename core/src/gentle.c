/* The fast path, for waves with no slope over 1 and no trough as tight as the wheel.
 *
 * There, every contact has one centre, found along the normal, and there is one front wheel.
 * Newton's method moves the contact, inside a bracket, and the last short step follows the tangent
 * with no new sample. Centres are within 0.4 LSB before rounding. Lengths are Q21 offsets, to stay
 * in 32 bits. */
#include "waves.h"

#define AIMED_ROUNDS 6

typedef struct tangent_wheel {
    int32_t height;         /* Q23 m: of the centre */
    int32_t lean_x, lean_y; /* Q23 m: the contact is lean_x ahead of the centre, and lean_y below */
    int32_t slope;          /* Q14 */
    int32_t stretch;        /* Q13: how far the centre moves in x as the contact does: 1/4 to 7/4 */
} tangent_wheel;

/* value^2 / 2^30, short by less than 2, for |value| < 2^30.5. */
ALWAYS_INLINE int32_t square(int32_t value) {
    int32_t high = value >> 15;
    return high * high + ((high * (value & 0x7FFF)) >> 14);
}

/* The normal is (-slope, 1) times 1 / sqrt(1 + slope^2), which is a table's seed and a Newton step.
 */
NEVER_INLINE static void touch(const trundle_scene *scene, q16 origin, int32_t offset,
                               tangent_wheel *wheel) {
    wave_sum ground;
    trundle_sum_waves(scene, origin + (offset >> 5), (offset & 31) << 3, &ground);
    int32_t slope = ground.slope * 32; /* Q30 */
    int32_t cosine =
        rough_inverse_root((1U << 30) + (uint32_t)((slope >> 15) * (slope >> 15))) >> 1; /* Q15 */
    int32_t cosine_squared = cosine * cosine;
    wheel->slope = slope >> 16;
    wheel->stretch =
        (1 << 13) + (((((cosine_squared >> 15) * cosine) >> 15) * (ground.bend >> 14)) >> 17);
    int32_t error = (1 << 30) - cosine_squared - square(mul_short(slope, cosine) * 2);
    int32_t drop = mul_short(scene->vehicle.radius * 1024, cosine); /* Q25 */
    drop += ((drop >> 15) * (error >> 4)) >> 12;
    wheel->lean_y = drop >> 2;
    wheel->height = ground.height + (drop >> 2);
    wheel->lean_x = mul_high(drop, slope);
}

/* miss * 2^27 / rate / 2^shift, to 12 bits, for a rate in [2^22, 2^31). A huge step comes out
 * short. */
ALWAYS_INLINE int32_t newton_step(int32_t miss, uint32_t rate, int32_t shift) {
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

/* Finds the wheel that is a wheelbase from `rear`; or with no rear, the one whose centre is at
 * wheel->x. Returns the number of rounds. */
static uint32_t solve(const trundle_scene *scene, const spot *rear, spot *wheel) {
    const trundle_prepared *prepared = &scene->prepared;
    fine from = rear != NULL ? rear->x : wheel->x;
    q16 origin = (q16)(from >> 8);
    int32_t from_x = (int32_t)(from & 255) >> 3;
    int32_t wheelbase = scene->vehicle.wheelbase * 32;
    int32_t high = (prepared->reach >> 3) + 64;
    int32_t low = -high;
    int32_t contact = 0;
    if (rear != NULL) {
        low = rear->lean_x >> 3;
        high += wheelbase;
        contact = prepared->first_guess + (scene->vehicle.wheelbase < prepared->grain ? low : 0);
        contact = contact > low ? contact : low;
    }
    for (uint32_t round = 1;; round++) {
        tangent_wheel trial;
        touch(scene, origin, contact, &trial);
        int32_t miss = contact - (trial.lean_x >> 2) - from_x;
        int32_t rate = 1 << 14;
        int32_t shift = 0;
        if (rear != NULL) {
            /* Squared distances, in a unit that makes the wheelbase 30 bits long. */
            shift = (int32_t)prepared->shift - 5;
            int32_t dx = clamp(miss, 0, wheelbase + (wheelbase >> 2)) << shift;
            int32_t dy = (trial.height >> 2) - (int32_t)(rear->y >> 3);
            dy = (int32_t)((uint32_t)clamp(dy, -wheelbase, wheelbase) << shift);
            miss = square(dx) - prepared->wheelbase_squared + square(dy);
            rate = (dx >> 15) + (((dy >> 15) * trial.slope) >> 14);
            rate = rate > 1 << 12 ? rate : 1 << 12;
        }
        int32_t step = newton_step(-miss, (uint32_t)(rate * trial.stretch), shift);
        if (magnitude(step) <= (uint32_t)prepared->last_step) {
            int32_t move = (step * trial.stretch) >> 11; /* Q23: the centre's, in x */
            int32_t slip = step * 4 - move;              /* and the contact's, past the centre */
            wheel->x = to_fine(origin) + (fine)contact * 8 + (move - trial.lean_x) * 2;
            wheel->y = (fine)(trial.height + ((move * trial.slope) >> 14)) * 2;
            wheel->lean_x = (trial.lean_x + slip) * 2;
            wheel->lean_y = (((slip * trial.slope) >> 14) - trial.lean_y) * 2;
            wheel->piece = 0;
            wheel->on_wall = 0;
            return round;
        }
        *(miss < 0 ? &low : &high) = contact;
        if (round > AIMED_ROUNDS || step <= low - contact || step >= high - contact) {
            step = low - contact + ((high - low) >> 1);
        }
        contact += step;
    }
}

void trundle_gentle_rest(const trundle_scene *scene, fine x, spot *wheel) {
    wheel->x = x;
    solve(scene, NULL, wheel);
    wheel->x = x;
}

int32_t trundle_gentle_touch(const trundle_scene *scene, q16 x, spot *wheel) {
    tangent_wheel found;
    touch(scene, x, 0, &found);
    wheel->lean_x = found.lean_x * 2;
    wheel->lean_y = found.lean_y * -2;
    wheel->x = to_fine(x) - wheel->lean_x;
    wheel->y = (fine)found.height * 2;
    wheel->piece = 0;
    wheel->on_wall = 0;
    return 1;
}

uint32_t trundle_gentle_front(const trundle_scene *scene, const spot *rear, spot *front) {
    return solve(scene, rear, front);
}
