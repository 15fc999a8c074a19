#include "verify/benchmark/scene_method.h"

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->symbols[0] = scene->by_contact ? "trundle_place_at_contact" : "trundle_place";
    return scene->by_contact ? trundle_place_at_contact : trundle_place;
}

const struct scene_method method = {.open = open_scene};
