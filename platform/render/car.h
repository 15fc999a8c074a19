/* The car on the graphics processor: a body and four wheels, drawn in one call. */
#ifndef RENDER_CAR_H
#define RENDER_CAR_H

#include "render/gpu.h"
#include "render/shape.h"

struct car {
    struct car_shape form;
    struct gpu_mesh buffers;
};

void car_start(struct car *self);
void car_build(struct car *self, const trundle_vehicle *vehicle, struct mesh *scratch);

/* From the vehicle's frame to metres from the anchor. */
mat4s car_body_placement(const struct car *self, const struct lens *view,
                         const struct render_car *pose);

/* With the program in use. The tint's alpha is its strength. */
void car_draw(const struct car *self, struct gpu *device, const struct lens *view,
              const struct render_car *pose, mat4s to_clip, struct rgba tint);

#endif
