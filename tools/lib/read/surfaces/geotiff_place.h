/* Where a GeoTIFF lies, and in what units, by its tags and keys. */
#ifndef READ_GEOTIFF_PLACE_H
#define READ_GEOTIFF_PLACE_H

#include "lib/read/surface.h"
#include "lib/read/surfaces/tiff_file.h"

/* Places a grid that has been started, and settles its units. `scale` turns samples into levels. */
bool geotiff_read_place(TIFF *tiff, const struct read_options *options, struct surface *surface,
                        struct level_scale *scale, struct diagnostics *diagnostics);

#endif
