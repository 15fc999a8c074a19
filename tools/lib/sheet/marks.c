/* What every kind of drawing is made of, and the chart of gaps that they share. */
#include "lib/sheet/easel.h"

void *easel_keep(struct easel *easel, void *block) {
    g_ptr_array_add(easel->blocks, block);
    return block;
}

struct polyline easel_keep_line(struct easel *easel, struct polyline line) {
    easel_keep(easel, line.points);
    return line;
}

void polyline_include(const struct polyline *line, struct plot_range *x, struct plot_range *y) {
    for (size_t i = 0; i < line->count; i++) {
        plot_include(x, line->points[i].x);
        plot_include(y, line->points[i].y);
    }
}

bool report_shows(const struct report *report, enum gap_side side) {
    return isfinite(report_least(report, side)->value) &&
           (side != GAP_UNDER || report->foremost == GAP_UNDER);
}

struct plot_axis length_axis(const struct easel *easel, const char *name, struct plot_range range,
                             int64_t origin) {
    const struct unit *unit = easel->job->unit;
    return (struct plot_axis){name, unit->name, range, (double)origin,
                              .size = unit_in_metres(unit)};
}

struct plot_axis station_axis(const struct easel *easel, const char *name, struct plot_range x) {
    struct plot_axis axis = length_axis(easel, name, x, easel->job->origin_x);
    axis.tight = true;
    axis.hundreds = unit_is_foot(easel->job->unit);
    return axis;
}

struct plot_axis level_axis(const struct easel *easel, struct plot_range y) {
    return length_axis(easel, "Level", y, easel->job->origin_y);
}

struct plot_style direction_style(enum sweep_direction direction) {
    if (direction == SWEEP_FORWARD) {
        return (struct plot_style){.colour = PLOT_BLUE, .width = 1.4, .label = "Forward"};
    }
    return (struct plot_style){.colour = PLOT_ORANGE, .width = 0.9, .label = "Backward"};
}

void mark_line(struct easel *easel, struct polyline line, struct plot_style style) {
    if (line.count > 0) {
        plot_line(easel->figure, line.points, line.count, style);
    }
}

void mark_dot(struct easel *easel, struct vector at, uint32_t colour, double width,
              const char *label) {
    plot_markers(easel->figure, &at, 1, (struct plot_style){colour, width, .label = label});
}

void mark_ground(struct easel *easel, struct polyline line, const char *label) {
    plot_fill(easel->figure, line.points, line.count, -INFINITY,
              (struct plot_style){.colour = PLOT_EARTH, .transparency = 0.25, .label = label});
    mark_line(easel, line, (struct plot_style){.colour = PLOT_INK, .width = 0.9});
}

void mark_ceiling(struct easel *easel, struct polyline line, const char *label) {
    if (line.count > 0) {
        plot_fill(easel->figure, line.points, line.count, INFINITY,
                  (struct plot_style){.colour = PLOT_GREY, .transparency = 0.7, .label = label});
        mark_line(easel, line, (struct plot_style){.colour = PLOT_INK, .width = 0.9});
    }
}

void mark_worst(struct easel *easel, enum gap_side side, struct vector at, struct phrase words) {
    uint32_t colour = report_fails(easel->report, side) ? PLOT_RED : PLOT_GREEN;
    mark_dot(easel, at, colour, 4.5, NULL);
    plot_callout(easel->figure, at, words.text, colour);
}

struct phrase scale_phrase(struct vector ratio) {
    return ratio.x == ratio.y ? phrase("1:%g", ratio.x)
                              : phrase("1:%g along, 1:%g up", ratio.x, ratio.y);
}

double round_ratio(struct easel *easel, double ratio) {
    double step = easel->job->unit->is_imperial ? 12 : 1;
    return step * plot_round_ratio(greater(ratio, 0.1) / step);
}

/* ---- The chart of gaps ---- */

void draw_gaps(struct easel *easel, enum gap_side side, struct plot_box box) {
    static const char *const names[GAP_SIDES] = {"Clearance", "Headroom", "Gap to the walls"};
    const struct report *report = easel->report;
    struct polyline traces[SWEEP_DIRECTIONS] = {{0}};
    for (size_t i = 0; i < report->drive_count; i++) {
        traces[i] = easel->kind->trace_gaps(easel, side, &report->drives[i]);
    }
    double wanted = report->margins[side];
    bool is_coarse = (report->to - report->from) / (double)traces->count >
                     rounded_metres(report->job->rig->vehicle.sizes.wheelbase) / 50;
    struct phrase title =
        phrase("%s%s%s", names[side], side == GAP_BESIDE ? "" : " along the drive",
               is_coarse ? ": even samples, and the worst poses" : "");
    struct plot_panel panel = {
        .box = box,
        .title = title.text,
        .x = station_axis(easel, easel->kind->station_name,
                          (struct plot_range){report->from, report->to}),
        .y = {"Gap",
              report->units.gap->name,
              {0, wanted},
              .size = unit_in_metres(report->units.gap)},
    };
    for (const struct polyline *trace = traces; trace < traces + report->drive_count; trace++) {
        for (size_t i = 0; i < trace->count; i++) {
            plot_include(&panel.y.range, 1.02 * trace->points[i].y);
        }
    }
    struct plot_range x = plot_add_panel(easel->figure, &panel);
    struct vector limit[] = {{x.low, wanted}, {x.high, wanted}};
    plot_fill(easel->figure, limit, 2, -INFINITY,
              (struct plot_style){.colour = PLOT_RED, .transparency = 0.92});
    for (size_t i = 0; i < report->drive_count; i++) {
        struct plot_style style = direction_style(report->drives[i].direction);
        style.label = report->names_directions ? style.label : "Least gap";
        mark_line(easel, traces[i], style);
    }
    plot_level(easel->figure, wanted,
               (struct plot_style){.colour = PLOT_RED,
                                   .width = 0.8,
                                   .dashed = true,
                                   .label = wanted > 0 ? "Wanted" : NULL});
    const struct finding *least = report_least(report, side);
    mark_worst(easel, side, (struct vector){least->station, least->value},
               gap_phrase(&report->units, least->value));
}
