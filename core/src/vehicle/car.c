/* A pose: rest the rear wheel, reach forward to the front one, and round both. */
#include "car.h"

#include "../path/length.h"

/* A front wheel of another size starts from its own path, above or below the rear centre. */
COMPACT static trundle_status change_path(struct search *s, const trundle_path *front) {
    if (magnitude(s->origin.x) > (uint32_t)front->prepared.last_x) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    s->path = front;
    solver_of(front)->rest(s, s->start.x, &s->start);
    return TRUNDLE_OK;
}

HOT trundle_status trundle_place_front(struct search *s, const trundle_scene *scene,
                                       void (*reach)(struct search *s), trundle_pose *pose) {
    struct local_wheel kept;
    const struct local_wheel *rear = &s->start;
    if (scene->link.level.y != 0) {
        trundle_copy_wheel(&kept, rear);
        rear = &kept;
        RETURN_IF_FAILED(change_path(s, front_path(scene)));
    }
    RETURN_IF_FAILED(begin_reach(s, &scene->link, rear->y, 1));
    reach(s);
    trundle_round_wheel(s, rear, &pose->rear);
    trundle_round_wheel(s, &s->trial, &pose->front);
    pose->front.is_front = 1;
    pose->rounds = s->rounds;
    pose->level.x = scene->link.level.x;
    pose->level.y = scene->link.level.y;
    return TRUNDLE_OK;
}

HOT trundle_status trundle_place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    struct search s;
    RETURN_IF_FAILED(check_scene(scene, pose));
    const struct path_solver *solver = solver_of(&scene->rear);
    RETURN_IF_FAILED(begin_search(&s, &scene->rear, x));
    RETURN_IF_FAILED(solver->begin_at_centre(&s));
    return trundle_place_front(&s, scene, solver->reach, pose);
}

HOT trundle_status trundle_place_at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    struct search s;
    RETURN_IF_FAILED(check_scene(scene, pose));
    const struct path_solver *solver = solver_of(&scene->rear);
    RETURN_IF_FAILED(begin_search(&s, &scene->rear, x));
    RETURN_IF_FAILED(solver->begin_at_contact(&s));
    return trundle_place_front(&s, scene, solver->reach, pose);
}

COMPACT trundle_status trundle_place_at_distance(const trundle_scene *scene,
                                                 trundle_odometer *odometer, trundle_q48 distance,
                                                 trundle_pose *pose) {
    struct search s;
    RETURN_IF_FAILED(check_scene(scene, pose));
    RETURN_IF_FAILED(roll_to(&s, &scene->rear, odometer, distance));
    return trundle_place_front(&s, scene, solver_of(&scene->rear)->reach, pose);
}

/* ---- One wheel ---- */

COMPACT trundle_status trundle_rest(const trundle_scene *scene, q16 x, trundle_wheel *wheel) {
    RETURN_IF_FAILED(check_scene(scene, wheel));
    return trundle_path_rest(&scene->rear, x, wheel);
}

COMPACT trundle_status trundle_rest_at_contact(const trundle_scene *scene, q16 x,
                                               trundle_wheel *wheel) {
    RETURN_IF_FAILED(check_scene(scene, wheel));
    return trundle_path_rest_at_contact(&scene->rear, x, wheel);
}

HOT trundle_status trundle_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                    const trundle_wheel *wheel, trundle_q48 *distance) {
    RETURN_IF_FAILED(check_scene(scene, wheel));
    return trundle_path_length(wheel->is_front ? front_path(scene) : &scene->rear, odometer, wheel,
                               distance);
}

HOT trundle_status trundle_spin(const trundle_scene *scene, trundle_q48 distance,
                                trundle_q48 *spin) {
    RETURN_IF_FAILED(check_scene(scene, spin));
    return trundle_path_spin(&scene->rear, distance, spin);
}

HOT trundle_status trundle_front_spin(const trundle_scene *scene, trundle_q48 distance,
                                      trundle_q48 *spin) {
    RETURN_IF_FAILED(check_scene(scene, spin));
    return trundle_path_spin(front_path(scene), distance, spin);
}
