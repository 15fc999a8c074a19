/* One wheel, and the fast solver's pose: find the rear wheel, find the front one, round both. */
#include "place.h"

trundle_status trundle_find_by_centre(const trundle_scene *scene, q16 x, const void *result,
                                      spot *wheel) {
    trundle_status status = check_call(scene, result);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (!within_span(scene, x, 0)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    wheel->piece = 0;
    scene->ground.kind->rest(scene, to_fine(x), wheel);
    return TRUNDLE_OK;
}

trundle_status trundle_find_by_contact(const trundle_scene *scene, q16 x, const void *result,
                                       spot *wheel) {
    trundle_status status = check_call(scene, result);
    if (status != TRUNDLE_OK) {
        return status;
    }
    /* The centre is up to a radius to either side. */
    if (magnitude(x) >= (uint32_t)(Q16_MAX - 1 - 2 * scene->vehicle.radius)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    return scene->ground.kind->touch(scene, x, wheel) ? TRUNDLE_OK : TRUNDLE_UNREACHABLE;
}

ALWAYS_INLINE q16 round_sum(fine centre, int32_t lean) {
    int32_t rest = ((int32_t)(centre & 255) + FINE_LSB / 2 + lean) >> 8;
    return (q16)((uint32_t)(centre >> 8) + (uint32_t)rest);
}

NEVER_INLINE void trundle_round_wheel(const spot *from, trundle_wheel *wheel) {
    fine x = from->x;
    wheel->centre.x = round_sum(x, 0);
    wheel->contact.x = round_sum(x, from->lean_x);
    fine y = from->y;
    wheel->centre.y = round_sum(y, 0);
    wheel->contact.y = round_sum(y, from->lean_y);
    wheel->on_wall = from->on_wall;
    wheel->piece = from->piece;
}

/* Only a caller's function can lift a wheel out of the span; other ground is checked when prepared.
 */
ALWAYS_INLINE int32_t is_too_high(const spot *wheel) {
    return wheel->y > to_fine(Q16_MAX);
}

trundle_status trundle_round_pose(const spot *rear, const spot *front, uint32_t rounds,
                                  trundle_pose *pose) {
    if (is_too_high(rear) || is_too_high(front)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    pose->rounds = rounds;
    trundle_round_wheel(rear, &pose->rear);
    trundle_round_wheel(front, &pose->front);
    return TRUNDLE_OK;
}

trundle_status trundle_place_front(const trundle_scene *scene, const spot *rear,
                                   trundle_pose *pose) {
    spot front;
    if (!has_room_ahead(scene, rear)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    uint32_t rounds = scene->ground.kind->front(scene, rear, &front);
    return trundle_round_pose(rear, &front, rounds, pose);
}

trundle_status trundle_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    spot rear;
    trundle_status status = trundle_find_by_centre(scene, x, pose, &rear);
    return status == TRUNDLE_OK ? trundle_place_front(scene, &rear, pose) : status;
}

trundle_status trundle_place_at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    spot rear;
    trundle_status status = trundle_find_by_contact(scene, x, pose, &rear);
    return status == TRUNDLE_OK ? trundle_place_front(scene, &rear, pose) : status;
}

COMPACT static trundle_status round_lone_wheel(const spot *found, trundle_wheel *wheel) {
    if (is_too_high(found)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    trundle_round_wheel(found, wheel);
    return TRUNDLE_OK;
}

trundle_status trundle_rest(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    spot found;
    trundle_status status = trundle_find_by_centre(scene, x, wheel, &found);
    return status == TRUNDLE_OK ? round_lone_wheel(&found, wheel) : status;
}

trundle_status trundle_rest_at_contact(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    spot found;
    trundle_status status = trundle_find_by_contact(scene, x, wheel, &found);
    return status == TRUNDLE_OK ? round_lone_wheel(&found, wheel) : status;
}
