/* A study in words and tables, the same for the terminal and the report. */
#ifndef COMPARE_SUMMARY_H
#define COMPARE_SUMMARY_H

#include "compare/study.h"

#define MICROMETRES_PER_LSB (1e6 * REFERENCE_LSB)

enum { SHEET_MOST_ROWS = 8, SHEET_MOST_COLUMNS = 9, SUMMARY_MOST_SHEETS = 4 };

/* Row 0 is the heading. No cell or note holds any of the user's text. */
struct sheet {
    const char *title;
    size_t rows, columns;
    struct number_text cells[SHEET_MOST_ROWS][SHEET_MOST_COLUMNS];
    char note[400];
};

struct summary {
    char verdict[400];
    char setting[200]; /* the vehicle's size and the positions */
    struct sheet sheets[SUMMARY_MOST_SHEETS];
    size_t sheet_count;
};

void summary_make(struct summary *summary, const struct comparison *study);

/* Three significant digits or more, and "-" for NaN. */
struct number_text figure_text(double value);

/* Where a series is worst, at the file's own stations. Empty if nowhere. */
struct number_text worst_position_text(const struct comparison *study, const struct series *series);

#endif
