/* The drawing's plan. */
#include "cli/route/panels.h"
#include "cli/route/swept.h"
#include "cli/route/words.h"
#include "lib/base/array.h"
#include "lib/map/legend.h"
#include "lib/draw/plot/contour.h"

#include <stdlib.h>

#define PIXELS_IN_A_POINT 1.5
#define KEY_HEIGHT 12     /* points */
#define LABEL_SPACING 26  /* points between the figures on contours */
#define NARROWEST_SWATH 7 /* points: in a narrower one, the lines would hide the colours */
#define CONTOUR_BROWN 0x9a7b4f

#define CONTOURS_WANTED 12
enum { SCRAPING_CLASS = 1 };

struct plan {
    const struct route_drawing *drawing;
    const struct route_findings *findings;
    const struct route *route;
    struct map_legend legend;
    struct swept_area area;
};

/* From local east and north. */
static struct vector on_plan(const struct plan *plan, struct vector point) {
    struct vector3 shown =
        surface_shown(plan->findings->surface, (struct vector3){point.x, 0, -point.y});
    return (struct vector){shown.x, shown.y};
}

/* Closed. A body with no underside runs from its axle to its coupling. */
static void body_outline(const struct plan *plan, const struct route_pose *pose, size_t index,
                         struct vector corners[5]) {
    struct route_body body = route_body(plan->route, index);
    for (int i = 0; i < 5; i++) {
        bool is_nose = i == 1 || i == 2;
        struct vector end = {is_nose ? body.length : 0, 0};
        if (body.underside_count > 0) {
            end = vector_of(body.underside[is_nose ? body.underside_count - 1 : 0]);
        }
        struct vector3 corner = {end.x, end.y, (i == 2 || i == 3 ? 0.5 : -0.5) * body.width};
        corners[i] = plan_of(frame_to_world(route_frame(pose, index), corner));
    }
}

/* ---- The frame ---- */

static void include(struct vector *low, struct vector *high, struct vector point) {
    *low = (struct vector){lesser(low->x, point.x), lesser(low->y, point.y)};
    *high = (struct vector){greater(high->x, point.x), greater(high->y, point.y)};
}

/* Adds a panel that shows all that is swept, and lays the area's pixels over it. */
static struct plot_box add_frame(struct plan *plan, struct plot_box box, double *ratio) {
    const struct route_trace *trace = &plan->drawing->trace;
    struct vector low = trace->poses[0].pose.plan.front;
    struct vector high = low;
    for (size_t i = 0; i < trace->count; i++) {
        const struct route_pose *pose = &trace->poses[i].pose;
        include(&low, &high, pose->plan.front);
        include(&low, &high, pose->plan.axles[0]);
        for (size_t body = 0; body <= plan->route->train->count && pose->status == TRUNDLE_OK;
             body++) {
            struct vector corners[5];
            body_outline(plan, pose, body, corners);
            for (int corner = 0; corner < 4; corner++) {
                include(&low, &high, corners[corner]);
            }
        }
    }
    const struct unit *unit = plan->findings->units.length;
    struct vector middle = between(low, high, 0.5);
    struct vector shown = on_plan(plan, middle);
    struct plot_panel panel = {
        .box = box,
        .title = "Plan, north up, with the least gap that passed over each place",
        .x = {.name = "East", .unit = unit->name, .range = {shown.x - 1, shown.x + 1}},
        .y = {.name = "North", .unit = unit->name, .range = {shown.y - 1, shown.y + 1}},
        .aspect = PLOT_GIVEN_SCALE};
    struct plot_box frame = plot_frame(&panel);
    double fitted = greater((high.x - low.x) / frame.width, (high.y - low.y) / frame.height);
    *ratio = plot_round_ratio(1.04 * fitted * PLOT_POINTS_PER_METRE);
    double point = *ratio / PLOT_POINTS_PER_METRE;
    panel.scale.x = panel.scale.y = unit_in_metres(unit) / point;
    plot_add_panel(plan->drawing->figure, &panel);

    struct swept_area *area = &plan->area;
    area->columns = (size_t)lround(frame.width * PIXELS_IN_A_POINT);
    area->rows = (size_t)lround(frame.height * PIXELS_IN_A_POINT);
    area->pixel = point / PIXELS_IN_A_POINT;
    area->north_west = plus(middle, scaled((struct vector){-frame.width, frame.height}, point / 2));
    return frame;
}

/* ---- The picture ---- */

/* Pale earth, lit from the north-west. */
static uint32_t ground_colour(const struct swept_area *area, size_t column, size_t row) {
    size_t index = row * area->columns + column;
    size_t before = row > 0 && column > 0 ? index - area->columns - 1 : index;
    double rise = (area->ground[index] - area->ground[before]) / area->pixel;
    if (isnan(area->ground[index])) {
        return PLOT_WHITE;
    }
    double light = isnan(rise) ? 0 : atan(1.5 * rise) / (M_PI / 2);
    double shade = light < 0 ? 1 + 0.3 * light : 1 + 0.05 * light;
    return (uint32_t)(0xf1 * shade) << 16 | (uint32_t)(0xeb * shade) << 8 |
           (uint32_t)(0xdf * shade);
}

static uint32_t band_colour(const struct plan *plan, double gap) {
    bool scrapes = !(gap >= plan->findings->request.margin);
    return scrapes ? plan->legend.classes[SCRAPING_CLASS].colour
                   : map_class_of(&plan->legend, gap)->colour;
}

static bool draw_picture(const struct plan *plan, struct plot_box frame) {
    const struct swept_area *area = &plan->area;
    struct plot_image image = {calloc(area->columns * area->rows, sizeof *image.pixels),
                               area->columns, area->rows};
    if (!image.pixels) {
        return false;
    }
    for (size_t row = 0, i = 0; row < area->rows; row++) {
        for (size_t column = 0; column < area->columns; column++, i++) {
            double gap = area->gaps[i];
            image.pixels[i] =
                isinf(gap) ? ground_colour(area, column, row) : band_colour(plan, gap);
        }
    }
    plot_image(plan->drawing->figure, frame, &image);
    free(image.pixels);
    return true;
}

static void draw_key(const struct plan *plan, struct vector at) {
    struct plot_figure *figure = plan->drawing->figure;
    for (size_t i = SCRAPING_CLASS; i < MAP_CLASSES; i++) {
        const struct map_class *band = &plan->legend.classes[i];
        struct plot_box swatch = {at.x, at.y - 7, 12, 8};
        plot_rectangle(figure, swatch, (struct plot_style){.colour = band->colour});
        plot_border(figure, swatch, (struct plot_style){.colour = PLOT_GREY, .width = 0.4});
        at.x += 28 + plot_text(figure, (struct vector){at.x + 16, at.y}, band->label,
                               (struct plot_font){.colour = PLOT_INK, .size = 8});
    }
}

/* ---- Contours ---- */

static struct plot_field field_of(const struct plan *plan, const float *values, size_t stride) {
    const struct swept_area *area = &plan->area;
    struct vector first =
        plus(area->north_west, (struct vector){area->pixel / 2, -area->pixel / 2});
    double step = surface_length_shown(plan->findings->surface, area->pixel);
    return (struct plot_field){values, area->columns,        area->rows,
                               stride, on_plan(plan, first), {step, -step}};
}

/* Figures on the figure, so that no two crowd. */
struct contour_labels {
    struct plot_box frame;
    struct vector places[4 * CONTOURS_WANTED];
    size_t count;
};

static void label_contour(const struct plan *plan, struct contour_labels *labels,
                          const struct plot_contour *contour, double level) {
    struct plot_figure *figure = plan->drawing->figure;
    const struct plot_box *frame = &labels->frame;
    for (size_t i = 0; i < contour->count && labels->count < COUNT_OF(labels->places); i += 3) {
        struct vector at = plot_project(figure, contour->points[i]);
        bool is_free = fabs(at.x - frame->left - frame->width / 2) < frame->width / 2 - 18 &&
                       fabs(at.y - frame->top - frame->height / 2) < frame->height / 2 - 10;
        for (size_t other = 0; other < labels->count && is_free; other++) {
            struct vector apart = minus(at, labels->places[other]);
            is_free = hypot(apart.x, 2.5 * apart.y) > LABEL_SPACING;
        }
        if (is_free) {
            labels->places[labels->count++] = at;
            plot_text(
                figure, (struct vector){at.x, at.y - 1}, phrase("%.8g", level).text,
                (struct plot_font){.colour = CONTOUR_BROWN, .size = 6.5, .align = PLOT_CENTRE});
            return;
        }
    }
}

static bool draw_contours(const struct plan *plan, struct plot_box frame) {
    const struct swept_area *area = &plan->area;
    const struct loaded_surface *surface = plan->findings->surface;
    double unit = unit_in_metres(surface->unit);
    struct plot_range levels = plot_empty_range();
    for (size_t i = 0; i < area->columns * area->rows; i++) {
        plot_include(&levels, (area->ground[i] + (double)surface->origin_elevation) / unit);
    }
    if (!(levels.high - levels.low > 0.001 / unit)) {
        return true;
    }
    double interval = axis_round_down((levels.high - levels.low) / CONTOURS_WANTED);
    struct phrase name = phrase("Contours, each %g %s", interval, surface->unit->name);
    struct plot_style style = {.colour = CONTOUR_BROWN, .width = 0.45, .label = name.text};
    struct plot_field field = field_of(plan, area->ground, 3);
    struct contour_labels labels = {.frame = frame};
    struct plot_contour contour = {0};
    bool traced = true;
    for (int64_t i = llround(ceil(levels.low / interval));
         traced && (double)i * interval < levels.high; i++) {
        /* Just above it, since designed ground is often flat at a round level. */
        double level = (double)i * interval * unit - (double)surface->origin_elevation + 5e-5;
        traced = plot_trace_contour(&contour, &field, level);
        plot_line(plan->drawing->figure, contour.points, contour.count, style);
        label_contour(plan, &labels, &contour, (double)i * interval);
        style.label = NULL;
    }
    free(contour.points);
    return traced;
}

static bool draw_swept_outline(const struct plan *plan) {
    const struct swept_area *area = &plan->area;
    float *swept = calloc(area->columns * area->rows, sizeof *swept);
    for (size_t i = 0; swept && i < area->columns * area->rows; i++) {
        swept[i] = isinf(area->gaps[i]) ? 0 : 1;
    }
    struct plot_field field = field_of(plan, swept, 1);
    struct plot_contour contour = {0};
    bool traced = swept && plot_trace_contour(&contour, &field, 0.5);
    plot_line(plan->drawing->figure, contour.points, contour.count,
              (struct plot_style){.colour = PLOT_GREY, .width = 0.8, .label = "Swept outline"});
    free(contour.points);
    free(swept);
    return traced;
}

/* ---- The vehicle ---- */

static bool draw_tracks(const struct plan *plan) {
    const struct route_trace *trace = &plan->drawing->trace;
    struct plot_figure *figure = plan->drawing->figure;
    struct vector *points = calloc(trace->count, sizeof *points);
    if (!points) {
        return false;
    }
    for (size_t wheel = 0; wheel < route_wheel_count(plan->route); wheel++) {
        for (size_t i = 0; i < trace->count; i++) {
            const struct route_pose *pose = &trace->poses[i].pose;
            struct vector centre = plan_of(vector3_of(route_wheel(pose, wheel)->centre));
            points[i] =
                pose->status == TRUNDLE_OK ? on_plan(plan, centre) : (struct vector){NAN, NAN};
        }
        plot_line(figure, points, trace->count,
                  (struct plot_style){
                      .colour = PLOT_INK, .width = 0.45, .label = wheel == 0 ? "Wheels" : NULL});
    }
    for (size_t i = 0; i < trace->count; i++) {
        points[i] = on_plan(plan, trace->poses[i].pose.plan.front);
    }
    plot_line(
        figure, points, trace->count,
        (struct plot_style){.colour = PLOT_INK, .width = 0.9, .dashed = true, .label = "Path"});
    free(points);
    return true;
}

/* The path as a broad line, coloured by each pose's clearance. */
static void draw_ribbon(const struct plan *plan) {
    const struct route_trace *trace = &plan->drawing->trace;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i + 1 < trace->count; i++) {
            const struct traced_pose *from = &trace->poses[i];
            struct vector ends[] = {on_plan(plan, from[0].pose.plan.front),
                                    on_plan(plan, from[1].pose.plan.front)};
            uint32_t colour = band_colour(plan, fmin(from[0].gap.clearance, from[1].gap.clearance));
            plot_line(plan->drawing->figure, ends, 2,
                      pass == 0 ? (struct plot_style){.colour = PLOT_INK,
                                                      .width = 4.4,
                                                      .label = i == 0 ? "Path" : NULL}
                                : (struct plot_style){.colour = colour, .width = 3.4});
        }
    }
}

static bool draw_vehicle(const struct plan *plan) {
    const struct route_drawing *drawing = plan->drawing;
    double pixels = route_body(plan->route, 0).width / plan->area.pixel;
    if (pixels < NARROWEST_SWATH * PIXELS_IN_A_POINT) {
        draw_ribbon(plan);
    } else if (!draw_swept_outline(plan) || !draw_tracks(plan)) {
        return false;
    }
    struct vector start = on_plan(plan, drawing->trace.poses[0].pose.plan.front);
    plot_markers(drawing->figure, &start, 1, (struct plot_style){.colour = PLOT_INK, .width = 4});
    plot_text(
        drawing->figure, plus(plot_project(drawing->figure, start), (struct vector){0, 11}),
        "Start",
        (struct plot_font){.colour = PLOT_INK, .size = 8, .bold = true, .align = PLOT_CENTRE});
    return true;
}

static void draw_worst(const struct plan *plan) {
    const struct route_result *result = &plan->findings->result;
    struct plot_figure *figure = plan->drawing->figure;
    struct route_pose pose = route_place(plan->route, result->worst.progress);
    for (size_t body = 0; body <= plan->route->train->count; body++) {
        struct vector corners[5];
        body_outline(plan, &pose, body, corners);
        for (int i = 0; i < 5; i++) {
            corners[i] = on_plan(plan, corners[i]);
        }
        plot_line(figure, corners, 5,
                  (struct plot_style){.colour = PLOT_ORANGE,
                                      .width = 1.5,
                                      .label = body == 0 ? "Worst pose" : NULL});
    }
    for (size_t i = 0; i < result->stretch_count; i++) {
        struct vector at = on_plan(plan, plan_of(result->stretches[i].worst.gap.on_ground));
        plot_markers(figure, &at, 1, (struct plot_style){.colour = PLOT_RED, .width = 3});
    }
    route_mark_worst(plan->drawing, on_plan(plan, plan_of(result->worst.gap.on_ground)));
}

static void draw_block(const struct plan *plan) {
    struct route_block block = route_first_block(&plan->findings->request, &plan->findings->result);
    struct vector at = on_plan(plan, plan_of(front_at(plan->findings, block.progress)));
    if (block.cause == BLOCKED_BY_WALL) {
        at = on_plan(plan, plan_of(plan->findings->result.walls->top));
    }
    plot_markers(plan->drawing->figure, &at, 1,
                 (struct plot_style){.colour = PLOT_RED, .width = 6});
    plot_callout(plan->drawing->figure, at, "Blocked", PLOT_RED);
}

bool route_draw_plan(const struct route_drawing *drawing, struct plot_box box, double *ratio) {
    const struct route_findings *findings = drawing->findings;
    struct plan plan = {.drawing = drawing, .findings = findings, .route = &findings->job->route};
    double ride_height = INFINITY;
    for (size_t index = 0; index <= plan.route->train->count; index++) {
        struct route_body body = route_body(plan.route, index);
        ride_height = lesser(ride_height, route_ride_height(&body));
    }
    plan.legend = map_legend_of_clearance(ride_height, findings->units.gap->is_imperial);
    box.height -= KEY_HEIGHT;
    struct plot_box frame = add_frame(&plan, box, ratio);
    draw_key(&plan, (struct vector){frame.left, box.top + box.height + KEY_HEIGHT - 3});
    bool drawn = swept_area_fill(&plan.area, plan.route, &drawing->trace) &&
                 draw_picture(&plan, frame) && draw_contours(&plan, frame) && draw_vehicle(&plan);
    swept_area_free(&plan.area);
    if (!isnan(findings->result.worst.gap.clearance)) {
        draw_worst(&plan);
    }
    if (findings->result.verdict == VERDICT_BLOCKED) {
        draw_block(&plan);
    }
    return drawn;
}
