/* Ground as it was designed: vertical alignments, grades and formulas. Lengths are metres, measured
 * on the level. */
#ifndef READ_DESIGN_H
#define READ_DESIGN_H

#include "lib/base/diagnostics.h"
#include "lib/base/vector.h"

#include <stdbool.h>
#include <stddef.h>

/* ---- Straight grades that meet at points of vertical intersection (PVIs), with curves ---- */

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

/* ---- Grades as people write them ---- */

#define GRADE_FORMS "a grade such as 12.5%, 1:8, 1 in 8 or 7deg"

/* Gives rise over run, from -12.5%, 125 per mille with its sign, 7deg, 1:-8, -1 in 8, 1/8, 1V:8H,
 * 8H:1V, "level" or 0. Any other bare number is refused, and so is a ratio such as 8:1, which
 * some write for 1:8. */
bool grade_parse(const char *text, double *grade);

/* ---- Ground that is typed as y = f(x) ---- */

enum {
    FORMULA_MAX_LENGTH = 1000, /* bytes of text */
    FORMULA_MAX_CORNERS = 2000000,
    FORMULA_MAX_HEIGHT = 30000 /* m, either way */
};

/* The formula must have a value from `from` to `to`. Either side of that it is followed for `spare`
 * more, or until it has none. */
struct formula_range {
    double from, to, spare;
};

/* Gives `take` the corners of a polyline, on whole LSBs, that is within 1 LSB of the formula. A
 * jump becomes a wall. A mistake is pointed at, and a pole or an undefined value refused. */
bool formula_follow(const char *text, struct formula_range range, corner_taker *take, void *context,
                    struct diagnostics *diagnostics);

#endif
