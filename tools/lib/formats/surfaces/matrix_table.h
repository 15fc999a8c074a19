/* A bare matrix of heights: a row of the table for each row of the grid, from the north. */
#ifndef FORMATS_MATRIX_TABLE_H
#define FORMATS_MATRIX_TABLE_H

#include "lib/formats/surface.h"
#include "lib/formats/table.h"

/* From a table that is open. */
bool matrix_table_read(struct table *table, struct surface *surface);

#endif
