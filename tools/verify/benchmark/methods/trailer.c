/* The pose of a car and one trailer, from a cold call. */
#include "verify/benchmark/scene_method.h"

static __attribute__((section(".noinit")))
trundle_piece pieces[TRUNDLE_PIECES_FOR(SCENE_MAX_GAME_POINTS)];
static const struct bench_scene *described;
static trundle_train train;
static trundle_trailer_pose towed;

static trundle_status place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    trundle_status status = trundle_place(scene, x, pose);
    return status == TRUNDLE_OK ? trundle_tow(&train, pose, &towed) : status;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    described = scene;
    train.scene = NULL;
    opened->task = "trailer";
    opened->symbols[0] = "trundle_train_prepare trundle_place trundle_tow";
    return scene->is_for_games ? place : NULL;
}

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x, (void)pose;
    return train.scene != NULL ? TRUNDLE_OK
                               : trundle_train_prepare(&train, scene, &described->trailer, 1,
                                                       pieces, sizeof pieces / sizeof *pieces);
}

static void store(struct trial_result *result) {
    result_add(result, towed.wheel.centre.x);
    result_add(result, towed.wheel.centre.y);
}

const struct scene_method method = {.open = open_scene, .load = load, .store = store};
