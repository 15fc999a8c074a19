#include "compare/print.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- For people ---- */

static void print_sheet(const struct sheet *sheet) {
    int widths[SHEET_MOST_COLUMNS] = {0};
    for (size_t row = 0; row < sheet->rows; row++) {
        for (size_t column = 0; column < sheet->columns; column++) {
            int width = (int)strlen(sheet->cells[row][column].text);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    printf("\n%s\n", sheet->title);
    for (size_t row = 0; row < sheet->rows; row++) {
        for (size_t column = 0; column < sheet->columns; column++) {
            printf(column == 0 ? "  %-*s" : "  %*s", widths[column],
                   sheet->cells[row][column].text);
        }
        putchar('\n');
    }
    if (*sheet->note) {
        puts(sheet->note);
    }
}

void print_tables(const struct comparison *study, const struct summary *summary) {
    printf("%s\n\n", summary->verdict);
    if (study->against) {
        printf("Poses: %s\n", study->against->name);
    }
    printf("Ground: %s\nVehicle: %s, %s\n", study->job->ground_name, study->job->vehicle_name,
           summary->setting);
    for (size_t i = 0; i < summary->sheet_count; i++) {
        print_sheet(&summary->sheets[i]);
    }
}

/* ---- For programs. No text of the user's is written, so nothing needs quoting. ---- */

enum { MOST_FIELDS = 32 };

struct method_record {
    size_t count;
    struct {
        char name[40];
        struct number_text value; /* empty if there is none */
    } fields[MOST_FIELDS];
};

static void add_text(struct method_record *record, const char *name, struct number_text value) {
    snprintf(record->fields[record->count].name, sizeof record->fields->name, "%s", name);
    record->fields[record->count++].value = value;
}

static void add(struct method_record *record, const char *name, int decimals, double value) {
    struct number_text text = {""};
    if (!isnan(value)) {
        snprintf(text.text, sizeof text.text, "%.*f", decimals, value);
    }
    add_text(record, name, text);
}

static struct method_record record_of(const struct comparison *study, size_t index) {
    const struct score *score = &study->scores[index];
    const struct series *errors = &score->errors;
    struct method_record record = {0};
    add(&record, "poses", 0, (double)errors->count);
    add(&record, "max_error_lsb", 4, errors->worst);
    add(&record, "mean_error_lsb", 4, errors->mean);
    add(&record, "p99_error_lsb", 4, errors->percentile_99);
    add(&record, "max_error_um", 3, errors->worst * MICROMETRES_PER_LSB);
    add(&record, "mean_error_um", 3, errors->mean * MICROMETRES_PER_LSB);
    add(&record, "p99_error_um", 3, errors->percentile_99 * MICROMETRES_PER_LSB);
    add_text(&record, "worst_at", worst_position_text(study, errors));
    add(&record, "max_tangency_lsb", 4, score->tangency);
    add(&record, "max_wheelbase_lsb", 4, score->wheelbase);
    add(&record, "mean_iterations", 3, score->rounds / (double)errors->count);
    add(&record, "ns_per_pose", 1, score->seconds * 1e9 / (double)study->count);
    add(&record, "sinks", 0, (double)score->sinks);
    add(&record, "other_roots", 0, (double)score->other_roots);
    add(&record, "refusals", 0, (double)score->refusals);
    add(&record, "mpfr_shift_lsb", 9, score->mpfr_shift);
    if (study->against) {
        add(&record, "worst_line", 0,
            errors->count ? (double)study->against->rows[errors->worst_index].line : NAN);
        return record;
    }
    add(&record, "input_rounding_lsb", 4, study->input_rounding.worst);
    add(&record, "total_error_lsb", 4, score->total_error);
    for (int step = 0; step < GROWTH_STEPS; step++) {
        char name[sizeof record.fields->name];
        snprintf(name, sizeof name, "error_at_%dm_lsb", (int)growth_distances[step]);
        add(&record, name, 4, study->growth.errors[index][step]);
    }
    return record;
}

void print_csv(const struct comparison *study) {
    struct method_record record = record_of(study, 0);
    fputs("method", stdout);
    for (size_t i = 0; i < record.count; i++) {
        printf(",%s", record.fields[i].name);
    }
    for (size_t row = 0; row < study->score_count; row++) {
        record = record_of(study, row);
        printf("\n%s", study->scores[row].name);
        for (size_t i = 0; i < record.count; i++) {
            printf(",%s", record.fields[i].value.text);
        }
    }
    putchar('\n');
}

void print_json(const struct comparison *study) {
    for (size_t row = 0; row < study->score_count; row++) {
        struct method_record record = record_of(study, row);
        printf("%s\n  {\"method\": \"%s\"", row == 0 ? "[" : ",", study->scores[row].name);
        for (size_t i = 0; i < record.count; i++) {
            const char *value = record.fields[i].value.text;
            bool finite = *value && strcmp(value, "inf") != 0;
            printf(", \"%s\": %s", record.fields[i].name, finite ? value : "null");
        }
        putchar('}');
    }
    puts("\n]");
}
