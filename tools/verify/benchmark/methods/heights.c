/* The ground's height at every column of a screen, in one call. */
#include "verify/benchmark/scene_method.h"

static q16 heights[SCREEN_COLUMNS];

static trundle_status sample(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    return trundle_ground_heights(scene, x, SCREEN_STEP, SCREEN_COLUMNS, heights);
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "heights";
    opened->symbols[0] = "trundle_ground_heights";
    opened->calls = SCREEN_CALLS < opened->calls ? SCREEN_CALLS : opened->calls;
    return scene->is_for_games ? sample : NULL;
}

static void store(struct trial_result *result) {
    for (uint32_t i = 0; i < SCREEN_CHECKED; i++) {
        result_add(result, heights[i * SCREEN_CHECKED_EVERY]);
    }
}

const struct scene_method method = {.open = open_scene, .store = store};
