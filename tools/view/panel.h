/* The pose in figures, and the list of keys. */
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "view/viewer.h"

void panel_draw(const struct viewer *viewer, const struct pen *pen);

#endif
