/* Lowers a shape onto smooth ground: the greatest height over all offsets, within 2 noises.
 *
 * First climb to one peak. Then sweep the whole reach in the longest steps over which the ground's
 * curvature cannot lift the shape above that peak, and climb again wherever it is beaten. */
#include "smooth.h"

#define OFFSET_TOLERANCE (FINE_LSB / 32)
#define AIMED_ROUNDS 10

COMPACT static void try_offset(const shape *body, int32_t offset, probe *result) {
    ground_sample ground;
    body->scene->ground.kind->sample(body->scene, body->x + offset, &ground);
    int32_t slope = body->slope;
    result->offset = offset;
    if (body->radius > 0) {
        result->drop = trundle_root(trundle_product(body->radius - offset, body->radius + offset));
        result->height = ground.height + result->drop;
        slope = trundle_ratio(offset, result->drop);
    } else {
        result->drop = 0;
        result->height = ground.height - (trundle_product(slope, offset) >> 24);
    }
    result->gain = (int32_t)ground.slope - slope;
}

/* Goes uphill from *best to where the gain is 0, by the secant method inside a bracket. The
 * bracket's far end is always lower than *best or slopes back to it, so a peak no lower lies
 * between. */
COMPACT static void climb(const shape *body, probe *best) {
    int32_t far = best->gain >= 0 ? body->reach : -body->reach;
    int32_t step = far - best->offset;
    int32_t last_offset = best->offset;
    int32_t last_gain = best->gain;
    for (int32_t round = 0; magnitude(far - best->offset) > OFFSET_TOLERANCE; round++) {
        probe trial;
        try_offset(body, best->offset + step, &trial);
        if (trial.height + body->scene->prepared.noise < best->height) {
            far = trial.offset;
        } else {
            far = (trial.gain >= 0) == (step > 0) ? far : best->offset;
            best->height = trial.height > best->height ? trial.height : best->height;
            best->offset = trial.offset;
            best->gain = trial.gain;
            best->drop = trial.drop;
        }
        int32_t share = trundle_ratio(trial.gain, (int64_t)last_gain - trial.gain);
        int32_t room = far - best->offset;
        /* A little further than the estimate, to close the bracket from both sides. */
        int64_t aimed = (trundle_product(share, trial.offset - last_offset) >> 24) +
                        (trial.offset - best->offset + (room > 0 ? 3 : -3));
        step = saturate(aimed);
        if (round >= AIMED_ROUNDS || step == 0 || (step ^ room) < 0 ||
            magnitude(step) >= magnitude(room)) {
            step = room / 2;
        }
        last_offset = trial.offset;
        last_gain = trial.gain;
    }
}

/* The t at which gain t + curvature t^2 / 2 uses up the headroom. */
static int32_t safe_step(int32_t gain, fine headroom, q16 curvature) {
    int32_t capped = headroom < 2 * FINE_ONE ? (int32_t)headroom : 2 * FINE_ONE;
    int32_t root =
        trundle_root(trundle_product(gain, gain) + trundle_product(curvature, capped) * 512);
    return trundle_ratio((int64_t)root - gain, to_fine(curvature));
}

COMPACT void trundle_lower(const shape *body, probe *best) {
    const trundle_prepared *limits = &body->scene->prepared;
    try_offset(body, 0, best);
    climb(body, best);
    for (int32_t offset = -body->reach; !body->single_peak && offset <= body->reach;) {
        probe trial;
        try_offset(body, offset, &trial);
        if (trial.height > best->height + limits->noise) {
            try_offset(body, offset, best);
            climb(body, best);
        }
        fine headroom = best->height + 2 * limits->noise - trial.height;
        offset += clamp(safe_step(trial.gain, headroom, limits->max_curvature), 1, 64 * FINE_ONE);
    }
}
