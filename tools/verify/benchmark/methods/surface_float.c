/* The core's solver for a surface, in float. */
#include "verify/benchmark/methods/float_pose.h"
#include "verify/benchmark/surface/method.h"
#include "verify/newton/surface.h"

static struct newton_surface converted;
/* Not zeroed at start-up, which would be most of a traced run. */
static __attribute__((section(".noinit"))) float heights[TERRAIN_MOST_NODES];
static float x, z, heading;
static struct newton_stance placed;

static trundle_status place(const trundle_surface_scene *scene, const trundle_placement *placement,
                            trundle_surface_pose *pose) {
    (void)scene, (void)placement, (void)pose;
    return newton_surface_place(&converted, x, z, heading, &placed) ? TRUNDLE_OK : TRUNDLE_STEEP;
}

static surface_call *open_terrain(const struct bench_terrain *terrain, struct trial *opened) {
    if (!terrain->is_gentle) {
        return NULL;
    }
    newton_surface_load(&converted, &terrain->map, &terrain->vehicle, heights);
    opened->task = "stance";
    opened->symbols[0] = "newton_surface_place";
    return place;
}

static void load(const trundle_surface_pose *pose) {
    x = (float)pose->placement.x / Q16_ONE;
    z = (float)pose->placement.z / Q16_ONE;
    heading = (float)pose->placement.heading / Q16_ONE;
}

static void store(const trundle_surface_pose *pose, struct trial_result *result) {
    (void)pose;
    for (int i = 0; i < 4; i++) {
        result_add_float(result, placed.centres[i].x);
        result_add_float(result, placed.centres[i].y);
        result_add_float(result, placed.centres[i].z);
    }
}

const struct surface_method surface_method = {.open = open_terrain, .load = load, .store = store};
