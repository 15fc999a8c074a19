/* Reading the surface and any path, and finding where the vehicle starts. */
#ifndef VIEW_SURFACE_START_H
#define VIEW_SURFACE_START_H

#include "view/surface/state.h"

/* Fills the world's job, replay and journey. False after a message. */
bool surface_prepare_start(struct surface_world *world, const struct view_settings *settings);

#endif
