/* A comparison in words and tables, the same for the terminal and the report. */
#ifndef COMPARE_RESULTS_SHEET_H
#define COMPARE_RESULTS_SHEET_H

#include "compare/results/series.h"
#include "lib/base/decimal.h"
#include "lib/base/text.h"

#define MICROMETRES_PER_LSB (1e6 / Q16_ONE)

#define APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

enum { SHEET_MOST_ROWS = 11, SHEET_MOST_COLUMNS = 9, SUMMARY_MOST_SHEETS = 4 };

/* Row 0 is the heading. No cell or note holds any of the user's text. */
struct sheet {
    const char *title;
    size_t rows, columns;
    struct number_text cells[SHEET_MOST_ROWS][SHEET_MOST_COLUMNS];
    char note[400];
    const char *explanations[SHEET_MOST_ROWS]; /* for the report: what a row is, or NULL */
};

struct summary {
    const char *ground, *vehicle, *against; /* the user's text; the last may be NULL */
    char verdict[600];
    char setting[200]; /* the vehicle's size and the positions */
    struct sheet sheets[SUMMARY_MOST_SHEETS];
    size_t sheet_count;
};

/* Three significant digits or more, and "-" for NaN. */
struct number_text figure_text(double value);

struct sheet *add_sheet(struct summary *summary, const char *title);

/* The list ends in NULL. */
void add_headings(struct sheet *sheet, const char *const *names);

/* Starts a row. The calls after it add its cells. */
void add_row(struct sheet *sheet, const char *name);
void add_cell(struct sheet *sheet, const char *text);
void add_figure(struct sheet *sheet, double value);
void add_count(struct sheet *sheet, size_t count, const char *unit);

/* Of the row last started. The text must last. */
void explain_row(struct sheet *sheet, const char *explanation);

/* A sheet with a row of statistics for each series of errors. */
struct sheet *add_sheet_of_errors(struct summary *summary, const char *title);
void add_statistics(struct sheet *sheet, const char *name, const struct series *errors,
                    const char *worst_at);

void print_tables(const struct summary *summary);

#endif
