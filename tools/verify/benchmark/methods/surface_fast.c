#include "verify/benchmark/surface/method.h"

static surface_call *open_terrain(const struct bench_terrain *terrain, struct trial *opened) {
    (void)terrain;
    opened->task = "stance";
    opened->ram_bytes = sizeof(trundle_surface_scene);
    opened->symbols[0] = "trundle_surface_prepare trundle_surface_place";
    return trundle_surface_place;
}

static void store(const trundle_surface_pose *pose, struct trial_result *result) {
    for (int i = 0; i < 4; i++) {
        result_add(result, pose->wheels[i].centre.x);
        result_add(result, pose->wheels[i].centre.y);
        result_add(result, pose->wheels[i].centre.z);
    }
}

const struct surface_method surface_method = {.open = open_terrain, .store = store};
