/* Sequential linear programming with move limits: take the best step of the linear model, measure
 * the gaps afresh, and repeat. A variable's limit is halved when it turns back, and grows while it
 * keeps on. The result is a local least, rounded, and still scrapes if the freedom is too little.
 */
#include "lib/fix/draft.h"

#include <stdlib.h>

#define TINY_CURVE 0.1 /* wheelbases */
#define SETTLED 5e-5   /* m of gain */

enum { FREE_STEPS = 25, MAX_STEPS = 50 }; /* after the free ones, all limits shrink */

static size_t list_variables(const struct draft *draft, struct zone zone,
                             struct variable *variables) {
    static const double first_limits[DIMENSIONS] = {0.3, 0.01, 0.1}; /* wheelbases */
    size_t count = 0;
    for (size_t i = zone.first; i <= zone.last; i++) {
        for (enum dimension dimension = 0; dimension < DIMENSIONS; dimension++) {
            if (draft->knots[i].is_free[dimension]) {
                variables[count++] =
                    (struct variable){i, dimension, first_limits[dimension] * draft->wheelbase, 0};
            }
        }
    }
    return count;
}

static void take_step(struct draft *draft, struct step *step, double *last_moves, bool is_late) {
    for (size_t i = 0; i < step->count; i++) {
        struct variable *variable = &step->variables[i];
        struct pvi *pvi = &draft->design.pvis[variable->index];
        pvi_set_dimension(pvi, variable->dimension,
                          pvi_dimension(pvi, variable->dimension) + variable->move);
        if (variable->move * last_moves[i] < 0 || is_late) {
            variable->limit *= is_late ? 0.7 : 0.5;
        } else if (fabs(variable->move) > 0.99 * variable->limit && last_moves[i] != 0) {
            variable->limit *= 1.4;
        }
        last_moves[i] = variable->move != 0 ? variable->move : last_moves[i];
    }
}

/* What has hardly changed goes back to what it was. */
static void round_off(struct draft *draft, const struct step *step) {
    static const double resolutions[DIMENSIONS] = {2, 0.1, 1};
    for (size_t i = 0; i < step->count; i++) {
        const struct variable *variable = &step->variables[i];
        struct pvi *pvi = &draft->design.pvis[variable->index];
        double unit = resolutions[variable->dimension] * draft->brief->resolution;
        double was = pvi_dimension(&draft->knots[variable->index].was, variable->dimension);
        double value = pvi_dimension(pvi, variable->dimension);
        pvi_set_dimension(pvi, variable->dimension,
                          fabs(value - was) <= unit / 2 ? was : unit * round(value / unit));
    }
}

/* Nor may rounding leave a sliver of a wall that was meant to go. */
static void close_walls(struct draft *draft, struct zone zone) {
    for (size_t i = zone.first ? zone.first - 1 : 0; i <= zone.last && i + 1 < draft->design.count;
         i++) {
        struct pvi *pvi = &draft->design.pvis[i];
        size_t mover = knot_has_moved(&draft->knots[i], pvi) ? 0 : 1;
        if (draft_is_wall(draft, i) &&
            fabs(pvi[1].level - pvi[0].level) < draft->brief->resolution / 4 &&
            draft->knots[i + mover].is_free[DIMENSION_LEVEL]) {
            pvi[mover].level = pvi[1 - mover].level;
        }
    }
}

/* A curve too short to build is given up, where its PVI can move instead. True if one was. */
static bool drop_tiny_curves(struct draft *draft, struct step *step) {
    bool has_dropped = false;
    for (size_t i = 0; i < step->count; i++) {
        struct variable *variable = &step->variables[i];
        struct pvi *pvi = &draft->design.pvis[variable->index];
        const struct knot *knot = &draft->knots[variable->index];
        if (variable->dimension == DIMENSION_LENGTH && knot->is_free[DIMENSION_LEVEL] &&
            !pvi_has_curve(&knot->was) && pvi_curve_length(pvi) < TINY_CURVE * draft->wheelbase) {
            has_dropped |= pvi_has_curve(pvi);
            pvi_set_curve_length(pvi, 0);
            variable->limit = 0;
        }
    }
    return has_dropped;
}

static bool optimise_zone(struct draft *draft, struct zone zone, struct diagnostics *diagnostics) {
    size_t most = (zone.last - zone.first + 1) * DIMENSIONS;
    struct step step = {.variables = calloc(most, sizeof *step.variables), .gain = INFINITY};
    double *last_moves = calloc(most, sizeof *last_moves);
    struct conditions conditions = {0};
    bool is_well = step.variables && last_moves;
    if (is_well) {
        step.count = list_variables(draft, zone, step.variables);
    } else {
        diag_add(diagnostics, SEVERITY_ERROR, NULL, 0, "out of memory");
    }
    for (int steps = 0; is_well && steps < MAX_STEPS; steps++) {
        is_well = conditions_gather(draft, zone, &conditions, diagnostics) &&
                  step_find(draft, &conditions, &step, diagnostics);
        if (is_well && step.gain >= SETTLED) {
            take_step(draft, &step, last_moves, steps >= FREE_STEPS);
        } else if (!drop_tiny_curves(draft, &step)) {
            break;
        }
    }
    round_off(draft, &step);
    close_walls(draft, zone);
    free(conditions.items);
    free(last_moves);
    free(step.variables);
    return is_well;
}

/* The zone that starts at this free PVI, and how many in it are free. */
static struct zone zone_from(const struct draft *draft, size_t first, size_t *free_count) {
    struct zone zone = {first, first};
    double end = zone_range(draft, zone).to;
    *free_count = 1;
    for (size_t i = first + 1; i < draft->design.count; i++) {
        if (knot_is_free(&draft->knots[i])) {
            struct station_range range = zone_range(draft, (struct zone){i, i});
            if (range.from > end + draft->reach) {
                break;
            }
            zone.last = i;
            end = greater(end, range.to);
            ++*free_count;
        }
    }
    return zone;
}

static bool has_trouble(const struct draft *draft, struct zone zone,
                        const struct near_misses *scrapes) {
    struct station_range range = zone_range(draft, zone);
    for (size_t i = 0; i < scrapes->count; i++) {
        double station = scrapes->items[i].pose.rear.x + draft->brief->origin.x;
        if (station >= range.from - draft->reach && station <= range.to + draft->reach) {
            return true;
        }
    }
    for (size_t i = zone.first ? zone.first - 1 : 0; i <= zone.last; i++) {
        if (draft_is_too_steep(draft, i)) {
            return true;
        }
    }
    return false;
}

bool optimise(struct draft *draft, const struct near_misses *scrapes,
              struct diagnostics *diagnostics) {
    for (size_t i = 0; i < draft->design.count; i++) {
        if (!knot_is_free(&draft->knots[i])) {
            continue;
        }
        size_t free_count = 0;
        struct zone zone = zone_from(draft, i, &free_count);
        if (free_count > OPTIMISE_MAX_PVIS) {
            struct station_range range = zone_range(draft, zone);
            return diag_fail(diagnostics,
                             "%zu points between %.3f m and %.3f m would have to change together, "
                             "and the limit is %d: give the ground as its main changes of grade",
                             free_count, range.from, range.to, OPTIMISE_MAX_PVIS);
        }
        if (has_trouble(draft, zone, scrapes) && !optimise_zone(draft, zone, diagnostics)) {
            return false;
        }
        i = zone.last;
    }
    return true;
}
