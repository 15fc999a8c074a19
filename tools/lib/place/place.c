/* A row of numbers for each position, in memory or as CSV or JSON. */
#include "lib/place/place.h"

#include "lib/base/array.h"

enum { ROWS_BETWEEN_PROGRESS = 1024 };

const char *const wheel_names[TRUNDLE_MAX_WHEELS] = {
    [TRUNDLE_REAR_LEFT] = "rear_left",     [TRUNDLE_REAR_RIGHT] = "rear_right",
    [TRUNDLE_FRONT_LEFT] = "front_left",   [TRUNDLE_FRONT_RIGHT] = "front_right",
    [TRUNDLE_MIDDLE_LEFT] = "middle_left", [TRUNDLE_MIDDLE_RIGHT] = "middle_right"};

const char *const trailer_names[TRUNDLE_MAX_TRAILERS] = {"trailer1", "trailer2", "trailer3"};

const char *trundle_placer_status(size_t status) {
    static const char *const words[] = {[PLACED_OK] = "ok",
                                        [PLACED_STEEP] = "steep",
                                        [PLACED_OFF] = "off",
                                        [PLACED_ON_WALL] = "wall",
                                        [PLACED_UNREACHABLE] = "unreachable",
                                        [PLACED_OUT_OF_REACH] = "out_of_reach"};
    return status < COUNT_OF(words) ? words[status] : NULL;
}

void row_name(struct place_row *row, const char *part, const char *name, int decimals) {
    struct place_column *column = &row->columns[row->count];
    snprintf(column->name, sizeof column->name, "%s%s%s", part, *part ? "_" : "", name);
    column->decimals = decimals;
}

trundle_placer *trundle_placer_open(trundle_context *context, const trundle_site *site,
                                    const trundle_rig *rig, const trundle_settings *settings) {
    struct placer *placer = g_new0(struct placer, 1);
    double numbers[PLACE_MAX_COLUMNS];
    struct place_row heading = {.numbers = numbers, .columns = placer->columns};
    if (!job_load_on(&placer->job, site, rig, settings, context) ||
        !(job_is_on_a_line(&placer->job) ? open_along_a_line : open_on_a_surface)(placer, &heading,
                                                                                  context)) {
        trundle_placer_free(placer);
        return NULL;
    }
    placer->column_count = heading.count;
    return placer;
}

void trundle_placer_free(trundle_placer *placer) {
    if (placer) {
        sideways_free(&placer->sideways);
        job_free(&placer->job);
    }
    g_free(placer);
}

const char *trundle_placer_column(const trundle_placer *placer, size_t index) {
    return index < placer->column_count ? placer->columns[index].name : NULL;
}

static bool fill_row(struct placer *placer, size_t index, struct place_row *row,
                     struct diagnostics *diagnostics) {
    return (index % ROWS_BETWEEN_PROGRESS != 0 ||
            diag_progress(diagnostics, (double)index / (double)placer->count)) &&
           placer->fill(placer, index, row, diagnostics);
}

bool trundle_placer_fill(trundle_context *context, trundle_placer *placer, size_t count,
                         double *numbers, size_t stride, uint8_t *statuses) {
    bool filled = count <= placer->count || diag_fail(context, "there are too few positions");
    for (size_t i = 0; filled && i < count; i++) {
        struct place_row row = {.count = 0};
        row.numbers = numbers + i * stride;
        filled = fill_row(placer, i, &row, context);
        statuses[i] = (uint8_t)row.status;
    }
    return filled;
}

/* ---- As text. None of the user's is written, so nothing needs escaping. ---- */

/* Room for a row, with its names. */
enum { LINE_SIZE = 2 * (PLACE_MAX_COLUMNS + 1) * sizeof(struct place_column) };

static char *write_cell(char *out, const struct placer *placer, const struct place_row *row,
                        size_t column, const char *empty) {
    double number = row->numbers[column];
    return isnan(number) ? stpcpy(out, empty)
                         : fixed_write(out, number, placer->columns[column].decimals);
}

/* With no row, the headings. */
static void write_csv(const struct placer *placer, const struct place_row *row, FILE *out) {
    char line[LINE_SIZE];
    char *end = line;
    for (size_t i = 0; i < placer->column_count; i++) {
        if (i == placer->status_column) {
            end = stpcpy(end, row ? trundle_placer_status(row->status) : "status");
            *end++ = ',';
        }
        end = row ? write_cell(end, placer, row, i, "") : stpcpy(end, placer->columns[i].name);
        *end++ = i + 1 < placer->column_count ? ',' : '\n';
    }
    fwrite(line, 1, (size_t)(end - line), out);
}

static void write_wheels(const struct placer *placer, FILE *out) {
    const struct job *job = &placer->job;
    trundle_point3 centres[TRUNDLE_MIDDLE_LEFT];
    trundle_wheel_centres(job->scene, &placer->pose, centres);
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        fprintf(out, "%s{\"name\": \"%s\", \"x\": %s, \"y\": %s, \"z\": %s}", i ? ", " : "[",
                wheel_names[i], job_x_text(job, centres[i].x).text,
                job_y_text(job, centres[i].y).text, job_length_text(job, centres[i].z).text);
    }
    fputc(']', out);
}

/* To build each row with Jansson would take six times as long as to place it. */
static void write_json(const struct placer *placer, const struct place_row *row, FILE *out) {
    char line[LINE_SIZE];
    char *end = line;
    for (size_t i = 0; i < placer->column_count; i++) {
        if (i == placer->status_column) {
            end += sprintf(end, ", \"status\": \"%s\"", trundle_placer_status(row->status));
        }
        end = stpcpy(stpcpy(end, i ? ", \"" : "{\""), placer->columns[i].name);
        end = write_cell(stpcpy(end, "\": "), placer, row, i, "null");
    }
    fwrite(line, 1, (size_t)(end - line), out);
    if (job_is_on_a_line(&placer->job)) {
        bool is_placed = !isnan(row->numbers[placer->status_column]);
        fprintf(out, ", \"wheels\": %s", is_placed ? "" : "null");
        if (is_placed) {
            write_wheels(placer, out);
        }
    }
    fputc('}', out);
}

static bool ask_where(const struct loaded_surface *surface, struct diagnostics *diagnostics) {
    struct vector middle = between(surface->file.extent.low, surface->file.extent.high, 0.5);
    middle = scaled(middle, 1 / unit_in_metres(surface->file.units[0]));
    int decimals = surface_decimals(surface, 0);
    return diag_fail(diagnostics, "say where, with {poses} FILE or as in {at} %.*f,%.*f", decimals,
                     middle.x, decimals, middle.y);
}

/* A row at a time, since a drive may be longer than memory. */
bool trundle_placer_write(trundle_context *context, trundle_placer *placer,
                          enum trundle_format format, FILE *out) {
    for (size_t i = 0; i < placer->count && !ferror(out); i++) {
        double numbers[PLACE_MAX_COLUMNS];
        struct place_row row = {.numbers = numbers};
        if (!fill_row(placer, i, &row, context)) {
            return false;
        }
        if (format == TRUNDLE_AS_JSON) {
            fputs(i == 0 ? "[\n  " : "  ", out);
            write_json(placer, &row, out);
            fputs(i + 1 < placer->count ? ",\n" : "\n]\n", out);
            continue;
        }
        if (i == 0) {
            write_csv(placer, NULL, out);
        }
        write_csv(placer, &row, out);
    }
    return placer->count > 0 || ask_where(&placer->job.surface, context);
}
