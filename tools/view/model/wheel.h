/* The meshes of wheels and axles, each centred on the origin with its axis along z. */
#ifndef VIEW_MODEL_WHEEL_H
#define VIEW_MODEL_WHEEL_H

#include "gfx/mesh.h"
#include "view/model/shape.h"

/* Its outside faces +z. A knife edge is a cone that stands on the origin. */
void add_wheel(struct mesh *shape, const struct axle_shape *form);

void add_beam_axle(struct mesh *shape, const struct axle_shape *form, float track);

#endif
