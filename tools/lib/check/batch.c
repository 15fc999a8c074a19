/* Many checks at once: every ground against every vehicle, with a row for each pair. */
#include "lib/base/parallel.h"
#include "lib/base/text.h"
#include "lib/check/report.h"

#include <stdatomic.h>

/* Each row is a JSON object, whatever the format: a script's document, or else cells of text. */
struct batch_run {
    const struct trundle_batch *batch;
    const struct site *site;
    const struct request *request;
    enum trundle_format format;
    json_t **rows;
    size_t count;
    struct diagnostics *diagnostics; /* for progress */
    atomic_bool is_cancelled;
    FILE *out;
};

static const char *const csv_columns[] = {
    /* The pair, and what was found. */
    "profile", "vehicle", "verdict", "least_clearance", "least_headroom", "body", "part", "station",
    "direction", "extra_ride_height", "unit",
    /* In words. */
    "reason", "read", "note", "warning", "caveat", "error",
    /* On a surface. */
    "least_side_clearance", "east", "north", "assumed"};

static const char *const table_columns[] = {"profile",  "vehicle",  "verdict", "least gap",
                                            "headroom", "side gap", "part",    "station"};

/* ---- One pair ---- */

/* The warnings, or the other notes, as one text. */
static json_t *joined(const struct diagnostics *from, bool warnings) {
    char text[sizeof from->note_texts * 2] = "";
    for (size_t i = 0; i < from->note_count; i++) {
        if (note_of(from, i).is_warning == warnings) {
            text_append(text, sizeof text, "%s%s", *text ? ". " : "", note_of(from, i).text);
        }
    }
    return json_text(text);
}

static json_t *gap_cell(const struct report *report, enum gap_side side) {
    double gap = report_least(report, side)->value;
    return json_text(isfinite(gap) ? gap_phrase(&report->units, gap).text : "");
}

static json_t *table_cells(const struct report *report) {
    const struct finding *least = report_least(report, report->foremost);
    bool is_found = isfinite(least->value);
    return json_pack("{so so so ss ss}", "least gap", gap_cell(report, GAP_UNDER), "headroom",
                     gap_cell(report, GAP_OVER), "side gap", gap_cell(report, GAP_BESIDE), "part",
                     is_found ? part_phrase(report, report->foremost, least).text : "", "station",
                     is_found ? report->kind->point_phrase(report, least).text : "");
}

static json_t *report_row(const struct report *report, enum trundle_format format) {
    if (format == TRUNDLE_AS_JSON) {
        return report_json(report);
    }
    json_t *row = merged(report_summary_json(report),
                         json_pack("{so so}", "read", json_text(report->inputs[0].says), "warning",
                                   joined(&report->warnings, true)));
    return format == TRUNDLE_AS_TABLE ? merged(row, table_cells(report)) : row;
}

static json_t *check_pair(const struct batch_run *run, const char *profile, const char *vehicle) {
    struct diagnostics diagnostics = {.note_count = 0};
    struct request request = *run->request;
    request.vehicle.name = vehicle;
    request.profile = profile;
    request.loaded_surface = run->site->request.loaded_surface;
    diag_keep_notes(&diagnostics, &run->site->notes);
    struct report *report = check_request(&request, &diagnostics);
    json_t *row = NULL;
    if (report) {
        row = with_member(report_row(report, run->format), "note", joined(&diagnostics, false));
        row = with_member(row, "profile", json_text(report->job->ground_name));
    } else {
        row = json_pack("{ss sn so}", "verdict", "error", "least_clearance", "error",
                        json_text(diagnostics.error));
    }
    trundle_report_free(report);
    return row;
}

/* A row is named as the user named its pair. */
static void fill_row(void *context, size_t index, size_t worker) {
    struct batch_run *run = context;
    const char *profile = run->batch->profiles[index / run->batch->vehicle_count];
    const char *vehicle = run->batch->vehicles[index % run->batch->vehicle_count];
    profile = profile ? profile : run->request->profile;
    vehicle = vehicle ? vehicle : run->request->vehicle.name;
    if (worker == 0 && !diag_progress(run->diagnostics, (double)index / (double)run->count)) {
        run->is_cancelled = true;
    }
    if (run->is_cancelled) {
        return;
    }
    json_t *row =
        merged(json_pack("{sn sn}", "profile", "vehicle"), check_pair(run, profile, vehicle));
    row = profile ? with_member(row, "profile", json_text(profile)) : row;
    run->rows[index] = vehicle ? with_member(row, "vehicle", json_text(vehicle)) : row;
}

/* ---- Writing ---- */

static const char *text_of(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

static void write_csv(const struct batch_run *run) {
    for (size_t column = 0; column < COUNT_OF(csv_columns); column++) {
        fprintf(run->out, "%s%c", csv_columns[column],
                column + 1 < COUNT_OF(csv_columns) ? ',' : '\n');
    }
    for (size_t i = 0; i < run->count; i++) {
        for (size_t column = 0; column < COUNT_OF(csv_columns); column++) {
            const json_t *value = json_object_get(run->rows[i], csv_columns[column]);
            if (json_decimal_text(value)) {
                fputs(json_decimal_text(value), run->out);
            } else {
                text_write_csv_cell(run->out, text_of(run->rows[i], csv_columns[column]));
            }
            fputc(column + 1 < COUNT_OF(csv_columns) ? ',' : '\n', run->out);
        }
    }
}

/* NULL is the row of headings. A column that no row fills has no width, and is left out. */
static void write_table_row(const struct batch_run *run, const json_t *row, const int *widths) {
    int pending = 0;
    for (size_t column = 0; column < COUNT_OF(table_columns); column++) {
        const char *text = row ? text_of(row, table_columns[column]) : table_columns[column];
        if (widths[column] > 0 && *text) {
            fprintf(run->out, "%*s%s", pending, "", text);
            pending = -text_width(text);
        }
        pending += widths[column] > 0 ? widths[column] + 2 : 0;
    }
    fputc('\n', run->out);
}

/* Each different text of a column once, since many rows share one. */
static void write_remarks(const struct batch_run *run, const char *column, const char *about) {
    json_t *said = json_object();
    for (size_t i = 0; i < run->count; i++) {
        const char *text = text_of(run->rows[i], column);
        const char *name = about ? text_of(run->rows[i], about) : "";
        bool is_new = !json_object_get(said, text) || strcmp(text_of(said, text), name) != 0;
        if (*text && is_new) {
            fprintf(run->out, "%s: %s%s%s\n", column, name, *name ? ": " : "", text);
            json_object_set_new(said, text, json_string(name));
        }
    }
    json_decref(said);
}

static void write_table(const struct batch_run *run) {
    int widths[COUNT_OF(table_columns)] = {0};
    for (size_t column = 0; column < COUNT_OF(table_columns); column++) {
        for (size_t i = 0; i < run->count; i++) {
            int width = text_width(text_of(run->rows[i], table_columns[column]));
            int heading = width > 0 ? text_width(table_columns[column]) : 0;
            width = width > heading ? width : heading;
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    write_table_row(run, NULL, widths);
    for (size_t i = 0; i < run->count; i++) {
        write_table_row(run, run->rows[i], widths);
    }
    fputc('\n', run->out);
    write_remarks(run, "read", NULL);
    write_remarks(run, "note", NULL);
    write_remarks(run, "assumed", "vehicle");
    write_remarks(run, "caveat", NULL);
    write_remarks(run, "warning", "profile");
    write_remarks(run, "error", NULL);
}

static bool write_rows(const struct batch_run *run) {
    if (run->format != TRUNDLE_AS_JSON) {
        (run->format == TRUNDLE_AS_CSV ? write_csv : write_table)(run);
        return true;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < run->count; i++) {
        list = appended(list, json_incref(run->rows[i]));
    }
    return write_document(run->out, list, run->diagnostics);
}

bool trundle_check_batch(trundle_context *context, const trundle_site *site,
                         const trundle_settings *settings, struct trundle_batch *batch,
                         enum trundle_format format, FILE *out) {
    struct request request = request_for_check(*settings);
    struct batch_run run = {.batch = batch,
                            .site = site,
                            .request = &request,
                            .format = format,
                            .count = batch->profile_count * batch->vehicle_count,
                            .diagnostics = context,
                            .out = out};
    run.rows = g_new0(json_t *, run.count);
    parallel_for(run.count, fill_row, &run);
    bool is_whole = true;
    batch->failure_count = batch->error_count = 0;
    for (size_t i = 0; i < run.count; i++) {
        const char *verdict = text_of(run.rows[i], "verdict");
        is_whole = is_whole && run.rows[i];
        batch->error_count += strcmp(verdict, "error") == 0;
        batch->failure_count += strcmp(verdict, verdict_name(VERDICT_CLEAR)) != 0;
    }
    bool written = is_whole ? write_rows(&run) : diag_no_memory(context);
    for (size_t i = 0; i < run.count; i++) {
        json_decref(run.rows[i]);
    }
    g_free((void *)run.rows);
    return written;
}
