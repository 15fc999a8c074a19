/* Wheels on any smooth ground, however steep and however tight its troughs. */
#include "smooth.h"

/* The contact that a Q24 slope asks for: R (slope, -1) / sqrt(1 + slope^2). Returns that root. */
COMPACT static int32_t lean_on(const trundle_scene *scene, int32_t slope, spot *wheel) {
    int32_t secant = hypotenuse(slope, Q24_ONE);
    local radius = scene->vehicle.radius * LOCAL_LSB;
    wheel->lean_x = trundle_scale(radius, slope, secant);
    wheel->lean_y = trundle_scale(radius, -Q24_ONE, secant);
    return secant;
}

COMPACT q16 trundle_smooth_prepare(trundle_scene *scene) {
    trundle_prepared *limits = &scene->prepared;
    spot steepest;
    lean_on(scene, limits->max_slope * 256, &steepest);
    limits->reach = steepest.lean_x;
    q16 tightness = trundle_scale(scene->vehicle.radius, limits->max_curvature, Q16_ONE);
    limits->single_peak = tightness >> 16 == 0;
    return tightness;
}

COMPACT void trundle_smooth_rest(search *s, local x, spot *wheel) {
    shape rim;
    rim.scene = s->scene;
    rim.origin_x = s->x;
    rim.origin_y = s->y;
    rim.x = x;
    rim.to = s->scene->prepared.reach;
    rim.from = -rim.to;
    rim.radius = s->scene->vehicle.radius * LOCAL_LSB;
    rim.slope = 0;
    if (wheel == &s->trial) {
        /* Contacts only move forward as the centre does, so this one is between the bracket's. */
        rim.from = clamp(s->low.x + s->low.lean_x - x, rim.from, rim.to);
        rim.to = clamp(s->high.x + s->high.lean_x - x, rim.from, rim.to);
    }
    trundle_lower(&rim);
    wheel->x = x;
    wheel->y = rim.best.height;
    wheel->lean_x = rim.best.offset;
    wheel->lean_y = rim.radius > 0 ? -rim.best.drop : 0;
    wheel->piece = 0;
    wheel->on_wall = 0;
}

/* Puts the centre on the normal, then sees whether other ground would hold that wheel higher. */
COMPACT void trundle_smooth_touch(search *s) {
    const trundle_scene *scene = s->scene;
    ground_sample ground;
    spot *wanted = &s->low;
    take_sample(scene, s->x, 0, &ground);
    int32_t secant = lean_on(scene, ground.slope >> 1, wanted);
    trundle_smooth_rest(s, -wanted->lean_x, &s->rear);
    local depth = difference(s->rear.y + wanted->lean_y, local_height(&ground, s->y));
    if (depth > scene->prepared.noise * (secant >> 22)) {
        s->status = TRUNDLE_UNREACHABLE; /* it would cut the ground by over 4 noises */
    }
    s->rear.lean_x = wanted->lean_x;
    s->rear.lean_y = wanted->lean_y;
}

/* Whether a centre would be inside the circle if it were `sag` further above or below. */
COMPACT static int32_t is_inside(search *s, const spot *wheel, local sag) {
    uint32_t away = magnitude(difference(wheel->y, s->rear.y)) + (uint32_t)sag;
    s->trial.x = wheel->x;
    s->trial.y = (local)((uint32_t)s->rear.y + away);
    return away >> 30 == 0 && trundle_excess(s, &s->trial) < 0;
}

/* Marches along the path in steps that provably hold no root, until one provably holds just one.
 *
 * The path's slope is the ground's at the contact. So over a step it varies by at most `spread`,
 * the curvature times the distance between the two contacts, and the path strays from its chord by
 * at most a quarter of step times spread. A step that proves nothing is halved, and one with no
 * root doubled. */
COMPACT void trundle_smooth_enclose(search *s) {
    const trundle_scene *scene = s->scene;
    local step = scene->vehicle.wheelbase * LOCAL_LSB;
    local end = s->rear.x + step;
    trundle_copy_spot(&s->low, &s->rear);
    for (;;) {
        step = step < end - s->low.x ? step : end - s->low.x;
        s->rounds++;
        scene->ground.kind->rest(s, s->low.x + step, &s->high);
        int32_t settled = step == 1 || scene->prepared.max_slope <= Q16_ONE;
        if (!settled) {
            q16 spread = trundle_scale(step + s->high.lean_x - s->low.lean_x,
                                       scene->prepared.max_curvature, LOCAL_METRE);
            spread = clamp(spread, 0, 2 * scene->prepared.max_slope) + 1;
            local sag = trundle_scale(step, spread, 4 * Q16_ONE);
            /* The step holds at most one root if it heads away from the rear however its slope
             * errs. */
            local up = difference(s->low.y, s->rear.y);
            settled = (spread <= 2 * Q16_ONE &&
                       trundle_product(s->low.x - s->rear.x, step >> 2) +
                               trundle_product(up, (s->high.y >> 2) - (s->low.y >> 2) +
                                                       (up < 0 ? sag : -sag)) >=
                           0) ||
                      (is_inside(s, &s->high, sag) && is_inside(s, &s->low, sag));
        }
        if (!settled) {
            step /= 2;
        } else if (s->high.x != end && is_inside(s, &s->high, 0)) {
            trundle_copy_spot(&s->low, &s->high);
            step *= 2;
        } else {
            return;
        }
    }
}
