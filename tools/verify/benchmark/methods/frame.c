/* A whole frame of a moving car: its pose, both wheels' spin, its pitch and its clearance. */
#include "verify/benchmark/frame.h"
#include "verify/benchmark/scene_method.h"

static trundle_odometer rear_odometer, front_odometer;
static trundle_pose placed;
static struct frame_extras extras;

static trundle_status frame(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    trundle_q48 rear;
    trundle_q48 front;
    trundle_status status = trundle_place(scene, x, &placed);
    if (status == TRUNDLE_OK) {
        status = trundle_distance(scene, &rear_odometer, &placed.rear, &rear);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_distance(scene, &front_odometer, &placed.front, &front);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_spin(scene, rear, &extras.rear_spin);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_spin(scene, front, &extras.front_spin);
    }
    if (status == TRUNDLE_OK) {
        extras.pitch = trundle_pitch(&placed);
        status = trundle_clearance(scene, &placed, &extras.gap);
    }
    return status;
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "frame";
    opened->symbols[0] =
        "trundle_place trundle_distance trundle_spin trundle_pitch trundle_clearance";
    return scene->is_for_games ? frame : NULL;
}

static trundle_status start(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    rear_odometer = front_odometer = (trundle_odometer){0};
    return frame(scene, x, pose);
}

static void store(struct trial_result *result) {
    result_add_frame(result, &placed, &extras);
}

const struct scene_method method = {.open = open_scene, .start = start, .store = store};
