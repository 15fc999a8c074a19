#include "cli/drawing/gaps.h"

#include "cli/drawing/envelope.h"

#include <stdlib.h>

static struct vector gap_point(const struct check_result *result, const struct sweep_pose *pose) {
    return (struct vector){job_x_shown(result->job, pose->rear.x),
                           gap_shown(&result->units, pose->clearance)};
}

static void plot_gaps(const struct easel *easel, enum sweep_side side, struct plot_box box,
                      struct sweep_pose *const traces[SWEEP_DIRECTIONS]) {
    const struct check_result *result = easel->subject->result;
    const struct sweep_request *request = &result->request;
    double wanted =
        gap_shown(&result->units, side == SWEEP_UNDER ? request->margin : request->headroom);
    bool is_coarse = (request->to - request->from) / (double)TRACED_POSES >
                     metres_of(request->train.vehicle.wheelbase) / 50;
    struct phrase title =
        phrase("%s along the drive%s", side == SWEEP_UNDER ? "Clearance" : "Headroom",
               is_coarse ? ": even samples, and the worst poses" : "");
    struct plot_panel panel = {
        .box = box,
        .title = title.text,
        .x = station_axis(easel, "Station of the rear axle",
                          (struct plot_range){job_x_shown(result->job, request->from),
                                              job_x_shown(result->job, request->to)}),
        .y = {.name = "Gap", .unit = result->units.gap->name, .range = {0, wanted}},
    };
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        for (size_t i = 0; traces[direction] && i < TRACED_POSES; i++) {
            plot_include(&panel.y.range, 1.02 * gap_point(result, &traces[direction][i]).y);
        }
    }
    struct plot_range x = plot_add_panel(easel->figure, &panel);
    struct vector limit[] = {{x.low, wanted}, {x.high, wanted}};
    plot_fill(easel->figure, limit, 2, -INFINITY,
              (struct plot_style){.colour = PLOT_RED, .transparency = 0.92});
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        if (traces[direction]) {
            struct vector line[TRACED_POSES];
            for (size_t i = 0; i < TRACED_POSES; i++) {
                line[i] = gap_point(result, &traces[direction][i]);
            }
            plot_line(easel->figure, line, TRACED_POSES, direction_style(direction));
        }
    }
    plot_level(easel->figure, wanted,
               (struct plot_style){.colour = PLOT_RED,
                                   .width = 0.8,
                                   .dashed = true,
                                   .label = wanted > 0 ? "Wanted" : NULL});
    const struct sweep_pose *worst = subject_worst(easel->subject, side);
    mark_worst(easel, side, gap_point(result, worst), gap_phrase(&result->units, worst->clearance));
}

bool draw_gaps(const struct easel *easel, enum sweep_side side, struct plot_box box) {
    const struct sweep_request *request = &easel->subject->result->request;
    struct sweep_pose *traces[SWEEP_DIRECTIONS] = {NULL};
    bool traced = true;
    for (enum sweep_direction direction = 0; traced && direction < SWEEP_DIRECTIONS; direction++) {
        if (request->drives[direction]) {
            traces[direction] =
                trace_drive(easel->subject, side, direction,
                            (struct plot_range){request->from, request->to}, easel->diagnostics);
            traced = traces[direction] != NULL;
        }
    }
    if (traced) {
        plot_gaps(easel, side, box, traces);
    }
    free(traces[SWEEP_FORWARD]);
    free(traces[SWEEP_BACKWARD]);
    return traced;
}
