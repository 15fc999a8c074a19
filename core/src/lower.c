/* Lowers a shape onto smooth ground: the greatest height over all offsets, within 2 noises.
 *
 * First climb to one peak. Then sweep all offsets in the longest steps over which the ground's
 * curvature cannot lift the shape above that peak, and climb again wherever it is beaten. */
#include "smooth.h"

#define AIMED_ROUNDS 10

COMPACT static void try_offset(const shape *body, local offset, probe *result) {
    const trundle_scene *scene = body->scene;
    ground_sample ground;
    scene->ground.kind->sample(scene, body->origin_x, body->x + offset, &ground);
    int32_t slope = ground.slope * 256 + ground.slope_low;
    result->offset = offset;
    result->height = trundle_to_local(ground.height, body->origin_y) + ground.height_low;
    if (body->radius > 0) {
        result->drop = trundle_root(body->radius - offset, body->radius + offset, 0, 0);
        result->height += result->drop;
        result->pull = trundle_dot(slope * 2, result->drop * 32, 0, 0) - offset;
    } else {
        result->drop = Q24_ONE;
        result->height -= trundle_dot(body->slope * 2, offset * 32, 0, 0);
        result->pull = slope - body->slope;
    }
}

/* Goes uphill from the best probe to where the pull is 0, by the secant method inside a bracket.
 * The bracket's far end is always lower or pulls back, so a peak no lower than the best lies
 * between. */
COMPACT static void climb(shape *body) {
    probe *best = &body->best;
    local far = best->pull >= 0 ? body->to : body->from;
    local next = far;
    local last_offset = best->offset;
    int32_t last_pull = best->pull;
    for (int32_t round = 0; magnitude(far - best->offset) > 1; round++) {
        probe trial;
        try_offset(body, next, &trial);
        if (trial.height + body->scene->prepared.noise < best->height) {
            far = next;
        } else {
            far = (trial.pull >= 0) == (far > best->offset) ? far : best->offset;
            best->offset = next;
            best->height = trial.height > best->height ? trial.height : best->height;
            best->drop = trial.drop;
            best->pull = trial.pull;
        }
        local room = far - best->offset;
        local step = trundle_scale(trial.pull, next - last_offset, last_pull - trial.pull);
        step = (local)((uint32_t)step + (uint32_t)(next - best->offset));
        last_offset = next;
        last_pull = trial.pull;
        step = step != 0 ? step : room > 0 ? 1 : -1;
        if (round >= AIMED_ROUNDS || (step ^ room) < 0 || magnitude(step) >= magnitude(room)) {
            step = room / 2;
        }
        next = best->offset + step;
    }
}

COMPACT void trundle_lower(shape *body) {
    const trundle_prepared *limits = &body->scene->prepared;
    try_offset(body, clamp(0, body->from, body->to), &body->best);
    climb(body);
    if (limits->single_peak && body->radius > 0) {
        return;
    }
    for (local offset = body->from; offset <= body->to;) {
        probe trial;
        try_offset(body, offset, &trial);
        if (trial.height > body->best.height + limits->noise) {
            try_offset(body, offset, &body->best);
            climb(body);
        }
        /* Step to where gain t + curvature t^2 / 2 has used up the headroom. */
        local ceiling = body->best.height + 2 * limits->noise;
        local headroom =
            trial.height > ceiling - 2 * LOCAL_METRE ? ceiling - trial.height : 2 * LOCAL_METRE;
        int32_t gain = clamp(trundle_scale(trial.pull, Q24_ONE, trial.drop), -(63 << 24), 63 << 24);
        int32_t root = trundle_root(gain, gain, limits->max_curvature * 16, headroom * 256);
        uint32_t step = trundle_share((uint32_t)root - (uint32_t)gain, 1 << 13,
                                      (uint32_t)limits->max_curvature);
        offset += step == 0 || root < gain  ? 1
                  : step < 64 * LOCAL_METRE ? (local)step
                                            : 64 * LOCAL_METRE;
    }
}
