/* Everything that a frame shows. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "display/display.h"
#include "view/camera.h"
#include "view/drive.h"
#include "view/ghost.h"
#include "view/scrapes.h"
#include "view/stats.h"

struct viewer {
    struct job job;
    struct display *screen;
    struct renderer *painter;
    struct drive drive;
    struct camera camera;
    struct ghost ghost;
    struct scrapes scrapes;
    struct stats stats;

    bool recording; /* frames are a fixed time apart, and wait for the search for scrapes */
    bool paused, shows_construction, shows_ghost, shows_panel;
    bool wants_worst;   /* jump there once the search ends */
    uint32_t round;     /* of the bisection on show, or 0 */
    const char *notice; /* the answer to the last key, or NULL */
};

/* Given its job and screen. Call viewer_free either way. */
bool viewer_start(struct viewer *viewer, const struct settings *settings);
void viewer_free(struct viewer *viewer);

/* Whoever changes the job's scene calls scrapes_forget before, and this after. */
void viewer_scene_changed(struct viewer *viewer);

/* Takes in what the search for scrapes has found. */
void viewer_update(struct viewer *viewer, bool wait);

/* Draws a frame and presents it; the frame began at `started` on stats_clock. If `pixels` is not
 * NULL they get the picture, bottom row first. */
bool viewer_show(struct viewer *viewer, struct display_size size, double started,
                 struct rgba *pixels);

#endif
