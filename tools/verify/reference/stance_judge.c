#include "verify/reference/stance_judge.h"

#include <math.h>

#define LSB (1.0 / Q16_ONE)

/* m. Rounding may put a pose this far to either side of an edge. */
#define EDGE_WIDTH (12 * LSB)

struct stance_claim stance_claim_of(trundle_status status, const trundle_wheel3 *wheels,
                                    size_t count) {
    struct stance_claim claim = {.status = status, .clearance = NAN};
    for (size_t i = 0; i < count && status == TRUNDLE_OK; i++) {
        claim.centres[i] = stance_point_of(wheels[i].centre);
    }
    return claim;
}

void stance_claim_gap(struct stance_claim *claim, trundle_status status, const trundle_gap3 *gap) {
    claim->status = status == TRUNDLE_STEEP ? status : claim->status;
    claim->body_is_off = status == TRUNDLE_OFF_SURFACE;
    claim->clearance = status == TRUNDLE_OK ? metres_of(gap->clearance) : NAN;
}

static void elevations_of(const struct stance_claim *claim, double *elevations) {
    for (size_t i = 0; i < STANCE_MOST_WHEELS; i++) {
        elevations[i] = claim->centres[i].z;
    }
}

static double worst_coordinate(const struct stance_problem *problem,
                               const struct exact_stance *stance,
                               const struct stance_claim *claim) {
    double worst = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct vector3 miss = minus3(claim->centres[i], stance->wheels[i].centre);
        worst = fmax(worst, fmax(fabs(miss.x), fmax(fabs(miss.y), fabs(miss.z))));
    }
    return worst;
}

/* ---- The truth ---- */

typedef struct footprint stance_part(const struct stance_problem *, const struct exact_stance *);

/* Off or on only if it is so with the map moved by `width` towards each corner. */
static enum stance_cover cover_of(const struct stance_problem *problem,
                                  const struct exact_stance *stance, stance_part *part,
                                  double width) {
    int off = 0;
    for (int corner = 0; corner < 4; corner++) {
        trundle_height_map map = *problem->map;
        map.x += llround((corner % 2 ? width : -width) * 0x1p32);
        map.z += llround((corner / 2 ? width : -width) * 0x1p32);
        struct stance_problem moved = *problem;
        moved.map = &map;
        off += part(&moved, stance).off;
    }
    if (off == 4) {
        return STANCE_OFF;
    }
    return off == 0 ? STANCE_ON : STANCE_AT_EDGE;
}

/* A leaning disc is over one strip of ground, and cuts another beside it. Either may count. */
static enum stance_cover cover_of_wheels(const struct stance_problem *problem,
                                         const struct exact_stance *stance) {
    double lean = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        const struct exact_disc *disc = &stance->wheels[i];
        lean = fmax(lean, 2 * disc->radius * fmin(tan(asin(fabs(disc->normal.z))), 2));
    }
    enum stance_cover under = cover_of(problem, stance, stance_wheels, EDGE_WIDTH);
    bool leans_far = lean > (double)problem->map->spacing * 0x1p-32;
    bool is_certain = !(under == STANCE_OFF && leans_far) &&
                      under == cover_of(problem, stance, stance_wheels, EDGE_WIDTH + lean);
    return is_certain ? under : STANCE_AT_EDGE;
}

static bool find_stance(const struct stance_problem *problem, const struct stance_claim *claim,
                        struct exact_stance *stance) {
    bool found = stance_solve(problem, NULL, stance);
    if (claim->status != TRUNDLE_OK ||
        (found && worst_coordinate(problem, stance, claim) <= STANCE_MOST_ERROR * LSB)) {
        return found;
    }
    double elevations[STANCE_MOST_WHEELS];
    elevations_of(claim, elevations);
    return stance_solve(problem, elevations, stance);
}

struct stance_truth stance_truth_of(const struct stance_problem *problem,
                                    const struct stance_claim *claim) {
    struct stance_truth truth = {
        .slope = NAN, .wheels = STANCE_AT_EDGE, .body = STANCE_AT_EDGE, .clearance = NAN};
    truth.found = find_stance(problem, claim, &truth.stance);
    double elevations[STANCE_MOST_WHEELS];
    elevations_of(claim, elevations);
    if (!truth.found && !(claim->status == TRUNDLE_OK &&
                          stance_at_elevations(problem, elevations, &truth.stance))) {
        return truth;
    }
    const struct exact_stance *stance = &truth.stance;
    struct footprint around = stance_surroundings(problem, stance, 2 * EDGE_WIDTH);
    truth.slope = around.slope;
    truth.wheels = cover_of_wheels(problem, stance);
    truth.body = STANCE_ON;
    if (around.off) {
        truth.body = cover_of(problem, stance, stance_underside, EDGE_WIDTH);
    }
    if (problem->underside_count > 0 && truth.body == STANCE_ON) {
        truth.clearance = stance_underside(problem, stance).gap;
    }
    return truth;
}

/* ---- The finding ---- */

static double shape_error(const struct stance_problem *problem, const struct stance_claim *claim) {
    const struct vector3 *centres = claim->centres;
    bool towed = problem->wheel_count == 2;
    struct vector3 rear = between3(centres[0], centres[1], 0.5);
    struct vector3 front = towed ? problem->anchor : between3(centres[2], centres[3], 0.5);
    struct vector3 spine = minus3(front, rear);
    struct vector heading = {cos(problem->heading), sin(problem->heading)};
    struct vector in_plan = {spine.x, spine.y};
    double length = hypot(problem->wheelbase, problem->front_radius - problem->radius);

    double worst = fmax(fabs(norm3(spine) - length), fabs(cross(heading, in_plan)));
    worst = fmax(worst, -dot(heading, in_plan));
    if (!towed) {
        worst = fmax(worst, hypot(rear.x - problem->anchor.x, rear.y - problem->anchor.y));
    }
    for (size_t i = 0; i < problem->wheel_count; i += 2) {
        struct vector3 axle = minus3(centres[i], centres[i + 1]);
        worst = fmax(worst, fabs(norm3(axle) - problem->track));
        worst = fmax(worst, fabs(dot3(axle, spine)) / (length + problem->track));
    }
    return worst;
}

/* Of discs at the claimed centres, which face as the given ones do. */
static void measure_gaps(const struct stance_problem *problem, const struct exact_disc *facing,
                         const struct stance_claim *claim, struct stance_finding *finding) {
    double gap = 0;
    double depth = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct exact_disc disc = facing[i];
        disc.centre = claim->centres[i];
        double signed_gap = triangles_disc_gap(problem->map, &disc) / LSB;
        gap = isnan(signed_gap) ? INFINITY : fmax(gap, fabs(signed_gap));
        depth = fmax(depth, -signed_gap);
    }
    if (!(finding->gap <= gap)) {
        finding->gap = gap;
        finding->depth = depth;
    }
}

static bool has_short_overhangs(const struct stance_problem *problem) {
    const trundle_point *points = problem->underside;
    return problem->underside_count > 0 && metres_of(points[0].x) >= -problem->wheelbase &&
           metres_of(points[problem->underside_count - 1].x) <= 2 * problem->wheelbase;
}

static const char *refusal_fault(const struct stance_truth *truth,
                                 const struct stance_claim *claim) {
    if (!truth->found || truth->wheels != STANCE_ON) {
        return NULL;
    }
    if (claim->status == TRUNDLE_OFF_SURFACE) {
        return truth->body == STANCE_ON ? "it is called off, but is on the surface" : NULL;
    }
    return truth->slope <= MODERATE_SLOPE ? "no pose is given, though slopes are at most 1" : NULL;
}

static const char *pose_fault(const struct stance_problem *problem,
                              const struct stance_truth *truth, const struct stance_claim *claim,
                              const struct stance_finding *finding) {
    double slope = truth->slope;
    if (truth->wheels == STANCE_OFF) {
        return "a pose is given, but a wheel is off the surface";
    }
    bool is_on_brink = isinf(finding->gap) && truth->found && truth->wheels == STANCE_AT_EDGE;
    if (!is_on_brink && !(finding->gap <= stance_most_gap(slope))) {
        return "a wheel does not rest on the ground";
    }
    if (finding->shape > STANCE_MOST_SHAPE_ERROR) {
        return "the spine or an axle has the wrong length or direction";
    }
    if (slope <= GENTLE_SLOPE && finding->error > STANCE_MOST_ERROR) {
        return "a centre is too far from exact";
    }
    if (truth->found && claim->body_is_off && truth->body == STANCE_ON) {
        return "the body is called off, but is over the surface";
    }
    if (truth->found && !isnan(claim->clearance) && truth->body == STANCE_OFF) {
        return "a clearance is given, but the body is off the surface";
    }
    if (slope <= GENTLE_SLOPE && has_short_overhangs(problem) &&
        finding->clearance > STANCE_MOST_CLEARANCE_ERROR) {
        return "the clearance is too far from exact";
    }
    return NULL;
}

struct stance_finding stance_judge(const struct stance_problem *problem,
                                   const struct stance_truth *truth,
                                   const struct stance_claim *claim) {
    struct stance_finding finding = {NAN, NAN, NAN, NAN, NAN, NULL};
    if (claim->status != TRUNDLE_OK) {
        finding.broken_promise = refusal_fault(truth, claim);
        return finding;
    }
    finding.shape = shape_error(problem, claim) / LSB;

    /* Rounded centres say only roughly which way the discs face, so the exact way is tried too. */
    struct exact_disc own[STANCE_MOST_WHEELS];
    stance_discs_at(problem, claim->centres, own);
    measure_gaps(problem, own, claim, &finding);
    if (truth->found) {
        finding.error = worst_coordinate(problem, &truth->stance, claim) / LSB;
        finding.clearance = fabs(claim->clearance - truth->clearance) / LSB;
        if (finding.error <= STANCE_MOST_ERROR * (1 + truth->slope)) {
            measure_gaps(problem, truth->stance.wheels, claim, &finding);
        }
    }
    finding.broken_promise = pose_fault(problem, truth, claim, &finding);
    return finding;
}
