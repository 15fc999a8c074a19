/* What the viewer has whatever the ground: a screen, a camera, a model, and the user's hands. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "display/display.h"
#include "render/render.h"
#include "view/camera.h"
#include "view/model/model.h"
#include "view/panel.h"
#include "view/stats.h"

/* Start from zero, and give it settings and a screen. */
struct viewer {
    const struct view_settings *settings;
    struct display *screen;
    struct gpu device;
    struct renderer *painter;
    struct overlay *flat;
    struct mesh *scratch;

    struct model model;
    struct camera camera;
    struct panel panel; /* as last drawn */
    struct stats stats;

    bool held[DISPLAY_KEY_COUNT];
    vec2s stick;   /* of a game pad: right and up, from -1 to 1 */
    vec2s pointer; /* pixels */
    bool pointer_moved;

    bool recording; /* frames are a fixed time apart, and wait for any search */
    bool paused, shows_panel, shows_keys;
    double speed;     /* m/s; negative reverses */
    char notice[400]; /* the answer to the last key, or empty */
};

/* Once the screen is open. Call viewer_free either way. */
bool viewer_start(struct viewer *viewer);
void viewer_free(struct viewer *viewer);

/* Says why something could not be made on the graphics processor, and returns false. */
bool viewer_refuse_driver(const struct viewer *viewer);

void viewer_set_model(struct viewer *viewer, struct model model);

/* Sets the camera, speed and pause as the command line did. Call it once there is a model. */
void viewer_reset(struct viewer *viewer, bool in_open);

void viewer_reverse(struct viewer *viewer);

/* Sets the notice. */
void viewer_say(struct viewer *viewer, const char *format, ...) PRINTF_LIKE(2);

/* 1, -1, or 0 for both keys or neither. */
float viewer_axis(const struct viewer *viewer, int32_t more, int32_t less);

#endif
