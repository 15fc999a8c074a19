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
    struct passage_gap gap;      /* under the bodies */
};

/* All that changes as it goes. It may be copied too. */
struct journey {
    struct standpoint at, at_least;
    struct tour tour;
    double least; /* clearance so far, or INFINITY */

    /* Where it has scraped, in plan. The newest mark takes the place of the oldest. */
    struct vector marks[MOST_SCRAPE_MARKS];
    uint32_t marks_made;
};

/* A raster that `trundle map` wrote, as colours over the terrain. */
struct drape {
    struct loaded_surface values;
    double scale; /* from its heights to what the legend counts; 0 if there is no drape */
    struct map_legend legend;
};

struct surface_world {
    struct job job;
    struct trip trip; /* unless it replays */
    struct passage_request rules;
    struct journey now, start;
    bool replays;          /* it keeps to the course that --path or --poses gave */
    struct report checked; /* of that */

    trundle_box area; /* that the plan shows and the tour keeps to */
    struct drawn_ground *terrain;
    double interval; /* m between contours */
    struct drape drape;

    /* The search for a route to a click. While the worker runs, the rest is its own. */
    struct worker planner;
    struct course_pose from;
    struct vector to;
    struct planned_route route;
    struct diagnostics said;
};

/* ---- driving.c: what moves the vehicle. See struct world_kind ---- */

/* Marks the scrapes of the course that was checked, and starts on it. False after a message. */
bool replay_start(struct surface_world *self, const struct view_settings *settings);

/* Takes the clearance where the ride now is, and marks any scrape. */
void journey_measure(struct journey *journey);

extern const struct key_binding surface_keys[];
bool surface_advance(struct viewer *viewer, double seconds);
bool surface_update(struct viewer *viewer);
void surface_nudge(struct viewer *viewer, double metres);
void surface_restart(struct viewer *viewer, bool resets);
void surface_go_to_worst(struct viewer *viewer);
void surface_click(struct viewer *viewer);
double surface_film_length(struct viewer *viewer);

/* ---- marks.c: what is drawn on the terrain, and on the small plan of it in the corner ---- */

void surface_compose(struct viewer *viewer, struct render_frame *frame, struct pen *pen);

/* Gives the renderer the plan's picture. */
void plan_paint(const struct viewer *viewer, const struct terrain_plan *terrain);

/* The place that the pointer is on, in the plan or on the terrain. False if it is on neither. */
bool plan_pick(const struct viewer *viewer, struct vector *place);

/* ---- drape.c ---- */

/* Free its values either way. */
bool drape_load(struct drape *drape, const struct view_settings *settings, const struct job *job);

/* At a local place of a surface_world. Clear where the map has no value. */
struct rgba drape_colour(const void *world, double x, double z);
void drape_describe(const struct drape *drape, struct view_panel *panel);

/* ---- readout.c: the pose in words and figures ---- */

void surface_describe(const struct viewer *viewer, struct view_panel *panel);
void surface_print(struct viewer *viewer);

#endif
