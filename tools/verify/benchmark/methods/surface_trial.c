/* trial.h for a method that works on terrains. */
#include "verify/benchmark/methods/method.h"

extern const struct surface_method METHOD;

static const struct bench_terrain *terrain;
static trundle_surface_scene scene;

/* Placed once, since the host's meter loads every call again and again. */
static trundle_surface_pose poses[TERRAIN_PLACEMENTS];
static bool is_placed[TERRAIN_PLACEMENTS];

static surface_call *measured;
static surface_call *current;
static uint32_t loaded;
static trundle_status status;

static trundle_status idle_call(const trundle_surface_scene *unused,
                                const trundle_placement *placement,
                                trundle_surface_pose *untouched) {
    (void)unused, (void)placement, (void)untouched;
    return TRUNDLE_OK;
}

const char *trial_name(uint32_t index) {
    return terrain_name(index);
}

bool trial_open(const char *name, struct trial *opened) {
    terrain = terrain_build(name);
    /* A failure shows in every call that follows. */
    terrain_prepare(terrain, &scene);
    for (int i = 0; i < TERRAIN_PLACEMENTS; i++) {
        is_placed[i] = false;
    }
    opened->calls = terrain->mesh != NULL || terrain->vehicle.tyre != NULL /* slow to judge */
                        ? TERRAIN_PLACEMENTS / 8
                        : TERRAIN_PLACEMENTS;
    opened->idle_instructions = 2;
    measured = METHOD.open(terrain, opened);
    return measured != NULL;
}

void trial_load(uint32_t call) {
    loaded = call;
    if (METHOD.load != NULL) {
        if (!is_placed[call]) {
            trundle_surface_place(&scene, &terrain->placements[call], &poses[call]);
            is_placed[call] = true;
        }
        METHOD.load(&scene, call, &poses[call]);
    }
}

void trial_call(void) {
    status = current(&scene, &terrain->placements[loaded], &poses[loaded]);
}

void trial_store(struct trial_result *result) {
    if (status == TRUNDLE_OK) {
        METHOD.store(&poses[loaded], result);
    }
}

void trial_idle(bool idle) {
    current = idle ? idle_call : measured;
}
