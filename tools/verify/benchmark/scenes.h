/* The grounds, vehicles and positions that are measured. Firmware and the judge build them alike.
 */
#ifndef BENCHMARK_SCENES_H
#define BENCHMARK_SCENES_H

#include <stdbool.h>
#include <trundle/trundle.h>

enum { SCENE_POSITIONS = 200, SCENE_MAX_POINTS = 20000, SCENE_MAX_GAME_POINTS = 2000 };

struct bench_scene {
    const char *name;
    trundle_ground ground;
    trundle_ground plain; /* the same ground as waves or points, which the reference can take */
    trundle_vehicle vehicle;
    trundle_trailer trailer;
    bool is_for_games;     /* whole frames are measured on it */
    bool by_contact;       /* else positions are the rear centre's x */
    bool suits_soft_float; /* it is no function, and not so hard that a run would take minutes */
    uint32_t position_count;
    q16 positions[SCENE_POSITIONS];
    q16 start; /* of the rear centre, before a moving car's first frame */
};

/* How far a moving car goes in a frame. */
#define SCENE_STEP Q16_RATIO(52, 1000)

/* A screen of 12 m. The judge sees a few of its columns. */
enum { SCREEN_COLUMNS = 240, SCREEN_CHECKED = 8, SCREEN_CHECKED_EVERY = 34, SCREEN_CALLS = 20 };
#define SCREEN_STEP Q16_RATIO(1, 20)

static inline q16 scene_moving_x(const struct bench_scene *scene, uint32_t frame) {
    return scene->start + (q16)(frame + 1) * SCENE_STEP;
}

/* NULL past the last. */
const char *scene_name(uint32_t index);

/* NULL if there is none of that name. The scene lasts until the next call. */
const struct bench_scene *scene_build(const char *name);

#endif
