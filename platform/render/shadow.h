/* The car's shadow: its silhouette as the sun sees it, blurred, for the ground to look up. */
#ifndef RENDER_SHADOW_H
#define RENDER_SHADOW_H

#include "render/car.h"

typedef struct shadow_target {
    GLuint framebuffer, texture;
    int32_t side;
} shadow_target;

typedef struct shadow {
    shadow_target sharp, soft;
    gpu_mesh square;
    mat4s to_clip;
    float middle_x, half_length,
        half_width; /* the patch of ground that the car hides from the sky */
} shadow;

bool shadow_start(shadow *self, mesh *scratch);

/* Leaves another framebuffer and viewport in use. */
void shadow_cast(shadow *self, gpu *device, const car *model, const render_frame *frame);

#endif
