/* What the parts of the search share. A draft is a design in the making: an alignment, and what may
 * be done to each of its PVIs. */
#ifndef FIX_DRAFT_H
#define FIX_DRAFT_H

#include "lib/fix/fix.h"
#include "lib/read/design/design.h"

struct station_range {
    double from, to;
};

/* What a design must achieve. */
struct fix_brief {
    const struct alignment *ground; /* with no curves that overlap */
    bool extends;                   /* beyond its ends it keeps its grades, and is not level */
    const struct fleet *fleet;      /* of the ground as it is. The checks count from `origin` */
    struct vector origin;
    double wheelbase; /* the shortest, as the scale of things */
    double reach;     /* the longest of any vehicle, from its rear axle */

    struct station_range holds[FIX_MAX_HOLDS]; /* where levels must not change */
    size_t hold_count;
    double max_grade; /* or INFINITY */

    enum curve_shape shape; /* of new curves: parabolas or straight transitions */
    double resolution;      /* new stations and lengths are multiples of it; levels, of a tenth */

    /* Once this has an error, trials find nothing and do not pass, so the search runs out. */
    struct diagnostics *diagnostics;
};

/* Fills in the fix's design, with symmetric parabolas and transitions, and its changes; or else the
 * reason why there is none. */
bool fix_search(const struct fix_brief *brief, struct fix *fix);

/* ---- The draft ---- */

/* What the search may change about a PVI. */
enum dimension { DIMENSION_LENGTH, DIMENSION_LEVEL, DIMENSION_STATION, DIMENSIONS };

struct knot {
    struct pvi was; /* its curve is never made shorter than this one */
    bool is_new, is_held;
    bool is_free[DIMENSIONS];
    bool has_spare[2]; /* a new PVI after it, and one before it */
};

struct draft {
    const struct fix_brief *brief;
    struct alignment design;
    struct knot *knots; /* one for each PVI */
    size_t knot_capacity;
    struct alignment set_aside; /* points on straight grades, which would be in a curve's way */
    double on_grade;            /* how far from its grade such a point may be */
};

/* m from a straight line: levels are often rounded to the millimetre. */
#define ON_GRADE 6e-4

struct draft draft_start(const struct fix_brief *brief, double on_grade);
void draft_free(struct draft *draft);

/* Adds a PVI on the grade between PVI `index - 1` and PVI `index`. */
void draft_insert(struct draft *draft, size_t index, double station);

/* Brings back the points set aside, wherever the ground is still as it was, and drops the PVIs
 * that have found no use. */
void draft_tidy(struct draft *draft);

/* Drops the PVIs that only marked the ends of holds. The draft must not change after this. */
void draft_drop_anchors(struct draft *draft);

/* The design's level, beyond its ends too. */
double draft_level(const struct draft *draft, double station);

/* The length of straight between the curves of PVI `index` and the next. */
double draft_straight(const struct draft *draft, size_t index);

bool draft_is_held(const struct draft *draft, double station);
/* Of the grade from PVI `index` to the next. The limit holds where the rear axle goes. */
bool draft_is_wall(const struct draft *draft, size_t index);
bool draft_limits_grade(const struct draft *draft, size_t index);
bool draft_is_too_steep(const struct draft *draft, size_t index);

/* The stations over which a PVI's own station and level have a say. */
struct station_range draft_sway(const struct draft *draft, size_t index);

static inline bool draft_has_failed(const struct draft *draft) {
    return draft->brief->diagnostics->error[0] != '\0';
}

static inline bool knot_is_free(const struct knot *knot) {
    return knot->is_free[DIMENSION_LENGTH] || knot->is_free[DIMENSION_LEVEL];
}

static inline bool knot_has_moved(const struct knot *knot, const struct pvi *pvi) {
    return pvi->station != knot->was.station || pvi->level != knot->was.level;
}

static inline bool knot_has_changed(const struct knot *knot, const struct pvi *pvi) {
    return knot_has_moved(knot, pvi) || pvi->before != knot->was.before;
}

/* ---- Driving the vehicles over a part of the draft ---- */

/* m beyond the margin that a design must keep. It is more than the sweep's own error, so that any
 * other sweep of the same ground passes too. */
#define TRIAL_SLACK 6e-5

/* How a pose's gap answers to small changes of the ground. */
struct levers {
    double stations[MAX_BODIES + 2], weights[MAX_BODIES + 2];
    size_t count;
    struct station_range span;
};

/* A pose in which a vehicle comes close to the ground, or into it. */
struct near_miss {
    const struct report *check;
    struct finding gap;
    struct levers levers;
};

/* Start from zero, and free the items. */
struct near_misses {
    struct near_miss *items;
    size_t count, capacity;
};

/* Each of these three takes in every pose that the ground over `range` has a part in. */

/* Whether all vehicles keep their margin and the slack. */
bool trial_passes(const struct draft *draft, struct station_range range);

/* Adds the worst pose of each stretch that has less than `spare` beyond the margin. */
void trial_find_worst(const struct draft *draft, struct station_range range, double spare,
                      struct near_misses *misses);

/* Adds such poses at even steps. */
void trial_sample(const struct draft *draft, struct station_range range, double spare,
                  struct near_misses *misses);

/* The sum of weight times level. */
double levers_sum(const struct levers *levers, const struct draft *draft);

/* ---- What a zone of the draft must satisfy, and where its cut and fill are measured ---- */

/* A run of PVIs whose changes bear on each other, and on no others. */
struct zone {
    size_t first, last;
};

/* Each has a value in metres, which must not be negative; the last two should be near 0. */
enum condition_kind {
    CONDITION_GAP,   /* a pose keeps its margin */
    CONDITION_GRADE, /* the grade after a PVI is not too steep, or the wall there has not grown */
    CONDITION_ROOM,  /* a PVI's curve ends before the next begins */
    CONDITION_RUN,   /* and the two PVIs stay apart, so that no grade turns into a step */
    CONDITION_BEND,  /* the change of grade at a PVI, over a wheelbase */
    CONDITION_FILL   /* how far the draft is above the ground as given */
};

struct condition {
    enum condition_kind kind;
    size_t index;         /* of the PVI, unless it is a gap or a fill */
    double sign;          /* of a grade: 1 limits its rise, and -1 its fall */
    double constant;      /* added to the rest */
    double price;         /* of each metre of a bend or a fill; 0 for the rest */
    struct levers levers; /* of a gap or a fill; its span is that of every kind */
};

/* Start from zero, and free the items. */
struct conditions {
    struct condition *items;
    size_t count, capacity;
};

/* The stations at which a step of the search could change levels. */
struct station_range zone_range(const struct draft *draft, struct zone zone);

/* Replaces the list with those that matter near the draft as it stands. */
void conditions_gather(const struct draft *draft, struct zone zone, struct conditions *conditions);

double condition_value(const struct condition *condition, const struct draft *draft);

/* ---- The stages of the search ---- */

enum stage {
    STAGE_CURVES,     /* the changes of grade that are to blame get curves */
    STAGE_MOVES,      /* the PVIs under a scrape, or at the ends of a steep grade, may move */
    STAGE_NEIGHBOURS, /* so may those beside them, and kerbs */
    STAGE_ENDS,       /* and the levels of the first and the last */
    STAGES
};

/* Frees more PVIs for these scrapes, and for grades that are too steep. It may add PVIs, and gives
 * each new curve a length to start from. False if there were none to free. */
bool freedom_widen(struct draft *draft, enum stage stage, const struct near_misses *scrapes);

/* Works on each zone of free PVIs that has one of these scrapes, or too steep a grade. */
void optimise(struct draft *draft, const struct near_misses *scrapes);

void changes_list(const struct draft *draft, struct fix_changes *changes);

#endif
