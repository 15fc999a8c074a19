/* The plain solver. One end of a bracket on the centre path is nearer than a wheelbase, and the
 * other is further. Try the middle, keep the half that still holds the answer, and stop at half an
 * LSB. */
#include "search.h"

typedef struct bisection {
    search s; /* first, so that a pointer to it is a pointer to this */
    const trundle_observer *observer;
} bisection;

COMPACT static void report(const search *s, const trundle_observer *observer) {
    trundle_round round;
    local dx = s->trial.x - s->rear.x;
    local dy = difference(s->trial.y, s->rear.y);
    round.number = s->rounds;
    round.low.x = from_local(s->low.x, s->x);
    round.low.y = from_local(s->low.y, s->y);
    round.high.x = from_local(s->high.x, s->x);
    round.high.y = from_local(s->high.y, s->y);
    round.excess = from_local(hypotenuse(dx, dy), -s->scene->vehicle.wheelbase);
    trundle_spot_to_wheel(s, &s->trial, &round.trial);
    observer->on_round(observer->context, &round);
}

COMPACT static void bisect(search *s) {
    const trundle_observer *observer = ((const bisection *)s)->observer;
    s->scene->ground.kind->enclose(s);
    s->rounds = 0;
    do {
        trundle_try_between(s, Q30_ONE / 2);
        if (observer != NULL && observer->on_round != NULL) {
            report(s, observer);
        }
        trundle_copy_spot(trundle_excess(s, &s->trial) < 0 ? &s->low : &s->high, &s->trial);
    } while (s->high.x - s->low.x > LOCAL_LSB / 2 ||
             magnitude(s->high.y / 2 - s->low.y / 2) > LOCAL_LSB / 4);
}

COMPACT trundle_status trundle_bisect(const trundle_scene *scene, q16 x,
                                      const trundle_observer *observer, trundle_pose *pose) {
    bisection b;
    b.observer = observer;
    if (trundle_begin(&b.s, scene, x, pose) == TRUNDLE_OK) {
        scene->ground.kind->rest(&b.s, 0, &b.s.rear);
    }
    return trundle_finish(&b.s, bisect, pose);
}

COMPACT trundle_status trundle_bisect_at_contact(const trundle_scene *scene, q16 x,
                                                 const trundle_observer *observer,
                                                 trundle_pose *pose) {
    bisection b;
    b.observer = observer;
    if (trundle_begin(&b.s, scene, x, pose) == TRUNDLE_OK) {
        scene->ground.kind->touch(&b.s);
    }
    return trundle_finish(&b.s, bisect, pose);
}

COMPACT trundle_status trundle_bisect_at_distance(const trundle_scene *scene,
                                                  trundle_odometer *odometer, trundle_q48 distance,
                                                  const trundle_observer *observer,
                                                  trundle_pose *pose) {
    bisection b;
    b.observer = observer;
    if (trundle_begin(&b.s, scene, 0, pose) == TRUNDLE_OK) {
        trundle_roll_to(&b.s, odometer, distance);
    }
    return trundle_finish(&b.s, bisect, pose);
}
