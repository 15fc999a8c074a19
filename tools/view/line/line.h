/* The world of waves, profiles and formulas: what its files share. */
#ifndef VIEW_LINE_LINE_H
#define VIEW_LINE_LINE_H

#include "lib/check/line/sweep.h"
#include "verify/textbook/textbook.h"
#include "view/viewer.h"

/* Of axles: the rear, the front, and then each trailer's. */
enum { TRAILER_AXLE = FRONT_AXLE + 1, MOST_AXLES = TRAILER_AXLE + TRUNDLE_MAX_TRAILERS };

/* Where the car is. Set the first two, and then start or settle it. It may be copied. */
struct line_drive {
    const struct job *job;
    struct given_length start; /* where the rear centre starts, if not at the first position */
    trundle_pose pose;
    trundle_path paths[MOST_AXLES];
    trundle_wheel wheels[MOST_AXLES];
    trundle_q48 rolled[MOST_AXLES];
    trundle_odometer odometers[MOST_AXLES];
    double spare;    /* LSB still to roll: less than one */
    int64_t ends[2]; /* the rear centre's x where it turns back */

    /* What is shown. With bogies or a tandem, the above only measure the way. */
    bool has_linkage;
    struct body_pose bodies[MOST_BODIES];
    trundle_gap gap; /* the least under any body; its clearance is Q16_MAX if there is none */
};

/* What a search for scrapes finds, as the vehicle faces and turned round. */
struct scrapes {
    struct scraped_way {
        bool found, is_blocked;
        double least_clearance; /* m */
        q16 worst_position;     /* of the rear centre */
        struct road_mark *marks;
        size_t count;
    } ways[SWEEP_DIRECTIONS];
    double middle, reach; /* m: all is marked so far each way from there */
    double car_size;
    struct diagnostics problems;
};

struct profile_edits {
    trundle_point *points; /* the profile's, once it has been changed */
    GQueue log;            /* of the edits that would undo it, the latest first */
    bool has_pick;
    uint32_t picked;     /* the point last touched */
    bool goes_on;        /* a move is part of the last edit, as in one drag */
    struct phrase saved; /* where these very points are, or empty */
};

struct line_world {
    struct job given, example; /* as loaded: by the command line, and for a built-in ground */
    struct rig *example_rig;
    const char *example_name; /* of that rig */
    const char *vehicle_name; /* where stepping through them has got to, past any that failed */
    q16 usual_wheelbase;      /* the sliders' ranges go by this */

    struct job
        job; /* on show. It owns its scene and train, and borrows the rest from those above */
    struct line_drive drive;
    struct drawn_ground *road;
    struct profile_edits edits;

    struct textbook_float_scene ghost;
    struct float_vector *ghost_points;
    double ghost_most; /* m: the furthest that it has been from ours */

    struct worker search;
    struct scrapes scrapes, pending; /* the second is the worker's own */
    bool wants_worst;                /* jump there once the search ends */

    trundle_point3 grip; /* where the mouse took hold of the vehicle */
    int64_t grip_offset; /* LSB from there to the rear centre, along x */
};

/* ---- drive.c: it moves by distance rolled, so it keeps an even speed over hills and kerbs ---- */

/* The train as it is now, which may have been changed from the job's rig. */
struct sweep_train line_sweep_train(const struct job *job);

/* One goes to the job's first position, and the other stays at the same x on a new scene. */
bool drive_start(struct line_drive *drive, struct diagnostics *diagnostics);
bool drive_settle(struct line_drive *drive, struct diagnostics *diagnostics);

/* Each of these leaves the car where it was if the core refuses. */
bool drive_jump(struct line_drive *drive, q16 x);
bool drive_roll(struct line_drive *drive, double metres);

/* The vehicle in another pose, with this drive's spin. */
struct body_pose drive_vehicle_at(const struct line_drive *drive, const trundle_pose *pose);

/* ---- construction.c: the geometry behind a pose, and the textbook method's answer ---- */

struct bisection_step {
    uint32_t wanted, count; /* rounds */
    trundle_round round;    /* the one wanted, or the last */
    int64_t first_width;    /* LSB along x */
};

/* For the car where it stands. It starts from the whole wheelbase if that holds only one root. */
struct bisection_step bisection_at(const struct line_drive *drive, uint32_t wanted);

/* Round 0 shows the finished pose. */
void construction_draw(const struct line_drive *drive, uint32_t round, struct pen *pen);

/* Draws the ghost's wheels and says how far they are from ours. Returns its pose. */
trundle_pose ghost_draw(struct line_world *line, struct pen *pen);

/* ---- scrapes.c: a long profile takes seconds, so a thread searches while the car drives ---- */

/* Starts a search if the car is not well within what was searched. True if one has just ended. */
bool scrapes_update(struct viewer *viewer);

/* Stops any search, so that the scene may change, and forgets everything. */
void scrapes_forget(struct line_world *line);

/* Tells the renderer of the ground and of the scrapes on it. */
void scrapes_paint(const struct viewer *viewer);

/* ---- change.c: putting another ground, vehicle or method in place of the one on show ---- */

/* Takes the command line's. Call line_show_scene next, once there is a screen. */
bool line_take_given(struct viewer *viewer, struct diagnostics *diagnostics);
void line_show_scene(struct viewer *viewer);

/* Shows another ground or vehicle at the same x, or says why not. It borrows a profile's points. */
bool line_change(struct viewer *viewer, const trundle_ground *ground,
                 const trundle_vehicle *vehicle);

/* Why the construction, or else the ghost, cannot be shown; or NULL. */
const char *line_hindrance(const struct line_world *line, bool for_ghost);

extern const struct key_binding line_keys[];
void line_add_controls(const struct line_world *line, struct view_panel *panel);

/* ---- edit.c: changing a profile's points from the side. Each says why, if it cannot ---- */

/* One picks the point at the pointer, if there is one, and the other moves it there. */
bool edit_grab(struct viewer *viewer);
void edit_drag(struct viewer *viewer);

void edit_add_or_delete(struct viewer *viewer, int32_t way);
void edit_undo(struct viewer *viewer);
void edit_save(struct viewer *viewer);

/* Once the scene no longer borrows the points. */
void edit_forget(struct profile_edits *edits);

/* Marks the points that may be dragged. The picked one has its grades beside it. */
void edit_draw_handles(const struct viewer *viewer, struct pen *pen);

/* ---- readout.c: the pose in words and figures ---- */

void line_describe(const struct viewer *viewer, struct view_panel *panel);
void line_print(struct viewer *viewer);

#endif
