/* Lowers a shape onto smooth ground: the greatest height over all offsets, within 2 noises.
 *
 * First climb to one peak. Then sweep all offsets in the longest steps over which the ground's
 * curvature cannot lift the shape above that peak, and climb again wherever it is beaten. */
#include "smooth.h"

#define AIMED_ROUNDS 10

COMPACT static void try_offset(shape *body, local offset) {
    probe *trial = &body->trial;
    ground_sample ground;
    take_sample(body->scene, body->origin_x, body->x + offset, &ground);
    trial->offset = offset;
    trial->height = local_height(&ground, body->origin_y);
    if (body->radius > 0) {
        trial->drop = root_of_product(body->radius - offset, body->radius + offset);
        trial->height += trial->drop;
        trial->pull = mul_q30(ground.slope, trial->drop * 32) - offset;
    } else {
        trial->drop = Q24_ONE;
        trial->height -= mul_q30(body->slope * 2, offset * 32);
        trial->pull = (ground.slope >> 1) - body->slope;
    }
}

/* Goes uphill from the trial to where the pull is 0, by the secant method inside a bracket. The
 * bracket's far end is always lower or pulls back, so a peak no lower than the best lies between.
 */
ALWAYS_INLINE void climb(shape *body) {
    const probe *trial = &body->trial;
    probe *best = &body->best;
    local far = trial->pull >= 0 ? body->to : body->from;
    local step = far - trial->offset;
    best->offset = trial->offset;
    for (int32_t round = 0;; round++) {
        if (trial->height + body->scene->prepared.noise < best->height) {
            far = trial->offset;
        } else {
            far = (trial->pull >= 0) == (far > best->offset) || round == 0 ? far : best->offset;
            best->offset = trial->offset;
            best->height = trial->height > best->height ? trial->height : best->height;
            best->drop = trial->drop;
        }
        local room = far - best->offset;
        if (magnitude(room) <= 1) {
            return;
        }
        step = (local)((uint32_t)step + (uint32_t)(trial->offset - best->offset));
        step = step != 0 ? step : room > 0 ? 1 : -1;
        if (round > AIMED_ROUNDS || (step ^ room) < 0 ||
            magnitude(step) >= magnitude(room) + (round == 0)) {
            step = room / 2;
        }
        int32_t last_pull = trial->pull;
        local moved = best->offset + step - trial->offset;
        try_offset(body, best->offset + step);
        step = trundle_scale(trial->pull, moved, difference(last_pull, trial->pull));
    }
}

/* The t at which gain t + curvature t^2 / 2 has used up the trial's headroom. */
ALWAYS_INLINE local safe_step(const shape *body) {
    const trundle_prepared *limits = &body->scene->prepared;
    local ceiling = body->best.height + 2 * limits->noise;
    local headroom = body->trial.height > ceiling - 2 * LOCAL_METRE ? ceiling - body->trial.height
                                                                    : 2 * LOCAL_METRE;
    int32_t gain =
        clamp(trundle_scale(body->trial.pull, Q24_ONE, body->trial.drop), -(63 << 24), 63 << 24);
    int32_t root = trundle_root(trundle_product(gain, gain) +
                                trundle_product(limits->max_curvature * 16, headroom * 256));
    return clamp(trundle_scale(root / 2 - gain / 2, 1 << 14, limits->max_curvature), 1,
                 64 * LOCAL_METRE);
}

COMPACT void trundle_lower(shape *body) {
    local next = body->from;
    body->best.height = -INT32_MAX;
    try_offset(body, clamp(0, body->from, body->to));
    for (;;) {
        if (body->trial.height - body->scene->prepared.noise > body->best.height) {
            climb(body);
            if (body->scene->prepared.single_peak && body->radius > 0) {
                return;
            }
        } else {
            next += safe_step(body);
        }
        if (next > body->to) {
            return;
        }
        try_offset(body, next);
    }
}
