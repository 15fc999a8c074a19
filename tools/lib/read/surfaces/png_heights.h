/* A grey PNG as a height map. Shades count as they are stored, whatever gamma the file names. */
#ifndef READ_PNG_HEIGHTS_H
#define READ_PNG_HEIGHTS_H

#include "lib/read/source.h"
#include "lib/read/surface.h"

bool png_heights_recognises(const struct source *source);
bool png_heights_read(struct source *source, const struct read_options *options,
                      struct surface *surface, struct diagnostics *diagnostics);

#endif
