#include "cli/check/batch.h"

#include "cli/check/json.h"
#include "cli/check/run.h"
#include "cli/check/words.h"
#include "lib/base/parallel.h"
#include "lib/base/text.h"
#include "lib/site/job.h"
#include "options/progress.h"

#include <stdlib.h>
#include <string.h>

/* Each row is a JSON object, whatever the format: a script's document, or else cells of text. */
struct batch_run {
    const struct batch_request *batch;
    json_t **rows;
    size_t count;
};

static const char *const csv_columns[] = {"profile",        "vehicle",
                                          "verdict",        "least_clearance",
                                          "least_headroom", "body",
                                          "part",           "station",
                                          "direction",      "extra_ride_height",
                                          "unit",           "reason",
                                          "read",           "note",
                                          "warning",        "caveat",
                                          "error"};

static const char *const table_columns[] = {"profile",  "vehicle", "verdict", "least gap",
                                            "headroom", "part",    "station"};

/* ---- One pair ---- */

/* The warnings, or the other notes, as one text. */
static json_t *joined(const struct diagnostics *from, bool warnings) {
    char text[sizeof from->notes] = "";
    for (size_t i = 0; i < from->note_count; i++) {
        if (from->notes[i].is_warning == warnings) {
            text_append(text, sizeof text, "%s%s", *text ? ". " : "", from->notes[i].text);
        }
    }
    return json_text(text);
}

static json_t *table_cells(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct sweep_pose *worst = worst_pose(result);
    const struct phrase headroom = gap_phrase(units, lowest_pose(result)->clearance);
    return json_pack("{ss ss* ss ss}", "least gap", gap_phrase(units, worst->clearance).text,
                     "headroom", result->request.ceiling ? headroom.text : NULL, "part",
                     part_phrase(result, worst).text, "station",
                     station_phrase(units, worst->on_ground.x).text);
}

static json_t *result_row(const struct check_result *result, enum batch_format format) {
    if (format == BATCH_JSON) {
        return check_json(result);
    }
    json_t *row = merged(check_summary_json(result),
                         json_pack("{so so}", "read", json_text(job_describe(result->job).text),
                                   "warning", joined(&result->warnings, true)));
    return format == BATCH_TABLE ? merged(row, table_cells(result)) : row;
}

static json_t *error_row(const struct diagnostics *diagnostics) {
    return json_pack("{ss sn so}", "verdict", "error", "least_clearance", "error",
                     json_text(diagnostics->error));
}

static json_t *check_pair(const struct batch_request *batch, const struct request *request) {
    struct diagnostics diagnostics = *batch->notes;
    struct job job;
    if (!job_load(&job, request, &diagnostics)) {
        return error_row(&diagnostics);
    }
    diagnostics.note_count = 0; /* the job has them */
    struct check_result result;
    json_t *row = NULL;
    if (check_run(&job, batch->settings, &result, &diagnostics)) {
        row = merged(json_pack("{so}", "profile", json_text(job.ground_name)),
                     result_row(&result, batch->format));
        row = merged(row, json_pack("{so}", "note", joined(job.notes, false)));
        check_free(&result);
    } else {
        row = error_row(&diagnostics);
    }
    job_free(&job);
    return row;
}

/* A row is named as the user named its pair. */
static void fill_row(void *context, size_t index, size_t worker) {
    const struct batch_run *run = context;
    const struct batch_request *batch = run->batch;
    const char *profile = batch->profiles[index / batch->vehicle_count];
    const char *vehicle = batch->vehicles[index % batch->vehicle_count];
    struct request request = *batch->request;
    request.profile = profile ? profile : request.profile;
    request.vehicle.name = vehicle ? vehicle : request.vehicle.name;

    json_t *row = merged(json_pack("{sn sn}", "profile", "vehicle"), check_pair(batch, &request));
    if (request.profile) {
        row = merged(row, json_pack("{so}", "profile", json_text(request.profile)));
    }
    if (request.vehicle.name) {
        row = merged(row, json_pack("{so}", "vehicle", json_text(request.vehicle.name)));
    }
    run->rows[index] = row;
    if (worker == 0) {
        progress_show("checking", index, run->count);
    }
}

/* ---- Printing ---- */

static const char *text_of(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

static void print_csv(const struct batch_run *run) {
    for (size_t column = 0; column < COUNT_OF(csv_columns); column++) {
        printf("%s%c", csv_columns[column], column + 1 < COUNT_OF(csv_columns) ? ',' : '\n');
    }
    for (size_t i = 0; i < run->count; i++) {
        for (size_t column = 0; column < COUNT_OF(csv_columns); column++) {
            const json_t *value = json_object_get(run->rows[i], csv_columns[column]);
            if (json_decimal_text(value)) {
                fputs(json_decimal_text(value), stdout);
            } else {
                text_write_csv_cell(stdout, text_of(run->rows[i], csv_columns[column]));
            }
            putchar(column + 1 < COUNT_OF(csv_columns) ? ',' : '\n');
        }
    }
}

/* NULL is the row of headings. A column that no row fills has no width, and is left out. */
static void print_table_row(const json_t *row, const int *widths) {
    int pending = 0;
    for (size_t column = 0; column < COUNT_OF(table_columns); column++) {
        const char *text = row ? text_of(row, table_columns[column]) : table_columns[column];
        if (widths[column] > 0 && *text) {
            printf("%*s%s", pending, "", text);
            pending = -text_width(text);
        }
        pending += widths[column] > 0 ? widths[column] + 2 : 0;
    }
    putchar('\n');
}

/* Each different text of a column once, since many rows share one. */
static void print_remarks(const struct batch_run *run, const char *column, const char *about) {
    json_t *said = json_object();
    for (size_t i = 0; i < run->count; i++) {
        const char *text = text_of(run->rows[i], column);
        const char *name = about ? text_of(run->rows[i], about) : "";
        bool is_new = !json_object_get(said, text) || strcmp(text_of(said, text), name) != 0;
        if (*text && is_new) {
            printf("%s: %s%s%s\n", column, name, *name ? ": " : "", text);
            json_object_set_new(said, text, json_string(name));
        }
    }
    json_decref(said);
}

static void print_table(const struct batch_run *run) {
    int widths[COUNT_OF(table_columns)] = {0};
    for (size_t column = 0; column < COUNT_OF(table_columns); column++) {
        for (size_t i = 0; i < run->count; i++) {
            int width = text_width(text_of(run->rows[i], table_columns[column]));
            int heading = width > 0 ? text_width(table_columns[column]) : 0;
            width = width > heading ? width : heading;
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    print_table_row(NULL, widths);
    for (size_t i = 0; i < run->count; i++) {
        print_table_row(run->rows[i], widths);
    }
    putchar('\n');
    print_remarks(run, "read", NULL);
    print_remarks(run, "note", NULL);
    print_remarks(run, "caveat", NULL);
    print_remarks(run, "warning", "profile");
    print_remarks(run, "error", NULL);
}

static bool print_rows(const struct batch_run *run) {
    if (run->batch->format != BATCH_JSON) {
        (run->batch->format == BATCH_CSV ? print_csv : print_table)(run);
        return true;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < run->count; i++) {
        list = appended(list, json_incref(run->rows[i]));
    }
    return print_json(list);
}

static int status_of(const json_t *row) {
    const char *verdict = text_of(row, "verdict");
    if (strcmp(verdict, "error") == 0) {
        return EXIT_TROUBLE;
    }
    return strcmp(verdict, verdict_name(VERDICT_CLEAR)) == 0 ? EXIT_DONE : EXIT_CHECK_FAILED;
}

int batch_check(const struct batch_request *batch) {
    size_t count = batch->profile_count * batch->vehicle_count;
    struct batch_run run = {batch, (json_t **)calloc(count, sizeof(json_t *)), count};
    if (!run.rows) {
        note("out of memory");
        return EXIT_TROUBLE;
    }
    parallel_for(count, fill_row, &run);
    progress_end();
    int status = EXIT_DONE;
    size_t errors = 0;
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        is_whole = is_whole && run.rows[i];
        errors += status_of(run.rows[i]) == EXIT_TROUBLE;
        status = status_of(run.rows[i]) > status ? status_of(run.rows[i]) : status;
    }
    if (!(is_whole ? print_rows(&run) : fail("out of memory"))) {
        status = EXIT_TROUBLE;
    } else if (errors > 0 && batch->format != BATCH_TABLE) {
        note("%zu of the %zu checks could not be made; their rows say why", errors, count);
    }
    for (size_t i = 0; i < count; i++) {
        json_decref(run.rows[i]);
    }
    free((void *)run.rows);
    return status;
}
