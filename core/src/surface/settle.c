/* The angles at which every wheel touches.
 *
 * Each wheel asks a lift E of the origin, which depends on the pitch p and on its own axle's roll
 * r. All must ask the same. If a wheel touches at P, on a plane with normal n = (-g.x, 1, -g.z),
 * then moving it by dP changes E by -n . dP. Pitch turns it about the level right R, and roll about
 * the spine S, so
 *
 *     A = dE/dp = -n . (R x P)        B = dE/dr = -n . (S x P)
 *
 * Newton's method takes each axle first. Its two wheels agree if the roll changes by
 *
 *     dr = -(E_left - E_right + (A_left - A_right) dp) / (B_left - B_right)
 *
 * and that leaves the axle one lift and one rate, E + A dp. Then dp makes the front axle's lift
 * that of the rear, or a trailer's that of its hitch.
 *
 * E has a kink wherever a touch changes triangles, and on rough ground Newton's method can circle
 * one. Then the same steps are taken one angle at a time, each inside a bracket.
 *
 * Either way, a pose is accepted only after a full search under every wheel has found it within
 * its tolerance, about 1 LSB. Angles stay short of upright, and slopes under 512. The rates steer
 * the search and have no say in that, so they are rough. */
#include "chassis.h"

/* Units, at most 1 LSB: how far from resting a wheel may be, on level ground. */
#define TOLERANCE 32

#define QUICK_ROUNDS 5   /* of Newton's method, in which touches are only followed */
#define NEWTON_ROUNDS 10 /* in all */
#define MOST_ROUNDS 128  /* with those in brackets */

/* A step this many times its bracket shows a jump, as at a cliff, and not a root. */
#define JUMP 64

#define MOST_TILT (ONE(30) - ONE(22)) /* Q32 turns: just short of upright */
#define MOST_STEP ONE(28)             /* a sixteenth of a turn */

/* A rate is in units for each 2^-(this + n) radians, where no touch has a slope of 16 2^n. */
#define RATE_Q 5
#define RADIAN_IN_TURNS_Q17 20861 /* 2^17 / 2 pi */

/* The change of angle, in Q32 turns, that takes away an excess of lift at a rate. */
static int32_t step_for(int32_t excess, const struct rough_divisor *rate, int32_t n) {
    int32_t radians_q31 = trundle_rough_quotient(excess, rate, 31 - RATE_Q - n, ONE(30));
    return -mul_short(radians_q31, RADIAN_IN_TURNS_Q17);
}

/* ---- The first guess ---- */

/* rise / run in Q15, held within +-1. */
static int32_t gradient_of(int32_t rise, int32_t run) {
    struct rough_divisor by_run;
    trundle_rough_divisor(run, &by_run);
    return trundle_rough_quotient(rise, &by_run, 15, ONE(15));
}

/* In Q32 turns, within 0.001 rad: atan t = t (0.9954 - 0.2887 t^2 + 0.0793 t^4). */
NEVER_INLINE static int32_t rough_arctangent(int32_t t_q15) {
    int32_t square_q15 = (t_q15 * t_q15) >> 15;
    int32_t inner_q15 = 9460 - ((2599 * square_q15) >> 15);
    int32_t ratio_q15 = 32617 - ((inner_q15 * square_q15) >> 15);
    return mul_short(t_q15 * ratio_q15, RADIAN_IN_TURNS_Q17) * 2;
}

/* The height of a wheel's centre over a plane of slope g is about R (1 + g^2 / 2). */
static int32_t centre_height(const struct disc *disc) {
    int32_t g_x_q7 = rescale(disc->touch.slope.x, SLOPE_Q, 7);
    int32_t g_z_q7 = rescale(disc->touch.slope.z, SLOPE_Q, 7);
    int32_t is_gentle = (magnitude(g_x_q7) | magnitude(g_z_q7)) < ONE(7);
    int32_t square_q14 = is_gentle ? g_x_q7 * g_x_q7 + g_z_q7 * g_z_q7 : ONE(14);
    return disc->touch.ground + disc->radius + mul_short(2 * disc->radius, square_q14);
}

/* Starts a wheel where it would stand on level ground, or nearer the origin if that has none. */
static int32_t start_disc(struct chassis *chassis, struct disc *disc, int32_t x, int32_t z) {
    struct patch *patch = &chassis->patch;
    for (int32_t quarters = 4; quarters >= 0; quarters--) {
        if (trundle_disc_start(disc, patch, patch->x + (x >> 2) * quarters,
                               patch->z + (z >> 2) * quarters)) {
            return 1;
        }
    }
    return 0;
}

/* Takes the ground to be a plane through the heights under the wheels. */
NEVER_INLINE HOT static int32_t guess(struct chassis *chassis) {
    const int32_t cosine_q15 = chassis->heading_q15.x;
    const int32_t sine_q15 = -chassis->heading_q15.z;
    int32_t heights[2]; /* of the two ends of the spine */
    int32_t crossfalls_q15[2];
    heights[0] = 0;
    heights[1] = chassis->height;
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        struct axle *axle = &chassis->axles[i];
        struct disc *discs = axle->discs;
        int32_t along = trundle_scale_q30(axle->along, chassis->spine->cosine);
        int32_t x = mul_short(2 * along, cosine_q15);
        int32_t z = -mul_short(2 * along, sine_q15);
        int32_t right_x = mul_short(2 * axle->half_track, sine_q15);
        int32_t right_z = mul_short(2 * axle->half_track, cosine_q15);
        if (!start_disc(chassis, &discs[LEFT], x - right_x, z - right_z) ||
            !start_disc(chassis, &discs[RIGHT], x + right_x, z + right_z)) {
            return 0;
        }
        int32_t left = centre_height(&discs[LEFT]) >> 1;
        int32_t right = centre_height(&discs[RIGHT]) >> 1;
        heights[i] = left + right;
        crossfalls_q15[i] = gradient_of(left - right, axle->half_track);
    }
    const trundle_spine *spine = chassis->spine;
    int32_t rise =
        (heights[1] >> 1) - (heights[0] >> 1) - scale_q14(spine->length >> 1, spine->sine);
    int32_t t_q15 = gradient_of(rise, scale_q14(spine->length >> 1, spine->cosine));
    chassis->pitch = clamp(spine->level_pitch + rough_arctangent(t_q15), -MOST_TILT, MOST_TILT);
    /* On a plane, tan r = crossfall cos p, and cos p is about 1 - 3/8 t^2. */
    int32_t cosine_p_q15 = ONE(15) - 3 * ((t_q15 * t_q15) >> (15 + 3));
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        chassis->axles[i].roll = rough_arctangent((crossfalls_q15[i] * cosine_p_q15) >> 15);
    }
    return 1;
}

/* ---- Rates ---- */

struct rates {
    int32_t pitch, roll; /* A and B */
};

/* n */
HOT static int32_t rate_halvings(const struct chassis *chassis) {
    uint32_t slopes = 0;
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        const struct disc *discs = chassis->axles[i].discs;
        slopes |= steepness_of(&discs[LEFT].touch.slope) | steepness_of(&discs[RIGHT].touch.slope);
    }
    int32_t n = 0;
    while (slopes >> n >= 16 * ONE(SLOPE_Q)) {
        n++;
    }
    return n;
}

NEVER_INLINE static void find_rates(const struct chassis *chassis, const struct touch *touch,
                                    int32_t n, struct rates *rates) {
    const int32_t s_x = chassis->spine_q15.x;
    const int32_t s_y = chassis->spine_q15.y;
    const int32_t s_z = chassis->spine_q15.z;
    const int32_t h_x = chassis->heading_q15.x;
    const int32_t h_z = chassis->heading_q15.z;
    const int32_t g_x = touch->slope.x >> (SLOPE_Q - 11 + n);
    const int32_t g_z = touch->slope.z >> (SLOPE_Q - 11 + n);
    /* Twice P, so that a product with a Q15 is in units. One more with a Q11 is a rate. */
    const int32_t x = 2 * (touch->point.x - chassis->patch.x);
    const int32_t y = 2 * touch->point.y;
    const int32_t z = 2 * (touch->point.z - chassis->patch.z);

    /* R x P = (-y h_x, x h_x + z h_z, -y h_z) */
    rates->pitch = -((mul_short(x, h_x) + mul_short(z, h_z)) >> (RATE_Q + n)) -
                   mul_short(mul_short(y, h_x), g_x) - mul_short(mul_short(y, h_z), g_z);
    rates->roll = mul_short(mul_short(z, s_y) - mul_short(y, s_z), g_x) -
                  ((mul_short(x, s_z) - mul_short(z, s_x)) >> (RATE_Q + n)) +
                  mul_short(mul_short(y, s_x) - mul_short(x, s_y), g_z);
}

/* What an axle would do if it rolled until its wheels agreed. */
struct balance {
    int32_t roll_step;  /* Q32 turns */
    int32_t coupling;   /* Q12: dr / dp */
    int32_t lift, rate; /* E and A */
};

static int32_t mismatch_of(const struct axle *axle) {
    return (lift_of(&axle->discs[LEFT].touch) >> 1) - (lift_of(&axle->discs[RIGHT].touch) >> 1);
}

static void find_balance(const struct chassis *chassis, const struct axle *axle, int32_t n,
                         struct balance *balance) {
    struct rates left;
    struct rates right;
    find_rates(chassis, &axle->discs[LEFT].touch, n, &left);
    find_rates(chassis, &axle->discs[RIGHT].touch, n, &right);
    struct rough_divisor apart;
    trundle_rough_divisor((left.roll - right.roll) / 2, &apart);
    int32_t mismatch = mismatch_of(axle);
    balance->roll_step = step_for(mismatch, &apart, n);
    balance->coupling = trundle_rough_quotient((right.pitch - left.pitch) / 2, &apart, 12, ONE(14));
    /* The left wheel makes up this share of the difference. */
    int32_t share_q15 = trundle_rough_quotient(left.roll / 2, &apart, 15, ONE(15));
    balance->lift = lift_of(&axle->discs[LEFT].touch) - 4 * mul_short(mismatch, share_q15);
    balance->rate = left.pitch - 2 * mul_short(left.pitch - right.pitch, share_q15);
}

/* How much higher the front of the spine asks the origin to be than the rear does. Pitching up
 * takes this away, by the step that is returned. */
static int32_t pitch_step(const struct chassis *chassis, struct balance balances[2],
                          int32_t *excess) {
    const int32_t n = rate_halvings(chassis);
    find_balance(chassis, &chassis->axles[0], n, &balances[0]);
    if (chassis->axle_count > 1) {
        find_balance(chassis, &chassis->axles[1], n, &balances[1]);
    } else {
        balances[1].lift = chassis->height;
        balances[1].rate = 0;
    }
    *excess = balances[1].lift / 2 - balances[0].lift / 2;
    struct rough_divisor rate;
    trundle_rough_divisor((balances[1].rate - balances[0].rate) / 2, &rate);
    return step_for(*excess, &rate, n);
}

/* ---- Acceptance ---- */

/* A lift over `facing` is a gap, and rounding in plan counts for more as the ground steepens. */
NEVER_INLINE static int32_t tolerance_of(const struct touch *touch) {
    int32_t steepness = (int32_t)(steepness_of(&touch->slope) / 4);
    int32_t scale_q8 = rescale(least(touch->facing, ONE(SLOPE_Q)) + steepness, SLOPE_Q, 8);
    return (scale_q8 * TOLERANCE) >> 8;
}

/* Whether one height of the origin suits every wheel. If it is free, it moves there. */
HOT static int32_t wheels_agree(struct chassis *chassis) {
    int32_t low = chassis->axle_count == 1 ? chassis->height : INT32_MIN;
    int32_t high = chassis->axle_count == 1 ? chassis->height : INT32_MAX;
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        for (int32_t side = LEFT; side <= RIGHT; side++) {
            const struct touch *touch = &chassis->axles[i].discs[side].touch;
            int32_t tolerance = tolerance_of(touch);
            low = greatest(low, lift_of(touch) - tolerance);
            high = least(high, lift_of(touch) + tolerance);
            if (low > high) {
                return 0;
            }
        }
    }
    chassis->height = low + (high - low) / 2;
    return 1;
}

/* Returns 1 if it changed a touch. */
static int32_t search_axle(struct chassis *chassis, struct axle *axle) {
    int32_t left = trundle_disc_search(&axle->discs[LEFT], &chassis->patch);
    return trundle_disc_search(&axle->discs[RIGHT], &chassis->patch) | left;
}

/* The worst that the searches found: to be off the map says more than to be steep. */
static trundle_status status_of_wheels(const struct chassis *chassis) {
    trundle_status status = TRUNDLE_OK;
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        for (int32_t side = LEFT; side <= RIGHT; side++) {
            trundle_status own = chassis->axles[i].discs[side].status;
            status = own != TRUNDLE_OK && status != TRUNDLE_OFF_SURFACE ? own : status;
        }
    }
    return status;
}

/* ---- All the angles at once ---- */

HOT static int32_t tilted(int32_t angle, int32_t step) {
    return clamp(angle + clamp(step, -MOST_STEP, MOST_STEP), -MOST_TILT, MOST_TILT);
}

NEVER_INLINE HOT static void take_newton_step(struct chassis *chassis) {
    struct balance balances[2];
    int32_t excess;
    int32_t step = pitch_step(chassis, balances, &excess);
    chassis->pitch = tilted(chassis->pitch, step);
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        int32_t following = mul_short(step, balances[i].coupling) * ONE(16 - 12);
        chassis->axles[i].roll = tilted(chassis->axles[i].roll, balances[i].roll_step + following);
    }
}

NEVER_INLINE HOT static int32_t by_newton(struct chassis *chassis) {
    for (;;) {
        chassis->rounds++;
        trundle_chassis_pitch(chassis);
        for (int32_t i = 0; i < chassis->axle_count; i++) {
            trundle_chassis_move(chassis, &chassis->axles[i]);
        }
        int32_t do_agree = wheels_agree(chassis);
        if (do_agree || chassis->rounds > QUICK_ROUNDS) {
            for (int32_t i = 0; i < chassis->axle_count; i++) {
                if (search_axle(chassis, &chassis->axles[i])) {
                    do_agree = wheels_agree(chassis);
                }
            }
            if (do_agree) {
                return 1;
            }
        }
        if (chassis->rounds == NEWTON_ROUNDS) {
            return 0;
        }
        take_newton_step(chassis);
    }
}

/* ---- One angle at a time ----
 *
 * An upright axle has its left wheel a track above the right, and over the same ground. So between
 * upright one way and the other there is a roll at which they agree, and likewise for the pitch. */

struct bracket {
    int32_t low, high;
    uint32_t last_step; /* its size */
};

static void open_bracket(struct bracket *bracket) {
    bracket->low = -MOST_TILT;
    bracket->high = MOST_TILT;
    bracket->last_step = UINT32_MAX;
}

/* Moves an angle up if the excess is positive, else down: by Newton's step if that is inside the
 * bracket and shorter than the last, else half way to the bracket's end. Returns 0 if there is
 * nothing left to try. */
COMPACT static int32_t close_in(struct bracket *bracket, int32_t *angle, int32_t excess,
                                int32_t step) {
    if (excess > 0) {
        bracket->low = *angle;
    } else {
        bracket->high = *angle;
    }
    uint32_t width = (uint32_t)(bracket->high - bracket->low);
    if (width <= 1 + magnitude(step) / JUMP) {
        return 0;
    }
    int32_t next = tilted(*angle, step);
    if (magnitude(step) > bracket->last_step - bracket->last_step / 4 || next <= bracket->low ||
        next >= bracket->high) {
        next = tilted(*angle, ((bracket->low + bracket->high) >> 1) - *angle);
    }
    bracket->last_step = magnitude(next - *angle);
    *angle = next;
    return 1;
}

struct brackets {
    struct bracket pitch, rolls[2];
};

enum { NO_ANGLE = -1, PITCH = 2 }; /* an axle's roll has its index */

/* Changes an angle, and says which. Rolls come first, but only until they are right enough to show
 * which way the pitch must go. */
COMPACT static int32_t change_an_angle(struct chassis *chassis, struct brackets *brackets) {
    struct balance balances[2];
    int32_t excess;
    int32_t step = pitch_step(chassis, balances, &excess);
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        struct axle *axle = &chassis->axles[i];
        int32_t tolerance =
            least(tolerance_of(&axle->discs[LEFT].touch), tolerance_of(&axle->discs[RIGHT].touch));
        int32_t mismatch = mismatch_of(axle);
        if (magnitude(mismatch) > (uint32_t)greatest(tolerance, (int32_t)magnitude(excess)) / 4 &&
            close_in(&brackets->rolls[i], &axle->roll, mismatch, balances[i].roll_step)) {
            return i;
        }
    }
    open_bracket(&brackets->rolls[0]);
    open_bracket(&brackets->rolls[1]);
    return close_in(&brackets->pitch, &chassis->pitch, excess, step) ? PITCH : NO_ANGLE;
}

COMPACT static int32_t by_brackets(struct chassis *chassis) {
    struct brackets brackets;
    open_bracket(&brackets.pitch);
    open_bracket(&brackets.rolls[0]);
    open_bracket(&brackets.rolls[1]);
    do {
        const int32_t changed = change_an_angle(chassis, &brackets);
        if (changed == NO_ANGLE || ++chassis->rounds > MOST_ROUNDS) {
            return 0;
        }
        trundle_chassis_pitch(chassis);
        for (int32_t i = 0; i < chassis->axle_count; i++) {
            if (changed == PITCH || changed == i) {
                trundle_chassis_move(chassis, &chassis->axles[i]);
                search_axle(chassis, &chassis->axles[i]);
            }
        }
    } while (!wheels_agree(chassis));
    return 1;
}

HOT trundle_status trundle_chassis_settle(struct chassis *chassis) {
    if (!guess(chassis)) {
        return chassis->patch.lack;
    }
    int32_t is_settled = by_newton(chassis) || by_brackets(chassis);
    trundle_status status = status_of_wheels(chassis);
    if (is_settled || status == TRUNDLE_OFF_SURFACE) {
        return status;
    }
    return chassis->axle_count == 1 && magnitude(chassis->pitch) >= MOST_TILT - MOST_STEP
               ? TRUNDLE_OUT_OF_REACH
               : TRUNDLE_STEEP;
}
