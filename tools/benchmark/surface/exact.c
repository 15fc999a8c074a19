#include "benchmark/surface/exact.h"

#include "benchmark/surface/terrain.h"
#include "lib/reference/stance_judge.h"

#include <math.h>

static const struct bench_terrain *terrain;

bool terrain_open(const char *name) {
    terrain = terrain_build(name);
    return terrain != NULL;
}

static struct stance_truth truth_at(uint32_t call) {
    const trundle_placement *at = &terrain->placements[call];
    const struct stance_problem problem = stance_of_vehicle(
        &terrain->map, &terrain->vehicle, (struct vector){metres_of(at->x), -metres_of(at->z)},
        metres_of(at->heading), metres_of(at->steer));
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

double underside_error(uint32_t call, const struct trial_result *result) {
    return error_of(result->values[0], truth_at(call).clearance);
}
