/* The path on the caller's own function: the solver for smooth ground, at any height. */
#include "../ground/function.h"
#include "smooth.h"

/* The origin goes first to the ground, and then to the wheel that rests there. */
COMPACT static trundle_status move_origin_to_ground(struct search *s) {
    const trundle_function *function = s->path->ground.given.function;
    return trundle_set_origin_height(s, function->height(function->context, s->origin.x));
}

COMPACT static trundle_status begin_at_centre(struct search *s) {
    RETURN_IF_FAILED(move_origin_to_ground(s));
    trundle_smooth_rest(s, 0, &s->start);
    return trundle_move_origin_to_start(s);
}

COMPACT static trundle_status begin_at_contact(struct search *s) {
    RETURN_IF_FAILED(move_origin_to_ground(s));
    RETURN_IF_FAILED(trundle_smooth_touch(s));
    return trundle_move_origin_to_start(s);
}

static const struct path_solver solver = {
    .begin_at_centre = begin_at_centre,
    .begin_at_contact = begin_at_contact,
    .rest = trundle_smooth_rest,
    .rest_in_bracket = trundle_smooth_rest_in_bracket,
    .enclose = trundle_smooth_enclose,
    .reach = trundle_reach_by_bracket,
    .prepare = trundle_smooth_prepare,

    .meter = METER_CELLS,
};

const trundle_ground_kind trundle_function_kind = {
    .solver = &solver,
    .family = GROUND_SMOOTH,
    .prepare = trundle_function_prepare,
    .sample = trundle_function_sample,
};
