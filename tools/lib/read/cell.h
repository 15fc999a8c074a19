/* Numbers as people and spreadsheets write them:
 * 1,234.5   1.234,5   1 234   (0.5)   1.2E-3   12+50   3 ft   10'-6" */
#ifndef READ_CELL_H
#define READ_CELL_H

#include "lib/read/read_options.h"

struct cell_number {
    struct decimal metres;
    struct decimal written;      /* before its unit is applied */
    const struct unit *own_unit; /* if the cell names one */
    bool grouped;                /* it has a thousands separator */
};

/* Reads a cell with MARK_POINT or MARK_COMMA. A unit in the cell outranks `unit`. */
bool cell_read(const char *cell, int mark, const struct unit *unit, struct cell_number *number);

/* What a cell says about its file's decimal mark. */
enum cell_style {
    CELL_TEXT,        /* not a number */
    CELL_PLAIN,       /* 12 */
    CELL_POINT,       /* 1.5 or 1,234,567 */
    CELL_COMMA,       /* 1,5 or 1.234,5 */
    CELL_MAYBE_POINT, /* 1.234 */
    CELL_MAYBE_COMMA  /* 1,234 */
};

enum cell_style cell_style(const char *cell);
bool cell_is_number(const char *cell);

/* Rise over run, from 12.5%, 1:8, 1 in 8 or 7deg, but not from a time or a date. */
bool cell_read_slope(const char *cell, double *slope);

/* A number or a slope. */
bool cell_is_value(const char *cell);

/* Empty, or a word for no value, such as NaN or #N/A. */
bool cell_is_missing(const char *cell);

/* Whether it starts as a number does, so that it is a slip and not a remark. */
bool cell_starts_as_number(const char *cell);

/* Not a number, a slip in one, or a gap. */
bool cell_is_word(const char *cell);

#endif
