/* A LandXML surface: points, northing first, and the visible faces that join them. */
#ifndef READ_LANDXML_SURFACE_H
#define READ_LANDXML_SURFACE_H

#include "lib/read/source.h"
#include "lib/read/surface.h"

/* A file with several needs the options' layer. */
bool landxml_surface_read(struct source *source, const struct read_options *options,
                          struct surface *surface, struct diagnostics *diagnostics);

#endif
