/* Aims the fast solver on gentle waves: the steps of gentle.c, in 15 bits and with no safeguard, at
 * a third of the cost. A poor aim costs time and never accuracy, so sums are left to wrap. */
#include "waves.h"

#define ROUNDS 2

local trundle_aim_front(const search *s, local contact) {
    const trundle_scene *scene = s->scene;
    const trundle_prepared_wave *end = scene->prepared.waves + scene->ground.count;
    for (int32_t round = 0; round < ROUNDS; round++) {
        int32_t whole = (int32_t)((uint32_t)s->x + (uint32_t)(contact >> 5));
        int32_t height = 0; /* Q23 m */
        int32_t slope = 0;  /* Q28 */
        int32_t bend = 0;   /* Q29 */
        for (const trundle_prepared_wave *wave = scene->prepared.waves; wave != end; wave++) {
            int32_t sine;
            int32_t cosine;
            look_up(wave->phase + (uint32_t)whole * (uint32_t)wave->rate_high +
                        (uint32_t)((whole >> 16) * (wave->rate_low >> 16)),
                    &sine, &cosine);
            height += mul_short(wave->height, sine >> 16);
            bend += wave->bend * (sine >> 16);
            slope += (wave->slope >> 13) * (cosine >> 16);
        }
        slope >>= 14;
        int32_t cosine = rough_inverse_root((uint32_t)(slope * slope) * 4 + Q30_ONE) >> 1;
        int32_t stretch = stretch_of(cosine, bend);
        local drop = mul_short(scene->vehicle.radius * 64, cosine);

        /* In a unit that makes the wheelbase 14 bits long. */
        uint32_t down = 16 - scene->prepared.shift;
        uint32_t dx = (uint32_t)((contact - mul_short(drop * 4, slope) - s->rear.x) >> down);
        uint32_t dy = (uint32_t)(((height >> 2) + drop - s->rear.y) >> down);
        int32_t miss =
            (int32_t)((uint32_t)(scene->prepared.wheelbase_squared >> 2) - dx * dx - dy * dy);
        uint32_t rate =
            (dx + (uint32_t)((int32_t)(dy * (uint32_t)slope) >> 14)) * (uint32_t)stretch;
        uint32_t back = 17 - down;
        for (; rate >> 30 == 0 && back >= 2; back -= 2) {
            rate <<= 2;
        }
        if (rate >> 30 == 0) {
            break;
        }
        uint32_t seed = trundle_inverse_roots[(rate >> 25) - 32];
        contact += mul_short(miss, (int32_t)((seed * seed) >> 17)) >> back;
    }
    return contact;
}
