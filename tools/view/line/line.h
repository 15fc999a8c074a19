/* The world of waves, profiles and formulas: what its files share. */
#ifndef VIEW_LINE_LINE_H
#define VIEW_LINE_LINE_H

#include "lib/check/line/sweep.h"
#include "verify/textbook/textbook.h"
#include "view/viewer.h"

/* ---- drive.c ----
 * Where the car is. It moves by distance rolled, so it keeps an even speed over hills and kerbs. */

/* Of axles: the rear, the front, and then each trailer's. */
enum { TRAILER_AXLE = FRONT_AXLE + 1, MOST_AXLES = TRAILER_AXLE + TRUNDLE_MAX_TRAILERS };

/* Set the job and the train, and then start or settle it. It may be copied. */
struct line_drive {
    const struct job *job;
    struct given_length start;  /* where the rear centre starts, if not at the first position */
    const trundle_train *train; /* on the job's scene */
    trundle_pose pose;
    trundle_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    trundle_q48 rolled[MOST_AXLES];
    trundle_odometer odometers[MOST_AXLES];
    double spare;    /* LSB still to roll: less than one */
    int64_t ends[2]; /* the rear centre's x where it turns back */

    /* With rockers, bogies or a tandem, the poses above only measure the way. These are shown. */
    bool has_linkage;
    trundle_surface_train_drive linked;
    trundle_gap3 linked_gap; /* its clearance is Q16_MAX if there is no underside */
};

/* The train as it is now, which may have been changed from the job's rig. */
struct sweep_train line_sweep_train(const trundle_train *train);

/* Those of an axle. */
const trundle_wheel *drive_wheel(const struct line_drive *drive, uint32_t axle);
trundle_path drive_path(const struct line_drive *drive, uint32_t axle);

/* At the job's first position. */
bool drive_start(struct line_drive *drive, struct diagnostics *diagnostics);

/* Each of these leaves the car where it was if the core refuses. */
bool drive_jump(struct line_drive *drive, q16 x);
bool drive_roll(struct line_drive *drive, double metres);

/* Puts the car at the same x, on a new scene. */
bool drive_settle(struct line_drive *drive, struct diagnostics *diagnostics);

/* The distance from here to where the rear centre is at x; 0 if it cannot be there. */
double drive_distance_to(const struct line_drive *drive, int64_t x);

/* The least gap under any body. False if none has an underside. */
bool drive_clearance(const struct line_drive *drive, trundle_gap *gap);

/* Each body as a model takes it. */
void drive_bodies(const struct line_drive *drive, struct body_pose bodies[MOST_BODIES]);

/* The vehicle in another pose, with this drive's spin. */
struct body_pose drive_vehicle_at(const struct line_drive *drive, const trundle_pose *pose);

/* ---- construction.c ----
 * The geometry behind a pose, and the bisection that finds its front wheel. */

struct bisection_step {
    uint32_t wanted, count; /* rounds */
    trundle_round round;    /* the one wanted, or the last */
    int64_t first_width;    /* LSB along x */
};

/* For the car where it stands. It starts from the whole wheelbase if that holds only one root. */
struct bisection_step bisection_at(const struct line_drive *drive, uint32_t wanted);

/* Round 0 shows the finished pose.  */
void construction_draw(const struct line_drive *drive, uint32_t round, struct pen *pen);

/* ---- ghost.c ----
 * The textbook method's car in single precision, with its rear centre at the same x as ours. */

/* Start from zero. */
struct ghost {
    struct textbook_float_scene scene;
    struct float_vector *points; /* for free() */
    trundle_pose pose;           /* its centres, rounded for drawing */
    double apart;                /* m, for the wheel that is further from ours */
    double most;                 /* m: the greatest that it has been in this scene */
    bool front_is_further;
};

/* The textbook method knows only one radius. */
static inline bool ghost_suits(const trundle_vehicle *vehicle) {
    return trundle_front_radius(vehicle) == vehicle->radius;
}

/* Call again when the scene changes. */
bool ghost_load(struct ghost *ghost, const trundle_scene *scene);

void ghost_follow(struct ghost *ghost, const trundle_pose *ours);

/* Its wheels' outlines, and the distance. */
void ghost_annotate(const struct ghost *ghost, struct pen *pen);

/* ---- scrapes.c ----
 * Where the vehicle scrapes, as it faces and turned round. A long profile takes seconds to search,
 * so that is done on a thread while the car drives. */

struct scraped_way {
    bool found;
    double least_clearance; /* m */
    q16 worst_position;     /* of the rear centre */
    struct road_mark *marks;
    uint32_t mark_count;
    size_t mark_capacity;
};

struct scrapes_found {
    struct scraped_way ways[2]; /* as it faces, and turned round */
    double reach;               /* m each way, within which all is marked */
    struct diagnostics problems;
};

/* Start from zero. */
struct scrapes {
    struct scrapes_found known; /* from the last search that ended */

    const trundle_train *train;
    q16 around;
    float car_size;
    struct worker worker;
    struct scrapes_found pending;
};

/* Searches a whole profile, or waves some way either side of x. Some body has an underside. */
void scrapes_search(struct scrapes *scrapes, const trundle_train *train, q16 x, float car_size);

/* True if a search has just ended and changed what is known. Starts another when the car nears the
 * end of the waves that were searched. */
bool scrapes_update(struct scrapes *scrapes, q16 x, bool wait);

/* Stops any search, so that the scene may change, and forgets everything. */
void scrapes_forget(struct scrapes *scrapes);

/* ---- scene.c ----
 * A vehicle on a ground along a line, and all that is shown with it. */

/* What the left button has hold of. */
struct line_grip {
    bool on_point;     /* the one that is picked; or else on the vehicle */
    trundle_point3 at; /* where it was taken hold of */
    int64_t offset;    /* LSB from there to the rear centre, along x */
};

/* At `index`, so many points were removed and so many added: 0 or 1 of each. */
struct line_edit {
    uint32_t index, removed, added;
    trundle_point old;
};

/* Start from zero. */
struct line_edits {
    trundle_point *points; /* the profile's, once it has been changed */
    struct line_edit *log;
    size_t count, capacity;
    bool has_pick;
    uint32_t picked;     /* the point last touched */
    bool goes_on;        /* a move is part of the last edit, as in one drag */
    struct phrase saved; /* where these very points are, or empty */
};

struct line_world {
    struct viewer *viewer;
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

    struct line_grip grip;
    struct line_edits edits;
    q16 usual_wheelbase;          /* the sliders' ranges go by this */
    struct line_drive film_drive; /* where a recording starts */
};

/* Shows another ground and vehicle under a job, whose own scene is not used. It borrows a profile's
 * points. The vehicle stays at the same x, or goes to that job's start. After a failure all is as
 * it was; otherwise call line_scene_changed, once there is a screen. */
bool line_take_job(struct line_world *line, struct job job, const trundle_ground *ground,
                   const trundle_vehicle *vehicle, bool restart, struct diagnostics *diagnostics);
bool line_scene_changed(struct line_world *line);

/* Both of those, under the same job and at the same x. It says why if it cannot. */
bool line_change_scene(struct line_world *line, const trundle_ground *ground,
                       const trundle_vehicle *vehicle);

/* Tells the renderer of the ground and of the scrapes on it. */
void line_plan_road(const struct line_world *line);

/* The way is 1 or -1. After the last ground comes the classic wave. */
void examples_step_ground(struct viewer *viewer, int32_t way);
void examples_step_vehicle(struct viewer *viewer, int32_t way);

/* The ground and the vehicle of the command line, unedited. */
void examples_leave(struct line_world *line);

/* ---- keys.c ----
 * The keys and sliders that are particular to a line. */

enum { SLIDER_RADIUS = 1, SLIDER_WHEELBASE };

extern const struct key_binding line_keys[];
void line_slide(struct viewer *viewer, int32_t slider, float share);

/* Where a slider stands, from 0 to 1. */
float line_slider_share(const struct line_world *line, int32_t slider);

/* ---- edit.c ----
 * Changing a profile's points, and saving them. Each says why, if it cannot. */

/* Moves the picked point, which stays between its neighbours. */
void edit_move(struct line_world *line, trundle_point to);

/* Puts it in before the point that has this index, and picks it. */
void edit_add(struct line_world *line, uint32_t index, trundle_point point);
void edit_delete(struct line_world *line);
void edit_undo(struct viewer *viewer);

/* Once the scene no longer borrows the points. */
void edit_forget(struct line_edits *edits);

/* Into a new file in the current folder, whose path it prints. */
void edit_save(struct viewer *viewer);

/* ---- mouse.c ----
 * Dragging the vehicle and a profile's points. */

bool line_grab(struct viewer *viewer);
void line_drag(struct viewer *viewer);

/* Adds a point at the pointer, wherever that is. */
void line_insert(struct line_world *line);

/* Marks the points that may be dragged: those in a side view with the panel, unless they crowd.
 * The picked one has its grades beside it. */
void line_draw_handles(const struct line_world *line, const struct pen *pen);

/* ---- readout.c ----
 * The pose in words and figures. */

void line_describe(const struct viewer *viewer, struct view_panel *panel);
void line_print(struct viewer *viewer);

/* Points at the place where an underside is in the ground now, and at any knife edges. */
void line_label_contacts(const struct line_world *line, const struct pen *pen);

#endif
