/* A pose costs microseconds and a proof far more, so legs are only sampled, and more closely where
 * the samples come near to a fault. That can miss one, which costs time and nothing else: no route
 * is given out until all of it is proved. */
#include "lib/route/planner.h"

/* What is near, for samples half a leg apart. Each halving of that halves these too. */
#define NEAR_ANGLE (3 * M_PI / 180)
#define NEAR_GROUND 0.4 /* of the ride height */
#define NEAR_WALL 0.12  /* of the vehicle's size; also for a ceiling, and for a cliff beside it */

/* The room that a route keeps beyond its margins where it can, as shares of the same two. It needs
 * none at its ends, which are the user's, and all of it from a few sizes away. */
#define ROOM_UNDER 0.1
#define ROOM_BESIDE 0.05
#define ROOM_FROM_ENDS 2

enum { HALVINGS_AT_A_FACE = 3, MOST_HALVINGS = 5 };

/* Of the move before a leg: enough to give the wheels its steer. */
#define STUB_SHARE 0.01

struct pose_fault fault_at(const struct passage_request *check, const struct course_pose *plan) {
    struct rig_footing footing;
    footing_try(check, plan, &footing);
    return footing.fault;
}

bool can_stand(const struct passage_request *check, const struct course_pose *plan) {
    return !footing_straddles_cliff(check, plan) && !fault_at(check, plan).kind;
}

trundle_point *pad_vehicle(struct planner *planner) {
    const trundle_surface_scene *scene = planner->check.passage.train->scene;
    const struct passage_body body = passage_body(&planner->check.passage, 0);
    const double pad = NEAR_WALL * planner->size;
    trundle_vehicle vehicle = scene->vehicle;
    trundle_point *points = g_new0(trundle_point, body.underside_count + 2);
    for (uint32_t i = 0; body.underside_count > 0 && i < body.underside_count + 2; i++) {
        points[i] = body.underside[CLAMP(i, 1, body.underside_count) - 1];
    }
    points[0].x = (q16)((body.low.x - pad) * Q16_ONE);
    points[body.underside_count + 1].x = (q16)((body.high.x + pad) * Q16_ONE);
    vehicle.underside = points;
    vehicle.underside_count += 2;
    vehicle.width = (q16)(2 * (body.high.z + pad) * Q16_ONE);
    planner->has_padding =
        body.underside_count > 0 &&
        (scene->mesh
             ? trundle_surface_prepare_mesh(&planner->padded, scene->mesh, &vehicle)
             : trundle_surface_prepare(&planner->padded, &scene->map, &vehicle)) == TRUNDLE_OK;
    return points;
}

/* ---- Proving a leg ---- */

static struct waypoint waypoint_of(const struct course_pose *pose) {
    return (struct waypoint){pose->axles[0], pose->headings[0]};
}

bool leg_is_proved(const struct planner *planner, const struct leg *leg, struct move before) {
    struct course_pose stub = moved_by(planner, &leg->from, part_of(before, -STUB_SHARE));
    struct course_pose end = moved_by(planner, &leg->from, leg->move);
    const struct waypoint poses[] = {waypoint_of(&stub), waypoint_of(&leg->from),
                                     waypoint_of(&end)};
    size_t first = before.length == 0 && before.turn == 0;
    const struct manoeuvre manoeuvre = {poses + first, 3 - first, stub.headings + 1, 1e-9, 1e-9};

    struct course course;
    struct passage_result result = {0};
    struct passage_request request = planner->check;
    request.passage.course = &course;
    bool is_clear =
        course_of_poses(&course, request.passage.train, &manoeuvre, planner->diagnostics) &&
        passage_check(&request, &result, planner->diagnostics) && isinf(result.off) &&
        result.verdict == VERDICT_CLEAR;
    passage_result_free(&result);
    course_free(&course);
    return is_clear;
}

/* ---- Sampling it ---- */

struct leg_sample {
    double share; /* of the leg */
    struct rig_footing footing;
    double room;    /* the least that it has to spare, as a share of what is near */
    bool is_hemmed; /* the ground or its edge is close beside the vehicle */
};

static double room_wanted(const struct planner *planner, const struct course_pose *plan) {
    double to_end = lesser(norm(minus(plan->axles[0], planner->start.axles[0])),
                           norm(minus(plan->axles[0], planner->goal.axles[0])));
    return planner->room * lesser(1, to_end / (ROOM_FROM_ENDS * planner->size));
}

static bool sample_leg(struct planner *planner, const struct leg *leg, double share,
                       struct leg_sample *sample) {
    const struct rig_footing *footing = &sample->footing;
    struct course_pose plan = moved_by(planner, &leg->from, part_of(leg->move, share));
    planner->pose_count++;
    if (footing_straddles_cliff(&planner->check, &plan) ||
        !footing_try(&planner->check, &plan, &sample->footing)) {
        return false;
    }
    sample->share = share;
    const double wanted = room_wanted(planner, &plan);
    const double under =
        footing->spare_gaps[PASSAGE_UNDER] / planner->ride_height - wanted * ROOM_UNDER;
    const double beside =
        lesser(footing->spare_gaps[PASSAGE_OVER], footing->spare_gaps[PASSAGE_BESIDE]) /
            planner->size -
        wanted * ROOM_BESIDE;
    if (under < 0 || beside < 0) {
        return false;
    }
    sample->room =
        fmin(under / NEAR_GROUND, lesser(footing->spare_angle / NEAR_ANGLE, beside / NEAR_WALL));
    trundle_gap3 gap;
    sample->is_hemmed =
        planner->has_padding &&
        (trundle_surface_clearance(&planner->padded, &footing->pose.car, &gap) != TRUNDLE_OK ||
         gap.clearance < 0);
    return true;
}

/* Of any wheel, and as shares of its limit. */
struct wheel_strain {
    double rise;
    double step;    /* at either sample */
    double climbed; /* the step of one that has risen */
};

static struct wheel_strain strain_between(const struct planner *planner,
                                          const struct passage_pose *from,
                                          const struct passage_pose *to) {
    struct wheel_strain most = {0, 0, 0};
    for (size_t body = 0; body < planner->kinematics.body_count; body++) {
        size_t count = body == 0 ? to->car.wheel_count : to->trailers[body - 1].wheel_count;
        for (size_t wheel = 0; wheel < count; wheel++) {
            const trundle_wheel3 *before = passage_wheel(from, body, wheel);
            const trundle_wheel3 *after = passage_wheel(to, body, wheel);
            double limit = planner->check.max_steps[body][wheel];
            double rise = metres_of(after->centre.y - before->centre.y) / limit;
            double step = metres_of(after->step) / limit;
            most.rise = fmax(most.rise, rise);
            most.step = fmax(most.step, fmax(step, metres_of(before->step) / limit));
            most.climbed = fmax(most.climbed, rise > 0 ? step : 0);
        }
    }
    return most;
}

static bool passes_between(struct planner *planner, struct leg *leg, const struct leg_sample *from,
                           const struct leg_sample *to, int halvings) {
    struct wheel_strain strain = strain_between(planner, &from->footing.pose, &to->footing.pose);
    if (strain.climbed > 1 || (strain.rise > 1 && halvings == MOST_HALVINGS)) {
        return false;
    }
    bool is_at_face = strain.step > 0.5 || strain.rise > 0.5 || from->is_hemmed || to->is_hemmed;
    bool is_near = ldexp(lesser(from->room, to->room), halvings) < 1 || strain.rise > 1 ||
                   (is_at_face && halvings < HALVINGS_AT_A_FACE);
    if (!is_near || halvings == MOST_HALVINGS) {
        return true;
    }
    leg->is_tight |= halvings > 0;
    struct leg_sample middle;
    return sample_leg(planner, leg, (from->share + to->share) / 2, &middle) &&
           passes_between(planner, leg, from, &middle, halvings + 1) &&
           passes_between(planner, leg, &middle, to, halvings + 1);
}

bool leg_passes(struct planner *planner, struct leg *leg) {
    struct leg_sample samples[3];
    leg->is_tight = false;
    return sample_leg(planner, leg, 1, &samples[2]) && sample_leg(planner, leg, 0.5, &samples[1]) &&
           sample_leg(planner, leg, 0, &samples[0]) &&
           passes_between(planner, leg, &samples[0], &samples[1], 0) &&
           passes_between(planner, leg, &samples[1], &samples[2], 0) &&
           (planner->fault_count < (leg->is_tight ? WARY_OF_TIGHT_LEGS : WARY_OF_ALL_LEGS) ||
            leg_is_proved(planner, leg, (struct move){0}));
}

/* Most runs of legs fail somewhere, so a few poses that are far apart come first. */
bool legs_pass(struct planner *planner, GArray *legs, size_t most_tight) {
    for (size_t stride = (size_t)1 << g_bit_storage(legs->len); stride > 0; stride /= 2) {
        for (size_t i = stride; i < legs->len; i += 2 * stride) {
            if (!can_stand(&planner->check, &leg_at(legs, i)->from)) {
                return false;
            }
        }
    }
    for (size_t i = 0, tight = 0; i < legs->len; i++) {
        struct leg *leg = leg_at(legs, i);
        if (!leg_passes(planner, leg) || (leg->is_tight && ++tight > most_tight)) {
            return false;
        }
    }
    return true;
}
