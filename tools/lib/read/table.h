/* A table of text as people save it. This finds the separator, the header, the units and the
 * decimal mark, and passes over titles, comments and footers. The caller says what columns mean:
 *
 *     struct table table;
 *     bool read = table_open(&table, source, options, diagnostics);
 *     struct field fields[] = {{"east", FIELD_LEVEL, table_find(&table, "east easting")}, ...};
 *     read = read && table_use(&table, fields, COUNT_OF(fields));
 *     while (read && table_next(&table)) {
 *         read = keep(fields[0].value, ...);
 *     }
 *     read = read && !table.failed;
 *     table_close(&table);
 */
#ifndef READ_TABLE_H
#define READ_TABLE_H

#include "lib/read/heading.h"
#include "lib/read/read_options.h"
#include "lib/read/source.h"

#define NO_COLUMN SIZE_MAX

struct column {
    const char *label;      /* its heading as written; empty if there is none */
    struct heading heading; /* with the unit from a row of units, if it has none of its own */
    bool holds_numbers;     /* in the first rows; 5%, 1:8 and 30deg count as numbers */
};

enum field_kind {
    FIELD_LEVEL,    /* a length in plan, such as a station or an easting */
    FIELD_VERTICAL, /* an elevation or a rise */
    FIELD_NUMBER,   /* with no unit */
    FIELD_TEXT      /* left as `text`, but for a decimal comma, which becomes a point */
};

struct field {
    const char *what; /* for messages: "elevation" */
    enum field_kind kind;
    size_t column;    /* may be NO_COLUMN if it is optional */
    bool is_optional; /* else a row that lacks it is refused, or skipped if the options say so */

    /* Set by table_use. */
    const struct unit *unit;
    const struct unit *cells_unit; /* if the cells name their own */
    bool unit_is_assumed;          /* neither the file nor the options give one, so it is metres */

    /* Set by table_next. */
    bool is_present;
    const char *text;
    struct decimal value;   /* in metres, if it is a length */
    struct decimal written; /* before its unit is applied */
};

struct table {
    const char *file;
    const struct read_options *options;
    struct diagnostics *diagnostics;

    struct column *columns;
    size_t width;
    bool has_header;
    bool is_short; /* so that a column which is empty in the sample is empty throughout */

    char delimiter; /* ' ' is any run of spaces and tabs */

    size_t line; /* of the header or first row; then of the row last read */
    size_t rows; /* of data, so far */
    bool failed;
    struct table_state *state; /* private */
};

/* Borrows its arguments. Close the table either way. */
bool table_open(struct table *table, struct source *source, const struct read_options *options,
                struct diagnostics *diagnostics);
void table_close(struct table *table);

/* The column whose whole name is in a list such as "east easting curve_length", where _ stands for
 * a space. NO_COLUMN if there is none. If there are two, the table has failed, naming both. */
size_t table_find(struct table *table, const char *names);

/* The columns that the options name, from `least` to `most` of them. `*count` is 0 if none. */
bool table_asked_columns(struct table *table, size_t least, size_t most, size_t *columns,
                         size_t *count);

/* To study the first rows of data before choosing columns. A number is in metres if its column or
 * cell has a unit, a slope is rise over run, and anything else is NAN. */
size_t table_sample_size(const struct table *table);
const char *table_sample_text(const struct table *table, size_t row, size_t column);
double table_sample_number(const struct table *table, size_t row, size_t column);

/* Chooses the fields to read, and borrows them. It refuses one that is needed and has no column. */
bool table_use(struct table *table, struct field *fields, size_t count);

/* Fills the fields from the next row of data. False at the end, or if the table has `failed`. */
bool table_next(struct table *table);

/* Treats the row just read as one that lacks this field, as for a code that means "no data". True
 * if the options let it be skipped. */
bool table_lacks(struct table *table, const struct field *field);

/* Fails at the table's line, and is worth false. */
#define table_fail(table, ...)                                                                     \
    ((table)->failed = true,                                                                       \
     diag_fail_at((table)->diagnostics, (table)->file, (table)->line, __VA_ARGS__))
#define table_note(table, ...)                                                                     \
    diag_note_at((table)->diagnostics, (table)->file, (table)->line, __VA_ARGS__)
#define table_warn(table, ...)                                                                     \
    diag_warn_at((table)->diagnostics, (table)->file, (table)->line, __VA_ARGS__)

#endif
