/* Wheels on any smooth ground, however steep and however tight its troughs. */
#include "smooth.h"

/* Over this much of x, the path is at most 1 LSB long. */
#define LEAST_STEP (FINE_LSB / 32)

/* The contact that a slope asks for, R (slope, -1) / sqrt(1 + slope^2). Returns that root in Q24.
 */
COMPACT static int32_t lean_on(const trundle_scene *scene, int32_t slope, spot *wheel) {
    int32_t secant = trundle_root(trundle_product(slope, slope) + ((int64_t)1 << 48));
    int32_t radius = scene->vehicle.radius * FINE_LSB;
    wheel->lean_x = trundle_ratio(trundle_product(radius, slope) >> 24, secant);
    wheel->lean_y = -trundle_ratio(radius, secant);
    return secant;
}

COMPACT q16 trundle_smooth_prepare(trundle_scene *scene) {
    trundle_prepared *limits = &scene->prepared;
    spot steepest;
    lean_on(scene, limits->max_slope * FINE_LSB, &steepest);
    limits->reach = steepest.lean_x;
    q16 tightness = (q16)(trundle_product(scene->vehicle.radius, limits->max_curvature) >> 16);
    limits->single_peak = tightness < Q16_ONE;
    return tightness;
}

COMPACT void trundle_smooth_rest(const trundle_scene *scene, fine x, spot *wheel) {
    shape rim;
    probe best;
    rim.scene = scene;
    rim.x = x;
    rim.reach = scene->prepared.reach;
    rim.radius = scene->vehicle.radius * FINE_LSB;
    rim.slope = 0;
    rim.single_peak = scene->prepared.single_peak;
    trundle_lower(&rim, &best);
    wheel->x = x;
    wheel->y = best.height;
    wheel->lean_x = best.offset;
    wheel->lean_y = -best.drop;
    wheel->piece = 0;
    wheel->on_wall = 0;
}

/* Puts the centre on the normal, then sees whether other ground would hold that wheel higher. */
COMPACT int32_t trundle_smooth_touch(const trundle_scene *scene, q16 x, spot *wheel) {
    ground_sample ground;
    spot resting;
    scene->ground.kind->sample(scene, to_fine(x), &ground);
    int32_t secant = lean_on(scene, (int32_t)ground.slope, wheel);
    wheel->x = to_fine(x) - wheel->lean_x;
    wheel->y = ground.height - wheel->lean_y;
    wheel->piece = 0;
    wheel->on_wall = 0;
    trundle_smooth_rest(scene, wheel->x, &resting);
    int32_t allowed_depth = FINE_LSB / 4 + 2 * scene->prepared.noise;
    return resting.y - wheel->y <= (allowed_depth * (secant >> 16)) >> 8;
}

/* Whether the path would still be inside the circle if it were `sag` further above or below. */
COMPACT static int32_t is_inside(const trundle_scene *scene, const spot *rear, const spot *wheel,
                                 fine sag) {
    fine y = wheel->y < rear->y ? wheel->y - sag : wheel->y + sag;
    return trundle_excess(scene, rear, wheel->x, y) < 0;
}

/* Marches along the path in steps that provably hold no root, until one provably holds just one.
 *
 * Contacts only move forward as the centre does, and the path's slope is the ground's at the
 * contact. So over a step the slope varies by at most `spread`, the curvature times the distance
 * between the two contacts, and the path strays from its chord by at most a quarter of step times
 * spread. A step that proves nothing is halved, and one that holds no root is doubled. */
COMPACT uint32_t trundle_smooth_enclose(const trundle_scene *scene, const spot *rear,
                                        bracket *ends) {
    const trundle_prepared *limits = &scene->prepared;
    spot *low = &ends->low;
    spot *high = &ends->high;
    int32_t left = scene->vehicle.wheelbase * 32; /* Q21, like all lengths here */
    int32_t step = left;
    trundle_copy_spot(low, rear);
    for (uint32_t rounds = 1;; rounds++) {
        step = step < left ? step : left;
        scene->ground.kind->rest(scene, low->x + (fine)step * 8, high);
        if (limits->max_slope <= Q16_ONE) {
            return rounds; /* the distance from the rear can only grow */
        }
        int32_t apart = (int32_t)magnitude(step + ((high->lean_x - low->lean_x) >> 3));
        q16 spread = saturate(trundle_product(apart, limits->max_curvature) >> 21);
        spread = clamp(spread, 0, 2 * limits->max_slope) + 1;
        int64_t sway = trundle_product(step, spread) >> 16;

        /* Is the whole step heading away from the rear, whichever way the slope errs? */
        int32_t up = (int32_t)((low->y - rear->y) >> 3);
        int32_t worst_rise = saturate(((high->y - low->y) >> 3) + (up < 0 ? sway : -sway));
        int32_t across = scene->vehicle.wheelbase * 32 - left;
        int32_t settled = step <= LEAST_STEP / 8 ||
                          (spread <= 2 * Q16_ONE &&
                           trundle_product(across, step) + trundle_product(up, worst_rise) >= 0);
        if (!settled &&
            !(is_inside(scene, rear, high, sway * 2) && is_inside(scene, rear, low, sway * 2))) {
            step /= 2;
        } else if (is_inside(scene, rear, high, 0)) {
            trundle_copy_spot(low, high);
            left -= step;
            step *= 2;
        } else {
            return rounds;
        }
    }
}

COMPACT uint32_t trundle_smooth_front(const trundle_scene *scene, const spot *rear, spot *front) {
    bracket ends;
    uint32_t rounds = trundle_smooth_enclose(scene, rear, &ends);
    return rounds + trundle_close_in_on_front(scene, rear, &ends, front);
}
