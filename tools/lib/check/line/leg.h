/* What the parts of the sweep share, from the bottom up. */
#ifndef CHECK_LINE_LEG_H
#define CHECK_LINE_LEG_H

#include "lib/check/line/sweep.h"

static inline bool is_ok(trundle_status status, struct diagnostics *diagnostics) {
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s", trundle_status_text(status));
}

/* ---- Chains ----
 *
 * Points in order of x, under a tree of convex hulls, so that a question about a run of any length
 * takes logarithmic time. */

enum { CHAIN_LEVELS = 28 };

/* Start from zero. Set `count` to 0 to use its memory again. */
struct chain {
    struct vector *points;
    size_t count, capacity;

    double points_per_metre;
    struct chain_node *nodes;
    size_t node_capacity;
    size_t level_start[CHAIN_LEVELS];
    struct vector *hulls;
    size_t hull_count, hull_capacity;
};

/* Add two or more points, then build the tree. */
void chain_add(struct chain *chain, struct vector point);
void chain_build(struct chain *chain);
void chain_free(struct chain *chain);

/* The first point whose x is at least this, or `count`. */
size_t chain_find(const struct chain *chain, double x);

/* Whichever lies farthest in a direction: `rival`, or one of the points in [first, end). */
struct vector chain_farthest(const struct chain *chain, size_t first, size_t end,
                             struct vector direction, struct vector rival);

/* The first point from `first` on that is not inside a circle, or the last point. */
size_t chain_first_outside(const struct chain *chain, size_t first, struct vector centre,
                           double radius);

/* ---- Centre paths ----
 *
 * The core's centre path for one radius, as straight lines in double precision. */

/* A profile as the core is given it: its points are (x - origin, y) times `scale`. */
struct scaled_profile {
    trundle_point *items;
    size_t count, capacity;
    double origin, scale;
};

static inline struct vector unscaled(const struct scaled_profile *profile, struct vector point) {
    return (struct vector){profile->origin + point.x / profile->scale, point.y / profile->scale};
}

/* Start from zero, and set the first three. */
struct centre_path {
    double radius;
    double sagitta;   /* the most that a chord may lie inside the arc that it stands for */
    bool is_mirrored; /* x is negated in the chain, so that a trailer too reaches to higher x */

    struct chain chain;
    double *lengths; /* along the path, up to each point */
    size_t length_capacity;
    trundle_path exact; /* the core's, on the scaled profile */
    trundle_piece *pieces;
    size_t piece_capacity;
};

struct path_point {
    struct vector at;
    double along;
    size_t index; /* of the chain's point at or before it */
};

/* Level out to `left` and `right` at least. It borrows the profile's points. */
trundle_status path_build(struct centre_path *path, const struct scaled_profile *profile,
                          double left, double right);
void path_free(struct centre_path *path);

/* From the ground's coordinates to the chain's, or back. */
static inline struct vector path_mirror(const struct centre_path *path, struct vector point) {
    return (struct vector){path->is_mirrored ? -point.x : point.x, point.y};
}

/* In the ground's coordinates: the centre's last place before the wheel, rolling to higher x, first
 * touches any ground at or past `x`. */
struct vector path_before_touching(const struct centre_path *path,
                                   const struct scaled_profile *profile, double x);

/* ---- In the chain's coordinates ---- */

/* On a wall, its top. */
struct path_point path_at_x(const struct centre_path *path, double x);

/* `along` lies between the two points. */
struct path_point path_between(const struct centre_path *path, const struct path_point *from,
                               const struct path_point *to, double along);

/* The first point from `start` on that is not inside a circle. */
struct path_point path_leave_circle(const struct centre_path *path, struct path_point start,
                                    struct vector centre, double radius);

struct path_box {
    struct vector low, high;
};

/* The box round the path between two points, measured from the first: x is along the unit vector
 * `ahead`, and y is to the left of that. */
struct path_box path_extent(const struct centre_path *path, const struct path_point *from,
                            const struct path_point *to, struct vector ahead);

/* ---- Legs ----
 *
 * A drive is searched one leg at a time, each with its own small copy of the ground. Here the
 * vehicle always faces higher x: driving backward, the ground is reflected instead. */

/* m: how high the ceiling is taken to be where there is none. */
#define OPEN_SKY 1e6

struct sweep_leg {
    const struct sweep_request *request;
    enum sweep_direction direction;
    double drive_from, drive_to;
    double from, to; /* the rear centre's x over this leg */
    bool started;

    struct sweep_body bodies[MAX_BODIES];
    uint32_t body_count;
    double reach;   /* of the train from its rear centre, at any lift that is tried */
    double sagitta; /* of the chords that stand for waves and arcs */

    struct scaled_profile profile; /* waves become one too */
    struct chain ground;
    struct chain ceiling; /* upside down, so that it is searched like a ground */

    /* The first is the rear wheel's. Wheels of one size that reach the same way share one. */
    struct centre_path paths[MAX_BODIES + 1];
    uint32_t path_count, path_of_body[MAX_BODIES];
};

/* Before the first leg. */
void leg_start(struct sweep_leg *leg, const struct sweep_request *request,
               enum sweep_direction direction);

/* Moves `from` and `to` on to the next leg. False after the last. */
bool leg_advance(struct sweep_leg *leg);

/* Fills in the ground, the ceiling and the paths. */
bool leg_load(struct sweep_leg *leg, struct diagnostics *diagnostics);

void leg_free(struct sweep_leg *leg);

/* From the leg's x to the request's, or back. */
static inline double leg_reflect(const struct sweep_leg *leg, double x) {
    return leg->direction == SWEEP_BACKWARD ? -x : x;
}

static inline const struct centre_path *leg_wheel_path(const struct sweep_leg *leg, uint32_t body) {
    return &leg->paths[leg->path_of_body[body]];
}

/* The greatest lift that is tried. */
double lift_limit(const struct sweep_request *request);

/* How closely chords must follow waves and arcs under this train. */
double chord_sagitta(const struct sweep_train *train);

/* A whole number of LSBs, in metres, over which a chord strays from the waves by `sagitta`. */
double waves_chord(const trundle_ground *ground, double sagitta);

/* m: the most that chords and rounding can move a gap. */
double chord_error(const struct sweep_request *request);

/* ---- Stances ----
 *
 * Where every body of the train is, for one place of the rear wheel on its path. */

struct body_stance {
    struct vector anchor;
    struct vector heading;   /* the body's x axis, as a unit vector */
    struct path_point wheel; /* in its own path's coordinates */
};

struct stance {
    struct path_point rear;
    struct body_stance bodies[MAX_BODIES];
    /* A wheel is stranded if its path, at its anchor's x, is more than a link away. */
    bool is_stranded;
    uint32_t stranded_body;
};

void stance_at_x(const struct sweep_leg *leg, double x, struct stance *stance);

/* Half way, or where a wheel turns a corner if there are few: that leaves two straight motions. */
void stance_between(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                    struct stance *middle);

/* Whether two stances are so close that there is nothing to tell between them. */
bool stances_meet(const struct sweep_leg *leg, const struct stance *a, const struct stance *b);

/* Where a point of a body's frame is. */
static inline struct vector stance_point(const struct sweep_leg *leg, const struct stance *stance,
                                         uint32_t body, struct vector point) {
    const struct body_stance *placed = &stance->bodies[body];
    return plus(placed->anchor, turned(minus(point, leg->bodies[body].anchor), placed->heading));
}

/* The centre of the wheel that a body's link reaches to. */
static inline struct vector stance_wheel(const struct sweep_leg *leg, const struct stance *stance,
                                         uint32_t body) {
    return path_mirror(leg_wheel_path(leg, body), stance->bodies[body].wheel.at);
}

static inline double stance_pitch(const struct stance *stance, uint32_t body) {
    return atan2(stance->bodies[body].heading.y, stance->bodies[body].heading.x);
}

/* ---- Motion ----
 *
 * How far the train can stray between two stances. */

/* Let every anchor and wheel slide evenly along a straight line from one stance to another. Each
 * real stance between the two is this near to one moment of that slide, the same for all bodies. */
struct stray {
    double anchor, wheel;
    double half_turn_cosine; /* of the angle between the body's two headings */
};

/* Fills one for each body. False if the stances are too far apart to say, or the rear wheel alone
 * strays more than `use`: the caller has no use for such a bound. */
bool strays_between(const struct sweep_leg *leg, const struct stance *a, const struct stance *b,
                    double use, struct stray strays[MAX_BODIES]);

/* Whether a ground or a ceiling is one straight line wherever the train can be meanwhile. */
bool is_straight_between(const struct sweep_leg *leg, const struct chain *line,
                         const struct stance *a, const struct stance *b);

/* ---- Gaps ----
 *
 * The gap under or over the train: at one stance, and the least that it can be between two. */

struct gap_sample {
    struct stance stance;
    enum gap_side side;
    double lift; /* of the undersides on the wheels */

    double gap; /* INFINITY under open sky */
    uint32_t body;
    struct vector on_ground; /* where the gap is least */
};

/* Fills in the rest of a sample from its stance, side and lift. */
void gap_measure(const struct sweep_leg *leg, struct gap_sample *sample);

/* Whether the train only slides along straight lines from one sample to the other, so that its gap
 * changes evenly, however far apart they are. */
bool gap_is_linear(const struct sweep_leg *leg, const struct gap_sample *a,
                   const struct gap_sample *b);

/* Whether it is certain that no stance between two like samples has a gap below `floor`. */
bool gap_stays_above(const struct sweep_leg *leg, const struct gap_sample *a,
                     const struct gap_sample *b, const struct stray *strays, double floor);

/* A sample with no lift, in the request's coordinates. */
struct finding gap_finding(const struct sweep_leg *leg, const struct gap_sample *sample);

/* ---- The searches ----
 *
 * Each adds to the drive what it finds in the leg at hand. Legs come in order. */

/* m: how much worse than what was found the truth may be. The rest of the promised 0.1 mm is for
 * the chords that stand for arcs and waves, and for rounding. */
#define GAP_TOLERANCE 3e-5

/* One direction, on a thread of its own. */
struct line_search {
    struct sweep_leg leg;
    struct drive *drive;
    struct diagnostics diagnostics;
    bool is_over; /* it has failed, or has found all that is wanted */

    struct finding tilts[MAX_BODIES]; /* the greatest of each body's */
    double latest_top;                /* the x of the latest face that was too high */
    double steepest_slope;            /* of all the ground seen, up or down */
    struct path_point counted_from;   /* since where so many stances have been tried */
    size_t stance_count;
};

/* The least gap on one side, and the stretches. Under the train, the angles too. */
void search_gaps(struct line_search *search, enum gap_side side);

/* Raises the drive's lift wherever the leg needs it, and to INFINITY if that passes lift_limit. */
void search_lift(struct line_search *search);

void search_steps(struct line_search *search);

/* ---- With a linkage: the calls of sweep.h, by the surface solver ---- */

bool sideways_run(const struct sweep_request *request, struct drive *drives,
                  struct diagnostics *diagnostics);
bool sideways_trace(const struct sweep_request *request, enum gap_side side,
                    enum sweep_direction direction, struct finding *gaps, size_t count,
                    struct diagnostics *diagnostics);

#endif
