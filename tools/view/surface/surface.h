/* The world of height maps and triangles: what its files share. */
#ifndef VIEW_SURFACE_SURFACE_H
#define VIEW_SURFACE_SURFACE_H

#include "lib/map/legend.h"
#include "lib/route/route.h"
#include "view/surface/ride.h"
#include "view/viewer.h"

enum { MOST_SCRAPE_MARKS = 256 };

/* Where the vehicle is, and how it came there. It may be copied, to come back to. */
struct standpoint {
    struct ride ride;
    struct trail trail;
    const struct course *course; /* that it follows, or NULL if it is driven */
    double progress;             /* along that */
};

/* All that changes as it goes. It may be copied too. */
struct journey {
    struct standpoint at, at_least;
    struct tour tour;
    struct passage_gap gap; /* under the bodies now */
    double least;           /* clearance so far, or INFINITY */

    /* Where it has scraped, in plan. The newest mark takes the place of the oldest. */
    struct vector marks[MOST_SCRAPE_MARKS];
    uint32_t marks_made;
};

/* A raster that `trundle map` wrote, as colours over the terrain. */
struct drape {
    bool given;
    struct loaded_surface values;
    double scale; /* from its heights to what the legend counts */
    struct map_legend legend;
};

/* The search for a route to a click. While the worker runs, the rest is its own. */
struct planning {
    struct worker worker;
    struct course_pose from;
    struct vector to;
    struct planned_route route;
    struct diagnostics said;
};

struct surface_world {
    struct viewer *viewer;
    struct job job;
    struct trip trip;
    struct passage_request rules;
    struct report checked; /* of the course that --path or --poses gave */
    struct drape drape;
    trundle_box area; /* that the plan shows and the tour keeps to */

    struct drawn_ground *terrain;
    double interval; /* m between contours */

    struct planning planning;
    struct journey now, start;
};

/* Whether it keeps to the course that the command line gave. */
static inline bool surface_replays(const struct surface_world *self) {
    return self->now.at.course == &self->checked.drives[0].course;
}

/* ---- drape.c ---- */

/* Does nothing if the settings name none. Free its values either way. */
bool drape_load(struct drape *drape, const struct view_settings *settings, const struct job *job);

/* At a point in the files' own coordinates. Clear where the map has no value. */
struct rgba drape_colour(const struct drape *drape, struct vector own);

void drape_describe(const struct drape *drape, struct view_panel *panel);

/* ---- driving.c ----
 * What moves the vehicle: a driver, the tour, a course or a recording. See struct world_kind. */

/* Takes the clearance where the ride now is, and marks any scrape. */
void journey_measure(struct journey *journey);
void journey_mark(struct journey *journey, struct vector at);

extern const struct key_binding surface_keys[];
bool surface_advance(struct viewer *viewer, double seconds);
void surface_nudge(struct viewer *viewer, double metres);
void surface_restart(struct viewer *viewer, bool resets);
void surface_go_to_worst(struct viewer *viewer);
uint32_t surface_count_frames(struct viewer *viewer);
void surface_rewind(struct viewer *viewer);

/* ---- course.c ----
 * Following a course, whether it was given or planned, and saving a drive as one. */

/* Checks the given course, marks its scrapes, and starts on it. False after a message. */
bool course_start(struct surface_world *self, const struct view_settings *settings);

/* So far along it, by whichever end of the vehicle goes further. False at an end. */
bool course_follow(struct surface_world *self, double metres);

/* How far that would have to go to reach the end, or with a `way` below 0, the start. */
double course_remaining(const struct surface_world *self, double way);

/* Gives the vehicle back to its driver, if it is on a route, and stops any planning. */
void course_leave_route(struct surface_world *self);

/* One starts to plan a route to the pointer, and the other starts to drive it once it is found. */
void surface_click(struct viewer *viewer);
bool surface_update(struct viewer *viewer, bool wait);

/* Into a new file in the current folder, whose path it prints. */
void course_save_drive(struct viewer *viewer);

/* ---- plan.c ----
 * Lines and marks: on the terrain, and on the small plan of it in the corner. */

/* Gives a frame its ground, the course, walls and scrapes on that, and the place of the plan. */
void surface_compose(struct viewer *viewer, struct render_frame *frame);

/* Gives the renderer the plan's picture. False if memory runs out. */
bool plan_paint(const struct surface_world *self, const struct terrain_plan *terrain);

void plan_annotate(const struct surface_world *self, const struct pen *pen);

/* The place that the pointer is on, in the plan or on the terrain. False if it is on neither. */
bool plan_pick(const struct surface_world *self, struct vector *place);

/* ---- readout.c ----
 * The pose in marks, words and figures. */

void surface_annotate(const struct viewer *viewer, struct pen *pen);
void surface_describe(const struct viewer *viewer, struct view_panel *panel);
void surface_print(struct viewer *viewer);

#endif
