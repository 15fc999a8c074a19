/* The numbers that someone's port wrote: a table with a header, perhaps among a board's chatter. */
#ifndef COMPARE_LOGBOOK_H
#define COMPARE_LOGBOOK_H

#include "compare/results.h"

enum { MOST_COLUMNS = 96 };

enum column_role {
    COLUMN_KEY, /* says what was asked, as `at` does. The header must have it */
    COLUMN_OPTIONAL_KEY,
    COLUMN_CENTRE,  /* of a wheel. The header must have it */
    COLUMN_DERIVED, /* from the centres */
    COLUMN_OPTIONAL /* the same, but it may be empty throughout */
};

struct log_column {
    char name[32];
    enum column_role role;
    const struct unit *unit;    /* NULL for an angle or a plain number */
    double leeway;              /* how many times --max-error it may be out by */
    double origin;              /* m, to take from a length to make it local */
    bool is_east;               /* on the surface; the next column is its north */
    const char *aliases;        /* a list for heading_is, or NULL */
    bool is_judged, has_values; /* set by logbook_read */
};

struct log_row {
    size_t line;
    size_t word; /* which of the words it has */
};

struct logbook {
    /* The caller's. */
    struct log_column columns[MOST_COLUMNS];
    size_t width;
    const char *word_column;
    const char *const *words; /* that it may hold, the default first; NULL ends them */
    size_t placed_words;      /* how many of them promise every centre */
    const struct loaded_surface *surface;

    char name[256];
    struct log_row *rows;
    /* `width` for each row, in local metres or radians. An empty cell is NaN, and one that is not
     * finite is INFINITY. */
    double *values;
    size_t count, row_capacity, value_capacity;
    /* Every result is a Q16.16 number, printed. If so, `values` holds those numbers. */
    bool is_q16;
};

/* Appends a column whose name is the two parts run together. */
void logbook_add_column(struct logbook *log, const char *prefix, const char *name,
                        struct log_column column);

/* "-" is standard input. There may be no rows. Free it either way. */
bool logbook_read(struct logbook *log, const char *path);
void logbook_free(struct logbook *log);

static inline double rounded_to_q16(double value) {
    return round(value * Q16_ONE) * LSB;
}

#endif
