/* What the files of this folder share.
 *
 * The search takes each step of a course as a *span*, with a pose at each end and one in the
 * middle. It has *doubts* about the span: that a wheel climbs there, that a gap is less than any
 * yet seen, and so on. Bounds on the motion remove what doubts they can, and the rest go to the
 * span's two halves, each with a *shortlist* of the triangles that still matter.
 *
 *     check.c   decides what to look for, and gives the verdict
 *     walk.c    halves the spans; climbs.c and gaps.c weigh their own doubts
 *     wheels.c  bounds the wheels' motion, with tyre.c setting each against the ground
 *     span.c    bounds the bodies' from that, by the levers of levers.c
 *     verge.c   sees that the rig stays on the ground
 *     panel.c   sets a flat part of a body, still or moving, against a triangle */
#ifndef CHECK_SURFACE_SEARCH_H
#define CHECK_SURFACE_SEARCH_H

#include "lib/check/surface/passage.h"

#define LSB (1.0 / Q16_ONE)

/* How far the core may leave a wheel from resting, or a point of a body from its place. */
#define ROUNDING (3 * LSB)

static inline double beyond_rounding(double length) {
    return greater(0, length - ROUNDING);
}

static inline double held(double value, double low, double high) {
    return greater(low, lesser(value, high));
}

static inline q16 q16_nearest(double value) {
    return (q16)lrint(held(value * Q16_ONE, -Q16_MAX, Q16_MAX));
}

static inline double wrapped(double angle) {
    return fabs(angle) <= M_PI ? angle : remainder(angle, 2 * M_PI);
}

static inline struct vector unit_at(double angle) {
    return (struct vector){cos(angle), sin(angle)};
}

static inline double length_in_plan(struct vector3 a) {
    return sqrt(a.x * a.x + a.z * a.z);
}

static inline struct vector nearest_on(struct segment segment, struct vector point) {
    struct vector along = minus(segment.to, segment.from);
    double share = dot(minus(point, segment.from), along) / greater(dot(along, along), 1e-30);
    return between(segment.from, segment.to, held(share, 0, 1));
}

/* Shares of the way along a line. It is empty if `low` is above `high`. */
struct interval {
    double low, high;
};

/* Keeps the part in which a linear function, given at 0 and at 1, is not negative. */
static inline void keep_positive(struct interval *interval, double at_0, double at_1) {
    if (at_0 < 0) {
        interval->low = at_1 < 0 ? INFINITY : greater(interval->low, at_0 / (at_0 - at_1));
    } else if (at_1 < 0) {
        interval->high = lesser(interval->high, at_0 / (at_0 - at_1));
    }
}

/* ---- kinematics.c and course.c ---- */

/* One of two motions. If it `drags`, the front axle's middle goes straight by `shift`, east and
 * north. Otherwise the vehicle turns steadily by `turn`, while the middle of its turning line goes
 * by `shift`, forward and to its left. */
struct plan_move {
    bool drags;
    struct vector shift;
    double turn;
    bool is_rigid; /* the trailers turn with the vehicle, and slide */
};

/* The end of a step. */
struct course_knot {
    struct plan_move move; /* that led here */
    double needed_steer;
    struct vector rear;
    double headings[MAX_BODIES];
    double steer, distance;
};

/* How many steps a move must be cut into. */
double move_steps(const struct kinematics *kinematics, struct plan_move move);
struct plan_move move_part(struct plan_move move, double share);

/* After one step at most. */
struct course_knot knot_moved(const struct kinematics *kinematics, const struct course_knot *from,
                              struct plan_move move);
struct course_pose knot_pose(const struct kinematics *kinematics, const struct course_knot *knot);

/* The steer that makes a turn within a length, which is below 0 in reverse. */
double steer_for(const struct kinematics *kinematics, double length, double turn);

bool course_begin(struct course *course, struct course_knot first, struct diagnostics *diagnostics);

/* Turns the wheels to `steer`, and then makes the move. */
bool course_add(struct course *course, struct plan_move move, double steer, double needed_steer,
                struct diagnostics *diagnostics);

/* ---- pose.c and walls.c ---- */

/* Of a box in a frame: in the world, or in that frame itself if it is NULL. */
void box_corners(const trundle_transform3 *frame, struct vector3 low, struct vector3 high,
                 struct vector3 corners[8]);

/* The convex hull in plan of at most 16 points, anticlockwise. Returns how many corners it has. */
size_t hull_in_plan(const struct vector3 *points, size_t count, struct vector *corners);

/* ---- shortlist.c ---- */

struct listed_triangle {
    trundle_point3 corners[3];
    size_t owner; /* what it may come near */
};

/* It holds the shortlists of a span and of all that the span is a part of, as a stack. */
struct pile {
    struct listed_triangle *triangles;
    size_t count, capacity;
    bool is_out_of_memory;
};

/* Until it is made, any triangle of the surface may matter. */
struct shortlist {
    bool is_made;
    size_t first, count;
};

/* A point is beneath it if normal . point < floor. */
struct plane {
    struct vector3 normal;
    double floor;
};

/* The triangles of a shortlist if that is made, and otherwise those of a surface near a box. */
struct triangle_source {
    struct pile *pile;
    struct shortlist list;
    const trundle_surface_scene *scene;
    struct vector3 low, high; /* of the box; y does not count */
    /* Optional, for speed: a triangle may be passed over if it is beneath both floors, or both
     * upright planes of a side. If `most` pass the test, no list is made. */
    struct plane floors[2];
    struct plane (*sides)[2];
    size_t side_count;
    size_t most;
};

typedef bool triangle_test(void *context, const struct vector3 corners[3]);

/* Sets the box to hold some points, with room to spare. */
void source_surround(struct triangle_source *source, const struct vector3 *points, size_t count,
                     double room);

/* Tests each triangle, and adds those that pass to the pile as `owner`'s. Returns them as a list.
 * With a test that none passes, this is a plain loop and needs no pile. */
struct shortlist source_sift(const struct triangle_source *source, triangle_test *test,
                             void *context, size_t owner);

/* Splits off one owner's triangles, which must be the first if it has any. */
struct shortlist shortlist_take(const struct pile *pile, struct shortlist *list, size_t owner);

/* ---- tyre.c ---- */

enum { FROM, MIDDLE, TO, SPAN_POSES };

/* A tyre in a span. Its *chord* is the steady motion from its first pose to its last. */
struct tyre_sweep {
    double radius, half_width;
    struct vector3 centres[SPAN_POSES], axes[SPAN_POSES], contacts[SPAN_POSES];
    double stray; /* how far in plan any of it may be from the chord */
};

/* How far either way from its chord a height map may take it. INFINITY at a slope above 1. */
double tyre_wander_if_gentle(const struct tyre_sweep *tyre, const struct triangle_source *source);

/* How far below its chord the ground may let it sink. This stops at any bound under `enough`. */
double tyre_dip(const struct tyre_sweep *tyre, const trundle_surface_scene *scene, double enough);

/* How far above its chord a triangle may lift it. This stops at any bound under `enough`. */
double tyre_rise(const struct tyre_sweep *tyre, const struct vector3 triangle[3], double enough);

/* False if it cannot touch the triangle while it is no more than `depth` below its chord. */
bool tyre_may_touch(const struct tyre_sweep *tyre, const struct vector3 triangle[3], double depth);

/* ---- span.c ---- */

/* How much further than its middle a curve is allowed to be from its chord. */
#define BULGE 1.25

static inline struct vector3 bulge_of(const struct vector3 points[SPAN_POSES]) {
    return minus3(points[MIDDLE], between3(points[FROM], points[TO], 0.5));
}

/* How far below and above its chord something may be. */
struct wander {
    double dip, rise;
};

enum { AXLE = 3 }; /* a frame is its forward, up and right axes, and then this point */

/* What the three poses show of a body. */
struct seen_motion {
    struct vector3 frame[4], bulges[4]; /* in the middle, and how far that is from the chord */
    double lifts[TRUNDLE_MAX_WHEELS];   /* the same, of each wheel's height */
    struct vector3 spine;
    double turn;           /* about how far it pitches and rolls, from end to end */
    double tilt, steepest; /* its own, and its steepest link's */
};

/* How far a body may be from where its poses would have it, because of what its wheels do unseen.
 */
struct sway {
    double parting;          /* up or down, of one wheel or the coupling from another */
    double pitch, roll;      /* of the body */
    double axle_roll, joint; /* of any axle, and the pitch of any link */
    double carried;          /* in plan, of the hitch that holds it */
    double lean;             /* the sine of the greatest tilt of any link */
    double crook;            /* the share by which the cosines of their tilts may differ */
};

struct span {
    const struct passage_pose *poses[SPAN_POSES];
    double length; /* about the most that any wheel moves in plan */
    /* The rest is set by span_bound. */
    struct wander wanders[MAX_BODIES]
                         [TRUNDLE_MAX_WHEELS + 1]; /* each wheel's, then the coupling's */
    struct seen_motion seen[MAX_BODIES];
    struct sway sways[MAX_BODIES];
};

struct course_search;
struct doubts;

double span_length(const struct course_search *search, const struct span *span);

/* All but the wheels' lifts. */
void span_observe(const struct course_search *search, struct span *span, size_t body);

/* From the wheels' wanders. Each trailer also takes that of the hitch ahead. */
void span_find_sways(const struct course_search *search, struct span *span);

/* How far the sway may move a point in plan, given its offset from the body's axle in the world. */
double span_stray(const struct span *span, size_t body, struct vector3 offset, double roll);

/* How far, at most, some points of a body are from straight lines between the end poses. */
struct leeway {
    double level;
    struct wander upright;
};

struct leeway span_leeway(const struct course_search *search, const struct span *span, size_t body,
                          const struct vector3 *on_body, size_t count);

/* ---- wheels.c and verge.c ---- */

/* With the stray that its poses show. */
struct tyre_sweep span_tyre(const struct course_search *search, const struct span *span,
                            size_t body, size_t wheel);

/* The stray that the sway adds. */
double span_tyre_stray(const struct course_search *search, const struct span *span, size_t body,
                       const struct tyre_sweep *tyre);

/* Of a box about the tyre's chord, from a corner of which its stray is still to be measured. */
void tyre_corners(const struct tyre_sweep *tyre, struct vector3 corners[8]);

/* Also narrows the wheels' shortlists. False if the span is too long or too rough to bound. */
bool span_bound(struct course_search *search, struct span *span, struct doubts *doubts);

/* Whether there is sure to be ground under every wheel and underside. */
bool span_is_on_ground(const struct course_search *search, const struct span *span);

/* ---- panel.c ---- */

/* A parallelogram: the left and right of its back, and then of its front. */
struct body_panel {
    struct vector3 corners[4];
};

/* Lowers `least` to the vertical gap down to a triangle, if that is less, and sets the spot. */
void panel_lower_gap(const struct body_panel *panel, const struct vector3 triangle[3],
                     double *least, struct vector3 *on_panel);

/* The planes that a sweep tries first: the panel's own, its four sides, and its body's level. */
enum { OWN_PLANE, LEVEL_PLANE = 5, PANEL_PLANES };

struct panel_sweep {
    struct body_panel ends[2];
    struct vector3 uprights[2];           /* of its body */
    double stray;                         /* in plan */
    double gap;                           /* that is to be kept */
    struct plane planes[PANEL_PLANES][2]; /* at each end; set by panel_sweep_prepare */
};

void panel_sweep_prepare(struct panel_sweep *sweep);

/* True only if it keeps its gap above the triangle all the way. */
bool panel_sweep_clears(const struct panel_sweep *sweep, const struct vector3 triangle[3]);

/* ---- gaps.c ---- */

/* As passage_gap, with the undersides raised by the search's lift. Where the shortlist is made,
 * the gap is to its triangles alone. */
struct passage_gap gap_at(struct course_search *search, const struct passage_pose *pose,
                          enum passage_side side, struct shortlist list);

/* True only if no gap in the span is under `least`. Narrows the shortlist to what may be. */
bool gaps_stay_above(struct course_search *search, const struct span *span, enum passage_side side,
                     double least, struct shortlist *list);

/* ---- climbs.c ---- */

/* A wheel that is against a face with a step above its limit. */
struct wheel_ascent {
    bool is_pressed, is_listed;
    double foot; /* the lowest that its centre has been there */
    struct passage_climb climb;
};

/* Removes the doubts that it can, and says whether any is left. */
bool climbs_may_hide(struct course_search *search, const struct span *span, struct doubts *doubts);

/* Follows each wheel from one pose to the next. `are_neighbours` if none lies between them. */
void climbs_follow(struct course_search *search, const struct passage_pose *from,
                   const struct passage_pose *to, bool are_neighbours);

/* Where there is no next pose, a wheel that is pressed against too tall a face is to blame. */
void climbs_end_short(struct course_search *search);

/* ---- walk.c ---- */

struct wheel_doubt {
    struct shortlist triangles; /* that it may touch */
    bool is_steady;             /* its height is known to keep to its chord */
    bool is_gentle;             /* no face is near */
    bool cannot_climb;
    bool knows_top;
    double top; /* of any face that it may touch */
};

struct doubts {
    bool edge;                /* that the rig leaves the ground */
    bool climbs;              /* that a wheel climbs a step above its limit */
    bool angles;              /* that an angle is greater than its peak, or than its limit */
    bool gaps[PASSAGE_SIDES]; /* that a gap is less than the least, or than its margin */
    struct shortlist near[PASSAGE_SIDES];
    struct wheel_doubt wheels[MAX_BODIES][TRUNDLE_MAX_WHEELS];
};

struct course_search {
    const struct passage_request *request;
    const struct passage *passage;
    struct passage_result *result;
    size_t body_count;
    struct build builds[MAX_BODIES];
    struct pile pile;
    struct wheel_ascent ascents[MAX_BODIES][TRUNDLE_MAX_WHEELS];
    struct passage_peak peaks[MAX_BODIES][PASSAGE_ANGLES];
    struct passage_least leasts[PASSAGE_SIDES]; /* that the walk in hand has seen */
    double longest_try; /* a longer span is halved without trying to bound it */
    double lift;
    bool lists_stretches;        /* gaps are then doubted only against their margins */
    double share_from, share_to; /* of all the work, that the walk in hand is */
    bool is_cancelled;
};

/* Removes the doubts from one progress to another, or to where the vehicle is stopped. */
void search_walk(struct course_search *search, double from, double to, const struct doubts *doubts);

/* Takes a pose's angles and gaps into the peaks and the leasts, so far as they are in doubt. */
void search_note(struct course_search *search, const struct passage_pose *pose,
                 const struct doubts *doubts);

/* Given the share of the walk in hand. */
void search_show_progress(struct course_search *search, double share);

/* Nothing after this progress is looked at. */
static inline void search_stop(struct course_search *search, double progress) {
    search->result->reached = lesser(search->result->reached, progress);
}

#endif
