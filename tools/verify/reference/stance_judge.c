/* Where slopes are gentle there is one pose, and a claim is held to it. At a face there may be
 * several, or one that no root finder can reach, so a claim is held to the definition: its linkage
 * has the right shape, and each tyre touches the ground without cutting it. */
#include "reference.h"

#include <glib.h>
#include <stdlib.h>

#define LSB (1.0 / Q16_ONE)

/* m. Rounding may put a pose this far to either side of an edge. */
#define EDGE_WIDTH (12 * LSB)

struct stance_claim stance_claim_of(trundle_status status, const trundle_wheel3 *wheels,
                                    size_t count) {
    struct stance_claim claim = {.status = status, .clearance = NAN};
    for (size_t i = 0; i < count && status == TRUNDLE_OK; i++) {
        trundle_direction right = wheels[i].axis;
        claim.centres[i] = stance_point_of(wheels[i].centre);
        claim.axes[i] = scaled3((struct vector3){right.x, -right.z, right.y}, -0x1p-30);
    }
    return claim;
}

void stance_claim_gap(struct stance_claim *claim, trundle_status status, const trundle_gap3 *gap) {
    claim->status = status == TRUNDLE_STEEP ? status : claim->status;
    claim->body_is_off = status == TRUNDLE_OFF_SURFACE;
    claim->clearance = status == TRUNDLE_OK ? metres_of(gap->clearance) : NAN;
}

/* In LSB. Infinite if a centre is not a number. */
static double worst_coordinate(const struct stance_problem *problem,
                               const struct exact_stance *stance,
                               const struct stance_claim *claim) {
    double worst = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct vector3 miss = minus3(claim->centres[i], stance->wheels[i].centre);
        worst = fmax(worst, fmax(fabs(miss.x), fmax(fabs(miss.y), fabs(miss.z))));
        worst = isnan(norm3(miss)) ? INFINITY : worst;
    }
    return worst / LSB;
}

/* ---- The truth ---- */

typedef struct footprint stance_part(const struct stance_problem *, const struct exact_stance *);

/* Off or on only if it is so when moved by `width` towards each corner. */
static enum stance_cover cover_of(const struct stance_problem *problem,
                                  const struct exact_stance *stance, stance_part *part,
                                  double width) {
    int off = 0;
    for (int corner = 0; corner < 4; corner++) {
        struct vector3 shift = {corner % 2 ? width : -width, corner / 2 ? width : -width, 0};
        struct exact_stance moved = *stance;
        moved.body.origin = plus3(moved.body.origin, shift);
        for (size_t i = 0; i < problem->wheel_count; i++) {
            moved.wheels[i].centre = plus3(moved.wheels[i].centre, shift);
        }
        off += part(problem, &moved).off;
    }
    if (off == 4) {
        return STANCE_OFF;
    }
    return off == 0 ? STANCE_ON : STANCE_AT_EDGE;
}

/* A leaning wheel is over one strip of ground, and cuts another beside it. Either may count. */
static enum stance_cover cover_of_wheels(const struct stance_problem *problem,
                                         const struct exact_stance *stance) {
    double lean = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        const struct exact_tyre *tyre = &stance->wheels[i];
        lean = fmax(lean, 2 * tyre->radius * fmin(tan(asin(fabs(tyre->axis.z))), 2));
    }
    if (!stance_around_tyres(problem, stance, EDGE_WIDTH + lean).off) {
        return STANCE_ON;
    }
    bool leans_far = !problem->ground.mesh && lean > (double)problem->ground.map->spacing * 0x1p-32;
    bool is_off = !leans_far &&
                  cover_of(problem, stance, stance_wheels, EDGE_WIDTH) == STANCE_OFF &&
                  cover_of(problem, stance, stance_wheels, EDGE_WIDTH + lean) == STANCE_OFF;
    return is_off ? STANCE_OFF : STANCE_AT_EDGE;
}

/* Fills the stance even if it is not the exact one. False if there is none at all. */
static bool find_stance(const struct stance_problem *problem, const struct stance_claim *claim,
                        struct stance_truth *truth) {
    if (claim->status != TRUNDLE_OK) {
        truth->found = stance_solve(problem, NULL, &truth->stance);
        return truth->found || stance_on_fitted_plane(problem, &truth->stance);
    }
    truth->found = stance_solve(problem, claim->centres, &truth->stance);
    if (!truth->found) {
        stance_nearest(problem, claim->centres, &truth->stance);
        struct exact_stance only;
        if (stance_surroundings(problem, &truth->stance, 0).slope <= MODERATE_SLOPE &&
            stance_solve(problem, NULL, &only)) {
            truth->found = true;
            truth->stance = only;
        }
    }
    return true;
}

static struct stance_truth find_truth(const struct stance_problem *problem,
                                      const struct stance_claim *claim) {
    struct stance_truth truth = {.wheels = STANCE_AT_EDGE, .body = STANCE_AT_EDGE};
    truth.slope = truth.clearance = truth.tip_margin = NAN;
    if (!find_stance(problem, claim, &truth)) {
        truth.step = truth.step_nearby = NAN;
        return truth;
    }
    const struct exact_stance *stance = &truth.stance;
    struct footprint around = stance_surroundings(problem, stance, 2 * EDGE_WIDTH);
    truth.slope = around.slope;
    truth.wheels = cover_of_wheels(problem, stance);
    truth.body = around.off ? cover_of(problem, stance, stance_underside, EDGE_WIDTH) : STANCE_ON;
    if (problem->vehicle.underside_count > 0 && truth.body == STANCE_ON) {
        truth.clearance = stance_underside(problem, stance).gap;
    }
    truth.tip_margin = stance_tip_margin(problem, stance, LSB / 1000);
    for (size_t i = 0; i < problem->wheel_count && truth.slope > MODERATE_SLOPE; i++) {
        const struct exact_tyre *tyre = &stance->wheels[i];
        double nearby = 2 * STANCE_MOST_GAP_AT_FACE * LSB;
        truth.step = fmax(truth.step, triangles_step(problem->ground, tyre, LSB / 1000));
        truth.step_nearby = fmax(truth.step_nearby, triangles_step(problem->ground, tyre, nearby));
    }
    return truth;
}

/* No part of it can be further from its anchor than this. */
static double reach_of(const trundle_vehicle *vehicle) {
    double reach = norm(vector_of(vehicle->pivot)) + norm(vector_of(vehicle->bogie));
    for (size_t i = 0; i < vehicle->underside_count; i++) {
        reach = fmax(reach, norm(vector_of(vehicle->underside[i])));
    }
    return reach +
           metres_of(vehicle->wheelbase + vehicle->track + vehicle->middle_track + vehicle->width +
                     vehicle->tandem + vehicle->tyre_width) +
           4 * metres_of(vehicle->radius + abs(trundle_front_radius(vehicle)));
}

struct stance_truth stance_truth_of(const struct stance_problem *problem,
                                    const struct stance_claim *claim) {
    g_autofree trundle_mesh *near =
        triangles_near(problem->ground.mesh, problem->anchor, reach_of(&problem->vehicle));
    struct stance_problem local = *problem;
    local.ground.mesh = near;
    return find_truth(&local, claim);
}

/* ---- The finding ---- */

/* Of tyres at the claimed centres, which face as claimed or else as those of the stance do. */
static void measure_gaps(const struct stance_problem *problem, const struct exact_stance *facing,
                         const struct stance_claim *claim, bool all_round,
                         struct stance_finding *finding) {
    double gap = 0;
    double depth = 0;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct exact_tyre tyre = facing->wheels[i];
        double length = norm3(claim->axes[i]);
        tyre.centre = claim->centres[i];
        tyre.axis = length > 0 ? scaled3(claim->axes[i], 1 / length) : tyre.axis;
        double signed_gap = all_round ? triangles_tyre_gap_all_round(problem->ground, &tyre)
                                      : triangles_tyre_gap(problem->ground, &tyre);
        gap = isnan(signed_gap) ? INFINITY : fmax(gap, fabs(signed_gap) / LSB);
        depth = fmax(depth, -signed_gap / LSB);
    }
    if (!(finding->gap <= gap)) {
        finding->gap = gap;
        finding->depth = depth;
    }
}

/* The centres fix the axes only as well as the shortest lever between them allows. */
static bool axes_fit(const struct stance_problem *problem, const struct exact_stance *nearest,
                     const struct stance_claim *claim) {
    double lever = problem->wheelbase;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        for (size_t other = 0; other < i; other++) {
            lever = fmin(lever, norm3(minus3(claim->centres[i], claim->centres[other])));
        }
    }
    bool fit = true;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        double sine = norm3(cross3(claim->axes[i], nearest->wheels[i].axis));
        fit &= sine <= (4 + 4 * STANCE_MOST_SHAPE_ERROR / lever) * LSB;
    }
    return fit;
}

static bool has_short_overhangs(const trundle_vehicle *vehicle) {
    return vehicle->underside_count > 0 && vehicle->underside[0].x >= -vehicle->wheelbase &&
           vehicle->underside[vehicle->underside_count - 1].x <= 2 * vehicle->wheelbase;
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
        return "the spine, an axle or a link has the wrong length or direction";
    }
    if (slope <= GENTLE_SLOPE && finding->error > stance_most_error(problem)) {
        return "a centre is too far from exact";
    }
    if (truth->found && claim->body_is_off && truth->body == STANCE_ON) {
        return "the body is called off, but is over the surface";
    }
    if (truth->found && !isnan(claim->clearance) && truth->body == STANCE_OFF) {
        return "a clearance is given, but the body is off the surface";
    }
    if (slope <= GENTLE_SLOPE && has_short_overhangs(&problem->vehicle) &&
        finding->clearance > stance_most_clearance_error(problem)) {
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
    struct exact_stance nearest;
    stance_nearest(problem, claim->centres, &nearest);
    finding.shape = worst_coordinate(problem, &nearest, claim);

    /* Rounded centres say only roughly which way the tyres face, so the exact way is tried too. */
    bool all_round = truth->slope > MODERATE_SLOPE;
    measure_gaps(problem, &nearest, claim, all_round, &finding);
    if (truth->found) {
        finding.error = worst_coordinate(problem, &truth->stance, claim);
        finding.clearance = fabs(claim->clearance - truth->clearance) / LSB;
        if (finding.error <= 2 * STANCE_MOST_GAP_AT_FACE) {
            measure_gaps(problem, &truth->stance, claim, all_round, &finding);
        }
    }
    finding.broken_promise = pose_fault(problem, truth, claim, &finding);
    if (!finding.broken_promise && !axes_fit(problem, &nearest, claim)) {
        finding.broken_promise = "a wheel faces the wrong way";
    }
    return finding;
}
