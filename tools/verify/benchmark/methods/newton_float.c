/* The exact method in float, which trundle-compare measures too. */
#include "verify/benchmark/methods/float_pose.h"
#include "verify/benchmark/scene_method.h"
#include "verify/newton/newton.h"

static struct newton_scene converted;
static struct float_vector points[SCENE_MAX_POINTS];
static float position;
static struct textbook_float_pose placed;

static trundle_status at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    placed.rear = newton_touch(&converted, position);
    return newton_reach(&converted, &placed) ? TRUNDLE_OK : TRUNDLE_OUT_OF_REACH;
}

static trundle_status at_centre(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    placed.rear = newton_rest(&converted, position);
    return newton_reach(&converted, &placed) ? TRUNDLE_OK : TRUNDLE_OUT_OF_REACH;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    if (!scene->suits_soft_float) {
        return NULL;
    }
    newton_load(&converted, &(trundle_scene){.ground = scene->ground, .vehicle = scene->vehicle},
                points);
    /* Of waves alone or of a profile alone, as with the core. */
    opened->symbols[0] = scene->ground.points ? "newton_profile_rest newton_profile_reach"
                                              : "newton_waves_rest newton_waves_reach";
    opened->symbols[1] = "";
    return scene->by_contact ? at_contact : at_centre;
}

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    position = (float)x / Q16_ONE;
    return TRUNDLE_OK;
}

static void store(struct trial_result *result) {
    result_add_float_pose(result, &placed);
}

const struct scene_method method = {.open = open_scene, .load = load, .store = store};
