/* A design in the making: an alignment, and what may be done to each of its PVIs. */
#ifndef FIX_DRAFT_H
#define FIX_DRAFT_H

#include "lib/fix/brief.h"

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
    double wheelbase;           /* the shortest, as the scale of things */
    double reach;               /* the longest of any vehicle, from its rear axle */
};

/* m from a straight line: levels are often rounded to the millimetre. */
#define ON_GRADE 6e-4

/* These are false if memory runs out. Free the draft either way. */
bool draft_start(struct draft *draft, const struct fix_brief *brief, double on_grade);
void draft_free(struct draft *draft);

/* Adds a PVI on the grade between PVI `index - 1` and PVI `index`. */
bool draft_insert(struct draft *draft, size_t index, double station);

/* Brings back the points set aside, wherever the ground is still as it was, and drops the PVIs
 * that have found no use. */
bool draft_tidy(struct draft *draft);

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

double pvi_dimension(const struct pvi *pvi, enum dimension dimension);
void pvi_set_dimension(struct pvi *pvi, enum dimension dimension, double value);

static inline bool knot_is_free(const struct knot *knot) {
    return knot->is_free[DIMENSION_LENGTH] || knot->is_free[DIMENSION_LEVEL];
}

static inline bool knot_has_moved(const struct knot *knot, const struct pvi *pvi) {
    return pvi->station != knot->was.station || pvi->level != knot->was.level;
}

static inline bool knot_has_changed(const struct knot *knot, const struct pvi *pvi) {
    return knot_has_moved(knot, pvi) || pvi->before != knot->was.before;
}

#endif
