/* Aims the fast solver on gentle waves: up to three of its Newton steps in 15 bits, at a third of
 * the cost. Lengths are scaled to make the wheelbase 30 bits long, and left to wrap if they are
 * much longer: a poor aim costs time, and never accuracy. */
#include "waves.h"

#define ROUNDS 3

/* After a step of under this many last steps, the next is likely to be the last. */
#define NEAR 48

/* Adds to a scaled height, a Q28 slope and the bend. */
HOT_PART void add_roughly(const trundle_prepared_wave *wave, q16 x, uint32_t down,
                          ground_sample *sum) {
    int32_t sine;
    int32_t cosine;
    uint32_t phase = wave->phase + (uint32_t)x * (uint32_t)wave->rate_high +
                     (uint32_t)((x >> 16) * (wave->rate_low >> 16));
    uint32_t height = (uint32_t)(wave->height >> down);
    int32_t step = ((int32_t)(phase << 10) >> 24) * 25; /* Q20 rad */
    look_up(phase, &sine, &cosine);
    cosine = (cosine - (sine >> 20) * step) >> 16;
    sine = (sine + ((cosine * step) >> 4)) >> 16;
    sum->slope += (wave->slope >> 13) * cosine;
    sum->bend += wave->bend * sine;
    sum->height = (int32_t)((uint32_t)sum->height + height * (uint32_t)sine);
}

HOT_PART local rough_step(const trundle_scene *scene, const ground_sample *ground, local ahead,
                          uint32_t shift) {
    int32_t slope = ground->slope >> 14;
    int32_t cosine = rough_inverse_root(Q30_ONE + (uint32_t)(slope * slope) * 4) >> 1;
    uint32_t drop =
        (uint32_t)(scene->vehicle.radius * LOCAL_LSB >> (15 - shift)) * (uint32_t)cosine;
    int32_t stretch = stretch_of(cosine, ground->bend);
    int32_t dx = (int32_t)(((uint32_t)ahead << shift) - (drop >> 14) * (uint32_t)slope) >> 16;
    int32_t dy = (int32_t)((uint32_t)ground->height + drop) >> 16;
    uint32_t rate = (uint32_t)((dx + ((dy * slope) >> 14)) * stretch) << 2 | 1;
    uint32_t miss = (uint32_t)(scene->prepared.wheelbase_squared >> 2) - (uint32_t)(dx * dx) -
                    (uint32_t)(dy * dy);
    for (shift--; rate >> 30 == 0; shift -= 2) {
        rate <<= 2;
    }
    if ((int32_t)shift < 0) {
        return 0; /* so long a vehicle that 15 bits are no help */
    }
    uint32_t seed = trundle_inverse_roots[(rate >> 25) - 32];
    return (((int32_t)miss >> 16) * (int32_t)((seed * seed) >> 17)) >> shift;
}

HOT local trundle_aim_front(const search *s) {
    local ahead = s->scene->prepared.first_guess;
    if (s->scene->vehicle.wheelbase < s->scene->prepared.grain) {
        ahead += s->rear.lean_x; /* both wheels are on the same flank */
    }
    for (int32_t rounds = 1;; rounds++) {
        ground_sample ground;
        ground.height = (int32_t)(0U - ((uint32_t)s->rear.y << s->scene->prepared.shift));
        ground.slope = 0;
        ground.bend = 0;
        for (uint32_t i = s->scene->ground.count; i-- > 0;) {
            add_roughly(&s->scene->prepared.waves[i],
                        (q16)((uint32_t)s->x + (uint32_t)((s->rear.x + ahead) >> 5)),
                        18 - s->scene->prepared.shift, &ground);
        }
        local step = rough_step(s->scene, &ground, ahead, s->scene->prepared.shift);
        ahead += step;
        if (rounds == ROUNDS || magnitude(step) < (uint32_t)s->scene->prepared.last_step * NEAR) {
            return s->rear.x + ahead;
        }
    }
}
