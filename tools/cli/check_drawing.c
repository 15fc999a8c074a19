/* The sheet, its heading, and the ground. */
#include "cli/check_drawing.h"
#include "cli/check_draw.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Points. */
#define SHEET_WIDTH 595
#define SHEET_HEIGHT 842
#define EDGE 36
#define TEXT_WIDTH (SHEET_WIDTH - 2 * EDGE)

enum { WAVE_POINTS = 8000 };

/* ---- The ground ---- */

struct vector shown(const struct drawing *drawing, struct vector point) {
    return (struct vector){job_x_shown(drawing->job, point.x), job_y_shown(drawing->job, point.y)};
}

struct vector corner_of_underside(const struct drawing *drawing, const struct sweep_pose *pose,
                                  uint32_t index) {
    const trundle_vehicle *vehicle = &drawing->job->scene->vehicle;
    trundle_point corner = vehicle->underside[index];
    return sweep_body_to_world(&drawing->check->request.train, pose, 0,
                               (struct vector){metres_of(corner.x), metres_of(corner.y)});
}

double ground_height(const struct drawing *drawing, double x) {
    trundle_sample sample = {0};
    double within_span = fmax(Q16_MIN, fmin(round(x * Q16_ONE), Q16_MAX));
    trundle_ground_at(drawing->job->scene, (q16)within_span, &sample);
    return metres_of(sample.height);
}

static struct vector shown_ground(const struct drawing *drawing, double x) {
    return shown(drawing, (struct vector){x, ground_height(drawing, x)});
}

/* The ground over a range of the scene's x, to be freed. */
static struct vector *outline_ground(const struct drawing *drawing, struct plot_range x,
                                     size_t *count) {
    const trundle_ground *ground = &drawing->job->scene->ground;
    bool is_profile = job_has_profile(drawing->job);
    size_t inner = is_profile ? ground->count : WAVE_POINTS;
    struct vector *points = calloc(inner + 2, sizeof *points);
    if (!points) {
        return NULL;
    }
    *count = 0;
    points[(*count)++] = shown_ground(drawing, x.low);
    for (size_t i = 0; i < inner; i++) {
        double at = is_profile ? metres_of(ground->points[i].x)
                               : x.low + (x.high - x.low) * (double)i / WAVE_POINTS;
        double y = is_profile ? metres_of(ground->points[i].y) : ground_height(drawing, at);
        if (at >= x.low && at <= x.high) {
            points[(*count)++] = shown(drawing, (struct vector){at, y});
        }
    }
    points[(*count)++] = shown_ground(drawing, x.high);
    return points;
}

bool add_section(const struct drawing *drawing, struct plot_panel panel, struct plot_range x,
                 struct plot_range y) {
    const struct job *job = drawing->job;
    size_t count = 0;
    struct vector *ground = outline_ground(drawing, x, &count);
    if (!ground) {
        return fail("out of memory");
    }
    y = (struct plot_range){job_y_shown(job, y.low), job_y_shown(job, y.high)};
    for (size_t i = 0; i < count; i++) {
        plot_include(&y, ground[i].y);
    }
    double air = (y.high - y.low) / 10;
    panel.x = (struct plot_axis){
        .name = "Station", .unit = job->unit->name, .range = {ground[0].x, ground[count - 1].x}};
    panel.y = (struct plot_axis){
        .name = "Elevation", .unit = job->unit->name, .range = {y.low - air, y.high + air / 2}};
    free(ground);

    struct plot_range wider = plot_add_panel(drawing->figure, &panel);
    double more = (wider.high - panel.x.range.high) / job_length_shown(job, 1);
    ground = outline_ground(drawing, (struct plot_range){x.low - more, x.high + more}, &count);
    if (!ground) {
        return fail("out of memory");
    }
    plot_fill(drawing->figure, ground, count, -INFINITY,
              (struct plot_style){.colour = PLOT_EARTH, .transparency = 0.25, .label = "Ground"});
    plot_line(drawing->figure, ground, count,
              (struct plot_style){.colour = PLOT_INK, .width = 0.9});
    free(ground);
    return true;
}

/* ---- Marks ---- */

struct plot_style direction_style(enum sweep_direction direction) {
    if (direction == SWEEP_FORWARD) {
        return (struct plot_style){.colour = PLOT_BLUE, .width = 1.6, .label = "Forward"};
    }
    return (struct plot_style){.colour = PLOT_ORANGE, .width = 1, .label = "Backward"};
}

void mark_worst(const struct drawing *drawing, struct vector at, struct phrase words) {
    const struct sweep_result *result = &drawing->check->sweep;
    uint32_t colour =
        result->drives[result->worst_direction].under.stretch_count ? PLOT_RED : PLOT_GREEN;
    plot_markers(drawing->figure, &at, 1, (struct plot_style){.colour = colour, .width = 4.5});
    plot_callout(drawing->figure, at, words.text, colour);
}

/* ---- The heading ---- */

static struct phrase capitalised(struct phrase words) {
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    return words;
}

static void write_line(const struct drawing *drawing, double y, struct phrase words, double size) {
    plot_text(drawing->figure, (struct vector){EDGE, y}, words.text,
              (struct plot_font){.colour = PLOT_GREY, .size = size, .max_width = TEXT_WIDTH});
}

static struct phrase vehicle_phrase(const struct drawing *drawing) {
    const trundle_vehicle *vehicle = &drawing->job->scene->vehicle;
    struct sweep_body body = sweep_body(&drawing->check->request.train, 0);
    double wheelbase = metres_of(vehicle->wheelbase);
    double front = metres_of(vehicle->underside[vehicle->underside_count - 1].x) - wheelbase;
    double rear = -metres_of(vehicle->underside[0].x);
    struct phrase wheels =
        phrase("wheel radius %s", length_phrase(drawing->units, metres_of(vehicle->radius)).text);
    return phrase("Wheelbase %s, overhangs %s front and %s rear, clearance %s, %s",
                  length_phrase(drawing->units, wheelbase).text,
                  length_phrase(drawing->units, front).text,
                  length_phrase(drawing->units, rear).text,
                  gap_phrase(drawing->units, sweep_ride_height(&body)).text,
                  vehicle->radius ? wheels.text : "knife-edge wheels");
}

static void draw_verdict(const struct drawing *drawing, double top) {
    enum verdict verdict = drawing->check->sweep.verdict;
    uint32_t colour = verdict == VERDICT_CLEAR ? PLOT_GREEN : PLOT_RED;
    plot_rectangle(drawing->figure, (struct plot_box){EDGE, top, TEXT_WIDTH, 28},
                   (struct plot_style){.colour = colour, .transparency = 0.91});
    plot_rectangle(drawing->figure, (struct plot_box){EDGE, top, 70, 28},
                   (struct plot_style){.colour = colour});
    plot_text(
        drawing->figure, (struct vector){EDGE + 35, top + 18},
        capitalised(phrase("%s", verdict_name(verdict))).text,
        (struct plot_font){.colour = PLOT_WHITE, .size = 11.5, .bold = true, .align = PLOT_CENTRE});
    plot_text(drawing->figure, (struct vector){EDGE + 80, top + 17},
              capitalised(reason_phrase(drawing->check)).text,
              (struct plot_font){.colour = PLOT_INK, .size = 8.5, .max_width = TEXT_WIDTH - 84});
}

static void draw_figures(const struct drawing *drawing, double top) {
    const struct check_result *check = drawing->check;
    const struct {
        const char *name;
        struct phrase value;
        double left;
    } figures[] = {
        {"Least clearance", gap_phrase(drawing->units, worst_pose(check)->clearance), 0},
        {"Margin asked for", gap_phrase(drawing->units, check->request.margin), 105},
        {"Extra ride height needed", lift_phrase(check), 210},
        {"Steepest pitch", pitch_phrase(steepest_pose(check)->pitch), 355},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        double left = EDGE + figures[i].left;
        plot_text(drawing->figure, (struct vector){left, top}, figures[i].name,
                  (struct plot_font){.colour = PLOT_GREY, .size = 8});
        plot_text(drawing->figure, (struct vector){left, top + 14}, figures[i].value.text,
                  (struct plot_font){.colour = PLOT_INK, .size = 10.5, .bold = true});
    }
}

static void draw_words(const struct drawing *drawing) {
    const struct job *job = drawing->job;
    const char *folder_end = strrchr(job->ground_name, '/');
    struct phrase title =
        phrase("Clearance check: %.60s on %.110s",
               strcmp(job->vehicle_name, "custom") ? job->vehicle_name : "a custom vehicle",
               folder_end ? folder_end + 1 : job->ground_name);
    plot_text(
        drawing->figure, (struct vector){EDGE, 50}, title.text,
        (struct plot_font){.colour = PLOT_INK, .size = 16, .bold = true, .max_width = TEXT_WIDTH});
    write_line(drawing, 66, vehicle_phrase(drawing), 8.5);
    draw_verdict(drawing, 78);
    draw_figures(drawing, 124);
    plot_rectangle(drawing->figure, (struct plot_box){EDGE, 792, TEXT_WIDTH, 0.6},
                   (struct plot_style){.colour = PLOT_PALE});
    write_line(drawing, 804,
               phrase("Checked with trundle %d.%d.%d: %s. Forward is towards higher stations.",
                      TRUNDLE_VERSION_MAJOR, TRUNDLE_VERSION_MINOR, TRUNDLE_VERSION_PATCH,
                      drive_phrase(drawing->check).text),
               7);
    write_line(
        drawing, 814,
        phrase("Gaps are vertical. The vehicle is rigid, with no springs, load or crossfall, "
               "and its shape above the underside is only a sketch."),
        7);
}

bool check_draw(const struct check_result *check, enum plot_format format, FILE *out) {
    struct plot_page page = {.format = format, .width = SHEET_WIDTH, .height = SHEET_HEIGHT};
    struct drawing drawing = {check, check->job, &check->units, plot_open(&page)};
    if (!drawing.figure) {
        return fail("out of memory");
    }
    draw_words(&drawing);
    double left = EDGE - 8;
    double width = TEXT_WIDTH + 22;
    bool drawn = draw_worst_pose(&drawing, (struct plot_box){left, 156, width, 222}) &&
                 draw_envelope(&drawing, (struct plot_box){left, 386, width, 204}) &&
                 draw_clearance(&drawing, (struct plot_box){left, 598, width, 186});
    const char *problem = plot_close(drawing.figure, out);
    return drawn && (!problem || fail("--plot: %s", problem));
}
