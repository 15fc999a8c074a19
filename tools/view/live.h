/* The frame loop for a screen. */
#ifndef VIEW_LIVE_H
#define VIEW_LIVE_H

#include "view/viewer.h"

/* Runs until the user quits, a signal comes, or `frames` are drawn, unless that is 0. */
bool live_run(struct viewer *viewer, uint32_t frames);

#endif
