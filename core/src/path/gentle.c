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
#define MOST_EXACT_ROUNDS 9

/* After a rough step of under this many last steps, the next is likely to be the last. */
#define NEAR 64

/* What the tangent may miss by. */
#define TANGENT_ERROR (LOCAL_LSB / 5)

/* A longer step has strayed. Over so few rounds, this keeps every x within a local. */
#define LONGEST_STEP (32 * LOCAL_METRE)

/* Returned where Newton's step has no meaning: the wheel is far off, or is not heading outward. */
#define NO_STEP INT32_MIN

/* The wheel on a contact, and how it moves. */
struct footing {
    const struct search *s;
    struct local_wheel *wheel;
    local u;
    int32_t k_q14;
    int32_t stretch_q13;
    local wanted_x; /* in resting */
};

/* With C the ground's curvature, K its greatest wavenumber and t = R C, a step s along the tangent
 * misses by at most s^2 / (1 - t) times C / 2 as the path bends, and t K / 2 as the contact slips
 * round the wheel. The second moves no centre, so it counts for half. */
COMPACT void trundle_gentle_prepare(trundle_path *path) {
    const trundle_prepared_ground *ground = &path->ground;
    const q16 t = path->prepared.tightness;
    if (ground->max_slope <= MOST_SLOPE && t <= MOST_TIGHTNESS) {
        q16 bending = 2 * ground->max_curvature + trundle_muldiv(t, Q16_ONE, ground->feature_size);
        /* The least keeps the step short enough for the 13 bits that it is known to. */
        bending = greatest(Q16_ONE / 2, trundle_muldiv(bending, Q16_ONE / 4, Q16_ONE - t));
        path->prepared.last_step =
            trundle_root(trundle_muldiv(TANGENT_ERROR * LOCAL_METRE, Q16_ONE, bending));
    }
}

/* Fills in k and the stretch. Returns c in Q15, to 13 bits. */
HOT static int32_t take_slope(struct footing *footing, int32_t slope_q25, int32_t bend_q28) {
    const int32_t k_q14 = rescale(slope_q25, 25, 14);
    const int32_t bend_q14 =
        rescale(rescale(bend_q28, 28, 14) * footing->s->path->prepared.tightness, 30, 14);
    footing->k_q14 = k_q14;
    const int32_t c_q15 =
        rescale(rough_inverse_root(ONE(30) + (uint32_t)(k_q14 * k_q14) * 4), 16, 15);
    const int32_t cubed_q15 = rescale(rescale(c_q15 * c_q15, 30, 15) * c_q15, 30, 15);
    footing->stretch_q13 = ONE(13) + rescale(bend_q14 * cubed_q15, 29, 13);
    return c_q15;
}

/* The centre alone, to about a millimetre for a car. */
HOT static void stand_roughly(struct footing *footing) {
    const struct search *s = footing->s;
    struct ground_sample ground;
    sample_waves_roughly(&s->path->ground,
                         wrapping_add(s->origin.x, rescale(footing->u, LOCAL_Q, 16)), &ground);
    const int32_t c_q15 = take_slope(footing, ground.slope_q25, ground.bend_q28);
    const int32_t drop_q23 = mul_short(rescale(s->path->radius, 16, 24), c_q15);
    footing->wheel->y = s->zero_height + ground.height + rescale(drop_q23, 23, LOCAL_Q);
    footing->wheel->x = footing->u - mul_short(drop_q23, footing->k_q14);
}

/* A rough c has the error e = 1 - c^2 - (c k)^2, and c (1 + e / 2) is good to 25 bits. */
HOT static void stand(struct footing *footing) {
    const struct search *s = footing->s;
    struct ground_sample ground;
    trundle_waves_sample(&s->path->ground, s->origin.x, footing->u, &ground);
    const int32_t c_q15 = take_slope(footing, ground.slope_q25, ground.bend_q28);
    const int32_t k_q30 = rescale(ground.slope_q25, 25, 30);
    const int32_t e_q30 =
        ONE(30) - c_q15 * c_q15 - square_q30(rescale(mul_short(k_q30, c_q15), 29, 30));
    int32_t drop_q25 = mul_short(rescale(s->path->radius, 16, 26), c_q15);
    drop_q25 += rescale(rescale(drop_q25, 25, 10) * rescale(e_q30, 30, 26), 10 + 26 + 1, 25);

    struct local_wheel *wheel = footing->wheel;
    wheel->spoke_y = -round_to(drop_q25, 25, LOCAL_Q);
    wheel->y = s->zero_height + ground.height - wheel->spoke_y;
    wheel->spoke_x = round_to(mul_high_rough(drop_q25, k_q30) + 1, 23, LOCAL_Q);
    wheel->x = footing->u - wheel->spoke_x;
    wheel->piece = 0;
    wheel->on_wall = 0;
}

HOT void trundle_gentle_touch(struct search *s) {
    struct footing footing;
    footing.s = s;
    footing.wheel = &s->start;
    footing.u = 0;
    stand(&footing);
}

/* miss / (rate 2^shift), to 13 bits, for a Q28 rate in (0, 8). */
HOT static local divide(int32_t miss, uint32_t rate_q28, int32_t shift) {
    /* Doubled to over 4, the rate has a reciprocal in Q18. Halved, that is 1 bit too many here. */
    for (shift++; rate_q28 <= ONE(30); shift--) {
        rate_q28 *= 2;
    }
    local step = mul_short(miss, (int32_t)(rough_reciprocal(rate_q28) / 2));
    for (; shift < 0 && magnitude(step) < LONGEST_STEP; shift++) {
        step *= 2;
    }
    return shift > 0 ? step >> shift : step;
}

HOT static local step_to_x(const struct footing *footing) {
    /* Four times the stretch is nearly as large as `divide` will make it. */
    return divide(footing->wanted_x - footing->wheel->x,
                  (uint32_t)rescale(footing->stretch_q13, 13, 28 + 2), -2);
}

/* Lengths are shifted so that L is 30 bits long, which gives a toy and a train the same precision.
 */
HOT static local step_to_circle(const struct footing *footing) {
    const struct search *s = footing->s;
    const trundle_link *link = s->link;
    const local dx = s->trial.x - s->pivot_x;
    const local dy = s->trial.y - s->pivot_y;
    if ((uint32_t)(dx * s->direction) > (uint32_t)(link->length + (link->length >> 2)) ||
        magnitude(dy) > (uint32_t)link->length) {
        return NO_STEP;
    }
    const int32_t dx_q30 = (int32_t)((uint32_t)dx << link->shift);
    const int32_t dy_q30 = (int32_t)((uint32_t)dy << link->shift);
    const int32_t outward_q14 =
        (rescale(dx_q30, 30, 14) + rescale(rescale(dy_q30, 30, 14) * footing->k_q14, 28, 14)) *
        s->direction;
    if (outward_q14 < ONE(14) / 8 || outward_q14 >= 2 * ONE(14)) {
        return NO_STEP;
    }
    const int32_t miss = link->length_squared - square_q30(dx_q30) - square_q30(dy_q30);
    const uint32_t rate_q28 =
        (uint32_t)(outward_q14 * footing->stretch_q13) * 4; /* twice their product */
    return divide(miss * s->direction, rate_q28, (int32_t)link->shift);
}

/* Takes a step of at most last_step. */
ALWAYS_INLINE void follow_tangent(const struct footing *footing, local step) {
    struct local_wheel *wheel = footing->wheel;
    const local move = round_to(step * footing->stretch_q13, 13, 0); /* the centre's */
    wheel->x += move;
    wheel->y += round_to(move * footing->k_q14, 14, 0);
    wheel->spoke_x += step - move;
    wheel->spoke_y += rescale((step - move) * footing->k_q14, 14, 0);
}

/* Steps from footing->u until a step is short enough to be the last. Returns 0 if it strays. A
 * reach is told of each exact round. */
HOT static int32_t solve(struct footing *footing, local (*step_for)(const struct footing *footing),
                         uint32_t last_step, struct search *reach) {
    for (int32_t left = MOST_ROUGH_ROUNDS; left > 0; left--) {
        stand_roughly(footing);
        const local step = step_for(footing);
        if (magnitude(step) > LONGEST_STEP) {
            return 0;
        }
        footing->u += step;
        if (magnitude(step) <= last_step * NEAR) {
            break;
        }
    }
    for (int32_t left = MOST_EXACT_ROUNDS; left > 0; left--) {
        stand(footing);
        if (reach != NULL) {
            note_trial(reach);
        }
        const local step = step_for(footing);
        if (magnitude(step) <= last_step) {
            follow_tangent(footing, step);
            return 1;
        }
        if (magnitude(step) > LONGEST_STEP) {
            return 0;
        }
        footing->u += step;
    }
    return 0;
}

HOT int32_t trundle_gentle_rest(const struct search *s, local x, struct local_wheel *wheel) {
    struct footing footing;
    footing.s = s;
    footing.wheel = wheel;
    footing.u = x;
    footing.wanted_x = x;
    const int32_t is_found =
        solve(&footing, step_to_x, (uint32_t)s->path->prepared.last_step, NULL);
    wheel->x = x;
    return is_found;
}

/* Whether the path stays inside the circle until s->trial. With slopes up to S, it lies in the
 * parallelogram that has s->start and s->trial for corners, and sides of slope +-S. The circle is
 * convex, so it is enough that the other two corners are inside. */
COMPACT static int32_t is_first_crossing(const struct search *s) {
    const q16 slope = greatest(s->path->ground.max_slope, Q16_ONE / 4);
    const local half_run = (local)(magnitude(s->trial.x - s->pivot_x) / 2);
    const local middle_y = ((s->start.y - s->pivot_y) + (s->trial.y - s->pivot_y)) >> 1;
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

HOT int32_t trundle_gentle_reach(struct search *s) {
    uint32_t last_step = (uint32_t)s->path->prepared.last_step;
    /* The squared distance is no straight line either, which costs s^2 / 2 L. */
    while (last_step * last_step / 4 > (uint32_t)s->link->length) {
        last_step -= last_step / 4;
    }
    struct footing footing;
    footing.s = s;
    footing.wheel = &s->trial;
    footing.u = first_guess(s);
    if (!solve(&footing, step_to_circle, last_step, s)) {
        return 0;
    }
    /* From a pivot on a path no steeper than 1, the distance only grows: there is one crossing. */
    return (s->path->ground.max_slope <= Q16_ONE && s->start.y == s->pivot_y) ||
           is_first_crossing(s);
}
