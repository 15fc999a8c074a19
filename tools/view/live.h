/* The frame loop for a screen. */
#ifndef VIEW_LIVE_H
#define VIEW_LIVE_H

#include "view/world.h"

/* Runs until the user quits, a signal comes, or `frames` are drawn, unless that is 0. Then
 * a frame is drawn only if it would differ from the last. */
bool live_run(struct world *world, uint32_t frames);

#endif
