/* A way to work on a scene. Each file in methods/ that has one calls it `method`. */
#ifndef BENCHMARK_SCENE_METHOD_H
#define BENCHMARK_SCENE_METHOD_H

#include "verify/benchmark/scenes.h"
#include "verify/benchmark/trial.h"

/* The shape of trundle_place, so that it is measured with nothing around it. */
typedef trundle_status scene_call(const trundle_scene *scene, q16 x, trundle_pose *pose);

struct scene_method {
    /* Gives the call to measure, or NULL for a scene that the method cannot do. It finds the trial
     * set up for poses by the core, and names its own symbols. */
    scene_call *(*open)(const struct bench_scene *scene, struct trial *opened);
    /* Optional: sets a moving car going. The calls then come a SCENE_STEP apart. */
    scene_call *start;
    /* Optional work before each call, such as making x a float. */
    scene_call *load;
    /* Optional: the results, if they are not the pose. */
    void (*store)(struct trial_result *result);
};

extern const struct scene_method method;

/* Prepares the open scene again, and tells the bytes of RAM that this filled. */
trundle_status scene_trial_prepare(void);
uint32_t scene_trial_ram(void);

void result_add_pose(struct trial_result *result, const trundle_pose *placed);

/* The textbook starts from the rear contact, and its peers here know one plain wave. */
static inline bool is_classic(const struct bench_scene *scene) {
    return scene->by_contact && scene->ground.count == 1 &&
           scene->ground.waves[0].wavenumber == Q16_ONE && scene->ground.waves[0].phase == 0;
}

#endif
