/* The plan of a drive over a surface: the ground, the swept area in bands of clearance, the walls
 * and the rig. */
#include "lib/map/legend.h"
#include "lib/sheet/easel.h"

#define PIXELS_IN_A_POINT 2.0
#define KEY_HEIGHT 12     /* points */
#define LABEL_SPACING 30  /* points between the figures on contours */
#define NARROWEST_SWATH 7 /* points: in a narrower one, the lines would hide the colours */
#define AIR 1.06          /* round all that is swept */
#define CONTOURS_WANTED 12

enum {
    CONTOUR_BROWN = 0x9a7b4f,
    SWEPT_BLUE = 0xdcebf7,
    SCRAPING_CLASS = 1,
    MOST_TRIANGLES = 30000
};

struct plan_view {
    struct easel *easel;
    const struct report *report;
    const struct drive *drive;
    struct passage passage;
    struct passage_pose *poses; /* in the order of driving */
    size_t pose_count;
    struct map_legend legend;
    struct plot_box frame;
    struct swept_area area;
    struct polyline line; /* that is being gathered */
};

static void go_to(struct plan_view *plan, struct vector point) {
    polyline_add(&plan->line, point);
}

static void lift_pen(struct plan_view *plan) {
    go_to(plan, (struct vector){NAN, NAN});
}

static void stroke(struct plan_view *plan, struct plot_style style) {
    mark_line(plan->easel, plan->line, style);
    plan->line.count = 0;
}

static void go_round_rig(struct plan_view *plan, const struct passage_pose *pose) {
    for (size_t body = 0; pose->status == TRUNDLE_OK && body <= plan->passage.train->count;
         body++) {
        struct vector corners[8];
        size_t count = passage_outline(&plan->passage, pose, body, corners);
        for (size_t i = 0; i <= count; i++) {
            go_to(plan, corners[i < count ? i : 0]);
        }
        lift_pen(plan);
    }
}

/* ---- The frame ---- */

/* `x` and `y` come to hold all that is swept. Free the plan's line. */
static struct plan_view start_plan(struct easel *easel, struct plot_range *x,
                                   struct plot_range *y) {
    const struct report *report = easel->report;
    const struct drive *drive = plan_drive(report);
    struct plan_view plan = {easel, report, drive, .passage = passage_of(report, drive)};
    plan.poses = choose_poses(easel, drive, &plan.pose_count);
    for (size_t i = 0; i < plan.pose_count; i++) {
        go_to(&plan, plan.poses[i].plan.front);
        go_to(&plan, plan.poses[i].plan.axles[0]);
        go_round_rig(&plan, &plan.poses[i]);
    }
    if (isfinite(drive->gaps[GAP_BESIDE].least.value) && report->foremost == GAP_BESIDE) {
        go_to(&plan, plan_of(drive->gaps[GAP_BESIDE].least.on_site));
    }
    *x = *y = plot_empty_range();
    polyline_include(&plan.line, x, y);
    plan.line.count = 0;
    return plan;
}

static double ratio_to_fit(struct plot_range range, double points) {
    return AIR * (range.high - range.low) / points * PLOT_POINTS_PER_METRE;
}

static double plan_least_ratio(struct easel *easel, double width) {
    struct plot_range x;
    struct plot_range y;
    g_free(start_plan(easel, &x, &y).line.points);
    return ratio_to_fit(x, width);
}

/* Adds the panel, and lays the area's pixels over it. Coordinates that are not true lengths cannot
 * be drawn to scale, so those count from the site's middle. */
static bool add_frame(struct plan_view *plan, struct plot_panel panel, struct vector *ratio) {
    struct easel *easel = plan->easel;
    const struct loaded_surface *surface = &easel->job->surface;
    const struct plot_range x = panel.x.range;
    const struct plot_range y = panel.y.range;
    struct plot_box frame = plan->frame = plot_frame(&panel);
    double least = greater(ratio_to_fit(x, frame.width), ratio_to_fit(y, frame.height));
    if (ratio->x > 0 && (ratio->x * AIR < least || ratio->x != ratio->y)) {
        return diag_fail(easel->diagnostics,
                         "a plan has one scale, and must fit the sheet: give {scale} 1:%g, or a "
                         "larger {paper}",
                         greater(ratio->x, round_ratio(easel, least)));
    }
    ratio->x = ratio->y = ratio->x > 0 ? ratio->x : round_ratio(easel, least);
    struct phrase title = phrase("Plan, north up, %s%s", scale_phrase(*ratio).text,
                                 report_shows(plan->report, GAP_UNDER)
                                     ? ", with the least gap that passed over each place"
                                     : "");
    const bool moves = surface->file.frame.moves;
    const double point = ratio->x / PLOT_POINTS_PER_METRE;
    panel.title = title.text;
    panel.x =
        length_axis(easel, moves ? "East of the site's middle" : "East", x, surface->origin_east);
    panel.y = length_axis(easel, moves ? "North of it" : "North", y, surface->origin_north);
    panel.scale.x = panel.scale.y = 1 / point;
    plot_add_panel(easel->figure, &panel);
    plan->area = (struct swept_area){.columns = (size_t)lround(frame.width * PIXELS_IN_A_POINT),
                                     .rows = (size_t)lround(frame.height * PIXELS_IN_A_POINT),
                                     .pixel = point / PIXELS_IN_A_POINT,
                                     .north_west = {(x.low + x.high - frame.width * point) / 2,
                                                    (y.low + y.high + frame.height * point) / 2}};
    return true;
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

static uint32_t band_colour(const struct plan_view *plan, double gap) {
    if (gap > MERELY_SWEPT) {
        return SWEPT_BLUE;
    }
    return gap >= plan->report->margins[GAP_UNDER] ? map_class_of(&plan->legend, gap)->colour
                                                   : plan->legend.classes[SCRAPING_CLASS].colour;
}

static void draw_picture(const struct plan_view *plan) {
    const struct swept_area *area = &plan->area;
    uint32_t *pixels = g_new(uint32_t, area->columns * area->rows);
    for (size_t row = 0, i = 0; row < area->rows; row++) {
        for (size_t column = 0; column < area->columns; column++, i++) {
            double gap = area->gaps[i];
            pixels[i] = isinf(gap) ? ground_colour(area, column, row) : band_colour(plan, gap);
        }
    }
    plot_image(plan->easel->figure, plan->frame,
               &(struct plot_image){pixels, area->columns, area->rows});
    g_free(pixels);
}

static void draw_key(const struct plan_view *plan, struct vector at) {
    struct plot_figure *figure = plan->easel->figure;
    for (size_t i = SCRAPING_CLASS; i < MAP_CLASSES; i++) {
        const struct map_class *band = &plan->legend.classes[i];
        struct plot_box swatch = {at.x, at.y - 7, 12, 8};
        plot_rectangle(figure, swatch, (struct plot_style){.colour = band->colour});
        plot_border(figure, swatch, (struct plot_style){.colour = PLOT_GREY, .width = 0.4});
        at.x += 28 + plot_text(figure, (struct vector){at.x + 16, at.y}, band->label,
                               (struct plot_font){.colour = PLOT_INK, .size = 8});
    }
}

/* ---- The ground's lines ---- */

static int32_t go_round_triangle(void *plan, const trundle_point3 corners[3]) {
    for (size_t i = 0; i <= 3; i++) {
        go_to(plan, plan_of(vector3_of(corners[i % 3])));
    }
    lift_pen(plan);
    return ((struct plan_view *)plan)->line.count < 5 * (size_t)MOST_TRIANGLES;
}

/* Unless there are so many that they would be a grey blur. */
static void draw_triangles(struct plan_view *plan) {
    const struct swept_area *area = &plan->area;
    struct vector size = {area->pixel * (double)area->columns, -area->pixel * (double)area->rows};
    trundle_box box = box_round((struct segment){area->north_west, plus(area->north_west, size)});
    (void)trundle_surface_triangles(&plan->easel->job->surface_scene, &box, go_round_triangle,
                                    plan);
    plan->line.count = plan->line.count < 5 * (size_t)MOST_TRIANGLES ? plan->line.count : 0;
    stroke(plan, (struct plot_style){.colour = PLOT_GREY, .width = 0.25, .label = "Triangles"});
}

/* Marching squares. At a saddle, the crossings are joined in the order in which they are met. */
static void cross_square(struct plan_view *plan, const float *values, double level, size_t column,
                         size_t row, size_t side) {
    const struct swept_area *area = &plan->area;
    struct vector corners[4];
    double above[4];
    for (size_t i = 0; i < 4; i++) {
        size_t x = column + (i == 1 || i == 2 ? side : 0);
        size_t y = row + (i >= 2 ? side : 0);
        corners[i] = pixel_middle(area, x, y);
        above[i] = values[y * area->columns + x] - level;
    }
    for (size_t i = 0; i < 4 && !isnan(above[0] + above[1] + above[2] + above[3]); i++) {
        size_t next = (i + 1) % 4;
        if ((above[i] > 0) != (above[next] > 0)) {
            go_to(plan, between(corners[i], corners[next], above[i] / (above[i] - above[next])));
        }
        if (plan->line.count % 3 == 2) {
            lift_pen(plan);
        }
    }
}

/* Through a value for each pixel, of which every so many are used. Each piece is two points and a
 * break. NaN is a gap. */
static void go_along_contour(struct plan_view *plan, const float *values, size_t stride,
                             double level) {
    for (size_t row = 0; row + stride < plan->area.rows; row += stride) {
        for (size_t column = 0; column + stride < plan->area.columns; column += stride) {
            cross_square(plan, values, level, column, row, stride);
        }
    }
}

/* Places on the figure, so that no two crowd. */
struct contour_labels {
    struct vector places[4 * CONTOURS_WANTED];
    size_t count;
    double interval; /* m */
};

/* A figure needs bare ground round it that no other contour crosses, as one does beside a kerb. */
static bool has_room(const struct plan_view *plan, const struct contour_labels *labels,
                     struct vector at, double level) {
    const struct swept_area *area = &plan->area;
    for (size_t i = 0; i < labels->count; i++) {
        if (norm(minus(at, labels->places[i])) < LABEL_SPACING) {
            return false;
        }
    }
    for (int across = -14; across <= 14; across += 7) {
        for (int down = -8; down <= 4; down += 4) {
            double column = (at.x + across - plan->frame.left) * PIXELS_IN_A_POINT;
            double row = (at.y + down - plan->frame.top) * PIXELS_IN_A_POINT;
            if (column < 0 || row < 0 || column >= (double)area->columns ||
                row >= (double)area->rows) {
                return false;
            }
            size_t index = (size_t)row * area->columns + (size_t)column;
            if (!isinf(area->gaps[index]) ||
                !(fabs(area->ground[index] - level) < labels->interval)) {
                return false;
            }
        }
    }
    return labels->count < COUNT_OF(labels->places);
}

static void label_contour(const struct plan_view *plan, struct contour_labels *labels, double level,
                          double shown_level) {
    for (size_t i = 0; i < plan->line.count; i += 3) {
        struct vector at = plot_project(plan->easel->figure, plan->line.points[i]);
        if (has_room(plan, labels, at, level)) {
            labels->places[labels->count++] = at;
            plot_text(
                plan->easel->figure, (struct vector){at.x, at.y - 1},
                phrase("%.8g", shown_level).text,
                (struct plot_font){.colour = CONTOUR_BROWN, .size = 6.5, .align = PLOT_CENTRE});
            return;
        }
    }
}

static void draw_contours(struct plan_view *plan) {
    const struct swept_area *area = &plan->area;
    const struct loaded_surface *surface = &plan->easel->job->surface;
    double unit = unit_in_metres(surface->unit);
    struct plot_range levels = plot_empty_range();
    for (size_t i = 0; i < area->columns * area->rows; i++) {
        plot_include(&levels, (area->ground[i] + (double)surface->origin_elevation) / unit);
    }
    if (!(levels.high - levels.low > 0.001 / unit)) {
        return;
    }
    double interval = axis_round_down((levels.high - levels.low) / CONTOURS_WANTED);
    struct phrase name = phrase("Contours, %g %s", interval, surface->unit->name);
    struct plot_style style = {.colour = CONTOUR_BROWN, .width = 0.45, .label = name.text};
    struct contour_labels labels = {.interval = interval * unit};
    for (int64_t i = llround(ceil(levels.low / interval)); (double)i * interval < levels.high;
         i++) {
        /* Just above it, since designed ground is often flat at a round level. */
        double level = (double)i * interval * unit - (double)surface->origin_elevation + 5e-5;
        go_along_contour(plan, area->ground, 4, level);
        label_contour(plan, &labels, level, (double)i * interval);
        plot_line(plan->easel->figure, plan->line.points, plan->line.count, style);
        plan->line.count = 0;
        style.label = NULL;
    }
}

static void draw_swept_outline(struct plan_view *plan) {
    const struct swept_area *area = &plan->area;
    float *swept = g_new(float, area->columns * area->rows);
    for (size_t i = 0; i < area->columns * area->rows; i++) {
        swept[i] = isinf(area->gaps[i]) ? 0 : 1;
    }
    go_along_contour(plan, swept, 1, 0.5);
    stroke(plan, (struct plot_style){.colour = PLOT_GREY, .width = 0.8, .label = "Swept outline"});
    g_free(swept);
}

static void draw_walls(struct plan_view *plan) {
    const struct plan_lines *walls = &plan->easel->job->walls;
    for (size_t i = 0; i + 1 < walls->count; i += 2) {
        go_to(plan, walls->points[i]);
        go_to(plan, walls->points[i + 1]);
        lift_pen(plan);
        if (norm(minus(walls->points[i + 1], walls->points[i])) < plan->area.pixel) {
            mark_dot(plan->easel, walls->points[i], PLOT_INK, 3, NULL); /* a post */
        }
    }
    stroke(plan, (struct plot_style){.colour = PLOT_INK, .width = 2.2, .label = "Walls"});
}

/* ---- The rig ---- */

/* The point that the user's file steers. */
static struct vector leader(const struct plan_view *plan, const struct passage_pose *pose) {
    return plan->report->trip.path.count ? pose->plan.front : pose->plan.axles[0];
}

static bool reverses_after(const struct plan_view *plan, size_t index) {
    double middle = (plan->poses[index].progress + plan->poses[index + 1].progress) / 2;
    return course_at(plan->passage.course, middle).reverses;
}

static void draw_tracks(struct plan_view *plan) {
    for (size_t body = 0; body <= plan->passage.train->count; body++) {
        for (size_t wheel = 0; wheel < passage_body(&plan->passage, body).wheel_count; wheel++) {
            for (size_t i = 0; i < plan->pose_count; i++) {
                const struct passage_pose *pose = &plan->poses[i];
                go_to(plan, pose->status == TRUNDLE_OK
                                ? plan_of(vector3_of(passage_wheel(pose, body, wheel)->centre))
                                : (struct vector){NAN, NAN});
            }
            lift_pen(plan);
        }
    }
    stroke(plan, (struct plot_style){.colour = PLOT_INK, .width = 0.35, .transparency = 0.3});
}

/* The course in each gear, and the rig wherever it stops. */
static void draw_course(struct plan_view *plan) {
    for (size_t i = 0; i < plan->pose_count; i++) {
        if (i == 0 || i + 1 == plan->pose_count ||
            reverses_after(plan, i - 1) != reverses_after(plan, i)) {
            go_round_rig(plan, &plan->poses[i]);
        }
    }
    stroke(plan, (struct plot_style){.colour = PLOT_BLUE, .width = 0.7});
    for (int reverses = 0; reverses <= 1; reverses++) {
        bool is_down = false;
        for (size_t i = 0; i + 1 < plan->pose_count; i++) {
            bool is_wanted = reverses_after(plan, i) == reverses;
            if (is_wanted && !is_down) {
                lift_pen(plan);
                go_to(plan, leader(plan, &plan->poses[i]));
            }
            if (is_wanted) {
                go_to(plan, leader(plan, &plan->poses[i + 1]));
            }
            is_down = is_wanted;
        }
        stroke(plan, (struct plot_style){.colour = reverses ? PLOT_PURPLE : PLOT_INK,
                                         .width = reverses ? 1.4 : 1,
                                         .dashed = true,
                                         .label = reverses ? "Reverse" : "Forward"});
    }
}

/* The course as a broad line, coloured by each pose's clearance. */
static void draw_ribbon(struct plan_view *plan) {
    for (size_t i = 0; i < plan->pose_count; i++) {
        go_to(plan, leader(plan, &plan->poses[i]));
    }
    stroke(plan, (struct plot_style){.colour = PLOT_INK, .width = 4.4, .label = "Path"});
    for (size_t i = 0; i + 1 < plan->pose_count; i++) {
        double gap = passage_gap(&plan->passage, &plan->poses[i], PASSAGE_UNDER).clearance;
        go_to(plan, leader(plan, &plan->poses[i]));
        go_to(plan, leader(plan, &plan->poses[i + 1]));
        stroke(plan, (struct plot_style){.colour = band_colour(plan, gap), .width = 3.4});
    }
}

static void draw_rig(struct plan_view *plan) {
    struct plot_figure *figure = plan->easel->figure;
    if (passage_body(&plan->passage, 0).width / plan->area.pixel <
        NARROWEST_SWATH * PIXELS_IN_A_POINT) {
        draw_ribbon(plan);
    } else {
        draw_swept_outline(plan);
        draw_tracks(plan);
        draw_course(plan);
    }
    struct vector start = leader(plan, plan->poses);
    mark_dot(plan->easel, start, PLOT_INK, 4, NULL);
    plot_text(
        figure, plus(plot_project(figure, start), (struct vector){0, 11}), "Start",
        (struct plot_font){.colour = PLOT_INK, .size = 8, .bold = true, .align = PLOT_CENTRE});
}

static void draw_findings(struct plan_view *plan) {
    const struct drive *drive = plan->drive;
    const enum gap_side side = report_side(plan->report);
    const struct finding *worst = plan_worst(plan->report);
    const struct passage_pose pose = passage_place(&plan->passage, worst->progress);
    go_round_rig(plan, &pose);
    stroke(plan, (struct plot_style){.colour = PLOT_ORANGE, .width = 1.5, .label = "Worst pose"});
    for (const struct gaps *gaps = drive->gaps; gaps < drive->gaps + GAP_SIDES; gaps++) {
        for (size_t i = 0; i < gaps->count; i++) {
            mark_dot(plan->easel, plan_of(gaps->items[i].worst.on_site), PLOT_RED, 3, NULL);
        }
    }
    struct vector at = plan_of(worst->on_site);
    double gap = drive->gaps[side].least.value;
    if (report_blocked(plan->report)) {
        mark_dot(plan->easel, at, PLOT_RED, 6, NULL);
        plot_callout(plan->easel->figure, at, "Blocked", PLOT_RED);
    } else if (isfinite(gap)) {
        mark_worst(plan->easel, side, at, gap_phrase(&plan->report->units, gap));
    }
}

/* ---- The whole ---- */

static bool draw_plan(struct easel *easel, struct plot_box box, struct vector *ratio) {
    struct plot_panel panel = {.box = box, .title = "", .aspect = PLOT_GIVEN_SCALE};
    panel.box.height -= KEY_HEIGHT;
    struct plan_view plan = start_plan(easel, &panel.x.range, &panel.y.range);
    if (!add_frame(&plan, panel, ratio)) {
        g_free(plan.line.points);
        return false;
    }
    double ride_height = INFINITY;
    for (size_t body = 0; body <= easel->job->rig->trailer_count; body++) {
        ride_height = lesser(ride_height, passage_body(&plan.passage, body).ride_height);
    }
    plan.legend = map_legend_of_clearance(isfinite(ride_height) ? ride_height : 1, 0,
                                          easel->report->units.gap->is_imperial);
    swept_area_fill(easel, &plan.area, plan.poses, plan.pose_count);
    draw_picture(&plan);
    if (surface_has_mesh(&easel->job->surface) && request_has_ground(&easel->job->request)) {
        draw_triangles(&plan);
    }
    draw_contours(&plan);
    draw_rig(&plan);
    draw_walls(&plan);
    draw_findings(&plan);
    if (report_shows(easel->report, GAP_UNDER)) {
        draw_key(&plan, (struct vector){plan.frame.left, box.top + box.height - 3});
    }
    g_free(plan.line.points);
    return true;
}

const struct sheet_kind sheet_on_a_surface = {
    .scale_name = "Scale of the plan",
    .station_name = "Distance gone",
    .remark = "Gaps under and over the bodies are vertical, and those to walls are in plan. Bodies "
              "are rigid, with no load. Thin lines are the wheels' tracks.",
    .least_ratio = plan_least_ratio,
    .draw_site = draw_plan,
    .draw_worst_poses = draw_cuts,
    .trace_gaps = trace_surface_gaps,
    .draw_full_size = draw_features};
