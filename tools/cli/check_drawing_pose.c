/* The panel that shows the vehicle at its worst pose. */
#include "cli/check_drawing.h"

#include <math.h>
#include <stdlib.h>

/* Shapes for the top of the body, from nose to tail: shares of its length and of its height. */
static const struct vector car_top[] = {{1, 0.3},     {0.985, 0.46}, {0.94, 0.53}, {0.74, 0.62},
                                        {0.6, 0.96},  {0.54, 1},     {0.3, 1},     {0.24, 0.96},
                                        {0.12, 0.66}, {0.015, 0.61}, {0, 0.5}};
static const struct vector box_top[] = {{1, 0.8}, {0.98, 1}, {0.02, 1}, {0, 0.8}};

/* The underside and then the top, in the scene's metres. Returns how many points. */
static size_t outline_body(const struct drawing *drawing, const struct sweep_pose *pose,
                           struct vector *outline) {
    const trundle_vehicle *vehicle = &drawing->job->scene->vehicle;
    size_t count = 0;
    double base = -INFINITY;
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        struct vector corner = corner_of_underside(drawing, pose, i);
        outline[count++] = (struct vector){corner.x, corner.y};
        base = fmax(base, metres_of(vehicle->underside[i].y));
    }
    double tail = metres_of(vehicle->underside[0].x);
    double length = metres_of(vehicle->underside[vehicle->underside_count - 1].x) - tail;
    bool is_car = length > 2.5 && length < 6.5 && length > metres_of(vehicle->wheelbase);
    const struct vector *top = is_car ? car_top : box_top;
    double height = is_car ? 0.25 * length : fmax(length / 20, metres_of(vehicle->radius));
    for (size_t i = 0; i < (is_car ? COUNT_OF(car_top) : COUNT_OF(box_top)); i++) {
        struct vector point = sweep_body_to_world(
            &drawing->check->request.train, pose, 0,
            (struct vector){tail + top[i].x * length, base + top[i].y * height});
        outline[count++] = (struct vector){point.x, point.y};
    }
    outline[count++] = outline[0];
    return count;
}

/* A knife edge is drawn as a wedge that stands on its point. */
static void draw_wheel(const struct drawing *drawing, const struct sweep_pose *pose, double along) {
    const trundle_vehicle *vehicle = &drawing->job->scene->vehicle;
    double radius = metres_of(vehicle->radius);
    struct vector centre = shown(drawing, sweep_body_to_world(&drawing->check->request.train, pose,
                                                              0, (struct vector){along, radius}));
    struct plot_style tyre = {.colour = PLOT_INK, .transparency = 0.25};
    if (radius > 0) {
        radius = job_length_shown(drawing->job, radius);
        plot_disc(drawing->figure, centre, radius, tyre);
        plot_disc(drawing->figure, centre, 0.58 * radius,
                  (struct plot_style){.colour = PLOT_PALE, .transparency = 0.25});
        plot_disc(drawing->figure, centre, 0.08 * radius, tyre);
        return;
    }
    double size = metres_of(vehicle->wheelbase) / 45;
    double height = fmax(1.5 * size, metres_of(vehicle->underside[0].y));
    struct vector wedge[] = {
        centre,
        shown(drawing, sweep_body_to_world(&drawing->check->request.train, pose, 0,
                                           (struct vector){along - size, height})),
        shown(drawing, sweep_body_to_world(&drawing->check->request.train, pose, 0,
                                           (struct vector){along + size, height})),
    };
    plot_polygon(drawing->figure, wedge, COUNT_OF(wedge), tyre);
}

static void draw_vehicle(const struct drawing *drawing, const struct sweep_pose *pose,
                         struct vector *outline, size_t count) {
    const trundle_vehicle *vehicle = &drawing->job->scene->vehicle;
    for (size_t i = 0; i < count; i++) {
        outline[i] = shown(drawing, (struct vector){outline[i].x, outline[i].y});
    }
    struct plot_style line = direction_style(pose->direction);
    plot_polygon(drawing->figure, outline, count,
                 (struct plot_style){.colour = line.colour, .transparency = 0.85});
    plot_line(drawing->figure, outline, count,
              (struct plot_style){.colour = line.colour, .width = 0.6, .transparency = 0.4});
    draw_wheel(drawing, pose, 0);
    draw_wheel(drawing, pose, metres_of(vehicle->wheelbase));
    plot_line(drawing->figure, outline, vehicle->underside_count,
              (struct plot_style){.colour = line.colour, .width = 1.6, .label = "Underside"});
}

bool draw_worst_pose(const struct drawing *drawing, struct plot_box box) {
    const trundle_vehicle *vehicle = &drawing->job->scene->vehicle;
    const struct sweep_pose *pose = worst_pose(drawing->check);
    struct vector *outline =
        calloc(vehicle->underside_count + COUNT_OF(car_top) + 1, sizeof *outline);
    if (!outline) {
        return fail("out of memory");
    }
    size_t count = outline_body(drawing, pose, outline);
    double radius = metres_of(vehicle->radius);
    struct plot_range x = {fmin(pose->rear.x, pose->front.x) - radius,
                           fmax(pose->rear.x, pose->front.x) + radius};
    struct plot_range y = {pose->rear.y, fmax(pose->rear.y, pose->front.y) + radius};
    for (size_t i = 0; i < count; i++) {
        plot_include(&x, outline[i].x);
        plot_include(&y, outline[i].y);
    }
    double air = (x.high - x.low) / 8;
    struct phrase title =
        phrase("The worst pose: driving %s, rear axle at %s", direction_name(pose->direction),
               station_phrase(drawing->units, pose->rear.x).text);
    struct plot_panel panel = {.box = box, .title = title.text, .aspect = PLOT_TRUE_SCALE};
    bool drawn = add_section(drawing, panel, (struct plot_range){x.low - air, x.high + air}, y);
    if (drawn) {
        draw_vehicle(drawing, pose, outline, count);
        mark_worst(drawing, shown(drawing, pose->on_ground),
                   phrase("%s under the %s", gap_phrase(drawing->units, pose->clearance).text,
                          part_phrase(drawing->check, pose).text));
    }
    free(outline);
    return drawn;
}
