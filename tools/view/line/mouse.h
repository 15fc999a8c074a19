/* Dragging the vehicle, a profile's points and the sliders. world.h says what the first three do.
 */
#ifndef VIEW_LINE_MOUSE_H
#define VIEW_LINE_MOUSE_H

#include "view/line/state.h"

enum { SLIDER_RADIUS = 1, SLIDER_WHEELBASE };

bool line_grab(struct world *world, const struct lens *view);
void line_drag(struct world *world, const struct lens *view);
void line_slide(struct world *world, int32_t slider, float share);

/* Where a slider stands, from 0 to 1. */
float line_slider_share(const struct line_world *line, int32_t slider);

/* Marks the points that may be dragged: those in a side view with the panel, unless they crowd. */
void line_draw_handles(const struct line_world *line, const struct pen *pen);

#endif
