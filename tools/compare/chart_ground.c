/* The ground, with the worst poses drawn on it. */
#include "compare/charts.h"
#include "compare/summary.h"

#include <math.h>

enum { SAMPLES = 1500 };
#define OVERVIEW_HEIGHT 160.0

struct ground_trace {
    size_t count;
    struct vector points[2 * SAMPLES + 1];
};

static struct vector shown(const struct job *job, struct vector point) {
    return (struct vector){job_x_shown(job, point.x), job_y_shown(job, point.y)};
}

/* Even samples, and between them a profile's own points for as long as there is room. */
static void trace_ground(const struct comparison *study, struct plot_range x,
                         struct ground_trace *outline) {
    const struct reference *model = study->contest.model;
    const struct reference_input *input = reference_input_of(model);
    size_t next = 0;
    size_t end = input->point_count;
    while (next < end && input->points[next].x < x.low) {
        next++;
    }
    while (next < end && input->points[end - 1].x > x.high) {
        end--;
    }
    if (end - next > SAMPLES) {
        end = next;
    }
    outline->count = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        double at = x.low + (x.high - x.low) * i / (double)SAMPLES;
        for (; next < end && input->points[next].x <= at; next++) {
            outline->points[outline->count++] = shown(study->job, input->points[next]);
        }
        if (next == 0 || input->points[next - 1].x != at) {
            outline->points[outline->count++] =
                shown(study->job, (struct vector){at, reference_ground_at(model, at).height});
        }
    }
}

/* Adds a panel that holds the ground over `x`, and whatever its y range already holds. */
static void add_ground_panel(struct plot_figure *figure, const struct comparison *study,
                             struct plot_panel panel, struct plot_range x) {
    const struct job *job = study->job;
    struct ground_trace outline;
    trace_ground(study, x, &outline);
    for (size_t i = 0; i < outline.count; i++) {
        plot_include(&panel.y.range, outline.points[i].y);
    }
    panel.x = (struct plot_axis){.name = "Station",
                                 .unit = job->unit->name,
                                 .range = {job_x_shown(job, x.low), job_x_shown(job, x.high)},
                                 .tight = true};
    panel.y.name = "Elevation";
    panel.y.unit = job->unit->name;
    struct plot_range seen = plot_add_panel(figure, &panel);

    double scale = job_length_shown(job, 1);
    double zero = job_x_shown(job, 0);
    trace_ground(study, (struct plot_range){(seen.low - zero) / scale, (seen.high - zero) / scale},
                 &outline);
    plot_fill(figure, outline.points, outline.count, -INFINITY,
              (struct plot_style){.colour = PLOT_EARTH});
    plot_line(figure, outline.points, outline.count,
              (struct plot_style){.colour = PLOT_INK, .width = 1});
}

static void draw_car(struct plot_figure *figure, const struct job *job,
                     const struct judge_claim *car, struct plot_style style) {
    if (!car->placed) {
        return;
    }
    struct vector axles[] = {shown(job, car->rear), shown(job, car->front)};
    plot_line(figure, axles, COUNT_OF(axles), style);
    style.label = NULL;
    plot_circle(figure, axles[0], job_length_shown(job, job->unrounded.radius), style);
    plot_circle(figure, axles[1], job_length_shown(job, job->unrounded.front_radius), style);
    style.width = 4;
    plot_markers(figure, axles, COUNT_OF(axles), style);
}

static void include_car(const struct job *job, const struct judge_claim *car, struct plot_range *x,
                        struct plot_range *y) {
    double margin =
        fmax(job->unrounded.radius, job->unrounded.front_radius) + job->unrounded.wheelbase / 20;
    for (int side = -1; car->placed && side <= 1; side += 2) {
        plot_include(x, car->rear.x + side * margin);
        plot_include(x, car->front.x + side * margin);
        plot_include(y, job_y_shown(job, car->rear.y + side * margin));
        plot_include(y, job_y_shown(job, car->front.y + side * margin));
    }
}

static void draw_worst(struct plot_figure *figure, const struct comparison *study,
                       const struct score *score, struct plot_box box) {
    if (score->errors.count == 0) {
        return;
    }
    char title[100];
    snprintf(title, sizeof title, "Worst pose of %s: %s LSB",
             study->against ? "the file" : score->name, figure_text(score->errors.worst).text);
    struct plot_panel panel = {
        .box = box, .title = title, .y.range = plot_empty_range(), .aspect = PLOT_TRUE_SCALE};
    struct judge_claim exact = judge_claim_of(&score->worst_exact);
    struct plot_range x = plot_empty_range();
    include_car(study->job, &exact, &x, &panel.y.range);
    include_car(study->job, &score->worst_claim, &x, &panel.y.range);
    add_ground_panel(figure, study, panel, x);
    draw_car(figure, study->job, &exact,
             (struct plot_style){
                 .colour = PLOT_GREY, .width = 4, .transparency = 0.5, .label = "exact"});
    draw_car(figure, study->job, &score->worst_claim,
             (struct plot_style){.colour = plot_series_colour((size_t)(score - study->scores)),
                                 .label = score->name});
}

static void draw_overview(struct plot_figure *figure, struct comparison *study) {
    struct plot_range positions = plot_empty_range();
    for (size_t i = 0; i < study->count; i++) {
        plot_include(&positions, (double)study_position(study, i));
    }
    struct reference_pose first = contest_exact(&study->contest, (trundle_q48)positions.low);
    struct reference_pose last = contest_exact(&study->contest, (trundle_q48)positions.high);
    const struct unrounded *size = &study->job->unrounded;
    struct plot_range x = {(first.reachable ? first.rear.centre.x : first.position) - size->radius,
                           (last.reachable ? last.rear.centre.x : last.position) + size->radius +
                               size->wheelbase};
    struct plot_panel panel = {.box = {0, 0, CHART_WIDTH, OVERVIEW_HEIGHT},
                               .title = "The ground",
                               .y.range = plot_empty_range()};
    add_ground_panel(figure, study, panel, x);
    const struct reference_pose *worst = &study->subject->worst_exact;
    if (worst->reachable) {
        plot_callout(figure, shown(study->job, worst->rear.contact), "worst pose", PLOT_RED);
    }
}

void chart_ground(struct plot_figure *figure, struct comparison *study) {
    draw_overview(figure, study);
    struct plot_box box = {0, OVERVIEW_HEIGHT, study->against ? CHART_WIDTH : CHART_WIDTH / 2.0,
                           2 * CHART_ROW - OVERVIEW_HEIGHT};
    draw_worst(figure, study, study->subject, box);
    box.left = box.width;
    if (!study->against) {
        draw_worst(figure, study, &study->scores[METHOD_FLOAT], box);
    }
}
