/* Branch and bound, from left to right.
 *
 * Between two probes w apart, with heights g0, g1 and slopes k0, k1, g lies under a Bezier curve,
 * and so under the highest of its five control points:
 *
 *     g0,    g0 + k0 w / 4,    middle,    g1 - k1 w / 4,    g1
 *
 * The curve c only ever bends down, so the ground's limits on its second and fourth derivatives,
 * F2 and F4, are upper limits for g too. Each gives a middle point:
 *
 *     a parabola from each end:   max(g0 + k0 w / 2, g1 - k1 w / 2) + F2 w^2 / 8
 *     Hermite's cubic and its error:   (g0 + g1) / 2 + (k0 - k1) w / 6 + F4 w^4 / 144
 *
 * A stretch that cannot beat the best so far is passed over. Any other is split: by the secant
 * method on g' if it rises and then falls, and otherwise in the middle. */
#include "peak.h"

#include "../fixed/divide.h"
#include "../fixed/multiply.h"
#include "../fixed/root.h"

/* These keep the control points within a local. */
#define WIDEST (8 * LOCAL_METRE)
#define DEEPEST (128 * LOCAL_METRE)

/* After this many secant steps towards one peak, halving takes over. */
#define MOST_AIMS 10

/* The most height that a last step may add without a probe. */
#define MOST_GAIN LOCAL_LSB

/* Probes to the right are kept for their turn. Forgetting one costs only time. */
#define MOST_WAITING 4

/* The terms in F2 and F4 are the second and fourth powers of w times a rate. */
COMPACT void trundle_prepare_peaks(trundle_prepared_ground *ground, int64_t max_fourth) {
    ground->parabola_rate = trundle_root((int64_t)ground->max_curvature << (52 - 16 - 3)) + 1;
    if (max_fourth > 0) {
        q16 rate_squared = trundle_muldiv(trundle_root(max_fourth), 1, 12) + 1;
        ground->quartic_rate = trundle_root((int64_t)rate_squared << (52 - 16)) + 1;
    }
}

/* w times a rate in Q12, rounded up. */
HOT static int32_t times_rate(int32_t w_q28, int32_t rate_q26) {
    return rescale(mul_high_rough(w_q28, rate_q26) + 3, 22, 12) + 1;
}

/* Its slope strays from the mean by at most F2 w / 2, so it keeps its sign if |change| > F2 w^2
 * / 2. */
HOT int32_t trundle_is_monotonic(const trundle_prepared_ground *ground, q16 width, q16 change) {
    if (width >= rescale(WIDEST, LOCAL_Q, 16)) {
        return 0;
    }
    const int32_t root_q12 = times_rate(rescale(width, 16, 28), ground->parabola_rate);
    return root_q12 < 8 * ONE(12) &&
           magnitude(change) > (uint32_t)rescale(root_q12 * root_q12, 24 - 2, 16) + 2;
}

/* k w / 4 */
HOT static local lift(int32_t w_q28, int32_t k_q24) {
    return rescale(mul_high_rough(w_q28, k_q24), 20 + 2, LOCAL_Q);
}

/* Whether g stays at or below a height, between two probes. */
HOT static int32_t stays_below(const trundle_prepared_ground *ground, const struct probe *left,
                               const struct probe *right, local limit) {
    if (right->x - left->x >= WIDEST || left->height > limit || right->height > limit) {
        return 0;
    }
    const int32_t w_q28 = rescale(right->x - left->x, LOCAL_Q, 28);
    const local g0 = greatest(left->height, limit - DEEPEST) - limit;
    const local g1 = greatest(right->height, limit - DEEPEST) - limit;
    const local lift0 = lift(w_q28, left->slope_q24);
    const local lift1 = lift(w_q28, -right->slope_q24);
    if (g0 + lift0 > 0 || g1 + lift1 > 0) {
        return 0;
    }
    int32_t root_q12 = times_rate(w_q28, ground->quartic_rate);
    if (ground->quartic_rate != 0 && root_q12 < 2 * ONE(12)) {
        int32_t square_q12 = rescale(root_q12 * root_q12, 24, 12) + 1;
        local cubic = ((g0 + g1) >> 1) + mul_short(lift0 + lift1, ONE(16) / 3) * 2;
        if (cubic + rescale(square_q12 * square_q12, 24, LOCAL_Q) <= 0) {
            return 1;
        }
    }
    root_q12 = times_rate(w_q28, ground->parabola_rate);
    local tangent = greatest(g0 + 2 * lift0, g1 + 2 * lift1);
    return root_q12 < 8 * ONE(12) && tangent + rescale(root_q12 * root_q12, 24, LOCAL_Q) <= 0;
}

/* A peak counts even if it is a noise too low, since a probe beside it is no contact. */
HOT static void note_peak(struct peak_search *search, local x, local height) {
    if (height >= search->height - search->ground->height_noise) {
        search->x = x;
        search->height = greatest(search->height, height);
    }
}

HOT static void copy_probe(struct probe *to, const struct probe *from) {
    to->x = from->x;
    to->height = from->height;
    to->slope_q24 = from->slope_q24;
    to->residual = from->residual;
}

/* The secant method's way to one peak. */
struct ascent {
    local x;          /* the latest probe's */
    int32_t residual; /* likewise */
    local step;       /* from there to where the residual would be 0 */
    int32_t aims;     /* 0 until it has begun */
};

/* Draws the secant through a new probe and the one before. */
HOT static void aim_from(struct ascent *climb, const struct probe *probe) {
    local step = trundle_muldiv(probe->residual, probe->x - climb->x,
                                wrapping_sub(climb->residual, probe->residual));
    climb->step = clamp(step, -DEEPEST, DEEPEST);
    climb->x = probe->x;
    climb->residual = probe->residual;
    climb->aims++;
}

/* Probes a stretch that rises and then falls. A probe that is as good as the peak is made level, so
 * that neither side of it seems to hold another. */
HOT static void probe_for_peak(struct peak_search *search, struct ascent *climb,
                               const struct probe *left, const struct probe *right,
                               struct probe *probe) {
    if (climb->aims == 0) {
        climb->x = left->x;
        climb->residual = left->residual;
        aim_from(climb, right);
    }
    probe->x = climb->x + climb->step;
    if (probe->x < left->x || probe->x > right->x || climb->aims > MOST_AIMS) {
        probe->x = left->x + ((right->x - left->x) >> 1);
    }
    probe->x = clamp(probe->x, left->x + 1, right->x - 1);
    search->measure(search, probe);

    const local baseline = (local)magnitude(probe->x - climb->x);
    aim_from(climb, probe);
    if (baseline <= search->scale >> 4 &&
        (local)magnitude(climb->step) <= least(baseline, search->last_step)) {
        int64_t gain = trundle_product(probe->slope_q24, climb->step) >> (24 + 1);
        if (gain >= 0 && gain <= MOST_GAIN) {
            note_peak(search, probe->x + climb->step, probe->height + (local)gain);
            probe->slope_q24 = 0;
            climb->aims = 0;
            return;
        }
    }
    if (probe->slope_q24 == 0) {
        note_peak(search, probe->x, probe->height);
    }
}

/* Whether a stretch needs no more probes. */
ALWAYS_INLINE int32_t is_done(struct peak_search *search, const struct probe *left,
                              const struct probe *right, int32_t holds_peak) {
    const local noise = search->ground->height_noise;
    if (right->x - left->x <= 1) {
        if (holds_peak) {
            note_peak(search, left->height > right->height ? left->x : right->x,
                      greatest(left->height, right->height));
        }
        return 1;
    }
    if (search->is_concave) {
        return !holds_peak;
    }
    return stays_below(search->ground, left, right, search->height + (holds_peak ? -noise : noise));
}

HOT void trundle_find_peak(struct peak_search *search, struct probe *left,
                           const struct probe *last) {
    struct probe waiting[MOST_WAITING]; /* from the furthest to the nearest */
    struct probe *right = waiting;
    struct ascent climb;
    climb.aims = 0;
    copy_probe(right, last);
    for (;;) {
        const int32_t holds_peak = left->slope_q24 > 0 && right->slope_q24 < 0;
        if (is_done(search, left, right, holds_peak)) {
            if (right == waiting) {
                return;
            }
            copy_probe(left, right--);
            continue;
        }
        if (right == &waiting[MOST_WAITING - 1]) {
            for (right = &waiting[1]; right != &waiting[MOST_WAITING - 1]; right++) {
                copy_probe(right, right + 1);
            }
            right--;
        }
        struct probe *probe = right + 1;
        if (holds_peak) {
            probe_for_peak(search, &climb, left, right, probe);
        } else {
            climb.aims = 0;
            probe->x = left->x + ((right->x - left->x) >> 1);
            search->measure(search, probe);
        }
        if (probe->height > search->height) {
            search->x = probe->x;
            search->height = probe->height;
        }
        right = probe;
    }
}
