/* The mesh of each style of body, in its own frame. A body keeps to its underside; the rest is
 * decoration. */
#ifndef VIEW_MODEL_BODIES_H
#define VIEW_MODEL_BODIES_H

#include "gfx/mesh.h"
#include "view/model/shape.h"

/* car.c */
void add_car(struct mesh *shape, const struct body_shape *form);
void add_lorry(struct mesh *shape, const struct body_shape *form);
void add_bus(struct mesh *shape, const struct body_shape *form);
void add_tractor_unit(struct mesh *shape, const struct body_shape *form);

/* machine.c */
void add_rover(struct mesh *shape, const struct body_shape *form);
void add_farm_tractor(struct mesh *shape, const struct body_shape *form);

/* trailer.c */
void add_flat_trailer(struct mesh *shape, const struct body_shape *form);
void add_boat_trailer(struct mesh *shape, const struct body_shape *form);
void add_caravan(struct mesh *shape, const struct body_shape *form);
void add_box_trailer(struct mesh *shape, const struct body_shape *form);
void add_low_loader(struct mesh *shape, const struct body_shape *form);

#endif
