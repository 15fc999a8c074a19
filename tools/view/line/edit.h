/* Moving a profile's points, and saving them. Each says why, if it cannot. */
#ifndef VIEW_LINE_EDIT_H
#define VIEW_LINE_EDIT_H

#include "view/line/state.h"

/* It stays between its neighbours. */
void edit_move_point(struct line_world *line, uint32_t index, trundle_point to);

/* Into a new file in the current folder, whose path it prints. */
void edit_save(struct line_world *line);

#endif
