#include "cli/drawing/pose.h"

#include "cli/check/words.h"

#define WIDE_PANEL 370 /* points */

bool draw_pose(const struct easel *easel, enum sweep_side side, struct plot_box box) {
    const struct subject *subject = easel->subject;
    const struct check_result *result = subject->result;
    const struct sweep_pose *pose = subject_worst(subject, side);
    struct drawn_train train = outline_train(subject, pose);
    struct vector worst = shown(subject, pose->on_ground);
    struct plot_range x = plot_empty_range();
    struct plot_range y = {worst.y, worst.y};
    train_include(&train, &x, &y);
    struct vector air = {(x.high - x.low) / 20, (y.high - y.low) / 8};
    struct phrase title = phrase("Least %s: %s", side == SWEEP_UNDER ? "clearance" : "headroom",
                                 direction_name(pose->direction));
    if (box.width >= WIDE_PANEL) {
        title = phrase("%s, rear axle at %s", title.text,
                       station_phrase(&result->units, pose->rear.x).text);
    }
    struct plot_panel panel = {
        .box = box,
        .title = title.text,
        .x = station_axis(easel, "Station", (struct plot_range){x.low - air.x, x.high + air.x}),
        .y = level_axis(easel, (struct plot_range){y.low - 2 * air.y, y.high + air.y}),
        .aspect = PLOT_TRUE_SCALE,
        .has_no_legend = true};
    struct plot_range stations = scene_stations(easel, plot_add_panel(easel->figure, &panel));
    struct polyline ground = {0};
    struct polyline ceiling = {0};
    outline_ground(subject, result->job, stations, &ground);
    outline_ceiling(subject, stations, &ceiling);
    mark_ground(easel, &ground, NULL);
    mark_ceiling(easel, &ceiling, NULL);
    mark_train(
        easel, &train,
        (struct plot_style){.colour = direction_style(pose->direction).colour, .width = 1.4});
    mark_worst(easel, side, worst,
               phrase("%s %s the %s", gap_phrase(&result->units, pose->clearance).text,
                      side == SWEEP_UNDER ? "under" : "over",
                      (side == SWEEP_UNDER ? part_phrase : roof_phrase)(result, pose).text));
    bool is_whole = train_finish(&train, easel->diagnostics);
    is_whole &= polyline_finish(&ground, easel->diagnostics);
    return polyline_finish(&ceiling, easel->diagnostics) && is_whole;
}
