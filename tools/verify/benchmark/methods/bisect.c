#include "verify/benchmark/scene_method.h"

static trundle_status at_centre(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    return trundle_bisect(scene, x, NULL, pose);
}

static trundle_status at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    return trundle_bisect_at_contact(scene, x, NULL, pose);
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->symbols[0] = scene->by_contact ? "trundle_bisect_at_contact" : "trundle_bisect";
    return scene->by_contact ? at_contact : at_centre;
}

const struct scene_method method = {.open = open_scene};
