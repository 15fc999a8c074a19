/* What release 1.0's headers gave a baked scene. tools/upgrade-baked puts this ahead of one. */
#ifndef GENERATE_FORMAT_1_H
#define GENERATE_FORMAT_1_H

#include <trundle/trundle.h>

typedef struct trundle_old_scene {
    trundle_ground ground;
    trundle_vehicle vehicle;
    /* All of this is worked out afresh. */
    struct {
        uint32_t format, piece_count;
        const trundle_piece *pieces;
        int32_t shift, wheelbase_squared, max_slope, max_curvature, reach, noise, grain;
        int32_t single_peak, last_step, first_guess;
        struct {
            uint32_t phase;
            int32_t rate_high, rate_low, height, slope, bend;
        } waves[TRUNDLE_MAX_WAVES];
    } prepared;
} trundle_old_scene;

typedef struct trundle_old_file {
    const char *name;
    const trundle_old_scene *scene;
    const int64_t *origin_x, *origin_y;
} trundle_old_file;

extern const trundle_old_file trundle_old;

#undef TRUNDLE_BAKE_FORMAT_OLDEST
#define TRUNDLE_BAKE_FORMAT_OLDEST 1
#define trundle_scene trundle_old_scene

#endif
