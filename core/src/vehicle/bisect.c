/* The plain solver, and watching either solver at work.
 *
 * One end of a bracket on the centre path is nearer than a wheelbase, and the other is further. Try
 * the middle, keep the half that still holds the answer, and stop at half an LSB. */
#include "../path/length.h"
#include "car.h"

struct watched_search {
    struct search s; /* first, so that a pointer to it is a pointer to this */
    const trundle_observer *observer;
    uint32_t reported;
};

COMPACT static void report(struct search *s, const struct local_wheel *low,
                           const struct local_wheel *high) {
    struct watched_search *watched = (struct watched_search *)s;
    const trundle_observer *observer = watched->observer;
    trundle_round round;
    if (observer == NULL || observer->on_round == NULL) {
        return;
    }
    round.number = ++watched->reported;
    round.low.x = from_local(low->x, s->origin.x);
    round.low.y = from_local(low->y, s->origin.y);
    round.high.x = from_local(high->x, s->origin.x);
    round.high.y = from_local(high->y, s->origin.y);
    round.excess = from_local(trundle_overreach(s, &s->trial), 0);
    trundle_round_wheel(s, &s->trial, &round.trial);
    round.trial.is_front = 1;
    observer->on_round(observer->context, &round);
}

COMPACT static void bisect(struct search *s) {
    solver_of(s->path)->enclose(s);
    s->rounds = 0;
    do {
        trundle_try_between(s, ONE(30) / 2);
        report(s, &s->low, &s->high);
        trundle_copy_wheel(excess_of(s, &s->trial) < 0 ? &s->low : &s->high, &s->trial);
    } while (s->high.x - s->low.x > LOCAL_LSB / 2 ||
             magnitude(s->high.y / 2 - s->low.y / 2) > LOCAL_LSB / 4);
}

COMPACT static trundle_status open_watched(struct watched_search *watched,
                                           const trundle_scene *scene,
                                           const trundle_observer *observer,
                                           const trundle_pose *pose) {
    watched->observer = observer;
    watched->reported = 0;
    return check_scene(scene, pose);
}

COMPACT trundle_status trundle_bisect(const trundle_scene *scene, q16 x,
                                      const trundle_observer *observer, trundle_pose *pose) {
    struct watched_search watched;
    RETURN_IF_FAILED(open_watched(&watched, scene, observer, pose));
    RETURN_IF_FAILED(trundle_search_from(&watched.s, &scene->rear, x));
    return trundle_place_front(&watched.s, scene, bisect, pose);
}

COMPACT trundle_status trundle_bisect_at_contact(const trundle_scene *scene, q16 x,
                                                 const trundle_observer *observer,
                                                 trundle_pose *pose) {
    struct watched_search watched;
    RETURN_IF_FAILED(open_watched(&watched, scene, observer, pose));
    RETURN_IF_FAILED(begin_search(&watched.s, &scene->rear, x));
    RETURN_IF_FAILED(solver_of(&scene->rear)->begin_at_contact(&watched.s));
    return trundle_place_front(&watched.s, scene, bisect, pose);
}

COMPACT trundle_status trundle_bisect_at_distance(const trundle_scene *scene,
                                                  trundle_odometer *odometer, trundle_q48 distance,
                                                  const trundle_observer *observer,
                                                  trundle_pose *pose) {
    struct watched_search watched;
    RETURN_IF_FAILED(open_watched(&watched, scene, observer, pose));
    RETURN_IF_FAILED(roll_to(&watched.s, &scene->rear, odometer, distance));
    return trundle_place_front(&watched.s, scene, bisect, pose);
}

COMPACT static void report_trial(struct search *s, const struct local_wheel *trial) {
    report(s, trial, trial);
}

COMPACT trundle_status trundle_place_observed(const trundle_scene *scene, q16 x,
                                              const trundle_observer *observer,
                                              trundle_pose *pose) {
    struct watched_search watched;
    RETURN_IF_FAILED(open_watched(&watched, scene, observer, pose));
    RETURN_IF_FAILED(trundle_search_from(&watched.s, &scene->rear, x));
    watched.s.on_trial = report_trial;
    return trundle_place_front(&watched.s, scene, solver_of(&scene->rear)->reach, pose);
}
