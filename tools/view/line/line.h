/* The world of waves, profiles and formulas. */
#ifndef VIEW_LINE_LINE_H
#define VIEW_LINE_LINE_H

#include "view/world.h"

/* Reads what the viewer's settings name, and needs no screen yet. NULL after a message. */
struct world *line_world_load(struct viewer *viewer);

#endif
