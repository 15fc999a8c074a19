/* A vertical alignment: straight grades that meet at points of vertical intersection (PVIs), each
 * of which a curve may round off. Lengths are metres, measured on the level. */
#include "lib/read/design/design.h"

#include "lib/base/array.h"
#include "lib/base/search.h"

#include <stdlib.h>
#include <string.h>

#define CHORD_ERROR 2e-5   /* m; rounding to Q16.16 adds 0.8e-5 */
#define FILE_ROUNDING 5e-3 /* m by which curves that are meant to touch may overlap */

bool alignment_add(struct alignment *alignment, struct pvi pvi) {
    return ARRAY_PUSH(alignment->pvis, alignment->capacity, alignment->count, pvi);
}

bool alignment_copy(struct alignment *to, const struct alignment *from) {
    if (!ARRAY_RESERVE(to->pvis, to->capacity, from->count)) {
        return false;
    }
    to->count = from->count;
    if (from->count > 0) {
        memcpy(to->pvis, from->pvis, from->count * sizeof *from->pvis);
    }
    return true;
}

void alignment_free(struct alignment *alignment) {
    free(alignment->pvis);
    *alignment = (struct alignment){0};
}

static double station_of_pvi(const void *pvis, size_t index) {
    return ((const struct pvi *)pvis)[index].station;
}

size_t alignment_count_before(const struct alignment *alignment, double station) {
    return count_before(alignment->pvis, alignment->count, station_of_pvi, station);
}

double alignment_grade(const struct alignment *alignment, size_t index) {
    if (index + 1 >= alignment->count) {
        return 0;
    }
    const struct pvi *pvi = &alignment->pvis[index];
    return (pvi[1].level - pvi[0].level) / (pvi[1].station - pvi[0].station);
}

double alignment_grade_change(const struct alignment *alignment, size_t index) {
    return alignment_grade(alignment, index) -
           (index > 0 ? alignment_grade(alignment, index - 1) : 0);
}

/* Grades at angles a and b touch a circle at R tan(|b - a| / 2) from the PVI, along the slope. */
double alignment_fit_circle(struct alignment *alignment, size_t index, double radius) {
    double a = atan(alignment_grade(alignment, index - 1));
    double b = atan(alignment_grade(alignment, index));
    double tangent = radius * tan(fabs(b - a) / 2);
    struct pvi *pvi = &alignment->pvis[index];
    pvi->shape = CURVE_CIRCLE;
    pvi->before = tangent * cos(a);
    pvi->after = tangent * cos(b);
    return radius * fabs(b - a);
}

/* ---- Levels ---- */

/* Along a circle the sine of the slope's angle t changes evenly with the station, and a chord's
 * angle is the mean of those at its ends. So a run u from where the angle is a climbs by
 * u tan((a + t) / 2), with no cancellation however large the radius. */
static double circle_climb(const struct alignment *alignment, size_t index, double run) {
    double a = atan(alignment_grade(alignment, index - 1));
    double b = atan(alignment_grade(alignment, index));
    double t = asin(sin(a) + (sin(b) - sin(a)) * run / pvi_curve_length(&alignment->pvis[index]));
    return run * tan((a + t) / 2);
}

/* How far a PVI's curve is above its grades. For a change of grade A and reaches p and q, a
 * parabola is A p q / (2 (p + q)) above the PVI, and a straight line twice that. At a share s of
 * the way there from either end, they are s^2 and s times as far above. */
static double curve_offset(const struct alignment *alignment, size_t index, double station) {
    const struct pvi *pvi = &alignment->pvis[index];
    double past = station - pvi->station;
    if (!pvi_has_curve(pvi) || past <= -pvi->before || past >= pvi->after) {
        return 0;
    }
    double change = alignment_grade_change(alignment, index);
    if (pvi->shape == CURVE_CIRCLE) {
        double run = past + pvi->before;
        return circle_climb(alignment, index, run) - run * alignment_grade(alignment, index - 1) -
               change * greater(past, 0);
    }
    double share = past < 0 ? 1 + past / pvi->before : 1 - past / pvi->after;
    double straight = share * change * pvi->before * pvi->after / pvi_curve_length(pvi);
    return pvi->shape == CURVE_STRAIGHT ? straight : straight * share / 2;
}

double alignment_level(const struct alignment *alignment, double station) {
    size_t next = alignment_count_before(alignment, station);
    if (next == 0 || next == alignment->count) {
        return alignment->pvis[next ? next - 1 : 0].level;
    }
    const struct pvi *ahead = &alignment->pvis[next];
    return ahead->level + (station - ahead->station) * alignment_grade(alignment, next - 1) +
           curve_offset(alignment, next - 1, station) + curve_offset(alignment, next, station);
}

bool alignment_overlaps(const struct alignment *alignment, size_t index) {
    const struct pvi *pvi = &alignment->pvis[index];
    double room = pvi[1].station - pvi[0].station;
    return pvi[0].after + pvi[1].before > room + lesser(FILE_ROUNDING, room / 100);
}

/* ---- Following it ---- */

struct follower {
    const struct alignment *alignment;
    double from, to;
    double latest; /* the station of the last corner */
    corner_taker *take;
    void *context;
};

static bool take_level_at(struct follower *follower, double station) {
    follower->latest = station;
    return follower->take(follower->context,
                          (struct vector){station, alignment_level(follower->alignment, station)});
}

/* A bound on |y''| over the side of a curve that has this reach. */
static double bend(const struct alignment *alignment, size_t index, double reach) {
    const struct pvi *pvi = &alignment->pvis[index];
    double length = pvi_curve_length(pvi);
    if (pvi->shape == CURVE_CIRCLE) {
        double a = atan(alignment_grade(alignment, index - 1));
        double b = atan(alignment_grade(alignment, index));
        return fabs(sin(b) - sin(a)) / length / pow(lesser(cos(a), cos(b)), 3);
    }
    return pvi->shape == CURVE_STRAIGHT ? 0
                                        : fabs(alignment_grade_change(alignment, index)) *
                                              (length - reach) / (length * reach);
}

/* A chord of run h strays from the curve by at most |y''| h^2 / 8. Corners are put on whole LSBs of
 * station, so that only their levels are ever rounded. */
static bool follow_side(struct follower *follower, size_t index, double start, double reach) {
    double chords = ceil(reach * sqrt(bend(follower->alignment, index, reach) / (8 * CHORD_ERROR)));
    size_t count = (size_t)greater(1, lesser(chords, ceil(reach * Q16_ONE)));
    double next = follower->alignment->pvis[index + 1].station;
    for (size_t i = 0; i <= count; i++) {
        double station = round((start + reach * (double)i / (double)count) * Q16_ONE) / Q16_ONE;
        if (station > follower->latest && station < lesser(follower->to, next) &&
            !take_level_at(follower, station)) {
            return false;
        }
    }
    return true;
}

static bool follow_pvi(struct follower *follower, size_t index) {
    const struct pvi *pvi = &follower->alignment->pvis[index];
    if (pvi_has_curve(pvi)) {
        return follow_side(follower, index, pvi->station - pvi->before, pvi->before) &&
               follow_side(follower, index, pvi->station, pvi->after);
    }
    if (pvi->station < follower->from || pvi->station > follower->to) {
        return true;
    }
    follower->latest = pvi->station;
    return follower->take(follower->context, (struct vector){pvi->station, pvi->level});
}

bool alignment_follow(const struct alignment *alignment, double from, double to, corner_taker *take,
                      void *context) {
    struct follower follower = {alignment, from, to, from, take, context};
    size_t first = alignment_count_before(alignment, from);
    size_t last = alignment_count_before(alignment, nextafter(to, INFINITY));
    bool taken = first == 0 || take_level_at(&follower, from);
    for (size_t i = first ? first - 1 : 0; taken && i <= last && i < alignment->count; i++) {
        taken = follow_pvi(&follower, i);
    }
    return taken &&
           (last == alignment->count || follower.latest == to || take_level_at(&follower, to));
}
