/* A method is a struct of one of the three kinds below. CMakeLists.txt makes a program of each, by
 * compiling the trial of that kind with METHOD defined as the struct's name. */
#ifndef BENCHMARK_METHOD_H
#define BENCHMARK_METHOD_H

#include "verify/benchmark/trial.h"

static inline void result_add_float(struct trial_result *result, float value) {
    result->values[result->count++] = (int64_t)(value * 0x1p32F);
}

/* ---- Along a line ---- */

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

/* Prepares the open scene again, and tells the bytes of RAM that this filled. */
trundle_status scene_trial_prepare(void);
uint32_t scene_trial_ram(void);

void result_add_pose(struct trial_result *result, const trundle_pose *placed);

/* The textbook starts from the rear contact, and its peers here know one plain wave. */
static inline bool is_classic(const struct bench_scene *scene) {
    return scene->by_contact && scene->ground.count == 1 &&
           scene->ground.waves[0].wavenumber == Q16_ONE && scene->ground.waves[0].phase == 0;
}

/* For a method that counts turns from where it starts: what the judge has counted by then. */
static inline trundle_q48 spin_so_far(const trundle_scene *scene, const trundle_wheel *wheel) {
    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    trundle_distance(scene, NULL, wheel, &distance);
    trundle_spin(scene, distance, &spin);
    return spin;
}

/* ---- On a terrain ---- */

typedef trundle_status surface_call(const trundle_surface_scene *scene,
                                    const trundle_placement *placement, trundle_surface_pose *pose);

struct surface_method {
    /* Names the task and the symbols, and returns what is to be measured, or NULL. */
    surface_call *(*open)(const struct bench_terrain *terrain, struct trial *opened);
    /* Optional, and not measured. It is handed the core's pose at the next placement. */
    void (*load)(const trundle_surface_scene *scene, uint32_t call,
                 const trundle_surface_pose *pose);
    void (*store)(const trundle_surface_pose *pose, struct trial_result *result);
};

/* ---- A library of arithmetic: an array of ROUTINE_COUNT of these ---- */

struct bench_routine {
    const char *symbol; /* NULL if the library lacks the routine */
    q16 (*unary)(q16 a);
    q16 (*binary)(q16 a, q16 b);
};

#define UNARY(function) .symbol = #function, .unary = (function)
#define BINARY(function) .symbol = #function, .binary = (function)

/* What parsing reads and printing writes. */
extern char routine_text[32];

#endif
