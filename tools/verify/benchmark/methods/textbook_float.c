/* The textbook method that trundle-compare measures. It starts from the rear contact, so where a
 * scene gives the centre, the contact is found for it free of charge. */
#include "verify/benchmark/methods/float_pose.h"
#include "verify/benchmark/scene_method.h"

static struct textbook_float_scene converted;
static struct float_vector points[SCENE_MAX_POINTS];
static bool by_contact;
static float contact;
static struct textbook_float_pose placed;

static trundle_status place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)x, (void)pose;
    textbook_float_place(&converted, contact, &placed);
    return TRUNDLE_OK;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    const trundle_scene described = {.ground = scene->plain, .vehicle = scene->vehicle};
    textbook_float_load(&converted, &described, points);
    by_contact = scene->by_contact;
    opened->symbols[0] = "textbook_float_place";
    opened->symbols[1] = "";
    return scene->ground.kind == scene->plain.kind ? place : NULL;
}

static trundle_status load(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)scene, (void)pose;
    float position = (float)x / Q16_ONE;
    contact = by_contact ? position : textbook_float_contact_under(&converted, position);
    return TRUNDLE_OK;
}

static void store(struct trial_result *result) {
    result_add_float_pose(result, &placed);
}

const struct scene_method method = {.open = open_scene, .load = load, .store = store};
