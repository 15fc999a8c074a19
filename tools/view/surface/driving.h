/* What moves the vehicle on a surface: a driver, the tour or a path. world.h says what these do. */
#ifndef VIEW_SURFACE_DRIVING_H
#define VIEW_SURFACE_DRIVING_H

#include "view/surface/state.h"

bool surface_advance(struct world *world, double seconds);
void surface_nudge(struct world *world, double wheelbases);

#endif
