/* Sequential linear programming with move limits: take the best step of the linear model, measure
 * the gaps afresh, and repeat. A variable's limit is halved when it turns back, and grows while it
 * keeps on. The result is a local least, rounded, and still scrapes if the freedom is too little.
 *
 * The linear program minimises
 *
 *     the greatest cut or fill + the price of each fill and bend + PENALTY * each shortfall
 *
 * and a price for each metre of curve, and for each by which a PVI has moved. Those prices keep
 * a PVI exactly where it was unless to move it does much good. */
#include "lib/fix/draft.h"

#include <lpsolve/lp_lib.h>
#include <stdlib.h>

#define PENALTY 100
#define STEP_COST 2e-4 /* so that what makes no difference stays still */
#define NUDGE 1e-5     /* m, for a finite difference */
#define MM 1000.0      /* the program counts millimetres, which suits the solver's tolerances */
#define TINY_CURVE 0.1 /* wheelbases */
#define SETTLED 5e-5   /* m of gain */

enum { FREE_STEPS = 25, MAX_STEPS = 50 }; /* after the free ones, all limits shrink */
enum { MAX_PVIS = 250 };                  /* that bear on each other */

struct variable {
    size_t index; /* of the PVI */
    enum dimension dimension;
    double limit;           /* m, either way */
    double move, last_move; /* what this step found, and the latest that was not 0 */
};

struct variables {
    struct variable *items;
    size_t count, capacity;
};

static double pvi_dimension(const struct pvi *pvi, enum dimension dimension) {
    const double values[] = {pvi_curve_length(pvi), pvi->level, pvi->station};
    return values[dimension];
}

static void pvi_set_dimension(struct pvi *pvi, enum dimension dimension, double value) {
    if (dimension == DIMENSION_LENGTH) {
        pvi_set_curve_length(pvi, value);
    } else if (dimension == DIMENSION_LEVEL) {
        pvi->level = value;
    } else {
        pvi->station = value;
    }
}

/* ---- One step: the best move, within limits, if every condition were linear ---- */

/* Row 0 is the cost, and row i + 1 is condition i. Each fill has a second row after those, which
 * says that it is at most the greatest. Every column is 0 or more. */
struct linear_program {
    lprec *solver;
    struct draft *draft;
    const struct conditions *conditions;
    double *values;  /* of the conditions, as the draft stands */
    double *entries; /* of the column at hand, and their rows */
    int *rows;
    int count;
};

static void put(struct linear_program *program, size_t row, double entry) {
    program->rows[program->count] = (int)row;
    program->entries[program->count++] = entry;
}

static void end_column(struct linear_program *program, double most) {
    need_memory(
        add_columnex(program->solver, program->count, program->entries, program->rows) &&
        (isinf(most) || set_upbo(program->solver, get_Ncolumns(program->solver), MM * most)));
    program->count = 0;
}

/* A move of up to `most` in one direction, at a price for each metre. */
static void add_move(struct linear_program *program, const struct variable *variable, double sign,
                     double most, double price) {
    struct draft *draft = program->draft;
    struct pvi *pvi = &draft->design.pvis[variable->index];
    const struct pvi now = *pvi;
    struct station_range sway = draft_sway(draft, variable->index);
    put(program, 0, price + STEP_COST);
    pvi_set_dimension(pvi, variable->dimension, pvi_dimension(pvi, variable->dimension) + NUDGE);
    for (size_t i = 0; i < program->conditions->count && most > 0; i++) {
        const struct condition *condition = &program->conditions->items[i];
        if (condition->levers.span.to >= sway.from - draft->brief->reach &&
            condition->levers.span.from <= sway.to + draft->brief->reach) {
            double slope = (condition_value(condition, draft) - program->values[i]) / NUDGE;
            if (fabs(slope) > 1e-5) {
                put(program, i + 1, sign * slope);
            }
        }
    }
    *pvi = now;
    end_column(program, most);
}

/* How far a variable is from what it was given as. */
static double departure(const struct draft *draft, const struct variable *variable) {
    return pvi_dimension(&draft->design.pvis[variable->index], variable->dimension) -
           pvi_dimension(&draft->knots[variable->index].was, variable->dimension);
}

static double way_out(const struct draft *draft, const struct variable *variable) {
    return departure(draft, variable) < -1e-9 ? -1 : 1;
}

/* Three columns: further from what it was, back to that, and on past it, as no curve may go. */
static void add_variable(struct linear_program *program, const struct variable *variable) {
    static const double prices[DIMENSIONS] = {
        [DIMENSION_LENGTH] = 0.001, [DIMENSION_LEVEL] = 0.15, [DIMENSION_STATION] = 0.015};
    double price = prices[variable->dimension];
    double away = way_out(program->draft, variable);
    double back = lesser(fabs(departure(program->draft, variable)), variable->limit);
    add_move(program, variable, away, variable->limit, price);
    add_move(program, variable, -away, back, -price);
    add_move(program, variable, -away,
             variable->dimension == DIMENSION_LENGTH ? 0 : variable->limit - back, price);
}

static bool is_measure(const struct condition *condition) {
    return condition->kind == CONDITION_BEND || condition->kind == CONDITION_FILL;
}

/* The columns that measure shortfalls, bends, cut and fill. Returns the cost as the draft stands.
 */
static double add_measures(struct linear_program *program) {
    const struct conditions *conditions = program->conditions;
    size_t bound = conditions->count;
    double cost = 0;
    double greatest = 0;
    for (size_t i = 0; i < conditions->count; i++) {
        const struct condition *condition = &conditions->items[i];
        double value = program->values[i];
        if (is_measure(condition)) {
            bool is_fill = condition->kind == CONDITION_FILL;
            bound += is_fill;
            for (int sign = -1; sign <= 1; sign += 2) {
                put(program, 0, condition->price);
                put(program, i + 1, sign);
                if (is_fill) {
                    put(program, bound, -1);
                }
                end_column(program, INFINITY);
            }
            cost += condition->price * fabs(value);
            greatest = is_fill ? greater(greatest, fabs(value)) : greatest;
        } else if (condition->kind == CONDITION_GAP || condition->kind == CONDITION_GRADE) {
            put(program, 0, PENALTY);
            put(program, i + 1, 1);
            end_column(program, INFINITY);
            cost += PENALTY * greater(-value, 0);
        }
    }
    put(program, 0, 1);
    for (size_t row = conditions->count + 1; row <= bound; row++) {
        put(program, row, 1);
    }
    end_column(program, INFINITY);
    return cost + greatest;
}

static void set_rows(struct linear_program *program) {
    const struct conditions *conditions = program->conditions;
    for (int row = 1; row <= get_Nrows(program->solver); row++) {
        size_t i = (size_t)row - 1;
        set_constr_type(program->solver, row,
                        i < conditions->count && is_measure(&conditions->items[i]) ? EQ : GE);
        if (i < conditions->count) {
            program->values[i] = condition_value(&conditions->items[i], program->draft);
            set_rh(program->solver, row, -MM * program->values[i]);
        }
    }
}

/* The simplex method takes about one pivot for each row, unless it has stalled. Counting pivots and
 * not seconds keeps the result the same on every machine. */
static int has_stalled(lprec *solver, void *context) {
    enum { PIVOTS_FOR_A_ROW = 10 };
    (void)context;
    return get_total_iter(solver) > PIVOTS_FOR_A_ROW * (100 + (long long)get_Nrows(solver));
}

/* Gives each variable its move, and returns by how many metres the cost should fall. To stand still
 * is always a solution, so that is the answer if the solver finds no other. */
static double find_step(struct draft *draft, const struct conditions *conditions,
                        struct variables *variables) {
    size_t rows = conditions->count;
    for (size_t i = 0; i < conditions->count; i++) {
        rows += conditions->items[i].kind == CONDITION_FILL;
    }
    double *values = g_new0(double, rows + 1);
    double *entries = g_new(double, rows + 1);
    int *numbers = g_new(int, rows + 1);
    struct linear_program program = {
        make_lp((int)rows, 0), draft, conditions, values, entries, numbers, 0};
    need_memory(program.solver != NULL);
    set_verbose(program.solver, NEUTRAL);
    put_abortfunc(program.solver, has_stalled, NULL);
    set_rows(&program);
    for (size_t i = 0; i < variables->count; i++) {
        add_variable(&program, &variables->items[i]);
    }
    double cost = add_measures(&program);
    double *moves = NULL;
    bool is_solved = solve(program.solver) == OPTIMAL && get_ptr_variables(program.solver, &moves);
    for (size_t i = 0; is_solved && i < variables->count; i++) {
        variables->items[i].move = way_out(draft, &variables->items[i]) *
                                   (moves[3 * i] - moves[3 * i + 1] - moves[3 * i + 2]) / MM;
    }
    double gain = is_solved ? cost - get_objective(program.solver) / MM : 0;
    delete_lp(program.solver);
    g_free(values);
    g_free(entries);
    g_free(numbers);
    return gain;
}

static void take_step(struct draft *draft, struct variables *variables, bool is_late) {
    for (size_t i = 0; i < variables->count; i++) {
        struct variable *variable = &variables->items[i];
        struct pvi *pvi = &draft->design.pvis[variable->index];
        pvi_set_dimension(pvi, variable->dimension,
                          pvi_dimension(pvi, variable->dimension) + variable->move);
        if (variable->move * variable->last_move < 0 || is_late) {
            variable->limit *= is_late ? 0.7 : 0.5;
        } else if (fabs(variable->move) > 0.99 * variable->limit && variable->last_move != 0) {
            variable->limit *= 1.4;
        }
        variable->last_move = variable->move != 0 ? variable->move : variable->last_move;
    }
}

/* ---- One zone ---- */

/* What has hardly changed goes back to what it was. */
static void round_off(struct draft *draft, const struct variables *variables) {
    static const double resolutions[DIMENSIONS] = {2, 0.1, 1};
    for (size_t i = 0; i < variables->count; i++) {
        const struct variable *variable = &variables->items[i];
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
static bool drop_tiny_curves(struct draft *draft, struct variables *variables) {
    bool has_dropped = false;
    for (size_t i = 0; i < variables->count; i++) {
        struct variable *variable = &variables->items[i];
        struct pvi *pvi = &draft->design.pvis[variable->index];
        const struct knot *knot = &draft->knots[variable->index];
        if (variable->dimension == DIMENSION_LENGTH && knot->is_free[DIMENSION_LEVEL] &&
            !pvi_has_curve(&knot->was) &&
            pvi_curve_length(pvi) < TINY_CURVE * draft->brief->wheelbase) {
            has_dropped |= pvi_has_curve(pvi);
            pvi_set_curve_length(pvi, 0);
            variable->limit = 0;
        }
    }
    return has_dropped;
}

static void optimise_zone(struct draft *draft, struct zone zone) {
    static const double first_limits[DIMENSIONS] = {0.3, 0.01, 0.1}; /* wheelbases */
    struct variables variables = {0};
    struct conditions conditions = {0};
    for (size_t i = zone.first; i <= zone.last; i++) {
        for (enum dimension dimension = 0; dimension < DIMENSIONS; dimension++) {
            if (draft->knots[i].is_free[dimension]) {
                LIST_ADD(&variables, (struct variable){i, dimension,
                                                       .limit = first_limits[dimension] *
                                                                draft->brief->wheelbase});
            }
        }
    }
    for (int steps = 0; !draft_has_failed(draft) && steps < MAX_STEPS; steps++) {
        conditions_gather(draft, zone, &conditions);
        if (find_step(draft, &conditions, &variables) >= SETTLED) {
            take_step(draft, &variables, steps >= FREE_STEPS);
        } else if (!drop_tiny_curves(draft, &variables)) {
            break;
        }
    }
    round_off(draft, &variables);
    close_walls(draft, zone);
    free(conditions.items);
    free(variables.items);
}

/* ---- All the zones ---- */

/* The zone that starts at this free PVI, and how many in it are free. */
static struct zone zone_from(const struct draft *draft, size_t first, size_t *free_count) {
    struct zone zone = {first, first};
    double end = zone_range(draft, zone).to;
    *free_count = 1;
    for (size_t i = first + 1; i < draft->design.count; i++) {
        if (knot_is_free(&draft->knots[i])) {
            struct station_range range = zone_range(draft, (struct zone){i, i});
            if (range.from > end + draft->brief->reach) {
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
        double station = scrapes->items[i].gap.station + draft->brief->origin.x;
        if (station >= range.from - draft->brief->reach &&
            station <= range.to + draft->brief->reach) {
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

void optimise(struct draft *draft, const struct near_misses *scrapes) {
    for (size_t i = 0; i < draft->design.count; i++) {
        if (!knot_is_free(&draft->knots[i])) {
            continue;
        }
        size_t free_count = 0;
        struct zone zone = zone_from(draft, i, &free_count);
        if (free_count > MAX_PVIS) {
            struct station_range range = zone_range(draft, zone);
            (void)diag_fail(draft->brief->diagnostics,
                            "%zu points between %.3f m and %.3f m would have to change together, "
                            "and the limit is %d: give the ground as its main changes of grade",
                            free_count, range.from, range.to, MAX_PVIS);
        } else if (has_trouble(draft, zone, scrapes)) {
            optimise_zone(draft, zone);
        }
        i = zone.last;
    }
}
