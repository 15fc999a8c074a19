/* A path from the one line in a GeoJSON file. Points and polygons beside it are passed over. */
#ifndef READ_GEOJSON_H
#define READ_GEOJSON_H

#include "lib/read/path_file.h"
#include "lib/read/read_options.h"
#include "lib/read/source.h"

enum { GEOJSON_MAX_BYTES = 16 << 20 };

bool geojson_read_path(struct source *source, const struct read_options *options,
                       struct path_file *path, struct diagnostics *diagnostics);

#endif
