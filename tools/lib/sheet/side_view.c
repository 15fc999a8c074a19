/* The rig from the side, in one pose along a line. */
#include "lib/sheet/easel.h"

/* The top of a body, from nose to tail, in shares of its length and of its height above the
 * underside. */
struct sketch {
    const struct vector *points;
    size_t count;
    double height; /* as a share of its length, where none is given */
};

static const struct vector car_top[] = {{1, 0.3},     {0.985, 0.46}, {0.94, 0.53}, {0.74, 0.62},
                                        {0.6, 0.96},  {0.54, 1},     {0.3, 1},     {0.24, 0.96},
                                        {0.12, 0.66}, {0.015, 0.61}, {0, 0.5}};
static const struct vector tractor_top[] = {{1, 0.4}, {0.97, 0.48}, {0.52, 0.52}, {0.47, 1},
                                            {0.1, 1}, {0.05, 0.52}, {0, 0.45}};
static const struct vector truck_top[] = {{1, 0.55}, {0.96, 1}, {0.66, 1}, {0.66, 0.12}, {0, 0.12}};
static const struct vector boat_top[] = {{1, 0.03},    {0.8, 0.08},  {0.92, 0.62},
                                         {0.55, 0.62}, {0.48, 1},    {0.45, 0.6},
                                         {0.1, 0.58},  {0.09, 0.75}, {0, 0.75}};
static const struct vector caravan_top[] = {{1, 0.02}, {0.85, 0.04}, {0.85, 0.6},
                                            {0.78, 1}, {0.04, 1},    {0, 0.85}};
static const struct vector checked_top[] = {{1, 1}, {0, 1}};
static const struct vector box_top[] = {{1, 0.9}, {0.99, 1}, {0.01, 1}, {0, 0.9}};

/* A pen that draws in the frame of one body. */
struct outliner {
    struct easel *easel;
    const struct finding *pose;
    uint32_t index;
    struct sweep_body body;
};

static void go_to(const struct outliner *outliner, struct polyline *line, double x, double y) {
    polyline_add(line, sweep_body_to_world(&outliner->easel->report->request.train, outliner->pose,
                                           outliner->index, (struct vector){x, y}));
}

static struct sketch choose_sketch(const struct outliner *outliner, double length) {
    static const struct sketch sketches[] = {
        [BODY_CAR] = {car_top, COUNT_OF(car_top), 0.25},
        [BODY_SPORTS] = {car_top, COUNT_OF(car_top), 0.2},
        [BODY_ROVER] = {box_top, COUNT_OF(box_top), 0.05},
        [BODY_TRACTOR] = {tractor_top, COUNT_OF(tractor_top), 0.5},
        [BODY_TRUCK] = {truck_top, COUNT_OF(truck_top), 0.35},
        [BODY_BUS] = {box_top, COUNT_OF(box_top), 0.22},
        [BODY_BOX] = {box_top, COUNT_OF(box_top), 0.05},
        [BODY_BOAT] = {boat_top, COUNT_OF(boat_top), 0.22},
        [BODY_CARAVAN] = {caravan_top, COUNT_OF(caravan_top), 0.3},
        [BODY_FLATBED] = {NULL, 0, 0.02}, /* its deck follows its underside */
    };
    const struct report *report = outliner->easel->report;
    enum body_kind kind = job_body(report->job, outliner->index)->body;
    bool is_car_sized = length > 2.5 && length < 6.5 && length > outliner->body.length;
    if (report->request.ceiling) {
        return (struct sketch){checked_top, COUNT_OF(checked_top), 0};
    }
    return sketches[kind == BODY_CAR && !is_car_sized ? BODY_BOX : kind];
}

/* Closed, with the underside's corners first. */
static struct polyline outline_body(const struct outliner *outliner) {
    const struct report *report = outliner->easel->report;
    const struct sweep_body *body = &outliner->body;
    const double tail = body->top[0].x;
    const double length = body->top[1].x - tail;
    struct polyline line = {0};
    double highest = body->axle_radius;
    for (uint32_t i = 0; i < body->underside_count; i++) {
        struct vector corner = vector_of(body->underside[i]);
        go_to(outliner, &line, corner.x, corner.y);
        highest = i ? greater(highest, corner.y) : corner.y;
    }
    if (body->underside_count == 0) {
        go_to(outliner, &line, tail, highest);
        go_to(outliner, &line, tail + length, highest);
    }
    struct sketch sketch = choose_sketch(outliner, length);
    double top = decimal_to_double(job_body(report->job, outliner->index)->sizes.height.metres);
    double height = top > highest || report->request.ceiling
                        ? top - highest
                        : greater(sketch.height * length, body->axle_radius);
    for (size_t i = 0; i < sketch.count; i++) {
        go_to(outliner, &line, tail + sketch.points[i].x * length,
              highest + sketch.points[i].y * height);
    }
    for (uint32_t i = sketch.count ? 0 : body->underside_count; i-- > 0;) {
        struct vector corner = vector_of(body->underside[i]);
        go_to(outliner, &line, corner.x, corner.y + sketch.height * length);
    }
    polyline_add(&line, line.points[0]);
    return easel_keep_line(outliner->easel, line);
}

/* The z is the radius. */
static struct rig_shape outline_wheel(const struct outliner *outliner, struct vector3 centre) {
    double size = outliner->body.length / 45;
    double height = greater(1.5 * size, lesser(outliner->body.ride_height, 4 * size));
    struct polyline line = {0};
    go_to(outliner, &line, centre.x, centre.y);
    if (centre.z == 0) {
        go_to(outliner, &line, centre.x - size, height);
        go_to(outliner, &line, centre.x + size, height);
        go_to(outliner, &line, centre.x, centre.y);
    }
    return (struct rig_shape){centre.z == 0 ? SHAPE_KNIFE_EDGE : SHAPE_WHEEL,
                              easel_keep_line(outliner->easel, line), centre.z};
}

static struct polyline outline_drawbar(const struct outliner *ahead,
                                       const struct outliner *trailer) {
    const struct sweep_body *body = &trailer->body;
    struct vector hitch = ahead->body.hitch;
    struct vector nose = body->underside_count
                             ? vector_of(body->underside[body->underside_count - 1])
                             : body->anchor;
    struct polyline line = {0};
    go_to(ahead, &line, greater(hitch.x, ahead->body.top[0].x), hitch.y);
    go_to(trailer, &line, body->anchor.x, body->anchor.y);
    go_to(trailer, &line, lesser(nose.x, body->anchor.x), nose.y);
    return easel_keep_line(trailer->easel, line);
}

struct rig_shapes outline_rig(struct easel *easel, enum gap_side side) {
    const struct sweep_train *train = &easel->report->request.train;
    const struct finding *pose = report_least(easel->report, side);
    struct rig_shapes shapes = {.count = 0};
    struct outliner ahead = {0};
    for (uint32_t i = 0; i <= train->trailer_count; i++) {
        const struct outliner outliner = {easel, pose, i, sweep_body(train, i)};
        struct polyline outline = outline_body(&outliner);
        shapes.items[shapes.count++] = (struct rig_shape){SHAPE_BODY, outline, 0};
        if (i > 0) {
            shapes.items[shapes.count++] =
                (struct rig_shape){SHAPE_DRAWBAR, outline_drawbar(&ahead, &outliner), 0};
        }
        struct vector3 wheels[3];
        for (size_t count = sweep_wheels(train, i, pose->bodies[i].bogie, wheels); count-- > 0;) {
            shapes.items[shapes.count++] = outline_wheel(&outliner, wheels[count]);
        }
        outline.count = outliner.body.underside_count;
        shapes.items[shapes.count++] = (struct rig_shape){SHAPE_UNDERSIDE, outline, 0};
        ahead = outliner;
    }
    return shapes;
}

/* ---- On paper ---- */

static void mark_shape(struct easel *easel, const struct rig_shape *shape, uint32_t colour) {
    const struct plot_style tyre = {.colour = PLOT_INK, .transparency = 0.25};
    const struct polyline line = shape->line;
    switch (shape->kind) {
    case SHAPE_BODY:
        plot_polygon(easel->figure, line.points, line.count,
                     (struct plot_style){.colour = colour, .transparency = 0.85});
        mark_line(easel, line,
                  (struct plot_style){.colour = colour, .width = 0.6, .transparency = 0.4});
        break;
    case SHAPE_DRAWBAR:
        mark_line(easel, line, (struct plot_style){.colour = PLOT_INK, .width = 1});
        mark_dot(easel, line.points[1], PLOT_INK, 3, NULL);
        break;
    case SHAPE_WHEEL:
        plot_disc(easel->figure, line.points[0], shape->radius, tyre);
        plot_disc(easel->figure, line.points[0], 0.58 * shape->radius,
                  (struct plot_style){.colour = PLOT_PALE, .transparency = 0.25});
        plot_disc(easel->figure, line.points[0], 0.08 * shape->radius, tyre);
        break;
    case SHAPE_KNIFE_EDGE:
        plot_polygon(easel->figure, line.points, line.count, tyre);
        break;
    default:
        mark_line(easel, line, (struct plot_style){.colour = colour, .width = 1.4});
    }
}

#define WIDE_PANEL 370 /* points */

static void draw_pose(struct easel *easel, enum gap_side side, struct plot_box box) {
    const struct report *report = easel->report;
    const struct finding *pose = report_least(report, side);
    const struct rig_shapes shapes = outline_rig(easel, side);
    struct plot_range x = plot_empty_range();
    struct plot_range y = {pose->on_site.y, pose->on_site.y};
    for (const struct rig_shape *shape = shapes.items; shape < shapes.items + shapes.count;
         shape++) {
        polyline_include(&shape->line, &x, &y);
        for (int sign = -1; sign <= 1; sign += 2) {
            plot_include(&x, shape->line.points->x + sign * shape->radius);
            plot_include(&y, shape->line.points->y + sign * shape->radius);
        }
    }
    struct vector air = {(x.high - x.low) / 20, (y.high - y.low) / 8};
    struct phrase title = phrase("Least %s: %s", side == GAP_UNDER ? "clearance" : "headroom",
                                 direction_name(pose->direction));
    if (box.width >= WIDE_PANEL) {
        title = phrase("%s, rear axle at %s", title.text,
                       station_phrase(&report->units, pose->station).text);
    }
    struct plot_panel panel = {
        .box = box,
        .title = title.text,
        .x = station_axis(easel, "Station", (struct plot_range){x.low - air.x, x.high + air.x}),
        .y = level_axis(easel, (struct plot_range){y.low - 2 * air.y, y.high + air.y}),
        .aspect = PLOT_TRUE_SCALE,
        .has_no_legend = true};
    x = plot_add_panel(easel->figure, &panel);
    mark_ground(easel, outline_ground(easel, GROUND_NOW, x), NULL);
    mark_ceiling(easel, outline_ceiling(easel, x), NULL);
    for (size_t i = 0; i < shapes.count; i++) {
        mark_shape(easel, &shapes.items[i], direction_style(pose->direction).colour);
    }
    mark_worst(easel, side, side_of(pose->on_site), finding_phrase(report, side, pose));
}

void draw_side_views(struct easel *easel, struct plot_box box) {
    if (report_shows(easel->report, GAP_OVER)) {
        box.width /= 2;
        draw_pose(easel, GAP_OVER,
                  (struct plot_box){box.left + box.width, box.top, box.width, box.height});
    }
    draw_pose(easel, GAP_UNDER, box);
}
