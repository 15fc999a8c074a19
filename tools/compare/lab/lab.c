#include "compare/lab/lab.h"

#include "compare/line/line.h"
#include "lib/base/parallel.h"
#include "options/progress.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_SHOWN 1e-4 /* LSB */

/* A chart, or a split of the error, takes about so many of the positions, and the worst. */
enum { SURVEY = 200, USUAL_TABLE = 1024, MOST_ROWS = 1000 };

struct lab_position {
    double position, x; /* as it was asked, and as the port takes it */
    struct judge_claim exact;
};

struct lab {
    const struct job *job;
    struct results *results;
    double limit; /* LSB, or NaN */
    bool by_contact, rounds_down;
    struct reference_input scene; /* as it was given, with only the points that matter */
    GArray *points;
    struct lab_position *positions;
    size_t count;
};

/* The port in one format and with one table, at some of the positions. Errors are in LSB. */
struct port_run {
    struct number_format format;
    uint32_t table;
    double worst, total;
    size_t worst_index, overflows, overflow_index;
    struct port_outcome overflow; /* the first */
};

/* ---- The scene ---- */

/* The ground is level beyond its ends, and the port needs points to say so. */
static void crop_ground(struct lab *lab, struct plot_range x) {
    const struct vector *first = lab->scene.points;
    const struct vector *last = first + lab->scene.point_count - 1;
    while (first < last && first[1].x < x.low) {
        first++;
    }
    while (last > first && last[-1].x > x.high) {
        last--;
    }
    g_array_append_vals(lab->points, &(struct vector){x.low, first->y}, first->x > x.low);
    g_array_append_vals(lab->points, first, (guint)(last - first + 1));
    g_array_append_vals(lab->points, &(struct vector){x.high, last->y}, last->x < x.high);
    lab->scene.points = (const void *)lab->points->data;
    lab->scene.point_count = lab->points->len;
}

/* Takes every `stride`th position that has a pose. Close it either way. */
static bool lab_open(struct lab *lab, const struct job *job, struct results *results,
                     uint32_t stride) {
    *lab = (struct lab){job,
                        results,
                        results->choices->max_error,
                        .by_contact = job->request.by == BY_CONTACT && !job_has_profile(job),
                        .rounds_down = results->choices->rounding == 1,
                        .points = g_array_new(false, false, sizeof(struct vector)),
                        .positions = calloc(job->count / stride + 1, sizeof *lab->positions)};
    struct reference *model = create_unrounded_model(job);
    struct plot_range x = plot_empty_range();
    for (size_t i = 0; model && lab->positions && i < job->count; i += stride) {
        progress_show("solving exactly", i, job->count);
        double position = job_position_unrounded(job, (uint32_t)i);
        struct reference_pose exact = reference_place(model, meaning_of(job), position);
        if (exact.reachable) {
            lab->positions[lab->count++] = (struct lab_position){
                position, lab->by_contact ? position : exact.rear.centre.x, judge_claim_of(&exact)};
            plot_include(&x, exact.rear.centre.x);
        }
    }
    if (model && lab->count > 0) {
        lab->scene = *reference_input_of(model);
        double front = job->unrounded.front_radius;
        if (job_has_profile(job)) {
            crop_ground(lab, (struct plot_range){x.low - fmax(lab->scene.radius, front),
                                                 x.high + lab->scene.wheelbase + lab->scene.radius +
                                                     2 * front});
        }
    }
    bool has_room = model && lab->positions;
    reference_destroy(model);
    return has_room || fail("out of memory");
}

static void lab_close(struct lab *lab) {
    progress_end();
    g_array_unref(lab->points);
    free(lab->positions);
}

/* ---- Running the port ---- */

static double error_between(const struct judge_claim *a, const struct judge_claim *b) {
    return judge_plain_error(
        &(struct reference_pose){.rear.centre = a->rear, .front.centre = a->front}, b);
}

/* Every `stride`th position, and then one more. */
struct port_sweep {
    const struct lab *lab;
    const struct simulation *simulation;
    size_t stride, extra, count;
    struct port_outcome *outcomes;
};

static size_t index_in(const struct port_sweep *sweep, size_t i) {
    return i * sweep->stride < sweep->lab->count ? i * sweep->stride : sweep->extra;
}

static void place_one(void *context, size_t i, size_t worker) {
    struct port_sweep *sweep = context;
    sweep->outcomes[i] = simulation_place(sweep->simulation, sweep->lab->by_contact,
                                          sweep->lab->positions[index_in(sweep, i)].x);
    if (worker == 0) {
        progress_show("running the port", i, sweep->count);
    }
}

/* All the positions, or with a worst one to add, a survey of them. The caller frees the outcomes.
 */
static struct port_sweep sweep_port(const struct lab *lab, const struct port_run *run,
                                    unsigned sources, const size_t *worst) {
    size_t stride = worst ? lab->count / SURVEY + 1 : 1;
    struct simulation *simulation = simulation_open(&lab->scene, &run->format, sources);
    struct port_sweep sweep = {lab, simulation, stride, worst ? *worst : 0,
                               .count = (lab->count + stride - 1) / stride + (worst != NULL)};
    sweep.outcomes = g_new(struct port_outcome, sweep.count);
    simulation_set_table(simulation, run->table);
    parallel_for(sweep.count, place_one, &sweep);
    simulation_close(simulation);
    return sweep;
}

/* If `errors` is given, it gets the position and the error of each pose, for a chart. */
static struct port_run run_port(const struct lab *lab, struct number_format format, uint32_t table,
                                const size_t *worst, GArray *errors) {
    struct port_run run = {format, .table = table};
    struct port_sweep sweep = sweep_port(lab, &run, ALL_SOURCES, worst);
    for (size_t i = 0; i < sweep.count; i++) {
        size_t index = index_in(&sweep, i);
        double error = error_between(&lab->positions[index].exact, &sweep.outcomes[i].claim);
        run.worst_index = error > run.worst ? index : run.worst_index;
        run.worst = fmax(run.worst, error);
        run.total += error;
        if (sweep.outcomes[i].overflow && run.overflows++ == 0) {
            run.overflow = sweep.outcomes[i];
            run.overflow_index = index;
        }
        if (errors) {
            g_array_append_vals(
                errors,
                &(struct vector){position_shown(lab->job, lab->positions[index].position),
                                 fmax(error, LEAST_SHOWN)},
                1);
        }
    }
    g_free(sweep.outcomes);
    return run;
}

static bool will_do(const struct lab *lab, const struct port_run *run) {
    return run->overflows == 0 && !(run->worst > lab->limit);
}

/* The worst that each source alone moves the pose, and last, the error that is left with none. */
static void split_error(const struct lab *lab, const struct port_run *run,
                        double parts[SOURCE_COUNT + 1]) {
    struct port_sweep ideal = sweep_port(lab, run, 0, &run->worst_index);
    for (int source = 0; source <= SOURCE_COUNT; source++) {
        struct port_outcome *alone =
            source < SOURCE_COUNT ? sweep_port(lab, run, 1U << source, &run->worst_index).outcomes
                                  : NULL;
        parts[source] = 0;
        for (size_t i = 0; i < ideal.count; i++) {
            const struct judge_claim *other =
                alone ? &alone[i].claim : &lab->positions[index_in(&ideal, i)].exact;
            parts[source] = fmax(parts[source], error_between(&ideal.outcomes[i].claim, other));
        }
        g_free(alone);
    }
    g_free(ideal.outcomes);
}

/* ---- The search for a format ---- */

/* `order` lists the positions. One that fails moves to its front, so that most formats are refused
 * within a pose or two. With no simulation, it asks only whether the format can hold the answers.
 */
static bool passes(const struct lab *lab, const struct number_format *format,
                   const struct simulation *simulation, size_t *order) {
    for (size_t i = 0; i < lab->count; i++) {
        size_t index = order[i];
        const struct judge_claim *exact = &lab->positions[index].exact;
        struct port_outcome outcome = {.overflow = NULL};
        if (simulation) {
            outcome = simulation_place(simulation, lab->by_contact, lab->positions[index].x);
        } else {
            outcome.claim = (struct judge_claim){
                true,
                {format_nearest(format, exact->rear.x), format_nearest(format, exact->rear.y)},
                {format_nearest(format, exact->front.x), format_nearest(format, exact->front.y)}};
        }
        if (outcome.overflow || error_between(exact, &outcome.claim) > lab->limit) {
            memmove(order + 1, order, i * sizeof *order);
            order[0] = index;
            return false;
        }
    }
    return true;
}

/* Errors do not fall steadily, so it tries every format and table that could be better. */
static bool find_format(const struct lab *lab, const GArray *tables, struct port_run *best) {
    g_autofree size_t *order = g_new(size_t, lab->count);
    g_autoptr(GRand) seeded = g_rand_new_with_seed(1);
    for (size_t i = 0; i < lab->count; i++) {
        size_t other = (size_t)(g_rand_double(seeded) * (double)(i + 1));
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
    best->table = UINT32_MAX;
    for (int bits = 2; bits <= 32 && best->table == UINT32_MAX; bits++) {
        progress_show("trying formats", (uint64_t)bits, 32);
        for (int whole = 1; whole <= bits; whole++) {
            const struct number_format format = q_format(whole, bits - whole, lab->rounds_down);
            if (!passes(lab, &format, NULL, order)) {
                continue;
            }
            struct simulation *simulation = simulation_open(&lab->scene, &format, ALL_SOURCES);
            for (guint i = 0; i < tables->len; i++) {
                uint32_t table = g_array_index(tables, uint32_t, i);
                if (table < best->table) {
                    simulation_set_table(simulation, table);
                    *best = passes(lab, &format, simulation, order)
                                ? (struct port_run){format, .table = table}
                                : *best;
                }
            }
            simulation_close(simulation);
        }
    }
    return best->table != UINT32_MAX;
}

/* ---- Charts ---- */

struct lab_view {
    const struct lab *lab;
    const struct port_run *subject;
};

struct lab_curve {
    char label[32];
    struct vector fitting[33], overflowing[33];
    size_t count;
};

static void add_to_curve(const struct lab_view *view, struct lab_curve *curve, double x,
                         struct number_format format, uint32_t table) {
    struct port_run run = run_port(view->lab, format, table, &view->subject->worst_index, NULL);
    struct vector point = {x, fmax(run.worst, LEAST_SHOWN)};
    curve->fitting[curve->count] = run.overflows ? (struct vector){NAN, NAN} : point;
    curve->overflowing[curve->count++] = run.overflows ? point : (struct vector){NAN, NAN};
}

static void draw_curves(struct plot_figure *figure, struct plot_panel panel,
                        const struct lab_view *view, const struct lab_curve *curves, size_t count) {
    panel.y = (struct plot_axis){"Worst error", "LSB", plot_empty_range(), .log = true};
    plot_include(&panel.y.range,
                 fmax(view->lab->limit, LEAST_SHOWN) * (isnan(view->lab->limit) ? NAN : 1));
    const char *overflow = NULL;
    for (const struct lab_curve *curve = curves; curve < curves + count; curve++) {
        for (size_t i = 0; i < curve->count; i++) {
            plot_include(&panel.y.range, fmax(curve->fitting[i].y, curve->overflowing[i].y));
            overflow = isnan(curve->overflowing[i].y) ? overflow : "overflows";
        }
    }
    plot_add_panel(figure, &panel);
    for (size_t i = 0; i < count; i++) {
        struct plot_style style = {.colour = plot_series_colour(i)};
        plot_markers(figure, curves[i].fitting, curves[i].count, style);
        style.label = curves[i].label;
        plot_line(figure, curves[i].fitting, curves[i].count, style);
    }
    for (size_t i = 0; i < count; i++) {
        plot_markers(figure, curves[i].overflowing, curves[i].count,
                     (struct plot_style){PLOT_RED, 5, .label = i ? NULL : overflow});
    }
    chart_limit(figure, view->lab->limit);
}

static void draw_fractions(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct lab_view *view = subject;
    const struct port_run *run = view->subject;
    const int widths[] = {32, 16, run->format.bits};
    struct lab_curve curves[COUNT_OF(widths)] = {0};
    size_t count = run->format.bits % 16 ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        snprintf(curves[i].label, sizeof curves[i].label, "%d bits in all", widths[i]);
        for (int fraction = 1; fraction < widths[i]; fraction++) {
            add_to_curve(view, &curves[i], fraction,
                         q_format(widths[i] - fraction, fraction, view->lab->rounds_down),
                         run->table);
        }
    }
    panel.x =
        (struct plot_axis){.name = "Fraction bits", .range = {0, 32}, .tight = true, .whole = true};
    draw_curves(figure, panel, view, curves, count);
    if (!run->format.digits) {
        plot_callout(figure, (struct vector){run->format.fraction, fmax(run->worst, LEAST_SHOWN)},
                     run->format.name, PLOT_INK);
    }
}

static void draw_tables(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct lab_view *view = subject;
    struct number_format formats[2] = {view->subject->format};
    struct lab_curve curves[COUNT_OF(formats)] = {0};
    format_parse("double", false, &formats[1]);
    size_t count = formats[0].bits == formats[1].bits ? 1 : 2;
    for (size_t i = 0; i < count; i++) {
        g_strlcpy(curves[i].label, formats[i].name, sizeof curves[i].label);
        for (uint32_t table = LEAST_TABLE; table <= MOST_TABLE; table *= 2) {
            add_to_curve(view, &curves[i], table, formats[i], table);
        }
    }
    panel.x = (struct plot_axis){.name = "Entries in the table",
                                 .range = {LEAST_TABLE - 1, 1.3 * MOST_TABLE},
                                 .log = true,
                                 .tight = true};
    draw_curves(figure, panel, view, curves, count);
}

static void draw_along(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct lab_view *view = subject;
    const struct lab *lab = view->lab;
    g_autoptr(GArray) errors = g_array_new(false, false, sizeof(struct vector));
    struct port_run run = run_port(lab, view->subject->format, view->subject->table, NULL, errors);
    const struct vector *points = (const void *)errors->data;
    panel.x = (struct plot_axis){"Position",
                                 lab->job->unit->name,
                                 {points[0].x, points[errors->len - 1].x},
                                 .tight = lab->count > 1};
    panel.y = (struct plot_axis){"Error", "LSB", .range = {0, fmax(run.worst, lab->limit) * 1.05}};
    plot_add_panel(figure, &panel);
    plot_line(figure, points, errors->len,
              (struct plot_style){PLOT_BLUE, 0.6, .label = run.format.name});
    chart_limit(figure, lab->limit);
    plot_callout(figure, points[run.worst_index], "worst", PLOT_INK);
    if (run.overflows > 0) {
        plot_callout(figure, points[run.overflow_index], "first overflow", PLOT_RED);
    }
}

static void add_charts(const struct lab *lab, const struct port_run *subject) {
    struct lab_view view = {lab, subject};
    results_chart(lab->results, "The plain port: error against fraction bits",
                  "Each bit that goes to the fraction halves the range, until something overflows.",
                  draw_fractions, &view);
    if (!job_has_profile(lab->job)) {
        results_chart(
            lab->results, "The plain port: error against the size of its table",
            "Twice the entries leave a quarter of the table's error, until the rest outweighs it.",
            draw_tables, &view);
    }
}

bool lab_chart(const struct job *job, struct results *results) {
    struct lab lab;
    bool done = lab_open(&lab, job, results, job->count / SURVEY + 1);
    if (done && lab.count > 0) {
        struct port_run run = run_port(&lab, q_format(16, 16, false), USUAL_TABLE, NULL, NULL);
        add_charts(&lab, &run);
    }
    lab_close(&lab);
    return done;
}

/* ---- Results ---- */

/* Each is for g_free. */
static char *overflow_text(const struct lab *lab, const struct port_run *run) {
    const struct job *job = lab->job;
    double x = run->overflow.overflow_x;
    struct number_text at = isnan(x)
                                ? position_text(job, lab->positions[run->overflow_index].position)
                                : job_x_text(job, llround(x * Q16_ONE));
    return run->overflows
               ? g_strdup_printf("%s at %s %s", run->overflow.overflow, at.text, job->unit->name)
               : g_strdup("");
}

static char *port_text(const struct lab *lab, const struct port_run *run) {
    return job_has_profile(lab->job)
               ? g_strdup(run->format.name)
               : g_strdup_printf("%s with a table of %u", run->format.name, run->table);
}

static char *outcome_text(const struct lab *lab, const struct port_run *run) {
    g_autofree char *port = port_text(lab, run);
    g_autofree char *overflow = overflow_text(lab, run);
    return run->overflows
               ? g_strdup_printf("%s overflows, first in %s", port, overflow)
               : g_strdup_printf("%s is within %s of exact", port, error_text(run->worst).text);
}

static void add_record(const struct lab *lab, const struct port_run *run, unsigned readers) {
    static const char *const names[] = {"inputs_um", "table_um",     "derivative_um",
                                        "root_um",   "bisection_um", "method_um"};
    struct record *record = record_new(lab->results->records, readers, NULL);
    g_autofree char *overflow = overflow_text(lab, run);
    double parts[SOURCE_COUNT + 1];
    split_error(lab, run, parts);
    record_words(record, "number", run->format.name);
    record_number(record, "table", "%u", run->table);
    record_figure(record, "max_error_um", 6, run->worst * MICROMETRES_PER_LSB);
    record_figure(record, "max_error_lsb", 6, run->worst);
    record_number(record, "overflows", "%zu", run->overflows);
    record_words(record, "first_overflow", overflow);
    record_number(record, "worst_at", "%s",
                  position_text(lab->job, lab->positions[run->worst_index].position).text);
    record_figure(record, "mean_error_um", 6,
                  run->total / (double)lab->count * MICROMETRES_PER_LSB);
    record_number(record, "bits", "%d", run->format.bits);
    record_words(record, "rounding", run->format.rounds_down ? "down" : "nearest");
    record_number(record, "poses", "%zu", lab->count);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        record_figure(record, names[i], 6, parts[i] * MICROMETRES_PER_LSB);
    }
}

static void present(const struct lab *lab, const struct port_run *subject) {
    struct results *results = lab->results;
    results_fact(results, "Positions",
                 "%zu; exact is for the inputs as given, and one LSB is 15.26 micrometres (um)",
                 lab->count);
    results_table(results, "The plain port", results->records,
                  "number:|table:table|max_error_um:worst um|max_error_lsb:worst "
                  "LSB|worst_at:worst at|overflows:overflows|first_overflow:first overflow",
                  job_has_profile(lab->job)
                      ? "A profile needs no sine, so the table changes nothing."
                      : "Overflows counts the positions at which something did not fit.");
    results_table(
        results, "Its error by source, in micrometres", results->records,
        "number:|table:table|inputs_um:inputs|table_um:the "
        "table|derivative_um:derivative|root_um:root|bisection_um:bisection|method_um:the method",
        "Each is the worst with that source alone in the format, so they need not add up.\n"
        "The method's own is what is left with none, and no format removes it.");
    add_charts(lab, subject);
    results_chart(results, "The plain port: error along the ground",
                  "Each position's error, in the format that the first line names.", draw_along,
                  &(struct lab_view){lab, subject});
}

static bool propose(const struct lab *lab, const GArray *tables) {
    struct port_run run;
    bool is_found = find_format(lab, tables, &run);
    if (!is_found) {
        format_parse("double", false, &run.format);
        run.table = g_array_index(tables, uint32_t, tables->len - 1);
    }
    run = run_port(lab, run.format, run.table, NULL, NULL);
    g_autofree char *outcome = outcome_text(lab, &run);
    if (is_found) {
        g_string_printf(lab->results->verdict, "%d bits are enough for %s, in an int%d_t: %s.",
                        run.format.bits, error_text(lab->limit).text,
                        run.format.bits <= 16 ? 16 : 32, outcome);
    } else {
        results_fail(lab->results,
                     "no format of up to 32 bits keeps the plain port within %s; %s%s",
                     error_text(lab->limit).text, outcome,
                     run.worst > lab->limit ? ", so no more bits would help" : "");
        g_string_printf(lab->results->verdict, "N%s.",
                        (char *)lab->results->failures->pdata[0] + 1);
    }
    add_record(lab, &run, is_found ? FOR_ALL : FOR_PEOPLE);
    present(lab, &run);
    return true;
}

/* With a limit, the narrowest that will do; otherwise, or failing that, the most exact that fits.
 */
static bool is_better(const struct lab *lab, const struct port_run *a, const struct port_run *b) {
    if (will_do(lab, a) != will_do(lab, b) || !a->overflows != !b->overflows) {
        return will_do(lab, a) || (!a->overflows && !will_do(lab, b));
    }
    if (!will_do(lab, a) || isnan(lab->limit)) {
        return a->worst < b->worst;
    }
    return a->format.bits != b->format.bits ? a->format.bits < b->format.bits : a->table < b->table;
}

static bool try_formats(const struct lab *lab, const GArray *formats, const GArray *tables) {
    struct port_run best = {.table = 0};
    guint count = formats->len * tables->len;
    for (guint i = 0; i < count; i++) {
        struct port_run run =
            run_port(lab, g_array_index(formats, struct number_format, i / tables->len),
                     g_array_index(tables, uint32_t, i % tables->len), NULL, NULL);
        add_record(lab, &run, FOR_ALL);
        best = i == 0 || is_better(lab, &run, &best) ? run : best;
        if (!isnan(lab->limit) && !will_do(lab, &run)) {
            g_autofree char *outcome = outcome_text(lab, &run);
            results_fail(lab->results, "over the limit of %s: %s", error_text(lab->limit).text,
                         outcome);
        }
    }
    g_autofree char *outcome = outcome_text(lab, &best);
    if (isnan(lab->limit)) {
        g_string_printf(lab->results->verdict, "%s: %s.",
                        count > 1 ? "The plain port at its best" : "The plain port", outcome);
    } else {
        const char *const openings[2][2] = {
            {"It does not meet", "It meets"},
            {"None of these meets", "The narrowest of these that meets"}};
        g_string_printf(lab->results->verdict, "%s %s: %s.",
                        openings[count > 1][will_do(lab, &best)], error_text(lab->limit).text,
                        outcome);
    }
    present(lab, &best);
    return true;
}

/* ---- What is asked ---- */

static bool parse_lists(const struct compare_choices *choices, bool is_auto, GArray *formats,
                        GArray *tables) {
    g_auto(GStrv) names = g_strsplit(choices->numbers, ",", MOST_ROWS);
    g_auto(GStrv) sizes = g_strsplit(choices->tables ? choices->tables : "", ",", MOST_ROWS);
    for (char **name = names; *name && !is_auto; name++) {
        struct number_format format;
        if (!format_parse(g_strstrip(*name), choices->rounding == 1, &format)) {
            return false;
        }
        g_array_append_val(formats, format);
    }
    for (char **size = sizes; *size; size++) {
        guint64 entries = 0;
        if (!g_ascii_string_to_unsigned(g_strstrip(*size), 10, LEAST_TABLE, MOST_TABLE, &entries,
                                        NULL)) {
            return fail("--table: expected from %d to %d entries, not '%.40s'", LEAST_TABLE,
                        MOST_TABLE, *size);
        }
        g_array_append_vals(tables, &(uint32_t){(uint32_t)entries}, 1);
    }
    for (uint32_t size = LEAST_TABLE; size <= MOST_TABLE && !choices->tables; size *= 2) {
        g_array_append_vals(tables, &size, is_auto || size == USUAL_TABLE);
    }
    return formats->len * tables->len <= MOST_ROWS ||
           fail("--numbers and --table make more than %d rows", MOST_ROWS);
}

bool lab_run(const struct job *job, struct results *results) {
    const struct compare_choices *choices = results->choices;
    bool is_auto = g_ascii_strcasecmp(choices->numbers, "auto") == 0;
    g_autoptr(GArray) formats = g_array_new(false, false, sizeof(struct number_format));
    g_autoptr(GArray) tables = g_array_new(false, false, sizeof(uint32_t));
    if (is_auto && isnan(choices->max_error)) {
        return fail("--numbers auto needs a --max-error to meet, such as 1mm");
    }
    if (!parse_lists(choices, is_auto, formats, tables)) {
        return false;
    }
    struct lab lab;
    bool done = lab_open(&lab, job, results, 1) &&
                (lab.count > 0 || fail("none of these positions has a pose")) &&
                (is_auto ? propose(&lab, tables) : try_formats(&lab, formats, tables));
    lab_close(&lab);
    return done;
}
