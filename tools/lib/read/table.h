/* A table of text as people save it. This finds the separator, the header, the units and the
 * decimal mark, and passes over titles, comments and footers. The caller says what columns mean:
 *
 *     g_auto(text_table) table = {0};
 *     if (!table_open(&table, source, options, diagnostics)) ...
 *     struct field fields[] = {{"east", FIELD_LEVEL, table_find(&table, "east easting")}, ...};
 *     if (!table_use(&table, fields, COUNT_OF(fields))) ...
 *     while (table_next(&table)) {
 *         keep(fields[0].value, ...);
 *     }
 *     return !table.failed; */
#ifndef READ_TABLE_H
#define READ_TABLE_H

#include "lib/read/source.h"

#include <glib.h>

/* ---- Numbers as people and spreadsheets write them ---- */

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

/* ---- What a column's heading says ---- */

enum role {
    ROLE_NONE,
    ROLE_STATION,
    ROLE_GROUND,
    ROLE_EAST,
    ROLE_NORTH,
    ROLE_X,
    ROLE_Y,
    ROLE_DEGREES, /* a latitude or a longitude */
    ROLE_LENGTH,  /* of a leg, or perhaps a station */
    ROLE_GRADE,
    ROLE_RISE,
    ROLE_CURVE, /* the length of a vertical curve */
    ROLE_K,
    ROLE_RADIUS,
    ROLE_LABEL,
    ROLE_OTHER /* known to be none of these: a point's number, a rod's height, a depth */
};

#define DEGREE_NAMES "deg degrees \u00b0"

enum match { MATCH_NONE, MATCH_PARTIAL, MATCH_WEAK, MATCH_KNOWN };

struct heading {
    char name[64]; /* its words in lower case, less its unit: "ground level" */
    enum role role;
    enum match match;
    const struct unit *unit;
    char other_unit[16];    /* one that is not a length that is read: "%", "deg", "dm" */
    bool has_unknown_label; /* brackets with no unit in them */
};

struct heading heading_read(const char *cell);
struct heading heading_read_words(const char *cell); /* quicker, and leaves it with no role */

/* Whether its whole name is in a list such as "east curve_length", where _ stands for a space. */
bool heading_is(const struct heading *heading, const char *names);
bool heading_mentions(const struct heading *heading, const char *words); /* any one of them */

/* ---- Lines as rows of cells ---- */

enum { ROWS_SAMPLE = 1000, ROWS_MAX_CELLS = 32768 };

/* One block of memory, for g_free(). */
struct row {
    size_t line;     /* where it starts */
    bool is_comment; /* then the cells are what follows the comment's sign */
    size_t count;    /* up to the last cell that is not empty */
    char *text;      /* as it is written */
    char *cells[];
};

struct rows {
    char delimiter; /* ' ' is any run of spaces and tabs */
    struct row *sample[ROWS_SAMPLE];
    size_t sample_count;
    bool is_short;     /* the sample is all of them */
    size_t empty_line; /* the latest that has delimiters and nothing else, or 0 */
    bool failed;

    /* Private: */
    struct lines lines;
    size_t samples_used;
    struct row *latest;
};

/* Chooses the delimiter and fills the sample. Borrows its arguments. Close the rows either way. */
bool rows_open(struct rows *rows, struct source *source, struct diagnostics *diagnostics);
void rows_close(struct rows *rows);

/* Every row that is not empty, from the first, each valid until the next call. NULL at the end,
 * or if the rows have `failed`. */
const struct row *rows_next(struct rows *rows);

/* "" beyond the row's end. */
const char *row_cell(const struct row *row, size_t column);

/* A slope such as 5% counts as one. */
size_t row_count_numbers(const struct row *row);

/* Two numbers, and not a comment. */
bool row_is_data(const struct row *row);

enum summary { SUMMARY_NONE, SUMMARY_SURE, SUMMARY_OR_POINT };

/* Whether it holds totals or the like. `starts_as_data` if it has the numbers of a point. */
enum summary row_summary(const struct row *row, bool starts_as_data);

/* The row split again at tabs and double spaces, as suits names of several words. Or NULL. */
struct row *row_split_at_gaps(const struct row *row);

/* ---- The table ---- */

#define NO_COLUMN SIZE_MAX

struct column {
    const char *label;      /* its heading as written; empty if there is none */
    struct heading heading; /* with the unit from a row of units, if it has none of its own */
    bool holds_numbers;     /* and no more words than those; 5%, 1:8 and 30deg count as numbers */

    /* Of its numbers in the sample, as table_number gives them. */
    size_t count;
    double first, least, median, most; /* the first is NaN if its cell has none */
    bool is_constant;                  /* and in every row */
    bool is_in_order;                  /* rising or falling */
    bool counts_rows;
};

enum field_kind {
    FIELD_LEVEL,    /* a length in plan, such as a station or an easting */
    FIELD_VERTICAL, /* an elevation or a rise */
    FIELD_ALONG,    /* a length in the first field's unit, unless it names another */
    FIELD_TEXT      /* left as `text`, but for a decimal comma, which becomes a point */
};

struct field {
    const char *what; /* for messages: "elevation" */
    enum field_kind kind;
    size_t column;    /* may be NO_COLUMN if it is optional, which the first is not */
    bool is_optional; /* else a row that lacks it is refused, or skipped if the options say so */
    bool has_gaps;    /* it marks a row as data, as one that is needed does, but may be missing */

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

static inline const struct unit *field_unit(const struct field *field) {
    return field->cells_unit ? field->cells_unit : field->unit;
}

typedef struct table {
    const char *file;
    const struct read_options *options;
    struct diagnostics *diagnostics;
    const struct unit *usual_unit; /* the caller's, for lengths that name none; or NULL */

    struct rows rows;
    struct row *header;  /* its names, or NULL */
    size_t header_width; /* with any leading column that they leave out */
    size_t header_end;   /* the first row after the names and any units */
    struct column *columns;
    size_t width;
    const struct row *sample[ROWS_SAMPLE]; /* the first rows of data */
    size_t sample_count;

    size_t line;      /* of the header or first row; then of the row last read */
    size_t row_count; /* of data, so far */
    bool failed;

    /* Private: */
    const char *header_text; /* to know the names if they repeat */
    struct row *regrouped;   /* the names, if they had to be split again */
    struct field *fields, *fields_end;
    size_t most_cells; /* that a row may fill with numbers */
    size_t run;        /* how many numbers stand side by side in the first row */
    int mark;
    bool mark_is_proven, grouping_is_noted, has_yielded;
    size_t remark_line; /* of text among the data: a footer, unless more data follows */
    size_t skipped, first_skipped_line;
} text_table;

/* Borrows its arguments. Close the table either way. */
bool table_open(struct table *table, struct source *source, const struct read_options *options,
                struct diagnostics *diagnostics);
void table_close(struct table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(text_table, table_close)

/* A cell of the sample. Its number is in metres if it or its column has a unit, a slope is rise
 * over run, and anything else is NAN. */
const char *table_text(const struct table *table, size_t row, size_t column);
double table_number(const struct table *table, size_t row, size_t column);
double table_number_in(const struct table *table, const char *cell, size_t column);

/* The column whose whole name is in a list such as "east easting curve_length", where _ stands for
 * a space. NO_COLUMN if there is none. If there are two, the table has failed, naming both. */
size_t table_find(struct table *table, const char *names);

/* The columns that the options name, from `least` to `most` of them. `*count` is 0 if none. */
bool table_asked_columns(struct table *table, size_t least, size_t most, size_t *columns,
                         size_t *count);

/* Makes the fields of a place in plan from two columns, or with NULL from those that
 * table_find_plan gives: the ones headed east and north, or else longitude and latitude, or with no
 * header the first two. A unit in one's heading then holds for a bare other too. */
bool table_take_plan(struct table *table, const size_t *columns, struct field plan[2],
                     bool *is_in_degrees);
void table_find_plan(struct table *table, size_t columns[2]); /* either may be NO_COLUMN */

/* Chooses the fields to read, and borrows them. */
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

/* ---- For table_use and table_next: the units and the decimal mark ---- */

/* The first `titles` rows may hint at a unit. */
bool table_study_numbers(struct table *table, size_t titles);
bool table_read_number(struct table *table, struct field *field);

#endif
