/* A method's figures for a program. None is the user's text, so nothing needs quoting. */
#ifndef COMPARE_RESULTS_RECORD_H
#define COMPARE_RESULTS_RECORD_H

#include "compare/results/series.h"
#include "lib/base/decimal.h"

enum { MOST_FIELDS = 32 };

struct method_record {
    const char *method;
    size_t count;
    struct {
        char name[40];
        struct number_text value; /* empty if there is none */
    } fields[MOST_FIELDS];
};

/* Starts a record with the statistics of its errors. */
struct method_record record_of_errors(const char *method, const struct series *errors);

void record_add_text(struct method_record *record, const char *name, struct number_text value);
void record_add(struct method_record *record, const char *name, int decimals, double value);

/* One or more, all with the same fields. */
void print_csv_records(const struct method_record *records, size_t count);
bool print_json_records(const struct method_record *records, size_t count);

#endif
