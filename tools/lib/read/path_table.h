/* A path from a table of east and north. */
#ifndef READ_PATH_TABLE_H
#define READ_PATH_TABLE_H

#include "lib/read/path_file.h"
#include "lib/read/read_options.h"
#include "lib/read/source.h"

/* Of the options, only the decimal mark applies: the rest are for the surface's file. */
bool path_table_read(struct source *source, const struct read_options *asked,
                     struct path_file *path, struct diagnostics *diagnostics);

#endif
