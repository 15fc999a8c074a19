#include "compare/lab/lab.h"

#include "compare/line/line.h"

static struct vector error_at(double x, double error) {
    return (struct vector){x, error * MICROMETRES_PER_LSB};
}

/* Errors in micrometres, down to a nanometre. */
static struct chart error_chart(const struct lab *lab, const char *title, const char *caption,
                                struct plot_axis x) {
    return (struct chart){title,
                          caption,
                          x,
                          {"Worst error", "\u00b5m", .log = true},
                          .least = 0.001,
                          .limit = lab->limit * MICROMETRES_PER_LSB};
}

/* Adds a survey's worst error to the latest line, or if it overflows, to `overflows`. */
static void add_run(const struct lab *lab, struct port_run run, double x, struct chart *chart,
                    GArray *overflows) {
    run = run_port(lab, run.format, run.table, &run.worst_index, NULL);
    if (will_do(lab, &run) && 2 * run.worst > lab->limit) { /* too near to be sure */
        run = run_port(lab, run.format, run.table, NULL, NULL);
    }
    struct vector point = error_at(x, run.worst);
    if (run.overflows) {
        g_array_append_val(overflows, point);
        point.y = NAN;
    }
    chart_point(chart, point);
}

static void finish_chart(const struct lab *lab, struct chart *chart, GArray *overflows) {
    chart_series(chart, SERIES_DOTS,
                 (struct plot_style){PLOT_RED, 5, .label = overflows->len ? "overflows" : NULL});
    for (guint i = 0; i < overflows->len; i++) {
        chart_point(chart, g_array_index(overflows, struct vector, i));
    }
    results_chart(lab->results, chart);
}

static void chart_fractions(const struct lab *lab, const struct port_run *subject) {
    struct chart chart = error_chart(
        lab, "The plain port: error against fraction bits",
        "Each bit that goes to the fraction halves the range, so a line ends where its format "
        "overflows.",
        (struct plot_axis){"Fraction bits", .range = {0, 32}, .tight = true, .whole = true});
    const int widths[] = {32, subject->format.bits < 32 ? subject->format.bits : 16};
    g_autoptr(GArray) overflows = g_array_new(false, false, sizeof(struct vector));
    struct port_run run = *subject;
    char labels[COUNT_OF(widths)][32];
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        snprintf(labels[i], sizeof labels[i], "%d bits in all", widths[i]);
        chart_series(&chart, SERIES_DOTTED_LINE,
                     (struct plot_style){plot_series_colour(i), .label = labels[i]});
        for (int fraction = 1; fraction < widths[i]; fraction++) {
            run.format = q_format(widths[i] - fraction, fraction, lab->rounds_down);
            add_run(lab, run, fraction, &chart, overflows);
        }
    }
    if (!subject->format.digits) {
        chart_callout(&chart, error_at(subject->format.fraction, subject->worst),
                      subject->format.name, PLOT_INK);
    }
    finish_chart(lab, &chart, overflows);
}

static void chart_tables(const struct lab *lab, const struct port_run *subject) {
    struct chart chart = error_chart(
        lab, "The plain port: error against the size of its table",
        "Twice the entries leave a quarter of the table's error, until the rest outweighs it.",
        (struct plot_axis){"Entries in the table",
                           .range = {LEAST_TABLE - 1, 1.3 * (double)MOST_TABLE}, .log = true,
                           .tight = true});
    g_autoptr(GArray) overflows = g_array_new(false, false, sizeof(struct vector));
    struct port_run runs[] = {*subject, *subject};
    format_parse("double", false, &runs[1].format);
    for (size_t i = 0; i < (runs[0].format.bits == runs[1].format.bits ? 1U : 2U); i++) {
        chart_series(&chart, SERIES_DOTTED_LINE,
                     (struct plot_style){plot_series_colour(i), .label = runs[i].format.name});
        for (runs[i].table = LEAST_TABLE; runs[i].table <= MOST_TABLE; runs[i].table *= 2) {
            add_run(lab, runs[i], runs[i].table, &chart, overflows);
        }
    }
    finish_chart(lab, &chart, overflows);
}

static void chart_along(const struct lab *lab, const struct port_run *subject) {
    struct chart chart = error_chart(
        lab, "The plain port: error along the ground", "In the format that the answer names.",
        (struct plot_axis){"Position", lab->job->unit->name, .tight = lab->count > 1});
    chart.y = (struct plot_axis){"Error", chart.y.unit, .range = {0, chart.least}};
    g_autofree double *errors = g_new(double, lab->count);
    struct port_run run = run_port(lab, subject->format, subject->table, NULL, errors);
    chart_series(&chart, SERIES_LINE,
                 (struct plot_style){PLOT_BLUE, 0.6, .label = run.format.name});
    for (size_t i = 0; i < lab->count; i++) {
        chart_point(&chart,
                    error_at(position_shown(lab->job, lab->positions[i].position), errors[i]));
    }
    const struct vector *points = (const void *)chart.series[0].points->data;
    chart_callout(&chart, points[run.worst_index], "worst", PLOT_INK);
    if (run.overflows > 0) {
        chart_callout(&chart, points[run.overflow_index], "first overflow", PLOT_RED);
    }
    results_chart(lab->results, &chart);
}

void lab_add_charts(const struct lab *lab, const struct port_run *subject) {
    chart_fractions(lab, subject);
    if (!job_has_profile(lab->job)) {
        chart_tables(lab, subject);
    }
    if (lab->results->choices->numbers) {
        chart_along(lab, subject);
    }
}

bool lab_chart(const struct job *job, struct results *results) {
    struct lab lab;
    bool done = lab_open(&lab, job, results, job->count / SURVEY + 1);
    if (done && lab.count > 0) {
        struct port_run run = run_port(&lab, q_format(16, 16, false), USUAL_TABLE, NULL, NULL);
        lab_add_charts(&lab, &run);
    }
    lab_close(&lab);
    return done;
}
