/* The long section on paper, at a stated scale, with its labels and its band. */
#include "lib/sheet/easel.h"

/* Points. */
#define AIR 6 /* round the lines */
#define LABEL_SPACING 8
#define LONGEST_LABEL 78

#define MOST_STRETCH 10 /* of heights, unless more is asked for */

enum { MAX_LABELS = 400 };

static const struct plot_font label_font = {.colour = PLOT_INK,
                                            .size = 6.5,
                                            .align = PLOT_RIGHT,
                                            .angle = M_PI / 2,
                                            .max_width = LONGEST_LABEL};

static double least_ratio(double metres, double points) {
    return PLOT_POINTS_PER_METRE * metres / greater(points - 2 * AIR, 1);
}

static double long_section_least_ratio(struct easel *easel, double width) {
    struct plot_range stations = section_stations(easel);
    return least_ratio(stations.high - stations.low, width);
}

/* `least` holds the least ratios that fit. */
static bool choose_ratio(struct easel *easel, struct vector least, struct vector *ratio) {
    if (ratio->x == 0) {
        ratio->x = round_ratio(easel, greater(least.x, least.y));
        ratio->y = round_ratio(easel, greater(least.y, ratio->x / MOST_STRETCH));
        return true;
    }
    if (ratio->x >= least.x && ratio->y >= least.y) {
        return true;
    }
    struct vector fitting = {ratio->x >= least.x ? ratio->x : round_ratio(easel, least.x),
                             ratio->y >= least.y ? ratio->y : round_ratio(easel, least.y)};
    double both = greater(fitting.x, fitting.y);
    struct phrase advice =
        ratio->x == ratio->y ? phrase("1:%g", both) : phrase("1:%g,1:%g", fitting.x, fitting.y);
    return diag_fail(easel->diagnostics,
                     "at %s the long section is too %s for the sheet: give {scale} %s, a larger "
                     "{paper}, or a part with {from} and {to}",
                     scale_phrase(*ratio).text, ratio->x < least.x ? "long" : "tall", advice.text);
}

/* ---- Labels: upright along the top, each with a leader down to the ground ---- */

struct shown_labels {
    const char *texts[MAX_LABELS];
    struct vector points[MAX_LABELS];
    size_t count;
    double height; /* of the tallest */
};

static void gather_labels(struct easel *easel, struct plot_range stations, double width,
                          struct shown_labels *shown_labels) {
    const size_t count = labelled_profile(easel)->label_count;
    const struct profile_label *labels = labelled_profile(easel)->labels;
    size_t most = (size_t)lesser(width / LABEL_SPACING, (double)MAX_LABELS);
    size_t stride = count / (most + 1) + 1;
    for (size_t i = 0; i < count && shown_labels->count < most; i += stride) {
        struct vector point = label_point(easel, &labels[i]);
        if (point.x >= stations.low && point.x <= stations.high) {
            shown_labels->texts[shown_labels->count] = labels[i].text;
            shown_labels->points[shown_labels->count++] = point;
            shown_labels->height = greater(
                shown_labels->height, plot_text_width(easel->figure, labels[i].text, label_font));
        }
    }
}

static void draw_labels(struct easel *easel, const struct shown_labels *labels,
                        struct plot_box frame) {
    const struct plot_style leader = {.colour = PLOT_GREY, .width = 0.35};
    double places[MAX_LABELS];
    for (size_t i = 0; i < labels->count; i++) {
        places[i] = plot_project(easel->figure, labels->points[i]).x;
    }
    spread(places, labels->count, LABEL_SPACING, frame);
    for (size_t i = 0; i < labels->count; i++) {
        struct vector ground = plot_project(easel->figure, labels->points[i]);
        double length = plot_text(easel->figure, (struct vector){places[i] + 2.2, frame.top + 2},
                                  labels->texts[i], label_font);
        struct vector knee = {ground.x, frame.top + length + 9};
        plot_rule(easel->figure, (struct vector){places[i], knee.y - 5}, knee, leader);
        plot_rule(easel->figure, knee, ground, leader);
    }
}

/* ---- The panel ---- */

static void draw_climbs(struct easel *easel) {
    const char *label = "Blocks";
    for (size_t i = 0; i < easel->report->drive_count; i++) {
        const struct drive *drive = &easel->report->drives[i];
        for (size_t j = 0; j < drive->climbs.count && j < MAX_LABELS; j++, label = NULL) {
            double x = drive->climbs.items[j].on_site.x;
            mark_dot(easel, (struct vector){x, ground_level(easel, GROUND_NOW, x)}, PLOT_PURPLE, 6,
                     label);
        }
    }
}

static void draw_lines(struct easel *easel, const struct section_lines *lines) {
    struct plot_style breach = {.colour = PLOT_RED, .width = 2.2, .label = "Too close"};
    mark_ground(easel, lines->ground, easel->before ? "After" : "Ground");
    mark_line(easel, lines->before,
              (struct plot_style){
                  .colour = PLOT_PURPLE, .width = 0.9, .dashed = true, .label = "Before"});
    mark_ceiling(easel, lines->ceiling, "Ceiling");
    mark_line(easel, lines->under.line,
              (struct plot_style){.colour = PLOT_BLUE, .width = 0.9, .label = "Lowest underside"});
    mark_line(easel, lines->over.line,
              (struct plot_style){.colour = PLOT_SKY, .width = 0.9, .label = "Highest top"});
    mark_line(easel, lines->under.breached, breach);
    breach.label = lines->under.breached.count ? NULL : breach.label;
    mark_line(easel, lines->over.breached, breach);
    draw_climbs(easel);
}

static bool draw_long_section(struct easel *easel, struct plot_box box, struct vector *ratio) {
    const struct section_lines lines = section_find(easel);
    box.height -= band_height(easel);
    struct plot_panel panel = {.box = box,
                               .title = "",
                               .x = station_axis(easel, NULL, lines.x),
                               .y = level_axis(easel, lines.y),
                               .aspect = PLOT_GIVEN_SCALE};
    panel.x.bare = true;
    struct plot_box frame = plot_frame(&panel);
    struct shown_labels labels = {.count = 0};
    gather_labels(easel, lines.x, frame.width, &labels);
    double strip = lesser(labels.height, frame.height / 2);
    struct vector least = {least_ratio(lines.x.high - lines.x.low, frame.width),
                           least_ratio(lines.y.high - lines.y.low, frame.height - strip)};
    if (!choose_ratio(easel, least, ratio)) {
        return false;
    }
    struct phrase title = phrase("Long section, %s", scale_phrase(*ratio).text);
    panel.title = title.text;
    panel.scale =
        (struct vector){PLOT_POINTS_PER_METRE / ratio->x, PLOT_POINTS_PER_METRE / ratio->y};
    panel.y.range.high += strip / panel.scale.y;
    plot_add_panel(easel->figure, &panel);
    draw_lines(easel, &lines);
    draw_labels(easel, &labels, frame);
    return draw_band(easel, lines.x, frame, box.left);
}

const struct sheet_kind sheet_along_a_line = {
    .scale_name = "Scale of the long section",
    .station_name = "Station of the rear axle",
    .remark = "Forward is towards higher stations. Gaps are vertical. Bodies are rigid, with no "
              "springs, load or crossfall, and are only sketched above their undersides unless "
              "there is a ceiling.",
    .least_ratio = long_section_least_ratio,
    .draw_site = draw_long_section,
    .draw_worst_poses = draw_side_views,
    .trace_gaps = trace_line_gaps,
    .draw_full_size = draw_cad};
