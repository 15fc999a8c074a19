/* ESRI ASCII grids: a header of keys and values, then the rows from the north. */
#ifndef READ_ESRI_GRID_H
#define READ_ESRI_GRID_H

#include "lib/read/source.h"
#include "lib/read/surface.h"

bool esri_grid_recognises(const struct source *source);

/* The projection is the text of the .prj file beside it, in the options. */
bool esri_grid_read(struct source *source, const struct read_options *options,
                    struct surface *surface, struct diagnostics *diagnostics);

#endif
