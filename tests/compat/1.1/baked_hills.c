/* Written by `trundle bake`. Bake it again rather than edit it.
 * Ground: 0.5 sin(x)
 * Vehicle: classic
 */
#include <trundle/trundle.h>

#if !(TRUNDLE_BAKE_FORMAT_OLDEST <= 2 && 2 <= TRUNDLE_BAKE_FORMAT)
#error "This release of trundle cannot read baked format 2: run trundle bake again"
#endif

/* Declare what is `extern` here where you use it. Nothing needs preparing. */
#ifdef __cplusplus
extern "C" {
#endif

extern const int64_t baked_hills_origin_x, baked_hills_origin_y;

/* Whole metres: add them to the scene's x and y for the file's own coordinates. */
const int64_t baked_hills_origin_x = 0;
const int64_t baked_hills_origin_y = 0;

static const trundle_wave baked_hills_waves[] = {
    TRUNDLE_WAVE_2(32768, 65536, 0),
};

extern const trundle_scene baked_hills;
const trundle_scene baked_hills = TRUNDLE_SCENE_2(
    TRUNDLE_GROUND_2(&trundle_waves_kind, baked_hills_waves, 0, 1),
    TRUNDLE_VEHICLE_2(0, 0, 32768, 131072, 78643, 0, 0, 0, 0),
    TRUNDLE_LINK_2(4194304, 7, 268435456, 131072, 0),
    TRUNDLE_PATH_2(32768, 2147352575, 468937, 16385, 5017, 0, 0,
                   TRUNDLE_GROUND_2(&trundle_waves_kind, baked_hills_waves, 0, 1), 65536, 32768,
                   32770, 2, 16777729, 16293047,
                   TRUNDLE_WAVE_TERM_2(1, 10430, 1625002897, 16777216, 67108864, 16384),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0), TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0),
                   TRUNDLE_WAVE_TERM_2(0, 0, 0, 0, 0, 0)),
    TRUNDLE_NO_PATH_2);

#ifdef __cplusplus
}
#endif
