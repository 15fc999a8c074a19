/* The panels that show the whole drive: the underside's envelope, and clearance against station. */
#include "cli/check_drawing.h"

#include <math.h>
#include <stdlib.h>

enum { TRACED = 6000, COLUMNS = 1500 };

/* Over more wheelbases than this an envelope is too fine to see, so a part of it is drawn. */
enum { ENVELOPE_WHEELBASES = 30 };

struct trace {
    struct sweep_pose *poses;
    size_t count;
};

struct traces {
    struct trace of[SWEEP_DIRECTIONS];
};

static void free_traces(struct traces *traces) {
    free(traces->of[SWEEP_FORWARD].poses);
    free(traces->of[SWEEP_BACKWARD].poses);
}

/* Even steps would miss the sharpest dips, so the worst pose near each step stands in for it. */
static void keep_if_worse(struct trace *trace, const struct sweep_request *range,
                          const struct sweep_pose *pose) {
    double share = (pose->rear.x - range->from) / (range->to - range->from);
    if (!(share >= 0 && share <= 1)) {
        return;
    }
    struct sweep_pose *nearest = &trace->poses[lround(share * (TRACED - 1))];
    if (pose->clearance < nearest->clearance) {
        *nearest = *pose;
    }
}

static bool make_traces(const struct check_result *check, const struct sweep_request *range,
                        struct traces *traces) {
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        struct trace *trace = &traces->of[direction];
        const struct sweep_drive *drive = &check->sweep.drives[direction];
        if (!range->drives[direction]) {
            continue;
        }
        *trace = (struct trace){calloc(TRACED, sizeof *trace->poses), TRACED};
        struct diagnostics diagnostics = {0};
        if (!trace->poses) {
            return fail("out of memory");
        }
        if (!sweep_trace(range, SWEEP_UNDER, direction, trace->poses, TRACED, &diagnostics)) {
            return print_diagnostics(&diagnostics, false);
        }
        for (size_t i = 0; i < drive->under.stretch_count; i++) {
            keep_if_worse(trace, range, &drive->under.stretches[i].worst);
        }
        keep_if_worse(trace, range, &drive->under.worst);
    }
    return true;
}

/* ---- The envelope ---- */

static double column_x(struct plot_range x, size_t column) {
    return x.low + (x.high - x.low) * (double)column / (COLUMNS - 1);
}

static void lower_to_edge(double *envelope, struct plot_range x, struct vector a, struct vector b) {
    double per_metre = (COLUMNS - 1) / (x.high - x.low);
    long first = lround((fmin(a.x, b.x) - x.low) * per_metre);
    long last = lround((fmax(a.x, b.x) - x.low) * per_metre);
    for (long i = first < 0 ? 0 : first; i <= last && i < COLUMNS; i++) {
        double share = fmax(0, fmin((column_x(x, (size_t)i) - a.x) / (b.x - a.x), 1));
        envelope[i] = fmin(envelope[i], a.y + share * (b.y - a.y));
    }
}

/* The lowest that the underside comes in each column, or INFINITY where it never passes. */
static void sweep_out(const struct drawing *drawing, const struct trace *trace, struct plot_range x,
                      double *envelope, struct plot_range *y) {
    for (size_t i = 0; i < COLUMNS; i++) {
        envelope[i] = INFINITY;
    }
    for (size_t i = 0; i < trace->count; i++) {
        for (uint32_t corner = 1; corner < drawing->job->scene->vehicle.underside_count; corner++) {
            lower_to_edge(envelope, x, corner_of_underside(drawing, &trace->poses[i], corner - 1),
                          corner_of_underside(drawing, &trace->poses[i], corner));
        }
    }
    for (size_t i = 0; i < COLUMNS; i++) {
        plot_include(y, envelope[i]);
    }
}

/* Marks the ground wherever an envelope comes within the margin of it. */
static void draw_scraped_ground(const struct drawing *drawing, struct plot_range x,
                                const double *forward, const double *backward) {
    const struct check_result *check = drawing->check;
    if (check->sweep.drives[check->sweep.worst_direction].under.stretch_count == 0) {
        return;
    }
    struct vector line[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        struct vector ground = {column_x(x, i), ground_height(drawing, column_x(x, i))};
        bool scraped = fmin(forward[i], backward[i]) < ground.y + check->request.margin;
        line[i] = scraped ? shown(drawing, ground) : (struct vector){NAN, NAN};
    }
    plot_line(
        drawing->figure, line, COLUMNS,
        (struct plot_style){.colour = PLOT_RED,
                            .width = 2.2,
                            .label = check->request.margin > 0 ? "Within the margin" : "Scraped"});
}

static void draw_walls(const struct drawing *drawing, struct plot_range x) {
    struct vector tops[COLUMNS];
    size_t count = 0;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_drive *drive = &drawing->check->sweep.drives[direction];
        for (size_t i = 0; i < drive->wall_count && count < COLUMNS; i++) {
            double at = drive->walls[i].x;
            if (at >= x.low && at <= x.high) {
                tops[count++] = shown(drawing, (struct vector){at, ground_height(drawing, at)});
            }
        }
    }
    if (count > 0) {
        plot_markers(
            drawing->figure, tops, count,
            (struct plot_style){.colour = PLOT_PURPLE, .width = 6, .label = "Wall that blocks"});
    }
}

static bool plot_envelopes(const struct drawing *drawing, struct plot_panel panel,
                           const struct traces *traces) {
    uint32_t corners = drawing->job->scene->vehicle.underside_count;
    struct plot_range x = plot_empty_range();
    struct plot_range y = plot_empty_range();
    const struct trace *worst = &traces->of[drawing->check->sweep.worst_direction];
    for (size_t i = 0; i < worst->count; i++) {
        plot_include(&x, worst->poses[i].rear.x);
    }
    const struct sweep_pose *pose = worst_pose(drawing->check);
    double air = metres_of(drawing->job->scene->vehicle.wheelbase) / 10;
    plot_include(&x, corner_of_underside(drawing, pose, 0).x);
    plot_include(&x, corner_of_underside(drawing, pose, corners - 1).x);
    x = (struct plot_range){x.low - air, x.high + air};

    double envelopes[SWEEP_DIRECTIONS][COLUMNS];
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        sweep_out(drawing, &traces->of[direction], x, envelopes[direction], &y);
    }
    if (!add_section(drawing, panel, x, y)) {
        return false;
    }
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        struct vector line[COLUMNS];
        for (size_t i = 0; i < COLUMNS; i++) {
            line[i] = shown(drawing, (struct vector){column_x(x, i), envelopes[direction][i]});
        }
        if (traces->of[direction].count > 0) {
            plot_line(drawing->figure, line, COLUMNS, direction_style(direction));
        }
    }
    draw_scraped_ground(drawing, x, envelopes[SWEEP_FORWARD], envelopes[SWEEP_BACKWARD]);
    draw_walls(drawing, x);
    return true;
}

bool draw_envelope(const struct drawing *drawing, struct plot_box box) {
    struct sweep_request range = drawing->check->request;
    struct plot_panel panel = {
        .box = box, .title = "The lowest that the underside sweeps", .aspect = PLOT_EXAGGERATED};
    double longest = ENVELOPE_WHEELBASES * metres_of(drawing->job->scene->vehicle.wheelbase);
    if (range.to - range.from > longest) {
        double start = worst_pose(drawing->check)->rear.x - longest / 2;
        range.from = fmax(range.from, fmin(start, range.to - longest));
        range.to = range.from + longest;
        panel.title = "The lowest that the underside sweeps, near the worst pose";
    }
    struct traces traces = {0};
    bool drawn =
        make_traces(drawing->check, &range, &traces) && plot_envelopes(drawing, panel, &traces);
    free_traces(&traces);
    return drawn;
}

/* ---- Clearance against station ---- */

static struct vector clearance_point(const struct drawing *drawing, const struct sweep_pose *pose) {
    return (struct vector){job_x_shown(drawing->job, pose->rear.x),
                           gap_shown(drawing->units, pose->clearance)};
}

static void plot_clearances(const struct drawing *drawing, struct plot_box box,
                            const struct traces *traces) {
    const struct job *job = drawing->job;
    const struct sweep_request *request = &drawing->check->request;
    double margin = gap_shown(drawing->units, request->margin);
    struct plot_panel panel = {
        .box = box,
        .title = "Clearance along the drive",
        .x = {"Station of the rear axle",
              job->unit->name,
              {job_x_shown(job, request->from), job_x_shown(job, request->to)},
              .tight = true},
        .y = {.name = "Least gap", .unit = drawing->units->gap->name, .range = {0, margin}},
    };
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        for (size_t i = 0; i < traces->of[direction].count; i++) {
            plot_include(&panel.y.range,
                         1.02 * clearance_point(drawing, &traces->of[direction].poses[i]).y);
        }
    }
    double step = (request->to - request->from) / (TRACED - 1);
    if (step > metres_of(job->scene->vehicle.wheelbase) / 50) {
        panel.title = "Clearance along the drive: even samples, the worst pose and the scrapes";
    }
    struct plot_range x = plot_add_panel(drawing->figure, &panel);
    struct vector limit[] = {{x.low, margin}, {x.high, margin}};
    plot_fill(drawing->figure, limit, 2, -INFINITY,
              (struct plot_style){.colour = PLOT_RED, .transparency = 0.92});
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct trace *trace = &traces->of[direction];
        struct vector line[TRACED];
        for (size_t i = 0; i < trace->count; i++) {
            line[i] = clearance_point(drawing, &trace->poses[i]);
        }
        if (trace->count > 0) {
            plot_line(drawing->figure, line, trace->count, direction_style(direction));
        }
    }
    plot_level(drawing->figure, margin,
               (struct plot_style){.colour = PLOT_RED,
                                   .width = 0.8,
                                   .dashed = true,
                                   .label = margin > 0 ? "Margin" : "Touching"});
    const struct sweep_pose *worst = worst_pose(drawing->check);
    mark_worst(drawing, clearance_point(drawing, worst),
               gap_phrase(drawing->units, worst->clearance));
}

bool draw_clearance(const struct drawing *drawing, struct plot_box box) {
    struct traces traces = {0};
    bool drawn = make_traces(drawing->check, &drawing->check->request, &traces);
    if (drawn) {
        plot_clearances(drawing, box, &traces);
    }
    free_traces(&traces);
    return drawn;
}
