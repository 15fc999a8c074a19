/* A path from a table of east and north. */
#ifndef FORMATS_PATH_TABLE_H
#define FORMATS_PATH_TABLE_H

#include "lib/formats/path_file.h"
#include "lib/formats/read_options.h"
#include "lib/formats/source.h"

/* Of the options, only the decimal mark applies: the rest are for the surface's file. */
bool path_table_read(struct source *source, const struct read_options *asked,
                     struct path_file *path, struct diagnostics *diagnostics);

#endif
