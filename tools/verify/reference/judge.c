#include "model.h"

#define LSB REFERENCE_LSB
#define JUMP_HALVINGS 20
#define NOWHERE 1e6 /* m */

static double coordinate_error(struct vector a, struct vector b) {
    return fmax(fabs(a.x - b.x), fabs(a.y - b.y)) / LSB;
}

double judge_plain_error(const struct reference_pose *exact, const struct judge_claim *claim) {
    return fmax(coordinate_error(exact->rear.centre, claim->rear),
                coordinate_error(exact->front.centre, claim->front));
}

struct judge_claim judge_claim_of(const struct reference_pose *pose) {
    return (struct judge_claim){pose->reachable, pose->rear.centre, pose->front.centre};
}

/* A wheel that is held at a distance from a point. */
struct arm {
    const struct reference *path;
    const struct reference_wheel *start; /* the wheel at that point, if it is on this path */
    struct vector from;
    double length;
};

static struct arm front_arm(const struct reference *model, const struct reference_pose *exact) {
    return (struct arm){model->front, model->front == model ? &exact->rear : NULL,
                        exact->rear.centre, model->axle_distance};
}

/* The first centre at this distance, or a point NOWHERE ahead. */
static struct vector root_of(const struct arm *arm, double reach) {
    if (arm->start) {
        return reference_ahead(arm->path, arm->start, reach).centre;
    }
    struct reference_wheel wheel;
    return reference_reach(arm->path, arm->from, reach, &wheel) ? wheel.centre
                                                                : (struct vector){NOWHERE, 0};
}

/* How far outside the circle the path starts. From 0 on, the wheel is out of reach. */
static double start_outside(const struct arm *arm) {
    struct vector start = arm->start ? arm->from : reference_rest(arm->path, arm->from.x).centre;
    return distance_between(start, arm->from) - arm->length;
}

/* The part of the path between the first roots for two lengths. */
struct path_stretch {
    double short_reach, long_reach;
    struct vector start, end;
};

static struct path_stretch stretch_between(const struct arm *arm, double short_reach,
                                           double long_reach) {
    short_reach = fmax(short_reach, LSB);
    return (struct path_stretch){short_reach, long_reach, root_of(arm, short_reach),
                                 root_of(arm, long_reach)};
}

static struct path_stretch grazing_stretch(const struct arm *arm) {
    return stretch_between(arm, arm->length - JUDGE_GRAZING * LSB,
                           arm->length + JUDGE_GRAZING * LSB);
}

/* For a point near the path. x orders the path, but for its vertical pieces. */
static bool lies_on(const struct path_stretch *part, struct vector point, double margin) {
    if (point.x < part->start.x - margin || point.x > part->end.x + margin) {
        return false;
    }
    double slack = margin + part->long_reach - part->short_reach;
    return part->end.x - part->start.x > 2 * LSB ||
           (point.y > fmin(part->start.y, part->end.y) - slack &&
            point.y < fmax(part->start.y, part->end.y) + slack);
}

/* A graze is where the first root jumps as the wheelbase grows. */
static bool has_jump(const struct arm *arm, struct path_stretch part) {
    for (int i = 0; i < JUMP_HALVINGS && distance_between(part.start, part.end) > LSB; i++) {
        double reach = (part.short_reach + part.long_reach) / 2;
        struct vector root = root_of(arm, reach);
        if (distance_between(part.start, root) > distance_between(root, part.end)) {
            part.long_reach = reach;
            part.end = root;
        } else {
            part.short_reach = reach;
            part.start = root;
        }
    }
    return distance_between(part.start, part.end) > LSB;
}

/* For a wheel that is farther from the exact one than its residuals explain. Returns whether the
 * circle grazes the path, so that it is right all the same. */
static bool judge_root(const struct arm *arm, struct vector claim, double gap,
                       struct judge_finding *finding) {
    if (fabs(start_outside(arm)) <= JUDGE_GRAZING * LSB) {
        return true;
    }
    double reach = distance_between(claim, arm->from);
    struct path_stretch allowed = grazing_stretch(arm);
    struct path_stretch own = stretch_between(arm, fmin(allowed.short_reach, reach - gap),
                                              fmax(allowed.long_reach, reach + gap));
    if (!lies_on(&own, claim, gap + LSB)) {
        finding->other_root = !finding->sinks;
        return false;
    }
    return lies_on(&allowed, claim, gap + LSB) && has_jump(arm, allowed);
}

static bool barely_in_reach(const struct arm *arm) {
    return start_outside(arm) > -JUDGE_GRAZING * LSB;
}

static struct judge_finding refusal(bool is_wrong) {
    return (struct judge_finding){.error = is_wrong ? INFINITY : 0, .refused = is_wrong};
}

struct judge_finding judge_trailer(const struct reference_trailer *trailer, struct vector hitch,
                                   const struct vector *axle) {
    const struct arm arm = {trailer->mirror, NULL, mirrored(hitch), norm(trailer->tongue)};
    if (!axle) {
        return refusal(!barely_in_reach(&arm));
    }
    struct vector claim = mirrored(*axle);
    double gap = reference_gap(arm.path, claim);
    struct vector middle = reference_trailer_body(trailer, hitch, *axle).axle;
    struct judge_finding finding = {.error = coordinate_error(root_of(&arm, arm.length), claim),
                                    .tangency = fabs(gap) / LSB,
                                    .wheelbase =
                                        fabs(distance_between(hitch, middle) - arm.length) / LSB,
                                    .sinks = gap < -JUDGE_MOST_GAP * LSB};
    if (trailer->tandem > 0 || (finding.error > 2 * (finding.tangency + finding.wheelbase) + 1 &&
                                judge_root(&arm, claim, fabs(gap), &finding))) {
        finding.error = fmax(finding.tangency, finding.wheelbase);
    }
    return finding;
}

double judge_crossing(const struct reference *model, const struct reference_pose *exact) {
    const struct arm arm = front_arm(model, exact);
    struct path_stretch part = stretch_between(&arm, arm.length - LSB, arm.length + LSB);
    return fmin(1, LSB / fmax(distance_between(part.start, exact->front.centre),
                              distance_between(part.end, exact->front.centre)));
}

/* Whether a contact is within an LSB or two of one that no wheel touches. */
static bool barely_reachable(struct reference *model, const struct reference_pose *exact) {
    static const double shifts[] = {-2, -1, -0.01, 0.01, 1, 2};
    if (exact->by != REFERENCE_BY_CONTACT || exact->rear.shape == REFERENCE_ARC) {
        return false;
    }
    for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++) {
        if (!reference_place(model, exact->by, exact->position + shifts[i] * LSB).reachable) {
            return true;
        }
    }
    return false;
}

struct judge_finding judge(struct reference *model, const struct reference_pose *exact,
                           const struct judge_claim *claim) {
    const struct arm arm = front_arm(model, exact);
    if (!claim->placed) {
        return refusal(exact->reachable && !barely_reachable(model, exact) &&
                       !barely_in_reach(&arm));
    }
    double rear_gap = reference_gap(model, claim->rear);
    double front_gap = reference_gap(model->front, claim->front);
    struct judge_finding finding = {
        .tangency = fmax(fabs(rear_gap), fabs(front_gap)) / LSB,
        .wheelbase = fabs(distance_between(claim->rear, claim->front) - arm.length) / LSB,
        .sinks = fmin(rear_gap, front_gap) < -JUDGE_MOST_GAP * LSB,
    };
    if (!exact->reachable && !exact->hangs) {
        struct vector contact = {exact->position,
                                 reference_ground_at(model, exact->position).height};
        double off_rim = fabs(distance_between(claim->rear, contact) - model->input.radius) / LSB;
        finding.error = fmax(off_rim, fmax(finding.tangency, finding.wheelbase / 2)) / M_SQRT2;
        return finding;
    }
    double rear_error = coordinate_error(exact->rear.centre, claim->rear);
    finding.error = judge_plain_error(exact, claim);
    if (finding.error > 2 * (finding.tangency + finding.wheelbase + rear_error) + 1 &&
        judge_root(&arm, claim->front, fabs(front_gap), &finding)) {
        double miss = fabs(distance_between(claim->front, arm.from) - arm.length);
        finding.error = fmax(rear_error, fmax(fabs(front_gap), miss) / LSB);
    }
    return finding;
}
