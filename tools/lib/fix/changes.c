/* What a design changes, and its cut and fill. */
#include "lib/fix/draft.h"

enum { SAMPLES = 500 };

static void include(struct earthworks *earthworks, double station, double fill) {
    if (fill > earthworks->fill) {
        earthworks->fill = fill;
        earthworks->fill_station = station;
    }
    if (-fill > earthworks->cut) {
        earthworks->cut = -fill;
        earthworks->cut_station = station;
    }
}

/* On both sides of the station, in case there is a wall. */
static void measure_at(const struct draft *draft, double station, struct earthworks *earthworks) {
    const double sides[] = {station, nextafter(station, INFINITY)};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        include(earthworks, station,
                alignment_level(&draft->design, sides[i]) -
                    alignment_level(draft->brief->ground, sides[i]));
    }
}

static struct earthworks measure(const struct draft *draft, struct station_range range) {
    struct earthworks earthworks = {0};
    const struct alignment *alignments[] = {&draft->design, draft->brief->ground};
    for (size_t i = 0; i < COUNT_OF(alignments); i++) {
        const struct alignment *alignment = alignments[i];
        for (size_t j = alignment_count_before(alignment, range.from);
             j < alignment->count && alignment->pvis[j].station <= range.to; j++) {
            measure_at(draft, alignment->pvis[j].station, &earthworks);
        }
    }
    for (int i = 0; i <= SAMPLES; i++) {
        measure_at(draft, range.from + (range.to - range.from) * i / (double)SAMPLES, &earthworks);
    }
    return earthworks;
}

/* Where a PVI's share of the ground ends, on the way to its neighbour. */
static double boundary(const struct draft *draft, size_t index, size_t neighbour) {
    const struct pvi *pvis = draft->design.pvis;
    if (!knot_has_changed(&draft->knots[neighbour], &pvis[neighbour])) {
        return pvis[neighbour].station;
    }
    size_t first = index < neighbour ? index : neighbour;
    return pvis[first].station + pvis[first].after + draft_straight(draft, first) / 2;
}

/* 0 for a face. */
static double grade_between(const struct pvi *from, const struct pvi *to) {
    double rise = fabs(to->level - from->level);
    double run = to->station - from->station;
    return rise <= run && run > 0 ? rise / run : 0;
}

static void measure_grades(const struct draft *draft, struct fix_changes *changes) {
    const struct alignment *ground = draft->brief->ground;
    struct regrading *steepest = &changes->steepest;
    struct regrading *most = &changes->most_steepened;
    for (size_t i = 0; i + 1 < ground->count; i++) {
        steepest->was =
            greater(steepest->was, grade_between(&ground->pvis[i], &ground->pvis[i + 1]));
    }
    for (size_t i = 0; i + 1 < draft->design.count; i++) {
        const struct pvi *pvi = &draft->design.pvis[i];
        const struct knot *knot = &draft->knots[i];
        const struct regrading grade = {grade_between(&knot[0].was, &knot[1].was),
                                        grade_between(&pvi[0], &pvi[1]), pvi->station};
        if (grade.is > steepest->is) {
            steepest->is = grade.is;
            steepest->station = grade.station;
        }
        if (!draft_is_wall(draft, i) && grade.is - grade.was > most->is - most->was) {
            *most = grade;
        }
    }
}

void changes_list(const struct draft *draft, struct fix_changes *changes) {
    const struct alignment *design = &draft->design;
    measure_grades(draft, changes);
    for (size_t i = 0; i < design->count; i++) {
        const struct knot *knot = &draft->knots[i];
        const struct pvi *pvi = &design->pvis[i];
        if (!knot_has_changed(knot, pvi)) {
            continue;
        }
        struct station_range range = {i > 0 ? boundary(draft, i, i - 1) : pvi->station,
                                      i + 1 < design->count ? boundary(draft, i, i + 1)
                                                            : pvi->station};
        struct fix_change change = {knot->was, *pvi, knot->is_new,
                                    alignment_grade_change(design, i), measure(draft, range)};
        include(&changes->earthworks, change.earthworks.cut_station, -change.earthworks.cut);
        include(&changes->earthworks, change.earthworks.fill_station, change.earthworks.fill);
        LIST_ADD(changes, change);
    }
}
