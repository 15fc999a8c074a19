/* The steps of every pose: find the rear wheel, find the front one, and round both. */
#include "search.h"

/* Two radii and a metre short of the span's end, so that no x in a search can overflow. */
ALWAYS_INLINE q16 last_x(const trundle_scene *scene) {
    return Q16_MAX - Q16_ONE - 2 * scene->vehicle.radius;
}

HOT trundle_status trundle_begin(search *s, const trundle_scene *scene, q16 x, const void *result) {
    s->scene = scene;
    s->x = x;
    s->y = 0;
    s->rounds = 0;
    s->status = check_call(scene, result);
    if (s->status == TRUNDLE_OK && magnitude(x) > (uint32_t)last_x(scene)) {
        s->status = TRUNDLE_OUT_OF_SPAN;
    }
    return s->status;
}

HOT void trundle_spot_to_wheel(const search *s, const spot *from, trundle_wheel *wheel) {
    /* As from_local, with the half that rounds added once for both. */
    local x = from->x + LOCAL_LSB / 2;
    local y = from->y + LOCAL_LSB / 2;
    q16 origin = s->x;
    wheel->centre.x = origin + (x >> 5);
    wheel->contact.x = origin + ((x + from->lean_x) >> 5);
    origin = s->y;
    wheel->centre.y = origin + (y >> 5);
    wheel->contact.y = origin + ((y + from->lean_y) >> 5);
    wheel->on_wall = from->on_wall;
    wheel->piece = from->piece;
}

HOT trundle_status trundle_finish(search *s, void (*solve)(search *s), trundle_pose *pose) {
    if (s->status != TRUNDLE_OK) {
        return s->status;
    }
    /* Two wheelbases, since Newton's method may look past one. */
    if (s->x > last_x(s->scene) - 2 * s->scene->vehicle.wheelbase) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    solve(s);
    pose->rounds = s->rounds;
    trundle_spot_to_wheel(s, &s->rear, &pose->rear);
    trundle_spot_to_wheel(s, &s->trial, &pose->front);
    return TRUNDLE_OK;
}

HOT trundle_status trundle_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    search s;
    if (trundle_begin(&s, scene, x, pose) != TRUNDLE_OK) {
        return s.status;
    }
    scene->ground.kind->rest(&s, 0, &s.rear);
    return trundle_finish(&s, scene->ground.kind->front, pose);
}

HOT trundle_status trundle_place_at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    search s;
    if (trundle_begin(&s, scene, x, pose) != TRUNDLE_OK) {
        return s.status;
    }
    scene->ground.kind->touch(&s);
    return trundle_finish(&s, scene->ground.kind->front, pose);
}

COMPACT static trundle_status rest_alone(const trundle_scene *scene, q16 x, trundle_wheel *wheel,
                                         int32_t by_contact) {
    search s;
    if (trundle_begin(&s, scene, x, wheel) == TRUNDLE_OK) {
        by_contact ? scene->ground.kind->touch(&s) : scene->ground.kind->rest(&s, 0, &s.rear);
    }
    if (s.status == TRUNDLE_OK) {
        trundle_spot_to_wheel(&s, &s.rear, wheel);
    }
    return s.status;
}

trundle_status trundle_rest(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    return rest_alone(scene, x, wheel, 0);
}

trundle_status trundle_rest_at_contact(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    return rest_alone(scene, x, wheel, 1);
}
