/* The plain port's error against fraction bits, the table's size and the position. */
#include "compare/lab/lab.h"

#include "compare/line/line.h"

/* Errors in micrometres, down to a nanometre. Its first series is of overflows. */
static struct chart error_chart(const struct lab *lab, const char *title, const char *caption,
                                struct plot_axis x) {
    struct chart chart = {title,
                          caption,
                          x,
                          {"Worst error", "\u00b5m", .log = true},
                          .least = 0.001,
                          .limit = lab->limit * MICROMETRES_PER_LSB};
    chart_series(&chart, SERIES_DOTS, (struct plot_style){PLOT_RED, 5, .label = "overflows"});
    return chart;
}

/* Adds a survey's worst error to the latest line, or else to the overflows. */
static void add_run(const struct lab *lab, struct port_run run, double x, struct chart *chart) {
    run = run_port(lab, run.format, run.table, survey_with(lab, run.worst_at), NULL);
    if (is_near_limit(lab, &run)) {
        run = run_port(lab, run.format, run.table, lab->all, NULL);
    }
    double error = run.worst * MICROMETRES_PER_LSB;
    series_add(chart->series[chart->count - 1].points, x, run.overflows ? NAN : error);
    if (run.overflows) {
        series_add(chart->series[0].points, x, error);
    }
}

static void chart_fractions(const struct lab *lab, const struct port_run *subject) {
    struct chart chart = error_chart(
        lab, "The plain port: error against fraction bits",
        "Each dot is of a sample of the positions. Each bit that goes to the fraction halves the "
        "range, so a line ends where its format overflows.",
        (struct plot_axis){"Fraction bits", .range = {0, 32}, .tight = true, .whole = true});
    const int widths[] = {32, subject->format.bits < 32 ? subject->format.bits : 16};
    struct port_run run = *subject;
    char labels[COUNT_OF(widths)][32];
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        snprintf(labels[i], sizeof labels[i], "%d bits in all", widths[i]);
        chart_series(&chart, SERIES_DOTTED_LINE,
                     (struct plot_style){plot_series_colour(i), .label = labels[i]});
        for (int fraction = 1; fraction < widths[i]; fraction++) {
            run.format = q_format(widths[i] - fraction, fraction, lab->rounds_down);
            add_run(lab, run, fraction, &chart);
        }
    }
    if (!subject->format.digits) {
        struct vector point = {subject->format.fraction, subject->worst * MICROMETRES_PER_LSB};
        chart_callout(&chart, point, subject->format.name, PLOT_INK);
    }
    results_chart(lab->results, &chart);
}

static void chart_tables(const struct lab *lab, const struct port_run *subject) {
    struct chart chart = error_chart(
        lab, "The plain port: error against the size of its table",
        "Twice the entries leave a quarter of the table's error, until the rest outweighs it.",
        (struct plot_axis){"Entries in the table",
                           .range = {LEAST_TABLE - 1, 1.3 * (double)MOST_TABLE}, .log = true,
                           .tight = true});
    struct port_run runs[] = {*subject, *subject};
    runs[1].format = double_format;
    for (size_t i = 0; i < (runs[0].format.bits == runs[1].format.bits ? 1U : 2U); i++) {
        chart_series(&chart, SERIES_DOTTED_LINE,
                     (struct plot_style){plot_series_colour(i), .label = runs[i].format.name});
        for (runs[i].table = LEAST_TABLE; runs[i].table <= MOST_TABLE; runs[i].table *= 2) {
            add_run(lab, runs[i], runs[i].table, &chart);
        }
    }
    results_chart(lab->results, &chart);
}

static void chart_along(const struct lab *lab, const struct port_run *subject) {
    struct chart chart = error_chart(
        lab, "The plain port: error along the ground",
        "In the format that the answer names. The worst may lie between the positions drawn.",
        (struct plot_axis){"Position", lab->job->unit->name, .tight = lab->all.count > 1});
    chart.y = (struct plot_axis){"Error", chart.y.unit, .range = {0, chart.least}};
    run_port(lab, subject->format, subject->table, lab->all,
             chart_series(&chart, SERIES_LINE,
                          (struct plot_style){PLOT_BLUE, 0.6, .label = subject->format.name}));
    struct vector worst = {position_shown(lab->job, subject->worst_at.position),
                           subject->worst * MICROMETRES_PER_LSB};
    series_add_point(chart_series(&chart, SERIES_DOTS, (struct plot_style){PLOT_BLUE, .width = 4}),
                     worst);
    chart_callout(&chart, worst, "worst", PLOT_INK);
    if (subject->overflows > 0) {
        struct vector first = {position_shown(lab->job, subject->overflow_at.position), 0};
        chart_callout(&chart, first, "first overflow", PLOT_RED);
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
    bool done = lab_open(&lab, job, results);
    if (done && lab.all.count > 0) {
        struct port_run run = run_port(&lab, q_format(16, 16, false), USUAL_TABLE, lab.all, NULL);
        lab_add_charts(&lab, &run);
    }
    lab_close(&lab);
    return done;
}
