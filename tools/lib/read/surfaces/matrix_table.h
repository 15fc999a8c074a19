/* A bare matrix of heights: a row of the table for each row of the grid, from the north. */
#ifndef READ_MATRIX_TABLE_H
#define READ_MATRIX_TABLE_H

#include "lib/read/surface.h"
#include "lib/read/table.h"

/* From a table that is open. */
bool matrix_table_read(struct table *table, struct surface *surface);

#endif
