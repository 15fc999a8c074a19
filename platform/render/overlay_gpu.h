/* The renderer's side of overlay.h. */
#ifndef RENDER_OVERLAY_GPU_H
#define RENDER_OVERLAY_GPU_H

#include "render/gpu.h"

/* NULL if memory runs out. */
overlay *overlay_create(void);
void overlay_destroy(overlay *self);

void overlay_draw(overlay *self, gpu *device, const lens *view);

#endif
