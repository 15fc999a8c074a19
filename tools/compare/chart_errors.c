/* The charts of errors. */
#include "compare/charts.h"

#include <math.h>

enum { MOST_DOTS = 600, BINS = 40 };

#define LEAST_SHOWN 0.01 /* LSB, on a logarithmic axis */

static struct plot_panel panel_for(const struct comparison *study, size_t index) {
    double width = study->score_count == 1 ? CHART_WIDTH : CHART_WIDTH / 2.0;
    size_t row = index / 2;
    return (struct plot_panel){
        .box = {(double)(index % 2) * width, (double)row * CHART_ROW, width, CHART_ROW},
        .title = study->scores[index].name};
}

static struct plot_style style_for(size_t index) {
    return (struct plot_style){.colour = plot_series_colour(index)};
}

static double position_shown(const struct comparison *study, size_t index) {
    const struct job *job = study->job;
    double metres = (double)study_position(study, index) * REFERENCE_LSB;
    return job->request.by == BY_DISTANCE ? job_length_shown(job, metres)
                                          : job_x_shown(job, metres);
}

/* The worst of each run of positions, so that no spike is lost. Returns how many. */
static size_t thin_out(const struct comparison *study, const float *errors,
                       struct vector dots[MOST_DOTS]) {
    size_t run = (study->count + MOST_DOTS - 1) / MOST_DOTS;
    size_t count = 0;
    for (size_t first = 0; first < study->count; first += run) {
        size_t worst = first;
        for (size_t i = first; i < first + run && i < study->count; i++) {
            if (errors[i] > errors[worst] || isnan(errors[worst])) {
                worst = i;
            }
        }
        if (isfinite(errors[worst])) {
            dots[count++] = (struct vector){position_shown(study, worst), errors[worst]};
        }
    }
    return count;
}

void chart_errors_along(struct plot_figure *figure, struct comparison *study) {
    for (size_t index = 0; index < study->score_count; index++) {
        struct vector dots[MOST_DOTS];
        size_t count = thin_out(study, study->scores[index].errors.values, dots);
        struct plot_panel panel = panel_for(study, index);
        panel.x = (struct plot_axis){
            .name = "Position", .unit = study->job->unit->name, .range = plot_empty_range()};
        panel.y = (struct plot_axis){.name = "Error", .unit = "LSB", .range = {0, 1}};
        for (size_t i = 0; i < count; i++) {
            plot_include(&panel.x.range, dots[i].x);
            plot_include(&panel.y.range, dots[i].y);
        }
        panel.x.tight = count > 1;
        plot_add_panel(figure, &panel);
        struct plot_style style = style_for(index);
        style.width = 2.2;
        plot_markers(figure, dots, count, style);
    }
}

void chart_histograms(struct plot_figure *figure, struct comparison *study) {
    /* One scale for all, so that they can be compared. */
    struct plot_range errors = {LEAST_SHOWN, 10};
    for (size_t index = 0; index < study->score_count; index++) {
        plot_include(&errors, fmax(study->scores[index].errors.worst, LEAST_SHOWN));
    }
    double decades = ceil(log10(errors.high / errors.low));
    double edges[BINS + 1];
    for (int i = 0; i <= BINS; i++) {
        edges[i] = errors.low * pow(10, decades * i / BINS);
    }

    for (size_t index = 0; index < study->score_count; index++) {
        const struct series *series = &study->scores[index].errors;
        struct plot_panel panel = panel_for(study, index);
        panel.x = (struct plot_axis){.name = "Error", .unit = "LSB", .range = errors, .log = true};
        panel.y = (struct plot_axis){.name = "Poses", .unit = "%", .range = {0, 1}};
        double shares[BINS] = {0};
        for (size_t i = 0; i < study->count; i++) {
            if (isnan(series->values[i])) {
                continue;
            }
            double bin = log10(fmax(series->values[i] / errors.low, 1)) / decades * BINS;
            double *share = &shares[(size_t)fmin(bin, BINS - 1)];
            *share += 100 / (double)series->count;
            plot_include(&panel.y.range, *share);
        }
        plot_add_panel(figure, &panel);
        plot_histogram(figure, edges, shares, BINS, style_for(index));
    }
}

void chart_convergence(struct plot_figure *figure, struct comparison *study) {
    trundle_q48 position = study_position(study, study->subject->errors.worst_index);
    struct reference_pose exact = contest_exact(&study->contest, position);
    for (size_t index = 0; index < study->score_count; index++) {
        struct round_trace trace;
        struct attempt attempt =
            attempt_prepare(&study->contest, (enum method)index, position, &exact);
        attempt_trace(&study->contest, (enum method)index, &attempt, &trace);

        struct plot_panel panel = panel_for(study, index);
        panel.x = (struct plot_axis){.name = "Round", .range = {0, 20}, .whole = true};
        panel.y =
            (struct plot_axis){.name = "Miss", .unit = "LSB", .range = {0.1, 1e6}, .log = true};
        struct vector points[TRACE_MOST_ROUNDS];
        for (size_t i = 0; i < trace.count; i++) {
            points[i] = (struct vector){(double)i + 1, fmax(trace.misses[i], panel.y.range.low)};
            plot_include(&panel.x.range, points[i].x);
            plot_include(&panel.y.range, points[i].y);
        }
        plot_add_panel(figure, &panel);
        plot_line(figure, points, trace.count, style_for(index));
        if (index != METHOD_SCAN) {
            plot_markers(figure, points, trace.count, style_for(index));
        }
    }
}

void chart_growth(struct plot_figure *figure, struct comparison *study) {
    /* A logarithmic axis has no place for step 0, the origin. */
    enum { SHOWN = GROWTH_STEPS - 1 };
    struct vector lines[GROWTH_ROWS][SHOWN];
    struct plot_panel panel = {
        .box = {0, 0, CHART_WIDTH, 2 * CHART_ROW},
        .title = "Worst error, by distance from the origin",
        .x = {.name = "Distance", .unit = "m", .range = {10, 50000}, .log = true, .tight = true},
        .y = {.name = "Error", .unit = "LSB", .range = plot_empty_range(), .log = true}};
    for (int row = 0; row < GROWTH_ROWS; row++) {
        for (int i = 0; i < SHOWN; i++) {
            double error = study->growth.errors[row][i + 1];
            lines[row][i] =
                (struct vector){growth_distances[i + 1], error < LEAST_SHOWN ? LEAST_SHOWN : error};
            plot_include(&panel.y.range, lines[row][i].y);
        }
    }
    plot_add_panel(figure, &panel);
    for (int row = 0; row < GROWTH_ROWS; row++) {
        struct plot_style style = row == GROWTH_IDEAL_FLOAT
                                      ? (struct plot_style){.colour = PLOT_INK, .dashed = true}
                                      : style_for((size_t)row);
        plot_markers(figure, lines[row], SHOWN, style);
        style.label = growth_row_name(row);
        plot_line(figure, lines[row], SHOWN, style);
    }
}
