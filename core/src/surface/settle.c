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

#define MOST_ROUNDS 8192 /* of every kind */

/* rad: Newton's method turns no hinge by this much at once. */
#define MOST_STEP_Q28 ONE(27)

/* ---- The first guess ---- */

/* In Q32 turns, within 0.001 rad: atan t = t (0.9954 - 0.2887 t^2 + 0.0793 t^4). */
static int32_t rough_arctangent(int32_t t_q15) {
    TRUNDLE_ASSERT(magnitude(t_q15) <= ONE(15));
    const int32_t square_q15 = (t_q15 * t_q15) >> 15;
    const int32_t inner_q15 = 9460 - ((2599 * square_q15) >> 15);
    const int32_t ratio_q15 = 32617 - ((inner_q15 * square_q15) >> 15);
    return rough_turns_of(rescale(t_q15 * ratio_q15, 30, 28));
}

/* Starts a tyre `inboard` of where it would stand on level ground, or nearer the origin if that has
 * none. Returns the height of its centre. */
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
 * could stand on top of it too. The heights are read a little inboard, to find it beside. Over
 * a radius up, its side could rest on something under the body, so there they are read again. */
HOT static int32_t guess(struct chassis *chassis, int32_t unknowns[]) {
    const trundle_linkage *linkage = chassis->linkage;
    const int32_t wheels = linkage->wheel_count;
    const int32_t count = linkage->unknown_count;
    TRUNDLE_ASSERT(wheels >= 2 && count > ROLL);
    int32_t lifts[TRUNDLE_MAX_WHEELS];
    for (int32_t is_again = 0; is_again <= 1; is_again++) {
        for (int32_t i = 0; i < wheels; i++) {
            const trundle_hub *hub = &linkage->hubs[i];
            if (is_again && lifts[i] - lifts[i ^ 1] <= hub->radius + linkage->inboard) {
                continue;
            }
            const int32_t height = start_tyre(chassis, i, is_again ? 0 : linkage->inboard);
            if (height == TRUNDLE_NO_HEIGHT) {
                return 0;
            }
            lifts[i] = clamp(height, -ONE(29), ONE(29)) - hub->y;
        }
    }
    /* The origin goes up with the first wheel, unless a hitch holds it. */
    const int32_t common = linkage->is_towed ? chassis->unknowns[HEIGHT] : lifts[0];
    for (int32_t i = 0; i < count; i++) {
        int64_t sum = 0;
        for (int32_t wheel = 0; wheel < wheels; wheel++) {
            const int32_t change = linkage->hubs[wheel].changes[i];
            if (change != 0 && lifts[wheel] != common) {
                sum += trundle_product(lifts[wheel] - common, change);
            }
        }
        unknowns[i] = clamp_wide(sum >> LIFT_BITS, ONE(29));
    }
    unknowns[HEIGHT] += common;

    /* Those are gradients. On a plane, tan r = crossfall cos p, and cos p is about 1 - 3/8 t^2. */
    int32_t cosine_q15 = ONE(15);
    for (int32_t i = PITCH; i < count; i++) {
        const int32_t t_q15 = clamp(round_to(unknowns[i], 28, 15), -ONE(15), ONE(15));
        unknowns[i] = rough_arctangent((t_q15 * cosine_q15) >> 15);
        cosine_q15 -= i == PITCH ? 3 * ((t_q15 * t_q15) >> (15 + 3)) : 0;
    }
    return 1;
}

/* ---- Newton's method ---- */

/* How hard to try. Each is a count of rounds from the start. */
struct effort {
    uint8_t
        quick; /* in which a tyre is searched only if it may be at rest, or its plane is stale */
    uint8_t plain; /* in which no tyre feels sideways */
    uint8_t most;
};

static const struct effort from_guess = {4, 12, 12};
static const struct effort from_simplex = {0, 0, 6};
static const struct effort along_valley = {0, 0, 40};

enum care {
    FOLLOW, /* each tyre follows its plane */
    RENEW,  /* those on rough ground are searched */
    SEARCH, /* all are searched */
    FEEL    /* those that do not rest also feel sideways */
};

/* After a long step, a tangent that a search found is stale. */
static enum care care_for(const struct effort *effort, int32_t round, int32_t has_gone_far) {
    if (round > effort->quick) {
        return round > effort->plain ? FEEL : SEARCH;
    }
    return has_gone_far ? RENEW : FOLLOW;
}

/* Finds every gap, with at least this care, and raises that to the care that it took. Returns
 * whether every tyre has been searched and found to rest. */
HOT static int32_t find_gaps(struct chassis *chassis, enum care *care) {
    struct tyre *const end = chassis->tyres + chassis->linkage->wheel_count;
    int32_t do_rest = 1;
    for (struct tyre *tyre = chassis->tyres; tyre != end; tyre++) {
        trundle_tyre_follow(tyre, &chassis->patch);
        do_rest &= tyre->does_rest;
    }
    if (*care < SEARCH && do_rest) {
        *care = SEARCH;
    }
    do_rest = *care >= SEARCH;
    for (struct tyre *tyre = chassis->tyres; tyre != end && *care != FOLLOW; tyre++) {
        if (!tyre->is_searched && (*care >= SEARCH || (tyre->is_rough && tyre->is_pinned))) {
            trundle_tyre_search(tyre, &chassis->patch);
        }
        if (*care == FEEL && !tyre->does_rest) {
            trundle_tyre_feel(tyre, &chassis->patch);
        }
        do_rest &= tyre->does_rest;
    }
    return do_rest;
}

/* The mean size of the gaps, or a little less. */
static uint32_t miss_of(const struct chassis *chassis) {
    uint32_t miss = 0;
    for (int32_t i = 0; i < chassis->linkage->wheel_count; i++) {
        miss += magnitude(chassis->tyres[i].gap) / 8;
    }
    return miss;
}

/* How often a step must be halved, to turn no hinge too far and not to raise the origin by more
 * than the size of the vehicle. */
static int32_t halvings_for(const trundle_linkage *linkage, const int32_t step[]) {
    const trundle_hub *last = &linkage->hubs[linkage->wheel_count - 1];
    const uint32_t size = magnitude(last->x) + (uint32_t)(last->z + last->radius);
    uint32_t turn_q28 = 0;
    for (int32_t i = PITCH; i < linkage->unknown_count; i++) {
        turn_q28 |= magnitude(step[i]);
    }
    int32_t halvings = 0;
    while (turn_q28 >> halvings >= MOST_STEP_Q28 || magnitude(step[HEIGHT]) >> halvings > size) {
        halvings++;
    }
    return halvings;
}

/* From where the chassis is. A step that widens the gaps is tried again at half the length, and the
 * next is then cut short too. `best` is left with the last state that narrowed them. */
HOT static int32_t by_newton(struct chassis *chassis, const struct effort *effort, int32_t best[]) {
    const trundle_linkage *linkage = chassis->linkage;
    const uint32_t far = (uint32_t)chassis->tyres[0].radius / 128;
    int32_t step[MOST_UNKNOWNS];
    int32_t halvings = 0;
    uint32_t least_miss = UINT32_MAX;
    uint32_t miss = UINT32_MAX;
    for (int32_t round = 1;; round++) {
        enum care care = care_for(effort, round, miss > far);
        if (find_gaps(chassis, &care)) {
            return 1;
        }
        if (round == effort->most || (round > 1 && chassis->is_on_end)) {
            return 0;
        }
        miss = miss_of(chassis);
        if (round > 1 && care >= SEARCH && miss >= least_miss && miss > TOLERANCE) {
            halvings = least(halvings + 1, 30);
        } else {
            least_miss = care >= SEARCH ? miss : UINT32_MAX;
            trundle_copy_words(best, chassis->unknowns, sizeof chassis->unknowns);
            trundle_chassis_balance(chassis, step);
            halvings = greatest(halvings - 1, halvings_for(linkage, step));
        }
        int32_t next[MOST_UNKNOWNS];
        next[HEIGHT] = best[HEIGHT] + (step[HEIGHT] >> halvings);
        for (int32_t i = PITCH; i < linkage->unknown_count; i++) {
            next[i] = best[i] + rough_turns_of(step[i] >> halvings);
        }
        trundle_chassis_move(chassis, next);
    }
}

/* ---- Simplices ---- */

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

/* Whether the angles go on from the second state to the third much as they came from the first. */
static int32_t goes_on(const trundle_linkage *linkage, const int32_t first[],
                       const int32_t second[], const int32_t third[]) {
    int64_t dot = 0;
    for (int32_t i = PITCH; i < linkage->unknown_count; i++) {
        dot +=
            trundle_product((second[i] >> 2) - (first[i] >> 2), (third[i] >> 2) - (second[i] >> 2));
    }
    return dot > 0;
}

/* A small simplex creeps, so a long walk is broken off. Where several wheels lean on one wall, it
 * is in a valley of near-poses, along which Newton's method takes strides. Where a wheel only just
 * fails to fit beside a kerb, Newton's method would lead back to that, and the simplex grows
 * instead. */
COMPACT static int32_t by_simplices(struct chassis *chassis, int32_t start[], int32_t best[]) {
    const int32_t largest = trundle_scale_q30(least_span(chassis->linkage), ONE(30) / 6);
    uint32_t patience = 256;
    for (int32_t size = largest; size > 0 && chassis->rounds < MOST_ROUNDS;) {
        trundle_chassis_move(chassis, start);
        const enum walk walk = trundle_chassis_enclose(
            chassis, size, (uint32_t)least((int32_t)(chassis->rounds + patience), MOST_ROUNDS));
        if (walk == WALK_ON_END) {
            return 0;
        }
        int32_t reached[MOST_UNKNOWNS];
        trundle_copy_words(reached, chassis->unknowns, sizeof reached);
        if (by_newton(chassis, walk == WALK_ENCLOSES ? &from_simplex : &along_valley, best)) {
            return 1;
        }
        const int32_t has_stridden =
            walk == WALK_GOES_ON && goes_on(chassis->linkage, start, reached, best);
        trundle_copy_words(start, has_stridden ? best : reached, sizeof reached);
        if (walk == WALK_ENCLOSES) {
            size = trundle_scale_q30(size, ONE(30) / 3);
        } else {
            size = has_stridden ? size : least(4 * size, largest);
            patience += patience / 4;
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

HOT trundle_status trundle_chassis_settle(struct chassis *chassis) {
    const trundle_linkage *linkage = chassis->linkage;
    int32_t start[MOST_UNKNOWNS];
    if (!guess(chassis, start)) {
        return chassis->patch.lack;
    }
    trundle_chassis_move(chassis, start);
    int32_t best[MOST_UNKNOWNS];
    if (by_newton(chassis, &from_guess, best) || by_simplices(chassis, start, best)) {
        const trundle_status status = status_of_tyres(chassis);
        return status != TRUNDLE_OK || is_upright(chassis) ? status : TRUNDLE_STEEP;
    }
    for (int32_t i = 0; i < linkage->wheel_count; i++) {
        chassis->tyres[i].is_near_verge = 1;
    }
    if (status_of_tyres(chassis) == TRUNDLE_OFF_SURFACE) {
        return TRUNDLE_OFF_SURFACE;
    }
    const int32_t does_hang =
        linkage->is_towed && chassis->unknowns[PITCH] + linkage->spine_pitch > MOST_TILT / 4 * 3;
    return does_hang ? TRUNDLE_OUT_OF_REACH : TRUNDLE_STEEP;
}
