#include "compare/traced/traced.h"

#include "lib/scene/request.h"

static traced_listener *current_listener;
static void *current_context;

void traced_try(q16 x, q16 y) {
    current_listener(current_context, (trundle_point){x, y});
}

/* In this file the core's names mean the traced copy's. */
void traced_place(const trundle_scene *scene, int by, trundle_q48 position,
                  traced_listener *listener, void *context) {
    trundle_scene copy = *scene;
    copy.ground.kind = scene->ground.points ? &trundle_profile_kind : &trundle_waves_kind;
    current_listener = listener;
    current_context = context;
    trundle_pose pose;
    if (by == BY_DISTANCE) {
        trundle_place_at_distance(&copy, NULL, position, &pose);
    } else if (by == BY_CONTACT) {
        trundle_place_at_contact(&copy, (q16)position, &pose);
    } else {
        trundle_place(&copy, (q16)position, &pose);
    }
}
