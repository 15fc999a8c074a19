#include "compare/results/record.h"

#include "lib/base/json.h"
#include "options/message.h"

#include "compare/results/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void record_add_text(struct method_record *record, const char *name, struct number_text value) {
    snprintf(record->fields[record->count].name, sizeof record->fields->name, "%s", name);
    record->fields[record->count++].value = value;
}

void record_add(struct method_record *record, const char *name, int decimals, double value) {
    struct number_text text = {""};
    if (!isnan(value)) {
        snprintf(text.text, sizeof text.text, "%.*f", decimals, value);
    }
    record_add_text(record, name, text);
}

struct method_record record_of_errors(const char *method, const struct series *errors) {
    struct method_record record = {.method = method};
    record_add(&record, "poses", 0, (double)errors->count);
    record_add(&record, "max_error_lsb", 4, errors->worst);
    record_add(&record, "mean_error_lsb", 4, errors->mean);
    record_add(&record, "p99_error_lsb", 4, errors->percentile_99);
    record_add(&record, "max_error_um", 3, errors->worst * MICROMETRES_PER_LSB);
    record_add(&record, "mean_error_um", 3, errors->mean * MICROMETRES_PER_LSB);
    record_add(&record, "p99_error_um", 3, errors->percentile_99 * MICROMETRES_PER_LSB);
    return record;
}

void print_csv_records(const struct method_record *records, size_t count) {
    fputs("method", stdout);
    for (size_t i = 0; i < records->count; i++) {
        printf(",%s", records->fields[i].name);
    }
    for (size_t row = 0; row < count; row++) {
        const struct method_record *record = &records[row];
        printf("\n%s", record->method);
        for (size_t i = 0; i < record->count; i++) {
            printf(",%s", record->fields[i].value.text);
        }
    }
    putchar('\n');
}

bool print_json_records(const struct method_record *records, size_t count) {
    json_t *rows = json_array();
    bool is_whole = true;
    for (const struct method_record *record = records; record < records + count; record++) {
        json_t *object = json_pack("{ss}", "method", record->method);
        for (size_t i = 0; i < record->count; i++) {
            const char *text = record->fields[i].value.text;
            json_t *value = strcmp(text, "inf") == 0 ? json_null() : json_decimal(text);
            is_whole &= json_object_set_new(object, record->fields[i].name, value) == 0;
        }
        is_whole &= json_array_append_new(rows, object) == 0;
    }
    is_whole &= json_write(stdout, rows, 2);
    putchar('\n');
    return is_whole || fail("out of memory");
}
