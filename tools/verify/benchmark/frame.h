/* What a game asks for in each frame, however it was worked out. */
#ifndef BENCHMARK_FRAME_H
#define BENCHMARK_FRAME_H

#include "verify/benchmark/trial.h"

#include <trundle/trundle.h>

/* The order of a frame's results. */
enum {
    FRAME_REAR_X,
    FRAME_REAR_Y,
    FRAME_FRONT_X,
    FRAME_FRONT_Y,
    FRAME_PITCH,
    FRAME_CLEARANCE,
    FRAME_REAR_SPIN,
    FRAME_FRONT_SPIN,
    FRAME_VALUES
};

struct frame_extras {
    trundle_q48 rear_spin, front_spin;
    q16 pitch;
    trundle_gap gap;
};

/* For a method that counts turns from where it starts: what the judge has counted by then. */
static inline trundle_q48 spin_so_far(const trundle_scene *scene, const trundle_wheel *wheel) {
    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    trundle_distance(scene, NULL, wheel, &distance);
    trundle_spin(scene, distance, &spin);
    return spin;
}

static inline void result_add_frame(struct trial_result *result, const trundle_pose *pose,
                                    const struct frame_extras *extras) {
    const int64_t values[FRAME_VALUES] = {
        pose->rear.centre.x, pose->rear.centre.y,   pose->front.centre.x, pose->front.centre.y,
        extras->pitch,       extras->gap.clearance, extras->rear_spin,    extras->front_spin};
    for (int i = 0; i < FRAME_VALUES; i++) {
        result_add(result, values[i]);
    }
}

#endif
