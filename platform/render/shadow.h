/* The car's shadow: its silhouette as the sun sees it, blurred, for the ground to look up. */
#ifndef RENDER_SHADOW_H
#define RENDER_SHADOW_H

#include "render/car.h"

struct shadow_target {
    GLuint framebuffer, texture;
    int32_t side;
};

struct shadow {
    struct shadow_target sharp, soft;
    struct gpu_mesh square;
    mat4s to_clip;
    float middle_x, half_length,
        half_width; /* the patch of ground that the car hides from the sky */
};

bool shadow_start(struct shadow *self, struct mesh *scratch);

/* Leaves another framebuffer and viewport in use. */
void shadow_cast(struct shadow *self, struct gpu *device, const struct car *model,
                 const struct render_frame *frame);

#endif
