/* A path from the one line in a GeoJSON file. Points and polygons beside it are passed over. */
#ifndef FORMATS_GEOJSON_H
#define FORMATS_GEOJSON_H

#include "lib/formats/path_file.h"
#include "lib/formats/read_options.h"
#include "lib/formats/source.h"

enum { GEOJSON_MAX_BYTES = 16 << 20 };

bool geojson_read_path(struct source *source, const struct read_options *options,
                       struct path_file *path, struct diagnostics *diagnostics);

#endif
