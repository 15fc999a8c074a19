#include "lib/fix/draft.h"

#include <stdlib.h>

#define BEND_PRICE 0.03
#define SPREAD 2       /* wheelbases */
#define LEAST_RUN 0.15 /* wheelbases */
#define WATCHED 0.008  /* wheelbases: a gap with less than this to spare could close in one step */

static struct station_range knot_range(const struct draft *draft, size_t index) {
    struct station_range range = draft_sway(draft, index);
    if (!draft->knots[index].is_free[DIMENSION_LEVEL]) {
        const struct pvi *pvi = &draft->design.pvis[index];
        range.from = greater(range.from, pvi->station - pvi->before - draft->brief->reach);
        range.to = lesser(range.to, pvi->station + pvi->after + draft->brief->reach);
    }
    return range;
}

struct station_range zone_range(const struct draft *draft, struct zone zone) {
    struct station_range range = knot_range(draft, zone.first);
    for (size_t i = zone.first + 1; i <= zone.last; i++) {
        if (knot_is_free(&draft->knots[i])) {
            range.from = lesser(range.from, knot_range(draft, i).from);
            range.to = greater(range.to, knot_range(draft, i).to);
        }
    }
    return range;
}

double condition_value(const struct condition *condition, const struct draft *draft) {
    const struct pvi *pvi = &draft->design.pvis[condition->index];
    if (condition->kind == CONDITION_ROOM) {
        return condition->constant + draft_straight(draft, condition->index);
    }
    if (condition->kind == CONDITION_BEND) {
        return draft->brief->wheelbase * alignment_grade_change(&draft->design, condition->index);
    }
    if (condition->kind == CONDITION_RUN) {
        return condition->constant + pvi[1].station - pvi[0].station;
    }
    if (condition->kind == CONDITION_GRADE) {
        double allowed = draft_limits_grade(draft, condition->index)
                             ? draft->brief->max_grade * (pvi[1].station - pvi[0].station)
                             : 0;
        return condition->constant + allowed - condition->sign * (pvi[1].level - pvi[0].level);
    }
    return condition->constant + levers_sum(&condition->levers, draft);
}

/* Each condition keeps enough in hand for the design to be rounded. */
static void add_gaps(const struct draft *draft, struct station_range range,
                     struct conditions *conditions) {
    double in_hand = TRIAL_SLACK + 0.4 * draft->brief->resolution;
    struct near_misses misses = {0};
    trial_find_worst(draft, range, 4 * in_hand, &misses);
    trial_sample(draft, range, WATCHED * draft->brief->wheelbase, &misses);
    for (size_t i = 0; i < misses.count; i++) {
        const struct near_miss *miss = &misses.items[i];
        double spare = miss->gap.value - miss->check->margins[GAP_UNDER] - in_hand;
        LIST_ADD(conditions,
                 (struct condition){.kind = CONDITION_GAP,
                                    .constant = spare - levers_sum(&miss->levers, draft),
                                    .levers = miss->levers});
    }
    free(misses.items);
}

/* The conditions on the grade from PVI `index` to the next. */
static void add_grade(const struct draft *draft, size_t index, struct conditions *conditions) {
    const struct fix_brief *brief = draft->brief;
    const struct pvi *pvi = &draft->design.pvis[index];
    const struct knot *knot = &draft->knots[index];
    struct condition condition = {
        .kind = CONDITION_ROOM, .index = index, .levers.span = {pvi[0].station, pvi[1].station}};
    condition.constant = -lesser(3 * brief->resolution, draft_straight(draft, index));
    LIST_ADD(conditions, condition);
    condition.kind = CONDITION_RUN;
    condition.constant =
        -lesser(LEAST_RUN * draft->brief->wheelbase, pvi[1].station - pvi[0].station);
    LIST_ADD(conditions, condition);
    bool is_wall = draft_is_wall(draft, index);
    bool is_limited = draft_limits_grade(draft, index);
    bool has_moved = knot_has_moved(&knot[0], &pvi[0]) || knot_has_moved(&knot[1], &pvi[1]);
    double in_hand = has_moved && !is_wall ? (brief->max_grade + 0.1) * brief->resolution : 0;
    condition.kind = CONDITION_GRADE;
    for (int sign = -1; sign <= 1 && (is_wall || is_limited); sign += 2) {
        condition.sign = sign;
        condition.constant =
            is_limited ? -in_hand : greater(sign * (knot[1].was.level - knot[0].was.level), 0);
        LIST_ADD(conditions, condition);
    }
}

/* Where levels move, a price on bends keeps the ground from being left in steps and zigzags. */
static void add_bend(const struct draft *draft, size_t index, struct conditions *conditions) {
    const struct knot *knot = &draft->knots[index];
    if (index > 0 && !draft_is_wall(draft, index - 1) && !draft_is_wall(draft, index) &&
        (knot[-1].is_free[DIMENSION_LEVEL] || knot[0].is_free[DIMENSION_LEVEL] ||
         knot[1].is_free[DIMENSION_LEVEL])) {
        LIST_ADD(conditions, (struct condition){.kind = CONDITION_BEND,
                                                .index = index,
                                                .price = BEND_PRICE,
                                                .levers.span = draft_sway(draft, index)});
    }
}

/* ---- Cut and fill ---- */

struct stations {
    double *items;
    size_t count, capacity;
};

/* Between these, the difference of two alignments is straight, or nearly so. */
static void add_stations(struct stations *stations, const struct alignment *alignment,
                         struct station_range range) {
    size_t first = alignment_count_before(alignment, range.from);
    size_t last = alignment_count_before(alignment, range.to);
    size_t stride = (last - first) / 200 + 1;
    for (size_t i = first ? first - 1 : 0; i <= last && i < alignment->count; i += stride) {
        const struct pvi *pvi = &alignment->pvis[i];
        int thirds = pvi_has_curve(pvi) ? 3 : 0;
        for (int third = -thirds; third <= thirds; third++) {
            LIST_ADD(stations, pvi->station + pvi->before * third / 3);
        }
    }
}

static void add_fills(const struct draft *draft, struct station_range range,
                      struct conditions *conditions) {
    struct stations stations = {0};
    add_stations(&stations, &draft->design, range);
    add_stations(&stations, draft->brief->ground, range);
    sort_numbers(stations.items, stations.count);
    for (size_t i = 0, end = 0; i < stations.count; i = end) {
        double station = stations.items[i];
        while (end < stations.count && stations.items[end] == station) {
            end++;
        }
        double width =
            (stations.items[end < stations.count ? end : i] - stations.items[i ? i - 1 : 0]) / 2;
        LIST_ADD(conditions,
                 (struct condition){.kind = CONDITION_FILL,
                                    .constant = -alignment_level(draft->brief->ground, station),
                                    .price = width / (SPREAD * draft->brief->wheelbase),
                                    .levers = {{station}, {1}, 1, {station, station}}});
    }
    free(stations.items);
}

void conditions_gather(const struct draft *draft, struct zone zone, struct conditions *conditions) {
    struct station_range range = zone_range(draft, zone);
    conditions->count = 0;
    add_fills(draft, range, conditions);
    for (size_t i = zone.first ? zone.first - 1 : 0;
         i <= zone.last + 1 && i + 1 < draft->design.count; i++) {
        add_bend(draft, i, conditions);
        if (i <= zone.last) {
            add_grade(draft, i, conditions);
        }
    }
    add_gaps(draft, range, conditions);
}
