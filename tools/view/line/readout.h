/* The pose in words and figures. world.h says what the first two do. */
#ifndef VIEW_LINE_READOUT_H
#define VIEW_LINE_READOUT_H

#include "view/line/state.h"

void line_describe(const struct world *world, struct panel *panel);
void line_print(const struct world *world);

/* Points at the place where an underside is in the ground now. */
void line_label_scrape(const struct line_world *line, const struct pen *pen);

#endif
