/* The keys that are particular to a line. world.h says what the first three do. */
#ifndef VIEW_LINE_KEYS_H
#define VIEW_LINE_KEYS_H

#include "view/line/state.h"

extern const struct key_help line_keys[];
bool line_press(struct world *world, int32_t key, bool repeated);
void line_nudge(struct world *world, double wheelbases);

/* By hand. It says so if the vehicle can go no further. */
void line_roll(struct line_world *line, double metres);

/* Shows what the command line asked for. */
void line_reset_view(struct line_world *line);

#endif
