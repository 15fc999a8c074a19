/* Motion in plan. A body whose drawbar is d long, dragged or pushed by a point with velocity v, has
 * the heading h:
 *
 *     h' = (v . left) / d        axle' = (v . ahead) ahead        hitch' = axle' + k h' left
 *
 * where its hitch is k ahead of its axle. Classical Runge-Kutta steps of d / 16 solve that to under
 * 1e-6 rad. Going forward the error dies away; in reverse it grows as any other would. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

#include <string.h>

#define STEPS_IN_A_DRAWBAR 16
#define LONGEST_RIGID_TURN 0.4 /* rad */

/* A hitch that is not at the coupling's height tilts a trailer, which shortens it in plan. */
bool kinematics_make(struct kinematics *kinematics, const trundle_surface_train *train,
                     struct diagnostics *diagnostics) {
    const trundle_vehicle *vehicle = &train->scene->vehicle;
    struct vector hitch = vector_of(vehicle->hitch);
    *kinematics = (struct kinematics){.body_count = 1 + train->count,
                                      .drawbars = {metres_of(vehicle->wheelbase)},
                                      .hitches = {hitch.x},
                                      .turning_line = metres_of(trundle_turning_line(vehicle)),
                                      .turns_on_the_spot = vehicle->steering != TRUNDLE_STEER_FRONT,
                                      .skids = vehicle->steering == TRUNDLE_STEER_SKID};
    for (size_t body = 1; body < kinematics->body_count; body++) {
        const trundle_trailer *trailer = &train->trailers[body - 1];
        struct vector axle = {0, metres_of(trailer->radius)};
        struct vector spine = minus(vector_of(trailer->coupling), axle);
        double rise = hitch.y - axle.y;
        if (fabs(rise) >= norm(spine)) {
            return diag_fail(diagnostics,
                             "trailer %zu cannot reach level ground from a hitch %.3f m high", body,
                             hitch.y);
        }
        kinematics->drawbars[body] = sqrt(dot(spine, spine) - rise * rise);
        double pitch = atan2(rise, kinematics->drawbars[body]) - atan2(spine.y, spine.x);
        hitch = plus(axle, turned(minus(vector_of(trailer->hitch), axle), unit_at(pitch)));
        kinematics->hitches[body] = hitch.x;
    }
    return true;
}

double steer_for(const struct kinematics *kinematics, double length, double turn) {
    double ahead = kinematics->drawbars[0] - kinematics->turning_line;
    return atan2(ahead * (length < 0 ? -turn : turn), fabs(length));
}

/* ---- Moves ---- */

/* A hitch far from its axle swings faster than the point that drags that axle. */
double move_steps(const struct kinematics *kinematics, struct plan_move move) {
    if (move.is_rigid) {
        return ceil(fabs(move.turn) / LONGEST_RIGID_TURN);
    }
    double travel = hypot(norm(move.shift), move.turn * kinematics->drawbars[0]);
    double steps = 0;
    for (size_t body = 0; body < kinematics->body_count; body++) {
        steps = greater(steps, STEPS_IN_A_DRAWBAR * travel / kinematics->drawbars[body]);
        travel *= greater(1, fabs(kinematics->hitches[body]) / kinematics->drawbars[body]);
    }
    return ceil(steps);
}

struct plan_move move_part(struct plan_move move, double share) {
    return (struct plan_move){move.drags, scaled(move.shift, share), move.turn * share,
                              move.is_rigid};
}

/* The rates h' at the headings `from + ahead * rates`, which they replace. */
static void find_rates(const struct kinematics *kinematics, const double *from,
                       struct plan_move move, double ahead, double *rates) {
    struct vector velocity = move.shift;
    for (size_t body = 0; body < kinematics->body_count; body++) {
        struct vector along = unit_at(from[body] + ahead * rates[body]);
        struct vector hitch; /* its velocity, forward and to the left */
        if (body == 0 && !move.drags) {
            rates[0] = move.turn;
            double lever = kinematics->hitches[0] - kinematics->turning_line;
            hitch = (struct vector){move.shift.x, move.shift.y + lever * move.turn};
        } else {
            rates[body] = cross(along, velocity) / kinematics->drawbars[body];
            hitch = (struct vector){dot(along, velocity), kinematics->hitches[body] * rates[body]};
        }
        velocity = turned(hitch, along);
    }
}

static void turn_bodies(const struct kinematics *kinematics, const double *from,
                        struct plan_move move, double *to) {
    static const struct {
        double share, weight;
    } stages[] = {{0, 1.0 / 6}, {0.5, 1.0 / 3}, {0.5, 1.0 / 3}, {1, 1.0 / 6}};
    if (move.is_rigid || (!move.drags && kinematics->body_count == 1)) {
        for (size_t body = 0; body < kinematics->body_count; body++) {
            to[body] += move.turn;
        }
        return;
    }
    double rates[MAX_BODIES] = {0};
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        find_rates(kinematics, from, move, stages[stage].share, rates);
        for (size_t body = 0; body < kinematics->body_count; body++) {
            to[body] += stages[stage].weight * rates[body];
        }
    }
}

struct course_knot knot_moved(const struct kinematics *kinematics, const struct course_knot *from,
                              struct plan_move move) {
    struct course_knot to = *from;
    to.move = move;
    to.distance += norm(move.shift);
    turn_bodies(kinematics, from->headings, move, to.headings);

    /* The point whose motion is given goes along a straight line, or the chord of an arc. */
    double lead = move.drags ? kinematics->drawbars[0] : kinematics->turning_line;
    struct vector chord = move.shift;
    if (!move.drags) {
        double half = move.turn / 2;
        chord = scaled(turned(chord, unit_at(from->headings[0] + half)),
                       half == 0 ? 1 : sin(half) / half);
    } else if (to.distance > from->distance) {
        to.steer = wrapped(atan2(chord.y, chord.x) - to.headings[0]);
    }
    struct vector swing = minus(unit_at(to.headings[0]), unit_at(from->headings[0]));
    to.rear = minus(plus(from->rear, chord), scaled(swing, lead));
    return to;
}

/* ---- Poses ---- */

struct course_pose knot_pose(const struct kinematics *kinematics, const struct course_knot *knot) {
    double steer = wrapped(knot->steer);
    struct course_pose pose = {.axles = {knot->rear},
                               .steer = steer,
                               .needed_steer = knot->move.drags ? fabs(steer) : knot->needed_steer,
                               .distance = knot->distance,
                               .reverses = !knot->move.drags && knot->move.shift.x < 0};
    struct vector hitch = {0};
    for (size_t body = 0; body < kinematics->body_count; body++) {
        struct vector along = unit_at(knot->headings[body]);
        struct vector drawbar = scaled(along, kinematics->drawbars[body]);
        if (body == 0) {
            pose.front = plus(knot->rear, drawbar);
        } else {
            pose.axles[body] = minus(hitch, drawbar);
        }
        pose.headings[body] = wrapped(knot->headings[body]);
        hitch = plus(pose.axles[body], scaled(along, kinematics->hitches[body]));
    }
    return pose;
}

struct course_pose kinematics_pose(const struct kinematics *kinematics, struct vector rear,
                                   const double *headings) {
    struct course_knot knot = {.rear = rear};
    memcpy(knot.headings, headings, kinematics->body_count * sizeof *headings);
    return knot_pose(kinematics, &knot);
}

struct course_pose kinematics_move(const struct kinematics *kinematics,
                                   const struct course_pose *from, double length, double turn) {
    struct course_knot knot = {.rear = from->axles[0],
                               .steer = steer_for(kinematics, length, turn),
                               .distance = from->distance};
    memcpy(knot.headings, from->headings, sizeof knot.headings);
    bool is_free = kinematics->skids || (kinematics->turns_on_the_spot && length == 0);
    knot.needed_steer = is_free ? 0 : fabs(knot.steer);

    /* With no trailer, a move of any length is exact in one step. */
    struct plan_move move = {.shift = {length, 0}, .turn = turn};
    double steps = kinematics->body_count > 1 ? move_steps(kinematics, move) : 1;
    for (size_t i = 0; (double)i < steps; i++) {
        knot = knot_moved(kinematics, &knot, move_part(move, 1 / steps));
    }
    return knot_pose(kinematics, &knot);
}
