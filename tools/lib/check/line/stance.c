#include "lib/check/line/leg.h"

#include <float.h>

/* m of the rear wheel's path. Beside a jump another wheel moves as the square root of this. */
#define NARROWEST 1e-8

/* No bound holds beside a stranded wheel, so there the drive is sampled this often. */
#define STRANDED_WHEELBASES (1.0 / 16)

enum { FEW_CORNERS = 4 };

/* Finds the wheel of a body whose anchor is set. False if it is stranded: it then hangs towards its
 * path, so that there is still something to show. */
static bool place_wheel(const struct sweep_leg *leg, struct stance *stance, uint32_t index) {
    const struct sweep_body *body = &leg->bodies[index];
    const struct centre_path *path = leg_wheel_path(leg, index);
    struct body_stance *placed = &stance->bodies[index];
    struct vector anchor = path_mirror(path, placed->anchor);
    struct path_point start = path == leg->paths ? stance->rear : path_at_x(path, anchor.x);
    bool reaches = fabs(start.at.y - anchor.y) < body->length;
    placed->wheel = path_leave_circle(path, start, anchor, body->length);
    if (!reaches) {
        placed->wheel.at.y = anchor.y + copysign(body->length, start.at.y - anchor.y);
    }
    struct vector link = minus(stance_wheel(leg, stance, index), placed->anchor);
    struct vector level = minus(body->wheel, body->anchor);
    placed->heading = scaled((struct vector){dot(level, link), cross(level, link)},
                             1 / (body->length * body->length));
    return reaches;
}

static void stance_at(const struct sweep_leg *leg, struct path_point rear, struct stance *stance) {
    stance->rear = rear;
    stance->is_stranded = false;
    stance->stranded_body = 0;
    for (uint32_t i = 0; i < leg->body_count; i++) {
        stance->bodies[i].anchor =
            i == 0 ? rear.at : stance_point(leg, stance, i - 1, leg->bodies[i - 1].hitch);
        if (!place_wheel(leg, stance, i) && !stance->is_stranded) {
            stance->is_stranded = true;
            stance->stranded_body = i;
        }
    }
}

void stance_at_x(const struct sweep_leg *leg, double x, struct stance *stance) {
    stance_at(leg, path_at_x(leg->paths, x), stance);
}

/* The share of the way from one point to a later one at which the path has a corner, or 0. */
static double corner_share(const struct centre_path *path, const struct path_point *a,
                           const struct path_point *b) {
    if (b->index <= a->index || b->index > a->index + FEW_CORNERS) {
        return 0;
    }
    for (size_t index = (a->index + b->index + 1) / 2; index > a->index; index--) {
        double share = (path->lengths[index] - a->along) / (b->along - a->along);
        if (share > 0.02 && share < 0.98) {
            return share;
        }
    }
    return 0;
}

void stance_between(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                    struct stance *middle) {
    const struct path_point *front_a = &a->bodies[0].wheel;
    const struct path_point *front_b = &b->bodies[0].wheel;
    double width = b->rear.along - a->rear.along;
    double share = corner_share(leg->paths, &a->rear, &b->rear);
    bool may_jump = front_b->along - front_a->along > 4 * width;
    if (share == 0 && !may_jump) {
        share = corner_share(leg_wheel_path(leg, 0), front_a, front_b);
    }
    double along = a->rear.along + width * (share > 0 ? share : 0.5);
    stance_at(leg, path_between(leg->paths, &a->rear, &b->rear, along), middle);
}

bool stances_meet(const struct sweep_leg *leg, const struct stance *a, const struct stance *b) {
    double narrowest = greater(NARROWEST, 64 * DBL_EPSILON * b->rear.along); /* halves exist */
    bool is_stranded = a->is_stranded || b->is_stranded;
    return b->rear.along - a->rear.along <=
           (is_stranded ? STRANDED_WHEELBASES * leg->bodies[0].wheel.x : narrowest);
}
