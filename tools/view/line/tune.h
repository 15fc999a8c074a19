/* Changes to the vehicle and the waves while it drives. Each leaves everything as it was, and says
 * why, if the core refuses. */
#ifndef VIEW_LINE_TUNE_H
#define VIEW_LINE_TUNE_H

#include "view/line/state.h"

/* A front wheel of another size changes in proportion. */
void tune_radius(struct line_world *line, q16 radius);

/* The belly stretches, and the overhangs stay as they are. */
void tune_wheelbase(struct line_world *line, q16 wheelbase);

void tune_radius_by(struct line_world *line, double factor);
void tune_wheelbase_by(struct line_world *line, double factor);
void tune_waves_by(struct line_world *line, double factor);

#endif
