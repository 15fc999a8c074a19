/* The sky, clouds and far hills: coloured triangles round the eye, so a pixel costs next to
 * nothing. */
#ifndef RENDER_SKY_H
#define RENDER_SKY_H

#include "render/frame.h"

struct sky {
    struct gpu_mesh whole;
    struct gpu_mesh plain; /* the start of the same buffers */
};

void sky_start(struct sky *self, struct mesh *scratch);

/* With the plain program in use. */
void sky_draw(const struct sky *self, struct gpu *device, const struct render_frame *frame);

#endif
