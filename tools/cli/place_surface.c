#include "cli/place_surface.h"

#include "lib/base/json.h"
#include "lib/site/job.h"
#include "options/message.h"
#include "options/output.h"
#include "options/progress.h"
#include "options/shared.h"

#include <unistd.h>

enum { STATUS_COLUMN = 3, MAX_COLUMNS = 33 + 6 * TRUNDLE_MAX_TRAILERS };

static const char *const status_words[] = {
    [STANDING_OK] = "ok", [STANDING_STEEP] = "steep", [STANDING_OFF] = "off"};

static const char *const wheel_names[] = {
    [TRUNDLE_REAR_LEFT] = "rear_left",
    [TRUNDLE_REAR_RIGHT] = "rear_right",
    [TRUNDLE_FRONT_LEFT] = "front_left",
    [TRUNDLE_FRONT_RIGHT] = "front_right",
};

/* A column's name is its three parts, run together. */
struct surface_row {
    const struct loaded_surface *surface;
    bool is_placed;
    size_t count;
    struct {
        const char *body, *part, *name;
        struct number_text value; /* empty where there is none */
    } cells[MAX_COLUMNS];
};

/* ---- Working out a row ---- */

static void add_cell(struct surface_row *row, const char *body, const char *part, const char *name,
                     struct number_text value) {
    bool is_known = row->is_placed || row->count <= STATUS_COLUMN;
    row->cells[row->count].body = body;
    row->cells[row->count].part = part;
    row->cells[row->count].name = name;
    row->cells[row->count++].value = is_known ? value : (struct number_text){""};
}

static void add_angle(struct surface_row *row, const char *body, const char *name, q16 angle) {
    add_cell(row, body, "", name, wide_text(angle, unit_metre));
}

static void add_point(struct surface_row *row, const char *body, const char *part,
                      trundle_point3 point) {
    add_cell(row, body, part, "_east", surface_east_text(row->surface, point.x, point.z));
    add_cell(row, body, part, "_north", surface_north_text(row->surface, point.x, point.z));
    add_cell(row, body, part, "_elevation", surface_elevation_text(row->surface, point.y));
}

static void add_car(struct surface_row *row, const trundle_surface_pose *car) {
    add_cell(row, "", "", "elevation", surface_elevation_text(row->surface, car->body.axle.y));
    add_angle(row, "", "pitch", car->pitch);
    add_angle(row, "", "roll", car->roll);
    add_angle(row, "", "twist", car->twist);
    for (size_t i = 0; i < COUNT_OF(wheel_names); i++) {
        add_point(row, wheel_names[i], "", car->wheels[i].centre);
    }
    for (size_t i = 0; i < COUNT_OF(wheel_names); i++) {
        add_point(row, wheel_names[i], "_contact", car->wheels[i].contact);
    }
}

static void add_trailer(struct surface_row *row, size_t index,
                        const trundle_surface_trailer_pose *trailer) {
    static const char *const names[TRUNDLE_MAX_TRAILERS] = {"trailer1", "trailer2", "trailer3"};
    add_point(row, names[index], "", trailer->body.axle);
    add_angle(row, names[index], "_heading", trailer->heading);
    add_angle(row, names[index], "_pitch", trailer->pitch);
    add_angle(row, names[index], "_roll", trailer->roll);
}

static void fill_row(struct surface_row *row, const struct job *job, const struct asked_pose *asked,
                     const struct standing *standing) {
    const struct loaded_surface *surface = &job->surface;
    struct number_text status = {""};
    snprintf(status.text, sizeof status.text, "%s", status_words[standing->status]);
    row->surface = surface;
    row->is_placed = standing->status == STANDING_OK;
    row->count = 0;
    add_cell(row, "", "", "east", surface_own_text(surface, asked->own.x));
    add_cell(row, "", "", "north", surface_own_text(surface, asked->own.y));
    add_cell(row, "", "", "heading", wide_text(llround(asked->heading * Q16_ONE), unit_metre));
    add_cell(row, "", "", "status", status);
    add_car(row, &standing->car);
    add_cell(row, "", "", "clearance",
             standing->has_clearance ? wide_text(standing->clearance, surface->unit)
                                     : (struct number_text){""});
    for (size_t i = 0; i < job->surface_train.count && i < TRUNDLE_MAX_TRAILERS; i++) {
        add_trailer(row, i, &standing->trailers[i]);
    }
}

/* ---- Writing it. No text of the user's is written, so nothing needs quoting. ---- */

static void write_csv(FILE *out, const struct surface_row *row, bool is_first) {
    for (size_t i = 0; is_first && i < row->count; i++) {
        fprintf(out, "%s%s%s%c", row->cells[i].body, row->cells[i].part, row->cells[i].name,
                i + 1 < row->count ? ',' : '\n');
    }
    for (size_t i = 0; i < row->count; i++) {
        fputs(row->cells[i].value.text, out);
        fputc(i + 1 < row->count ? ',' : '\n', out);
    }
}

static bool write_json(FILE *out, const struct surface_row *row, bool is_first, bool is_last) {
    json_t *object = json_object();
    for (size_t i = 0; i < row->count; i++) {
        char name[64];
        const char *text = row->cells[i].value.text;
        snprintf(name, sizeof name, "%s%s%s", row->cells[i].body, row->cells[i].part,
                 row->cells[i].name);
        json_object_set_new(object, name,
                            i == STATUS_COLUMN ? json_text(text) : json_decimal(text));
    }
    fputs(is_first ? "[\n  " : "  ", out);
    bool written = json_write(out, object, 0);
    fputs(is_last ? "\n]\n" : ",\n", out);
    return written || fail("out of memory");
}

static bool write_rows(struct job *job, bool as_json, FILE *out) {
    bool rows_show_progress = isatty(fileno(out));
    for (size_t i = 0; i < job->pose_count && !ferror(out); i++) {
        struct standing standing;
        struct surface_row row;
        stand_as_asked(job, &job->poses[i], &standing);
        fill_row(&row, job, &job->poses[i], &standing);
        if (!rows_show_progress) {
            progress_show("placing", i, job->pose_count);
        }
        if (!as_json) {
            write_csv(out, &row, i == 0);
        } else if (!write_json(out, &row, i == 0, i + 1 == job->pose_count)) {
            return false;
        }
    }
    return true;
}

/* With no pose on the surface, their coordinates are likely to be at fault. */
static void note_if_all_miss(const struct job *job) {
    for (size_t i = 0; i < job->pose_count; i++) {
        if (surface_contains(&job->surface, job->poses[i].own)) {
            return;
        }
    }
    note("no pose is on the surface: %s",
         surface_explain_miss(&job->surface, job->poses[0].own).text);
}

int place_on_surface(const struct request *request, bool as_json, const char *path) {
    struct job job;
    struct output output = {0};
    bool done = job_open(&job, request);
    if (done && job.pose_count == 0) {
        struct vector middle = between(job.surface.south_west, job.surface.north_east, 0.5);
        middle = scaled(middle, 1 / unit_in_metres(job.surface.file.units[0]));
        done = fail("say where, with --poses FILE or as in --at %.0f,%.0f", middle.x, middle.y);
    }
    if (done) {
        note_if_all_miss(&job);
    }
    done = done && output_open(&output, path) && write_rows(&job, as_json, output.stream) &&
           output_commit(&output);
    output_abandon(&output);
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
