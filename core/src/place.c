/* The steps of every pose: find the rear wheel, find the front one, and round both. */
#include "search.h"

/* The search keeps two radii and an LSB or two clear of the span's ends, so that no x can overflow.
 */
ALWAYS_INLINE q16 last_x(const trundle_scene *scene) {
    return Q16_MAX - 2 - 2 * scene->vehicle.radius;
}

NEVER_INLINE int32_t trundle_begin(search *s, const trundle_scene *scene, q16 x,
                                   const void *result) {
    trundle_status status = check_call(scene, result);
    if (status == TRUNDLE_OK && magnitude(x) > (uint32_t)last_x(scene)) {
        status = TRUNDLE_OUT_OF_SPAN;
    }
    s->scene = scene;
    s->x = x;
    s->y = 0;
    s->status = status;
    s->rounds = 0;
    return status == TRUNDLE_OK;
}

NEVER_INLINE void trundle_round_wheel(const search *s, const spot *from, trundle_wheel *wheel) {
    local x = from->x;
    local y = from->y;
    q16 origin_x = s->x;
    q16 origin_y = s->y;
    wheel->centre.x = from_local(x, origin_x);
    wheel->centre.y = from_local(y, origin_y);
    wheel->contact.x = from_local(x + from->lean_x, origin_x);
    wheel->contact.y = from_local(y + from->lean_y, origin_y);
    wheel->on_wall = from->on_wall;
    wheel->piece = from->piece;
}

NEVER_INLINE trundle_status trundle_finish(search *s, void (*solve)(search *s),
                                           trundle_pose *pose) {
    if (s->status != TRUNDLE_OK) {
        return s->status;
    }
    if (s->x > last_x(s->scene) - s->scene->vehicle.wheelbase) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    s->rounds = 0;
    solve(s);
    pose->rounds = s->rounds;
    trundle_round_wheel(s, &s->rear, &pose->rear);
    trundle_round_wheel(s, &s->trial, &pose->front);
    return TRUNDLE_OK;
}

trundle_status trundle_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    search s;
    if (!trundle_begin(&s, scene, x, pose)) {
        return s.status;
    }
    scene->ground.kind->rest(&s, 0, &s.rear);
    return trundle_finish(&s, scene->ground.kind->front, pose);
}

trundle_status trundle_place_at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    search s;
    if (!trundle_begin(&s, scene, x, pose)) {
        return s.status;
    }
    scene->ground.kind->touch(&s);
    return trundle_finish(&s, scene->ground.kind->front, pose);
}

COMPACT static trundle_status rest_alone(const trundle_scene *scene, q16 x, trundle_wheel *wheel,
                                         int32_t by_contact) {
    search s;
    if (trundle_begin(&s, scene, x, wheel)) {
        by_contact ? scene->ground.kind->touch(&s) : scene->ground.kind->rest(&s, 0, &s.rear);
    }
    if (s.status == TRUNDLE_OK) {
        trundle_round_wheel(&s, &s.rear, wheel);
    }
    return s.status;
}

trundle_status trundle_rest(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    return rest_alone(scene, x, wheel, 0);
}

trundle_status trundle_rest_at_contact(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    return rest_alone(scene, x, wheel, 1);
}
