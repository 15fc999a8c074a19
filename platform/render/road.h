/* Ground along a line, drawn as a road through a meadow, or cut open for a flat view. */
#ifndef RENDER_ROAD_H
#define RENDER_ROAD_H

#include "render/frame.h"
#include "render/land.h"

/* NULL on failure, with the reason in the device. Free it with free(). */
struct drawn_ground *road_create(struct gpu *device);

/* Call before the first frame and after any change. What the plan points at is borrowed. */
void road_set(struct drawn_ground *ground, const struct road_plan *plan);

#endif
