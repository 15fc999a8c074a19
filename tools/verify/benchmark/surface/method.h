/* A method that works on a terrain. Each of its programs defines `surface_method`. */
#ifndef BENCHMARK_SURFACE_METHOD_H
#define BENCHMARK_SURFACE_METHOD_H

#include "verify/benchmark/surface/terrain.h"
#include "verify/benchmark/trial.h"

typedef trundle_status surface_call(const trundle_surface_scene *scene,
                                    const trundle_placement *placement, trundle_surface_pose *pose);

struct surface_method {
    /* Names the task and the symbols, and returns what is to be measured, or NULL. */
    surface_call *(*open)(const struct bench_terrain *terrain, struct trial *opened);
    /* Optional, and not measured. It is handed the core's pose at the next placement. */
    void (*load)(const trundle_surface_pose *pose);
    void (*store)(const trundle_surface_pose *pose, struct trial_result *result);
};

extern const struct surface_method surface_method;

#endif
