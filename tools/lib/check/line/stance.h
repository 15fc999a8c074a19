/* Where every body of the train is, for one place of the rear wheel on its path. */
#ifndef TRUNDLE_SWEEP_STANCE_H
#define TRUNDLE_SWEEP_STANCE_H

#include "lib/check/line/leg.h"

struct body_stance {
    struct vector anchor;
    struct vector heading;   /* the body's x axis, as a unit vector */
    struct path_point wheel; /* in its own path's coordinates */
};

struct stance {
    struct path_point rear;
    struct body_stance bodies[SWEEP_MAX_BODIES];
    /* A wheel is stranded if its path, at its anchor's x, is more than a link away. */
    bool is_stranded;
    uint32_t stranded_body;
};

void stance_at_x(const struct sweep_leg *leg, double x, struct stance *stance);

/* Half way, or where a wheel turns a corner if there are few: that leaves two straight motions. */
void stance_between(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                    struct stance *middle);

/* Whether two stances are so close that there is nothing to tell between them. */
bool stances_meet(const struct sweep_leg *leg, const struct stance *a, const struct stance *b);

/* Where a point of a body's frame is. */
static inline struct vector stance_point(const struct sweep_leg *leg, const struct stance *stance,
                                         uint32_t body, struct vector point) {
    const struct body_stance *placed = &stance->bodies[body];
    return plus(placed->anchor, turned(minus(point, leg->bodies[body].anchor), placed->heading));
}

/* A bound on the work of a search. Start from zero. */
struct pose_budget {
    struct path_point since;
    size_t spent;
};

/* Counts one more stance, tried just after `a`. It fails once there have been too many within one
 * reach of the train. */
bool budget_spend(struct pose_budget *budget, const struct sweep_leg *leg, const struct stance *a,
                  struct diagnostics *diagnostics);

#endif
