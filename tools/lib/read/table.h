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
 *     table_close(&table); */
#ifndef READ_TABLE_H
#define READ_TABLE_H

#include "lib/base/units.h"
#include "lib/read/source.h"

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

/* Whether its whole name is in a list such as "east curve_length", where _ stands for a space. */
bool heading_is(const struct heading *heading, const char *names);
bool heading_mentions(const struct heading *heading, const char *words); /* any one of them */

/* ---- Lines as rows of cells ---- */

enum { ROWS_SAMPLE = 1000, ROWS_MAX_CELLS = 32768 };

/* One block of memory, for free(). */
struct row {
    size_t line;     /* where it starts */
    bool is_comment; /* then the cells are what follows the comment's sign */
    size_t count;    /* up to the last cell that is not empty */
    char *text;      /* the line that it starts on */
    char *cells[];
};

struct rows {
    char delimiter; /* ' ' is any run of spaces and tabs */
    struct row *sample[ROWS_SAMPLE];
    size_t sample_count;
    bool failed;
    struct row_reader *reader; /* private */
};

/* Chooses the delimiter and fills the sample. Borrows its arguments. Close the rows either way. */
bool rows_open(struct rows *rows, struct source *source, struct diagnostics *diagnostics);
void rows_close(struct rows *rows);

/* Every row that is not blank, from the first, each valid until the next call. NULL at the end,
 * or if the rows have `failed`. */
const struct row *rows_next(struct rows *rows);

/* "" beyond the row's end. */
const char *row_cell(const struct row *row, size_t column);

/* A slope such as 5% counts as one. */
size_t row_count_numbers(const struct row *row);

/* Two numbers, and not a comment. */
bool row_is_data(const struct row *row);

/* The row split again at tabs and double spaces, as suits names of several words. */
struct row *row_split_at_gaps(const struct row *row);

/* ---- The table ---- */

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

    char delimiter;                /* ' ' is any run of spaces and tabs */
    const struct unit *usual_unit; /* the caller's, for lengths that name none; or NULL */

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

/* Those headed east and north, or else longitude and latitude. Either may be NO_COLUMN. */
void table_find_plan(struct table *table, size_t columns[2]);

/* Makes two columns a place in plan, so that a unit in one's heading holds for a bare other too.
 * Returns whether they are longitude and latitude. */
bool table_pair_in_plan(struct table *table, const size_t columns[2]);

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

/* ---- Questions about the numbers in its first rows ---- */

struct sample_range {
    double least, most;
    size_t count;
};

struct sample_range sample_range(const struct table *table, size_t column);
double sample_median(const struct table *table, size_t column);

bool sample_is_constant(const struct table *table, size_t column); /* and in every row */
bool sample_is_in_order(const struct table *table, size_t column); /* rising or falling */
bool sample_counts_rows(const struct table *table, size_t column);

/* To a centimetre, if their units differ. */
bool sample_columns_agree(const struct table *table, size_t a, size_t b);

/* Whether each of `legs` is the step from the station before, or each the step to the next. */
bool sample_holds_legs(const struct table *table, size_t legs, size_t stations);

/* The same for grades, in per cent, per mille or as a ratio. */
bool sample_holds_grades(const struct table *table, size_t grades, size_t stations, size_t levels);

/* Whether a cell of the first row holds two numbers, as the middle one of "0,50 2.5,51" does. */
bool sample_joins_numbers(const struct table *table);

/* Whether the two could be longitudes and latitudes, no more than `span` degrees apart. */
bool sample_holds_degrees(const struct table *table, size_t a, size_t b, double span);

#endif
