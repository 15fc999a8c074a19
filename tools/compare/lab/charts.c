#include "compare/lab/lab.h"

#include "compare/line/line.h"

#define MICROMETRES "\u00b5m"

/* From LSB, and no less than a nanometre, for the sake of logarithms. */
static double error_shown(double error) {
    return isnan(error) ? NAN : fmax(error * MICROMETRES_PER_LSB, 0.001);
}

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
    if (will_do(view->lab, &run) && 2 * run.worst > view->lab->limit) { /* too near to be sure */
        run = run_port(view->lab, format, table, NULL, NULL);
    }
    struct vector point = {x, error_shown(run.worst)};
    curve->fitting[curve->count] = run.overflows ? (struct vector){NAN, NAN} : point;
    curve->overflowing[curve->count++] = run.overflows ? point : (struct vector){NAN, NAN};
}

static void draw_curves(struct plot_figure *figure, struct plot_panel panel,
                        const struct lab_view *view, const struct lab_curve *curves, size_t count) {
    panel.y = (struct plot_axis){"Worst error", MICROMETRES, plot_empty_range(), .log = true};
    plot_include(&panel.y.range, error_shown(view->lab->limit));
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
    chart_limit(figure, error_shown(view->lab->limit));
}

static void draw_fractions(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct lab_view *view = subject;
    const struct port_run *run = view->subject;
    const int widths[] = {32, run->format.bits < 32 ? run->format.bits : 16};
    struct lab_curve curves[COUNT_OF(widths)] = {0};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        snprintf(curves[i].label, sizeof curves[i].label, "%d bits in all", widths[i]);
        for (int fraction = 1; fraction < widths[i]; fraction++) {
            add_to_curve(view, &curves[i], fraction,
                         q_format(widths[i] - fraction, fraction, view->lab->rounds_down),
                         run->table);
        }
    }
    panel.x =
        (struct plot_axis){.name = "Fraction bits", .range = {0, 32}, .tight = true, .whole = true};
    draw_curves(figure, panel, view, curves, COUNT_OF(widths));
    if (!run->format.digits) {
        plot_callout(figure, (struct vector){run->format.fraction, error_shown(run->worst)},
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
    double *errors = g_new(double, lab->count);
    struct vector *points = g_new0(struct vector, lab->count);
    struct port_run run = run_port(lab, view->subject->format, view->subject->table, NULL, errors);
    for (size_t i = 0; i < lab->count; i++) {
        points[i] = (struct vector){position_shown(lab->job, lab->positions[i].position),
                                    error_shown(errors[i])};
    }
    panel.x = (struct plot_axis){"Position",
                                 lab->job->unit->name,
                                 {points[0].x, points[lab->count - 1].x},
                                 .tight = lab->count > 1};
    panel.y = (struct plot_axis){"Error", MICROMETRES,
                                 .range = {0, 1.05 * error_shown(fmax(run.worst, lab->limit))}};
    plot_add_panel(figure, &panel);
    plot_line(figure, points, lab->count,
              (struct plot_style){PLOT_BLUE, 0.6, .label = run.format.name});
    chart_limit(figure, error_shown(lab->limit));
    plot_callout(figure, points[run.worst_index], "worst", PLOT_INK);
    if (run.overflows > 0) {
        plot_callout(figure, points[run.overflow_index], "first overflow", PLOT_RED);
    }
    g_free(errors);
    g_free(points);
}

void lab_add_charts(const struct lab *lab, const struct port_run *subject) {
    struct lab_view view = {lab, subject};
    results_chart(lab->results, "The plain port: error against fraction bits",
                  "Each bit that goes to the fraction halves the range, so a line ends where its "
                  "format overflows.",
                  draw_fractions, &view);
    if (!job_has_profile(lab->job)) {
        results_chart(
            lab->results, "The plain port: error against the size of its table",
            "Twice the entries leave a quarter of the table's error, until the rest outweighs it.",
            draw_tables, &view);
    }
    if (lab->results->choices->numbers) {
        results_chart(lab->results, "The plain port: error along the ground",
                      "In the format that the answer names.", draw_along, &view);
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
