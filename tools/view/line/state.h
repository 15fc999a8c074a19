/* A vehicle on a ground along a line, and all that is shown with it. */
#ifndef VIEW_LINE_STATE_H
#define VIEW_LINE_STATE_H

#include "view/line/drive.h"
#include "view/line/ghost.h"
#include "view/line/scrapes.h"
#include "view/world.h"

/* What the left button has hold of. */
struct line_grip {
    bool on_point; /* else on the vehicle */
    uint32_t index;
    trundle_point3 at; /* where it was taken hold of */
    int64_t offset;    /* LSB from there to the rear centre, along x */
};

struct line_world {
    struct world base;
    struct job given, example; /* as loaded: by the command line, and for a built-in ground */
    struct rig *example_rig;
    const char *vehicle_name; /* where stepping through the built-in ones has got to */

    /* What is shown. It owns its scene, and borrows the rest from those above. */
    struct job job;
    trundle_train *train;
    struct drawn_ground *road;
    struct line_drive drive;
    struct ghost ghost;
    struct scrapes scrapes;

    bool shows_construction, shows_ghost;
    bool wants_worst; /* jump there once the search ends */
    uint32_t round;   /* of the bisection on show, or 0 */

    struct line_grip grip;
    trundle_point *edited; /* the profile's points, once one has been moved */
    q16 usual_wheelbase;   /* the sliders' ranges go by this */

    /* Where a recording starts. */
    struct line_drive film_drive;
    double film_speed;
    uint32_t film_round;
};

/* Puts the vehicle at the same x on another scene, which borrows a profile's points. If that cannot
 * be, it says why and leaves everything as it was. */
bool line_change_scene(struct line_world *line, const trundle_ground *ground,
                       const trundle_vehicle *vehicle);

/* The same, under another job, whose own scene is not used. It may go to that job's start. */
bool line_take_job(struct line_world *line, struct job job, const trundle_ground *ground,
                   const trundle_vehicle *vehicle, bool restart);

/* Prepares the given job to be shown first. */
bool line_take_given(struct line_world *line, struct diagnostics *diagnostics);

/* Whoever changes the job's scene calls scrapes_forget before, and this after. */
bool line_scene_changed(struct line_world *line);

/* Tells the renderer of the ground and of the scrapes on it. */
void line_plan_road(const struct line_world *line);

/* Rolls at the viewer's speed, and turns back at the ends. */
void line_cruise(struct line_world *line, double seconds);

#endif
