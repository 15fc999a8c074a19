/* What the keys and the mouse do. */
#ifndef VIEW_CONTROLS_H
#define VIEW_CONTROLS_H

#include "view/viewer.h"

/* Start from zero. */
struct controls {
    bool held[DISPLAY_KEY_COUNT];
    bool quit;
};

/* Moves the car and the camera for the time that has passed, by the keys that were held in it. */
void controls_advance(const struct controls *controls, struct viewer *viewer, double seconds);

void controls_handle(struct controls *controls, struct viewer *viewer,
                     const struct display_event *event);

#endif
