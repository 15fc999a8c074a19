/* What the parts of the planner share. Lengths are metres, and points are in plan. */
#ifndef ROUTE_PLANNER_H
#define ROUTE_PLANNER_H

#include "lib/map/map.h"
#include "lib/route/route.h"

#include <glib.h>

/* ---- The search: search.c ---- */

/* It gives up once it has queued or sampled so many poses, which bounds its memory and time.
 * The lower limit holds for as long as a coarse map and the search agree that an end is cut off. */
enum { ROUTE_MOST_POSES = 500000, ROUTE_MOST_POSES_IF_CUT_OFF = 25000 };

struct route_problem {
    struct passage_request check; /* with no course. Its on_progress follows the search */
    struct route_ends ends;

    /* The search only samples most of a route, so this must hold it to the full check, in whatever
     * form it will be kept. The first route that it accepts is the answer. */
    bool (*accepts)(void *context, const struct course_pose *poses, size_t count);
    void *context;
};

/* Only the first two are certain. */
enum route_kind {
    ROUTE_FOUND,
    ROUTE_IMPOSSIBLE,    /* the start or the goal has a fault */
    ROUTE_START_SHUT_IN, /* even its finest moves lead nowhere new from there */
    ROUTE_GOAL_SHUT_IN,
    ROUTE_CUT_OFF, /* it gave up at the lower limit */
    ROUTE_GAVE_UP
};

struct route_outcome {
    enum route_kind kind;
    struct pose_fault start, goal;
};

/* False if it is cancelled, or if `accepts` leaves an error. */
bool route_search(const struct route_problem *problem, struct route_outcome *outcome,
                  struct diagnostics *diagnostics);

/* ---- Its parts ---- */

/* As kinematics_move takes it. All zero is standing still, before the start or after the goal. */
struct move {
    double length, turn;
};

/* A move that is no longer than a step of the search, and where it starts. */
struct leg {
    struct course_pose from;
    struct move move;
    bool is_tight; /* it passes, with little to spare */
};

/* Once the check has found so many faults that samples missed, such legs are proved as they come.
 */
enum { WARY_OF_TIGHT_LEGS = 3, WARY_OF_ALL_LEGS = 6 };

/* It points into itself, so it is not to be copied. */
struct planner {
    const struct route_problem *problem;
    struct passage_request check; /* the problem's, for a verdict alone */
    struct kinematics kinematics;
    struct passage_request lone; /* the same for the vehicle without its trailers */
    trundle_surface_train lone_train;
    struct kinematics lone_kinematics;

    struct course_pose start, goal;

    double size;   /* the greater of the wheelbase and the track */
    double radius; /* of the tightest arc that it drives */
    bool spins;    /* it may turn on the spot */
    double ride_height;

    trundle_surface_scene padded; /* the vehicle, made a little longer and wider */
    bool has_padding;

    struct guide *guides[2]; /* for the trees from the start and from the goal */
    struct guide *pens[2];   /* for either, a guide that finds it cut off; or NULL */

    /* While it looks for a roomier route than one that it has, these are the share of the room
     * that it asks for, and what that may cost. */
    double room, most_cost;
    bool has_sought_room;

    int fault_count;
    size_t pose_count, most_poses;
    struct diagnostics *diagnostics;
};

static inline bool has_failed(const struct planner *planner) {
    return planner->diagnostics->error[0] != '\0';
}

/* It has failed after this if it was cancelled. */
void show_progress(const struct planner *planner);

static inline struct course_pose moved_by(const struct planner *planner,
                                          const struct course_pose *from, struct move move) {
    return kinematics_move(&planner->kinematics, from, move.length, move.turn);
}

static inline struct move part_of(struct move move, double share) {
    return (struct move){move.length * share, move.turn * share};
}

static inline struct leg *leg_at(const GArray *legs, size_t index) {
    return &g_array_index(legs, struct leg, index);
}

/* The point so far ahead of the rear axle's middle. */
static inline struct vector point_ahead(const struct course_pose *pose, double ahead) {
    struct vector along = {cos(pose->headings[0]), sin(pose->headings[0])};
    return plus(pose->axles[0], scaled(along, ahead));
}

/* ---- Whether the rig can stand or drive somewhere: trial.c ---- */

struct pose_fault fault_at(const struct passage_request *check, const struct course_pose *plan);

/* Quicker, since it need not say why. */
bool can_stand(const struct passage_request *check, const struct course_pose *plan);

/* Fills the planner's padded scene. It borrows the points that this returns, for g_free. */
trundle_point *pad_vehicle(struct planner *planner);

/* These say which legs are tight. */
bool leg_passes(struct planner *planner, struct leg *leg);
bool legs_pass(struct planner *planner, GArray *legs, size_t most_tight);

/* By the full check, which also sees the wheels turn from the steer of `before`. */
bool leg_is_proved(const struct planner *planner, const struct leg *leg, struct move before);

/* ---- Joining two poses exactly: link.c ---- */

/* In metres of forward driving. */
double move_cost(const struct planner *planner, struct move before, struct move move);

struct link {
    struct course_pose from, to;
    struct move before, after;
    size_t most_tight; /* legs */
    bool ends_route;   /* `to` is the goal, whose heading may be free */
};

/* The least that it could cost, with nothing in the way. */
double link_cost(const struct planner *planner, const struct link *link);

/* Appends legs that join the poses and pass, for less than `most_cost`. False if it finds none. */
bool link_lay(struct planner *planner, const struct link *link, double most_cost, GArray *legs);

/* Of a whole route. */
double legs_cost(const struct planner *planner, const GArray *legs);

/* Replaces runs of a whole route's legs with links that cost less. */
void legs_smooth(struct planner *planner, GArray *legs);

/* ---- Roughly how far it is round the obstacles: guide.c ---- */

/* To the goal, or else back to the start. */
struct guide *guide_new(const struct planner *planner, bool is_to_goal, bool is_strict);
void guide_free(struct guide *guide);

/* Runs two until either finds a way, or else returns one that can go no further. */
struct guide *guides_race(struct guide *const guides[2]);

/* For such a one: whether it holds that this pose cannot be joined to its target. */
bool guide_rules_out(struct guide *guide, const struct course_pose *pose);

struct guidance {
    double distance;     /* NaN where it cannot tell */
    bool is_near_narrow; /* the way goes through one soon */
};

struct guidance guide_ask(struct guide *guide, const struct course_pose *pose);

/* ---- For both searches ---- */

/* What a GHashTable of places and a GSequence of things to try both hold, as the first member of
 * something larger. */
struct search_entry {
    int32_t cell[2 + MAX_BODIES];
    double priority; /* the least is tried first */
    size_t serial;   /* and of equals the oldest, so that one input gives one route */
};

GHashTable *entry_table_new(GDestroyNotify free_entry);
GSequenceIter *entry_push(GSequence *queue, struct search_entry *entry);

/* NULL if it is empty. */
void *entry_pop(GSequence *queue);

#endif
