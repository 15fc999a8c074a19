/* The work done once for a scene. A pose on that scene then shows that it was done right. */
#include "verify/benchmark/scene_method.h"

static const struct bench_scene *described;
static const trundle_scene *prepared;

static trundle_status prepare(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x, (void)pose;
    prepared = scene;
    return scene_trial_prepare();
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    described = scene;
    opened->calls = 1;
    return scene->by_contact ? NULL : prepare;
}

static void store(struct trial_result *result) {
    trundle_pose pose;
    if (trundle_place(prepared, described->positions[0], &pose) == TRUNDLE_OK) {
        result_add_pose(result, &pose);
    }
}

const struct scene_method method = {.open = open_scene, .store = store};
