/* A row of numbers for each position, in memory or as CSV or JSON. */
#include "lib/place/place.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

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
    struct placer *placer = diag_allocate(context, 1, sizeof *placer);
    if (!placer || !job_load_on(&placer->job, site, rig, settings, context)) {
        free(placer);
        return NULL;
    }
    placer->kind = job_is_on_a_line(&placer->job) ? &placing_along_a_line : &placing_on_a_surface;
    double numbers[PLACE_MAX_COLUMNS];
    struct place_row row = {.numbers = numbers, .columns = placer->columns};
    placer->kind->name(placer, &row);
    placer->column_count = row.count;
    return placer;
}

void trundle_placer_free(trundle_placer *placer) {
    if (placer) {
        sideways_free(&placer->sideways);
        job_free(&placer->job);
    }
    free(placer);
}

const char *trundle_placer_column(const trundle_placer *placer, size_t index) {
    return index < placer->column_count ? placer->columns[index].name : NULL;
}

static bool fill_row(struct placer *placer, const place_positions *positions, size_t index,
                     struct place_row *row, struct diagnostics *diagnostics) {
    return (index % ROWS_BETWEEN_PROGRESS != 0 ||
            diag_progress(diagnostics, (double)index / (double)positions->count)) &&
           placer->kind->fill(placer, positions, index, row, diagnostics);
}

bool trundle_placer_fill(trundle_context *context, trundle_placer *placer, const double *positions,
                         size_t count, size_t width, double *numbers, size_t stride,
                         uint8_t *statuses) {
    place_positions given = {positions, count, width};
    bool filled = count == 0 || placer->kind->prepare(placer, &given, context);
    for (size_t i = 0; filled && i < count; i++) {
        struct place_row row = {.count = 0};
        row.numbers = numbers + i * stride;
        filled = fill_row(placer, &given, i, &row, context);
        statuses[i] = (uint8_t)row.status;
    }
    return filled;
}

/* ---- As text. None of the user's is written, so nothing needs quoting. ---- */

static struct number_text cell_text(const struct placer *placer, const struct place_row *row,
                                    size_t column) {
    double number = row->numbers[column];
    return isnan(number) ? (struct number_text){""}
                         : fixed_text(number, placer->columns[column].decimals);
}

/* With no row, the headings. */
static void write_csv(const struct placer *placer, const struct place_row *row, FILE *out) {
    char line[(PLACE_MAX_COLUMNS + 1) * sizeof(struct place_column)];
    char *end = line;
    for (size_t i = 0; i < placer->column_count; i++) {
        if (i == placer->kind->status_column) {
            end = stpcpy(end, row ? trundle_placer_status(row->status) : "status");
            *end++ = ',';
        }
        end = stpcpy(end, row ? cell_text(placer, row, i).text : placer->columns[i].name);
        *end++ = i + 1 < placer->column_count ? ',' : '\n';
    }
    fwrite(line, 1, (size_t)(end - line), out);
}

static json_t *row_json(const struct placer *placer, const struct place_row *row) {
    json_t *object = json_object();
    for (size_t i = 0; i < placer->column_count; i++) {
        if (i == placer->kind->status_column) {
            json_object_set_new(object, "status", json_string(trundle_placer_status(row->status)));
        }
        json_object_set_new(object, placer->columns[i].name,
                            json_decimal(cell_text(placer, row, i).text));
    }
    if (placer->kind->wheels_json) {
        bool is_placed = !isnan(row->numbers[placer->kind->status_column]);
        json_object_set_new(object, "wheels",
                            is_placed ? placer->kind->wheels_json(placer) : json_null());
    }
    return object;
}

/* A row at a time, since a drive may be longer than memory. */
bool trundle_placer_write(trundle_context *context, trundle_placer *placer,
                          enum trundle_format format, FILE *out) {
    place_positions own = {NULL, 0, 0};
    bool written = placer->kind->prepare(placer, &own, context);
    for (size_t i = 0; written && i < own.count && !ferror(out); i++) {
        double numbers[PLACE_MAX_COLUMNS];
        struct place_row row = {.numbers = numbers};
        if (!fill_row(placer, &own, i, &row, context)) {
            return false;
        }
        if (format == TRUNDLE_AS_JSON) {
            fputs(i == 0 ? "[\n  " : "  ", out);
            written = json_write(out, row_json(placer, &row), 0) || diag_no_memory(context);
            fputs(i + 1 < own.count ? ",\n" : "\n]\n", out);
            continue;
        }
        if (i == 0) {
            write_csv(placer, NULL, out);
        }
        write_csv(placer, &row, out);
    }
    return written;
}
