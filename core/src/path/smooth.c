/* A wheel with its centre at x comes down until it meets the ground f, at some offset t:
 *
 *     y = max over t of  f(x + t) + d        d = sqrt(R^2 - t^2), the drop from centre to rim
 *
 * That sum has the slope f' - t / d, so a contact has t = R f' / sqrt(1 + f'^2). While R f'' < 1
 * the sum is concave, and has one peak. The height is within twice the ground's noise. */
#include "smooth.h"

#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "../ground/peak.h"
#include "march.h"

/* A secant step of this length finds the contact within half an LSB. */
#define LAST_STEP (16 * LOCAL_LSB)

struct rim {
    struct peak_search peak; /* over t */
    const struct search *s;
    local x, radius;
};

/* The spoke to a contact with a Q24 slope: R (slope, -1) / sqrt(1 + slope^2). Returns that root. */
COMPACT static int32_t spoke_for_slope(q16 radius, int32_t slope_q24, struct local_wheel *wheel) {
    int32_t secant_q24 = trundle_hypotenuse(slope_q24, ONE(24));
    wheel->spoke_x = trundle_muldiv(local_length(radius), slope_q24, secant_q24);
    wheel->spoke_y = trundle_muldiv(local_length(radius), -ONE(24), secant_q24);
    return secant_q24;
}

COMPACT void trundle_smooth_prepare(trundle_path *path) {
    struct local_wheel steepest;
    spoke_for_slope(path->radius, rescale(path->ground.max_slope, 16, 24), &steepest);
    path->prepared.max_spoke = steepest.spoke_x;
    path->prepared.tightness = trundle_muldiv(path->radius, path->ground.max_curvature, Q16_ONE);
}

HOT static void measure_rim(const struct peak_search *peak, struct probe *probe) {
    const struct rim *rim = (const struct rim *)peak;
    const local t = probe->x;
    struct ground_sample ground;
    peak->ground->given.kind->sample(peak->ground, rim->s->origin.x, rim->x + t, &ground);
    local d = trundle_other_leg(rim->radius, t);
    probe->height = height_from(&ground, rim->s->origin.y) + d;
    /* The slope times d has no pole at the wheel's side, so the secant method does better on it. */
    probe->residual = (trundle_mul_q30(ground.slope_q25, d * ONE(30 - 25)) - t) >> 1;
    probe->slope_q24 = clamp(trundle_muldiv(probe->residual, ONE(25), d + 1), -ONE(30), ONE(30));
}

/* Rests the wheel on a contact whose x is known to lie between two others. */
COMPACT static void rest_between(const struct search *s, local x, local behind, local ahead,
                                 struct local_wheel *wheel) {
    const trundle_path *path = s->path;
    const local max_spoke = path->prepared.max_spoke;
    struct probe first;
    struct probe last;
    struct rim rim;
    rim.s = s;
    rim.x = x;
    rim.radius = local_length(path->radius);
    rim.peak.ground = &path->ground;
    rim.peak.measure = measure_rim;
    rim.peak.scale = least(rim.radius, local_length(path->ground.feature_size));
    rim.peak.last_step = LAST_STEP;
    rim.peak.is_concave = path->prepared.tightness < Q16_ONE;

    first.x = clamp(behind - x, -max_spoke, max_spoke);
    last.x = clamp(ahead - x, first.x, max_spoke);
    measure_rim(&rim.peak, &first);
    rim.peak.x = first.x;
    rim.peak.height = first.height;
    if (last.x > first.x) {
        measure_rim(&rim.peak, &last);
        if (last.height >= first.height) {
            rim.peak.x = last.x;
            rim.peak.height = last.height;
        }
        trundle_find_peak(&rim.peak, &first, &last);
    }
    wheel->x = x;
    wheel->y = rim.peak.height;
    wheel->spoke_x = rim.peak.x;
    wheel->spoke_y = -trundle_other_leg(rim.radius, rim.peak.x);
    wheel->piece = 0;
    wheel->on_wall = 0;
}

HOT void trundle_smooth_rest(const struct search *s, local x, struct local_wheel *wheel) {
    const local max_spoke = s->path->prepared.max_spoke;
    rest_between(s, x, x - max_spoke, x + max_spoke, wheel);
}

/* Contacts only move forward as the centre does, so this one is between the bracket's. */
HOT void trundle_smooth_rest_in_bracket(struct search *s, local x) {
    local low = contact_x(&s->low);
    local high = contact_x(&s->high);
    rest_between(s, x, least(low, high), greatest(low, high), &s->trial);
}

/* Puts the centre on the normal, then sees whether other ground would hold that wheel higher. */
COMPACT trundle_status trundle_smooth_touch(struct search *s) {
    const trundle_prepared_ground *ground = &s->path->ground;
    struct ground_sample sample;
    struct local_wheel *wanted = &s->low;
    ground->given.kind->sample(ground, s->origin.x, 0, &sample);
    int32_t secant_q24 =
        spoke_for_slope(s->path->radius, rescale(sample.slope_q25, 25, 24), wanted);
    trundle_smooth_rest(s, -wanted->spoke_x, &s->start);
    s->start.spoke_x = wanted->spoke_x;
    s->start.spoke_y = wanted->spoke_y;
    /* Vertically, four noises along the normal are that times the secant. */
    local depth = wrapping_sub(s->start.y + wanted->spoke_y, height_from(&sample, s->origin.y));
    return depth > ground->height_noise * rescale(secant_q24, 24, 2) ? TRUNDLE_UNREACHABLE
                                                                     : TRUNDLE_OK;
}

/* The path's slope is the ground's at the contact, so it spreads by at most the curvature times the
 * distance between two contacts. */
COMPACT static q16 step_to(struct search *s, local x) {
    const trundle_prepared_ground *ground = &s->path->ground;
    solver_of(s->path)->rest(s, x, &s->high);
    local apart = (local)magnitude(contact_x(&s->high) - contact_x(&s->low));
    q16 spread = trundle_muldiv(apart, ground->max_curvature, LOCAL_METRE);
    return spread < 2 * ground->max_slope ? spread + 1 : 2 * ground->max_slope;
}

HOT void trundle_smooth_enclose(struct search *s) {
    trundle_march(s, step_to);
}
