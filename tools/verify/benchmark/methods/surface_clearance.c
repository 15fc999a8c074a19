/* The least gap under a car that has been placed on a terrain. */
#include "verify/benchmark/surface/method.h"

static trundle_gap3 gap;

static trundle_status find_gap(const trundle_surface_scene *scene,
                               const trundle_placement *placement, trundle_surface_pose *pose) {
    (void)placement;
    return trundle_surface_clearance(scene, pose, &gap);
}

static surface_call *open_terrain(const struct bench_terrain *terrain, struct trial *opened) {
    (void)terrain;
    opened->task = "underside";
    opened->ram_bytes = sizeof(trundle_surface_scene);
    opened->symbols[0] = "trundle_surface_prepare trundle_surface_place trundle_surface_clearance";
    return find_gap;
}

static void load(const trundle_surface_pose *pose) {
    (void)pose;
    gap.clearance = Q16_MAX;
}

static void store(const trundle_surface_pose *pose, struct trial_result *result) {
    (void)pose;
    result_add(result, gap.clearance);
}

const struct surface_method surface_method = {.open = open_terrain, .load = load, .store = store};
