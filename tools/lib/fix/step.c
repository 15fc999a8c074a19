/* One step of the search: the best move, within limits, if every condition were linear.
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

/* Row 0 is the cost, and row i + 1 is condition i. Each fill has a second row after those, which
 * says that it is at most the greatest. Every column is 0 or more. */
struct program {
    lprec *solver;
    struct draft *draft;
    const struct conditions *conditions;
    double *values;  /* of the conditions, as the draft stands */
    double *entries; /* of the column at hand, and their rows */
    int *rows;
    int count;
    bool is_whole;
};

static void put(struct program *program, size_t row, double entry) {
    program->rows[program->count] = (int)row;
    program->entries[program->count++] = entry;
}

static void end_column(struct program *program, double most) {
    program->is_whole =
        program->is_whole &&
        add_columnex(program->solver, program->count, program->entries, program->rows) &&
        (isinf(most) || set_upbo(program->solver, get_Ncolumns(program->solver), MM * most));
    program->count = 0;
}

/* A move of up to `most` in one direction, at a price for each metre. */
static void add_move(struct program *program, const struct variable *variable, double sign,
                     double most, double price) {
    struct draft *draft = program->draft;
    struct pvi *pvi = &draft->design.pvis[variable->index];
    const struct pvi now = *pvi;
    struct station_range sway = draft_sway(draft, variable->index);
    put(program, 0, price + STEP_COST);
    pvi_set_dimension(pvi, variable->dimension, pvi_dimension(pvi, variable->dimension) + NUDGE);
    for (size_t i = 0; i < program->conditions->count && most > 0; i++) {
        const struct condition *condition = &program->conditions->items[i];
        if (condition->levers.span.to >= sway.from - draft->reach &&
            condition->levers.span.from <= sway.to + draft->reach) {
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

/* Three columns: further from what it was, back towards that, and on past it. A curve stops there.
 */
static void add_variable(struct program *program, const struct variable *variable) {
    static const double prices[DIMENSIONS] = {
        [DIMENSION_LENGTH] = 0.001, [DIMENSION_LEVEL] = 0.15, [DIMENSION_STATION] = 0.015};
    double price = prices[variable->dimension];
    double away = departure(program->draft, variable) < -1e-9 ? -1 : 1;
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
static double add_measures(struct program *program) {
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

static void set_rows(struct program *program) {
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

/* To stand still is always a solution, so that is the answer if the solver finds no other. */
static bool solve_program(struct program *program, struct step *step) {
    set_verbose(program->solver, NEUTRAL);
    put_abortfunc(program->solver, has_stalled, NULL);
    set_rows(program);
    for (size_t i = 0; i < step->count; i++) {
        add_variable(program, &step->variables[i]);
    }
    double cost = add_measures(program);
    double *moves = NULL;
    bool is_solved = program->is_whole && solve(program->solver) == OPTIMAL &&
                     get_ptr_variables(program->solver, &moves);
    for (size_t i = 0; i < step->count; i++) {
        double away = departure(program->draft, &step->variables[i]) < -1e-9 ? -1 : 1;
        step->variables[i].move =
            is_solved ? away * (moves[3 * i] - moves[3 * i + 1] - moves[3 * i + 2]) / MM : 0;
    }
    step->gain = is_solved ? cost - get_objective(program->solver) / MM : 0;
    return program->is_whole;
}

bool step_find(struct draft *draft, const struct conditions *conditions, struct step *step,
               struct diagnostics *diagnostics) {
    size_t rows = conditions->count;
    for (size_t i = 0; i < conditions->count; i++) {
        rows += conditions->items[i].kind == CONDITION_FILL;
    }
    struct program program = {.solver = make_lp((int)rows, 0),
                              .draft = draft,
                              .conditions = conditions,
                              .values = calloc(rows + 1, sizeof(double)),
                              .entries = calloc(rows + 1, sizeof(double)),
                              .rows = calloc(rows + 1, sizeof(int)),
                              .is_whole = true};
    bool found = program.solver && program.values && program.entries && program.rows &&
                 solve_program(&program, step);
    if (program.solver) {
        delete_lp(program.solver);
    }
    free(program.values);
    free(program.entries);
    free(program.rows);
    return found || diag_no_memory(diagnostics);
}
