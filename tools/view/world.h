/* A vehicle on one kind of ground, along a line or on a surface, as the frame loops see it. */
#ifndef VIEW_WORLD_H
#define VIEW_WORLD_H

#include "view/viewer.h"

enum { FRAME_CENTISECONDS = 4, USUAL_FRAMES = 150 };

static inline double film_seconds(uint32_t frames) {
    return (double)frames * (double)FRAME_CENTISECONDS / 100;
}

struct film_plan {
    uint32_t frames;
    uint16_t centiseconds; /* each */
    bool flows;            /* the frames are one movement, not separate slides */
};

/* The first member of each kind's own state. */
struct world {
    const struct world_kind *kind;
    struct viewer *viewer;
};

struct world_kind {
    /* Once the viewer has started. */
    bool (*start)(struct world *world);
    void (*free)(struct world *world);

    /* Each returns whether the picture changes. One moves the vehicle, by itself or by what is held
     * down; the other takes in what a search in the background has found. */
    bool (*advance)(struct world *world, double seconds);
    bool (*update)(struct world *world, bool wait);

    /* A frame: what the camera follows; all but the lens; lines and labels; the panel's rows. */
    struct camera_subject (*subject)(const struct world *world);
    void (*compose)(struct world *world, struct render_frame *frame);
    void (*annotate)(const struct world *world, struct pen *pen);
    void (*describe)(const struct world *world, struct panel *panel);

    /* False for a key that is not its own. */
    bool (*press)(struct world *world, int32_t key, bool repeated);
    const struct key_help *keys;

    /* Drives by hand. */
    void (*nudge)(struct world *world, double wheelbases);

    /* The left button: false if there is nothing to take hold of at the pointer. With nothing to
     * drag and no sliders, these are NULL. */
    bool (*grab)(struct world *world, const struct lens *view);
    void (*drag)(struct world *world, const struct lens *view);
    void (*slide)(struct world *world, int32_t slider, float share);

    /* Prints the options that, added to the command line, start where it is now. */
    void (*print)(const struct world *world);

    /* A recording of so many frames, or if that is 0, of as many as show it all. Skipping goes
     * forward in it, and rewinding back to where it was planned. From there, backing up goes to
     * where the vehicle would have come from, or as near as it can. */
    struct film_plan (*plan_film)(struct world *world, uint32_t frames);
    void (*skip)(struct world *world, uint32_t frames);
    void (*rewind)(struct world *world);
    void (*back_up)(struct world *world, uint32_t frames);
};

/* The lens that a picture of this size would have now. */
struct lens world_view(const struct world *world, struct display_size size);

/* Draws a frame and presents it; the frame began at `started` on stats_clock. If `pixels` is not
 * NULL they get the picture, bottom row first. */
bool world_show(struct world *world, struct display_size size, double started, struct rgba *pixels);

#endif
