/* The results of frame.c, from a step along the ground. */
#include "verify/benchmark/frame.h"
#include "verify/benchmark/scene_method.h"

static trundle_drive drive;
static trundle_q48 rear_start, front_start;
static struct frame_extras extras;

static trundle_status step(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)x, (void)unused;
    trundle_status status = trundle_drive_step(scene, &drive, SCENE_STEP);
    if (status != TRUNDLE_OK) {
        return status;
    }
    extras.pitch = trundle_pitch(&drive.pose);
    return trundle_clearance(scene, &drive.pose, &extras.gap);
}

static scene_call *open_scene(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "drive";
    opened->symbols[0] = "trundle_drive_start trundle_drive_step trundle_pitch trundle_clearance";
    return scene->is_for_games ? step : NULL;
}

static trundle_status start(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    trundle_status status = trundle_drive_start(scene, x, &drive);
    rear_start = spin_so_far(scene, &drive.pose.rear);
    front_start = spin_so_far(scene, &drive.pose.front);
    return status;
}

static void store(struct trial_result *result) {
    extras.rear_spin = rear_start + drive.rear.spin;
    extras.front_spin = front_start + drive.front.spin;
    result_add_frame(result, &drive.pose, &extras);
}

const struct scene_method method = {.open = open_scene, .start = start, .store = store};
