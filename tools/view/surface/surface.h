/* The world of height maps. */
#ifndef VIEW_SURFACE_SURFACE_H
#define VIEW_SURFACE_SURFACE_H

#include "view/world.h"

/* Reads what the viewer's settings name, and needs no screen yet. NULL after a message. */
struct world *surface_world_load(struct viewer *viewer);

#endif
