/* The rear wheel's spin from its pose, with an odometer that follows a moving car. */
#include "verify/benchmark/scene_method.h"

static trundle_odometer odometer;
static trundle_q48 spin;

static trundle_status find_spin(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x;
    trundle_q48 distance = 0;
    trundle_status status = trundle_distance(scene, &odometer, &pose->rear, &distance);
    return status == TRUNDLE_OK ? trundle_spin(scene, distance, &spin) : status;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "spin";
    opened->symbols[0] = "trundle_distance trundle_spin";
    return scene->is_for_games ? find_spin : NULL;
}

static trundle_status start(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    odometer = (trundle_odometer){0};
    trundle_status status = trundle_place(scene, x, pose);
    return status == TRUNDLE_OK ? find_spin(scene, x, pose) : status;
}

static void store(struct trial_result *result) {
    result_add(result, spin);
}

const struct scene_method method = {
    .open = open_scene, .start = start, .load = trundle_place, .store = store};
