/* A GeoTIFF of one band, in strips or tiles, under any compression that libtiff has. */
#ifndef READ_GEOTIFF_HEIGHTS_H
#define READ_GEOTIFF_HEIGHTS_H

#include "lib/read/source.h"
#include "lib/read/surface.h"

bool geotiff_recognises(const struct source *source);
bool geotiff_read(struct source *source, const struct read_options *options,
                  struct surface *surface, struct diagnostics *diagnostics);

#endif
