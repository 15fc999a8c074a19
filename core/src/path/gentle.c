/* Newton's method on the contact.
 *
 * Waves are gentle if their slope is at most 3/2, and R times their curvature at most 15/16. Then
 * every point u of the ground f is a contact, and its wheel is one radius along the normal:
 *
 *     k = f'(u)        c = 1 / sqrt(1 + k^2)        x = u - R c k        y = f(u) + R c
 *
 * The centre moves parallel to the ground, faster than the contact on a crest and slower in a
 * trough:
 *
 *     dy/dx = k        dx/du = stretch = 1 - R f''(u) c^3, which is between 1/16 and 31/16
 *
 * To rest at a given X, or to reach a distance L from a pivot, with (dx, dy) from pivot to centre:
 *
 *     step = (X - x) / stretch        step = (L^2 - dx^2 - dy^2) / (2 (dx + dy k) stretch)
 *
 * Each step doubles the correct bits, so the first few need only a rough sample, and a division
 * good to 13 bits serves for all. The last step is so short that the wheel follows the tangent,
 * with no new sample. Centres are within 0.4 LSB before rounding. */
#include "gentle.h"

#include "../fixed/divide.h"
#include "../ground/waves.h"

#define MOST_SLOPE Q16_RATIO(3, 2)
#define MOST_TIGHTNESS Q16_RATIO(15, 16)

#define MOST_ROUGH_ROUNDS 3
#define MOST_EXACT_ROUNDS 12

/* After a rough step of under this many last steps, the next is likely to be the last. */
#define NEAR 48

/* What the tangent may miss by. */
#define TANGENT_ERROR (LOCAL_LSB / 5)

/* No step is longer, so that no sum overflows. */
#define LONGEST_STEP (64 * LOCAL_METRE)

/* The wheel on a contact, and how it moves. */
struct footing {
    struct local_wheel *wheel;
    int32_t k_q14;
    int32_t stretch_q13;
};

/* A step s along the tangent misses by about s^2 times a sum of curvatures: the path's, and the
 * contact's as it slips round the wheel. Both grow as the stretch nears 0. */
COMPACT void trundle_gentle_prepare(trundle_path *path) {
    const trundle_prepared_ground *ground = &path->ground;
    const q16 tightness = path->prepared.tightness;
    if (ground->max_slope <= MOST_SLOPE && tightness <= MOST_TIGHTNESS) {
        q16 curvature =
            ground->max_curvature + trundle_muldiv(tightness, Q16_ONE, ground->feature_size);
        curvature = greatest(Q16_ONE, trundle_muldiv(curvature, Q16_ONE, Q16_ONE - tightness));
        path->prepared.last_step =
            trundle_root(trundle_muldiv(TANGENT_ERROR * LOCAL_METRE, Q16_ONE, curvature));
    }
}

/* Fills in k and the stretch. Returns c in Q15, to 13 bits. */
ALWAYS_INLINE int32_t take_slope(const trundle_path *path, const struct ground_sample *ground,
                                 struct footing *footing) {
    int32_t k_q14 = rescale(ground->slope_q25, 25, 14);
    int32_t c_q15 = rescale(rough_inverse_root(ONE(30) + (uint32_t)(k_q14 * k_q14) * 4), 16, 15);
    int32_t cubed_q15 = rescale(rescale(c_q15 * c_q15, 30, 15) * c_q15, 30, 15);
    int32_t bend_q14 =
        rescale(rescale(ground->bend_q28, 28, 14) * path->prepared.tightness, 30, 14);
    footing->k_q14 = k_q14;
    footing->stretch_q13 = ONE(13) + rescale(bend_q14 * cubed_q15, 29, 13);
    return c_q15;
}

/* The centre alone, to 13 bits of the radius and of the amplitude. */
NEVER_INLINE static void stand_roughly(const struct search *s, local u, struct footing *footing) {
    struct ground_sample ground;
    sample_waves_roughly(&s->path->ground, wrapping_add(s->origin.x, rescale(u, LOCAL_Q, 16)),
                         &ground);
    int32_t c_q15 = take_slope(s->path, &ground, footing);
    int32_t drop_q23 = mul_short(rescale(s->path->radius, 16, 24), c_q15);
    footing->wheel->x = u - mul_short(drop_q23, footing->k_q14);
    footing->wheel->y = s->zero_height + ground.height + rescale(drop_q23, 23, LOCAL_Q);
}

/* A rough c has the error e = 1 - c^2 - (c k)^2, and c (1 + e / 2) is good to 25 bits. */
NEVER_INLINE static void stand(const struct search *s, local u, struct footing *footing) {
    struct ground_sample ground;
    trundle_waves_sample(&s->path->ground, s->origin.x, u, &ground);
    int32_t c_q15 = take_slope(s->path, &ground, footing);
    int32_t k_q30 = rescale(ground.slope_q25, 25, 30);
    int32_t e_q30 = ONE(30) - c_q15 * c_q15 - square_q30(rescale(mul_short(k_q30, c_q15), 29, 30));
    int32_t drop_q25 = mul_short(rescale(s->path->radius, 16, 26), c_q15);
    drop_q25 += rescale(rescale(drop_q25, 25, 10) * rescale(e_q30, 30, 26), 10 + 26 + 1, 25);

    struct local_wheel *wheel = footing->wheel;
    wheel->spoke_x = round_to(mul_high_rough(drop_q25, k_q30) + 1, 23, LOCAL_Q);
    wheel->spoke_y = -round_to(drop_q25, 25, LOCAL_Q);
    wheel->x = u - wheel->spoke_x;
    wheel->y = s->zero_height + ground.height - wheel->spoke_y;
    wheel->piece = 0;
    wheel->on_wall = 0;
}

void trundle_gentle_touch(struct search *s) {
    struct footing footing;
    footing.wheel = &s->start;
    stand(s, 0, &footing);
}

/* miss / (rate 2^shift), to 13 bits, for a Q28 rate in (0, 8). */
NEVER_INLINE static local divide(int32_t miss, uint32_t rate_q28, int32_t shift) {
    /* Doubled to over 4, the rate has a reciprocal in Q18, and mul_short then leaves 2 bits extra.
     */
    for (shift++; rate_q28 <= ONE(30); shift--) {
        rate_q28 *= 2;
    }
    local step = mul_short(miss, (int32_t)rough_reciprocal(rate_q28) / 2);
    if (shift >= 0) {
        return step >> shift;
    }
    return clamp(step, -(LONGEST_STEP >> -shift), LONGEST_STEP >> -shift) * ONE(-shift);
}

/* Takes a step of at most last_step. */
static void follow_tangent(const struct footing *footing, local step) {
    struct local_wheel *wheel = footing->wheel;
    local move = round_to(step * footing->stretch_q13, 13, 0); /* the centre's */
    wheel->x += move;
    wheel->y += round_to(move * footing->k_q14, 14, 0);
    wheel->spoke_x += step - move;
    wheel->spoke_y += rescale((step - move) * footing->k_q14, 14, 0);
}

/* ---- Resting ---- */

ALWAYS_INLINE local step_to_x(const struct footing *footing, local x) {
    return divide(x - footing->wheel->x, (uint32_t)rescale(footing->stretch_q13, 13, 28), 0);
}

int32_t trundle_gentle_rest(const struct search *s, local x, struct local_wheel *wheel) {
    const trundle_prepared_path *prepared = &s->path->prepared;
    struct footing footing;
    footing.wheel = wheel;
    local u = x;
    local step = 0;
    int32_t rounds = 0;
    do {
        stand_roughly(s, u, &footing);
        step = step_to_x(&footing, x);
        u = clamp(u + step, x - prepared->max_spoke, x + prepared->max_spoke);
    } while (magnitude(step) > (uint32_t)prepared->last_step * NEAR &&
             ++rounds < MOST_ROUGH_ROUNDS);

    for (rounds = 0; rounds < MOST_EXACT_ROUNDS; rounds++) {
        stand(s, u, &footing);
        step = step_to_x(&footing, x);
        if (magnitude(step) <= (uint32_t)prepared->last_step) {
            follow_tangent(&footing, step);
            wheel->x = x;
            return 1;
        }
        u = clamp(u + step, x - prepared->max_spoke, x + prepared->max_spoke);
    }
    return 0;
}

/* ---- Reaching ---- */

/* Returned where Newton's step has no meaning: the wheel is far off, or is not heading outward. */
#define NO_STEP INT32_MIN

/* Lengths are shifted so that L is 30 bits long, which gives a toy and a train the same precision.
 */
NEVER_INLINE static local step_to_circle(const struct search *s, const struct footing *footing) {
    const trundle_link *link = s->link;
    const uint32_t limit = (uint32_t)(link->length + link->length / 4);
    local dx = (s->trial.x - s->pivot_x) * s->direction;
    local dy = s->trial.y - s->pivot_y;
    if ((uint32_t)dx > limit || magnitude(dy) > (uint32_t)link->length) {
        return NO_STEP;
    }
    int32_t dx_q30 = dx << link->shift;
    int32_t dy_q30 = (int32_t)((uint32_t)dy << link->shift);
    int32_t outward_q14 = rescale(dx_q30, 30, 14) +
                          rescale(rescale(dy_q30, 30, 14) * footing->k_q14 * s->direction, 28, 14);
    if (outward_q14 < ONE(14) / 8 || outward_q14 >= 2 * ONE(14)) {
        return NO_STEP;
    }
    int32_t miss = link->length_squared - square_q30(dx_q30) - square_q30(dy_q30);
    uint32_t rate_q28 =
        (uint32_t)(outward_q14 * footing->stretch_q13) * 4; /* twice their product */
    return divide(miss, rate_q28, (int32_t)link->shift) * s->direction;
}

/* Whether the path stays inside the circle until s->trial. With slopes up to S, it lies in the
 * parallelogram that has s->start and s->trial for corners, and sides of slope +-S. The circle is
 * convex, so it is enough that the other two corners are inside. */
COMPACT static int32_t is_first_crossing(const struct search *s) {
    const q16 slope = greatest(s->path->ground.max_slope, Q16_ONE / 4);
    const local half_run = (s->trial.x - s->pivot_x) * s->direction / 2;
    const local middle_y = (s->start.y - s->pivot_y) / 2 + (s->trial.y - s->pivot_y) / 2;
    /* From the middle to the upper corner */
    const local along =
        clamp(trundle_muldiv(s->trial.y - s->start.y, Q16_ONE / 2, slope), -half_run, half_run);
    const local up = trundle_muldiv(half_run, slope, Q16_ONE);
    return trundle_excess(s->link, half_run + along, middle_y + up) < 0 &&
           trundle_excess(s->link, half_run - along, middle_y - up) < 0;
}

/* A chord of slope k spans about L (1 - k^2 / 2), and k^2 is about a quarter of its limit. */
ALWAYS_INLINE local first_guess(const struct search *s) {
    const trundle_prepared_ground *ground = &s->path->ground;
    const local length = s->link->length;
    const int32_t slope_q4 = rescale(ground->max_slope, 16, 4);
    local u = s->pivot_x + (length - (length >> (8 + 3)) * slope_q4 * slope_q4) * s->direction;
    /* Within one feature, both wheels lean the same way. */
    return length < local_length(ground->feature_size) ? u + s->start.spoke_x : u;
}

int32_t trundle_gentle_reach(struct search *s) {
    const uint32_t last_step = (uint32_t)s->path->prepared.last_step;
    struct footing footing;
    footing.wheel = &s->trial;
    local u = first_guess(s);
    local step = 0;
    int32_t rounds = 0;
    do {
        stand_roughly(s, u, &footing);
        step = step_to_circle(s, &footing);
        u += step == NO_STEP ? 0 : step;
    } while (magnitude(step) > last_step * NEAR && ++rounds < MOST_ROUGH_ROUNDS);

    while (s->rounds < MOST_EXACT_ROUNDS) {
        stand(s, u, &footing);
        note_trial(s);
        step = step_to_circle(s, &footing);
        if (step == NO_STEP) {
            /* Take the centre to where the guess wanted it. */
            step = first_guess(s) - s->trial.x;
        } else if (magnitude(step) <= last_step &&
                   step * step <= TANGENT_ERROR / 2 * (s->link->length / 2)) {
            /* That also keeps the circle's own curvature, 1 / L, from mattering. From a pivot on a
             * path no steeper than 1, the distance only grows, and there is one crossing. */
            follow_tangent(&footing, step);
            return (s->path->ground.max_slope <= Q16_ONE && s->start.y == s->pivot_y) ||
                   is_first_crossing(s);
        }
        u += step;
    }
    return 0;
}
