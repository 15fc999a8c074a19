/* The viewer, whatever the ground, and what it asks of the world that it shows. main.c opens a
 * world and a screen, and runs the frame loop of controls.c or of record.c. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "options/options.h"
#include "options/output.h"
#include "view/model/model.h"
#include "view/panel.h"

#include <glib.h>
#include <stdatomic.h>
#include <time.h>

/* ---- settings.c: the command line ---- */

enum { BACKEND_AUTO, BACKEND_GLFW, BACKEND_KMS, BACKEND_HEADLESS };
enum { CAMERA_CHASE, CAMERA_SIDE, CAMERA_ORBIT, CAMERA_COUNT };
enum { QUALITY_AUTO }; /* the levels of enum quality follow */
static const char *const quality_names[] = {"best", "high", "medium", "low", "lowest"};
enum { VALUE_WORST, VALUE_BEST, VALUE_SHARE };

#define ZOOM_LEAST 0.01
#define ZOOM_MOST 20.0
#define ELEVATION_MOST 89.0

struct view_settings {
    struct request request;
    char **words; /* of the command line, after the name */
    int backend, camera, quality;
    const char *device, *out, *drape;
    int value; /* that the draped map holds */
    struct given_length along, start, speed;
    int32_t size[2]; /* width and height; 0 if not given */
    double look[2];  /* degrees of bearing and elevation */
    double pan[3];   /* m: forward, up and to the right */
    double zoom;
    double articulations[TRUNDLE_MAX_TRAILERS]; /* radians to the left of the body ahead */
    uint32_t articulation_count, frames, round; /* 0 if not given */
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

/* ---- camera.c: each camera is a function of the pose alone, so any frame can be drawn again -- */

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

/* Radians. Any other camera becomes the orbit camera, starting from where it stood. */
void camera_orbit(struct camera *camera, float around, float up);

/* Within what the camera in use allows. */
float camera_zoom_of(const struct camera *camera);

/* Keeps what is at that pixel of the view where it is. False if the zoom was at its limit. */
bool camera_zoom(struct camera *camera, float heading, const struct lens *view, float factor,
                 vec2s pixel);

/* Eases the target back, if it has been taken off the subject. */
void camera_return(struct camera *camera, const struct body_extent *size, float seconds);

/* Fills in a lens, given its size in pixels and how much of it is covered. */
void camera_aim(const struct camera *camera, const struct camera_subject *subject,
                struct lens *view);

/* ---- pace.c: what frames cost, in seconds, and the best quality that they can afford ---- */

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

/* ---- viewer.c: a screen, a camera, a model and the user's hands, and one frame of them ---- */

struct viewer {
    const struct view_settings *settings;
    const struct world_kind *kind;
    struct line_world *line; /* one of these two is NULL */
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
    vec2s stick;   /* of a game pad: right and up, from -1 to 1 */
    vec2s pointer; /* pixels */
    enum { DRAG_NOTHING, DRAG_CAMERA, DRAG_WORLD, DRAG_SLIDER } drag; /* by the left button */
    float travel;                                                     /* pixels, in that drag */
    struct panel_spot slider;
    bool pointer_moved, quit;

    bool recording; /* frames are a fixed time apart, and wait for any search */
    bool paused, shows_panel, shows_keys, shows_construction, shows_ghost;
    double speed;         /* m/s; negative reverses */
    uint32_t round;       /* of the bisection on show, or 0 */
    struct phrase notice; /* the answer to the last key, or empty */
};

/* What the viewer asks of its world, which is a vehicle along a line or on a surface. */
struct world_kind {
    /* Loading reads what the settings name, and needs no screen. Free it either way. Starting is
     * false if the graphics processor refuses. */
    bool (*load)(struct viewer *viewer);
    bool (*start)(struct viewer *viewer);
    void (*free)(struct viewer *viewer);

    /* Each returns whether the picture changes. One moves the vehicle, by itself or by what is held
     * down; the other takes in what a search in the background has found. */
    bool (*advance)(struct viewer *viewer, double seconds);
    bool (*update)(struct viewer *viewer);

    /* A frame: the vehicle; the panel's rows; the ground, and all that is drawn on and over it. */
    struct camera_subject (*subject)(const struct viewer *viewer);
    void (*describe)(const struct viewer *viewer, struct view_panel *panel);
    void (*compose)(struct viewer *viewer, struct render_frame *frame, struct pen *pen);

    /* Its own keys, and then what some keys of every world do. To nudge is to drive by hand. A
     * restart that `resets` also takes back the ground and the vehicle of the command line. */
    const struct key_binding *keys;
    void (*nudge)(struct viewer *viewer, double metres);
    void (*restart)(struct viewer *viewer, bool resets);
    void (*go_to_worst)(struct viewer *viewer); /* some body has an underside */
    void (*print)(struct viewer *viewer);       /* the options for the ground, vehicle and place */

    /* The left button; any may be NULL. A grab is false if there is nothing to take hold of at the
     * pointer. A click is pressed and let go at one place on the scenery. */
    bool (*grab)(struct viewer *viewer);
    void (*drag)(struct viewer *viewer);
    void (*click)(struct viewer *viewer);

    /* How many frames of a GIF show it all at the present speed; 0 if it has no natural end. */
    double (*film_length)(struct viewer *viewer);
};

extern const struct world_kind line_kind, surface_kind;

/* The vehicle may have been changed from the rig's own. It borrows from both. */
void viewer_set_model(struct viewer *viewer, const struct rig *rig, const trundle_vehicle *vehicle);

/* Sets the camera, the speed and the like as the command line did, once there is a model. */
void viewer_reset(struct viewer *viewer);

/* The lens that a frame would have now. */
struct lens viewer_lens(const struct viewer *viewer);

/* Draws a frame and presents it; the frame began at `started` on the monotonic clock. If `pixels`
 * is not NULL they get the picture, bottom row first. */
bool viewer_show(struct viewer *viewer, double started, struct rgba *pixels);

/* ---- controls.c: the keys, the mouse and a game pad ---- */

/* From -1 to 1, by two keys and a stick together. */
float controls_axis(const struct viewer *viewer, int32_t more, int32_t less, float stick);

/* The frame loop for a screen. It ends when the user quits, a signal comes, or all the frames asked
 * for are drawn. */
bool controls_run(struct viewer *viewer);

/* ---- record.c: the frame loop for files. Frames are a fixed time apart ---- */

enum { USUAL_FRAMES = 150 };
#define FRAME_SECONDS 0.04

/* Commits the output, if all went well. With a closed output it only draws the frames. */
bool record_run(struct viewer *viewer, struct output *output);

/* ---- gif.c: a looping GIF. A write that fails leaves its mark on the stream ---- */

/* Before the first frame, give it samples to choose the colours from. Pixels are bottom row first.
 * Finishing ends the file and frees the rest. */
struct gif *gif_create(FILE *stream, struct display_size size);
void gif_sample(struct gif *gif, const struct rgba *pixels);
bool gif_add_frame(struct gif *gif, const struct rgba *pixels, double seconds);
bool gif_finish(struct gif *gif);

/* ---- process.c: signals, threads, and files that the viewer names itself ---- */

/* Ctrl-C and its like only ask the program to stop, so that it can put the console back and remove
 * a half-written file first. Any thread may ask whether one came. The last dies of it, if one did,
 * as a shell expects. */
void interrupt_catch(void);
bool interrupted(void);
void interrupt_pass_on(void);

/* Does long work on a thread, while frames go on. Start from zero. */
struct worker {
    void (*work)(void *context);
    void *context;
    GThread *thread; /* NULL unless it is running */
    atomic_bool cancelled, finished;
};

void worker_start(struct worker *worker, void (*work)(void *context), void *context);

/* True once, when the work has ended, and then its results may be read. */
bool worker_has_ended(struct worker *worker, bool wait);

/* Asks any work to stop, and waits until it has. */
void worker_cancel(struct worker *worker);

/* For the work to ask now and then, in the form of a callback for progress. */
bool worker_goes_on(void *worker, double share);

/* In the current folder: stem.extension, or failing that stem-2.extension and so on. */
struct phrase unused_name(const char *stem, const char *extension);
void print_whole_path(const char *name);

/* Writes a new CSV file in the current folder, and says where. Returns its name, or none. */
struct phrase save_table(struct viewer *viewer, const char *stem,
                         void (*write)(const struct viewer *viewer, FILE *out));

#endif
