/* The charts of errors. */
#include "compare/charts.h"

#include "compare/results/histogram.h"

#include <math.h>

enum { MOST_DOTS = 600 };

static struct plot_panel panel_for(const struct comparison *study, size_t index) {
    return page_panel(study->scores[index].name, index, study->score_count);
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
    struct named_series all[METHOD_COUNT];
    for (size_t i = 0; i < study->score_count; i++) {
        all[i] = (struct named_series){study->scores[i].name, &study->scores[i].errors};
    }
    draw_histograms(figure, all, study->score_count, study->count);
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
