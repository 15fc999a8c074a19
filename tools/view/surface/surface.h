/* The world of height maps and triangles: what its files share. */
#ifndef VIEW_SURFACE_SURFACE_H
#define VIEW_SURFACE_SURFACE_H

#include "lib/check/surface/route_job.h"
#include "lib/map/legend.h"
#include "lib/site/job.h"
#include "view/panel.h"
#include "view/settings.h"
#include "view/surface/ride.h"
#include "view/viewer.h"

/* ---- drape.c ----
 * A raster that `trundle map` wrote, as colours over the terrain. */

/* Start from zero. */
struct drape {
    bool given;
    struct loaded_surface values;
    double scale; /* from its heights to what the legend counts */
    struct map_legend legend;
};

/* Does nothing if the settings name none. Free it either way. */
bool drape_load(struct drape *drape, const struct view_settings *settings, const struct job *job);
void drape_free(struct drape *drape);

/* At a point in the files' own coordinates. Clear where the map has no value. */
struct rgba drape_colour(const struct drape *drape, struct vector own);

void drape_describe(const struct drape *drape, struct panel *panel);

/* ---- replay.c ----
 * A path to follow, and what `trundle check` finds along it. */

/* Start from zero. */
struct replay {
    bool given;
    struct route_job path;
    bool checked; /* some body has an underside, so there is a result */
    struct route_result result;
    double worst; /* m along the path, where the clearance is least */
};

/* Reads the path, makes the job's map cover it, and checks it. Free it either way. */
bool replay_load(struct replay *replay, struct job *job, const char *name,
                 const struct read_options *options);
void replay_free(struct replay *replay);

/* Puts the ride at a progress along the course, or leaves it where it was. Every wheel is turned by
 * the distance that the front axle has come, so that a frame depends on nothing before it. */
trundle_status replay_place(const struct replay *replay, double progress, struct ride *ride);

/* ---- driving.c ----
 * A vehicle on a surface, and all that is shown with it. */

enum { MOST_SCRAPE_MARKS = 256 };

/* All that changes as it goes. It may be copied, to come back to. */
struct journey {
    struct ride ride;
    struct tour tour;
    double along; /* m of a path that the front axle has come */

    trundle_status gap_status;
    trundle_gap3 gap; /* under the bodies now */

    /* Where it has scraped. The newest mark takes the place of the oldest. */
    trundle_point3 marks[MOST_SCRAPE_MARKS];
    uint32_t marks_made;
    q16 least; /* clearance so far, or Q16_MAX */
    struct ride at_least;
};

struct surface_world {
    struct world base;
    struct job job;
    struct replay replay;
    struct drape drape;
    struct drawn_ground *terrain;
    double interval; /* m between contours */

    struct journey now, start;
    double film_speed;
};

/* Takes the clearance where the ride now is, and marks any scrape. */
void journey_measure(struct journey *journey);

void journey_mark(struct journey *journey, trundle_point3 at);

/* world.h says what these two do. */
bool surface_advance(struct world *world, double seconds);
void surface_nudge(struct world *world, double wheelbases);

/* Along the path, or else as it is steered. It says so if it is stopped. */
void surface_move(struct surface_world *self, double metres);

struct film_plan surface_plan_film(struct world *world, uint32_t frames);
void surface_skip(struct world *world, uint32_t frames);
void surface_rewind(struct world *world);
void surface_back_up(struct world *world, uint32_t frames);

/* ---- keys.c ----
 * The keys that are particular to a surface. */

extern const struct key_help surface_keys[];
bool surface_press(struct world *world, int32_t key, bool repeated);

/* ---- markings.c ----
 * What is painted on the terrain: the path, and the places where an underside has scraped. */

/* In metres from the view's anchor. */
void markings_build(struct mesh *shape, const struct surface_world *world, const struct lens *view);

/* ---- readout.c ----
 * The pose on a surface in marks, words and figures. */

void surface_annotate(const struct world *world, struct pen *pen);
void surface_describe(const struct world *world, struct panel *panel);
void surface_print(const struct world *world);

/* ---- start.c ----
 * Reading the surface and any path, and finding where the vehicle starts. */

/* Fills the world's job, replay and journey. False after a message. */
bool surface_prepare_start(struct surface_world *world, const struct view_settings *settings);

#endif
