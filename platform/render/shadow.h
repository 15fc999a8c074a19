/* The parts' shadow: their silhouette as the sun sees it, blurred, for the ground to look up. */
#ifndef RENDER_SHADOW_H
#define RENDER_SHADOW_H

#include "render/parts.h"

struct shadow {
    GLuint silhouette, blur;
    struct gpu_target sharp, soft;
    struct gpu_mesh square;
    struct shade shade;
};

void shadow_start(struct shadow *self, struct gpu *device, struct mesh *scratch);

/* Leaves another framebuffer and viewport in use. */
void shadow_cast(struct shadow *self, struct gpu *device, const struct parts *shapes,
                 const struct placed_parts *placed);

#endif
