/* The exact answers that all else is judged by, along a line and on a surface.
 *
 * It solves the definitions in double precision, to about a thousandth of an LSB, by methods of its
 * own. It reads the core's types, and calls none of the core's code. Lengths are metres. */
#ifndef TRUNDLE_REFERENCE_H
#define TRUNDLE_REFERENCE_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <trundle/surface_train.h>

#define REFERENCE_LSB (1.0 / Q16_ONE)

/* ======== Along a line ======== */

struct reference_wave {
    double amplitude, wavenumber, phase;
};

/* The ground is the profile if there are points, else the sum of the waves. */
struct reference_input {
    struct reference_wave waves[TRUNDLE_MAX_WAVES];
    size_t wave_count;
    const struct vector *points; /* in order of x; copied */
    size_t point_count;
    double radius, wheelbase;
    double front_rise; /* the front wheel's radius less the rear's */
};

/* For count_before. */
static inline double reference_station(const void *points, size_t index) {
    return ((const struct vector *)points)[index].x;
}

struct reference_sample {
    double height; /* where profile points share a station, the highest */
    double slope;  /* at a profile's point, that of the line ahead */
};

enum reference_shape {
    REFERENCE_WAVE,
    REFERENCE_LINE, /* rolls on the line from `a` to `b` */
    REFERENCE_ARC,  /* pivots on `a` */
    REFERENCE_WALL  /* hangs on a vertical piece of the path, short of its top */
};

struct reference_wheel {
    struct vector centre, contact;
    enum reference_shape shape;
    struct vector a, b;
    double along; /* private: on a profile, the length of path behind it */
};

struct reference;

/* Each gives NULL if memory is short. The second reads only the scene's ground and vehicle, and
 * also gives NULL for a caller's function. */
struct reference *reference_create(const struct reference_input *input);
struct reference *reference_of_scene(const trundle_scene *scene);

/* Takes NULL too. */
void reference_destroy(struct reference *model);

const struct reference_input *reference_input_of(const struct reference *model);

/* The same ground under the front wheel. It may be the model itself. */
struct reference *reference_front(const struct reference *model);

/* ---- The ground ---- */

struct reference_sample reference_ground_at(const struct reference *model, double x);

/* The shortest way from the ground to a wheel with this centre. Negative is a depth. */
double reference_gap(const struct reference *model, struct vector centre);

/* ---- Wheels and poses ---- */

/* The wheel whose centre is at x. */
struct reference_wheel reference_rest(const struct reference *model, double x);

/* The distance rolled to a wheel. The model remembers what it has measured, so two threads may not
 * ask this of one model, nor place by distance on it. */
double reference_distance(struct reference *model, const struct reference_wheel *wheel);

enum reference_by { REFERENCE_BY_CENTRE, REFERENCE_BY_CONTACT, REFERENCE_BY_DISTANCE };

struct reference_pose {
    enum reference_by by;
    double position;
    bool reachable; /* if not, there are no wheels, or no front wheel */
    bool hangs;     /* the second: one of another size finds no ground at its distance */
    struct reference_wheel rear, front;
};

struct reference_pose reference_place(struct reference *model, enum reference_by by,
                                      double position);

/* The same pose, with both centres solved again in 256-bit MPFR from where `pose` left them. That
 * confirms the digits, not the choice of root. A rear wheel placed by distance, or by contact on
 * an edge, keeps its place along the path. */
struct reference_pose reference_confirm(const struct reference *model,
                                        const struct reference_pose *pose);

/* ---- Trailers, and the frames of bodies: train.c ---- */

/* A rigid body in the world. */
struct reference_body {
    struct vector axle;    /* the centre of its rear or only wheel */
    double radius;         /* of that wheel */
    struct vector heading; /* the unit vector at its pitch */
};

struct reference_body reference_car_body(const struct reference *model,
                                         const struct reference_pose *pose);

/* Where a point of the body's frame is in the world. */
struct vector reference_to_world(const struct reference_body *body, struct vector on_body);

/* The least vertical gap from the ground to an underside. It is infinite if there is none. */
double reference_clearance(const struct reference *model, const struct reference_body *body,
                           const trundle_point *underside, size_t count);

struct reference_trailer {
    double radius, tandem;
    struct vector coupling, hitch;

    /* Set when it is opened: */
    struct vector tongue; /* from its axle to its coupling, when it stands level */
    /* Its wheel's centre path with x negated, so that a reach backward is one forward. */
    struct reference *mirror;
    struct reference *path; /* with a tandem, the same the right way round */
};

struct reference_trailer reference_trailer_of(const trundle_trailer *described);

/* False if memory is short. Close it either way. */
bool reference_trailer_open(struct reference_trailer *trailer, const struct reference *model);
void reference_trailer_close(struct reference_trailer *trailer);

/* From its wheel's centre. Of a tandem that is the rear one, and the axle is the pair's middle. */
struct reference_body reference_trailer_body(const struct reference_trailer *trailer,
                                             struct vector hitch, struct vector wheel);

/* The trailer on one axle whose coupling is at this point. False if it cannot reach the ground. */
bool reference_tow(const struct reference_trailer *trailer, struct vector hitch,
                   struct reference_body *body);

/* ---- Judging a pose from any source against the exact one: judge.c ---- */

/* What the core promises on any ground, in LSB. */
#define JUDGE_MOST_GAP 2.0
#define JUDGE_MOST_WHEELBASE_ERROR 3.0
#define JUDGE_MOST_TONGUE_ERROR 4.0 /* from a trailer's axle to the hitch, which is rounded */

/* Where the wheelbase's circle comes this many LSB from grazing the path, either root is right. */
#define JUDGE_GRAZING 2.0

struct judge_claim {
    bool placed; /* false says that there is no such pose */
    struct vector rear, front;
};

/* Lengths are in LSB, and never negative. */
struct judge_finding {
    /* The worst centre coordinate against exact. At a graze, the front wheel is held only to the
     * path and the circle. If the contact is unreachable, there is no exact pose, and this is the
     * least that would explain the residuals. */
    double error;
    double tangency;  /* the greater of the wheels' gaps to, or depths in, the ground */
    double wheelbase; /* the distance between the centres against the wheelbase */
    bool sinks;       /* deeper than JUDGE_MOST_GAP */
    bool other_root;  /* the front wheel is on the ground, but past the first root or behind */
    bool refused; /* a contact well within reach was called unreachable; the error is infinite */
};

struct judge_finding judge(struct reference *model, const struct reference_pose *exact,
                           const struct judge_claim *claim);

/* The same for a trailer's axle, given where its hitch is; `wheelbase` is then the distance between
 * those. An axle of NULL says that the trailer cannot reach the ground. A tandem is given by its
 * rear wheel, and its error is how far it is from resting in the right shape. */
struct judge_finding judge_trailer(const struct reference_trailer *trailer, struct vector hitch,
                                   const struct vector *axle);

/* The sine of the angle at which the wheelbase's circle crosses the front wheel's path: an LSB over
 * how far the front wheel moves if the circle grows or shrinks by one. It is near 0 at a graze. */
double judge_crossing(const struct reference *model, const struct reference_pose *exact);

/* The worst centre coordinate of a claim against a pose, in LSB, with no allowance. */
double judge_plain_error(const struct reference_pose *exact, const struct judge_claim *claim);

struct judge_claim judge_claim_of(const struct reference_pose *pose);

/* ======== On a surface ========
 *
 * A general root finder brings every wheel to the ground. Points are east, north and elevation. */

/* From the core's x, y and z. */
static inline struct vector3 stance_point_of(trundle_point3 point) {
    return (struct vector3){metres_of(point.x), -metres_of(point.z), metres_of(point.y)};
}

/* ---- The ground, and how far a tyre or a flat shape is from it: triangles.c ---- */

/* The mesh if there is one, whose index is not read; otherwise the map. All that lies under a
 * triangle is solid. */
struct exact_surface {
    const trundle_height_map *map;
    const trundle_mesh *mesh;
};

static inline struct exact_surface exact_surface_of(const trundle_surface_scene *scene) {
    return (struct exact_surface){&scene->map, scene->mesh};
}

/* Of the highest triangle. NaN where there is none. */
double triangles_height(struct exact_surface ground, double east, double north);

/* A mesh of the triangles that come within `reach` of a point in plan, to spare later searches. It
 * is for g_free, and NULL if the mesh is. */
trundle_mesh *triangles_near(const trundle_mesh *mesh, struct vector3 point, double reach);

/* A cylinder. With no width it is a disc, and with no radius a knife edge. */
struct exact_tyre {
    struct vector3 centre;
    struct vector3 axis; /* a unit vector, to the left */
    double radius, width;
};

/* The lowest point of its middle plane. */
struct vector3 tyre_bottom(const struct exact_tyre *tyre);

/* How much its radius must grow to touch the ground. Negative is a depth. For a knife edge it is
 * the height above the ground. NaN if the centre is over no triangle. */
double triangles_tyre_gap(struct exact_surface ground, const struct exact_tyre *tyre);

/* The same for growing all round, which also sees a face that the tyre's side leans on. It is
 * right to a hundredth of itself or of an LSB. */
double triangles_tyre_gap_all_round(struct exact_surface ground, const struct exact_tyre *tyre);

/* A point of the ground that is as near to the tread as any. */
struct vector3 triangles_contact(struct exact_surface ground, const struct exact_tyre *tyre);

/* How far a point is from being on both the tyre and the ground. A tyre may touch in many. */
double triangles_contact_miss(struct exact_surface ground, const struct exact_tyre *tyre,
                              struct vector3 contact);

/* The height from its lowest point to the top of the highest face that is within `near` of it, or
 * 0. A face is followed straight uphill, up a steep ridge, and over a ledge that is narrower than
 * half a radius or a quarter of the step. */
double triangles_step(struct exact_surface ground, const struct exact_tyre *tyre, double near);

enum { PLATE_MOST_CORNERS = 32 };

/* A flat, convex polygon. It may stand on edge. */
struct plate {
    size_t count;
    struct vector3 corners[PLATE_MOST_CORNERS];
};

/* What lies under plates. Start from footprint_empty(). */
struct footprint {
    double gap;              /* the least vertical one */
    struct vector3 on_plate; /* where that is */
    double slope;            /* the steepest; infinite at an upright face */
    double highest;          /* of the ground */
    bool off;                /* some of it is over no triangle */
};

struct footprint footprint_empty(void);
void footprint_add(struct footprint *footprint, struct exact_surface ground,
                   const struct plate *plate);

/* ---- The vehicle: stance.c ---- */

enum { STANCE_MOST_WHEELS = TRUNDLE_MAX_WHEELS };

enum stance_linkage { STANCE_BEAMS, STANCE_TANDEM, STANCE_ROCKER, STANCE_ROCKER_BOGIE };

/* What is to be stood on the ground. It borrows the ground and the underside. */
struct stance_problem {
    struct exact_surface ground;
    /* A trailer's coupling stands for a front axle: its x is the wheelbase, and its height the
     * front radius. */
    trundle_vehicle vehicle;
    double radius, front_radius, wheelbase, track; /* the vehicle's, unless the caller has finer */
    bool is_towed;
    enum stance_linkage linkage;
    size_t wheel_count;
    struct vector3 anchor; /* a vehicle's east and north, or a trailer's hitch */
    double heading, steer;
};

struct stance_problem stance_of_vehicle(struct exact_surface ground, const trundle_vehicle *vehicle,
                                        struct vector position, double heading, double steer);
struct stance_problem stance_of_trailer(struct exact_surface ground, const trundle_trailer *trailer,
                                        struct vector3 hitch, double heading);

struct part_frame {
    struct vector3 origin, forward, left, up;
};

struct exact_stance {
    struct exact_tyre wheels[STANCE_MOST_WHEELS]; /* in the core's order */
    struct vector3 axle;                          /* the body's point (0, radius) */
    struct part_frame body;
    double pitch, roll, twist, rocker, bogies[2];
};

/* There are as many freedoms as wheels: a vehicle's elevation, the pitch, the roll, a vehicle's
 * twist or rocker, and any bogies. */
void stance_at(const struct stance_problem *problem, const double *freedoms,
               struct exact_stance *stance);

/* A point of the body's frame, so far to the left of its middle. */
struct vector3 stance_point(const struct exact_stance *stance, trundle_point on_body, double left);

/* What lies under the underside, whose gap is the clearance. */
struct footprint stance_underside(const struct stance_problem *problem,
                                  const struct exact_stance *stance);

/* What lies under the wheels' middle planes. */
struct footprint stance_wheels(const struct stance_problem *problem,
                               const struct exact_stance *stance);

/* What lies under the tyres, and as far as `margin` around each. */
struct footprint stance_around_tyres(const struct stance_problem *problem,
                                     const struct exact_stance *stance, double margin);

/* What lies under the whole vehicle, wheels and all, and as far as `margin` around it. */
struct footprint stance_surroundings(const struct stance_problem *problem,
                                     const struct exact_stance *stance, double margin);

/* In radians. NaN with no centre of mass. A wheel within `slack` of an edge of the hull in plan may
 * be a corner of it or not, so a slack that is positive gives the least that the margin could be,
 * and one that is negative the most. */
double stance_tip_margin(const struct stance_problem *problem, const struct exact_stance *stance,
                         double slack);

/* ---- Finding the stance: stance_solve.c ---- */

/* The stance in which every wheel touches. `near` is NULL, or the centres to start from. False if
 * none is found: a centre is over no ground, or a tyre's side lies flat against a face. */
bool stance_solve(const struct stance_problem *problem, const struct vector3 *near,
                  struct exact_stance *stance);

/* The stance whose centres are nearest to these, whether or not its wheels touch. */
void stance_nearest(const struct stance_problem *problem, const struct vector3 *centres,
                    struct exact_stance *stance);

/* The usual shortcut: a plane fitted to the heights under the wheels, and the wheels put on it. */
bool stance_on_fitted_plane(const struct stance_problem *problem, struct exact_stance *stance);

/* ---- Judging a pose from any source against the core's promises: stance_judge.c ---- */

/* In LSB. */
#define STANCE_MOST_GAP 3.0         /* on slopes up to MODERATE_SLOPE */
#define STANCE_MOST_GAP_AT_FACE 6.0 /* on steeper ones, measured all round */
#define STANCE_MOST_SHAPE_ERROR 3.0
/* These are for slopes up to GENTLE_SLOPE. With rockers or bogies they are half as much again. */
#define STANCE_MOST_ERROR 4.0
#define STANCE_MOST_CLEARANCE_ERROR 8.0

#define GENTLE_SLOPE 0.5
#define MODERATE_SLOPE 1.0

static inline double stance_most_gap(double slope) {
    return slope <= MODERATE_SLOPE ? STANCE_MOST_GAP : STANCE_MOST_GAP_AT_FACE;
}

static inline double stance_most_error(const struct stance_problem *problem) {
    return STANCE_MOST_ERROR * (problem->linkage == STANCE_BEAMS ? 1 : 1.5);
}

static inline double stance_most_clearance_error(const struct stance_problem *problem) {
    return STANCE_MOST_CLEARANCE_ERROR * (problem->linkage == STANCE_BEAMS ? 1 : 1.5);
}

struct stance_claim {
    trundle_status status; /* of the pose: TRUNDLE_OK, TRUNDLE_STEEP or TRUNDLE_OFF_SURFACE */
    struct vector3 centres[STANCE_MOST_WHEELS];
    struct vector3 axes[STANCE_MOST_WHEELS]; /* zero if none is claimed */
    bool body_is_off;
    double clearance; /* NaN if none is claimed */
};

/* Of the core's wheels, with no clearance. They are not read unless the status is TRUNDLE_OK. */
struct stance_claim stance_claim_of(trundle_status status, const trundle_wheel3 *wheels,
                                    size_t count);

/* Adds what the core said of the clearance. A body that is too steep for one has no pose. */
void stance_claim_gap(struct stance_claim *claim, trundle_status status, const trundle_gap3 *gap);

/* Close to an edge, either answer is right. */
enum stance_cover { STANCE_ON, STANCE_AT_EDGE, STANCE_OFF };

struct stance_truth {
    /* If not found, the rest is of the stance nearest to the claim, or with no pose claimed, of the
     * one on a fitted plane. Failing that, it is NaN. */
    bool found;
    struct exact_stance stance;
    double slope; /* the steepest under the vehicle */
    enum stance_cover wheels, body;
    double clearance;  /* NaN unless there is an underside, and ground under it */
    double tip_margin; /* NaN with no centre of mass */
    /* m: the greatest of the wheels' steps, counting the faces that they touch, and also those
     * within twice STANCE_MOST_GAP_AT_FACE. A claim may be either. */
    double step, step_nearby;
};

/* Where steep ground allows several poses, this is the one nearest to the claim. */
struct stance_truth stance_truth_of(const struct stance_problem *problem,
                                    const struct stance_claim *claim);

/* Lengths are in LSB, never negative, and NaN where there is nothing to measure. */
struct stance_finding {
    double error;     /* the worst centre coordinate against exact */
    double gap;       /* the worst wheel's distance from resting */
    double depth;     /* the deepest wheel's depth in the ground */
    double shape;     /* the worst centre coordinate against the nearest that the linkage allows */
    double clearance; /* against exact */
    const char *broken_promise; /* in words; NULL if all are kept */
};

struct stance_finding stance_judge(const struct stance_problem *problem,
                                   const struct stance_truth *truth,
                                   const struct stance_claim *claim);

#endif
