/* A grid of heights, lit and contoured, with less detail far from the anchor. The cost of a frame
 * has a ceiling that the size of the grid does not change. */
#ifndef RENDER_TERRAIN_H
#define RENDER_TERRAIN_H

#include "render/frame.h"
#include "render/tile.h"

/* NULL on failure, with the reason in the device. Free it with free(). */
struct drawn_ground *terrain_create(struct gpu *device);

/* Call before the first frame and after any change. The plan's heights and context are borrowed. */
void terrain_set(struct drawn_ground *ground, const struct terrain_plan *plan);

#endif
