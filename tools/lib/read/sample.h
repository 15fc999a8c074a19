/* Questions about the numbers in a table's first rows. Cells with no number are passed over. */
#ifndef READ_SAMPLE_H
#define READ_SAMPLE_H

#include "lib/read/table.h"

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
