/* Surfaces in tables: a row for each node of a grid, in any order, or a bare matrix of heights. */
#ifndef READ_GRID_TABLE_H
#define READ_GRID_TABLE_H

#include "lib/read/source.h"
#include "lib/read/surface.h"

bool grid_table_read(struct source *source, const struct read_options *options,
                     struct surface *surface, struct diagnostics *diagnostics);

#endif
