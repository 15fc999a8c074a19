/* The sky, clouds and far hills: coloured triangles round the eye, so a pixel costs next to
 * nothing. */
#ifndef RENDER_SKY_H
#define RENDER_SKY_H

#include "render/gpu.h"

typedef struct sky {
    gpu_mesh whole;
    gpu_mesh plain; /* the start of the same buffers */
} sky;

void sky_start(sky *self, mesh *scratch);
void sky_draw(const sky *self, gpu *device, const render_frame *frame);

#endif
