/* Which PVIs may change, and how. Freedom is given in stages, and only where there is trouble. */
#include "lib/fix/draft.h"

/* In wheelbases. */
#define LEAST_ROOM 0.05 /* either side, for a curve to be worth having */
#define FIRST_REACH 0.25

#define LEAST_BLAME 1e-4 /* m of the gap */

struct widening {
    struct draft *draft;
    enum stage stage;
    bool has_widened;
};

static bool is_end(const struct draft *draft, size_t index) {
    return index == 0 || index + 1 == draft->design.count;
}

static bool is_on_wall(const struct draft *draft, size_t index) {
    return draft_is_wall(draft, index) || (index > 0 && draft_is_wall(draft, index - 1));
}

/* Such a PVI keeps its station, and can have no curve. */
static bool is_pinned(const struct draft *draft, size_t index) {
    return draft->knots[index].is_held || is_end(draft, index) || is_on_wall(draft, index);
}

static void set_free(struct widening *widening, size_t index, enum dimension dimension) {
    bool *is_free = &widening->draft->knots[index].is_free[dimension];
    widening->has_widened |= !*is_free;
    *is_free = true;
}

/* A curve of no length has no effect to go by, so it starts with some. */
static void free_curve(struct widening *widening, size_t index) {
    struct draft *draft = widening->draft;
    struct pvi *pvi = &draft->design.pvis[index];
    if (is_pinned(draft, index) ||
        lesser(pvi[1].station - pvi[0].station, pvi[0].station - pvi[-1].station) <
            LEAST_ROOM * draft->brief->wheelbase) {
        return;
    }
    set_free(widening, index, DIMENSION_LENGTH);
    if (!pvi_has_curve(pvi)) {
        double room = lesser(draft_straight(draft, index - 1), draft_straight(draft, index));
        pvi_set_curve_length(
            pvi, 2 * greater(0, lesser(room / 2, FIRST_REACH * draft->brief->wheelbase)));
    }
}

/* What a sharp rise of 1 in the grade at a station would add to the gap. */
static double influence(const struct levers *levers, double station) {
    double sum = 0;
    for (size_t i = 0; i < levers->count; i++) {
        sum += levers->weights[i] * greater(levers->stations[i] - station, 0);
    }
    return sum;
}

static void free_blamed_curves(struct widening *widening, const struct levers *levers) {
    const struct alignment *design = &widening->draft->design;
    size_t first = alignment_count_before(design, levers->span.from);
    size_t last = alignment_count_before(design, levers->span.to);
    for (size_t i = first ? first - 1 : 0; i <= last && i < design->count; i++) {
        const struct pvi *pvi = &design->pvis[i];
        double from = greater(pvi->station - pvi->before, levers->span.from);
        double to = lesser(pvi->station + pvi->after, levers->span.to);
        if (from <= to &&
            alignment_grade_change(design, i) * influence(levers, (from + to) / 2) < -LEAST_BLAME) {
            free_curve(widening, i);
        }
    }
}

static void free_to_move(struct widening *widening, size_t index) {
    const struct draft *draft = widening->draft;
    if (draft->knots[index].is_held || (is_end(draft, index) && widening->stage < STAGE_ENDS) ||
        (is_on_wall(draft, index) && widening->stage < STAGE_NEIGHBOURS)) {
        return;
    }
    set_free(widening, index, DIMENSION_LEVEL);
    free_curve(widening, index);
    if (draft->knots[index].is_free[DIMENSION_LENGTH]) {
        set_free(widening, index, DIMENSION_STATION);
    }
}

/* The grade cannot be eased at a pinned PVI itself, so it gets a new one beside it, on the grade
 * from PVI `index` to the next. */
static void add_spare(struct draft *draft, size_t index, struct station_range trouble) {
    struct knot *knot = &draft->knots[index];
    const struct pvi *pvi = &draft->design.pvis[index];
    double step = lesser(draft_straight(draft, index) / 3, FIRST_REACH * draft->brief->wheelbase);
    if ((knot[0].is_held && knot[1].is_held &&
         draft_is_held(draft, (pvi[0].station + pvi[1].station) / 2)) ||
        draft_is_wall(draft, index) || step < LEAST_ROOM * draft->brief->wheelbase) {
        return;
    }
    bool wanted[2];
    for (size_t i = 0; i < 2; i++) {
        wanted[i] = is_pinned(draft, index + i) && !knot[i].has_spare[i] &&
                    pvi[i].station >= trouble.from && pvi[i].station <= trouble.to;
        knot[i].has_spare[i] |= wanted[i];
    }
    double stations[] = {pvi[0].station + pvi[0].after + step,
                         pvi[1].station - pvi[1].before - step};
    for (size_t i = 2; i-- > 0;) {
        if (wanted[i]) {
            draft_insert(draft, index + 1, stations[i]);
        }
    }
}

/* The stations of the PVIs whose curves reach the trouble, and of those whose curves crowd theirs.
 * At the later stages, also of the next that are not yet free. */
static struct station_range involved_range(const struct widening *widening,
                                           struct station_range trouble) {
    const struct draft *draft = widening->draft;
    const struct pvi *pvis = draft->design.pvis;
    size_t final = draft->design.count - 1;
    bool is_wide = widening->stage >= STAGE_NEIGHBOURS;
    double crowded = LEAST_ROOM * draft->brief->wheelbase;
    size_t first = alignment_count_before(&draft->design, trouble.from);
    size_t last = alignment_count_before(&draft->design, trouble.to);
    last -= last > 0;
    first -= first > final ||
             (first > 0 && pvis[first - 1].station + pvis[first - 1].after >= trouble.from);
    last += last < final && pvis[last + 1].station - pvis[last + 1].before <= trouble.to;
    while (first > 0 &&
           (is_wide ? draft->knots[first].is_free[DIMENSION_LEVEL]
                    : pvi_has_curve(&pvis[first]) && draft_straight(draft, first - 1) < crowded)) {
        first--;
    }
    while (last < final &&
           (is_wide ? draft->knots[last].is_free[DIMENSION_LEVEL]
                    : pvi_has_curve(&pvis[last]) && draft_straight(draft, last) < crowded)) {
        last++;
    }
    double more = is_wide ? draft->brief->reach : 0;
    return (struct station_range){lesser(trouble.from, pvis[first].station) - more,
                                  greater(trouble.to, pvis[last].station) + more};
}

static void free_range(struct widening *widening, struct station_range range) {
    struct draft *draft = widening->draft;
    size_t first = alignment_count_before(&draft->design, range.from);
    size_t end = alignment_count_before(&draft->design, nextafter(range.to, INFINITY));
    /* Curves that could not do have taken all the room, so they start afresh. */
    for (size_t i = first; i < end; i++) {
        pvi_set_curve_length(&draft->design.pvis[i], pvi_curve_length(&draft->knots[i].was));
    }
    for (size_t i = end; i-- > (first ? first - 1 : 0);) {
        if (i + 1 < draft->design.count) {
            add_spare(draft, i, range);
        }
    }
    double spare = FIRST_REACH * draft->brief->wheelbase;
    for (size_t i = alignment_count_before(&draft->design, range.from - 2 * spare);
         i < draft->design.count && draft->design.pvis[i].station <= range.to + 2 * spare; i++) {
        double station = draft->design.pvis[i].station;
        if (draft->knots[i].is_new || (station >= range.from && station <= range.to)) {
            free_to_move(widening, i);
        }
    }
}

/* All the ranges are found first, or each would be widened by the freedom given to the last. */
bool freedom_widen(struct draft *draft, enum stage stage, const struct near_misses *scrapes) {
    struct widening widening = {draft, stage, false};
    struct station_range *ranges =
        g_new(struct station_range, scrapes->count + draft->design.count);
    size_t count = 0;
    for (size_t i = 0; i < scrapes->count; i++) {
        ranges[count++] = involved_range(&widening, scrapes->items[i].levers.span);
        free_blamed_curves(&widening, &scrapes->items[i].levers);
    }
    for (size_t i = 0; i + 1 < draft->design.count; i++) {
        const struct pvi *pvi = &draft->design.pvis[i];
        if (draft_is_too_steep(draft, i)) {
            ranges[count++] =
                involved_range(&widening, (struct station_range){pvi[0].station, pvi[1].station});
        }
    }
    for (size_t i = 0; stage > STAGE_CURVES && i < count; i++) {
        free_range(&widening, ranges[i]);
    }
    g_free(ranges);
    return widening.has_widened;
}
