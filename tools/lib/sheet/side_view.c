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

struct outliner {
    struct easel *easel;
    const struct sweep_pose *pose;
    uint32_t index;
    struct sweep_body body;
};

/* Shown, from the body's own frame. */
static struct vector in_world(const struct outliner *outliner, double x, double y) {
    const struct sweep_train *train = &outliner->easel->report->request.train;
    return shown(outliner->easel, sweep_body_to_world(train, outliner->pose, outliner->index,
                                                      (struct vector){x, y}));
}

static void go_to(const struct outliner *outliner, struct polyline *line, double x, double y) {
    polyline_push(outliner->easel, line, in_world(outliner, x, y));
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

static void outline_body(const struct outliner *outliner, struct drawn_body *drawn) {
    struct easel *easel = outliner->easel;
    const struct sweep_body *body = &outliner->body;
    double tail = body->top[0].x;
    double length = body->top[1].x - tail;

    double highest = body->axle_radius;
    for (uint32_t i = 0; i < body->underside_count; i++) {
        struct vector corner = vector_of(body->underside[i]);
        go_to(outliner, &drawn->outline, corner.x, corner.y);
        highest = i ? greater(highest, corner.y) : corner.y;
    }
    drawn->underside_count = drawn->outline.count;
    if (body->underside_count == 0) {
        go_to(outliner, &drawn->outline, tail, highest);
        go_to(outliner, &drawn->outline, tail + length, highest);
    }
    struct sketch sketch = choose_sketch(outliner, length);
    double top = decimal_to_double(job_body(easel->job, outliner->index)->sizes.height.metres);
    double height = top > highest || easel->report->request.ceiling
                        ? top - highest
                        : greater(sketch.height * length, body->axle_radius);
    for (size_t i = 0; i < sketch.count; i++) {
        go_to(outliner, &drawn->outline, tail + sketch.points[i].x * length,
              highest + sketch.points[i].y * height);
    }
    for (uint32_t i = sketch.count ? 0 : body->underside_count; i-- > 0;) {
        struct vector corner = vector_of(body->underside[i]);
        go_to(outliner, &drawn->outline, corner.x, corner.y + sketch.height * length);
    }
    polyline_push(easel, &drawn->outline, drawn->outline.points[0]);
}

/* The z is the radius. */
static void add_wheel(const struct outliner *outliner, struct vector3 centre,
                      struct drawn_body *drawn) {
    struct easel *easel = outliner->easel;
    double size = outliner->body.length / 45;
    double height = greater(1.5 * size, lesser(sweep_ride_height(&outliner->body), 4 * size));
    struct vector point = in_world(outliner, centre.x, centre.y);
    drawn->wheels[drawn->wheel_count++] =
        (struct drawn_wheel){point,
                             job_length_shown(easel->job, centre.z),
                             {point, in_world(outliner, centre.x - size, height),
                              in_world(outliner, centre.x + size, height), point}};
}

/* From the nearest point under the body ahead, through the hitch, to the trailer's own nose. */
static void add_drawbar(const struct outliner *ahead, const struct outliner *trailer,
                        struct drawn_body *drawn) {
    const struct sweep_body *body = &trailer->body;
    struct vector hitch = ahead->body.hitch;
    struct vector nose = body->underside_count
                             ? vector_of(body->underside[body->underside_count - 1])
                             : body->anchor;
    go_to(ahead, &drawn->drawbar, greater(hitch.x, ahead->body.top[0].x), hitch.y);
    go_to(trailer, &drawn->drawbar, body->anchor.x, body->anchor.y);
    go_to(trailer, &drawn->drawbar, lesser(nose.x, body->anchor.x), nose.y);
}

struct drawn_train outline_train(struct easel *easel, const struct sweep_pose *pose) {
    const struct sweep_train *train = &easel->report->request.train;
    struct drawn_train drawn = {.count = 1 + train->trailer_count};
    struct outliner ahead = {0};
    for (uint32_t i = 0; i < drawn.count; i++) {
        struct outliner outliner = {easel, pose, i, sweep_body(train, i)};
        outline_body(&outliner, &drawn.bodies[i]);
        struct vector3 wheels[3];
        size_t count = sweep_wheels(train, i, pose->bogies[i], wheels);
        while (count-- > 0) {
            add_wheel(&outliner, wheels[count], &drawn.bodies[i]);
        }
        if (i > 0) {
            add_drawbar(&ahead, &outliner, &drawn.bodies[i]);
        }
        ahead = outliner;
    }
    return drawn;
}

static void train_include(const struct drawn_train *train, struct plot_range *x,
                          struct plot_range *y) {
    for (const struct drawn_body *body = train->bodies; body < train->bodies + train->count;
         body++) {
        polyline_include(&body->outline, x, y);
        for (size_t i = 0; i < 2 * body->wheel_count; i++) {
            const struct drawn_wheel *wheel = &body->wheels[i / 2];
            plot_include(x, wheel->centre.x + (i % 2 ? wheel->radius : -wheel->radius));
            plot_include(y, wheel->centre.y + (i % 2 ? wheel->radius : -wheel->radius));
        }
    }
}

/* ---- On paper ---- */

static void mark_wheel(struct easel *easel, const struct drawn_wheel *wheel) {
    struct plot_style tyre = {.colour = PLOT_INK, .transparency = 0.25};
    if (wheel->radius == 0) {
        plot_polygon(easel->figure, wheel->wedge, COUNT_OF(wheel->wedge), tyre);
        return;
    }
    plot_disc(easel->figure, wheel->centre, wheel->radius, tyre);
    plot_disc(easel->figure, wheel->centre, 0.58 * wheel->radius,
              (struct plot_style){.colour = PLOT_PALE, .transparency = 0.25});
    plot_disc(easel->figure, wheel->centre, 0.08 * wheel->radius, tyre);
}

static void mark_train(struct easel *easel, const struct drawn_train *train,
                       struct plot_style style) {
    for (const struct drawn_body *body = train->bodies; body < train->bodies + train->count;
         body++) {
        plot_polygon(easel->figure, body->outline.points, body->outline.count,
                     (struct plot_style){.colour = style.colour, .transparency = 0.85});
        mark_line(easel, body->outline,
                  (struct plot_style){.colour = style.colour, .width = 0.6, .transparency = 0.4});
        mark_line(easel, body->drawbar, (struct plot_style){.colour = PLOT_INK, .width = 1});
        if (body->drawbar.count > 0) {
            mark_dot(easel, body->drawbar.points[1], PLOT_INK, 3, NULL);
        }
        for (size_t i = 0; i < body->wheel_count; i++) {
            mark_wheel(easel, &body->wheels[i]);
        }
        plot_line(easel->figure, body->outline.points, body->underside_count, style);
    }
}

#define WIDE_PANEL 370 /* points */

static void draw_pose(struct easel *easel, enum gap_side side, struct plot_box box) {
    const struct report *report = easel->report;
    const struct sweep_pose *pose = worst_pose(easel, side);
    struct drawn_train train = outline_train(easel, pose);
    struct vector worst = shown(easel, pose->on_ground);
    struct plot_range x = plot_empty_range();
    struct plot_range y = {worst.y, worst.y};
    train_include(&train, &x, &y);
    struct vector air = {(x.high - x.low) / 20, (y.high - y.low) / 8};
    struct phrase title = phrase("Least %s: %s", side == GAP_UNDER ? "clearance" : "headroom",
                                 direction_name(pose->direction));
    if (box.width >= WIDE_PANEL) {
        title = phrase("%s, rear axle at %s", title.text,
                       station_phrase(&report->units, pose->rear.x).text);
    }
    struct plot_panel panel = {
        .box = box,
        .title = title.text,
        .x = station_axis(easel, "Station", (struct plot_range){x.low - air.x, x.high + air.x}),
        .y = level_axis(easel, (struct plot_range){y.low - 2 * air.y, y.high + air.y}),
        .aspect = PLOT_TRUE_SCALE,
        .has_no_legend = true};
    x = plot_add_panel(easel->figure, &panel);
    x = (struct plot_range){scene_station(easel, x.low), scene_station(easel, x.high)};
    mark_ground(easel, outline_ground(easel, easel->job, x), NULL);
    mark_ceiling(easel, outline_ceiling(easel, x), NULL);
    uint32_t colour = direction_style(pose->direction).colour;
    mark_train(easel, &train, (struct plot_style){.colour = colour, .width = 1.4});
    mark_worst(easel, side, worst, finding_phrase(report, side, report_least(report, side)));
}

void draw_side_views(struct easel *easel, struct plot_box box) {
    if (report_shows(easel->report, GAP_OVER)) {
        box.width /= 2;
        draw_pose(easel, GAP_OVER,
                  (struct plot_box){box.left + box.width, box.top, box.width, box.height});
    }
    draw_pose(easel, GAP_UNDER, box);
}
