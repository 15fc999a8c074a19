/* The band under the long section: grades and curves, then levels and stations. */
#ifndef CLI_DRAWING_BAND_H
#define CLI_DRAWING_BAND_H

#include "cli/drawing/easel.h"

double band_height(const struct easel *easel);

/* Under the latest panel's frame, with the rows' names from `left`. */
bool draw_band(const struct easel *easel, struct plot_range stations, struct plot_box frame,
               double left);

#endif
