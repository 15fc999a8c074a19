/* The core's definition of a pose, solved in float: each wheel rests on the centre path, and the
 * front one at the first root. Beside the textbook it shows what the method gains; beside the core,
 * what the number format does. It needs libm and no heap, so it also builds for a microcontroller.
 */
#ifndef TRUNDLE_NEWTON_H
#define TRUNDLE_NEWTON_H

#include "verify/textbook/textbook.h"

#include <stdbool.h>

struct newton_scene {
    struct textbook_float_scene given; /* whose on_round is told of each front wheel tried */
    /* Of waves: bounds on |f|, |f'| and |f''|, and a length in which no wave turns far. */
    float most_height, most_slope, most_bend, feature;
};

/* A profile's points are written to `points`, as by textbook_float_load. */
void newton_load(struct newton_scene *scene, const trundle_scene *from,
                 struct float_vector *points);

/* fminf and fmaxf are slow calls in soft float. */
static inline float float_lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float float_greater(float a, float b) {
    return a > b ? a : b;
}

struct newton_sample {
    float height, slope, bend; /* f, f' and f'' */
};

struct newton_sample newton_sample_waves(const struct newton_scene *scene, float x);

/* A rest is the wheel whose centre is at x, and a touch the one that touches the ground there, if
 * it can. A reach finds the front wheel of a pose that has its rear, and is false if there is none.
 */
struct textbook_float_wheel newton_waves_touch(const struct newton_scene *scene, float x);
struct textbook_float_wheel newton_waves_rest(const struct newton_scene *scene, float radius,
                                              float x);
bool newton_waves_reach(const struct newton_scene *scene, struct textbook_float_pose *pose);

/* How many of a profile's points lie before x. */
uint32_t newton_points_before(const struct newton_scene *scene, float x);

struct textbook_float_wheel newton_profile_rest(const struct newton_scene *scene, float radius,
                                                float x);
bool newton_profile_reach(const struct newton_scene *scene, struct textbook_float_pose *pose);

/* Counts a round, whose front centre is `excess` further from the rear than it should be. */
static inline void newton_count_round(const struct newton_scene *scene,
                                      struct textbook_float_pose *pose, float excess) {
    pose->rounds++;
    if (scene->given.on_round) {
        scene->given.on_round(scene->given.context, excess);
    }
}

/* ---- Either ground ---- */

static inline struct textbook_float_wheel newton_rest(const struct newton_scene *scene, float x) {
    return scene->given.points ? newton_profile_rest(scene, scene->given.radius, x)
                               : newton_waves_rest(scene, scene->given.radius, x);
}

static inline bool newton_reach(const struct newton_scene *scene,
                                struct textbook_float_pose *pose) {
    pose->rounds = 0;
    return scene->given.points ? newton_profile_reach(scene, pose)
                               : newton_waves_reach(scene, pose);
}

#endif
