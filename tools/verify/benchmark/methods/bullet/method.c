/* Bullet as a method: its cylinder sweep if SWEEPS is 1, and otherwise its ray-cast vehicle. */
#include "verify/benchmark/surface/method.h"

#include "verify/benchmark/methods/bullet/world.h"
#include "verify/benchmark/methods/float_pose.h"

static trundle_status step(const trundle_surface_scene *scene, const trundle_placement *placement,
                           trundle_surface_pose *pose) {
    (void)scene, (void)placement, (void)pose;
    bullet_step();
    return TRUNDLE_OK;
}

static trundle_status sweep(const trundle_surface_scene *scene, const trundle_placement *placement,
                            trundle_surface_pose *pose) {
    (void)scene, (void)placement, (void)pose;
    return bullet_sweep() ? TRUNDLE_OK : TRUNDLE_OFF_SURFACE;
}

static surface_call *open_terrain(const struct bench_terrain *terrain, struct trial *opened) {
    opened->task = "stance";
    bullet_open(&terrain->map, &terrain->vehicle);
    return SWEEPS ? sweep : step;
}

static void store(const trundle_surface_pose *pose, struct trial_result *result) {
    (void)pose;
    for (int i = 0; i < 4 * 3; i++) {
        result_add_float(result, bullet_centre(i / 3, i % 3));
    }
}

const struct surface_method surface_method = {
    .open = open_terrain, .load = bullet_load, .store = store};
