/* The charts that only a line has. */
#include "compare/line/line.h"

enum { SAMPLES = 1500 };

static struct vector shown(const struct job *job, struct vector point) {
    return (struct vector){job_x_shown(job, point.x), job_y_shown(job, point.y)};
}

/* ---- The ground ---- */

/* Even samples, and between them a profile's own points. */
static GArray *trace_ground(const struct study *study, struct plot_range x) {
    const struct reference *model = ((const struct line_state *)study->state)->rounded.car;
    const struct reference_input *input = reference_input_of(model);
    GArray *outline = g_array_new(false, false, sizeof(struct vector));
    size_t next = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        double at = x.low + (x.high - x.low) * i / (double)SAMPLES;
        for (; next < input->point_count && input->points[next].x <= at; next++) {
            struct vector point = shown(study->job, input->points[next]);
            g_array_append_vals(outline, &point, i > 0);
        }
        struct vector sample =
            shown(study->job, (struct vector){at, reference_ground_at(model, at).height});
        g_array_append_vals(outline, &sample, next == 0 || input->points[next - 1].x != at);
    }
    return outline;
}

/* Adds a panel that holds the ground over `x`, and whatever its y range already holds. */
static void add_ground_panel(struct plot_figure *figure, const struct study *study,
                             struct plot_panel panel, struct plot_range x) {
    const struct job *job = study->job;
    g_autoptr(GArray) wanted = trace_ground(study, x);
    for (guint i = 0; i < wanted->len; i++) {
        plot_include(&panel.y.range, g_array_index(wanted, struct vector, i).y);
    }
    panel.x = (struct plot_axis){"Station",
                                 job->unit->name,
                                 {job_x_shown(job, x.low), job_x_shown(job, x.high)},
                                 .tight = true};
    panel.y = (struct plot_axis){"Elevation", job->unit->name, .range = panel.y.range};
    struct plot_range seen = plot_add_panel(figure, &panel);
    double scale = job_length_shown(job, 1);
    double zero = job_x_shown(job, 0);
    g_autoptr(GArray) outline = trace_ground(
        study, (struct plot_range){(seen.low - zero) / scale, (seen.high - zero) / scale});
    const struct vector *points = (const void *)outline->data;
    plot_fill(figure, points, outline->len, -INFINITY, (struct plot_style){.colour = PLOT_EARTH});
    plot_line(figure, points, outline->len, (struct plot_style){.colour = PLOT_INK, .width = 1});
}

static void draw_car(struct plot_figure *figure, const struct job *job,
                     const struct judge_claim *car, struct plot_style style) {
    struct vector axles[] = {shown(job, car->rear), shown(job, car->front)};
    plot_line(figure, axles, COUNT_OF(axles), style);
    style.label = NULL;
    plot_circle(figure, axles[0], job_length_shown(job, job->unrounded.radius), style);
    plot_circle(figure, axles[1], job_length_shown(job, job->unrounded.front_radius), style);
}

static void draw_worst(struct plot_figure *figure, const struct study *study,
                       const struct score *score, struct plot_panel panel) {
    const struct job *job = study->job;
    struct judge_claim cars[2];
    struct reference_pose exact = worst_pose(study, score, &cars[1]);
    cars[0] = judge_claim_of(&exact);
    g_autofree char *title =
        g_strdup_printf("%s: %s LSB", score->name, figure_text(score->worst).text);
    panel.title = title;
    panel.aspect = PLOT_TRUE_SCALE;
    panel.y.range = plot_empty_range();
    struct plot_range x = plot_empty_range();
    double margin =
        fmax(job->unrounded.radius, job->unrounded.front_radius) + job->unrounded.wheelbase / 20;
    for (int i = 0; i < 4; i++) {
        const struct judge_claim *car = &cars[i / 2];
        struct vector centre = i % 2 ? car->front : car->rear;
        for (int side = -1; side <= 1 && car->placed; side += 2) {
            plot_include(&x, centre.x + side * margin);
            plot_include(&panel.y.range, job_y_shown(job, centre.y + side * margin));
        }
    }
    if (x.low < x.high) {
        add_ground_panel(figure, study, panel, x);
    }
    const struct plot_style styles[] = {
        {PLOT_GREY, .width = 4, .transparency = 0.5, .label = "exact"},
        {PLOT_BLUE, .label = score->name}};
    for (int i = 0; i < 2; i++) {
        if (cars[i].placed) {
            draw_car(figure, job, &cars[i], styles[i]);
        }
    }
}

static void draw_worst_poses(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct study *study = subject;
    panel.box.width /= study->has_file ? 1 : 2;
    draw_worst(figure, study, &study->scores[study->subject], panel);
    panel.box.left = panel.box.width;
    if (!study->has_file) {
        draw_worst(figure, study, &study->scores[METHOD_FLOAT], panel);
    }
}

static void draw_ground(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct study *study = subject;
    const struct job *job = study->job;
    struct reference *model = ((const struct line_state *)study->state)->rounded.car;
    struct plot_range x = plot_empty_range();
    for (size_t i = 0; i < study->count; i++) {
        plot_include(&x, isnan(study->abscissae[i]) ? NAN : study_keys(study, i)[0]);
    }
    if (job->request.by == BY_DISTANCE) {
        x = (struct plot_range){
            reference_place(model, REFERENCE_BY_DISTANCE, x.low).rear.centre.x,
            reference_place(model, REFERENCE_BY_DISTANCE, x.high).rear.centre.x};
    }
    panel.y.range = plot_empty_range();
    add_ground_panel(
        figure, study, panel,
        (struct plot_range){x.low - job->unrounded.radius,
                            x.high + job->unrounded.radius + job->unrounded.wheelbase});
    struct judge_claim claim;
    struct reference_pose worst = worst_pose(study, &study->scores[study->subject], &claim);
    if (worst.reachable) {
        plot_callout(figure, shown(job, worst.rear.contact), "worst pose", PLOT_RED);
    }
}

/* ---- The methods ---- */

static void draw_rounds(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    const struct study *study = subject;
    struct line_state *line = study->state;
    struct judge_claim claim;
    struct reference_pose exact = worst_pose(study, &study->scores[study->subject], &claim);
    panel.x = (struct plot_axis){.name = "Round", .range = {0, 25}, .whole = true};
    panel.y = (struct plot_axis){"Miss", "LSB", {0.1, 1e6}, .log = true};
    plot_add_panel(figure, &panel);
    for (int method = 0; method <= METHOD_FLOAT && exact.reachable; method++) {
        g_autoptr(GArray) misses = g_array_new(false, false, sizeof(struct vector));
        struct attempt attempt = attempt_prepare(&line->contest, method, &exact);
        attempt_trace(&line->contest, method, &attempt, misses);
        struct vector *points = (void *)misses->data;
        for (guint i = 0; i < misses->len; i++) {
            points[i].y = fmax(points[i].y, panel.y.range.low);
        }
        struct plot_style style = {.colour = plot_series_colour((size_t)method)};
        plot_markers(figure, points, misses->len, style);
        style.label = line_methods[method].name;
        plot_line(figure, points, misses->len, style);
    }
}

static void draw_growth(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    static const int methods[] = {METHOD_FAST, METHOD_BISECT, METHOD_NEWTON, METHOD_FLOAT,
                                  GROWTH_IDEAL_FLOAT};
    const struct line_state *line = ((const struct study *)subject)->state;
    struct vector lines[COUNT_OF(methods)][GROWTH_STEPS - 1]; /* the origin has no logarithm */
    panel.x = (struct plot_axis){"Distance", "m", {10, 50000}, .log = true, .tight = true};
    panel.y = (struct plot_axis){"Error", "LSB", plot_empty_range(), .log = true};
    for (size_t row = 0; row < COUNT_OF(methods); row++) {
        for (int step = 1; step < GROWTH_STEPS; step++) {
            double error = line->growth[methods[row]][step];
            lines[row][step - 1] =
                (struct vector){growth_distances[step], error < 0.01 ? 0.01 : error};
            plot_include(&panel.y.range, lines[row][step - 1].y);
        }
    }
    plot_add_panel(figure, &panel);
    for (size_t row = 0; row < COUNT_OF(methods); row++) {
        bool is_ideal = methods[row] == GROWTH_IDEAL_FLOAT;
        plot_line(figure, lines[row], GROWTH_STEPS - 1,
                  (struct plot_style){is_ideal ? PLOT_INK : plot_series_colour(row),
                                      .dashed = is_ideal,
                                      .label = is_ideal ? "ideal float" : line_methods[row].name});
    }
}

void line_chart(struct study *study) {
    struct results *results = study->results;
    bool has_positions = false;
    for (size_t i = 0; i < study->count; i++) {
        has_positions |= !isnan(study->abscissae[i]);
    }
    if (!results->choices->report || !has_positions) {
        return;
    }
    results_chart(results, "The ground", "Heights are stretched to fill the chart.", draw_ground,
                  study);
    study_chart(study, (struct plot_axis){.name = "Position",
                                          .unit = study->job->unit->name,
                                          .tight = study->count > 1});
    if (((const struct line_state *)study->state)->has_linkage) {
        return;
    }
    if (isfinite(study->scores[study->subject].worst)) {
        results_chart(results, "The worst pose",
                      "Wheels are round here, so a small error hides under the exact pose.",
                      draw_worst_poses, study);
    }
    if (!study->has_file) {
        results_chart(
            results, "Round by round",
            "At the chosen solver's worst position: how far each trial front wheel is from one "
            "wheelbase. Misses under 0.1 LSB are drawn at that. The fast solver's last dot is "
            "its answer, which it works out with no further trial.",
            draw_rounds, study);
        results_chart(
            results, "Far from the origin",
            "Q16.16 has the same step everywhere, while that of float grows with the distance.",
            draw_growth, study);
    }
}
