/* Where a GeoTIFF lies, and in what units, by its tags and keys. */
#ifndef FORMATS_GEOTIFF_PLACE_H
#define FORMATS_GEOTIFF_PLACE_H

#include "lib/formats/surface.h"
#include "lib/formats/surfaces/tiff_file.h"

/* Places a grid that has been started, and settles its units. `scale` turns samples into levels. */
bool geotiff_read_place(TIFF *tiff, const struct read_options *options, struct surface *surface,
                        struct level_scale *scale, struct diagnostics *diagnostics);

#endif
