/* What the parts of the table reader share. */
#ifndef READ_TABLE_STATE_H
#define READ_TABLE_STATE_H

#include "lib/read/table.h"

/* The indices are into the sample of rows. */
struct header {
    const struct row *names, *units; /* each may be NULL */
    const char *line;                /* the names as written, to know them if they repeat */
    size_t unnamed;                  /* leading columns that the names leave out */
    size_t end;                      /* the first row after the names and units */
    size_t data;                     /* the first row of data; sample_count if there is none */
    struct row *regrouped;           /* private */
};

struct header header_find(const struct rows *rows);
void header_free(struct header *header);

/* Whether a column has numbers from this row on, and no more words than those. */
bool rows_hold_numbers(const struct rows *rows, size_t first, size_t column);

struct table_state {
    struct rows rows;
    struct header header;
    const struct row *sample[ROWS_SAMPLE]; /* the rows of data among the first */
    size_t sample_count;

    struct field *fields;
    size_t field_count;
    size_t most_cells; /* that a row may fill with numbers */
    size_t run;        /* how many numbers stand side by side in the first row */
    int mark;
    bool mark_is_proven, grouping_is_noted;
    size_t remark_line; /* of text among the data: a footer, unless more data follows */
    size_t skipped, first_skipped_line;
    bool has_yielded;
};

/* Runs a block with `field` at each in turn. */
#define EACH_FIELD(table)                                                                          \
    for (struct field *field = (table)->state->fields;                                             \
         field < (table)->state->fields + (table)->state->field_count; field++)

/* Whether it holds totals or the like. `starts_as_data` if it has the numbers of a point. */
bool row_is_summary(const struct row *row, bool starts_as_data);

bool table_find_unit(struct table *table, struct field *field);

/* Metres are the default, but not in silence where another column or a title has another unit. */
void table_doubt_metres(struct table *table, size_t first_row);

void table_find_mark(struct table *table);
bool table_read_number(struct table *table, struct field *field);

#endif
