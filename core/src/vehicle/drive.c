/* Each part of a step is a reach from the last rear centre, which is kept unrounded. */
#include "drive.h"

#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "../path/length.h"

/* A shorter reach could be lost in the noise of a function's heights. */
#define SHORTEST_PART 16

HOT q16 trundle_next_part(const trundle_scene *scene, q16 left) {
    const q16 longest = greatest(scene->vehicle.radius / 4, scene->vehicle.wheelbase / 32);
    return clamp(left, -longest, longest);
}

/* Adds length / R, and carries the remainder so that none is lost. */
HOT static void turn_by(trundle_turning *turning, q16 radius, local length) {
    if (radius == 0) {
        return;
    }
    const int64_t total_q32 = (int64_t)length * ONE(32 - LOCAL_Q) + turning->remainder;
    const uint64_t size =
        trundle_divide_wide((uint64_t)(total_q32 < 0 ? -total_q32 : total_q32), (uint32_t)radius);
    const uint64_t angle = total_q32 < 0 ? 0U - size : size;
    turning->spin = (trundle_q48)((uint64_t)turning->spin + angle);
    turning->remainder = (int32_t)((uint32_t)total_q32 - (uint32_t)angle * (uint32_t)radius);
}

HOT void trundle_turn_wheel(trundle_turning *turning, q16 radius, const trundle_point *from,
                            const trundle_point *to, q16 step) {
    const local dx = trundle_to_local(to->x, from->x);
    const local chord = trundle_hypotenuse(dx, trundle_to_local(to->y, from->y));
    turn_by(turning, radius, with_sign((uint32_t)chord, dx != 0 ? dx : step));
}

/* Whether s->start is still on the path. Where that is all but vertical, it may lie anywhere
 * between the wheels on either side. */
COMPACT static int32_t still_rests(struct search *s) {
    const struct path_solver *solver = solver_of(s->path);
    const local y = s->start.y;
    solver->rest(s, s->start.x, &s->trial);
    if (magnitude(s->trial.y - y) <= LOCAL_LSB / 4) {
        /* Changed ground may hold it at the same height by another contact. */
        trundle_copy_wheel(&s->start, &s->trial);
        s->start.y = y;
        return 1;
    }
    solver->rest(s, s->start.x - 1, &s->low);
    solver->rest(s, s->start.x + 1, &s->high);
    const local contact = contact_x(&s->start);
    return contact >= contact_x(&s->low) - LOCAL_LSB &&
           contact <= contact_x(&s->high) + LOCAL_LSB &&
           y >= least(least(s->low.y, s->high.y), s->trial.y) &&
           y <= greatest(greatest(s->low.y, s->high.y), s->trial.y);
}

/* Starts a search from where the drive has got to. */
HOT static trundle_status resume(struct search *s, const trundle_path *path,
                                 const trundle_drive *drive) {
    const trundle_wheel *rear = &drive->pose.rear;
    if (magnitude(drive->rounded_x) > LOCAL_LSB || magnitude(drive->rounded_y) > LOCAL_LSB ||
        !trundle_could_be_on(path, rear)) {
        return TRUNDLE_BAD_POSE;
    }
    RETURN_IF_FAILED(begin_search(s, path, rear->centre.x));
    RETURN_IF_FAILED(trundle_set_origin_height(s, rear->centre.y));
    trundle_unround_wheel(s, rear, &s->start);
    s->start.x = drive->rounded_x;
    s->start.y = drive->rounded_y;
    if (solver_of(path)->may_change && !still_rests(s)) {
        return solver_of(path)->begin_at_centre(s);
    }
    return TRUNDLE_OK;
}

/* Moves the origin by whole laps of a loop, into the first. Returns how many. */
HOT static int32_t wrap_origin(struct search *s) {
    const q16 period = s->path->ground.period;
    int32_t laps = 0;
    for (; period > 0 && s->origin.x >= period; laps++) {
        s->origin.x -= period;
    }
    for (; period > 0 && s->origin.x < 0; laps--) {
        s->origin.x += period;
    }
    return laps;
}

/* Places the car on the rear wheel in s->start, which is within an LSB of the origin. */
HOT static trundle_status settle(struct search *s, const trundle_scene *scene, trundle_drive *drive,
                                 int32_t *laps) {
    *laps = wrap_origin(s);
    if (*laps != 0) {
        solver_of(&scene->rear)->rest(s, s->start.x, &s->trial);
        s->start.piece = s->trial.piece;
    }
    const local x = s->start.x;
    const local y = s->start.y;
    RETURN_IF_FAILED(trundle_place_front(s, scene, solver_of(&scene->rear)->reach, &drive->pose));
    drive->rounded_x = x - local_length(drive->pose.rear.centre.x - s->origin.x);
    drive->rounded_y = y - local_length(drive->pose.rear.centre.y - s->origin.y);

    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_drive_start(const trundle_scene *scene, q16 x,
                                           trundle_drive *drive) {
    struct search s;
    int32_t laps = 0;
    RETURN_IF_FAILED(check_scene(scene, drive));
    RETURN_IF_FAILED(trundle_search_from(&s, &scene->rear, x));
    RETURN_IF_FAILED(settle(&s, scene, drive, &laps));
    drive->laps = laps;
    drive->distance = 0;
    drive->waiting = 0;
    trundle_copy(&drive->rear, NULL, sizeof drive->rear);
    trundle_copy(&drive->front, NULL, sizeof drive->front);
    return TRUNDLE_OK;
}

HOT trundle_status trundle_take_part(const trundle_scene *scene, trundle_drive *drive, q16 part) {
    const q16 wanted = part + clamp(drive->waiting, -SHORTEST_PART, SHORTEST_PART);
    const q16 length = magnitude(wanted) < SHORTEST_PART ? 0 : wanted;
    int32_t laps = 0;
    trundle_point front = {drive->pose.front.centre.x, drive->pose.front.centre.y};
    struct search s;
    RETURN_IF_FAILED(resume(&s, &scene->rear, drive));
    if (length != 0) {
        trundle_link chord;
        trundle_set_length(&chord, local_length((q16)magnitude(length)));
        RETURN_IF_FAILED(begin_reach(&s, &chord, s.start.y, length < 0 ? -1 : 1));
        solver_of(&scene->rear)->reach(&s);
        trundle_copy_wheel(&s.start, &s.trial);
        RETURN_IF_FAILED(trundle_move_origin_to_start(&s));
    }
    RETURN_IF_FAILED(settle(&s, scene, drive, &laps));
    drive->laps = wrapping_add(drive->laps, laps);
    drive->waiting = wanted - length;
    drive->distance = (trundle_q48)((uint64_t)drive->distance + (uint64_t)(int64_t)length);
    if (length != 0) {
        front.x =
            wrapping_sub(front.x, (q16)((uint32_t)laps * (uint32_t)scene->rear.ground.period));
        turn_by(&drive->rear, scene->rear.radius, local_length(length));
        trundle_turn_wheel(&drive->front, front_path(scene)->radius, &front,
                           &drive->pose.front.centre, length);
    }
    return TRUNDLE_OK;
}

HOT trundle_status trundle_drive_step(const trundle_scene *scene, trundle_drive *drive,
                                      q16 distance) {
    RETURN_IF_FAILED(check_scene(scene, drive));
    do {
        const q16 part = trundle_next_part(scene, distance);
        RETURN_IF_FAILED(trundle_take_part(scene, drive, part));
        distance -= part;
    } while (distance != 0);
    return TRUNDLE_OK;
}
