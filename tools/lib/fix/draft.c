#include "lib/fix/draft.h"

#include <stdlib.h>

#define CIRCLE_ERROR 1e-5 /* m */
#define SAME 1e-7         /* m */

double draft_level(const struct draft *draft, double station) {
    const struct alignment *design = &draft->design;
    double level = alignment_level(design, station);
    if (!draft->brief->extends) {
        return level;
    }
    bool is_before = station < design->pvis[0].station;
    double beyond = is_before ? station - design->pvis[0].station
                              : greater(station - design->pvis[design->count - 1].station, 0);
    double grade = alignment_grade(design, is_before ? 0 : design->count - 2);
    return isfinite(grade) ? level + beyond * grade : level;
}

double draft_straight(const struct draft *draft, size_t index) {
    const struct pvi *pvi = &draft->design.pvis[index];
    return pvi[1].station - pvi[1].before - pvi[0].station - pvi[0].after;
}

/* A wall is a face of the ground as given: steeper than 45 degrees. */
bool draft_is_wall(const struct draft *draft, size_t index) {
    const struct knot *knot = &draft->knots[index];
    return index + 1 < draft->design.count && fabs(knot[1].was.level - knot[0].was.level) >
                                                  fabs(knot[1].was.station - knot[0].was.station);
}

bool draft_limits_grade(const struct draft *draft, size_t index) {
    const struct fix_brief *brief = draft->brief;
    const struct pvi *pvi = &draft->design.pvis[index];
    return isfinite(brief->max_grade) && index + 1 < draft->design.count &&
           pvi[1].station - brief->origin.x >= brief->fleet->reports[0]->from &&
           pvi[0].station - brief->origin.x <= brief->fleet->reports[0]->to;
}

bool draft_is_too_steep(const struct draft *draft, size_t index) {
    return draft_limits_grade(draft, index) &&
           fabs(alignment_grade(&draft->design, index)) > draft->brief->max_grade + 1e-9;
}

struct station_range draft_sway(const struct draft *draft, size_t index) {
    const struct pvi *first = &draft->design.pvis[index ? index - 1 : 0];
    const struct pvi *last =
        &draft->design.pvis[index + 1 < draft->design.count ? index + 1 : index];
    return (struct station_range){first->station - first->before, last->station + last->after};
}

static void insert(struct draft *draft, size_t index, struct pvi pvi, bool is_new) {
    size_t later = draft->design.count - index;
    ARRAY_FIT(draft->knots, draft->knot_capacity, draft->design.count + 1);
    need_memory(alignment_add(&draft->design, pvi));
    memmove(&draft->design.pvis[index + 1], &draft->design.pvis[index], later * sizeof pvi);
    memmove(&draft->knots[index + 1], &draft->knots[index], later * sizeof *draft->knots);
    pvi.shape = pvi_has_curve(&pvi) ? CURVE_PARABOLA : draft->brief->shape;
    draft->design.pvis[index] = pvi;
    draft->knots[index] = (struct knot){.was = pvi, .is_new = is_new};
}

static void append(struct draft *draft, struct pvi pvi) {
    insert(draft, draft->design.count, pvi, false);
}

void draft_insert(struct draft *draft, size_t index, double station) {
    struct pvi pvi = {.station = station, .level = alignment_level(&draft->design, station)};
    insert(draft, index, pvi, true);
}

/* ---- From the ground as given ---- */

/* Each side of an unsymmetrical parabola is a symmetric one, whose PVI is twice as far from the
 * chord as its middle is. On a circle, a piece of run h strays by less than g h^3 / R^2. */
static void append_side(struct draft *draft, size_t index, double start, double reach) {
    const struct alignment *ground = draft->brief->ground;
    double count = 1;
    if (ground->pvis[index].shape == CURVE_CIRCLE) {
        double bend =
            alignment_grade_change(ground, index) / pvi_curve_length(&ground->pvis[index]);
        double grade =
            greater(fabs(alignment_grade(ground, index - 1)), fabs(alignment_grade(ground, index)));
        count = greater(1, lesser(ceil(reach * cbrt(grade * bend * bend / 8 / CIRCLE_ERROR)), 100));
    }
    double half = reach / count / 2;
    for (size_t i = 0; i < (size_t)count; i++) {
        double middle = start + (2 * (double)i + 1) * half;
        double chord =
            (alignment_level(ground, middle - half) + alignment_level(ground, middle + half)) / 2;
        append(draft, (struct pvi){middle, 2 * alignment_level(ground, middle) - chord, half, half,
                                   CURVE_PARABOLA});
    }
}

static void append_symmetric(struct draft *draft, size_t index) {
    const struct pvi *pvi = &draft->brief->ground->pvis[index];
    if (!pvi_has_curve(pvi)) {
        append(draft, (struct pvi){.station = pvi->station, .level = pvi->level});
    } else if (pvi->shape == CURVE_PARABOLA && pvi->before == pvi->after) {
        append(draft, *pvi);
    } else {
        append_side(draft, index, pvi->station - pvi->before, pvi->before);
        append_side(draft, index, pvi->station, pvi->after);
    }
}

bool draft_is_held(const struct draft *draft, double station) {
    const struct fix_brief *brief = draft->brief;
    for (size_t i = 0; i < brief->hold_count; i++) {
        if (station >= brief->holds[i].from - SAME && station <= brief->holds[i].to + SAME) {
            return true;
        }
    }
    return false;
}

/* The last PVI that a straight line from `start` can reach while it stays on the ground. */
static size_t end_of_straight(const struct draft *draft, size_t start) {
    const struct fix_brief *brief = draft->brief;
    const struct pvi *pvis = brief->ground->pvis;
    double least = -INFINITY;
    double most = INFINITY;
    size_t end = start + 1;
    for (; end + 1 < brief->ground->count; end++) {
        double run = pvis[end].station - pvis[start].station;
        double rise = pvis[end].level - pvis[start].level;
        if (run <= 0 || pvi_has_curve(&pvis[end]) || draft_is_held(draft, pvis[end].station)) {
            break;
        }
        least = greater(least, (rise - draft->on_grade) / run);
        most = lesser(most, (rise + draft->on_grade) / run);
        double grade = (pvis[end + 1].level - pvis[start].level) /
                       (pvis[end + 1].station - pvis[start].station);
        if (grade < least || grade > most) {
            break;
        }
    }
    return end;
}

/* Holds a level by a PVI of its own. A station on a curve is held by that curve's far end. */
static void anchor(struct draft *draft, double station, double outward) {
    size_t next = alignment_count_before(&draft->design, station);
    if (next == 0 || next == draft->design.count) {
        return;
    }
    for (size_t i = next - 1; i <= next; i++) {
        const struct pvi *pvi = &draft->design.pvis[i];
        if (pvi_has_curve(pvi) && fabs(station - pvi->station) <= pvi->before) {
            draft->knots[i].is_held = true;
            station = pvi->station + outward * pvi->before;
            next = outward > 0 ? i + 1 : i;
            break;
        }
    }
    for (size_t i = next - 1; i <= next; i++) {
        if (fabs(draft->design.pvis[i].station - station) <= SAME) {
            draft->knots[i].is_held = true;
            return;
        }
    }
    struct pvi pvi = {.station = station, .level = alignment_level(draft->brief->ground, station)};
    insert(draft, next, pvi, true);
    draft->knots[next].is_held = true;
}

struct draft draft_start(const struct fix_brief *brief, double on_grade) {
    struct draft draft = {.brief = brief, .on_grade = on_grade};
    append_symmetric(&draft, 0);
    for (size_t start = 0, end = 0; start + 1 < brief->ground->count; start = end) {
        end = end_of_straight(&draft, start);
        for (size_t i = start + 1; i < end; i++) {
            need_memory(alignment_add(&draft.set_aside, brief->ground->pvis[i]));
        }
        append_symmetric(&draft, end);
    }
    for (size_t i = 0; i < brief->hold_count; i++) {
        anchor(&draft, brief->holds[i].from, -1);
        anchor(&draft, brief->holds[i].to, 1);
    }
    for (size_t i = 0; i < draft.design.count; i++) {
        draft.knots[i].is_held |= draft_is_held(&draft, draft.design.pvis[i].station);
    }
    return draft;
}

void draft_free(struct draft *draft) {
    alignment_free(&draft->design);
    alignment_free(&draft->set_aside);
    free(draft->knots);
}

/* ---- Tidying ---- */

static bool is_in_line(struct pvi before, struct pvi pvi, struct pvi after, double within) {
    double share = (pvi.station - before.station) / (after.station - before.station);
    return share > 0 && share < 1 &&
           fabs(before.level + share * (after.level - before.level) - pvi.level) < within;
}

/* Whether a PVI that is new, or has moved along with a neighbour, hardly changes the grade. */
static bool is_idle(const struct draft *draft, size_t index) {
    const struct pvi *pvi = &draft->design.pvis[index];
    const struct knot *knot = &draft->knots[index];
    if (index == 0 || index + 1 == draft->design.count || knot->is_held || pvi_has_curve(pvi)) {
        return false;
    }
    bool has_followed = knot_has_moved(knot, pvi) &&
                        (knot_has_moved(knot - 1, pvi - 1) || knot_has_moved(knot + 1, pvi + 1));
    return (knot->is_new || has_followed) && is_in_line(pvi[-1], pvi[0], pvi[1], ON_GRADE / 3);
}

/* Whether a point may return to the grade before PVI `next`, leaving its curves room to grow. A
 * rough survey stays smoothed as far from a change as a vehicle reaches. */
static bool may_return(const struct draft *draft, size_t next, const struct pvi *point) {
    const struct pvi *pvis = draft->design.pvis;
    for (size_t i = next - 1; i <= next; i++) {
        double room = pvis[i].before;
        if (knot_has_changed(&draft->knots[i], &pvis[i])) {
            room = 1.05 * room + (draft->on_grade > ON_GRADE ? draft->brief->reach : 0);
        }
        if (fabs(point->station - pvis[i].station) <= room + SAME) {
            return false;
        }
    }
    return fabs(draft_level(draft, point->station) - point->level) <= draft->on_grade + SAME;
}

void draft_tidy(struct draft *draft) {
    struct draft tidy = {.brief = draft->brief, .on_grade = draft->on_grade};
    const struct alignment *aside = &draft->set_aside;
    for (size_t i = 0, point = 0; i < draft->design.count; i++) {
        const struct pvi *pvi = &draft->design.pvis[i];
        for (; point < aside->count && aside->pvis[point].station < pvi->station; point++) {
            if (may_return(draft, i, &aside->pvis[point])) {
                append(&tidy, aside->pvis[point]);
            }
        }
        if (!is_idle(draft, i)) {
            append(&tidy, *pvi);
            tidy.design.pvis[tidy.design.count - 1] = *pvi;
            tidy.knots[tidy.design.count - 1] = draft->knots[i];
        }
    }
    draft_free(draft);
    *draft = tidy;
}

void draft_drop_anchors(struct draft *draft) {
    struct pvi *pvis = draft->design.pvis;
    size_t kept = 1;
    for (size_t i = 1; i < draft->design.count; i++) {
        if (!draft->knots[i].is_new || !draft->knots[i].is_held ||
            !is_in_line(pvis[kept - 1], pvis[i], pvis[i + 1], SAME)) {
            draft->knots[kept] = draft->knots[i];
            pvis[kept++] = pvis[i];
        }
    }
    draft->design.count = kept;
}
