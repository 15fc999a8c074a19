#include "view/panel.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 16, NAME_LETTERS = 11, COLUMN_GAP = 3 };

static const struct rgba card = {18, 24, 34, 200};
static const struct rgba dim = {160, 178, 198, 255};
static const struct rgba bright = {244, 247, 250, 255};
static const struct rgba amber = {255, 196, 84, 255};
static const struct rgba alarm_red = {255, 120, 110, 255};

struct table {
    struct row {
        const char *name;
        char value[96];
        struct rgba colour;
    } rows[MAX_ROWS];
    uint32_t count;
};

static void add_row(struct table *table, const char *name, struct rgba colour, const char *format,
                    ...) PRINTF_LIKE(4);

static void add_row(struct table *table, const char *name, struct rgba colour, const char *format,
                    ...) {
    struct row *row = &table->rows[table->count++];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
    row->name = name;
    row->colour = colour;
}

static void add_length(struct table *table, const char *name, const struct job *job,
                       trundle_q48 length) {
    add_row(table, name, bright, "%10s %s", job_length_text(job, length).text, job->unit->name);
}

static void add_wheel(struct table *table, const char *name, const struct job *job,
                      const trundle_wheel *wheel) {
    add_row(table, name, wheel->on_wall ? amber : bright, "%10s %10s%s",
            job_x_text(job, wheel->centre.x).text, job_y_text(job, wheel->centre.y).text,
            wheel->on_wall ? " wall" : "");
}

static void add_clearance(struct table *table, const struct viewer *viewer) {
    const struct job *job = &viewer->job;
    const struct findings *known = &viewer->scrapes.known;
    trundle_gap gap;
    if (trundle_clearance(job->scene, &viewer->drive.pose, &gap) != TRUNDLE_OK) {
        return;
    }
    add_length(table, "clearance", job, gap.clearance);
    table->rows[table->count - 1].colour = gap.clearance < 0 ? alarm_red : bright;
    if (known->found) {
        add_row(table, "least", known->least_clearance < 0 ? alarm_red : bright, "%9.4f  %s",
                job_length_shown(job, known->least_clearance), job->unit->name);
    } else {
        add_row(table, "least", dim, "%10s", viewer->scrapes.searching ? "searching" : "unknown");
    }
}

static void fill_table(struct table *table, const struct viewer *viewer) {
    const struct job *job = &viewer->job;
    const struct drive *drive = &viewer->drive;
    add_wheel(table, "rear x y", job, &drive->pose.rear);
    add_wheel(table, "front x y", job, &drive->pose.front);
    add_row(table, "pitch", bright, "%10.2f deg",
            (double)glm_deg(to_metres(trundle_pitch(&drive->pose))));
    add_length(table, "rolled", job, drive->rolled[0]);
    add_row(table, "speed", bright, "%10.2f %s/s%s", job_length_shown(job, drive->speed),
            job->unit->name, viewer->paused ? " paused" : "");
    add_row(table, "rounds", bright, "%10u %s", drive->pose.rounds,
            job->request.solver == SOLVER_BISECT ? "bisect" : "fast");
    add_clearance(table, viewer);
    add_length(table, "radius", job, job->scene->vehicle.radius);
    add_length(table, "wheelbase", job, job->scene->vehicle.wheelbase);
    if (!job_has_profile(job) && job->scene->ground.count > 0) {
        add_length(table, "wave", job, job->scene->ground.waves[0].amplitude);
    }
    if (!viewer->recording && viewer->stats.frames > 0) {
        add_row(table, "frame", dim, "%10.1f ms", 1000 * viewer->stats.recent);
    }
}

static float row_height(const struct pen *pen) {
    return roundf(1.2F * pen->letter.y);
}

/* Draws a card at the left, at the top or the bottom, and returns where its text starts. */
static vec2s draw_card(const struct pen *pen, size_t letters, uint32_t rows, bool at_top) {
    const float margin = roundf(0.8F * pen->letter.y);
    const float padding = roundf(0.6F * pen->letter.y);
    const vec2s size = xy((float)letters * pen->letter.x + 2 * padding,
                          (float)(rows - 1) * row_height(pen) + pen->letter.y + 2 * padding);
    const vec2s corner = xy(margin, at_top ? margin : (float)pen->view->height - margin - size.y);
    overlay_box(pen->flat, corner, size, padding, card);
    return glms_vec2_adds(corner, padding);
}

static void write_at(const struct pen *pen, vec2s origin, uint32_t letter, uint32_t row,
                     const char *text, struct rgba colour) {
    overlay_text(
        pen->flat,
        xy(origin.x + (float)letter * pen->letter.x, origin.y + (float)row * row_height(pen)), text,
        colour);
}

static void draw_pose(const struct viewer *viewer, const struct pen *pen) {
    struct table table = {.count = 0};
    size_t letters = viewer->notice != NULL ? strlen(viewer->notice) : 0;
    fill_table(&table, viewer);
    for (uint32_t i = 0; i < table.count; i++) {
        const size_t length = NAME_LETTERS + strlen(table.rows[i].value);
        letters = length > letters ? length : letters;
    }
    const vec2s origin = draw_card(pen, letters, table.count + (viewer->notice != NULL), true);
    for (uint32_t i = 0; i < table.count; i++) {
        write_at(pen, origin, 0, i, table.rows[i].name, dim);
        write_at(pen, origin, NAME_LETTERS, i, table.rows[i].value, table.rows[i].colour);
    }
    if (viewer->notice != NULL) {
        write_at(pen, origin, 0, table.count, viewer->notice, amber);
    }
}

static const char *const keys[][2] = {
    {"Space", "pause"},     {"Left Right", "drive"},      {"Up Down", "speed"},
    {", .", "step"},        {"1 2 3", "camera"},          {"WASD, drag", "orbit"},
    {"- =, wheel", "zoom"}, {"R Home", "reverse, start"}, {"T G", "radius"},
    {"Y H", "wheelbase"},   {"U J", "wave height"},       {"V", "solver"},
    {"C", "construction"},  {"B N", "bisect, undo"},      {"F", "float ghost"},
    {"X", "worst scrape"},  {"Enter", "print view"},      {"P", "panel"},
    {"Q", "quit"}};

/* The letters that a column of `rows` takes for its keys (0) or for what they do (1). */
static uint32_t column_letters(uint32_t first, uint32_t rows, uint32_t part) {
    size_t longest = 0;
    for (uint32_t i = first; i < first + rows && i < COUNT_OF(keys); i++) {
        longest = strlen(keys[i][part]) > longest ? strlen(keys[i][part]) : longest;
    }
    return (uint32_t)longest + (part == 0 ? 1 : COLUMN_GAP);
}

/* Returns how many letters wide the list is, and draws it if there is an origin. */
static uint32_t lay_out_keys(const struct pen *pen, uint32_t rows, const vec2s *origin) {
    uint32_t letter = 0;
    for (uint32_t first = 0; first < COUNT_OF(keys); first += rows) {
        for (uint32_t part = 0; part < 2; part++) {
            for (uint32_t row = 0; origin != NULL && row < rows && first + row < COUNT_OF(keys);
                 row++) {
                write_at(pen, *origin, letter, row, keys[first + row][part],
                         part == 0 ? amber : bright);
            }
            letter += column_letters(first, rows, part);
        }
    }
    return letter - COLUMN_GAP;
}

/* In as few rows as fit. */
static void draw_keys(const struct pen *pen) {
    const float room = (float)pen->view->width - 3 * pen->letter.y;
    uint32_t rows = 1;
    while (rows < COUNT_OF(keys) && (float)lay_out_keys(pen, rows, NULL) * pen->letter.x > room) {
        rows++;
    }
    const vec2s origin = draw_card(pen, lay_out_keys(pen, rows, NULL), rows, false);
    lay_out_keys(pen, rows, &origin);
}

void panel_draw(const struct viewer *viewer, const struct pen *pen) {
    draw_pose(viewer, pen);
    draw_keys(pen);
}
