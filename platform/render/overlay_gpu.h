/* The renderer's side of overlay.h. */
#ifndef RENDER_OVERLAY_GPU_H
#define RENDER_OVERLAY_GPU_H

#include "render/gpu.h"

/* NULL if memory runs out. */
struct overlay *overlay_create(void);
void overlay_destroy(struct overlay *self);

void overlay_draw(struct overlay *self, struct gpu *device, const struct lens *view);

#endif
