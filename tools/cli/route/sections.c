/* The drawing's charts: the worst pose in section, and the clearance along the path. */
#include "cli/route/panels.h"
#include "cli/route/swept.h"
#include "cli/route/words.h"

#include <stdlib.h>

enum { SECTION_POINTS = 1601 };

void route_mark_worst(const struct route_drawing *drawing, struct vector at) {
    const struct route_findings *findings = drawing->findings;
    const struct route_gap *gap = &findings->result.worst.gap;
    uint32_t colour = findings->result.stretch_count > 0 ? PLOT_RED : PLOT_GREEN;
    struct phrase words = gap_phrase(&findings->units, gap->clearance);
    plot_markers(drawing->figure, &at, 1, (struct plot_style){.colour = colour, .width = 4.5});
    plot_callout(drawing->figure, at, words.text, colour);
}

/* ---- Sections ---- */

/* An upright plane through the least gap. */
struct cut {
    const struct route_drawing *drawing;
    struct vector through, direction; /* in plan */
};

static struct vector in_cut(const struct cut *cut, struct vector3 point) {
    const struct loaded_surface *surface = cut->drawing->findings->surface;
    double offset = dot(minus(plan_of(point), cut->through), cut->direction);
    return (struct vector){
        surface_length_shown(surface, offset),
        surface_length_shown(surface, point.y + (double)surface->origin_elevation)};
}

/* The ground so far to either side, in metres. The middle point is under the least gap. */
static void cut_ground(const struct cut *cut, double reach, struct vector ground[SECTION_POINTS]) {
    for (int i = 0; i < SECTION_POINTS; i++) {
        double offset = reach * (2.0 * i / (SECTION_POINTS - 1) - 1);
        struct vector at = plus(cut->through, scaled(cut->direction, offset));
        double height = ground_under(&cut->drawing->findings->job->route, at);
        ground[i] = in_cut(cut, (struct vector3){at.x, height, -at.y});
    }
}

/* Shows the underside and the ground under it. */
static void draw_cut(const struct cut *cut, struct plot_panel panel, const struct vector *underside,
                     size_t count) {
    struct plot_figure *figure = cut->drawing->figure;
    const struct route_findings *findings = cut->drawing->findings;
    const struct unit *unit = findings->units.length;
    struct plot_range x = plot_empty_range();
    struct plot_range y = plot_empty_range();
    for (size_t i = 0; i < count; i++) {
        plot_include(&x, underside[i].x);
        plot_include(&y, underside[i].y);
    }
    double length = x.high - x.low;
    x = (struct plot_range){x.low - length / 10, x.high + length / 10};
    struct vector ground[SECTION_POINTS];
    cut_ground(cut, 2 * length * unit_in_metres(unit), ground);
    for (int i = 0; i < SECTION_POINTS; i++) {
        plot_include(&y, ground[i].x >= x.low && ground[i].x <= x.high ? ground[i].y : NAN);
    }
    double air = greater((y.high - y.low) / 5, length / 100);
    panel.x.unit = unit->name;
    panel.x.range = x;
    panel.y = (struct plot_axis){
        .name = "Elevation", .unit = unit->name, .range = {y.low - air, y.high + air}};
    panel.aspect = PLOT_EXAGGERATED;
    struct plot_range shown = plot_add_panel(figure, &panel);

    cut_ground(cut, greater(-shown.low, shown.high) * unit_in_metres(unit), ground);
    plot_fill(figure, ground, SECTION_POINTS, -INFINITY,
              (struct plot_style){.colour = PLOT_EARTH, .transparency = 0.25, .label = "Ground"});
    plot_line(figure, ground, SECTION_POINTS,
              (struct plot_style){.colour = PLOT_INK, .width = 0.9});
    plot_line(figure, underside, count,
              (struct plot_style){.colour = PLOT_BLUE, .width = 1.8, .label = "Underside"});
}

/* Those on the side of the least gap. They are beside the cut, so need not be on its ground. */
static void draw_contacts(const struct cut *cut, const struct route_pose *pose,
                          const struct route_gap *gap) {
    struct vector contacts[2];
    size_t count = gap->body == 0 ? 2 : 1;
    size_t first = (gap->body == 0 ? 0 : 2 + 2 * gap->body) + (gap->on_body.z > 0);
    for (size_t i = 0; i < count; i++) {
        contacts[i] = in_cut(cut, vector3_of(route_wheel(pose, first + 2 * i)->contact));
    }
    plot_markers(cut->drawing->figure, contacts, count,
                 (struct plot_style){.colour = PLOT_GREY, .width = 4, .label = "Wheels"});
}

static struct cut cut_along(const struct route_drawing *drawing, struct vector3 direction) {
    struct vector in_plan = plan_of(direction);
    return (struct cut){drawing, plan_of(drawing->findings->result.worst.gap.on_ground),
                        scaled(in_plan, 1 / norm(in_plan))};
}

void route_draw_sections(const struct route_drawing *drawing, struct plot_box box) {
    const struct route *route = &drawing->findings->job->route;
    const struct route_least *worst = &drawing->findings->result.worst;
    const struct route_gap *gap = &worst->gap;
    struct route_pose pose = route_place(route, worst->progress);
    const trundle_transform3 *frame = route_frame(&pose, gap->body);
    struct route_body body = route_body(route, gap->body);

    struct cut cut = cut_along(drawing, vector3_of_direction(frame->forward));
    struct vector underside[VEHICLE_MAX_POINTS];
    for (uint32_t i = 0; i < body.underside_count; i++) {
        struct vector point = vector_of(body.underside[i]);
        underside[i] =
            in_cut(&cut, frame_to_world(frame, (struct vector3){point.x, point.y, gap->on_body.z}));
    }
    struct plot_panel panel = {.box = {box.left, box.top, 0.56 * box.width, box.height},
                               .title = "The worst pose, cut along the body",
                               .x.name = "Ahead"};
    draw_cut(&cut, panel, underside, body.underside_count);
    draw_contacts(&cut, &pose, gap);
    route_mark_worst(drawing, in_cut(&cut, gap->on_ground));

    cut = cut_along(drawing, vector3_of_direction(frame->right));
    for (int i = 0; i < 2; i++) {
        struct vector3 side = {gap->on_body.x, gap->on_body.y, (i - 0.5) * body.width};
        underside[i] = in_cut(&cut, frame_to_world(frame, side));
    }
    panel = (struct plot_panel){
        .box = {box.left + 0.56 * box.width, box.top, 0.44 * box.width, box.height},
        .title = "Across, from behind",
        .x.name = "Right"};
    draw_cut(&cut, panel, underside, 2);
    route_mark_worst(drawing, in_cut(&cut, gap->on_ground));
}

/* ---- Clearance ---- */

static struct vector on_chart(const struct route_findings *findings, double progress, double gap) {
    return (struct vector){surface_length_shown(findings->surface, distance_at(findings, progress)),
                           gap_shown(&findings->units, gap)};
}

bool route_draw_clearance(const struct route_drawing *drawing, struct plot_box box) {
    const struct route_findings *findings = drawing->findings;
    const struct route_trace *trace = &drawing->trace;
    struct vector *points = calloc(trace->count, sizeof *points);
    if (!points) {
        return false;
    }
    double margin = gap_shown(&findings->units, findings->request.margin);
    struct plot_panel panel = {
        .box = box,
        .title = "Clearance along the path",
        .x = {.name = "Distance of the front axle",
              .unit = findings->units.length->name,
              .tight = true},
        .y = {.name = "Least gap", .unit = findings->units.gap->name, .range = {0, margin}}};
    for (size_t i = 0; i < trace->count; i++) {
        points[i] =
            on_chart(findings, trace->poses[i].pose.progress, trace->poses[i].gap.clearance);
        plot_include(&panel.x.range, points[i].x);
        plot_include(&panel.y.range, points[i].y);
    }
    plot_add_panel(drawing->figure, &panel);
    struct vector level[] = {{panel.x.range.low, margin}, {panel.x.range.high, margin}};
    plot_fill(drawing->figure, level, 2, -INFINITY,
              (struct plot_style){.colour = PLOT_RED, .transparency = 0.92});
    plot_line(drawing->figure, points, trace->count,
              (struct plot_style){.colour = PLOT_BLUE, .width = 1.4, .label = "Least gap"});
    plot_level(drawing->figure, margin,
               (struct plot_style){.colour = PLOT_RED,
                                   .width = 0.8,
                                   .dashed = true,
                                   .label = margin > 0 ? "Gap needed" : "Touching"});
    const struct route_least *worst = &findings->result.worst;
    route_mark_worst(drawing, on_chart(findings, worst->progress, worst->gap.clearance));
    free(points);
    return true;
}
