#include "brute_force.h"

#include <stdio.h>

#define LENGTH_TOLERANCE 0.5e-3
#define ANGLE_TOLERANCE (2 * PASSAGE_ANGLE_TOLERANCE)

/* m: a rise that no one would put down to rounding. */
#define SURE_RISE 2e-3

struct audit {
    const struct passage_request *request;
    const struct passage_result *result;
    double progress;
    size_t faults;
    double feet[MAX_BODIES][TRUNDLE_MAX_WHEELS]; /* each wheel's lowest, against too tall a face */
    struct vector3 centres[MAX_BODIES][TRUNDLE_MAX_WHEELS]; /* at the last pose */
};

static void demand(struct audit *audit, bool holds, const char *what, int which, double found,
                   double claimed) {
    if (!holds && audit->faults++ < 3) {
        printf("at progress %.6f, %s %d is %.6f against %.6f\n", audit->progress, what, which,
               found, claimed);
    }
}

static bool is_in_a_stretch(const struct passage_gaps *gaps, double progress) {
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        if (gaps->stretches[i].from <= progress && progress <= gaps->stretches[i].to) {
            return true;
        }
    }
    return false;
}

static void audit_gaps(struct audit *audit, const struct passage_pose *pose) {
    const struct passage_request *request = audit->request;
    for (int side = 0; side < PASSAGE_SIDES; side++) {
        const struct passage_gaps *gaps = &audit->result->gaps[side];
        struct passage_gap gap = passage_gap(&request->passage, pose, (enum passage_side)side);
        double found = gap.clearance;
        double least = gaps->worst.gap.clearance;
        demand(audit, gap.status == TRUNDLE_OK, "the status on side", side, gap.status, 0);
        demand(audit, request->wants_only_verdict || !(found < least - LENGTH_TOLERANCE),
               "the gap on side", side, found, least);
        demand(audit,
               !(found < request->margins[side] - LENGTH_TOLERANCE) ||
                   is_in_a_stretch(gaps, pose->progress),
               "an unlisted gap on side", side, found, request->margins[side]);
    }
}

static void audit_angles(struct audit *audit, const struct passage_pose *pose, size_t body) {
    const struct passage_request *request = audit->request;
    for (int angle = 0; angle < PASSAGE_ANGLES; angle++) {
        double found = passage_angle(&request->passage, pose, body, (enum passage_angle)angle);
        double peak = audit->result->peaks[angle].value;
        double limit = request->limits[body][angle];
        demand(audit, request->wants_only_verdict || found <= peak + ANGLE_TOLERANCE, "angle",
               angle, found, peak);
        demand(audit, found <= limit + ANGLE_TOLERANCE || audit->result->verdict == VERDICT_BLOCKED,
               "the limited angle", angle, found, limit);
    }
}

static bool has_climb(const struct audit *audit, size_t body, size_t wheel, double step) {
    for (size_t i = 0; i < audit->result->climb_count; i++) {
        const struct passage_climb *climb = &audit->result->climbs[i];
        if (climb->body == body && climb->wheel == wheel && climb->progress <= audit->progress &&
            climb->step >= step - 2 * LENGTH_TOLERANCE) {
            return true;
        }
    }
    return false;
}

static void audit_wheel(struct audit *audit, const struct passage_pose *pose, size_t body,
                        size_t wheel) {
    double limit = audit->request->max_steps[body][wheel];
    double step = metres_of(passage_wheel(pose, body, wheel)->step);
    double height = metres_of(passage_wheel(pose, body, wheel)->centre.y);
    struct vector3 centre = vector3_of(passage_wheel(pose, body, wheel)->centre);
    struct vector3 jump = minus3(centre, audit->centres[body][wheel]);
    audit->centres[body][wheel] = centre;
    demand(audit,
           audit->progress == 0 || jump.y < 1.2 * limit + SURE_RISE + 2 * hypot(jump.x, jump.z) ||
               has_climb(audit, body, wheel, limit),
           "the jump of wheel", (int)(10 * body + wheel), jump.y, limit);
    double *foot = &audit->feet[body][wheel];
    *foot = step > limit + LENGTH_TOLERANCE ? lesser(*foot, height) : INFINITY;
    demand(audit, height < *foot + SURE_RISE || has_climb(audit, body, wheel, limit),
           "the step of wheel", (int)(10 * body + wheel), step, limit);
}

size_t brute_force_faults(const struct passage_request *request,
                          const struct passage_result *result, size_t density) {
    const struct passage *passage = &request->passage;
    struct audit audit = {.request = request, .result = result};
    for (size_t i = 0; i < (size_t)MAX_BODIES * TRUNDLE_MAX_WHEELS; i++) {
        audit.feet[i / TRUNDLE_MAX_WHEELS][i % TRUNDLE_MAX_WHEELS] = INFINITY;
    }
    for (size_t i = 0; (double)i < result->reached * (double)density; i++) {
        audit.progress = (double)i / (double)density;
        struct passage_pose pose = passage_place(passage, audit.progress);
        demand(&audit, pose.status == TRUNDLE_OK, "the status of pose", 0, pose.status, 0);
        if (pose.status != TRUNDLE_OK) {
            continue;
        }
        audit_gaps(&audit, &pose);
        for (size_t body = 0; body <= passage->train->count; body++) {
            audit_angles(&audit, &pose, body);
            for (size_t wheel = 0; wheel < passage_body(passage, body).wheel_count; wheel++) {
                audit_wheel(&audit, &pose, body, wheel);
            }
        }
    }
    return audit.faults;
}

bool brute_force_is_clear(const struct passage_request *request, size_t density) {
    const struct course *course = request->passage.course;
    struct passage_request only_verdict = *request;
    only_verdict.wants_only_verdict = true;
    struct passage_result clear = {.verdict = VERDICT_CLEAR,
                                   .reached = (double)course->step_count + 0.5 / (double)density};
    return isinf(course->slides_at) && brute_force_faults(&only_verdict, &clear, density) == 0;
}
