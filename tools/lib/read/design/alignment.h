/* A vertical alignment: straight grades that meet at points of vertical intersection (PVIs), each
 * of which a curve may round off. Lengths are metres, measured on the level. */
#ifndef DESIGN_ALIGNMENT_H
#define DESIGN_ALIGNMENT_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stddef.h>

enum curve_shape {
    CURVE_PARABOLA, /* two, which meet under the PVI, if `before` and `after` differ */
    CURVE_CIRCLE,
    CURVE_STRAIGHT /* a transition that cuts the corner */
};

struct pvi {
    double station, level;
    double before, after; /* how far its curve reaches each way; 0 for a sharp change of grade */
    enum curve_shape shape;
};

/* Start from zero. Stations never fall, and two PVIs at one station make a wall. The first and the
 * last have no curve, and nor has either end of a wall. */
struct alignment {
    struct pvi *pvis;
    size_t count, capacity;
};

/* Both are false if memory runs out. The copy replaces what `to` held. */
bool alignment_add(struct alignment *alignment, struct pvi pvi);
bool alignment_copy(struct alignment *to, const struct alignment *from);
void alignment_free(struct alignment *alignment);

static inline bool pvi_has_curve(const struct pvi *pvi) {
    return pvi->before > 0 && pvi->after > 0;
}

static inline double pvi_curve_length(const struct pvi *pvi) {
    return pvi->before + pvi->after;
}

static inline void pvi_set_curve_length(struct pvi *pvi, double length) {
    pvi->before = pvi->after = length / 2;
}

/* How many PVIs lie before the station. */
size_t alignment_count_before(const struct alignment *alignment, double station);

/* Rise over run from PVI `index` to the next: not finite at a wall, and 0 past the last. */
double alignment_grade(const struct alignment *alignment, size_t index);

/* The grade after a PVI less the grade before it: positive at a sag. Level beyond the ends. */
double alignment_grade_change(const struct alignment *alignment, size_t index);

/* Rounds a PVI with the circle of this radius that touches both its grades. Returns the arc's
 * length. */
double alignment_fit_circle(struct alignment *alignment, size_t index, double radius);

/* Level beyond the ends. At a wall, the level before it. */
double alignment_level(const struct alignment *alignment, double station);

/* Whether the curves of PVI `index` and the next, or one's curve and the other itself, overlap by
 * more than a file's rounding. The level between their ends is then undefined. */
bool alignment_overlaps(const struct alignment *alignment, size_t index);

/* Gives `take` the corners of a polyline from `from` to `to`, or the alignment's ends if those are
 * nearer, until it returns false. Even once rounded to Q16.16 it is within 0.03 mm of every curve.
 */
typedef bool corner_taker(void *context, struct vector corner);
bool alignment_follow(const struct alignment *alignment, double from, double to, corner_taker *take,
                      void *context);

#endif
