/* The car on the graphics processor: a body and four wheels, drawn in one call. */
#ifndef RENDER_CAR_H
#define RENDER_CAR_H

#include "render/gpu.h"
#include "render/shape.h"

typedef struct car {
    car_shape form;
    gpu_mesh buffers;
} car;

void car_start(car *self);
void car_build(car *self, const trundle_vehicle *vehicle, mesh *scratch);

/* From the vehicle's frame to metres from the anchor. */
mat4s car_body_placement(const car *self, const lens *view, const render_car *pose);

/* With the program in use. The tint's alpha is its strength. */
void car_draw(const car *self, gpu *device, const lens *view, const render_car *pose, mat4s to_clip,
              rgba tint);

#endif
