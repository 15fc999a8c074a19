#include "verify/benchmark/surface/exact.h"

#include "verify/benchmark/surface/terrain.h"
#include "verify/reference/stance_judge.h"

#include <math.h>

static const struct bench_terrain *terrain;

bool terrain_open(const char *name) {
    terrain = terrain_build(name);
    return terrain != NULL;
}

static struct stance_problem problem_at(uint32_t call) {
    const trundle_placement *at = &terrain->placements[call];
    return stance_of_vehicle(&terrain->map, &terrain->vehicle,
                             (struct vector){metres_of(at->x), -metres_of(at->z)},
                             metres_of(at->heading), metres_of(at->steer));
}

static struct stance_truth truth_at(uint32_t call) {
    const struct stance_problem problem = problem_at(call);
    const struct stance_claim none = stance_claim_of(TRUNDLE_STEEP, NULL, 0);
    return stance_truth_of(&problem, &none);
}

static double error_of(int64_t value_q32, double right) {
    return fabs(ldexp((double)value_q32, -32) - right) * Q16_ONE;
}

double stance_error(uint32_t call, const struct trial_result *result) {
    const struct stance_truth truth = truth_at(call);
    double worst = 0;
    for (size_t i = 0; i < STANCE_MOST_WHEELS; i++) {
        const struct vector3 centre = truth.stance.wheels[i].centre;
        worst = fmax(worst, error_of(result->values[3 * i], centre.x));
        worst = fmax(worst, error_of(result->values[3 * i + 1], centre.z));
        worst = fmax(worst, error_of(result->values[3 * i + 2], -centre.y));
    }
    return truth.found ? worst : NAN;
}

double stance_depth(uint32_t call, const struct trial_result *result) {
    const struct stance_problem problem = problem_at(call);
    struct vector3 centres[STANCE_MOST_WHEELS];
    for (size_t i = 0; i < STANCE_MOST_WHEELS; i++) {
        const int64_t *xyz = &result->values[3 * i];
        centres[i] =
            scaled3((struct vector3){(double)xyz[0], -(double)xyz[2], (double)xyz[1]}, 0x1p-32);
    }
    struct exact_disc discs[STANCE_MOST_WHEELS];
    stance_discs_at(&problem, centres, discs);
    double deepest = 0;
    for (size_t i = 0; i < STANCE_MOST_WHEELS; i++) {
        deepest = fmax(deepest, -triangles_disc_gap(problem.map, &discs[i]));
    }
    return deepest;
}

double underside_error(uint32_t call, const struct trial_result *result) {
    return error_of(result->values[0], truth_at(call).clearance);
}
