/* The changes of height and angle that balance a chassis.
 *
 * A tyre touches at P, where the ground's normal is n. Raising the origin opens its gap at the rate
 * n.y, and turning a hinge that carries it, about an axis e through O, at the rate
 *
 *     n . (e x (P - O)) = (P - O) . (n x e)
 *
 * So each wheel asks that the rates, times the changes, add up to minus its gap. Each hinge in
 * turn, from the wheels inwards, merges the demands of the things that it carries into one for its
 * parent. That is Gaussian elimination. The last demand gives the height, and the angles follow
 * outwards.
 *
 * The changes steer a search and have no say in its verdict, so they are right only to 1 part in
 * 2,000 or so, and sums may wrap. */
#include "chassis.h"

/* A rate times a change, over 2^this, is units. So a hinge's rate is in units for a quarter of a
 * radian, its change is Q28 radians, and the rate of the height is Q26. */
#define RATE_Q 26

/* 2 radians, or at least 128 m. */
#define MOST_CHANGE ONE(29)

/* One wheel's demand. */
struct equation {
    int32_t rates[MOST_UNKNOWNS];
    int32_t lift;
};

struct system {
    struct equation equations[MOST_UNKNOWNS];
    int32_t count;
};

/* A trailer has a wheel too few, and in its place the hitch asks the height to stay. */
static void open_system(struct system *system, const trundle_linkage *linkage) {
    system->count = linkage->unknown_count;
    for (int32_t i = 0; i < system->count; i++) {
        volatile int32_t *rates = system->equations[i].rates; /* or this may call memset */
        for (int32_t j = PITCH; j < system->count; j++) {
            rates[j] = 0;
        }
        rates[HEIGHT] = ONE(RATE_Q);
        system->equations[i].lift = 0;
    }
}

/* from -= share pivot, which leaves it nothing of one unknown. */
static void merge(struct equation *from, const struct equation *pivot, int32_t unknown,
                  const struct rough_divisor *by_rate) {
    const int32_t share_q15 = trundle_rough_quotient(from->rates[unknown], by_rate, 15, ONE(15));
    for (int32_t j = 0; j < unknown; j++) {
        const int32_t half = mul_short(pivot->rates[j], share_q15);
        from->rates[j] = wrapping_sub(from->rates[j], wrapping_add(half, half));
    }
    const int32_t half = mul_short(pivot->lift, share_q15);
    from->lift = wrapping_sub(from->lift, wrapping_add(half, half));
}

HOT static void solve(struct system *system, int32_t changes[]) {
    const int32_t count = system->count;
    struct equation *order[MOST_UNKNOWNS]; /* the one that gives each unknown */
    struct rough_divisor by_rates[MOST_UNKNOWNS];
    for (int32_t i = 0; i < MOST_UNKNOWNS; i++) {
        order[i] = &system->equations[i];
    }
    for (int32_t unknown = count - 1; unknown >= 0; unknown--) {
        struct equation *pivot = order[unknown];
        for (int32_t i = 0; i < unknown; i++) {
            if (magnitude(order[i]->rates[unknown]) > magnitude(pivot->rates[unknown])) {
                order[unknown] = order[i];
                order[i] = pivot;
                pivot = order[unknown];
            }
        }
        trundle_rough_divisor(pivot->rates[unknown], &by_rates[unknown]);
        for (int32_t i = 0; i < unknown; i++) {
            if (order[i]->rates[unknown] != 0) {
                merge(order[i], pivot, unknown, &by_rates[unknown]);
            }
        }
    }
    for (int32_t unknown = 0; unknown < count; unknown++) {
        const struct equation *equation = order[unknown];
        int64_t lift = equation->lift;
        for (int32_t j = 0; j < unknown; j++) {
            if (equation->rates[j] != 0) {
                lift -= trundle_product(equation->rates[j], changes[j]) >> RATE_Q;
            }
        }
        changes[unknown] = trundle_rough_quotient(clamp_wide(lift, ONE(30)), &by_rates[unknown],
                                                  RATE_Q, MOST_CHANGE);
    }
}

/* ---- Rates ---- */

ALWAYS_INLINE void cut_to_q14(struct xyz *rough, const trundle_direction *direction) {
    set_xyz(rough, rescale(direction->x, 30, 14), rescale(direction->y, 30, 14),
            rescale(direction->z, 30, 14));
}

/* A quarter of lever . (n x e), with n and e in Q14. */
ALWAYS_INLINE int32_t rate_of(const struct xyz *contact, const struct xyz *pivot,
                              const struct xyz *n, const struct xyz *e) {
    return mul_short(contact->x - pivot->x, rescale(n->y * e->z - n->z * e->y, 28, 14)) +
           mul_short(contact->y - pivot->y, rescale(n->z * e->x - n->x * e->z, 28, 14)) +
           mul_short(contact->z - pivot->z, rescale(n->x * e->y - n->y * e->x, 28, 14));
}

/* e, in Q14. */
static void find_axis(const struct chassis *chassis, int32_t index, struct xyz *axis) {
    const trundle_linkage *linkage = chassis->linkage;
    const struct axes *axes = &chassis->frames[index].axes;
    const int32_t sense = linkage->hinges[index].sense;
    if (sense != LEFT_UP) {
        cut_to_q14(axis, &axes->right);
        set_xyz(axis, sense * axis->x, sense * axis->y, sense * axis->z);
    } else if (linkage->spine_pitch == 0) {
        cut_to_q14(axis, &axes->forward);
    } else {
        const struct direction slope = {linkage->spine_cosine, linkage->spine_sine};
        trundle_direction spine;
        trundle_blend(&spine, &axes->forward, &axes->up, &slope);
        cut_to_q14(axis, &spine);
    }
}

HOT void trundle_chassis_balance(const struct chassis *chassis, int32_t changes[]) {
    const trundle_linkage *linkage = chassis->linkage;
    struct system system;
    open_system(&system, linkage);
    struct xyz axes[TRUNDLE_MAX_WHEELS];
    for (int32_t i = 0; i < linkage->hinge_count; i++) {
        find_axis(chassis, i, &axes[i]);
    }
    for (int32_t wheel = 0; wheel < linkage->wheel_count; wheel++) {
        const struct tyre *tyre = &chassis->tyres[wheel];
        struct equation *equation = &system.equations[wheel];
        struct xyz normal;
        cut_to_q14(&normal, &tyre->normal);
        equation->lift = -tyre->gap;
        equation->rates[HEIGHT] = rescale(tyre->normal.y, 30, RATE_Q);
        for (int32_t i = linkage->hubs[wheel].hinge;; i = linkage->hinges[i].parent) {
            equation->rates[linkage->hinges[i].unknown] =
                rate_of(&tyre->contact, &chassis->frames[i].pivot, &normal, &axes[i]);
            if (i == ROOT) {
                break;
            }
        }
    }
    solve(&system, changes);
}

/* On level ground, a wheel's lever is how far it is ahead of a hinge, or to the left of it. */
static void find_level_rates(const trundle_linkage *linkage, const trundle_hub *hub,
                             int32_t rates[]) {
    const int32_t left = hub->z < 0 ? -hub->z - linkage->inboard : linkage->inboard - hub->z;
    for (int32_t i = hub->hinge;; i = linkage->hinges[i].parent) {
        const trundle_hinge *hinge = &linkage->hinges[i];
        const int32_t lever = hinge->sense == LEFT_UP ? scale_q14(left, linkage->spine_cosine)
                                                      : (hub->x - hinge->x) * hinge->sense;
        rates[hinge->unknown] = rescale(lever, 28, RATE_Q);
        if (i == ROOT) {
            return;
        }
    }
}

COMPACT void trundle_linkage_weigh(trundle_linkage *linkage) {
    for (int32_t lifted = 0; lifted < linkage->wheel_count; lifted++) {
        struct system system;
        open_system(&system, linkage);
        for (int32_t i = 0; i < linkage->wheel_count; i++) {
            find_level_rates(linkage, &linkage->hubs[i], system.equations[i].rates);
        }
        system.equations[lifted].lift = ONE(LIFT_BITS);
        solve(&system, linkage->hubs[lifted].changes);
    }
}
