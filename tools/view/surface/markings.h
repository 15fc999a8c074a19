/* What is painted on the terrain: the path, and the places where an underside has scraped. */
#ifndef VIEW_SURFACE_MARKINGS_H
#define VIEW_SURFACE_MARKINGS_H

#include "view/surface/state.h"

/* In metres from the view's anchor. */
void markings_build(struct mesh *shape, const struct surface_world *world, const struct lens *view);

#endif
