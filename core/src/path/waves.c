/* The path on waves: Newton's method where they are gentle, and the solver for any smooth ground
 * where they are not, or where it strays. */
#include "../ground/waves.h"
#include "gentle.h"
#include "smooth.h"

ALWAYS_INLINE int32_t is_gentle(const struct search *s) {
    return s->path->prepared.last_step != 0;
}

COMPACT static void prepare(trundle_path *path) {
    trundle_smooth_prepare(path);
    trundle_gentle_prepare(path);
    /* On one wave, the nearest crest is within half a wavelength, and nothing beyond it is higher.
     */
    if (path->ground.given.count == 1 && 3 * path->ground.feature_size < path->radius) {
        local half_wavelength =
            trundle_mul_q30(local_length(path->ground.feature_size + 1) * 2, PI_Q29);
        path->prepared.max_spoke = least(path->prepared.max_spoke, half_wavelength);
    }
}

ALWAYS_INLINE void rest(const struct search *s, local x, struct local_wheel *wheel) {
    if (!is_gentle(s) || !trundle_gentle_rest(s, x, wheel)) {
        trundle_smooth_rest(s, x, wheel);
    }
}

HOT static void rest_in_bracket(struct search *s, local x) {
    if (!is_gentle(s) || !trundle_gentle_rest(s, x, &s->trial)) {
        trundle_smooth_rest_in_bracket(s, x);
    }
}

/* No sum of waves is too high for an origin at y = 0. */
HOT static trundle_status begin_at_centre(struct search *s) {
    rest(s, 0, &s->start);
    return TRUNDLE_OK;
}

HOT static trundle_status begin_at_contact(struct search *s) {
    if (!is_gentle(s)) {
        return trundle_smooth_touch(s);
    }
    trundle_gentle_touch(s);
    return TRUNDLE_OK;
}

HOT static void reach(struct search *s) {
    if (!is_gentle(s) || !trundle_gentle_reach(s)) {
        trundle_reach_by_bracket(s);
    }
}

static const struct path_solver solver = {
    .begin_at_centre = begin_at_centre,
    .begin_at_contact = begin_at_contact,
    .rest = rest,
    .rest_in_bracket = rest_in_bracket,
    .enclose = trundle_smooth_enclose,
    .reach = reach,
    .prepare = prepare,

    .meter = METER_CELLS,
};

const trundle_ground_kind trundle_waves_kind = {
    .solver = &solver,
    .family = GROUND_SMOOTH,
    .baked_name = "trundle_waves_kind",
    .prepare = trundle_waves_prepare,
    .sample = trundle_waves_sample,
};
