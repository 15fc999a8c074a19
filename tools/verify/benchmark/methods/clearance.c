/* The least gap under a placed car. */
#include "verify/benchmark/scene_method.h"

static trundle_gap gap;

static trundle_status find_gap(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x;
    return trundle_clearance(scene, pose, &gap);
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "clearance";
    opened->symbols[0] = "trundle_clearance";
    return scene->by_contact ? NULL : find_gap;
}

static void store(struct trial_result *result) {
    result_add(result, gap.clearance);
}

const struct scene_method method = {.open = open_scene, .load = trundle_place, .store = store};
