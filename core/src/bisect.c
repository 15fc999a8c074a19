/* The plain solver. One end of a bracket on the centre path is nearer than a wheelbase, and the
 * other is further. Try the middle, keep the half that still holds the answer, and stop at half an
 * LSB. */
#include "place.h"

COMPACT static void report(const trundle_scene *scene, const trundle_observer *observer,
                           const spot *rear, const bracket *ends, const spot *trial,
                           uint32_t number) {
    trundle_round round;
    fine distance = trundle_length(trial->x - rear->x, trial->y - rear->y) >> 8;
    round.number = number;
    round.low.x = (q16)round_fine(ends->low.x);
    round.low.y = saturate(round_fine(ends->low.y));
    round.high.x = (q16)round_fine(ends->high.x);
    round.high.y = saturate(round_fine(ends->high.y));
    round.excess = saturate(round_fine(distance) - scene->vehicle.wheelbase);
    trundle_round_wheel(trial, &round.trial);
    observer->on_round(observer->context, &round);
}

static int32_t is_closed(const bracket *ends) {
    return ends->high.x - ends->low.x + wide_magnitude(ends->high.y - ends->low.y) <= FINE_LSB / 2;
}

COMPACT static trundle_status bisect_front(const trundle_scene *scene, const spot *rear,
                                           const trundle_observer *observer, trundle_pose *pose) {
    bracket ends;
    spot trial;
    uint32_t rounds = 0;
    if (!has_room_ahead(scene, rear)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    scene->ground.kind->enclose(scene, rear, &ends);
    do {
        trundle_between(scene, &ends, FINE_ONE / 2, &trial);
        rounds++;
        if (observer != NULL && observer->on_round != NULL) {
            report(scene, observer, rear, &ends, &trial, rounds);
        }
        int32_t too_near = trundle_excess(scene, rear, trial.x, trial.y) < 0;
        trundle_copy_spot(too_near ? &ends.low : &ends.high, &trial);
    } while (!is_closed(&ends));
    return trundle_round_pose(rear, &trial, rounds, pose);
}

trundle_status trundle_bisect(const trundle_scene *scene, q16 x, const trundle_observer *observer,
                              trundle_pose *pose) {
    spot rear;
    trundle_status status = trundle_find_by_centre(scene, x, pose, &rear);
    return status == TRUNDLE_OK ? bisect_front(scene, &rear, observer, pose) : status;
}

trundle_status trundle_bisect_at_contact(const trundle_scene *scene, q16 x,
                                         const trundle_observer *observer, trundle_pose *pose) {
    spot rear;
    trundle_status status = trundle_find_by_contact(scene, x, pose, &rear);
    return status == TRUNDLE_OK ? bisect_front(scene, &rear, observer, pose) : status;
}

trundle_status trundle_bisect_at_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                          trundle_wide distance, const trundle_observer *observer,
                                          trundle_pose *pose) {
    spot rear;
    trundle_status status = trundle_find_by_distance(scene, odometer, distance, pose, &rear);
    return status == TRUNDLE_OK ? bisect_front(scene, &rear, observer, pose) : status;
}
