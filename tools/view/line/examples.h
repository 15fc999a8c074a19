/* Stepping through the built-in grounds and vehicles, and going back to what was asked for. Each
 * says why, and changes nothing, if it cannot. */
#ifndef VIEW_LINE_EXAMPLES_H
#define VIEW_LINE_EXAMPLES_H

#include "view/line/state.h"

/* The step is 1 or -1. After the last ground comes the classic wave. */
void examples_step_ground(struct line_world *line, int32_t step);
void examples_step_vehicle(struct line_world *line, int32_t step);

/* The ground and the vehicle of the command line, unedited. */
void examples_leave(struct line_world *line);

#endif
