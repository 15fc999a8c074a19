#include "judge.h"

#include "model.h"

#define LSB REFERENCE_LSB
#define JUMP_HALVINGS 20

static double coordinate_error(struct reference_point a, struct reference_point b) {
    return fmax(fabs(a.x - b.x), fabs(a.y - b.y)) / LSB;
}

double judge_plain_error(const struct reference_pose *exact, const struct judge_claim *claim) {
    return fmax(coordinate_error(exact->rear.centre, claim->rear),
                coordinate_error(exact->front.centre, claim->front));
}

struct judge_claim judge_claim_of(const struct reference_pose *pose) {
    return (struct judge_claim){pose->reachable, pose->rear.centre, pose->front.centre};
}

/* The part of the path between the first roots for two wheelbases. */
struct stretch {
    double short_reach, long_reach;
    struct reference_point start, end;
};

static struct stretch stretch_between(const struct reference *model,
                                      const struct reference_wheel *rear, double short_reach,
                                      double long_reach) {
    short_reach = fmax(short_reach, LSB);
    return (struct stretch){short_reach, long_reach,
                            reference_ahead(model, rear, short_reach).centre,
                            reference_ahead(model, rear, long_reach).centre};
}

/* For a point near the path. x orders the path, but for its vertical pieces. */
static bool lies_on(const struct stretch *part, struct reference_point point, double margin) {
    if (point.x < part->start.x - margin || point.x > part->end.x + margin) {
        return false;
    }
    double slack = margin + part->long_reach - part->short_reach;
    return part->end.x - part->start.x > 2 * LSB ||
           (point.y > fmin(part->start.y, part->end.y) - slack &&
            point.y < fmax(part->start.y, part->end.y) + slack);
}

/* A graze is where the first root jumps as the wheelbase grows. */
static bool has_jump(const struct reference *model, const struct reference_wheel *rear,
                     struct stretch part) {
    for (int i = 0; i < JUMP_HALVINGS && distance_between(part.start, part.end) > LSB; i++) {
        double reach = (part.short_reach + part.long_reach) / 2;
        struct reference_point root = reference_ahead(model, rear, reach).centre;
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

/* For a front wheel that is farther from the exact one than its residuals explain. */
static void judge_root(const struct reference *model, const struct reference_pose *exact,
                       const struct judge_claim *claim, double front_gap,
                       struct judge_finding *finding) {
    const struct reference_wheel *rear = &exact->rear;
    double wheelbase = model->input.wheelbase;
    double reach = distance_between(claim->front, rear->centre);
    double shortest = wheelbase - JUDGE_GRAZING * LSB;
    double longest = wheelbase + JUDGE_GRAZING * LSB;
    double margin = front_gap + LSB;

    struct stretch own = stretch_between(model, rear, fmin(shortest, reach - front_gap),
                                         fmax(longest, reach + front_gap));
    if (!lies_on(&own, claim->front, margin)) {
        finding->other_root = !finding->sinks;
        return;
    }
    struct stretch allowed = stretch_between(model, rear, shortest, longest);
    if (lies_on(&allowed, claim->front, margin) && has_jump(model, rear, allowed)) {
        finding->error = fmax(coordinate_error(rear->centre, claim->rear),
                              fmax(front_gap, fabs(reach - wheelbase)) / LSB);
    }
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
    if (!claim->placed) {
        bool refused = exact->reachable && !barely_reachable(model, exact);
        return (struct judge_finding){.error = refused ? INFINITY : 0, .refused = refused};
    }
    double rear_gap = reference_gap(model, claim->rear);
    double front_gap = reference_gap(model, claim->front);
    struct judge_finding finding = {
        .tangency = fmax(fabs(rear_gap), fabs(front_gap)) / LSB,
        .wheelbase =
            fabs(distance_between(claim->rear, claim->front) - model->input.wheelbase) / LSB,
        .sinks = fmin(rear_gap, front_gap) < -JUDGE_MOST_GAP * LSB,
    };
    if (!exact->reachable) {
        struct reference_point contact = {exact->position,
                                          reference_ground_at(model, exact->position).height};
        double off_rim = fabs(distance_between(claim->rear, contact) - model->input.radius) / LSB;
        finding.error = fmax(off_rim, fmax(finding.tangency, finding.wheelbase / 2)) / M_SQRT2;
        return finding;
    }
    finding.error = judge_plain_error(exact, claim);
    double explained =
        finding.tangency + finding.wheelbase + coordinate_error(exact->rear.centre, claim->rear);
    if (finding.error > 2 * explained + 1) {
        judge_root(model, exact, claim, fabs(front_gap), &finding);
    }
    return finding;
}
