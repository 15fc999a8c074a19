/* The viewer, whatever the ground, and what it asks of the world that it shows. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "options/options.h"
#include "options/output.h"
#include "view/model/model.h"
#include "view/panel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/param.h>
#include <time.h>

/* ---- settings.c ----
 * The command line of trundle-view. */

enum { BACKEND_AUTO, BACKEND_GLFW, BACKEND_KMS, BACKEND_HEADLESS };
enum { CAMERA_CHASE, CAMERA_SIDE, CAMERA_ORBIT, CAMERA_COUNT };
enum { QUALITY_AUTO }; /* the levels of enum quality follow */
static const char *const quality_names[] = {"best", "high", "medium", "low", "lowest"};
enum { VALUE_WORST, VALUE_BEST, VALUE_SHARE };

#define ZOOM_LEAST 0.01
#define ZOOM_MOST 20.0
#define ELEVATION_MOST 89.0

struct picture_size {
    int32_t width, height; /* 0 if not given */
};

struct look {
    bool given;
    double bearing, elevation; /* degrees */
};

/* Radians by which each trailer faces left of the body ahead. */
struct articulations {
    double radians[TRUNDLE_MAX_TRAILERS];
    uint32_t count;
};

struct view_settings {
    struct request request;
    char **words; /* of the command line, after the name */
    int backend, camera, quality;
    const char *device, *out;
    const char *drape;
    int value; /* that the draped map holds */
    struct given_length along, start;
    struct picture_size size;
    struct look look;
    struct articulations articulations;
    struct given_length speed;
    double zoom;
    double pan[3];          /* m: forward, up and to the right */
    uint32_t frames, round; /* 0 if not given */
    bool paused, construction, ghost, worst, panel, no_panel, no_smoothing, stats;
};

bool settings_parse(struct view_settings *s, int argc, char **argv);

static inline bool settings_give_course(const struct view_settings *settings) {
    return settings->request.check.path != NULL || settings->request.surface.poses != NULL;
}

/* Prints the ground, the vehicle and the like as they were given, each with a space after it. It
 * leaves out settings that have one of these purposes, or whose names are in the spaced list. */
void settings_print_given(const struct view_settings *settings, uint32_t purposes,
                          const char *names);

/* ---- camera.c ----
 * The three cameras. Each is a function of the pose alone, so any frame can be drawn again. */

struct camera {
    int mode;
    float bearing, elevation; /* radians, of the orbit camera */
    float zoom;
    vec3s pan;    /* m from the subject to the target: along its heading, up, and to its right */
    bool in_open; /* on a surface, which no view cuts open */
};

/* What a camera looks at. Places are metres from the anchor, which is the first body's axle. */
struct camera_subject {
    const struct model *model;
    struct body_pose poses[MOST_BODIES];
    float heading;
    bool diagram;

    /* Something small that a flat view must keep in sight, unless its size is 0. */
    vec3s detail;
    float detail_size;

    /* The ground's height at a place. False if there is none. */
    bool (*ground_at)(const void *context, q16 x, q16 z, q16 *height);
    const void *context;
};

struct camera camera_from(const struct view_settings *settings, bool in_open);

/* Radians. Any other camera becomes the orbit camera, starting from where it stood. */
void camera_orbit(struct camera *camera, float around, float up);

/* Within what the camera in use allows. */
float camera_zoom_of(const struct camera *camera);

/* Keeps what is at that pixel of the view where it is. False if the zoom was at its limit. */
bool camera_zoom(struct camera *camera, const struct camera_subject *subject,
                 const struct lens *view, float factor, vec2s pixel);

/* Keeps the picture still, though the subject has moved. */
void camera_hold_still(struct camera *camera, const struct camera_subject *before,
                       const struct camera_subject *after);

/* Eases the target back, if it has been taken off the subject. */
void camera_return(struct camera *camera, const struct body_extent *size, float seconds);

/* Fills in a lens, given its size in pixels and how much of it is covered. */
void camera_aim(const struct camera *camera, const struct camera_subject *subject,
                struct lens *view);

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
 * What the viewer has whatever the ground: a screen, a camera, a model, and the user's hands. Its
 * world is a vehicle on one kind of ground, along a line or on a surface. */

enum drag { DRAG_NOTHING, DRAG_CAMERA, DRAG_WORLD, DRAG_SLIDER };

/* Start from zero, and give it settings and a world. */
struct viewer {
    const struct view_settings *settings;
    const struct world_kind *kind;
    struct line_world *line; /* only the kind's own is used */
    struct surface_world *surface;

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
    vec2s stick;    /* of a game pad: right and up, from -1 to 1 */
    vec2s pointer;  /* pixels */
    enum drag drag; /* by the left button */
    float travel;   /* pixels, since that was pressed */
    struct panel_spot slider;
    bool pointer_moved, quit;

    bool recording; /* frames are a fixed time apart, and wait for any search */
    bool paused, shows_panel, shows_keys;
    double speed;         /* m/s; negative reverses */
    uint32_t round;       /* of the bisection on show, or 0 */
    struct phrase notice; /* the answer to the last key, or empty */
};

/* What the viewer asks of its world. */
struct world_kind {
    /* Loading reads what the settings name, and needs no screen. Free it either way. */
    bool (*load)(struct viewer *viewer);
    bool (*start)(struct viewer *viewer);
    void (*free)(struct viewer *viewer);

    /* Each returns whether the picture changes. One moves the vehicle, by itself or by what is held
     * down; the other takes in what a search in the background has found. */
    bool (*advance)(struct viewer *viewer, double seconds);
    bool (*update)(struct viewer *viewer, bool wait);

    /* A frame: the vehicle; the ground and what is on it; lines and labels; the panel's rows. */
    struct camera_subject (*subject)(const struct viewer *viewer);
    void (*compose)(struct viewer *viewer, struct render_frame *frame);
    void (*annotate)(const struct viewer *viewer, struct pen *pen);
    void (*describe)(const struct viewer *viewer, struct view_panel *panel);

    /* Its own keys, and then what some keys of every world do. To nudge is to drive by hand. A
     * restart that `resets` also takes back all that was changed since the command line. */
    const struct key_binding *keys;
    void (*nudge)(struct viewer *viewer, double metres);
    void (*restart)(struct viewer *viewer, bool resets);
    void (*go_to_worst)(struct viewer *viewer);
    void (*print)(struct viewer *viewer); /* the options for the ground, vehicle and place */

    /* The left button; any may be NULL. A grab is false if there is nothing to take hold of at the
     * pointer. A click is pressed and let go at one place on the scenery. */
    bool (*grab)(struct viewer *viewer);
    void (*drag)(struct viewer *viewer);
    void (*slide)(struct viewer *viewer, int32_t slider, float share);
    void (*click)(struct viewer *viewer);

    /* For a recording: how many frames show it all, with the speed trimmed to make that a whole
     * number; and back to the first of them. */
    uint32_t (*count_frames)(struct viewer *viewer);
    void (*rewind)(struct viewer *viewer);
};

extern const struct world_kind line_kind, surface_kind;

/* Once the screen is open. Call viewer_free either way. */
bool viewer_start(struct viewer *viewer);
void viewer_free(struct viewer *viewer);

/* Says why something could not be made on the graphics processor, and returns false. */
bool viewer_refuse_driver(const struct viewer *viewer);

/* The vehicle may have been changed from the rig's own. It borrows from both. */
void viewer_set_model(struct viewer *viewer, const struct rig *rig, const trundle_vehicle *vehicle);
bool rig_has_underside(const struct rig *rig);

/* Sets the camera, speed and pause as the command line did. Call it once there is a model. */
void viewer_reset(struct viewer *viewer);

/* Writes a new CSV file in the current folder, and says where. Returns its name, or none. */
struct phrase viewer_save(struct viewer *viewer, const char *stem,
                          bool (*write)(const struct viewer *viewer, FILE *out));

/* The lens that a frame would have now. */
struct lens viewer_lens(const struct viewer *viewer);

/* Draws a frame and presents it; the frame began at `started` on the monotonic clock. If `pixels`
 * is not NULL they get the picture, bottom row first. */
bool viewer_show(struct viewer *viewer, struct display_size size, double started,
                 struct rgba *pixels);

/* ---- controls.c ----
 * What the keys, the mouse and a game pad do in every world. The rest is passed on to the world. */

/* From -1 to 1, by two keys and a stick together. */
float controls_axis(const struct viewer *viewer, int32_t more, int32_t less, float stick);

/* The frame loop for a screen. It ends when the user quits, a signal comes, or all the frames asked
 * for are drawn. */
bool controls_run(struct viewer *viewer);

/* ---- record.c ----
 * The frame loop for files. Frames are a fixed time apart, so a picture can be made again. */

enum { FRAME_CENTISECONDS = 4, USUAL_FRAMES = 150 };
#define FRAME_SECONDS ((double)FRAME_CENTISECONDS / 100)

/* Commits the output, if all went well. With a closed output it only draws the frames. */
bool record_run(struct viewer *viewer, struct output *output);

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

/* In the current folder: stem.extension, or failing that stem-2.extension and so on. */
struct phrase unused_name(const char *stem, const char *extension);

/* Prints where the file is. */
void print_whole_path(const char *name);

#endif
