/* A pose costs microseconds and a proof far more, so most legs are only sampled. That can miss a
 * fault, which costs time and nothing else: no route is given out until all of it is proved. */
#include "lib/route/planner.h"

/* A sample leaves a doubt when it comes this near to a limit. */
#define DOUBTFUL_ANGLE (3 * M_PI / 180)
#define DOUBTFUL_SHARE_OF_RIDE_HEIGHT 0.4
#define DOUBTFUL_SHARE_OF_SIZE 0.05 /* from a wall or a ceiling */

/* Of the move before a leg: enough to give the wheels its steer. */
#define STUB_SHARE 0.01

struct pose_fault fault_at(const struct passage_request *check, const struct course_pose *plan) {
    struct footing footing;
    footing_try(check, plan, &footing);
    return footing.fault;
}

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

/* From good to bad. */
enum outlook { OUTLOOK_CLEAR, OUTLOOK_DOUBTFUL, OUTLOOK_BLOCKED };

static enum outlook outlook_of_wheel(const trundle_wheel3 *from, const trundle_wheel3 *to,
                                     double max_step) {
    double rise = metres_of(to->centre.y - from->centre.y);
    double step = metres_of(from->step > to->step ? from->step : to->step);
    if (rise > 0 && metres_of(to->step) > max_step) {
        return OUTLOOK_BLOCKED;
    }
    return step > max_step / 2 || rise > max_step / 2 ? OUTLOOK_DOUBTFUL : OUTLOOK_CLEAR;
}

/* Of the way between two samples that have no fault. */
static enum outlook outlook_between(const struct planner *planner, const struct footing *from,
                                    const struct footing *to) {
    const struct passage_request *check = &planner->check;
    enum outlook worst = OUTLOOK_CLEAR;
    double ride_height = INFINITY;
    for (size_t body = 0; body < planner->kinematics.body_count; body++) {
        struct passage_body shape = passage_body(&check->passage, body);
        ride_height = lesser(ride_height, shape.ride_height);
        for (size_t wheel = 0; wheel < shape.wheel_count; wheel++) {
            enum outlook outlook = outlook_of_wheel(passage_wheel(&from->pose, body, wheel),
                                                    passage_wheel(&to->pose, body, wheel),
                                                    check->max_steps[body][wheel]);
            worst = outlook > worst ? outlook : worst;
        }
    }
    bool is_near = lesser(from->spare_angle, to->spare_angle) < DOUBTFUL_ANGLE;
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        double near = side == PASSAGE_UNDER ? DOUBTFUL_SHARE_OF_RIDE_HEIGHT * ride_height
                                            : DOUBTFUL_SHARE_OF_SIZE * planner->size;
        is_near |= lesser(from->spare_gaps[side], to->spare_gaps[side]) < near;
    }
    return worst == OUTLOOK_CLEAR && is_near ? OUTLOOK_DOUBTFUL : worst;
}

bool leg_passes(const struct planner *planner, const struct leg *leg) {
    struct footing samples[3];
    for (int i = 2; i >= 0; i--) {
        struct course_pose plan = moved_by(planner, &leg->from, part_of(leg->move, i / 2.0));
        if (!footing_try(&planner->check, &plan, &samples[i])) {
            return false;
        }
    }
    enum outlook first = outlook_between(planner, &samples[0], &samples[1]);
    enum outlook second = outlook_between(planner, &samples[1], &samples[2]);
    if (first == OUTLOOK_BLOCKED || second == OUTLOOK_BLOCKED) {
        return false;
    }
    bool is_clear = first == OUTLOOK_CLEAR && second == OUTLOOK_CLEAR && !planner->is_wary;
    return is_clear || leg_is_proved(planner, leg, (struct move){0});
}

/* Most runs of legs fail somewhere, so a few poses that are far apart come first. */
bool legs_pass(const struct planner *planner, const GArray *legs) {
    for (size_t stride = (size_t)1 << g_bit_storage(legs->len); stride > 0; stride /= 2) {
        for (size_t i = stride; i < legs->len; i += 2 * stride) {
            if (fault_at(&planner->check, &leg_at(legs, i)->from).kind) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < legs->len; i++) {
        if (!leg_passes(planner, leg_at(legs, i))) {
            return false;
        }
    }
    return true;
}
