/* The height and angles at which every wheel rests.
 *
 * 1. The heights under the wheels give a first guess.
 * 2. Newton's method closes the gaps. Tyres follow their planes until all rest on those, and are
 *    then searched, which on smooth ground only confirms it.
 * 3. A gap has a kink where a tyre changes triangles, and a jump where its side meets a wall.
 *    Newton's method can circle one. Then ever smaller simplices enclose a pose, and it is tried
 *    again from each.
 *
 * Whichever finds it, a pose is accepted only when a search has found every tyre to rest. */
#include "chassis.h"

#define QUICK_ROUNDS 4   /* of Newton's method, in which tyres need not be searched */
#define NEWTON_ROUNDS 12 /* in all, from the guess */
#define POLISH_ROUNDS 4  /* from a simplex */
#define MOST_ROUNDS 4096 /* of every kind */

#define MOST_STEP_Q28 ONE(26) /* rad */

/* ---- The first guess ---- */

/* In Q32 turns, within 0.001 rad: atan t = t (0.9954 - 0.2887 t^2 + 0.0793 t^4). */
static int32_t rough_arctangent(int32_t t_q15) {
    TRUNDLE_ASSERT(magnitude(t_q15) <= ONE(15));
    const int32_t square_q15 = (t_q15 * t_q15) >> 15;
    const int32_t inner_q15 = 9460 - ((2599 * square_q15) >> 15);
    const int32_t ratio_q15 = 32617 - ((inner_q15 * square_q15) >> 15);
    return rough_turns_of(rescale(t_q15 * ratio_q15, 30, 28));
}

/* Starts a tyre near where it would stand on level ground, or nearer the origin if that has none.
 * Returns the height of its centre. */
static int32_t start_tyre(struct chassis *chassis, int32_t wheel, int32_t inboard) {
    const trundle_hub *hub = &chassis->linkage->hubs[wheel];
    const struct direction *heading = &chassis->heading;
    struct patch *patch = &chassis->patch;
    const int32_t right = hub->z < 0 ? hub->z + inboard : hub->z - inboard;
    const int32_t x = scale_q14(hub->x, heading->cosine) + scale_q14(right, heading->sine);
    const int32_t z = scale_q14(right, heading->cosine) - scale_q14(hub->x, heading->sine);
    int32_t height = TRUNDLE_NO_HEIGHT;
    for (int32_t quarters = 4; quarters >= 0 && height == TRUNDLE_NO_HEIGHT; quarters--) {
        height = trundle_tyre_start(&chassis->tyres[wheel], patch, patch->x + (x >> 2) * quarters,
                                    patch->z + (z >> 2) * quarters);
    }
    return height;
}

/* A wheel that is raised leans inwards, and its foot swings out. So one that is close beside a kerb
 * could stand on top of it too. The heights are read a little inboard, to find it beside. */
static int32_t guess(struct chassis *chassis, int32_t unknowns[]) {
    const trundle_linkage *linkage = chassis->linkage;
    const trundle_hub *rear = &linkage->hubs[RIGHT];
    const int32_t inboard = least(rear->radius, rear->z) / 4 + rear->z / 32;
    int32_t lifts[TRUNDLE_MAX_WHEELS];
    for (int32_t i = 0; i < linkage->wheel_count; i++) {
        const int32_t height = start_tyre(chassis, i, inboard);
        if (height == TRUNDLE_NO_HEIGHT) {
            return 0;
        }
        lifts[i] =
            clamp(height, -ONE(29), ONE(29)) - linkage->hubs[i].y - chassis->unknowns[HEIGHT];
    }
    trundle_chassis_lift(chassis, lifts, inboard, unknowns);

    /* Those are gradients. On a plane, tan r = crossfall cos p, and cos p is about 1 - 3/8 t^2. */
    int32_t cosine_q15 = ONE(15);
    for (int32_t i = PITCH; i < linkage->unknown_count; i++) {
        const int32_t t_q15 = clamp(round_to(unknowns[i], 28, 15), -ONE(15), ONE(15));
        unknowns[i] = rough_arctangent((t_q15 * cosine_q15) >> 15);
        cosine_q15 -= i == PITCH ? 3 * ((t_q15 * t_q15) >> (15 + 3)) : 0;
    }
    return 1;
}

/* ---- Newton's method ---- */

static int32_t do_all_rest(const struct chassis *chassis) {
    int32_t do_rest = 1;
    for (int32_t i = 0; i < chassis->linkage->wheel_count; i++) {
        do_rest &= chassis->tyres[i].does_rest;
    }
    return do_rest;
}

static void search_tyres(struct chassis *chassis, int32_t only_pinned) {
    for (int32_t i = 0; i < chassis->linkage->wheel_count; i++) {
        struct tyre *tyre = &chassis->tyres[i];
        if (!tyre->is_searched && (!only_pinned || (tyre->is_rough && tyre->is_pinned))) {
            trundle_tyre_search(tyre, &chassis->patch);
        }
    }
}

/* The sum of the gaps' sizes, over 8. */
static uint32_t miss_of(const struct chassis *chassis) {
    uint32_t miss = 0;
    for (int32_t i = 0; i < chassis->linkage->wheel_count; i++) {
        miss += magnitude(chassis->tyres[i].gap) / 8;
    }
    return miss;
}

/* Newton's step, halved until no hinge turns too far. */
static void find_step(const struct chassis *chassis, int32_t step[]) {
    const int32_t count = chassis->linkage->unknown_count;
    trundle_chassis_balance(chassis, step);
    uint32_t turns = 0;
    for (int32_t i = PITCH; i < count; i++) {
        turns |= magnitude(step[i]);
    }
    int32_t halvings = 0;
    while (turns >> halvings >= MOST_STEP_Q28) {
        halvings++;
    }
    step[HEIGHT] >>= halvings;
    for (int32_t i = PITCH; i < count; i++) {
        step[i] = rough_turns_of(step[i] >> halvings);
    }
}

/* From where the chassis is. A step that widens the gaps is halved. */
static int32_t by_newton(struct chassis *chassis, int32_t quick_rounds, int32_t rounds) {
    const int32_t count = chassis->linkage->unknown_count;
    const uint32_t far = (uint32_t)chassis->tyres[0].radius / (8 * 16);
    int32_t step[MOST_UNKNOWNS];
    uint32_t least_miss = UINT32_MAX;
    uint32_t last_miss = UINT32_MAX;
    for (int32_t round = 1;; round++) {
        const int32_t is_sure = round > quick_rounds || do_all_rest(chassis);
        if (is_sure || last_miss > far) {
            search_tyres(chassis, !is_sure);
        }
        if (is_sure && do_all_rest(chassis)) {
            return 1;
        }
        if (round == rounds) {
            return 0;
        }
        last_miss = miss_of(chassis);
        int32_t next[MOST_UNKNOWNS];
        if (is_sure && last_miss >= least_miss && last_miss > TOLERANCE) {
            for (int32_t i = 0; i < count; i++) {
                step[i] /= 2;
                next[i] = chassis->unknowns[i] - step[i];
            }
        } else {
            least_miss = is_sure ? last_miss : UINT32_MAX;
            find_step(chassis, step);
            for (int32_t i = 0; i < count; i++) {
                next[i] = chassis->unknowns[i] + step[i];
            }
        }
        trundle_chassis_move(chassis, next);
    }
}

/* ---- Simplices ---- */

static int32_t do_all_lean(struct chassis *chassis) {
    for (int32_t i = 0; i < chassis->linkage->wheel_count; i++) {
        struct tyre *tyre = &chassis->tyres[i];
        if (!tyre->does_rest) {
            trundle_tyre_try_sides(tyre, &chassis->patch);
        }
        if (!tyre->does_rest) {
            return 0;
        }
    }
    return 1;
}

/* The least distance between two wheels, or so. */
static int32_t least_span(const trundle_linkage *linkage) {
    int32_t span = INT32_MAX;
    for (int32_t i = 0; i < linkage->wheel_count; i++) {
        const trundle_hub *hub = &linkage->hubs[i];
        const int32_t arm = (int32_t)magnitude(hub->x - linkage->hinges[hub->hinge].x);
        span = least(span, 2 * (int32_t)magnitude(hub->z));
        span = arm != 0 ? least(span, greatest(2 * arm, ONE(14))) : span;
    }
    return span;
}

COMPACT static int32_t by_simplices(struct chassis *chassis, int32_t start[]) {
    for (int32_t size = least_span(chassis->linkage) / 16; size > 1; size /= 4) {
        trundle_chassis_move(chassis, start);
        if (!trundle_chassis_enclose(chassis, size, MOST_ROUNDS)) {
            return 0;
        }
        trundle_copy(start, chassis->unknowns, sizeof chassis->unknowns);
        if ((size <= 2 * TOLERANCE && do_all_lean(chassis)) ||
            by_newton(chassis, 0, POLISH_ROUNDS)) {
            return 1;
        }
    }
    return 0;
}

/* ---- The verdict ---- */

/* The worst of the tyres': to be off the ground says more than to be steep. */
static trundle_status status_of_tyres(struct chassis *chassis) {
    trundle_status status = TRUNDLE_OK;
    for (int32_t i = 0; i < chassis->linkage->wheel_count && status != TRUNDLE_OFF_SURFACE; i++) {
        const struct tyre *tyre = &chassis->tyres[i];
        const trundle_status own =
            tyre->is_near_verge ? trundle_tyre_status(tyre, &chassis->patch) : TRUNDLE_OK;
        status = own != TRUNDLE_OK ? own : status;
    }
    return status;
}

/* The limits on the angles see to this, unless the body rolls about a spine that slopes. */
static int32_t is_upright(const struct chassis *chassis) {
    if (chassis->linkage->spine_pitch == 0) {
        return 1;
    }
    trundle_transform3 body;
    trundle_chassis_body(chassis, 0, &body);
    return body.up.y > 0;
}

trundle_status trundle_chassis_settle(struct chassis *chassis) {
    const trundle_linkage *linkage = chassis->linkage;
    int32_t start[MOST_UNKNOWNS];
    if (!guess(chassis, start)) {
        return chassis->patch.lack;
    }
    trundle_chassis_move(chassis, start);
    if (by_newton(chassis, QUICK_ROUNDS, NEWTON_ROUNDS) || by_simplices(chassis, start)) {
        const trundle_status status = status_of_tyres(chassis);
        return status != TRUNDLE_OK || is_upright(chassis) ? status : TRUNDLE_STEEP;
    }
    search_tyres(chassis, 0);
    if (status_of_tyres(chassis) == TRUNDLE_OFF_SURFACE) {
        return TRUNDLE_OFF_SURFACE;
    }
    const int32_t does_hang = linkage->is_towed && !chassis->tyres[LEFT].cuts_ground &&
                              chassis->unknowns[PITCH] + linkage->spine_pitch > MOST_TILT / 4 * 3;
    return does_hang ? TRUNDLE_OUT_OF_REACH : TRUNDLE_STEEP;
}
