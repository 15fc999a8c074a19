/* The chart of the least gap on one side, against the rear axle's station. */
#ifndef CLI_DRAWING_GAPS_H
#define CLI_DRAWING_GAPS_H

#include "cli/drawing/easel.h"

bool draw_gaps(const struct easel *easel, enum sweep_side side, struct plot_box box);

#endif
