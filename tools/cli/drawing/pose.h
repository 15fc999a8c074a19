/* The panel that shows the vehicle where its gap on one side is least, at true scale. */
#ifndef CLI_DRAWING_POSE_H
#define CLI_DRAWING_POSE_H

#include "cli/drawing/easel.h"

bool draw_pose(const struct easel *easel, enum sweep_side side, struct plot_box box);

#endif
