/* What moves the vehicle on a surface: a driver, the tour or a path. */
#ifndef VIEW_SURFACE_DRIVING_H
#define VIEW_SURFACE_DRIVING_H

#include "view/surface/state.h"

/* world.h says what these two do. */
bool surface_advance(struct world *world, double seconds);
void surface_nudge(struct world *world, double wheelbases);

/* Along the path, or else as it is steered. It says so if it is stopped. */
void surface_move(struct surface_world *self, double metres);

#endif
