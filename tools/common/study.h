/* The steps of layout_find, and what they share. */
#ifndef COMMON_STUDY_H
#define COMMON_STUDY_H

#include "common/layout.h"

#define NO_COLUMN SIZE_MAX

/* What is known so far. Rows are indices into the table's sample. */
struct study {
    const struct table *table;
    const struct profile_format *format;
    const char *file;
    char asked[LAYOUT_MAX_COLUMNS][128]; /* the parts of --columns */
    size_t asked_count;
    size_t data;     /* the first row that holds two numbers */
    size_t preamble; /* the first row after the header and its units */
    const struct row *header, *units;
    struct row *regrouped; /* the header, split again at its wider gaps */
    size_t unnamed;        /* leading columns that the header leaves out */
};

bool study_find_header(struct study *study);
bool study_find_columns(const struct study *study, struct layout *layout);
bool study_find_units(const struct study *study, struct layout *layout);

/* Two numbers, and not a comment. */
bool row_is_data(const struct row *row);

const struct row *study_first_data(const struct study *study);
size_t study_width(const struct study *study);
const char *study_name(const struct study *study, size_t column); /* "" if it has none */
size_t study_line(const struct study *study); /* to name in a message about columns */

/* Whether a column has numbers, and no more words than those. */
bool study_holds_numbers(const struct study *study, size_t column);

/* Whether a column rises from each row to the next, and if `by_one`, by exactly one. */
bool study_rises(const struct study *study, size_t column, bool by_one);

#endif
