/* The rear wheel's spin from its pose, as a drive would find it: with an odometer that starts at 0.
 */
#include "benchmark/scene_method.h"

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
    return scene->by_contact ? NULL : find_spin;
}

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    if (x == 0) {
        odometer = (trundle_odometer){0};
    }
    return trundle_place(scene, x, pose);
}

static void store(struct trial_result *result) {
    result_add(result, spin);
}

const struct scene_method method = {.open = open_scene, .load = load, .store = store};
