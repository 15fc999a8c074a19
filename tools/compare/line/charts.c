/* The charts that only a line has. */
#include "compare/line/line.h"

enum { SAMPLES = 1500, RIM_POINTS = 64 };

static struct vector shown(const struct job *job, struct vector point) {
    return (struct vector){job_x_shown(job, point.x), job_y_shown(job, point.y)};
}

/* A chart of `x`, whose ground goes on for `beyond` either way. That is even samples, and between
 * them a profile's own points. */
static struct chart ground_chart(const struct study *study, struct plot_range x, double beyond) {
    const struct job *job = study->job;
    const struct reference *model = line_of(study)->rounded.car;
    const struct reference_input *input = reference_input_of(model);
    struct chart chart = {.x = {"Station", job->unit->name, .tight = true},
                          .y = {"Elevation", .unit = job->unit->name}};
    chart.x.range = (struct plot_range){job_x_shown(job, x.low), job_x_shown(job, x.high)};
    GArray *ground = chart_series(&chart, SERIES_GROUND, (struct plot_style){PLOT_INK, .width = 1});
    size_t next = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        double at = x.low - beyond + (x.high - x.low + 2 * beyond) * i / (double)SAMPLES;
        for (; next < input->point_count && input->points[next].x <= at; next++) {
            if (i > 0) {
                series_add_point(ground, shown(job, input->points[next]));
            }
        }
        if (next == 0 || input->points[next - 1].x != at) {
            struct vector sample = {at, reference_ground_at(model, at).height};
            series_add_point(ground, shown(job, sample));
        }
    }
    return chart;
}

static void chart_ground(const struct study *study, struct plot_range x) {
    const struct job *job = study->job;
    struct reference *model = line_of(study)->rounded.car;
    if (job->request.by == BY_DISTANCE) {
        x.low = reference_place(model, REFERENCE_BY_DISTANCE, x.low).rear.centre.x;
        x.high = reference_place(model, REFERENCE_BY_DISTANCE, x.high).rear.centre.x;
    }
    x.low -= job->unrounded.radius;
    x.high += job->unrounded.radius + job->unrounded.wheelbase;
    struct chart chart = ground_chart(study, x, 0);
    chart.title = "The ground";
    chart.caption = "Heights are stretched to fill the chart.";
    struct reference_pose worst = worst_pose(study, &study->scores[study->subject]);
    if (worst.reachable) {
        chart_callout(&chart, shown(job, worst.rear.contact), "worst pose", PLOT_RED);
    }
    results_chart(study->results, &chart);
}

/* Each rim, and the line between the centres. */
static void add_car(struct chart *chart, const struct job *job, struct judge_claim car,
                    struct plot_style style) {
    const struct vector centres[] = {car.rear, car.front};
    const double radii[] = {job->unrounded.radius, job->unrounded.front_radius};
    GArray *line = chart_series(chart, SERIES_LINE, style);
    for (int wheel = 0; wheel < 2 && car.placed; wheel++) {
        for (int i = 0; i <= RIM_POINTS; i++) {
            struct vector spoke = {cos(2 * M_PI * i / (double)RIM_POINTS),
                                   sin(2 * M_PI * i / (double)RIM_POINTS)};
            series_add_point(line, shown(job, plus(centres[wheel], scaled(spoke, radii[wheel]))));
        }
        series_add(line, NAN, NAN);
    }
    for (int wheel = 0; wheel < 2 && car.placed; wheel++) {
        series_add_point(line, shown(job, centres[wheel]));
    }
}

static void chart_worst_pose(const struct study *study, const struct score *score) {
    const struct unrounded *sizes = &study->job->unrounded;
    struct reference_pose exact = worst_pose(study, score);
    if (!isfinite(score->worst)) {
        return;
    }
    struct judge_claim claim = score->method == METHOD_FILE
                                   ? claim_of_row(study, score->worst_index)
                                   : attempt_at(&line_of(study)->contest, score->method, &exact);
    const struct judge_claim cars[] = {judge_claim_of(&exact), claim};
    double margin = fmax(sizes->radius, sizes->front_radius) + sizes->wheelbase / 20;
    struct plot_range x = plot_empty_range();
    for (size_t i = 0; i < COUNT_OF(cars); i++) {
        plot_include(&x, cars[i].placed ? cars[i].rear.x : NAN);
        plot_include(&x, cars[i].placed ? cars[i].front.x : NAN);
    }
    struct chart chart = ground_chart(study, (struct plot_range){x.low - margin, x.high + margin},
                                      4 * (sizes->wheelbase + margin));
    g_autofree char *title = g_strdup_printf("The worst pose of %s: %s LSB", score->name,
                                             figure_text(score->worst).text);
    chart.title = title;
    chart.caption = "Wheels are round here, so a small error hides under the exact pose.";
    chart.aspect = PLOT_TRUE_SCALE;
    add_car(&chart, study->job, cars[0],
            (struct plot_style){PLOT_GREY, 4, .transparency = 0.5, .label = "exact"});
    add_car(&chart, study->job, cars[1], (struct plot_style){PLOT_BLUE, .label = score->name});
    results_chart(study->results, &chart);
}

static void chart_methods(const struct study *study) {
    struct line_state *line = line_of(study);
    struct reference_pose exact = worst_pose(study, &study->scores[study->subject]);
    struct chart rounds = {
        "Round by round",
        "At the chosen solver's worst position: how far each trial front wheel is from one "
        "wheelbase. Misses under 0.1 LSB are drawn at that. The fast solver's last dot is "
        "its answer, which it works out with no further trial.",
        {"Round", .range = {0, 25}, .whole = true},
        {"Miss", "LSB", {0.1, 1e6}, .log = true},
        .least = 0.1};
    struct chart growth = {
        "Far from the origin",
        "Q16.16 has the same step everywhere, while that of float grows with the distance.",
        {"Distance", "m", {10, 50000}, .log = true, .tight = true},
        {"Error", "LSB", .log = true},
        .least = 0.01};
    for (size_t i = 0; i < study->score_count; i++) {
        const struct score *score = &study->scores[i];
        bool is_ideal = score->method == METHOD_IDEAL;
        const struct plot_style style = {is_ideal ? PLOT_INK : plot_series_colour(i),
                                         .dashed = is_ideal, .label = score->name};
        if (score->method <= METHOD_FLOAT && exact.reachable) {
            attempt_trace(&line->contest, score->method, &exact,
                          chart_series(&rounds, SERIES_DOTTED_LINE, style));
        }
        if (score->method <= METHOD_FLOAT || is_ideal) {
            GArray *worst = chart_series(&growth, SERIES_LINE, style);
            for (int step = 1; step < GROWTH_STEPS; step++) { /* the origin has no logarithm */
                series_add(worst, growth_distances[step], line->growth[i][step]);
            }
        }
    }
    results_chart(study->results, &rounds);
    results_chart(study->results, &growth);
}

void chart_line(const struct study *study) {
    struct plot_range x = plot_empty_range();
    for (size_t i = 0; i < study->count; i++) {
        plot_include(&x, isnan(study->abscissae[i]) ? NAN : study_keys(study, i)[AT]);
    }
    if (x.low > x.high) {
        return;
    }
    chart_ground(study, x);
    study_chart(study,
                (struct plot_axis){"Position", study->job->unit->name, .tight = study->count > 1});
    if (!line_of(study)->has_linkage) {
        chart_worst_pose(study, &study->scores[study->subject]);
    }
    if (!line_of(study)->has_linkage && !study->has_file) {
        chart_worst_pose(study, &study->scores[METHOD_FLOAT]);
        chart_methods(study);
    }
}
