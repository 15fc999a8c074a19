/* A passage is a vehicle and its trailers, driven along a course over a surface. This is the one
 * header for those who lay a course, place the vehicle on it, or check the whole of it.
 *
 * Body 0 is the vehicle, and the trailers follow. Lengths are metres and angles are radians,
 * anticlockwise from east. Points in plan are the surface's local east and north, which are the
 * core's x and -z. Points in space are the core's. Nothing here has any global state. */
#ifndef CHECK_SURFACE_PASSAGE_H
#define CHECK_SURFACE_PASSAGE_H

#include "lib/base/diagnostics.h"
#include "lib/base/vector.h"
#include "lib/check/line/verdict.h"

#include <trundle/surface_train.h>

/* ---- Motion in plan, as on level ground ---- */

/* What decides how a vehicle and its trailers move. Each length is forward of a body's rear or only
 * axle. */
struct kinematics {
    size_t body_count;
    double drawbars[MAX_BODIES]; /* to the front axle, or to a trailer's coupling */
    double hitches[MAX_BODIES];
    double turning_line; /* of the vehicle: the centre of every turn is abreast of this point */
    bool turns_on_the_spot, skids;
};

bool kinematics_make(struct kinematics *kinematics, const trundle_surface_train *train,
                     struct diagnostics *diagnostics);

struct course_pose {
    struct vector axles[MAX_BODIES]; /* the middle of each rear or only axle */
    double headings[MAX_BODIES];     /* from -pi to pi */
    struct vector front;             /* the middle of the front axle */
    double steer;                    /* as in trundle_placement */
    /* The size of steer that the lock must allow here: the least that a file's rounding leaves
     * possible, and 0 for a vehicle that skids or turns on the spot. */
    double needed_steer;
    double distance; /* gone since the start, whichever way */
    bool reverses;
};

/* At rest, with one heading for each body. */
struct course_pose kinematics_pose(const struct kinematics *kinematics, struct vector rear,
                                   const double *headings);

/* After a steady move, in which the middle of the turning line goes `length` along its arc, and the
 * heading gains `turn`. A length below 0 reverses, and 0 turns on the spot. Trailers follow exactly
 * as they do in course_of_poses. */
struct course_pose kinematics_move(const struct kinematics *kinematics,
                                   const struct course_pose *from, double length, double turn);

/* ---- The course ---- */

enum { COURSE_MAX_STEPS = 1000000 };

/* It is cut into short steps. A *progress* counts them, so it names any place on the course, even
 * one at which the vehicle stands and steers or turns on the spot. */
struct course {
    struct kinematics kinematics;
    double length;
    size_t step_count;
    /* The first move that no steering can make, since it slides sideways by `slide`. The course
     * goes on through it all the same. INFINITY if there is none. */
    double slides_at, slide;
    struct course_knot *knots; /* this and the rest are private */
    size_t knot_capacity;
};

/* A path has two or more points. With front steering, the middle of the front axle follows it and
 * all else is dragged behind. A vehicle that can turn on the spot follows it with the middle of its
 * turning line, and turns at each corner. A surveyor's jitter, which is a short leg that leads at
 * most 5 mm aside and back, is left out. Free the course either way. */
bool course_of_path(struct course *course, const trundle_surface_train *train,
                    const struct vector *points, size_t count, struct diagnostics *diagnostics);

struct waypoint {
    struct vector rear; /* the middle of the rear axle */
    double heading;
};

/* One or more poses, with a steady turn or a straight move from each to the next. */
struct manoeuvre {
    const struct waypoint *poses;
    size_t count;
    const double *trailer_headings; /* at the first pose; NULL if they start in line */
    /* How far rounding in a file may have moved a coordinate, and a heading. No more than 5 mm and
     * half a degree are allowed for, since a file of round numbers means them exactly. */
    double length_rounding, angle_rounding;
};

bool course_of_poses(struct course *course, const trundle_surface_train *train,
                     const struct manoeuvre *manoeuvre, struct diagnostics *diagnostics);

/* One whole turn of a rig that is held straight and rigid, as on a turntable, with the middle of
 * its wheelbase over `centre`. It starts facing east, and shows the rig at every heading. */
bool course_of_turntable(struct course *course, const trundle_surface_train *train,
                         struct vector centre, struct diagnostics *diagnostics);
void course_free(struct course *course);

/* Each holds its argument to the ends of the course. */
struct course_pose course_at(const struct course *course, double progress);
double course_progress_at(const struct course *course, double distance);

/* ---- Walls ---- */

struct segment {
    struct vector from, to;
};

/* It copies the segments, and indexes them. NULL if memory runs out. */
struct walls *walls_make(const struct segment *segments, size_t count);
void walls_free(struct walls *walls);

/* From a convex polygon, whose corners run anticlockwise, or from one point, to the nearest wall.
 * Where they overlap it is minus the least shift that parts them. `on_wall` may be NULL. */
double walls_distance(const struct walls *walls, const struct vector *corners, size_t count,
                      struct vector *on_wall);

/* ---- One pose ---- */

/* It borrows all that it points to. */
struct passage {
    const trundle_surface_train *train;
    const struct course *course;          /* only calls that take a progress need it */
    const struct walls *walls;            /* or NULL */
    const trundle_surface_scene *ceiling; /* or NULL. Only its triangles count; beyond is sky */
    struct vector3 ceiling_origin;        /* where its local 0 is, among the ground's points */
    double heights[MAX_BODIES];           /* of each body's top, or 0 if it is not known */
};

struct passage_pose {
    double progress;
    struct course_pose plan;
    trundle_status status; /* the rest means nothing unless this is TRUNDLE_OK */
    trundle_surface_pose car;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
};

struct passage_pose passage_place(const struct passage *passage, double progress);
struct passage_pose passage_stand(const struct passage *passage, const struct course_pose *plan);

/* What a vehicle and a trailer have in common. */
struct passage_body {
    double length; /* the wheelbase, or from the axle to the coupling */
    double track, width, tyre_width;
    double ride_height; /* the least of the underside; INFINITY if there is none */
    const trundle_point *underside;
    uint32_t underside_count;
    uint32_t wheel_count;
    /* Its outline, for walls: the least box in its frame that holds its underside, its top, and its
     * unsteered wheels at the height of their hubs. */
    struct vector3 low, high;
};

struct passage_body passage_body(const struct passage *passage, size_t body);

/* How a body moves as one of its wheels rises: the point (x, z) by heave + pitch x + roll z. */
struct lever_shares {
    double heave, pitch, roll;
};

/* What bounds need to know of a body. */
struct build {
    struct passage_body body;
    double radii[TRUNDLE_MAX_WHEELS];
    double rear, front;  /* the x of the two supports that set its pitch */
    double lever, track; /* the shortest between supports, along and across */
    double roll_share;   /* of the front support, in setting its roll */
    double pivot_height; /* of a rocker's or a bogie's, above the axles */
    double hinges;       /* how many rockers and bogies carry a wheel, at most */
    struct lever_shares shares[TRUNDLE_MAX_WHEELS + 1]; /* of each wheel, and then the coupling */
    struct vector spine; /* what it rolls about: from its rear axle to its front support */
    struct vector3 hitch;
    double mass_height; /* of its centre of mass; 0 if that is not known */
};

struct build build_of(const struct passage *passage, size_t body);

/* Wheels are numbered within each body, as the core numbers them. */
const trundle_wheel3 *passage_wheel(const struct passage_pose *pose, size_t body, size_t wheel);
double passage_wheel_radius(const struct passage *passage, size_t body, size_t wheel);
const trundle_transform3 *passage_frame(const struct passage_pose *pose, size_t body);

/* From the undersides to the ground, from the tops to the ceiling, and from the outlines to the
 * walls. */
enum passage_side { PASSAGE_UNDER, PASSAGE_OVER, PASSAGE_BESIDE, PASSAGE_SIDES };

struct passage_gap {
    trundle_status status; /* of the pose, or else of this; the clearance is NaN unless it is OK */
    size_t body;
    double clearance; /* INFINITY if there is nothing on that side */
    struct vector3 on_body, on_site;
};

/* The least of any body's. */
struct passage_gap passage_gap(const struct passage *passage, const struct passage_pose *pose,
                               enum passage_side side);

/* Articulation is between the headings of a trailer and the body ahead. Tilt is between a body's
 * upright and the vertical. Tipping is minus the tip margin, so that more is worse for them all. */
enum passage_angle {
    PASSAGE_STEER,
    PASSAGE_ARTICULATION,
    PASSAGE_TILT,
    PASSAGE_TWIST,
    PASSAGE_ROCKER,
    PASSAGE_BOGIE,
    PASSAGE_TIPPING,
    PASSAGE_PITCH,
    PASSAGE_ANGLES
};

/* Its size, whichever way it turns. -INFINITY if the body has no such angle. */
double passage_angle(const struct passage *passage, const struct passage_pose *pose, size_t body,
                     enum passage_angle angle);

/* No axle, rocker or bogie of the body is tilted by more than this. */
double steepest_link(const struct passage *passage, const struct passage_pose *pose, size_t body);

/* Between the world and a body's frame. */
struct vector3 frame_to_world(const trundle_transform3 *frame, struct vector3 on_body);
struct vector3 frame_from_world(const trundle_transform3 *frame, struct vector3 in_world);

static inline struct vector3 vector3_of_direction(trundle_direction direction) {
    return scaled3((struct vector3){direction.x, direction.y, direction.z}, 0x1p-30);
}

/* East and north. */
static inline struct vector plan_of(struct vector3 point) {
    return (struct vector){point.x, -point.z};
}

/* ---- The check ----
 *
 * Nothing is sampled at a fixed step. Each step of the course is halved until bounds on the motion
 * between its poses show that nothing there is worse than what has been seen. */

/* How far from the truth a result may be, beyond the core's own error. */
#define PASSAGE_GAP_TOLERANCE 0.25e-3
#define PASSAGE_MARGIN_TOLERANCE 0.1e-3
#define PASSAGE_ANGLE_TOLERANCE (0.05 * M_PI / 180)

struct passage_request {
    struct passage passage;
    double margins[PASSAGE_SIDES];                    /* a smaller gap scrapes or strikes */
    double limits[MAX_BODIES][PASSAGE_ANGLES];        /* a greater angle blocks */
    double max_steps[MAX_BODIES][TRUNDLE_MAX_WHEELS]; /* of each wheel; INFINITY for no limit */
    bool wants_lift;
    /* For a planner: only prove the verdict, and stop at the first fault. That is as sure and far
     * quicker, but the least gaps and the peaks are then only the worst that were seen. */
    bool wants_only_verdict;
    /* A fault that is no worse than these may then be missed, which is quicker still. */
    double length_slack, angle_slack;
    bool stays_on_ground; /* that is already known, and need not be proved */
    bool counts_drops;    /* a step above its limit blocks, whichever way the wheel goes */
    bool (*on_progress)(void *context, double share); /* or NULL; false cancels */
    void *context;
};

/* With no margins, and the limits that the train itself names, as the core reads them. The core has
 * no lock, so that is given: INFINITY for none. */
struct passage_request passage_request_for(const struct passage *passage, double max_steer);

struct passage_least {
    double progress;
    struct passage_gap gap; /* its clearance is NaN if no pose was found */
};

/* Where a gap is under its margin. Those less than a step of the course apart may be joined. */
struct passage_stretch {
    double from, to; /* progress, to 1 mm */
    struct passage_least worst;
};

struct passage_gaps {
    struct passage_least worst;
    struct passage_stretch *stretches; /* in the order of driving */
    size_t stretch_count, stretch_capacity;
};

struct passage_peak {
    double progress;
    double value; /* -INFINITY if no body has such an angle */
    size_t body;
};

/* A face at which a wheel would rise with a step above its limit. */
struct passage_climb {
    double progress;
    size_t body, wheel;
    struct vector3 contact;
    double step, limit;
};

/* The first thing that stops the vehicle. */
struct passage_block {
    double progress; /* INFINITY if nothing does */
    enum { BLOCKED_BY_STEEPNESS, BLOCKED_BY_ANGLE, BLOCKED_BY_STEP, BLOCKED_BY_SLIDE } cause;
    /* If it is an angle: which, and its peak in the body that passes its limit. */
    enum passage_angle angle;
    size_t body;
    double value, limit;
};

struct passage_result {
    /* Where the vehicle first leaves the surface, to 1 mm. Unless this is INFINITY, there is no
     * verdict, and the rest means nothing. */
    double off;

    enum verdict verdict;
    struct passage_block block;
    /* All below is of the course up to here. That is its end, unless a step that is too high for
     * any wheel to roll over, or a place with no pose, stops the vehicle short. */
    double reached;
    struct passage_gaps gaps[PASSAGE_SIDES];
    struct passage_peak peaks[PASSAGE_ANGLES];
    struct passage_climb *climbs; /* in the order of driving */
    size_t climb_count, climb_capacity;

    /* If wanted: how much higher the undersides must sit on the wheels to keep the margin all the
     * way. INFINITY if a wheelbase more than the margin is not enough, or if the vehicle scrapes
     * and is stopped short. */
    double lift;
};

/* False if memory runs out or it is cancelled. Free the result either way. */
bool passage_check(const struct passage_request *request, struct passage_result *result,
                   struct diagnostics *diagnostics);
void passage_result_free(struct passage_result *result);

/* ---- For drawing and export ---- */

struct trace_line {
    size_t first, count; /* among the points */
    size_t body;
    size_t wheel; /* of a track */
};

struct passage_trace {
    struct vector3 *points;
    struct trace_line *tracks; /* of each wheel's contact, broken where there is no pose */
    /* Convex and anticlockwise in plan. Their union is what the outlines sweep, to about 1 mm. */
    struct trace_line *patches;
    size_t point_count, track_count, patch_count;
    size_t point_capacity, track_capacity, patch_capacity;
};

/* From the start to the progress `to`. Free the trace either way. */
bool passage_trace(const struct passage *passage, double to, struct passage_trace *trace,
                   struct diagnostics *diagnostics);
void passage_trace_free(struct passage_trace *trace);

/* A body's outline in plan, anticlockwise. Returns how many corners it has. */
size_t passage_outline(const struct passage *passage, const struct passage_pose *pose, size_t body,
                       struct vector corners[8]);

#endif
