/* The core on a terrain. */
#include "verify/benchmark/methods/method.h"

/* ---- A pose ---- */

static surface_call *open_fast_surface(const struct bench_terrain *terrain, struct trial *opened) {
    (void)terrain;
    opened->task = "stance";
    opened->ram_bytes = sizeof(trundle_surface_scene);
    opened->symbols[0] = "trundle_surface_prepare trundle_surface_place";
    return trundle_surface_place;
}

static void store_fast_surface(const trundle_surface_pose *pose, struct trial_result *result) {
    for (int i = 0; i < 4; i++) {
        result_add(result, pose->wheels[i].centre.x);
        result_add(result, pose->wheels[i].centre.y);
        result_add(result, pose->wheels[i].centre.z);
    }
}

const struct surface_method fast_surface_method = {.open = open_fast_surface,
                                                   .store = store_fast_surface};

/* ---- The least gap under a car that has been placed ---- */

static trundle_gap3 gap;

static trundle_status find_gap(const trundle_surface_scene *scene,
                               const trundle_placement *placement, trundle_surface_pose *pose) {
    (void)placement;
    return trundle_surface_clearance(scene, pose, &gap);
}

static surface_call *open_clearance_surface(const struct bench_terrain *terrain,
                                            struct trial *opened) {
    (void)terrain;
    opened->task = "underside";
    opened->ram_bytes = sizeof(trundle_surface_scene);
    opened->symbols[0] = "trundle_surface_prepare trundle_surface_place trundle_surface_clearance";
    return find_gap;
}

static void load_clearance_surface(const trundle_surface_pose *pose) {
    (void)pose;
    gap.clearance = Q16_MAX;
}

static void store_clearance_surface(const trundle_surface_pose *pose, struct trial_result *result) {
    (void)pose;
    result_add(result, gap.clearance);
}

const struct surface_method clearance_surface_method = {.open = open_clearance_surface,
                                                        .load = load_clearance_surface,
                                                        .store = store_clearance_surface};
