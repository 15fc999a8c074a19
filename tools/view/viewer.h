/* The viewer, whatever the ground, and what it asks of the world that it shows. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "display/display.h"
#include "gfx/gpu.h"
#include "lib/site/rig.h"
#include "options/output.h"
#include "render/lens.h"
#include "render/render.h"
#include "view/camera.h"
#include "view/model/model.h"
#include "view/panel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/param.h>
#include <time.h>

/* ---- pace.c ----
 * What frames cost, and the best quality that they can afford. Times are seconds. */

struct frame_times {
    uint64_t count;
    double sum, least, most;
};

/* Start from zero, but for the first two. */
struct pace {
    enum quality best; /* that it may take */
    bool adapts;       /* or else it stays there */
    enum quality level;
    struct display_size size;
    double pixels; /* the most that the picture has had since the best was last tried */

    uint64_t frames, triangles;
    double first, elapsed;
    double settled; /* what had elapsed when the level last fell */
    double age;     /* spent on frames of this size */
    double recent;  /* a running mean, for the panel */

    /* At this level and size: */
    bool is_warm;
    struct frame_times times, trial; /* of them all, and of those still to be judged */
    double processor[2];             /* its clock, before and after them all */
    struct gpu_cost most;
};

double pace_clock(clockid_t clock);

/* Before each frame, and after it. */
void pace_fit(struct pace *pace, struct display_size size);
void pace_add(struct pace *pace, struct gpu_cost cost, double seconds);

/* For --stats, while the context is still open. */
void pace_print(const struct pace *pace, const char *backend);

/* ---- viewer.c ----
 * What the viewer has whatever the ground: a screen, a camera, a model, and the user's hands. */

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
    struct view_panel panel; /* as last drawn */
    struct pace pace;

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

/* Sets the notice. */
void viewer_say(struct viewer *viewer, const char *format, ...) PRINTF_LIKE(2);

/* Says that a file was or was not written, and returns which. */
struct file_name;
bool viewer_saved(struct viewer *viewer, const struct file_name *name, bool written);

/* 1, -1, or 0 for both keys or neither. */
float viewer_axis(const struct viewer *viewer, int32_t more, int32_t less);

/* The vehicle may have been changed from the rig's own. It borrows from both. */
struct model model_of_rig(const struct rig *rig, const trundle_vehicle *vehicle);

bool rig_has_underside(const struct rig *rig);

/* ---- viewer.c ----
 * A vehicle on one kind of ground, along a line or on a surface, as the frame loops see it. */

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
    void (*describe)(const struct world *world, struct view_panel *panel);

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

    /* The left button, pressed and let go at one place on the scenery. May be NULL. */
    void (*click)(struct world *world, const struct lens *view);

    /* Prints the options for its ground and vehicle, and for where that is now. */
    void (*print)(const struct world *world);

    /* A recording of so many frames, or if that is 0, of as many as show it all. Skipping goes
     * forward in it, and rewinding back to where it was planned. From there, backing up goes to
     * where the vehicle would have come from, or as near as it can. */
    struct film_plan (*plan_film)(struct world *world, uint32_t frames);
    void (*skip)(struct world *world, uint32_t frames);
    void (*rewind)(struct world *world);
    void (*back_up)(struct world *world, uint32_t frames);
};

/* Each reads what the viewer's settings name, and needs no screen yet. NULL after a message. */
struct world *line_world_load(struct viewer *viewer);
struct world *surface_world_load(struct viewer *viewer);

/* The lens that a picture of this size would have now. */
struct lens world_view(const struct world *world, struct display_size size);

/* Draws a frame and presents it; the frame began at `started` on the monotonic clock. If `pixels`
 * is not NULL they get the picture, bottom row first. */
bool world_show(struct world *world, struct display_size size, double started, struct rgba *pixels);

/* ---- controls.c ----
 * What the keys, the mouse and a game pad do in every world. The rest is passed on to the world. */

enum drag { DRAG_NOTHING, DRAG_CAMERA, DRAG_WORLD, DRAG_SLIDER };

/* Start from zero. */
struct controls {
    enum drag drag; /* by the left button */
    float travel;   /* pixels, since it was pressed */
    struct panel_spot slider;
    bool quit;
};

/* Each returns whether the picture changes. Advancing moves the vehicle and the camera for the time
 * that has passed, by the keys that were held in it. */
bool controls_advance(const struct controls *controls, struct world *world, double seconds);
bool controls_handle(struct controls *controls, struct world *world,
                     const struct display_event *event);

/* ---- live.c ----
 * The frame loop for a screen, one turn at a time. */

/* Start from zero, and give it a world. */
struct live {
    struct world *world;
    struct controls controls;
    struct display_size drawn;
    double last; /* when the last turn began */
};

enum live_state {
    LIVE_BUSY,
    LIVE_IDLE, /* nothing will change by itself soon, so the caller may wait for an event */
    LIVE_DONE, /* the user has quit, a signal has come, or all the frames asked for are drawn */
    LIVE_FAILED
};

/* Takes the events, moves the world on, and draws a frame if it would differ from the last. It
 * waits for nothing but the screen. */
enum live_state live_step(struct live *live);

/* ---- record.c ----
 * The frame loop for files. Frames are a fixed time apart, so a picture can be made again. */

/* Commits the output, if all went well. With a closed output it only draws the frames. */
bool record_run(struct world *world, struct output *output);

/* ---- gif.c ----
 * A looping GIF, written frame by frame. A write that fails leaves its mark on the stream. */

/* NULL if memory runs out. Pixels are bottom row first. */
struct gif *gif_create(FILE *stream, uint16_t width, uint16_t height);

/* Before the first frame: pictures to choose the colours from. */
void gif_sample(struct gif *gif, const struct rgba *pixels);

bool gif_add_frame(struct gif *gif, const struct rgba *pixels, uint16_t centiseconds);

/* Ends the file and frees the rest. Takes NULL too. */
bool gif_finish(struct gif *gif);

/* ---- process.c ----
 * Ctrl-C and its like only ask the program to stop, so that it can put the console back and remove
 * a half-written file first. */

void interrupt_catch(void);

/* Any thread may ask. */
bool interrupted(void);

/* If a signal came, dies of it now, as a shell expects. */
void interrupt_pass_on(void);

/* Does long work on a thread, while frames go on. Start from zero. */
struct worker {
    void (*work)(void *context);
    void *context;
    bool running, threaded;
    pthread_t thread;
    atomic_bool cancelled, finished;
};

/* If no thread can be had, it does the work at once. */
void worker_start(struct worker *worker, void (*work)(void *context), void *context);

/* True once, when the work has ended, and then its results may be read. */
bool worker_has_ended(struct worker *worker, bool wait);

/* Asks the work to stop, and waits until it has. False if none was running. */
bool worker_cancel(struct worker *worker);

/* For the work to ask now and then, in the form of a callback for progress. */
bool worker_goes_on(void *worker, double share);

struct file_name {
    char text[48];
};

/* In the current folder: stem.extension, or failing that stem-2.extension and so on. */
struct file_name unused_name(const char *stem, const char *extension);

/* Prints where the file is. */
void print_whole_path(const struct file_name *name);

#endif
