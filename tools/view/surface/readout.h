/* The pose on a surface in marks, words and figures. world.h says what these do. */
#ifndef VIEW_SURFACE_READOUT_H
#define VIEW_SURFACE_READOUT_H

#include "view/world.h"

void surface_annotate(const struct world *world, struct pen *pen);
void surface_describe(const struct world *world, struct panel *panel);
void surface_print(const struct world *world);

#endif
