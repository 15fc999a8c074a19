/* What the keys, the mouse and a game pad do in every world. The rest is passed on to the world. */
#ifndef VIEW_CONTROLS_H
#define VIEW_CONTROLS_H

#include "view/world.h"

enum drag { DRAG_NOTHING, DRAG_CAMERA, DRAG_WORLD, DRAG_SLIDER };

/* Start from zero. */
struct controls {
    enum drag drag; /* by the left button */
    struct panel_spot slider;
    bool quit;
};

/* Each returns whether the picture changes. Advancing moves the vehicle and the camera for the time
 * that has passed, by the keys that were held in it. */
bool controls_advance(const struct controls *controls, struct world *world, double seconds);
bool controls_handle(struct controls *controls, struct world *world,
                     const struct display_event *event);

#endif
